package plain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/forms/words"
	"azwiz/tui/console"
	"azwiz/tui/session"
)

// errBack and errDone are the person's ways out of a run of questions.
var (
	errBack = errors.New("back")
	errDone = errors.New("done")
)

// askRows asks each visible row in turn. The list is read again after each answer, which may change it.
func (w *wizard) askRows(list func() []forms.Row) error {
	var asked []string
	for {
		rows := list()
		next := slices.IndexFunc(rows, func(row forms.Row) bool { return row.Unmet == nil && !slices.Contains(asked, row.Key) })
		if next < 0 {
			return nil
		}
		switch err := w.ask(rows[next]); {
		case errors.Is(err, errBack):
			asked = asked[:max(len(asked)-1, 0)]
		case errors.Is(err, errDone):
			return nil
		case err != nil:
			return err
		default:
			asked = append(asked, rows[next].Key)
		}
	}
}

// ask asks one row until its answer has no error, or the person passes over it twice.
func (w *wizard) ask(row forms.Row) error {
	w.Position = row.Key
	w.introduce(row)
	if row.Shape.Opens() && !holdsScalars(row) {
		return w.askInside(row)
	}
	choices := w.Choices(row, nil)
	if row.Field.Lookup == plan.Regions {
		choices = nil
		w.Say("? lists the regions.")
	} else {
		w.list(choices)
		if w.hasLiveChoices(row) && !session.TakesSize(row) {
			w.Say("? looks up what there is to choose from.")
		}
	}
	for complained := false; ; {
		row, _ = w.Form.Row(row.Key)
		line, err := w.prompt(row)
		switch answer := strings.TrimSpace(line); {
		case err != nil:
			return err
		case answer == "<":
			return errBack
		case answer == ">":
			return errDone
		case answer == "?":
			w.Say("%s", console.Explanation(w.Form.Explain(row), width))
			w.define(row)
			choices = w.lookUp(row, choices)
			continue
		case session.TakesSize(row) && session.DescribesSize(answer) && !isListNumber(answer, choices):
			choices = w.listSizes(row, answer)
			continue
		case answer == "" && complained:
			return nil
		case answer != "":
			if err = w.answer(row, line, choices); err != nil {
				w.Say("Error: %v", err)
				continue
			}
		}
		complained = w.tellFindings(row)
		if !complained {
			return nil
		}
		w.Say("Type another answer, or press Enter to leave it for later.")
	}
}

func holdsScalars(row forms.Row) bool {
	return row.Shape != forms.ShapeGroup && row.Node.Type().Element.IsScalar()
}

func (w *wizard) introduce(row forms.Row) {
	w.Say("\n%s", strings.TrimPrefix(row.Group+": "+row.Label, ": "))
	if help := row.Help(); help != "" {
		w.Say("%s", console.Wrap(help, width))
	}
	if note := w.Form.Note(row.Key); note != "" {
		w.Say("%s", console.Wrap("Team note: "+note, width))
	}
	if note := w.CodeNote(row); note != "" {
		w.Say("%s", console.Wrap(note, width))
	}
	if since := w.Form.Since(row); since != "" {
		w.Say("Setting this moves the resource to API version %s.", since)
	}
	if row.Unmet != nil {
		w.Say("This applies only when %s.", row.Unmet.Needs)
	}
	switch {
	case session.TakesSize(row):
		w.Say("Give a name, or say what you need, such as 8 cores 64 GB ssd, to see the cheapest that fit.")
	case row.Shape == forms.ShapeList && holdsScalars(row):
		w.Say("Separate the items with commas.")
	case row.Shape == forms.ShapeMap && holdsScalars(row):
		w.Say("Write key=value, with commas between entries.")
	}
}

func (w *wizard) define(row forms.Row) {
	for _, term := range w.Form.Kind.TermsIn(row.Label + " " + row.Help()) {
		w.Say("%s", console.Hang("  ", term.Word+": "+term.Definition, width))
	}
}

func (w *wizard) list(choices []plan.Choice) {
	const most = 70
	numbered := canNumber(choices)
	for i, choice := range choices[:min(len(choices), most)] {
		text := strings.TrimSuffix(cmp.Or(choice.Title, choice.Value)+": "+strings.Join(strings.Fields(choice.Meaning), " "), ": ")
		if choice.Unavailable != "" {
			text += " (" + choice.Unavailable + ")"
		}
		if numbered {
			w.Say("  %d. %s", i+1, text)
		} else {
			w.Say("  - %s", text)
		}
	}
	if len(choices) > most {
		w.Say("  and %d more.", len(choices)-most)
	}
}

func (w *wizard) hasLiveChoices(row forms.Row) bool {
	return row.Node != nil && w.Cloud.Choices(row.Node).Run != nil
}

// lookUp lists a row's live choices, if it has any, and returns the list that numbers now refer to.
func (w *wizard) lookUp(row forms.Row, own []plan.Choice) []plan.Choice {
	if session.TakesSize(row) {
		return w.listSizes(row, "")
	}
	if !w.hasLiveChoices(row) {
		return own
	}
	ctx, cancel := context.WithTimeout(w.ctx, lookUpPatience)
	defer cancel()
	live, err := w.Cloud.Choices(row.Node).Run(ctx)
	if err != nil {
		w.Say("No live choices: %v.", err)
		if row.Field.Lookup != plan.Regions {
			return own
		}
	}
	live = w.Choices(row, live)
	w.list(live)
	return live
}

