package session

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/drafts"
	"azwiz/forms/files"
)

// Session is one person's work on one form.
type Session struct {
	*Services
	Form *forms.Form
	// File is the file being edited, or that the form was last saved to. It may be nil.
	File *files.File
	// Adopted says that the form describes resources that exist, so exports import them.
	Adopted bool
	// Position is the key of the row that the person is on.
	Position string

	keeper *drafts.Keeper
	// origin is the key of the address that the main resource has in File.
	origin string
	// checksum is that of File's text.
	checksum   string
	undo, redo []forms.State
	// settled is the state at the start, or at the last save, export or creation.
	settled forms.State
	// index serves for as long as the form has the rows that were indexed.
	index   *forms.Index
	indexed []forms.Row
}

// Start begins a session on a form.
func (s *Services) Start(form *forms.Form) *Session {
	return &Session{Services: s, Form: form, keeper: s.Drafts.Keep(""), settled: form.State()}
}

// New begins a session on a new form, with presets applied under the command line's answers.
func (s *Services) New(kind *forms.Kind, presets ...*forms.Preset) (*Session, error) {
	form, err := s.Team.Engine.NewForm(kind)
	if err == nil {
		err = form.Apply(presets...)
	}
	if err == nil {
		err = s.Prefill(form)
	}
	if err != nil {
		return nil, err
	}
	return s.Start(form), nil
}

// Opened is a file, and the tasks that it holds.
type Opened struct {
	File  *files.File
	Tasks []forms.Task
}

// Open finds the tasks in a file.
func (s *Services) Open(file *files.File) (Opened, error) {
	bound, err := s.Team.Engine.Bind(file.Document)
	if err != nil {
		return Opened{}, err
	}
	tasks, err := s.Team.Engine.Tasks(bound)
	return Opened{file, tasks}, err
}

// Edit begins a session on one task of a file.
func (s *Services) Edit(file *files.File, task forms.Task) (*Session, error) {
	own := *s
	var err error
	if own.Team, err = s.Team.For(file.Path); err != nil {
		return nil, err
	}
	form, err := own.Team.Engine.Edit(task)
	if err != nil {
		return nil, err
	}
	session := own.Start(form)
	session.File, session.origin, session.checksum = file, task.Resources[0].Address.Key(), checksum(file)
	return session, nil
}

// Edits reports whether the session is on this task of the file at path.
func (s *Session) Edits(path string, task forms.Task) bool {
	return s.File != nil && s.File.Path == path && s.origin == task.Resources[0].Address.Key()
}

// Resume goes on with a draft. If its file has changed meanwhile, the draft's
// answers become a new document, so that neither they nor the file's are lost.
func (s *Services) Resume(draft drafts.Draft) (*Session, error) {
	session := s.reopen(draft.Source)
	if session == nil {
		kind, err := s.Team.Engine.Kind(draft.Kind)
		if err != nil {
			return nil, err
		}
		form, err := s.Team.Engine.NewForm(kind)
		if err != nil {
			return nil, err
		}
		session = s.Start(form)
	}
	session.keeper, session.Position, session.Adopted = s.Drafts.Keep(draft.ID), draft.Position, draft.Adopted
	if err := session.Form.Resume(draft.State); err != nil {
		return nil, err
	}
	return session, nil
}

// Caveat says how a resumed session differs from the one that left its draft, or is empty.
func (s *Session) Caveat(draft drafts.Draft) string {
	switch {
	case draft.Source != nil && s.File == nil:
		return draft.Source.Path + " has changed since, so these answers are now a new document."
	case draft.Sandbox && !s.Sandbox:
		return "You gave these answers in the sandbox. This is the real Azure."
	}
	return ""
}

func (s *Services) reopen(source *drafts.Source) *Session {
	if source == nil {
		return nil
	}
	file, err := files.Open(s.Team.Engine, source.Path, nil)
	if err != nil || checksum(file) != source.SHA256 {
		return nil
	}
	opened, _ := s.Open(file) // a file that does not open has no tasks
	for _, task := range opened.Tasks {
		if task.Resources[0].Address.Key() == source.Resource {
			session, _ := s.Edit(file, task)
			return session
		}
	}
	return nil
}

func checksum(file *files.File) string { return fmt.Sprintf("%x", sha256.Sum256(file.Text)) }

// Title names the work: batch on aks-demo.
func (s *Session) Title() string {
	main := s.Form.Main()
	parent, nested := main.Address.Parent()
	if parent.Name() == document.Singleton {
		parent, nested = parent.Parent()
	}
	if !nested {
		return main.Name()
	}
	return cmp.Or(main.Name(), "…") + " on " + parent.Name()
}

// Change runs a change to the form as one step of undo.
func (s *Session) Change(change func()) {
	before := s.Form.State()
	change()
	s.Remember(before)
}

// Remember makes an earlier state the next step of undo, unless nothing has changed since.
func (s *Session) Remember(before forms.State) {
	if !before.Equal(s.Form.State()) {
		s.undo, s.redo = append(s.undo, before), nil
	}
}

// Undo takes back the last change, and reports whether there was one.
func (s *Session) Undo() bool { return s.travel(&s.undo, &s.redo) }

// Redo repeats the last change that was taken back, and reports whether there was one.
func (s *Session) Redo() bool { return s.travel(&s.redo, &s.undo) }

func (s *Session) travel(from, to *[]forms.State) bool {
	if len(*from) == 0 {
		return false
	}
	last := len(*from) - 1
	*to = append(*to, s.Form.State())
	s.Revert((*from)[last])
	*from = (*from)[:last]
	return true
}

// Revert goes back to a state of this session's form.
func (s *Session) Revert(state forms.State) {
	_ = s.Form.Restore(state) // its models are loaded already
}

// Unsaved reports whether any answer would be lost without the draft.
func (s *Session) Unsaved() bool { return !s.settled.Equal(s.Form.State()) }

// Unsettle makes the answers worth a draft even if none has changed, as when their creation was interrupted.
func (s *Session) Unsettle() { s.settled = forms.State{} }

// DraftKept tells the person where unfinished work went.
func (s *Session) DraftKept() string {
	if s.Sandbox {
		return "Your answers are kept as a draft. Run `azwiz --sandbox` to resume."
	}
	return "Your answers are kept as a draft. Run `azwiz` to resume."
}

// StageDraft returns the write that brings the draft up to date. It may run on any goroutine.
func (s *Session) StageDraft() func() error {
	if !s.Unsaved() {
		return s.keeper.Stage(nil)
	}
	draft := &drafts.Draft{Kind: s.Form.Kind.Name, Title: s.Title(), State: s.Form.StoredState(), Position: s.Position, Sandbox: s.Sandbox, Adopted: s.Adopted}
	if s.origin != "" && s.File.Path != files.Stdin {
		path, _ := filepath.Abs(s.File.Path) // without it the draft opens as a new document
		draft.Source = &drafts.Source{Path: path, SHA256: s.checksum, Resource: s.origin}
	}
	return s.keeper.Stage(draft)
}

// Close writes the draft a last time, and lets other wizards offer it.
func (s *Session) Close() error {
	defer s.keeper.Release()
	return s.StageDraft()()
}

// NeedsConsent reports whether an error of saving means that something would be overwritten.
func NeedsConsent(err error) bool {
	return errors.Is(err, fs.ErrExist) || errors.Is(err, files.ErrChanged) || errors.Is(err, files.ErrReadOnly)
}
