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
	groups, err := e.divide(bound)
	if err != nil {
		return nil, err
	}
	w := e.NewWorkspace()
	owners := make(map[*document.Resource]partOf, len(doc.Resources))
	w.state.top = top{doc.Subscription, doc.ResourceGroup}
	for _, group := range groups {
		f := w.newForm(group.kind)
		f.sources = group.resources
		for part, r := range group.resources {
			if r == nil {
				// A damaged schema is reported now, and not when the form is first shown.
				if _, err := e.Model(group.kind.Parts[part].Spec.Type, ""); err != nil {
					return nil, err
				}
				continue
			}
			if owners[r.Resource] = (partOf{f, part}); r.Label != "" {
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
	return w, nil
}

// kindResources are the resources of a file that one form edits: one for each of the kind's parts, or nil.
type kindResources struct {
	kind      *Kind
	resources []*plan.Resource
}

// divide returns the forms that a plan's resources make, in the order of their main resources.
func (e *Engine) divide(bound *plan.Plan) ([]kindResources, error) {
	neighbours := map[*plan.Resource][]*plan.Resource{}
	kinds := map[string]*Kind{}
	for _, r := range bound.Resources {
		for _, needed := range r.Needs {
			neighbours[r], neighbours[needed] = append(neighbours[r], needed), append(neighbours[needed], r)
		}
		if kinds[r.Type] == nil {
			var err error
			if kinds[r.Type], err = e.Kind(r.Type); err != nil {
				return nil, err
			}
		}
	}
	found, claimed := make([]kindResources, len(bound.Resources)), map[*plan.Resource]bool{}
	// The built-in kinds choose first, so that their supporting resources do not become forms of their own.
	for _, builtIn := range []bool{true, false} {
		for i, r := range bound.Resources {
			if kind := kinds[r.Type]; !claimed[r] && slices.Contains(e.kinds, kind) == builtIn {
				found[i] = gather(kind, r, neighbours, claimed)
			}
		}
	}
	return slices.DeleteFunc(found, func(group kindResources) bool { return group.kind == nil }), nil
}

// gather fills the kind's parts with the unclaimed resources that are linked to main.
func gather(kind *Kind, main *plan.Resource, neighbours map[*plan.Resource][]*plan.Resource, claimed map[*plan.Resource]bool) kindResources {
	resources := make([]*plan.Resource, len(kind.Parts))
	resources[0], claimed[main] = main, true
	for queue := []*plan.Resource{main}; len(queue) > 0 && len(kind.Parts) > 1; queue = queue[1:] {
		for _, r := range neighbours[queue[0]] {
			for i, part := range kind.Parts {
				// A child belongs with its own parent, though it may be linked to this kind's resources too.
				if claimed[r] || resources[i] != nil || !r.Is(part.Spec.Type) || r.Parent != nil && !slices.Contains(resources, r.Parent) {
					continue
				}
				resources[i], claimed[r] = r, true
				// Unrelated resources share a group.
				if !r.Is(document.ResourceGroupType) {
					queue = append(queue, r)
				}
			}
		}
	}
	return kindResources{kind, resources}
}

// read gives a form of a file the answers that its resources amount to.
func (f *Form) read(a *answers) {
	a.parts, _ = f.blankParts() // Open has loaded the models
	f.lacking = make([][]string, len(a.parts))
	for i, source := range f.sources {
		part := &a.parts[i]
		if part.included = source != nil; source == nil {
			continue
		}
		part.model, part.values, part.labelled, part.allow = source.Model, source.Values.Clone(), source.Label != "", source.Allow
		for _, derived := range f.Kind.Parts[i].Derived {
			if source.Values.At(derived.Path) == nil {
				f.lacking[i] = append(f.lacking[i], derived.Path)
			}
		}
		// A part that the file puts elsewhere than the main one stays there.
		for _, key := range sharedKeys {
			if source.Values.Member(key) == nil && f.sources[0].Values.Member(key) != nil {
				f.lacking[i] = append(f.lacking[i], key)
			}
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
	switch slices.Sort(kinds); {
	case len(ofKind) == 0:
		return nil, fmt.Errorf("it holds no %s, only %s", kind.Name, words.JoinSome(slices.Compact(kinds)))
	case name == "":
		return ofKind, nil
	case len(named) == 0:
		return nil, fmt.Errorf("it holds no %s called %s, only %s", kind.Name, name, words.JoinSome(names))
	}
	return named, nil
}