const lookUpPatience = 30 * time.Second

// listSizes lists the cheapest sizes that fit a description, and returns the list that numbers now refer to.
func (w *wizard) listSizes(row forms.Row, description string) []plan.Choice {
	const most = 10
	ctx, cancel := context.WithTimeout(w.ctx, lookUpPatience)
	defer cancel()
	live, _ := w.Cloud.Sizes(row.Node).Run(ctx) // the table serves in its place, and Source says so
	list := w.Sizes(row, live)
	matching := list.Matching(description)
	var choices []plan.Choice
	for _, size := range matching[:min(len(matching), most)] {
		choices = append(choices, plan.Choice{Value: size.Name, Meaning: size.About(), Unavailable: size.Unavailable})
	}
	w.list(choices)
	w.Say("%d of %d that fit. %s", len(choices), len(matching), list.Source())
	return choices
}

func isListNumber(text string, choices []plan.Choice) bool {
	number, err := strconv.Atoi(text)
	return err == nil && canNumber(choices) && number >= 1 && number <= len(choices)
}

func (w *wizard) prompt(row forms.Row) (string, error) {
	current := forms.Display(row.Shown())
	if row.Value == nil {
		current = session.Placeholder(row)
	}
	text := row.Label + ":"
	if current != "" {
		text = fmt.Sprintf("%s [%s]:", row.Label, current)
	}
	if row.Node != nil && row.Node.Secret() {
		return w.AskSecret(text)
	}
	return w.Ask(text)
}

// canNumber reports whether a place in the list can stand for a choice, which it cannot where the choices are numbers themselves.
func canNumber(choices []plan.Choice) bool {
	return !slices.ContainsFunc(choices, func(c plan.Choice) bool { return strings.Trim(c.Value, "0123456789.-") == "" })
}

func (w *wizard) answer(row forms.Row, line string, choices []plan.Choice) (err error) {
	defer w.keepDraft()
	typed := strings.TrimSpace(line)
	meant := w.Form.Meant(row, typed)
	chosen := slices.IndexFunc(choices, func(c plan.Choice) bool { return c.Is(typed) || meant != "" && c.Value == meant })
	if chosen < 0 && isListNumber(typed, choices) {
		number, _ := strconv.Atoi(typed)
		chosen = number - 1
	}
	w.Change(func() {
		switch {
		case typed == "-":
			w.Form.Clear(row)
		case chosen >= 0:
			err = w.Form.AnswerWith(row, choices[chosen])
			if !choices[chosen].Is(typed) && row.Node == nil {
				w.Say("That is %s.", cmp.Or(choices[chosen].Title, choices[chosen].Value))
			}
		default:
			err = w.Form.Answer(row, line)
		}
	})
	return err
}

// tellFindings says what is wrong with a row, and reports whether any of it is an error.
func (w *wizard) tellFindings(row forms.Row) bool {
	findings := w.FindingsAt(row).Without(func(f plan.Finding) bool { return f.Severity == plan.Advice })
	for _, f := range findings {
		w.tell(f)
	}
	return findings.Count(plan.Error) > 0
}

func (w *wizard) tell(f plan.Finding) {
	w.Say("%s", console.Wrap(words.Humanize(string(f.Severity))+": "+w.Whose(f)+session.Wording(f), width))
}

// askInside goes through a group's rows, or offers to change, add and remove the items of a list or map.
func (w *wizard) askInside(row forms.Row) error {
	children := func() []forms.Row {
		current, _ := w.Form.Row(row.Key)
		return w.Form.Children(current)
	}
	if row.Shape == forms.ShapeGroup {
		w.Say("> skips the rest of these questions.")
		return w.askRows(children)
	}
	for {
		items := children()
		options := []console.Option{{Name: "done"}, {Name: "add"}}
		for _, item := range items {
			options = append(options, option("change "+item.Label, forms.Display(item.Shown())), option("remove "+item.Label, ""))
		}
		i, err := w.Pick(row.Label+":", append(options, option("<", "go back"), option(">", "skip the rest")))
		switch item := max(i-2, 0) / 2; {
		case err != nil || i == 0:
			return err
		case i >= len(options):
			return []error{errBack, errDone}[i-len(options)]
		case i == 1:
			err = w.addItem(row)
		case i%2 == 0:
			err = w.ask(items[item])
		default:
			w.Change(func() { w.Form.Set(items[item].Key, nil) })
		}
		if err != nil && !errors.Is(err, errBack) && !errors.Is(err, errDone) {
			return err
		}
	}
}

func (w *wizard) addItem(row forms.Row) error {
	row, _ = w.Form.Row(row.Key)
	key := ""
	if row.Shape == forms.ShapeMap {
		var err error
		if key, err = w.Ask("Key:"); err != nil || strings.TrimSpace(key) == "" {
			return err
		}
	}
	item := w.Form.NewItem(row, strings.TrimSpace(key))
	if item.Shape.Opens() && item.Value == nil {
		w.Change(func() { w.Form.Set(item.Key, forms.Empty(item.Node)) })
	}
	return w.ask(item)
}
