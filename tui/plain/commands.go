package plain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/forms/secrets"
	"azwiz/forms/team"
	"azwiz/tui/console"
	"azwiz/tui/session"
)

const commandHelp = `  create            create it in Azure
  export [TARGET]   write it as code
  save [FILE]       save the answers
  preset            save the answers as a preset
  review            list the answers and findings again
  /WORD             find a setting and change it
  PATH=VALUE        set one field
  section [NAME]    go through a section's settings
  fix               apply each fix that is the only right one
  undo, redo        take back or repeat the last change
  quit              leave, keeping a draft`

func (w *wizard) review() {
	var heading *plan.Resource
	for _, choice := range w.Review() {
		if choice.Resource != heading {
			heading = choice.Resource
			w.Say("\nReview: %s, API version %s", heading.Model.Spec.Noun, heading.APIVersion)
		}
		w.Say("  %s: %s", choice.Label, choice.Value)
	}
	for _, notice := range w.Notices() {
		w.Say("%s", console.Wrap(notice, width))
	}
	for _, f := range w.Findings().BySeverity() {
		w.tell(f)
	}
}

// obey carries out one command, and reports whether the wizard is over.
func (w *wizard) obey(line string) (done bool, err error) {
	command, argument, _ := strings.Cut(line, " ")
	switch argument = strings.TrimSpace(argument); strings.ToLower(command) {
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
	case "undo":
		w.Undo()
	case "redo":
		w.Redo()
	case "fix":
		w.Change(func() { err = w.repairAll() })
	case "section":
		err = w.section(argument)
	default:
		err = w.find(line)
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
	for range w.Findings() {
		i := slices.IndexFunc(w.Findings(), func(f plan.Finding) bool {
			return f.Severity != plan.Advice && w.Form.CanRepair(f) && !declined[session.RepairQuestion(f)]
		})
		if i < 0 {
			break
		}
		finding := w.Findings()[i]
		if question := session.RepairQuestion(finding); question != "" {
			agreed, err := w.Confirm(question)
			if err != nil {
				return err
			}
			if declined[question] = !agreed; !agreed {
				continue
			}
		}
		w.Form.Repair(finding)
	}
	return nil
}

func (w *wizard) section(name string) error {
	var options []option
	for _, section := range w.Form.Sections() {
		options = append(options, option{name: section})
	}
	i := findOption(options, name)
	if i < 0 {
		var err error
		if i, err = w.pick("Which section?", options); err != nil {
			return err
		}
	}
	return w.askRows(func() []forms.Row {
		return slices.DeleteFunc(slices.Clone(w.Form.Rows()), func(row forms.Row) bool { return row.Section != options[i].name })
	})
}

func (w *wizard) find(line string) (err error) {
	const most = 10
	if key, text, assigned := plan.CutAssignment(line); assigned {
		if key, err = w.Form.Resolve(key); err != nil {
			return err
		}
		if secrets.HoldsPrivateKey(text) {
			return session.ErrPrivateKey
		}
		w.Change(func() {
			// Assign also reaches questions, parts that are left out and items that do not exist yet.
			if i := slices.IndexFunc(w.Form.Rows(), func(row forms.Row) bool { return row.Key == key && row.Node != nil }); i >= 0 {
				err = w.Answer(w.Form.Rows()[i], text)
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
	var options []option
	for _, hit := range hits[:min(len(hits), most)] {
		options = append(options, option{hit.Label, hit.Key})
	}
	chosen := 0
	if len(hits) > 1 {
		if chosen, err = w.pick("Which setting?", options); err != nil {
			return err
		}
	}
	trail := w.Form.Trail(hits[chosen].Key)
	if len(trail) == 0 {
		return fmt.Errorf("%s is not part of this form as it stands", hits[chosen].Label)
	}
	return w.ask(trail[len(trail)-1])
}

func (w *wizard) save(path string) (bool, error) {
	path, err := w.askUnlessGiven(path, "Save as", w.SavePath())
	if err != nil {
		return false, err
	}
	return w.write(w.Save(path))
}

func (w *wizard) askUnlessGiven(given, question, suggestion string) (string, error) {
	if given != "" {
		return session.ExpandHome(given), nil
	}
	answer, err := w.Ask(fmt.Sprintf("%s [%s]:", question, suggestion))
	return cmp.Or(session.ExpandHome(answer), suggestion), err
}

// attempt runs a write, and asks before it overwrites anything.
func (w *wizard) attempt(write session.Write) (session.Written, error) {
	written, err := write(false)
	if !session.NeedsConsent(err) {
		return written, err
	}
	agreed, askErr := w.Confirm(fmt.Sprintf("%v. Overwrite it?", err))
	if !agreed {
		return written, cmp.Or(askErr, errors.New("nothing was written"))
	}
	return write(true)
}

func (w *wizard) write(write session.Write) (bool, error) {
	written, err := w.attempt(write)
	if err == nil {
		w.ending = session.Ending{Output: written.Output, Report: w.Finish(written)}
	}
	return err == nil, err
}

func (w *wizard) export(name string) (bool, error) {
	if err := w.Blocker(); err != nil {
		return false, err
	}
	var options []option
	for _, target := range w.Targets {
		options = append(options, option{target.Name, target.Title})
	}
	i, err := findOption(options, name), error(nil)
	if i < 0 {
		if i, err = w.pick("Export as", options); err != nil {
			return false, err
		}
	}
	target := w.Targets[i]
	path, err := w.askUnlessGiven("", "Write to (- prints it, and a folder ending in / gets a whole project)", w.SnippetPath(target))
	if err != nil {
		return false, err
	}
	project := strings.HasSuffix(path, "/")
	code, err := w.Code(target, project)
	if err != nil {
		return false, err
	}
	return w.write(w.WriteCode(code, target, project, path))
}

func (w *wizard) create() (bool, error) {
	if err := w.CreateBlocker(); err != nil {
		return false, err
	}
	proposal, err := w.Cloud.Propose(w.ctx, w.Form.Document())
	if errors.Is(err, session.ErrNoSubscription) {
		row, _ := w.Form.Row("subscription")
		return false, w.ask(row)
	} else if err != nil {
		return false, err
	}
	for _, f := range proposal.Findings {
		w.tell(f)
	}
	if proposal.Findings.Count(plan.Error) > 0 {
		return false, errors.New("the subscription would refuse this; change it with /WORD")
	}
	w.Say("%s", proposal.Summary)
	if agreed, err := w.Confirm("Go ahead?"); !agreed {
		return false, err
	}
	progress := console.NewProgress(w.out, proposal.Steps, false)
	outcome := proposal.Run(w.ctx, progress.Report)
	progress.Stop()
	if w.ending.Failed = !outcome.Succeeded; outcome.Succeeded {
		w.ending.Report = w.Finish(session.Written{Report: outcome.Report, Command: w.CreateCommand()})
		return true, nil
	}
	w.Say("%s", outcome.Report)
	if outcome.Culprit != nil {
		if trail := w.Form.Trail(w.Form.KeyOf(outcome.Culprit)); len(trail) > 0 {
			return false, w.ask(trail[len(trail)-1])
		}
	}
	return false, nil
}

func (w *wizard) savePreset() error {
	preset := team.NewPreset{Notes: map[string]string{}}
	var err error
	if preset.Name, err = w.Ask("Name of the preset:"); err != nil {
		return err
	}
	if preset.Description, err = w.Ask("Description:"); err != nil {
		return err
	}
	for {
		line, err := w.Ask("A note on a field, as PATH=NOTE, or Enter to go on:")
		if err != nil {
			return err
		}
		key, note, found := plan.CutAssignment(line)
		if !found {
			break
		}
		if key, err = w.Form.Resolve(key); err != nil {
			w.Say("Error: %v", err)
		}
		preset.Notes[key] = note
	}
	place, err := w.pick("For whom?", []option{{"team", w.Team.Dirs[0]}, {"me", w.Team.UserPresets}})
	if preset.Personal = place == 1; err != nil {
		return err
	}
	written, err := w.attempt(w.SavePreset(preset))
	if err == nil {
		w.Say("%s", written.Report)
	}
	return err
}
