// Package plain is the wizard as questions and answers, a line at a time, for
// screen readers, dumb terminals and pipes.
package plain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"azwiz/forms"
	"azwiz/tui/console"
	"azwiz/tui/session"
)

const width = 80

type wizard struct {
	*console.Console
	ctx      context.Context
	services *session.Services
	*session.Session
	ending session.Ending
}

// Run runs the plain wizard.
func Run(ctx context.Context, services *session.Services, start session.Start, in io.Reader, out io.Writer) (session.Ending, error) {
	w := &wizard{Console: console.New(ctx, in, out), ctx: ctx, services: services, Session: start.Session}
	if services.Sandbox {
		w.Say("Sandbox: a simulated subscription with sample data.")
	}
	if services.Into != nil {
		w.Say("New resources are written into %s as Terraform. azwiz %s.", session.FolderName(services.Into), services.Into.Summary())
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

func (w *wizard) begin(start session.Start) error {
	switch {
	case start.Kind != nil:
		return w.startKind(start.Kind, w.services.Prefill)
	case start.Session != nil && start.Session.IsNew():
		return w.askEssentials()
	case start.Session != nil:
		return w.chooseFirstForm()
	}
	var options []console.Option
	kinds, drafts := w.services.Team.Engine.Kinds(), w.services.Drafts.List()
	for _, kind := range kinds {
		options = append(options, option(kind.Name, kind.Summary))
	}
	options = append(options, option("open", "Open a saved file"))
	for _, draft := range drafts {
		options = append(options, option("resume", fmt.Sprintf("%s %s, left %s", draft.Kind, draft.Title, humanize.Time(draft.Updated))))
	}
	i, err := w.Pick("What would you like to make?", options)
	switch {
	case err != nil:
		return err
	case i < len(kinds):
		return w.startKind(kinds[i], w.services.Prefill)
	case i == len(kinds):
		return w.openFile()
	}
	draft := drafts[i-len(kinds)-1]
	if w.Session, err = w.services.Resume(draft); err != nil {
		return err
	}
	w.Say("%s", w.Caveat(draft))
	if w.IsNew() {
		return w.askEssentials()
	}
	return nil
}

func (w *wizard) openFile() error {
	path, err := w.Ask("File:")
	if err != nil {
		return err
	}
	if w.Session, err = w.services.OpenPath(path); err != nil {
		return err
	}
	return w.chooseFirstForm()
}

func (w *wizard) chooseFirstForm() error {
	if w.Workspace.Len() == 1 {
		return nil
	}
	return w.open("")
}

// startKind asks for a preset, adds a form with it, and asks that form's first questions.
func (w *wizard) startKind(kind *forms.Kind, prefill func(*forms.Form) error) error {
	w.Say("%s\n", console.Intro(kind, width))
	presets, unreadable := w.services.Team.Offered(kind)
	if unreadable != nil {
		w.Say("Some presets cannot be read: %v", unreadable)
	}
	var chosen []*forms.Preset
	if len(presets) > 0 {
		var options []console.Option
		for _, preset := range presets {
			options = append(options, option(preset.Name, preset.Description))
		}
		i, err := w.Pick("Start from which preset?", append(options, option("none", "Start with nothing set")))
		if err != nil {
			return err
		} else if i < len(presets) {
			chosen = append(chosen, &presets[i])
		}
	}
	var err error
	if w.Session == nil {
		w.Session, err = w.services.New(kind, chosen...)
	} else {
		_, err = w.Add(session.Recipe{Kind: kind, Presets: chosen, Prefill: prefill})
	}
	if err != nil {
		return err
	}
	return w.askEssentials()
}

func (w *wizard) askEssentials() error {
	w.Say("\nEnter keeps the value in brackets.\n? explains, - unsets, < goes back, > skips the rest.")
	also := w.Unanswered()
	return w.askRows(func() []forms.Row { return w.Essentials(also) })
}

// run takes commands until one ends the wizard.
func (w *wizard) run() error {
	w.review()
	// Input that is nothing but empty lines must come to an end too.
	const mostEmptyLines = 3
	for emptyLines := 0; ; {
		question := "What next: create, export, save, add or help? [save]"
		if w.Folder != nil {
			question = "What next: save into " + session.FolderName(w.Folder) + ", add or help? [save]"
		}
		line, err := w.Ask(question)
		if err != nil {
			return err
		}
		line = strings.TrimSpace(line)
		if line == "" {
			emptyLines++
		} else {
			emptyLines = 0
		}
		done, err := w.runCommand(line)
		if done || emptyLines == mostEmptyLines || errors.Is(err, console.ErrInputEnded) || errors.Is(err, session.ErrCancelled) {
			return err
		}
		if err != nil && !errors.Is(err, errBack) && !errors.Is(err, errDone) {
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

func option(name, about string) console.Option { return console.Option{Name: name, About: about} }
