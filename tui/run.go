// Package tui is the full-screen wizard.
//
// One model owns a stack of screens. A screen takes an input and returns an
// action, which the model carries out; it then settles, and draws lines without
// changing anything. Update does no I/O: slow work is an action too, whose result
// comes back as a message.
package tui

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"strings"

	tea "charm.land/bubbletea/v2"

	"azwiz/tui/session"
)

// Run runs the wizard on a terminal, and restores the terminal however it ends.
func Run(ctx context.Context, services *session.Services, start session.Start, in io.Reader, out io.Writer) (session.Ending, error) {
	work, stop := context.WithCancel(ctx)
	defer stop()
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	m := newModel(work, services, start)
	const framesPerSecond = 120 // the first frame waits for the first tick
	_, err := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithoutSignalHandler(), tea.WithFPS(framesPerSecond)).Run()
	if !errors.Is(err, tea.ErrProgramPanic) && (ctx.Err() != nil || errors.Is(err, tea.ErrProgramKilled)) {
		err = session.ErrCancelled
	}
	return m.end(err)
}

// Keyboard opens the terminal itself, for when standard input has been used up by a file.
func Keyboard() (*os.File, error) {
	keyboard, _, err := tea.OpenTTY()
	return keyboard, err
}

// end closes the session, and gathers what stays on the terminal.
func (m *model) end(err error) (session.Ending, error) {
	if f := m.form; f != nil && f.editor.mayHoldSecret() {
		f.abandonEditing()
	} else if f != nil && f.editor.isUnfollowed() {
		f.finishEditing()
	}
	unsaved := m.session != nil && m.session.Unsaved()
	abandoned := len(m.reports) == 0 || unsaved && m.session.Workspace.State() != m.finished
	if err == nil && !m.ending.Failed && abandoned {
		err = session.ErrCancelled
	}
	if m.session != nil {
		if closeErr := m.session.Close(); closeErr != nil {
			m.reports = append(m.reports, closeErr.Error())
		} else if unsaved {
			m.reports = append(m.reports, m.session.DraftKept())
		}
	}
	m.ending.Report = strings.Join(m.reports, "\n\n")
	return m.ending, err
}
