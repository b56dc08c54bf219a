package forms

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/value"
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
		return f.assignQuestion(question, text, combine)
	}
	part, path, err := f.resolve(key)
	if err != nil {
		return err
	}
	v, err := f.answeredRoot(part).Get(path).Parse(text)
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	// To set a field of an optional part is to ask for that part.
	if !f.parts()[part].included {
		f.Include(f.Kind.Parts[part].Label, true)
	}
	return f.set(part, path, combine(f.answerAt(part, path).Clone(), v))
}

// answeredRoot is offeredRoot over the answers alone. Those decide every path's type, since
// no derived value chooses a variant, and so a run of assignments need not work out a result for each.
func (f *Form) answeredRoot(part int) *plan.Node {
	answered := f.parts()[part]
	r := answered.model.Blank()
	r.Values = answered.values
	return r.RootIn(answered.model.Offered())
}

// answerAt returns the answer at a path of a part, or nil. The main part answers for the top of the document.
func (f *Form) answerAt(part int, path value.Path) *value.Value {
	answer := f.parts()[part].values.Get(path)
	if answer == nil && part == 0 && len(path) == 1 && slices.Contains(sharedKeys, path[0].Key) {
		if shared := *f.Workspace.state.top.at(path[0].Key); shared != "" {
			return value.NewString(shared)
		}
	}
	return answer
}

// Resolve returns a person's [LABEL:]PATH as the form spells it.
func (f *Form) Resolve(key string) (string, error) {
	if question := f.Kind.question(key); question != nil {
		return question.Key, nil
	}
	part, path, err := f.resolve(key)
	if err != nil {
		return "", err
	}
	return f.key(part, path), nil
}

// resolve finds the part and path that a person's key means. A path with no label
// that the main part lacks belongs to the first part that has it. What is no path
// may be any other name that means just one setting.
func (f *Form) resolve(key string) (int, value.Path, error) {
	part, text := f.split(key)
	parts := []int{part}
	if text == key {
		if label, _, found := strings.Cut(key, ":"); found && !strings.ContainsAny(label, ".[") {
			return 0, nil, fmt.Errorf("%s has no resource labelled %q; it has %s", f.Kind.Name, label, strings.Join(f.Kind.labels(), ", "))
		}
		for other := 1; other < len(f.Kind.Parts); other++ {
			// Plumbing has many a name and region, and is reached by its label or through a question.
			if f.Kind.Parts[other].Title == "" {
				parts = append(parts, other)
			}
		}
	}
	isOffered := func(part int, n *plan.Node) bool {
		return part == parts[0] || !f.Kind.Parts[part].Supporting || n.Described()
	}
	var failure error
	for _, part := range parts {
		path, err := f.answeredRoot(part).ResolvePath(text)
		failure = cmp.Or(failure, err)
		if err == nil && isOffered(part, f.answeredRoot(part).Get(path)) {
			return part, path, nil
		}
	}
	var matches []plan.Match
	owners := map[*plan.Node]int{}
	for _, part := range parts {
		// Each part has its own region and group, but those words mean the main resource's.
		if slices.ContainsFunc(matches, func(m plan.Match) bool { return m.At.Depth() == 1 }) {
			break
		}
		for _, match := range f.offeredRoot(part).Named(text) {
			if isOffered(part, match.At) {
				matches = append(matches, match)
				owners[match.At] = part
			}
		}
	}
	if len(matches) == 0 {
		return 0, nil, failure
	}
	at, err := plan.OnlyMatch(text, matches, func(n *plan.Node) string { return f.key(owners[n], n.Path()) })
	if err != nil {
		return 0, nil, err
	}
	return owners[at], at.Path(), nil
}
