package forms

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/words"
)

// Open returns a workspace on a document. Its resources are divided among the kinds;
// one that is part of no kind gets a form made from its schema. Until an answer
// changes, the workspace's Document equals doc.
func (e *Engine) Open(doc *document.Document) (*Workspace, error) {
	bound, err := e.Bind(doc)
	if err != nil {
		return nil, err
	}
	w := e.NewWorkspace()
	return w, w.open(bound, nil)
}

// open makes the workspace one on a file. Each resource in apart gets a form of its own.
func (w *Workspace) open(bound *plan.Plan, apart []*plan.Resource) error {
	e, doc := w.Engine, bound.Document
	groups, err := e.divide(bound, apart)
	if err != nil {
		return err
	}
	*w = *e.NewWorkspace()
	owners := make(map[*document.Resource]partOf, len(doc.Resources))
	w.state.top = top{doc.Subscription, doc.ResourceGroup}
	for _, group := range groups {
		f := w.newForm(group.kind)
		f.sources = group.resources
		for part, r := range group.resources {
			if r == nil {
				// A damaged schema is reported now, and not when the form is first shown.
				if _, err := e.Model(group.kind.Parts[part].Spec.Type, ""); err != nil {
					return err
				}
				continue
			}
			owners[r.Resource] = partOf{f, part}
			if r.Label != "" {
				w.labels.owners[r.Label] = partOf{f, part}
			}
		}
		w.state.answers = append(w.state.answers, &answers{untouched: true})
	}
	w.file = newWholePlan(bound, owners)
	for _, r := range doc.Resources {
		w.fileOwners = append(w.fileOwners, owners[r])
	}
	w.state.document, w.state.owners, w.state.whole = doc, w.fileOwners, w.file
	return nil
}

// read gives a form of a file the answers that its resources amount to.
func (f *Form) read(a *answers) {
	a.parts, _ = f.blankParts() // Open has loaded the models
	f.lacking, f.staying = make([][]string, len(a.parts)), make([]bool, len(a.parts))
	for i, source := range f.sources {
		part := &a.parts[i]
		part.included = source != nil
		if source != nil {
			part.model, part.values, part.labelled, part.allow = source.Model, source.Values.Clone(), source.Label != "", source.Allow
		}
	}
	f.forgetDerived(a, top{f.Workspace.file.Document.Subscription, f.Workspace.file.Document.ResourceGroup}, false)
}

// NameOf returns the names of a resource and its ancestors, which tell it from its namesakes under other parents.
func NameOf(r *plan.Resource) string {
	if r.HasStandIn() {
		return r.Title()
	}
	return r.Address.NamePath()
}

// Find returns the forms of a kind, of which there is at least one. A name, if given, narrows them to
// those with that name, path of names or label, or with that GROUP/NAME.
func (w *Workspace) Find(kind *Kind, name string) ([]*Form, error) {
	var ofKind, named []*Form
	var kinds, names []string
	for _, f := range w.Forms() {
		if f.Kind.Name != kind.Name {
			kinds = append(kinds, f.Kind.Name)
			continue
		}
		main := w.MainOf(f)
		ofKind, names = append(ofKind, f), append(names, NameOf(main))
		if slices.ContainsFunc([]string{main.Name(), NameOf(main), main.Label, main.Address.ResourceGroup + "/" + NameOf(main)}, func(own string) bool { return strings.EqualFold(own, name) }) {
			named = append(named, f)
		}
	}
	slices.Sort(kinds)
	switch {
	case len(ofKind) == 0:
		return nil, fmt.Errorf("it holds no %s, only %s", kind.Name, words.JoinSome(slices.Compact(kinds)))
	case name == "":
		return ofKind, nil
	case len(named) == 0:
		return nil, fmt.Errorf("it holds no %s called %s, only %s", kind.Name, name, words.JoinSome(names))
	}
	return named, nil
}
