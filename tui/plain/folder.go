package plain

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"azwiz/forms/files"
	"azwiz/tui/console"
	"azwiz/tui/session"
)

// land shows the change to the folder, and makes it once the person agrees. A new resource goes into fileName, if that is given.
func (w *wizard) land(fileName string) (bool, error) {
	change, err := w.PrepareChange(fileName)()
	for errors.Is(err, fs.ErrExist) {
		if fileName, err = w.Ask(err.Error() + ", and azwiz never overwrites one. Name of the new file:"); err != nil {
			return false, err
		}
		fileName = strings.TrimSpace(fileName)
		if fileName == "" {
			return false, errNotWritten
		}
		change, err = w.PrepareChange(fileName)()
	}
	if err != nil {
		return false, err
	}
	if err := w.confirmChange(change); err != nil {
		return false, err
	}
	landed, err := w.ApplyChange(change)()
	if err == nil {
		w.ending = session.Ending{Report: w.FinishChange(landed)}
	}
	return err == nil, err
}

var errNotWritten = errors.New("nothing was written")

// confirmChange shows a change, and asks before any file that exists is touched.
func (w *wizard) confirmChange(change files.Change) error {
	w.Say("\n%s", change.Diff())
	if change.AddsOnly() {
		return nil
	}
	for _, remark := range slices.Concat(change.Effects, change.Notes, change.Consents) {
		w.Say("%s", console.Wrap(remark, width))
	}
	questions := []string{"Write this change?"}
	for _, consent := range change.Consents {
		questions = append(questions, consent+" Go on all the same?")
	}
	for _, question := range questions {
		if agreed, err := w.Confirm(question); err != nil {
			return err
		} else if !agreed {
			return errNotWritten
		}
	}
	return nil
}

// runFolderCommand takes the commands that mean something else in a folder of Terraform.
func (w *wizard) runFolderCommand(command, argument string) (taken, done bool, err error) {
	switch command {
	case "", "save", "s", "write", "w":
		done, err = w.land(argument)
		return true, done, err
	case "create", "c", "export", "e":
		return true, false, session.ErrInFolder
	case "help", "?":
		_, others, _ := strings.Cut(commandHelp, "  preset")
		w.Say("  save [FILE.tf]    show the change to the folder, and write it\n  preset%s", others)
		return true, false, nil
	}
	return false, false, nil
}
