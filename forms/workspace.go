package forms

import (
	"slices"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Workspace is one document being edited. It is not safe for concurrent use,
// but the documents and plans that it returns never change.
type Workspace struct {
	Engine *Engine

	// file is the document as it was opened, or nil for a new one.
	file *wholePlan
	// fileOwners holds the part that each resource of the file is, in order.
	fileOwners []partOf
	// forms holds every form that was ever here, at its id, so that undo can bring one back.
	forms      []*Form
	labels     labels
	state      *State
	undo, redo []*State
	revisions  int
}

// partOf identifies a resource through every change to its name and place.
type partOf struct {
	form *Form
	part int
}

// NewWorkspace returns a workspace with no resources.
func (e *Engine) NewWorkspace() *Workspace {
	return &Workspace{Engine: e, labels: newLabels(), state: &State{}}
}

// NewForm returns an empty form for a kind, alone in a new workspace.
func (e *Engine) NewForm(kind *Kind) (*Form, error) { return e.NewWorkspace().Add(kind) }

// Forms returns the forms that the workspace has now, oldest first.
func (w *Workspace) Forms() []*Form {
	var present []*Form
	for id, a := range w.state.answers {
		if a != nil {
			present = append(present, w.forms[id])
		}
	}
	return present
}

// Len returns the number of forms that the workspace has now.
func (w *Workspace) Len() int {
	count := 0
	for _, a := range w.state.answers {
		if a != nil {
			count++
		}
	}
	return count
}

// Has reports whether a form is in the workspace now. It accepts nil.
func (w *Workspace) Has(f *Form) bool { return f != nil && f.Workspace == w && w.state.of(f) != nil }

// Add puts an empty form for a kind into the workspace.
func (w *Workspace) Add(kind *Kind) (*Form, error) {
	f := w.newForm(kind)
	parts, err := f.blankParts()
	if err != nil {
		return nil, err
	}
	w.put(f, &answers{parts: parts})
	return f, nil
}

func (w *Workspace) newForm(kind *Kind) *Form {
	f := &Form{Workspace: w, Kind: kind, id: len(w.forms), sources: make([]*plan.Resource, len(kind.Parts))}
	w.forms = append(w.forms, f)
	return f
}

// Family returns a form, and after it the forms whose resources lie under its own, as a cluster's pools do.
func (w *Workspace) Family(f *Form) []*Form {
	family, seen := []*Form{f}, map[*Form]bool{f: true}
	whole := w.whole(w.state)
	for i := 0; i < len(family); i++ {
		for part := range family[i].Kind.Parts {
			r := whole.resources[partOf{family[i], part}]
			if r == nil {
				continue
			}
			for _, child := range r.Children {
				if owner := whole.owners[child.Resource]; owner.part == 0 && !seen[owner.form] {
					family, seen[owner.form] = append(family, owner.form), true
				}
			}
		}
	}
	return family
}

// Remove takes a form and its family out of the workspace. A supporting resource that
// others need, such as a shared DNS zone, stays as a form of its own.
func (w *Workspace) Remove(f *Form) {
	family := w.Family(f)
	shared, next := w.sharedBy(family), w.nextState()
	for _, member := range family {
		next.answers[member.id] = nil
	}
	w.state = next
	for _, r := range shared {
		// The resource's type has been loaded, so neither step can fail.
		kind, _ := w.Engine.Kind(r.Type)
		kept, _ := w.Add(kind)
		kept.change(0, func(p *partAnswers) {
			p.model, p.values, p.allow = r.Model, r.Values.Clone(), r.Allow
			p.values.Each(func(v *value.Value) { v.Origin = max(v.Origin, value.Passed) })
			if r.Label != "" {
				p.label, p.labelled = r.Label, true
				w.labels.owners[r.Label] = partOf{kept, 0}
			}
		})
	}
}

// sharedBy returns the supporting resources of some forms that other forms need, with those under them.
func (w *Workspace) sharedBy(family []*Form) []*plan.Resource {
	whole, shared := w.whole(w.state), map[*plan.Resource]bool{}
	isOwn := func(r *plan.Resource) bool { return slices.Contains(family, whole.owners[r.Resource].form) }
	for _, r := range whole.Resources {
		for _, needed := range r.Needs {
			shared[needed] = shared[needed] || !isOwn(r) && isOwn(needed) && whole.owners[needed.Resource].part != 0 && needed.Parent == nil
		}
	}
	return slices.DeleteFunc(slices.Clone(whole.Resources), func(r *plan.Resource) bool { return !shared[r] && (!isOwn(r) || !shared[r.Parent]) })
}

// MainOf returns a form's main resource in the Plan.
func (w *Workspace) MainOf(f *Form) *plan.Resource { return w.ResourcesOf(f)[0] }

// ResourcesOf returns a form's resources in the Plan, the main one first.
func (w *Workspace) ResourcesOf(f *Form) []*plan.Resource {
	var resources []*plan.Resource
	for part := range f.Kind.Parts {
		if r := w.whole(w.state).resources[partOf{f, part}]; r != nil {
			resources = append(resources, r)
		}
	}
	return resources
}

// FormOf returns the form of a resource of any plan that was bound from the present Document, or nil.
func (w *Workspace) FormOf(r *plan.Resource) *Form { return w.whole(w.state).owners[r.Resource].form }

// Locate returns the form and the LABEL:PATH of a node of any plan that was bound from the Document, or nil if its resource has gone.
func (w *Workspace) Locate(n *plan.Node) (*Form, string) {
	whole, r := w.whole(w.state), n.Resource()
	if whole.owners[r.Resource].form == nil {
		// The resource has been answered since.
		r = whole.Find(r.Address)
		if r == nil {
			return nil, ""
		}
	}
	owner := whole.owners[r.Resource]
	return owner.form, owner.form.Kind.rowKey(owner.form.key(owner.part, n.Path()))
}

// Findings returns the findings about every resource.
func (w *Workspace) Findings() plan.Findings {
	if w.state.findings == nil {
		w.takeFindings(w.Plan().Check())
	}
	return w.state.findings
}

// Checked reports whether Findings would cost nothing.
func (w *Workspace) Checked() bool { return w.state.findings != nil }

// CheckAhead returns the work of Findings, to run on any goroutine. That in turn returns the step
// that hands the result back, on the workspace's own goroutine, and that does nothing after a change.
func (w *Workspace) CheckAhead() func() (handBack func()) {
	state, doc := w.state, w.Document()
	return func() func() {
		found := w.bind(doc).Check()
		return func() {
			if w.state == state && state.document == doc && !w.Checked() {
				w.takeFindings(found)
			}
		}
	}
}

func (w *Workspace) takeFindings(found plan.Findings) {
	whole := w.whole(w.state)
	for _, f := range w.Forms() {
		found = f.unanswered(whole, found)
	}
	w.state.findings = withoutEchoes(found, func(r *plan.Resource) partOf { return whole.owners[r.Resource] })
}

// withoutEchoes leaves out each error that only says that a supporting value has
// nothing to be derived from yet, as long as its form has the error that causes it.
func withoutEchoes(findings plan.Findings, ownerOf func(*plan.Resource) partOf) plan.Findings {
	isEcho := func(f plan.Finding) bool {
		owner := ownerOf(f.At.Resource())
		if owner.part == 0 || f.Severity != plan.Error || f.At.IsSet() || owner.form.IsAsked(owner.form.key(owner.part, f.At.Path())) {
			return false
		}
		key := f.At.Path().String()
		return key == document.KeyResourceGroup || key == document.KeyParent ||
			slices.ContainsFunc(owner.form.Kind.Parts[owner.part].Derived, func(d Derived) bool { return keyCovers(d.Path, key) })
	}
	hasCause := map[*Form]bool{}
	for _, f := range findings {
		if f.Severity == plan.Error && !isEcho(f) {
			hasCause[ownerOf(f.At.Resource()).form] = true
		}
	}
	kept := slices.DeleteFunc(findings, func(f plan.Finding) bool { return hasCause[ownerOf(f.At.Resource()).form] && isEcho(f) })
	return append(plan.Findings{}, kept...)
}

// Repair applies the one right fix of a finding, in whichever form it belongs to, and reports whether it had one.
func (w *Workspace) Repair(finding plan.Finding) bool {
	if finding.Repair == nil {
		return false
	}
	f, key := w.Locate(finding.Repair.At)
	if f != nil {
		v := finding.Repair.Value.Clone()
		v.SetOrigin(value.Chosen)
		f.Set(key, v)
	}
	return f != nil
}
