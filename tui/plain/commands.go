package plain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/forms/secrets"
	"azwiz/tui/console"
	"azwiz/tui/session"
)

const commandHelp = `  create            create it in Azure
  export [TARGET]   write it as code
  save [FILE]       save the answers
  preset            save the answers as a preset
  review            list every setting, and the advice
  /WORD             find a setting and change it
  PATH=VALUE        set one field
  section [NAME]    go through a section's settings
  fix               apply each fix that is the only right one
  add [KIND]        add another resource
  open [NAME]       go to another resource
  duplicate [NAME]  copy a resource, with what belongs to it
  remove [NAME]     remove one
  undo, redo        take back or repeat the last change
  quit              leave, keeping a draft`

// review sums up the current form, and tells the errors and warnings of the whole workspace.
func (w *wizard) review() {
	w.Say("\nReview: %s", w.Form.Headline())
	for _, sentence := range w.Form.Summary() {
		w.Say("  %s", sentence.Text)
	}
	var others []string
	for _, twig := range slices.Concat(w.Form.Diagram()...) {
		others = append(others, twig.Name)
	}
	if others != nil {
		w.Say("%s", console.Wrap("  It comes with: "+strings.Join(others, ", ")+".", width))
	}
	w.tellAll(false)
	if count := w.Workspace.Len(); count > 1 {
		w.Say("You are in %s, one of %d resources. open goes to another.", w.Form.Main().Title(), count)
	}
	if advice := w.ReviewedFindings().Count(plan.Advice); advice > 0 {
		w.Say("review lists every setting, and %s of advice.", english.Plural(advice, "piece", ""))
	} else {
		w.Say("review lists every setting.")
	}
}

// reviewInFull lists every resource's settings, and every finding.
func (w *wizard) reviewInFull() {
	var heading *plan.Resource
	for _, form := range w.ReviewedForms() {
		for _, setting := range w.Review(form) {
			if setting.Resource != heading {
				heading = setting.Resource
				w.Say("\nReview: %s", session.Heading(heading))
			}
			w.Say("  %s: %s", setting.Label, setting.Value)
		}
	}
	w.tellAll(true)
}

// tellAll tells the notices and findings of the whole workspace.
func (w *wizard) tellAll(withAdvice bool) {
	for _, notice := range w.Notices() {
		w.Say("%s", console.Wrap(notice, width))
	}
	for _, f := range w.Distinct(w.ReviewedFindings()).BySeverity() {
		if f.Severity != plan.Advice || withAdvice {
			w.tell(f)
		}
	}
}

// runCommand carries out one command, and reports whether the wizard is over.
func (w *wizard) runCommand(line string) (done bool, err error) {
	command, argument, _ := strings.Cut(line, " ")
	command, argument = strings.ToLower(command), strings.TrimSpace(argument)
	if w.Folder != nil {
		if taken, done, err := w.runFolderCommand(command, argument); taken {
			return done, err
		}
	}
	switch command {
	case "":
		if err := w.Blocker(); err != nil {
			return false, err
		}
		return w.save(w.SavePath())
	case "create", "c":
		return w.create()
	case "export", "e":
		return w.export(argument)
	case "save", "s":
		return w.save(argument)
	case "quit", "q":
		return true, session.ErrCancelled
	case "preset":
		return false, w.savePreset()
	case "help", "?":
		w.Say(commandHelp)
		return false, nil
	case "review":
		w.reviewInFull()
		return false, nil
	case "add":
		err = w.add(argument)
	case "open":
		err = w.open(argument)
	case "duplicate":
		err = w.duplicate(argument)
	case "remove":
		err = w.remove(argument)
	case "undo":
		w.Undo()
	case "redo":
		w.Redo()
	case "fix":
		w.Change(func() { err = w.repairAll() })
	case "section":
		err = w.section(argument)
	default:
		err = w.assignOrFind(line)
	}
	if err == nil || errors.Is(err, errBack) || errors.Is(err, errDone) {
		w.review()
		return false, nil
	}
	return false, err
}

// repairAll repairs one finding at a time, since a repair can move or resolve the others.
func (w *wizard) repairAll() error {
	declined := map[string]bool{}
	for range w.ReviewedFindings() {
		i := slices.IndexFunc(w.ReviewedFindings(), func(f plan.Finding) bool {
			return f.Severity != plan.Advice && f.Repair != nil && !declined[session.RepairQuestion(f)]
		})
		if i < 0 {
			break
		}
		finding := w.ReviewedFindings()[i]
		if question := session.RepairQuestion(finding); question != "" {
			agreed, err := w.Confirm(question)
			if err != nil {
				return err
			}
			declined[question] = !agreed
			if !agreed {
				continue
			}
		}
		w.Workspace.Repair(finding)
	}
	return nil
}

func (w *wizard) section(name string) error {
	var options []console.Option
	for _, section := range w.Form.Sections() {
		options = append(options, option(section, ""))
	}
	i := console.FindOption(options, name)
	if i < 0 {
		var err error
		if i, err = w.Pick("Which section?", options); err != nil {
			return err
		}
	}
	return w.askRows(func() []forms.Row {
		return slices.DeleteFunc(slices.Clone(w.Form.Rows()), func(row forms.Row) bool { return row.Section != options[i].Name })
	})
}

// assignOrFind carries out a line that is no command: PATH=VALUE, or a word to search the settings for.
func (w *wizard) assignOrFind(line string) (err error) {
	const most = 10
	if key, text, assigned := plan.CutAssignment(line); assigned {
		if key, err = w.Form.Resolve(key); err != nil {
			return err
		}
		if secrets.HoldsPrivateKey(text) {
			return forms.ErrPrivateKey
		}
		w.Change(func() {
			// Assign also reaches questions, parts that are left out and items that do not exist yet.
			if i := slices.IndexFunc(w.Form.Rows(), func(row forms.Row) bool { return row.Key == key && row.Node != nil }); i >= 0 {
				err = w.Form.Answer(w.Form.Rows()[i], text)
			} else {
				err = w.Form.Assign(line)
			}
		})
		return err
	}
	hits := w.Index().Search(strings.TrimPrefix(line, "/"))
	if len(hits) == 0 {
		return errors.New("that is no command, and no setting matches it; help lists the commands")
	}
	var options []console.Option
	for _, hit := range hits[:min(len(hits), most)] {
		options = append(options, option(hit.Label, hit.Key))
	}
	chosen := 0
	if len(hits) > 1 {
		if chosen, err = w.Pick("Which setting?", options); err != nil {
			return err
		}
	}
	trail := w.Form.Trail(hits[chosen].Key)
	if len(trail) == 0 {
		return fmt.Errorf("%s is not part of this form as it stands", hits[chosen].Label)
	}
	return w.ask(trail[len(trail)-1])
}
