package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/forms/sizes"
	"azwiz/internal/cloud"
	"azwiz/tui/session"
)

// sizeNameWidth leaves room for every column in a terminal 80 wide.
const sizeNameWidth = 24

func (f *formScreen) lookUpSizes(row forms.Row) cloud.Job[sizes.Catalog] {
	if !session.TakesSize(row) {
		return cloud.Job[sizes.Catalog]{}
	}
	return f.Cloud.Sizes(row.Node)
}

// pickSize is pick for a VM size: a table, which shows what azwiz knows until the subscription has answered.
func (f *formScreen) pickSize(m *model, row forms.Row, query string, chosen func(*model, plan.Choice)) tea.Cmd {
	job := f.lookUpSizes(row)
	cmd := m.sizes.retry(m.ctx, job)
	p := &picker{ready: func(m *model) bool { return m.sizes.get(job.Key).done }}
	p.title, p.filter, p.loaded = row.Label, newTextBox(m, query, "a name, or 8 cores 64 GB ssd, gpu, arm", false), p.ready(m)
	var lists memo[int, sizes.List]
	var shown []sizes.Row
	list := func(m *model) sizes.List {
		live := m.sizes.get(job.Key).value
		return lists.get(1+len(live.Offers), func() sizes.List { return f.Sizes(row, live) })
	}
	p.find = func(m *model, query string) []item {
		shown = list(m).Matching(query)
		choose := func(m *model) tea.Cmd { return f.accept(plan.Choice{Value: shown[p.cursor].Name}, chosen)(m) }
		items := make([]item, len(shown), len(shown)+1)
		for i, size := range shown {
			items[i] = item{mark: glyphUnchosen + " ", name: strings.TrimPrefix(size.Name, sizes.Prefix), choose: choose}
			if size.Unavailable != "" {
				items[i].mark, items[i].dimmed = glyphError+" ", true
			} else if strings.EqualFold(size.Name, row.Value.Literal()) {
				items[i].mark, items[i].id = glyphChosen+" ", size.Name
			}
		}
		query = strings.TrimSpace(query)
		_, isName := sizes.Find(query)
		if strings.HasPrefix(query, "{") || isName && (len(shown) == 0 || !strings.EqualFold(shown[0].Name, query)) {
			items = append(items, f.asTyped(query, chosen))
		}
		return append(items, f.otherItems(row, query, m.sizes.get(job.Key).err, chosen)...)
	}
	p.table = &table{
		nameWidth: sizeNameWidth,
		heading:   func(m *model) (string, string) { return "  Standard_…", sizes.Heading(list(m).Columns()) },
		cells: func(m *model, i int) string {
			switch columns := list(m).Columns(); {
			case i >= len(shown):
				return p.items[i].about
			case shown[i].Unavailable != "":
				return shown[i].Line(columns[:2]) + "  " + shown[i].Unavailable
			default:
				return shown[i].Line(columns)
			}
		},
	}
	p.footer = func(m *model, _ item) []string {
		about := "No size has all of that."
		if p.cursor < len(shown) {
			about = shown[p.cursor].Name + ": " + shown[p.cursor].About()
		} else if len(shown) > 0 {
			about = ""
		}
		source := list(m).Source()
		if live := m.sizes.get(job.Key); !live.done {
			source += " Asking Azure…"
		} else if live.err != nil {
			source += " No live list: " + live.err.Error() + "."
		}
		return append(m.paragraph(m.theme.plain, "   ", about, m.width-1), m.paragraph(m.theme.dim, "   ", source, m.width-1)...)
	}
	p.show(m)
	m.push(p)
	return cmd
}

// drawSize says in the help pane what the size at a row is.
func (f *formScreen) drawSize(m *model, row forms.Row, name string, width int) []string {
	size, found := f.SizeNamed(row, m.sizes.get(f.lookUpSizes(row).Key).value, name)
	switch {
	case !found && f.editor != nil:
		return m.paragraph(m.theme.good, "", "Type a name, or what you need: 8 cores 64 GB", width)
	case !found:
		return m.paragraph(m.theme.good, "", "space lists the sizes", width)
	case size.Unavailable != "":
		return m.paragraph(m.theme.bad, glyphError+" ", size.Unavailable, width)
	}
	return m.paragraph(m.theme.good, glyphDone+" ", size.About()+"; space lists others", width)
}
