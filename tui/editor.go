package tui

import (
	"errors"
	"strings"

	"azwiz/forms"
	"azwiz/tui/session"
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
	// unfollowed is set while other resources' links have yet to follow a name that is being typed.
	unfollowed bool
	// refusal says why the text so far is no value.
	refusal error
	// adding is set when the text makes a new item, and accepted then runs once Enter has been pressed.
	adding   bool
	accepted func()
}

// edit starts changing the answer that a row has, with a key or with none. A secret is never shown again.
func (f *formScreen) edit(row forms.Row, in input) action {
	text := ""
	if row.Value != nil && row.Value.Equal(row.Shown()) {
		text = row.Node.Typed(row.Value)
	}
	if !editable(text) {
		return failure(errors.New("this value has a control character, so it can be replaced here but not edited"))
	}
	f.startEditing(row, text)
	return f.takeText(in)
}

// mayHoldSecret reports whether the text could be part of a password that cannot be told
// from a port or a name until it is whole. Such text waits to be drafted. It accepts nil.
func (e *editor) mayHoldSecret() bool { return e != nil && strings.ContainsAny(e.box.text, ":=") }

// isUnfollowed reports whether the workspace has links that are broken for the moment. It accepts nil.
func (e *editor) isUnfollowed() bool { return e != nil && e.unfollowed }

func (f *formScreen) startEditing(row forms.Row, text string) {
	f.editor = &editor{
		box: newTextBox(text, row.Field.Example, row.Node.Secret() && !row.Value.Deferred()), row: row, before: f.Workspace.State(),
		answer: func(text string) error { return f.Form.Answer(row, text) },
	}
	f.editor.box.multiline = true
}

// takeText passes a key or a paste to the text, and answers with the result.
func (f *formScreen) takeText(in input) action {
	e := f.editor
	typed := e.box.text
	if err := e.box.take(in); e.box.text == typed {
		return failure(err)
	}
	e.unfollowed = f.Workspace.Try(e.before, func() {
		e.refusal = nil
		// An emptied item must keep its place in its list until the person moves on.
		if e.box.text != "" || len(f.places) == 1 {
			e.refusal = e.answer(e.box.text)
		}
	})
	e.touched = true
	if errors.Is(e.refusal, forms.ErrPrivateKey) {
		f.editor = nil
		return failure(e.refusal)
	}
	return nil
}

// handleEditing takes a key while a value is being typed, and reports whether that was all it meant.
func (f *formScreen) handleEditing(w *window, in input) (result action, wholly bool) {
	e, k := f.editor, &keys
	switch accepts := in.is(k.Accept); {
	case in.is(k.Back):
		f.abandonEditing()
		return nil, true
	case in.is(k.Preview, k.Language):
		return nil, false
	case accepts && !e.adding && session.TakesSize(e.row) && session.DescribesSize(e.box.text):
		f.abandonEditing()
		return f.pickSize(w, e.row, e.box.text, f.answering(e.row)), true
	case accepts && e.refusal != nil, in.wheel != 0:
		return nil, true // the reason is on screen, and every other key still leaves
	case accepts && e.adding:
		return f.finishAdding(), true
	case in.text == "" && in.is(k.Accept, k.Next, k.Previous, k.Up, k.Down, k.PageUp, k.PageDown, k.Review, k.Resources, k.Save, k.Undo, k.Redo, k.Fix, k.Explain, k.Open):
		return f.finishEditing(), false
	}
	return f.takeText(in), true
}

func (f *formScreen) abandonEditing() {
	f.Workspace.Restore(f.editor.before)
	f.editor = nil
}

func (f *formScreen) finishEditing() action {
	e := f.editor
	f.editor = nil
	if e.box.text == "" && e.touched && !e.adding {
		f.Workspace.ChangeFrom(e.before, func() { e.refusal = e.answer("") })
	} else if e.unfollowed {
		f.Workspace.FollowMoves(e.before)
	}
	f.Workspace.Remember(e.before)
	return failure(e.refusal)
}

// finishAdding stays at the end of the list for the next item, or with no text goes on.
func (f *formScreen) finishAdding() action {
	e := f.editor
	result := f.finishEditing()
	if e.box.text == "" {
		f.step(1)
		return result
	}
	f.added = f.Workspace.State()
	f.moveTo(len(f.rows()))
	if e.accepted != nil {
		e.accepted()
	}
	return result
}

// afterEditing accepts what is being typed before a click elsewhere takes effect.
func (f *formScreen) afterEditing(next then) then {
	return func(*window) action {
		if f.editor == nil {
			return next
		}
		result := f.finishEditing()
		f.follow()
		return all{result, next}
	}
}
