package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/files"
	"azwiz/forms/plan"
	"azwiz/forms/words"
)

// ReviewedForms returns the forms that Review spells out. Of a folder those are the current one, and the new and the changed ones.
func (s *Session) ReviewedForms() []*forms.Form {
	if s.Folder == nil {
		return s.Workspace.Forms()
	}
	changed := s.Workspace.ChangedSince(s.saved)
	return slices.DeleteFunc(s.Workspace.Forms(), func(form *forms.Form) bool { return form != s.Form && !slices.Contains(changed, form) })
}

// ReviewedFindings returns the findings that Review lists. What a folder's other resources had before is left to `azwiz check`.
func (s *Session) ReviewedFindings() plan.Findings {
	if s.Folder == nil {
		return s.AllFindings()
	}
	isCurrent := func(f plan.Finding) bool { return s.Workspace.FormOf(f.At.Resource()) == s.Form }
	return slices.Concat(s.AllFindings().Without(func(f plan.Finding) bool { return !isCurrent(f) }), s.newInFolder().Without(isCurrent))
}

// newInFolder is NewFindings, worked out once for each state, since Review asks on every key.
func (s *Session) newInFolder() plan.Findings {
	if state := s.Workspace.State(); s.added.state != state {
		s.added.state, s.added.findings = state, s.NewFindings()
	}
	return s.added.findings
}

// folderBlocker returns why nothing can be written into the folder yet, or nil. The errors that it had before do not count.
func (s *Session) folderBlocker() error {
	if count := s.Distinct(s.newInFolder()).Count(plan.Error); count > 0 {
		return fmt.Errorf("fix %s first", english.Plural(count, "error", ""))
	}
	return nil
}

func (s *Session) previewChange() func() (string, error) {
	folder, doc, unnamed := s.Folder, s.Workspace.Document(), s.IsNew() && !s.Form.At(document.KeyName).IsSet()
	return func() (string, error) {
		if unnamed {
			return "", errors.New("the code shows once the resource has a name")
		}
		change, err := folder.Preview(doc)
		return cmp.Or(change.Diff(), "# Nothing has changed."), err
	}
}

// PrepareChange returns the work of finding the change to the folder, which may run on any goroutine.
func (s *Session) PrepareChange(fileName string) func() (files.Change, error) {
	folder, doc, blocker := s.Folder, s.Workspace.Document(), s.Blocker()
	return func() (files.Change, error) {
		if blocker != nil {
			return files.Change{}, blocker
		}
		change, err := folder.Change(doc, fileName)
		if err == nil && len(change.Edits) == 0 {
			err = ErrNoChange
		}
		return change, err
	}
}

// ErrNoChange says that the folder's code gives the answers already.
var ErrNoChange = errors.New("nothing has changed, so there is nothing to write")

// Landed is a change that has been made.
type Landed struct {
	files.Change
	// folder is the folder as it now is, or nil if it can no longer be read.
	folder Folder
}

// ApplyChange returns the write of a change, which may run on any goroutine.
func (s *Session) ApplyChange(change files.Change) func() (Landed, error) {
	path, engine, reopen := s.Folder.Path(), s.Team.Engine, s.OpenFolder
	return func() (Landed, error) {
		if err := change.Apply(); errors.Is(err, files.ErrChanged) {
			return Landed{}, fmt.Errorf("%w, so nothing was written; your answers stay as a draft", err)
		} else if err != nil {
			return Landed{}, err
		}
		landed := Landed{Change: change}
		if folder, err := reopen(engine, path); err == nil {
			landed.folder = folder
		}
		return landed, nil
	}
}

// FinishChange goes on from the folder as a change has left it, and returns the report.
func (s *Session) FinishChange(landed Landed) string {
	was := s.Workspace.MainOf(s.Form)
	s.settled = s.Workspace.State()
	if landed.folder != nil && len(landed.folder.Document().Resources) > 0 && s.holdFolder(landed.folder) == nil {
		all := s.Workspace.Forms()
		s.Show(all[max(slices.IndexFunc(all, func(form *forms.Form) bool {
			main := s.Workspace.MainOf(form)
			return main.Label == was.Label || main.Is(was.Type) && main.Name() == was.Name()
		}), 0)])
		if s.Into != nil && s.Into.Path() == landed.folder.Path() {
			s.Into = landed.folder
		}
	}
	verb := "Changed "
	if landed.AddsOnly() {
		verb = "Wrote "
	}
	lines := slices.Concat([]string{verb + words.JoinSome(landed.Paths()) + ". `terraform plan` shows what that does."}, landed.Effects, landed.Notes)
	return strings.Join(lines, "\n")
}
