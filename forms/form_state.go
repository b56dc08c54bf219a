package forms

import (
	"slices"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// State is all that a person has answered, what is left out of the result included.
type State struct {
	Presets []*Preset   `json:"presets,omitempty"`
	Parts   []PartState `json:"parts"`
}

// PartState holds the answers for one part.
type PartState struct {
	Label      string       `json:"label"`
	APIVersion string       `json:"apiVersion"`
	Included   bool         `json:"included"`
	Answers    *value.Value `json:"answers"`
}

// State returns a copy of the answers, for Restore.
func (f *Form) State() State {
	state := State{Presets: slices.Clone(f.Presets)}
	for _, s := range f.slots {
		state.Parts = append(state.Parts, PartState{s.part.Label, s.model.Version, s.included, s.answers.Clone()})
	}
	return state
}

// Equal reports whether two states hold the same answers.
func (s State) Equal(other State) bool {
	return slices.EqualFunc(s.Parts, other.Parts, func(a, b PartState) bool {
		return a.APIVersion == b.APIVersion && a.Included == b.Included && a.Answers.Equal(b.Answers)
	})
}

// Restore goes back to a state that State returned.
func (f *Form) Restore(state State) error {
	defer f.changed()
	f.Presets = slices.Clone(state.Presets)
	for _, part := range state.Parts {
		s := f.slot(part.Label)
		if s == nil || !part.Answers.Is(value.Object) {
			continue
		}
		model, err := f.Engine.Model(s.model.Schema.Name, part.APIVersion)
		if err != nil {
			return err
		}
		s.model, s.included, s.answers = model, part.Included, part.Answers.Clone()
	}
	return nil
}

// StoredState is State with each secret's text replaced by {env: NAME}, so that it may be written down.
func (f *Form) StoredState() State {
	state := f.State()
	roots := make([]*plan.Node, len(f.slots))
	for i, s := range f.slots {
		part := s.model.Blank()
		part.Values, part.Address = state.Parts[i].Answers, f.resultOf(s).Address
		roots[i] = part.RootIn(s.model.Offered())
	}
	plan.Withhold(roots, "")
	return state
}

// Resume is Restore for a StoredState that has been through JSON.
func (f *Form) Resume(state State) error {
	if err := f.Restore(state); err != nil {
		return err
	}
	for _, s := range f.slots {
		answers, err := document.Conform(s.answers, s.model.Offered().Type)
		if err != nil {
			return err
		}
		var source *value.Value
		if s.source != nil {
			source = s.source.Values
		}
		markGiven(answers, source)
		s.restoreSecrets(answers)
		s.answers = answers
	}
	return nil
}

// markGiven marks as given exactly the values that the edited file has too.
func markGiven(answer, source *value.Value) {
	if answer.Origin, answer.Range = value.Chosen, (value.Range{}); answer.Len() == 0 && answer.Equal(source) {
		*answer = *source
	}
	for i, item := range answer.Items {
		markGiven(item, source.Child(value.Index(i)))
	}
	given := source.ByKey()
	for _, member := range answer.Members {
		markGiven(member.Value, given[member.Key])
	}
}

// Assignments returns the fewest --set arguments that give the form's result
// when they follow the given presets. Secrets are written as {env: NAME}.
func (f *Form) Assignments(presets []*Preset) ([]string, error) {
	safe, err := f.Engine.NewForm(f.Kind)
	if err != nil {
		return nil, err
	}
	if err := safe.Restore(f.StoredState()); err != nil {
		return nil, err
	}
	replay, _ := f.Engine.NewForm(f.Kind) // as above
	if err := replay.Apply(presets...); err != nil {
		return nil, err
	}
	var assignments []string
	// A later answer can change an earlier derived value, so the rows are gone through until they agree.
	for range 3 {
		for _, row := range safe.Rows() {
			if assignment, needed := row.assignment(replay); needed {
				if err := replay.Assign(assignment); err != nil {
					return nil, err
				}
				assignments = append(assignments, assignment)
			}
		}
	}
	return assignments, nil
}

// assignment returns the --set argument that makes another form agree with the row.
func (r Row) assignment(other *Form) (string, bool) {
	if r.question != nil {
		return r.Key + "=" + r.Value.Literal(), r.Value != nil && r.question.Get(other) != r.Value.Literal()
	}
	wanted, present := r.Node.Value(), other.At(r.Key).Value()
	if slices.Contains(sharedKeys, r.Key) {
		// The result has these at its top, not in the resource.
		wanted, present = r.Value, other.main().answers.Member(r.Key)
	}
	switch {
	case wanted.Equal(present):
		return "", false
	case wanted == nil:
		answered, _ := other.Row(r.Key)
		return r.Key + "=" + plan.Unset, !answered.Derived
	default:
		return r.Key + "=" + r.Node.Typed(wanted), true
	}
}

// restoreSecrets puts back the secrets that a draft withheld and the edited file still has.
func (s *slot) restoreSecrets(answers *value.Value) {
	if s.source == nil {
		return
	}
	source := s.model.Blank()
	source.Values = s.source.Values
	source.Root().Walk(func(n *plan.Node) bool {
		if answer := answers.Get(n.Path()); answer.Is(value.Env) && n.HoldsSecret() {
			*answer = *n.Value().Clone()
		}
		return true
	})
}
