package plain

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/team"
	"azwiz/internal/cloud"
	"azwiz/tui/console"
	"azwiz/tui/session"
)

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
		return written, cmp.Or(askErr, errNotWritten)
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
	var options []console.Option
	for _, target := range w.Targets {
		options = append(options, option(target.Name, target.Title))
	}
	i := console.FindOption(options, name)
	if i < 0 {
		var err error
		if i, err = w.Pick("Export as", options); err != nil {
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
	if err := w.LiveBlocker(); err != nil {
		return false, err
	}
	proposal, err := w.Cloud.Propose(w.ctx, w.Creation())
	if errors.Is(err, cloud.ErrNoSubscription) {
		row, _ := w.Form.Row(document.KeySubscription) // every form has one
		return false, w.ask(row)
	} else if err != nil {
		return false, err
	}
	for _, f := range proposal.Findings {
		w.tell(f)
	}
	if proposal.Blocked() {
		return false, errors.New("the subscription would refuse this; change it with /WORD")
	}
	outcome, err := w.Create(proposal, false, false)
	if err != nil {
		return false, err
	}
	w.ending.Failed = !outcome.Succeeded
	if outcome.Succeeded {
		w.ending.Report = w.Finish(session.Written{Report: outcome.Report(), Command: w.CreateCommand()})
		return true, nil
	}
	w.Say("%s", outcome.Report())
	return false, w.askCulprit(outcome.Culprit)
}

// askCulprit asks again for the field that made a creation fail, if that is known.
func (w *wizard) askCulprit(culprit *plan.Node) error {
	if culprit == nil {
		return nil
	}
	form, key := w.Workspace.Locate(culprit)
	if form == nil || len(form.Trail(key)) == 0 {
		return nil
	}
	w.Show(form)
	trail := form.Trail(key)
	return w.ask(trail[len(trail)-1])
}

func (w *wizard) savePreset() error {
	preset := team.StartPreset(w.Form)
	var err error
	if preset.Name, err = w.Ask("Name of the preset:"); err != nil {
		return err
	}
	if preset.Description, err = w.Ask("Description:"); err != nil {
		return err
	}
	if err := w.markPreset(preset); err != nil {
		return err
	}
	place, err := w.Pick("For whom?", []console.Option{option("team", w.Team.Dirs[0]), option("me", w.Team.UserPresets)})
	if err != nil {
		return err
	}
	preset.Personal = place == 1
	written, err := w.attempt(w.SavePreset(*preset))
	if err == nil {
		w.Say("%s", written.Report)
	}
	return err
}

// markPreset takes notes on fields, and marks those that the preset is to ask each time.
func (w *wizard) markPreset(preset *team.NewPreset) error {
	for {
		var marked []string
		for _, row := range w.Form.Answers() {
			if preset.EachTime[row.Key] {
				marked = append(marked, row.Label)
			}
		}
		if len(marked) > 0 {
			w.Say("%s", console.Wrap("Asked each time, and not kept: "+strings.Join(marked, ", ")+".", width))
		}
		line, err := w.Ask("PATH to ask it each time or no longer, PATH=NOTE for a note, or Enter to go on:")
		if err != nil || strings.TrimSpace(line) == "" {
			return err
		}
		name, note, isNote := plan.CutAssignment(line)
		if !isNote {
			name = strings.TrimSpace(line)
		}
		key, err := w.Form.Resolve(name)
		switch row, _ := w.Form.Row(key); {
		case err != nil:
			w.Say("Error: %v", err)
		case isNote:
			preset.Notes[cmp.Or(row.Key, key)] = note
		default:
			preset.EachTime[row.Key] = !preset.EachTime[row.Key]
		}
	}
}
