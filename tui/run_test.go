package tui

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"azwiz/forms/document"
	"azwiz/forms/drafts"
	"azwiz/tui/session"
)

func TestAPanicRestoresTheTerminalAndKeepsTheAnswers(t *testing.T) {
	services, _ := newServices(t.TempDir())
	services.Drafts = drafts.Store(t.TempDir())
	services.Export = func(*document.Document, session.Target, session.ExportOptions) (session.Code, error) {
		panic("this panic is part of the test")
	}
	started, err := services.New(services.Team.Engine.Kinds()[0])
	if err != nil {
		t.Fatal(err)
	}
	keys, keyboard := io.Pipe()
	screen := &watchedScreen{entered: make(chan struct{})}
	go func() {
		<-screen.entered
		_, _ = io.WriteString(keyboard, "batch\x10") // ctrl+p draws the preview
	}()
	_, err = Run(context.Background(), services, session.Start{Session: started}, keys, screen)
	if !errors.Is(err, tea.ErrProgramPanic) || !strings.Contains(screen.text.String(), ansi.ResetModeAltScreenSaveCursor) {
		t.Errorf("it ends with %v, having written %q", err, screen.text.String())
	}
	if kept := services.Drafts.List(); len(kept) != 1 || kept[0].Title != "batch" {
		t.Errorf("the drafts are %+v", kept)
	}
}

// watchedScreen says when the program has entered the alternate screen.
type watchedScreen struct {
	text    strings.Builder
	entered chan struct{}
}

func (s *watchedScreen) Write(output []byte) (int, error) {
	if strings.Contains(string(output), ansi.SetModeAltScreenSaveCursor) {
		close(s.entered)
	}
	return s.text.Write(output)
}
