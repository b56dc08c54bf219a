package forms

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/schema"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// Unset is the VALUE that takes an answer away, such as one that a preset gave.
const Unset = "{unset}"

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
	key, text, found := CutAssignment(assignment)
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

// CutAssignment splits PATH=VALUE at the first = outside a quoted key.
func CutAssignment(assignment string) (key, text string, found bool) {
	quoted := false
	for i := 0; i < len(assignment); i++ {
		switch c := assignment[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == '=' && !quoted:
			return strings.TrimSpace(assignment[:i]), assignment[i+1:], true
		}
	}
	return "", "", false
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
	if i := slices.IndexFunc(choices, func(c Choice) bool { return c.Is(text) }); i >= 0 {
		return choices[i].Value, nil
	}
	return "", fmt.Errorf("%s cannot be %q; use %s", q.Key, text, words.JoinOr(choiceValues(choices)))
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
		if path, err := f.offeredRoot(other).Resolve(text); err == nil && (!other.part.Supporting || f.offeredRoot(other).Get(path).Field() != noField) {
			return other, path, nil
		}
	}
	if label, _, found := strings.Cut(key, ":"); found && !strings.ContainsAny(label, ".[") {
		err = fmt.Errorf("%s has no resource labelled %q; it has %s", f.Kind.Name, label, strings.Join(labels, ", "))
	}
	return nil, nil, err
}

// Resolve reads a person's path below n, in any letter case. In a map of
// scalars all the rest is the key, so nodeLabels.example.com/team needs no quotes.
func (n *Node) Resolve(text string) (value.Path, error) {
	for rest := text; rest != "" || n.parent == nil; {
		step, after, ok := value.CutStep(rest)
		if t := n.Type(); t.IsMap() && t.Element.IsScalar() && len(rest) > 1 && rest[0] == '.' {
			step, after, ok = value.Key(rest[1:]), "", true
		}
		if !ok || n.depth() >= value.MaxDepth {
			return nil, fmt.Errorf("%q is not a path; write it like properties.agentPoolProfiles[0].count", text)
		}
		if p := n.Type().Property(step.Key); p != nil && !step.InList {
			step.Key = p.Name
		}
		if n.Child(step).Type() == nil {
			return nil, n.noSuchStep(step)
		}
		n, rest = n.Child(step), after
	}
	return n.Path(), nil
}

func (n *Node) noSuchStep(step value.Step) error {
	path := n.Path().Then(step)
	switch t := n.Type(); {
	case t.Is(schema.Array):
		return fmt.Errorf("%s is a list; name an item, as in %s", n.Path(), n.Path().Then(value.Index(0), step))
	case !t.Is(schema.Object) || step.InList:
		return fmt.Errorf("there is no %s, since %s is of type %s", path, n.Path(), t.Kind)
	case t.Property(step.Key) != nil:
		return fmt.Errorf("%s is read-only: only Azure sets it", path)
	case t.Discriminator != "":
		return fmt.Errorf("set %s before %s: it decides which fields exist", n.Path().Then(value.Key(t.Discriminator)), path)
	case n.meant(step.Key) != "":
		return fmt.Errorf("unknown field %s; did you mean %s?", path, strings.ReplaceAll(n.meant(step.Key), anyItem, "[0]"))
	}
	return fmt.Errorf("unknown field %s; `azwiz explain` lists the fields", path)
}
