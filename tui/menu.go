package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// menu is a list to choose from. It draws only the lines in view, so its length costs nothing.
type menu struct {
	title string
	items []item
	// filter, if set, takes the typing, and find gives the items for its text.
	filter *textBox
	find   func(m *model, query string) []item
	// table, if set, draws columns in place of each item's about.
	table *table
	// footer, if set, gives the lines under the list.
	footer func(m *model, current item) []string
	// keys adds to the hints, and other handles the keys that the menu does not.
	keys  []string
	other func(m *model, key string, current *item) tea.Cmd

	cursor, offset int
}

// table is the columns of a menu. Only the cells in view are worked out.
type table struct {
	nameWidth int
	// heading returns the heading of the names, and those of the cells.
	heading func(*model) (name, cells string)
	cells   func(m *model, index int) string
}

// item is one line of a menu.
type item struct {
	// mark goes before the name, as a check box does.
	mark        string
	name, about string
	// id tells the menu's owner which item this is.
	id string
	// detail is shown under the list while the item is current.
	detail string
	dimmed bool
	choose func(*model) tea.Cmd
}

const menuFooterHeight = 4

func (u *menu) current() *item {
	if u.cursor >= len(u.items) {
		return nil
	}
	return &u.items[u.cursor]
}

// reload asks for the items again, keeping the cursor in the list.
func (u *menu) reload(m *model) {
	query := ""
	if u.filter != nil {
		query = u.filter.text
	}
	u.items = u.find(m, query)
	u.cursor = max(min(u.cursor, len(u.items)-1), 0)
}

func (u *menu) handle(m *model, in input) tea.Cmd {
	cursor, moved := moveCursor(in.key, u.cursor, len(u.items), m.bodyHeight()-menuFooterHeight)
	switch {
	case moved:
		u.cursor = cursor
	case in.key == "esc" || in.key == "shift+tab":
		return m.back()
	case in.key == "enter" && u.current() != nil:
		return u.current().choose(m)
	case in.key == "enter":
		return m.tell("Nothing matches what you typed")
	case u.filter != nil:
		before := u.filter.text
		if u.filter.take(m, in); u.filter.text != before {
			u.cursor = 0
			u.reload(m)
		}
	case u.other != nil:
		return u.other(m, in.key, u.current())
	}
	return nil
}

func (u *menu) draw(m *model) frame {
	f := frame{title: " " + paint(m.theme.strong, u.title), keys: append(append([]string{"enter", "choose", "↑↓", "move"}, u.keys...), "esc", "back")}
	if len(m.stack) == 1 {
		f.keys = append(f.keys[:len(f.keys)-2], "ctrl+c", "quit")
	}
	if u.filter != nil {
		f.title += "  " + u.filter.draw(m.width-ansi.StringWidth(f.title)-3)
	}
	var footer []string
	current := item{}
	if u.current() != nil {
		current = *u.current()
	}
	if current.detail != "" {
		footer = m.paragraph(m.theme.plain, "   ", current.detail, m.width-1)
	}
	if u.footer != nil {
		footer = append(u.footer(m, current), footer...)
	}
	if u.table != nil {
		name, cells := u.table.heading(m)
		f.body = []string{m.cursorMark(false) + paint(m.theme.strong, pad(name, u.table.nameWidth)+cells)}
	}
	height := min(max(m.bodyHeight()-menuFooterHeight-1-len(f.body), min(m.bodyHeight(), 3)), len(u.items))
	u.offset = scroll(u.offset, u.cursor, u.cursor, len(u.items), height)
	f.body = append(f.body, u.lines(m, height)...)

	position := ""
	if height < len(u.items) {
		position = m.theme.dim.Render(fmt.Sprintf("   %d of %d", u.cursor+1, len(u.items)))
	}
	f.body = append(append(f.body, position), footer...)
	return f
}

func (u *menu) lines(m *model, height int) []string {
	visible, column := u.items[u.offset:u.offset+height], 0
	for _, it := range visible {
		if it.about != "" {
			column = max(column, min(ansi.StringWidth(it.mark+it.name), m.width*2/5))
		}
	}
	var lines []string
	for i, it := range visible {
		style := m.theme.plain
		switch {
		case u.offset+i == u.cursor:
			style = m.theme.accent
		case it.dimmed:
			style = m.theme.dim
		}
		line := pad(paint(style, it.mark+it.name), column) + "  " + paint(m.theme.dim, it.about)
		if u.table != nil {
			name, cells := it.mark+it.name, u.table.cells(m, u.offset+i)
			if cells != "" {
				name = fit(name, u.table.nameWidth)
			}
			line = paint(style, name+cells)
		}
		lines = append(lines, m.cursorMark(u.offset+i == u.cursor)+line)
	}
	return lines
}

// matchesAll reports whether text, which is in lower case, has every word of a query.
func matchesAll(text, query string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}
