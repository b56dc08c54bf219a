package tui

import (
	"cmp"
	"strings"

	tea "charm.land/bubbletea/v2"

	"azwiz/forms"
)

// search is the menu that finds a setting.
type search struct {
	menu
	form *formScreen
}

func (f *formScreen) searchMenu(m *model) *search {
	s := &search{form: f}
	s.title, s.filter = "Find a setting", newTextBox(m, "", "label, help, or ARM, Terraform or az name", false)
	s.find = func(_ *model, query string) []item {
		var items []item
		rows := f.Form.Rows()
		if query != "" {
			rows = f.Index().Search(query)
		}
		for _, row := range rows {
			about := strings.TrimSuffix(row.Section+" › "+row.Group, " › ") + "  " + strings.TrimPrefix(row.Key, "properties.")
			items = append(items, item{name: row.Label, about: about, detail: row.Help(), choose: func(m *model) tea.Cmd {
				f.jump(f.inOpenItem(row.Key))
				return m.back()
			}})
		}
		// The / may have been meant as the start of a path.
		if _, row, ok := f.current(); ok && f.tab != tabReview && strings.Contains(query, "/") && (isTyped(row) || row.Key == "") {
			items = append(items, item{name: "Type “/" + query + "” into " + row.Label, choose: func(m *model) tea.Cmd { return s.typeInstead(m, row) }})
		}
		return items
	}
	s.footer = func(m *model, current item) []string {
		if current.name == "" {
			return []string{"   " + m.theme.dim.Render("No setting matches.")}
		}
		return nil
	}
	s.reload(m)
	return s
}

// inOpenItem moves a search's key, which names the first item of each list, to the item that the person is in.
func (f *formScreen) inOpenItem(key string) string {
	for _, place := range f.places {
		open := cmp.Or(place.key, place.container)
		list := open[:max(strings.LastIndex(open, "["), 0)]
		if rest, inside := strings.CutPrefix(key, list+"[0]"); inside && strings.HasSuffix(open, "]") {
			key = open + rest
		}
	}
	return key
}

func (s *search) handle(m *model, in input) tea.Cmd {
	cmd := s.menu.handle(m, in)
	// The / that opened the search was the start of a resource ID.
	if strings.HasPrefix(s.filter.text, "subscriptions/") && s.form.tab != tabReview && m.top() == screen(s) {
		if _, row, ok := s.form.current(); ok {
			return s.typeInstead(m, row)
		}
	}
	return cmd
}

// typeInstead closes the search, and types its text into a row after the / that opened it.
func (s *search) typeInstead(m *model, row forms.Row) tea.Cmd {
	m.back()
	return s.form.typeInto(m, row, input{text: "/" + s.filter.text})
}
