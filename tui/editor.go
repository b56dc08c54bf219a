package tui

import (
	"errors"
	"strings"

	"azwiz/forms/plan"

	tea "charm.land/bubbletea/v2"

	"azwiz/forms"
)

// editor is a value being typed. Every key answers the form afresh, so that
// findings and the preview follow the typing, and the whole is one step of undo.
type editor struct {
	box *textBox
	row forms.Row
	// before is the state that each key starts from, and that Esc goes back to.
	before *forms.State
	answer func(text string) error
	// touched is set once the text changes. Until then the answer stays exactly as it was.
	touched bool
	// refusal says why the text so far is no value.
	refusal error
	// adding is set when the text makes a new item, and then runs once it is accepted.
	adding bool
	then   func()
}

// edit starts changing the answer that a row has, with a key or with none. A secret is never shown again.
func (f *formScreen) edit(m *model, row forms.Row, in input) {
	text := ""
	if row.Value != nil && row.Value.Equal(row.Shown()) {
		text = row.Node.Typed(row.Value)
	}
	if !editable(text) {
		m.fail(errors.New("this value has a control character, so it can be replaced here but not edited"))
		return
	}
	f.startEditing(m, row, text).take(m, f, in)
}

// mayHoldSecret reports whether the text could be part of a password that cannot be told
// from a port or a name until it is whole. Such text waits to be drafted. It accepts nil.
func (e *editor) mayHoldSecret() bool { return e != nil && strings.ContainsAny(e.box.text, ":=") }

func (f *formScreen) startEditing(m *model, row forms.Row, text string) *editor {
	f.editor = &editor{
		box: newTextBox(m, text, row.Field.Example, row.Node.Secret() && !row.Value.Deferred()), row: row, before: f.Workspace.State(),
		answer: func(text string) error { return f.Form.Answer(row, text) },
	}
	f.editor.box.multiline = true
	return f.editor
}

// take passes a key or a paste to the text, and answers with the result.
func (e *editor) take(m *model, f *formScreen, in input) {
	typed := e.box.text
	if e.box.take(m, in); e.box.text == typed {
		return
	}
	f.Workspace.ChangeFrom(e.before, func() {
		// An emptied item must keep its place in its list until the person moves on.
		if e.refusal = nil; e.box.text != "" || len(f.places) == 1 {
			e.refusal = e.answer(e.box.text)
		}
	})
	e.touched = true
	if errors.Is(e.refusal, forms.ErrPrivateKey) {
		f.editor = nil
		m.fail(e.refusal)
	}
}

// handleEditing takes a key while a value is being typed, and reports whether that was all it meant.
func (f *formScreen) handleEditing(m *model, in input) bool {
	e := f.editor
	switch in.key {
	case "esc":
		f.Workspace.Restore(e.before)
		f.editor = nil
		return true
	case "ctrl+p", "ctrl+n":
		return false
	case "enter", "tab", "down", "up", "shift+tab", "pgup", "pgdown", "ctrl+r", "ctrl+l", "ctrl+s", "ctrl+z", "ctrl+y", "ctrl+f", "ctrl+t", "ctrl+o", "f1":
		if e.refusal != nil && in.key == "enter" {
			return true // the reason is on screen, and every other key still leaves
		}
		f.finishEditing(m)
		if e.adding && in.key == "enter" && e.box.text == "" {
			f.step(1)
			return true
		}
		if e.adding && in.key == "enter" {
			f.moveTo(len(f.rows()))
			if e.then != nil {
				e.then()
			}
			return true
		}
		return false
	}
	e.take(m, f, in)
	return true
}

func (f *formScreen) finishEditing(m *model) {
	e := f.editor
	f.editor = nil
	if e.box.text == "" && e.touched && !e.adding {
		f.Workspace.ChangeFrom(e.before, func() { e.refusal = e.answer("") })
	}
	m.fail(e.refusal)
	f.Workspace.Remember(e.before)
}

// add starts a new item of the open list or map: from a picker, as a page of its own, or as typed text.
func (f *formScreen) add(m *model, fromChoices bool, in input) tea.Cmd {
	container, _ := f.container()
	isMap, objects := container.Shape == forms.ShapeMap, holdsObjects(container)
	enter := func(key string) {
		if item, ok := f.Form.Row(key); ok && (item.Shape != forms.ShapeGroup || len(f.Form.Children(item)) > 0) {
			f.here().key = key
			f.places = append(f.places, place{container: key})
		}
	}
	if objects && !isMap {
		item := f.Form.NewItem(container, "")
		f.Change(func() { f.Form.Set(item.Key, forms.Empty(item.Node)) })
		enter(item.Key)
		// What was typed is the start of the new item's first answer.
		if _, first, ok := f.current(); ok && first.Key != "" && in.text != "" {
			return f.typeInto(m, first, in)
		}
		return nil
	}
	var added string
	answer := func(text string) (err error) {
		added, err = f.Form.Add(container, text)
		return err
	}
	if fromChoices {
		return f.pick(m, container, func(m *model, choice plan.Choice) { m.fail(answer(choice.Value)) })
	}
	e := f.startEditing(m, container, "")
	e.adding, e.answer = true, answer
	if objects {
		e.then = func() { enter(added) }
	}
	if in.text != "" {
		e.take(m, f, in)
	}
	return nil
}
