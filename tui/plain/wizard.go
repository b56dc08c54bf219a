// Package plain is the wizard as questions and answers, a line at a time, for
// screen readers, dumb terminals and pipes.
package plain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"azwiz/forms"
	"azwiz/forms/files"
	"azwiz/tui/console"
	"azwiz/tui/session"
)

const width = 80

type wizard struct {
	*console.Console
	ctx      context.Context
	out      io.Writer
	services *session.Services
	*session.Session
	ending session.Ending
}

// Run runs the plain wizard.
func Run(ctx context.Context, services *session.Services, start session.Start, in io.Reader, out io.Writer) (session.Ending, error) {
	w := &wizard{Console: console.New(ctx, in, out), ctx: ctx, out: out, services: services, Session: start.Session}
	if services.Sandbox {
		w.Say("Sandbox: a simulated subscription with sample data.")
	}
	err := w.begin(start)
	if err == nil {
		err = w.run()
	}
	if w.Session != nil {
		if closeErr := w.Close(); closeErr != nil {
			w.Say("%v", closeErr)
		} else if w.Unsaved() {
			w.ending.Report = strings.TrimSpace(w.ending.Report + "\n" + w.DraftKept())
		}
	}
	return w.ending, err
}

// option is one entry of a numbered list.
type option struct{ name, about string }

// pick asks for one option, by its number or its name. An empty answer takes the first.
func (w *wizard) pick(question string, options []option) (int, error) {
	for i, o := range options {
		w.Say("  %d. %s", i+1, strings.TrimSuffix(o.name+": "+o.about, ": "))
	}
	for {
		answer, err := w.Ask(fmt.Sprintf("%s [%s]", question, options[0].name))
		if err != nil {
			return 0, err
		}
		if i := findOption(options, cmp.Or(strings.TrimSpace(answer), "1")); i >= 0 {
			return i, nil
		}
		w.Say("Type a number from 1 to %d, or a name from the list.", len(options))
	}
}

func findOption(options []option, answer string) int {
	if i := slices.IndexFunc(options, func(o option) bool { return strings.EqualFold(o.name, answer) }); i >= 0 {
		return i
	}
	if number, err := strconv.Atoi(answer); err == nil && number >= 1 && number <= len(options) {
		return number - 1
	}
	return -1
}

func (w *wizard) begin(start session.Start) error {
	switch {
	case start.Session != nil:
		return nil
	case start.Kind != nil:
		return w.choosePreset(start.Kind)
	case start.Opened.File != nil:
		return w.chooseTask(start.Opened)
	}
	var options []option
	kinds, drafts := w.services.Team.Engine.Kinds(), w.services.Drafts.List()
	for _, kind := range kinds {
		options = append(options, option{kind.Name, kind.Summary})
	}
	options = append(options, option{"open", "Open a saved file"})
	for _, draft := range drafts {
		options = append(options, option{"resume", fmt.Sprintf("%s %s, left %s", draft.Kind, draft.Title, humanize.Time(draft.Updated))})
	}
	i, err := w.pick("What would you like to make?", options)
	switch {
	case err != nil:
		return err
	case i < len(kinds):
		return w.choosePreset(kinds[i])
	case i == len(kinds):
		return w.openFile()
	}
	draft := drafts[i-len(kinds)-1]
	if w.Session, err = w.services.Resume(draft); err == nil {
		w.Say("%s", w.Caveat(draft))
	}
	return err
}

func (w *wizard) openFile() error {
	path, err := w.Ask("File:")
	if err != nil {
		return err
	}
	file, err := files.Open(w.services.Team.Engine, session.ExpandHome(path), nil)
	if err != nil {
		return err
	}
	opened, err := w.services.Open(file)
	if err != nil {
		return err
	}
	return w.chooseTask(opened)
}

func (w *wizard) chooseTask(opened session.Opened) (err error) {
	chosen := 0
	if len(opened.Tasks) > 1 {
		var options []option
		for _, task := range opened.Tasks {
			options = append(options, option{task.Resources[0].Title(), task.Kind.Title})
		}
		if chosen, err = w.pick("Which one?", options); err != nil {
			return err
		}
	}
	w.Session, err = w.services.Edit(opened.File, opened.Tasks[chosen])
	return err
}

func (w *wizard) choosePreset(kind *forms.Kind) error {
	w.Say("%s\n", console.Intro(kind, width))
	presets, unreadable := w.services.Team.Offered(kind)
	if unreadable != nil {
		w.Say("Some presets cannot be read: %v", unreadable)
	}
	var chosen []*forms.Preset
	if len(presets) > 0 {
		var options []option
		for _, preset := range presets {
			options = append(options, option{preset.Name, preset.Description})
		}
		i, err := w.pick("Start from which preset?", append(options, option{"none", "Start with nothing set"}))
		if err != nil {
			return err
		} else if i < len(presets) {
			chosen = append(chosen, &presets[i])
		}
	}
	var err error
	w.Session, err = w.services.New(kind, chosen...)
	return err
}

func (w *wizard) run() error {
	if w.File == nil {
		w.Say("\nEnter keeps the value in brackets. ? explains, - unsets, < goes back, > skips the rest.")
		also := w.Unanswered()
		if err := w.askRows(func() []forms.Row { return w.Essentials(also) }); err != nil {
			return err
		}
	}
	w.review()
	// Input that is nothing but empty lines must come to an end too.
	const patience = 3
	for idle := 0; ; {
		line, err := w.Ask("What next: create, export, save or help? [save]")
		if err != nil {
			return err
		}
		var done bool
		if line = strings.TrimSpace(line); line != "" {
			idle = 0
			done, err = w.obey(line)
		} else if idle, err = idle+1, w.Blocker(); err == nil {
			done, err = w.save(w.SavePath())
		}
		if done || idle == patience || errors.Is(err, console.ErrInputEnded) || errors.Is(err, session.ErrCancelled) {
			return err
		} else if err != nil && !errors.Is(err, errBack) && !errors.Is(err, errDone) {
			w.Say("Error: %v", err)
		}
		w.keepDraft()
	}
}

func (w *wizard) keepDraft() {
	if err := w.StageDraft()(); err != nil {
		w.Say("%v", err)
	}
}
