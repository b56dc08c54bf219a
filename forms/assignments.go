package forms

import (
	"cmp"
	"slices"

	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Assignments returns the fewest --set arguments that give the form's result
// when they follow the given presets. Secrets are written as {env: NAME}.
func (f *Form) Assignments(presets []*Preset) ([]string, error) {
	safe, err := f.aloneWithoutSecrets()
	if err != nil {
		return nil, err
	}
	replay, _ := f.Workspace.Engine.NewForm(f.Kind) // aloneWithoutSecrets has just made one
	if err := replay.Apply(presets...); err != nil {
		return nil, err
	}
	var keys []string
	texts := map[string]string{}
	// A later answer can change an earlier derived value, so the rows are compared several times.
	const rounds = 4
	for round := range rounds {
		for _, row := range safe.Rows() {
			key, text, needed := row.assignment(replay, round == 0)
			if !needed {
				continue
			}
			if err := replay.Assign(key + "=" + text); err != nil {
				return nil, err
			}
			keys = slices.DeleteFunc(keys, func(earlier string) bool { return earlier == key })
			keys = append(keys, key)
			texts[key] = text
		}
	}
	for i, key := range keys {
		keys[i] += "=" + texts[key]
	}
	return keys, nil
}

// aloneWithoutSecrets returns the form as it would be in a workspace of its own, with {env: NAME} for each secret.
func (f *Form) aloneWithoutSecrets() (*Form, error) {
	alone, err := f.Workspace.Engine.NewForm(f.Kind)
	if err != nil {
		return nil, err
	}
	parts, labels := withheld(f.parts()), map[string]string{}
	for i, blank := range alone.parts() {
		labels[parts[i].label] = blank.label
		parts[i].label = blank.label
	}
	for _, part := range parts {
		renameRefs(part.values, func(label string) string { return cmp.Or(labels[label], label) })
	}
	alone.Workspace.state.top = f.Workspace.state.top
	alone.Workspace.put(alone, &answers{presets: f.Presets(), parts: parts})
	return alone, nil
}

// assignment returns the --set argument that makes another form agree with the row. With
// skipDerived set it leaves out all derived values, which may agree once the later rows are answered.
func (r Row) assignment(other *Form, skipDerived bool) (key, text string, needed bool) {
	key = r.Name()
	if r.Node == nil {
		return key, r.Value.Literal(), r.Value != nil && r.question.Get(other) != r.Value.Literal()
	}
	wanted, present := r.Node.Value(), other.At(r.Key).Value()
	if slices.Contains(sharedKeys, r.Key) {
		// The result has these at its top, not in the resource.
		wanted, present = r.Value, other.answerAt(0, r.Node.Path())
	}
	switch {
	case wanted.Equal(present), skipDerived && r.Derived, skipDerived && r.Value.Equal(other.answerAt(r.part, r.Node.Path())):
		return "", "", false
	case wanted == nil:
		answered, _ := other.Row(r.Key)
		return key, plan.Unset, !answered.Derived || r.Field.Narrow != nil
	}
	return key, r.Node.Typed(withoutDerived(wanted, present, skipDerived)), true
}

// withoutDerived returns v without the derived values inside it that another form has too, or with all set without any.
func withoutDerived(v, other *value.Value, all bool) *value.Value {
	kept := *v
	kept.Items, kept.Members = nil, nil
	for i, item := range v.Items {
		kept.Items = append(kept.Items, withoutDerived(item, other.Child(value.Index(i)), all))
	}
	for _, member := range v.Members {
		theirs := other.Member(member.Key)
		if member.Value.Origin == value.Derived && v.Origin != value.Derived && (all || member.Value.Equal(theirs) && theirs.Origin == value.Derived) {
			continue
		}
		kept.Members = append(kept.Members, value.Member{Key: member.Key, Value: withoutDerived(member.Value, theirs, all)})
	}
	return &kept
}

// Answers returns the rows that the person has answered. A list of objects gives the rows inside it.
func (f *Form) Answers() []Row { return f.answersAmong(f.Rows()) }

func (f *Form) answersAmong(rows []Row) []Row {
	var answered []Row
	for _, row := range rows {
		switch {
		case row.Value == nil || row.Derived || row.LeftOut():
		case row.Shape == ShapeGroup, row.Shape == ShapeList && row.Value.Child(value.Index(0)).Is(value.Object):
			// A question may stand for one of them.
			inside := slices.DeleteFunc(f.Children(row), func(child Row) bool {
				return slices.ContainsFunc(f.Rows(), func(posed Row) bool { return posed.Key == child.Key })
			})
			answered = append(answered, f.answersAmong(inside)...)
		default:
			answered = append(answered, row.Alone())
		}
	}
	return answered
}

// Without returns the form as it would be alone in a workspace, without some of its answers and without the text of its secrets.
func (f *Form) Without(unwanted func(Row) bool) (*Form, error) {
	alone, err := f.aloneWithoutSecrets()
	if err != nil {
		return nil, err
	}
	// Removing an item of a list moves those after it.
	for _, row := range slices.Backward(slices.Concat(alone.Essentials(), alone.Answers())) {
		if unwanted(row) && row.Node != nil && alone.answerAt(row.part, row.Node.Path()).Equal(row.Value) {
			alone.Clear(row)
		}
	}
	return alone, nil
}
