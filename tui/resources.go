package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/tui/session"
)

// resourceMenu lists the workspace's resources, to go to one, or to add, duplicate or remove one.
type resourceMenu struct {
	menu
	form *formScreen
	// entries holds the resource of each item, or the zero Entry for the item that adds one.
	entries []session.Entry
}

// offerResources asks which resource to start in, if a file has several.
func (m *model) offerResources() {
	if f, _ := m.form(); f.Workspace.Len() > 1 && !f.IsNew() {
		m.push(f.resourceMenu(m))
	}
}

func (f *formScreen) resourceMenu(m *model) *resourceMenu {
	u, all := &resourceMenu{form: f}, f.Entries()
	u.title, u.filter = "Resources", newTextBox(m, "", "type to filter", false)
	u.keys = []string{"+", "duplicate", "delete", "remove", "ctrl+r", "review"}
	u.find = func(_ *model, query string) []item {
		var items []item
		u.entries = nil
		var named, others []session.Entry
		for _, entry := range all {
			switch name := strings.ToLower(entry.Name); {
			case strings.EqualFold(name, query):
				u.entries = append(u.entries, entry)
			case matchesAll(name, query):
				named = append(named, entry)
			case matchesAll(name+" "+strings.ToLower(entry.Form.Kind.Title), query):
				others = append(others, entry)
			}
		}
		u.entries = slices.Concat(u.entries, named, others)
		for _, entry := range u.entries {
			items = append(items, f.resourceItem(entry))
		}
		u.entries = append(u.entries, session.Entry{})
		return append(items, item{mark: "+ ", name: "Add…", about: "a resource of any kind", choose: addResource})
	}
	u.reload(m)
	u.cursor = slices.IndexFunc(u.entries, func(entry session.Entry) bool { return entry.Form == f.Form })
	return u
}

func (f *formScreen) resourceItem(entry session.Entry) item {
	mark := map[plan.Severity]string{plan.Error: glyphError, plan.Warning: glyphWarning, "": glyphDone}[entry.Gravest]
	return item{mark: strings.Repeat("  ", entry.Depth) + mark + " ", name: entry.Name, about: entry.Form.Kind.Title, choose: func(m *model) tea.Cmd {
		m.backToForm().goTo(entry.Form)
		return nil
	}}
}

func addResource(m *model) tea.Cmd {
	m.push(&menu{title: "Add what?", items: m.kindItems((*model).offerPresets)})
	return nil
}

func (u *resourceMenu) handle(m *model, in input) tea.Cmd {
	f, chosen := u.form, u.entries[u.cursor].Form
	switch {
	case in.key == "ctrl+r":
		m.backToForm().show(tabReview)
	case in.key == "ctrl+l":
		return m.back()
	case in.key == "ctrl+z" || in.key == "ctrl+y":
		f.handleAnywhere(m, in.key)
		f.listResources(m)
	case in.text == "+" && chosen == nil:
		return addResource(m)
	case in.text == "+":
		return f.duplicate(m, chosen)
	case in.key == "delete" && chosen != nil:
		return f.remove(m, chosen)
	default:
		return u.menu.handle(m, in)
	}
	return nil
}

// listResources shows the list afresh, after a change to it.
func (f *formScreen) listResources(m *model) {
	m.backToForm()
	m.push(f.resourceMenu(m))
}

func (f *formScreen) duplicate(m *model, original *forms.Form) tea.Cmd {
	notes, err := f.Add(session.Recipe{Original: original})
	if err != nil {
		return m.fail(err)
	}
	m.backToForm().sync()
	return m.tell(strings.Join(append([]string{"This is the copy. Give it a name."}, notes...), " "))
}

func (f *formScreen) remove(m *model, form *forms.Form) tea.Cmd {
	question, err := f.RemovalQuestion(form)
	if err != nil {
		return m.fail(err)
	}
	m.push(confirmation(question, "remove", func(m *model) tea.Cmd {
		f.Remove(form)
		f.sync()
		f.listResources(m)
		return m.tell("Removed. ctrl+z brings it back.")
	}))
	return nil
}
