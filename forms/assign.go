package forms

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// Assign answers one [LABEL:]PATH=VALUE from the command line. Like a value
// from a file, the answer is flagged where it does not apply, never dropped.
func (f *Form) Assign(assignment string) error {
	return f.assign(assignment, func(_, v *value.Value) *value.Value {
		v.SetOrigin(value.Passed)
		return v
	})
}

// assign stores what combine makes of the present answer and the assigned value.
func (f *Form) assign(assignment string, combine func(present, assigned *value.Value) *value.Value) error {
	key, text, found := plan.CutAssignment(assignment)
	if !found {
		return errors.New("write it as PATH=VALUE, such as properties.count=3")
	}
	if question := f.Kind.question(key); question != nil {
		return f.choose(question, text, combine)
	}
	s, path, err := f.resolve(key)
	if err != nil {
		return err
	}
	v, err := f.offeredRoot(s).Get(path).Parse(text)
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	// To set a field of an optional part is to ask for that part.
	s.included = true
	f.changed()
	return f.put(s, path, combine(s.answers.Get(path), v))
}

func (f *Form) choose(q *Question, text string, combine func(present, assigned *value.Value) *value.Value) error {
	var present *value.Value
	if answer := q.Get(f); answer != "" {
		present = value.NewString(answer)
	}
	choice, err := f.interpret(q, combine(present, value.NewString(text)).Literal())
	if err == nil {
		q.Set(f, choice)
	}
	return err
}

// interpret returns the Value of the choice that a person's text means.
func (f *Form) interpret(q *Question, text string) (string, error) {
	text = strings.TrimSpace(text)
	if q.Read != nil {
		return q.Read(f, text)
	}
	choices := q.Choices(f)
	if i := slices.IndexFunc(choices, func(c plan.Choice) bool { return c.Is(text) }); i >= 0 {
		return choices[i].Value, nil
	}
	return "", fmt.Errorf("%s cannot be %q; use %s", q.Key, text, words.JoinOr(plan.ChoiceValues(choices)))
}

// Meant returns the Value of the one choice of a row that typed text means, or "" if it names none.
func (f *Form) Meant(row Row, text string) string {
	if row.question != nil {
		choice, _ := f.interpret(row.question, text) // what it refuses names no choice
		return choice
	}
	text = strings.TrimSpace(text)
	if short, found := map[string]string{"y": "true", "yes": "true", "n": "false", "no": "false"}[strings.ToLower(text)]; found && row.Shape == ShapeToggle {
		return short
	}
	for _, choice := range f.Choices(row) {
		if choice.Is(text) {
			return choice.Value
		}
	}
	return ""
}

// Resolve returns a person's [LABEL:]PATH as the form spells it.
func (f *Form) Resolve(key string) (string, error) {
	if f.Kind.question(key) != nil {
		return key, nil
	}
	s, path, err := f.resolve(key)
	if err != nil {
		return "", err
	}
	return f.key(s, path), nil
}

// resolve finds the part and path that a person's key means. A path with no
// label that the main part lacks belongs to the first part that has it.
func (f *Form) resolve(key string) (*slot, value.Path, error) {
	s, text := f.split(key)
	path, err := f.offeredRoot(s).Resolve(text)
	if err == nil || text != key {
		return s, path, err
	}
	var labels []string
	for _, other := range f.slots {
		labels = append(labels, other.part.Label)
		if path, err := f.offeredRoot(other).Resolve(text); err == nil && (!other.part.Supporting || f.offeredRoot(other).Get(path).Described()) {
			return other, path, nil
		}
	}
	if label, _, found := strings.Cut(key, ":"); found && !strings.ContainsAny(label, ".[") {
		err = fmt.Errorf("%s has no resource labelled %q; it has %s", f.Kind.Name, label, strings.Join(labels, ", "))
	}
	return nil, nil, err
}
