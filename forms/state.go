package forms

import (
	"slices"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// State is all that has been answered in a workspace at one moment. A change
// makes a new State, which shares with the old one every form that stayed the same.
type State struct {
	// Revision tells the states of one workspace apart.
	Revision int

	top top
	// answers holds each form's answers at its id, or nil if the form is not in the workspace.
	answers []*answers

	// These are worked out on first use.
	document *document.Document
	// owners holds the part that each resource of the document is.
	owners   []partOf
	whole    *wholePlan
	merged   *merged
	findings plan.Findings
}

// top is the place that a document states once for all its resources.
type top struct{ subscription, resourceGroup string }

// sharedKeys are the addressing keys that top holds.
var sharedKeys = []string{document.KeySubscription, document.KeyResourceGroup}

func (t *top) at(key string) *string {
	if key == document.KeySubscription {
		return &t.subscription
	}
	return &t.resourceGroup
}

// answers is what one form has been told, what is left out of its result included.
type answers struct {
	presets []*Preset
	// parts has an entry for each of the kind's parts. For a form of a file it is filled on first use.
	parts []partAnswers
	// untouched says that the form's resources are exactly the file's.
	untouched bool
	// results holds the result under each top that the answers have been seen with.
	results []*result
}

type partAnswers struct {
	model    *plan.Model
	included bool
	// label is what a reference calls the resource. It is written only once labelled is set or its own form needs it.
	label    string
	labelled bool
	// allow names the rules that are lifted for the resource.
	allow  []string
	values *value.Value
	// fitted holds the values of presets that are narrowed to fit the other answers, until the person touches them.
	fitted []Fitted
}

func (s *State) of(f *Form) *answers {
	if f.id >= len(s.answers) {
		return nil
	}
	return s.answers[f.id]
}

// nextState returns a copy of the present state, to be changed and then made the present one.
func (w *Workspace) nextState() *State {
	w.revisions++
	next := &State{Revision: w.revisions, top: w.state.top, answers: make([]*answers, len(w.forms))}
	copy(next.answers, w.state.answers)
	return next
}

func (w *Workspace) put(f *Form, a *answers) {
	w.state = w.nextState()
	w.state.answers[f.id] = a
}

func (w *Workspace) putTop(key, text string) {
	w.state = w.nextState()
	*w.state.top.at(key) = text
}

// State returns the present state, for Restore.
func (w *Workspace) State() *State { return w.state }

// Restore goes back to a state of this workspace.
func (w *Workspace) Restore(state *State) { w.state = state }

// Differs reports whether any answer is not what it was in an earlier state. Every state differs from nil.
func (w *Workspace) Differs(earlier *State) bool {
	return earlier == nil || earlier != w.state && (earlier.top != w.state.top || len(w.ChangedSince(earlier)) > 0)
}

// ChangedSince returns the forms that have been added, removed or answered otherwise.
func (w *Workspace) ChangedSince(earlier *State) []*Form {
	var changed []*Form
	for _, f := range w.forms {
		was, now := earlier.of(f), w.state.of(f)
		if was != now && (was == nil || now == nil || !slices.EqualFunc(f.partsOf(was), f.partsOf(now), partAnswers.equal)) {
			changed = append(changed, f)
		}
	}
	return changed
}

func (p partAnswers) equal(other partAnswers) bool {
	return p.model == other.model && p.included == other.included && p.labelled == other.labelled && len(p.fitted) == len(other.fitted) && p.values.Equal(other.values)
}

// Change makes a change as one step of undo. Links follow whatever it renames or moves.
func (w *Workspace) Change(change func()) {
	before := w.state
	w.ChangeFrom(before, change)
	w.Remember(before)
}

// ChangeFrom is Change from an earlier state, with no step of undo.
func (w *Workspace) ChangeFrom(before *State, change func()) {
	w.state = before
	change()
	w.FollowMoves(before)
}

// Remember makes an earlier state the next step of undo, unless nothing has changed since.
func (w *Workspace) Remember(before *State) {
	if w.Differs(before) {
		w.undo, w.redo = append(w.undo, before), nil
		// A long history of a large file would otherwise keep a plan for every step.
		before.document, before.owners, before.whole, before.findings = nil, nil, nil, nil
	}
}

// Undo takes back the last change. It returns the forms that this changed, and whether there was a change.
func (w *Workspace) Undo() ([]*Form, bool) { return w.travel(&w.undo, &w.redo) }

// Redo repeats the last change that was taken back. It returns what Undo does.
func (w *Workspace) Redo() ([]*Form, bool) { return w.travel(&w.redo, &w.undo) }

func (w *Workspace) travel(from, to *[]*State) ([]*Form, bool) {
	if len(*from) == 0 {
		return nil, false
	}
	left, last := w.state, len(*from)-1
	w.state = (*from)[last]
	*from = (*from)[:last]
	*to = append(*to, left)
	return w.ChangedSince(left), true
}
