package forms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// Question asks for something in the words of the task. It keeps no answer of its own: it is a
// view of the fields and parts, so a saved file needs nothing more to reopen. It has either
// Choices, Get and Set, as a cache's size in gigabytes does, or the one field that it stands For.
type Question struct {
	// Key names it in --set and in presets. It is one word that is no top-level ARM key.
	Key     string
	Label   string
	Help    string
	Link    string
	Section string
	// After is the LABEL:PATH or question that it follows. Empty puts it first in its section.
	// Questions that come to stand together are in the kind's order.
	After string
	// When, if set, hides the question unless it holds.
	When func(*Form) bool
	// Under is the KEY=CHOICE of another question that this one needs, with | between
	// several choices that will do. To answer this one is to make the first of them.
	Under string
	// Read, if set, returns the Value of the choice, or the text for the field, that typed text means.
	Read func(f *Form, text string) (string, error)

	Choices func(*Form) []plan.Choice
	// Get returns the Value of the current choice, or "".
	Get func(*Form) string
	// Set makes the fields and parts agree with the Value of one of the choices.
	Set func(f *Form, choice string)
	// Decides lists the LABEL:PATH of fields in the plumbing that hold the answer. A finding about one of them leads to the question.
	Decides []string

	// For returns the LABEL:PATH of a field, which may be deep in a list or in a part that is left out.
	For func(*Form) string
	// LabelIn, if set, gives that field's row a label in the words of the other answers.
	LabelIn func(*Form) string
	// Optional says that the field may stay unset, where Under would make it required.
	Optional bool
	// Example and Refers, if set, replace those of that field.
	Example, Refers string
}

func (k *Kind) question(key string) *Question {
	for i := range k.Questions {
		if strings.EqualFold(k.Questions[i].Key, key) {
			return &k.Questions[i]
		}
	}
	return nil
}

// rowKey returns the key of the row in which a field is changed.
func (k *Kind) rowKey(key string) string {
	if i := slices.IndexFunc(k.Questions, func(q Question) bool { return slices.Contains(q.Decides, key) }); i >= 0 {
		return k.Questions[i].Key
	}
	return key
}

// questionsUnder returns the keys of the questions that an answer to one may raise.
func (k *Kind) questionsUnder(key string) []string {
	var keys []string
	for _, q := range k.Questions {
		if strings.HasPrefix(q.Under, key+"=") {
			keys = append(keys, q.Key)
		}
	}
	return keys
}

func (f *Form) poses(q *Question) bool {
	return (q.When == nil || q.When(f)) && f.hasChosen(q.Under)
}

func (f *Form) hasChosen(under string) bool {
	key, choices, found := strings.Cut(under, "=")
	return !found || slices.Contains(strings.Split(choices, "|"), f.Kind.question(key).Get(f))
}

// withQuestion puts a question's row among the others, in place of that of the field it stands for.
func (f *Form) withQuestion(rows []Row, q *Question) []Row {
	if !f.poses(q) {
		return rows
	}
	row := f.questionRow(q)
	rows = slices.DeleteFunc(rows, func(r Row) bool { return r.Key == row.Key })
	after := slices.IndexFunc(rows, func(r Row) bool { return r.goesBy(q.After) })
	if after >= 0 {
		row.Group = rows[after].Group
	}
	at := after + 1
	for at < len(rows) && rows[at].question != nil {
		at++
	}
	return slices.Insert(rows, at, row)
}

func (f *Form) questionRow(q *Question) Row {
	if q.For == nil {
		row := Row{
			Key: q.Key, Section: q.Section, Label: q.Label, Shape: ShapeChoice, question: q,
			Field: &plan.Field{Label: q.Label, Help: q.Help, Link: q.Link, Closed: true},
		}
		if answer := q.Get(f); answer != "" {
			row.Value = value.NewString(answer)
		}
		return row
	}
	part, path := f.split(q.For(f))
	n := f.offeredRoot(part).At(path)
	field := *n.Field()
	field.Label, field.Help, field.Link = q.Label, cmp.Or(q.Help, field.Help), cmp.Or(q.Link, field.Link)
	if q.LabelIn != nil {
		field.Label = q.LabelIn(f)
	}
	field.Example, field.Refers = cmp.Or(q.Example, field.Example), cmp.Or(q.Refers, field.Refers)
	if q.Refers != "" {
		field.Lookup = ""
	}
	if q.Under != "" && !q.Optional {
		field.Required, field.DefaultNote = true, ""
	}
	row := f.row(part, n.DescribedBy(&field))
	row.Section, row.Group, row.question = q.Section, "", q
	return row
}

// interpret returns what a person's text means as the answer to a question.
func (f *Form) interpret(q *Question, text string) (string, error) {
	text = strings.TrimSpace(text)
	switch {
	case q.For != nil && (q.Read == nil || text == "" || text[0] == '{'):
		return text, nil
	case q.Read != nil:
		return q.Read(f, text)
	}
	choices := q.Choices(f)
	if i := slices.IndexFunc(choices, func(c plan.Choice) bool { return c.Is(text) }); i >= 0 {
		return choices[i].Value, nil
	}
	return "", fmt.Errorf("%q is no answer to %q; use %s", text, q.Label, words.JoinOr(plan.ChoiceValues(choices)))
}

func (f *Form) assignQuestion(q *Question, text string, combine func(present, assigned *value.Value) *value.Value) error {
	if key, choices, _ := strings.Cut(q.Under, "="); !f.hasChosen(q.Under) {
		first, _, _ := strings.Cut(choices, "|")
		f.Kind.question(key).Set(f, first)
	}
	if q.For != nil {
		text, err := f.interpret(q, text)
		if err != nil {
			return err
		}
		return f.assign(q.For(f)+"="+text, combine)
	}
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

// IsAsked reports whether LABEL:PATH has the empty answer that Ask gives.
func (f *Form) IsAsked(key string) bool { return isAsked(f.Answered(key)) }

func isAsked(answer *value.Value) bool {
	return answer.Is(value.String) && answer.Text == "" && answer.Origin == value.Chosen
}

// unanswered returns an error for each question that a choice has raised and that has no answer yet.
// No check of the document can find these, since Azure reads empty text as no value.
func (f *Form) unanswered(in *wholePlan, found plan.Findings) plan.Findings {
	if a := f.answers(); a.untouched || !slices.ContainsFunc(a.parts, func(p partAnswers) bool { return holdsAsked(p.values) }) {
		return found
	}
	report := plan.NewReport("required")
	for i := range f.Kind.Questions {
		q := &f.Kind.Questions[i]
		if q.For == nil || !f.IsAsked(q.For(f)) || !f.poses(q) {
			continue
		}
		part, path := f.split(q.For(f))
		if r := in.resources[partOf{f, part}]; r != nil {
			at := r.At(path)
			found = slices.DeleteFunc(found, func(other plan.Finding) bool { return other.At.Resource().Resource == r.Resource && other.Path == path })
			report.Error(at.Holding(nil), "%s is required.", q.Label).Fix("Pass --set %s=VALUE.", q.Key)
		}
	}
	return append(found, report.Findings()...)
}

func holdsAsked(values *value.Value) (holds bool) {
	values.Each(func(v *value.Value) { holds = holds || isAsked(v) })
	return holds
}
