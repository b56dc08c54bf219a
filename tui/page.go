package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

// page is text to read, with a key for each thing to do next.
type page struct {
	title   string
	content func(m *model) []string
	actions []action
	offset  int
}

// action is one thing that a key does.
type action struct {
	key, label string
	do         func(*model) tea.Cmd
}

func (p *page) handle(m *model, in input) tea.Cmd {
	if i := slices.IndexFunc(p.actions, func(a action) bool { return a.key == in.key }); i >= 0 {
		return p.actions[i].do(m)
	}
	if slices.Contains([]string{"esc", "shift+tab", "enter", "q"}, in.key) {
		return m.back()
	}
	p.offset, _ = moveCursor(in.key, p.offset, len(p.content(m))-m.bodyHeight()+1, m.bodyHeight()-1)
	return nil
}

func (p *page) draw(m *model) frame {
	lines := p.content(m)
	p.offset = max(min(p.offset, len(lines)-m.bodyHeight()), 0)
	f := frame{title: " " + paint(m.theme.strong, p.title), body: lines[p.offset:]}
	for _, a := range p.actions {
		f.keys = append(f.keys, a.key, a.label)
	}
	if len(lines) > m.bodyHeight() {
		f.keys = append(f.keys, "↑↓", "scroll")
	}
	f.keys = append(f.keys, "esc", "back")
	return f
}

// prose is the content of a page of plain text.
func prose(text string) func(*model) []string {
	return func(m *model) []string { return m.paragraph(m.theme.plain, " ", text, m.width-1) }
}

func keysPage() *page {
	keys := [][2]string{
		{"type", "change the value; backspace or → edits the one that is there"},
		{"enter  tab  ↓", "next setting"},
		{"shift+tab  ↑", "previous setting"},
		{"← →", "change a choice"},
		{"space", "list the choices, or open a list or a map"},
		{"delete", "unset the value, or remove the item"},
		{"]  [  pgdn  pgup", "next and previous section"},
		{"/", "find a setting by label, help, or ARM, Terraform or az name"},
		{"ctrl+t", "explain the setting and its terms in full"},
		{"ctrl+f", "apply the fix, where there is one right fix"},
		{"ctrl+z  ctrl+y", "undo and redo"},
		{"ctrl+p  ctrl+n", "show the code beside the form; next language"},
		{"ctrl+l", "list the resources: go to one, add, duplicate or remove"},
		{"ctrl+r", "review, then create, export, copy or save"},
		{"ctrl+s", "save"},
		{"esc", "drop what you typed, or go back"},
		{"ctrl+c", "quit; your answers stay as a draft"},
	}
	return &page{title: "Keys", content: func(m *model) []string {
		var lines []string
		for _, key := range keys {
			lines = append(lines, m.paragraph(m.theme.plain, " "+pad(key[0], 18), key[1], m.width)...)
		}
		return append(append(lines, ""), m.paragraph(m.theme.dim, " ", `Dim text is Azure's default, and is not sent. Type "" for empty text.`, m.width)...)
	}}
}

func confirmation(question, verb string, agreed func(*model) tea.Cmd) *page {
	return &page{title: "Are you sure?", content: prose("\n" + question), actions: []action{
		{"y", verb, func(m *model) tea.Cmd {
			m.back()
			return agreed(m)
		}},
		{"n", "no", (*model).back},
	}}
}
