package tui

import tea "charm.land/bubbletea/v2"

// promptScreen asks for one line of text.
type promptScreen struct {
	title, about string
	box          *textBox
	// fresh is set until the first key: typing then replaces the suggestion.
	fresh  bool
	submit func(m *model, text string) tea.Cmd
}

func newPrompt(m *model, title, about, suggestion string, submit func(*model, string) tea.Cmd) *promptScreen {
	return &promptScreen{title: title, about: about, box: newTextBox(m, suggestion, "", false), fresh: true, submit: submit}
}

func (p *promptScreen) handle(m *model, in input) tea.Cmd {
	switch in.key {
	case "esc", "shift+tab":
		return m.back()
	case "enter":
		return p.submit(m, p.box.text)
	}
	if p.fresh && in.text != "" {
		p.box = newTextBox(m, "", "", false)
	}
	p.fresh = false
	p.box.take(m, in)
	return nil
}

func (p *promptScreen) draw(m *model) frame {
	body := []string{"", m.cursorMark(true) + p.box.draw(m.width-4), ""}
	return frame{
		title: " " + paint(m.theme.strong, p.title),
		body:  append(body, m.paragraph(m.theme.dim, "   ", p.about, m.width-1)...),
		keys:  []string{"enter", "accept", "esc", "back"},
	}
}
