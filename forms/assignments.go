package forms

import (
	"cmp"
	"slices"

	"azwiz/forms/plan"
)

// Assignments returns the fewest --set arguments that give the form's result
// when they follow the given presets. Secrets are written as {env: NAME}.
func (f *Form) Assignments(presets []*Preset) ([]string, error) {
	safe, err := f.aloneWithoutSecrets()
	if err != nil {
		return nil, err
	}
	replay, _ := f.Workspace.Engine.NewForm(f.Kind) // as above
	if err := replay.Apply(presets...); err != nil {
		return nil, err
	}
	var assignments []string
	// A later answer can change an earlier derived value, so this repeats until no row differs.
	const mostRounds = 3
	for range mostRounds {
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

// aloneWithoutSecrets returns the form as it would be in a workspace of its own, with {env: NAME} for each secret.
func (f *Form) aloneWithoutSecrets() (*Form, error) {
	alone, err := f.Workspace.Engine.NewForm(f.Kind)
	if err != nil {
		return nil, err
	}
	parts, labels := withheld(f.parts()), map[string]string{}
	for i, blank := range alone.parts() {
		labels[parts[i].label], parts[i].label = blank.label, blank.label
	}
	for _, part := range parts {
		renameRefs(part.values, func(label string) string { return cmp.Or(labels[label], label) })
	}
	alone.Workspace.state.top = f.Workspace.state.top
	alone.Workspace.put(alone, &answers{presets: f.Presets(), parts: parts})
	return alone, nil
}

// assignment returns the --set argument that makes another form agree with the row.
func (r Row) assignment(other *Form) (string, bool) {
	if r.question != nil {
		return r.Key + "=" + r.Value.Literal(), r.Value != nil && r.question.Get(other) != r.Value.Literal()
	}
	wanted, present := r.Node.Value(), other.At(r.Key).Value()
	if slices.Contains(sharedKeys, r.Key) {
		// The result has these at its top, not in the resource.
		wanted, present = r.Value, other.answerAt(0, r.Node.Path())
	}
	switch {
	case wanted.Equal(present):
		return "", false
	case wanted == nil:
		answered, _ := other.Row(r.Key)
		return r.Key + "=" + plan.Unset, !answered.Derived || r.Field.Narrow != nil
	default:
		return r.Key + "=" + r.Node.Typed(wanted), true
	}
}
