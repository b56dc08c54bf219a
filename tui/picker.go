package tui

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/sizes"
	"azwiz/internal/cloud"
	"azwiz/tui/session"

	tea "charm.land/bubbletea/v2"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/value"
)

// picker is a menu of a field's values, to which the live ones are added when they arrive.
type picker struct {
	menu
	// ready reports whether the search for live values is over.
	ready func(*model) bool
	// loaded says whether the live values are in the list yet.
	loaded bool
}

// pick lets the person choose a value for a row, or for a new item of it. Typing one always works.
func (f *formScreen) pick(m *model, row forms.Row, chosen func(*model, plan.Choice)) tea.Cmd {
	if session.TakesSize(row) {
		return f.pickSize(m, row, "", chosen)
	}
	job := f.lookUp(row)
	cmd := m.choices.retry(m.ctx, job)
	free := row.Node != nil && row.Shape != forms.ShapeToggle && !row.Field.Closed
	p := &picker{ready: func(m *model) bool { return m.choices.get(job.Key).done }}
	p.title, p.filter, p.loaded = row.Label, newTextBox(m, "", "type to filter", false), p.ready(m)
	p.find = func(m *model, query string) []item {
		var exact, started, items []item
		query = strings.TrimSpace(query)
		meant := f.Form.Meant(row, query)
		for _, choice := range f.Choices(row, m.choices.get(job.Key).value) {
			name := cmp.Or(choice.Title, choice.Value)
			it := func() item { return choiceItem(choice, choice.Value == row.Value.Literal(), f.accept(choice, chosen)) }
			switch {
			case query != "" && (choice.Value == meant || choice.Is(query)):
				exact = append(exact, it())
			// Where the choices are numbers, the digits of 50 say nothing about 500.
			case query != "" && row.Node == nil && strings.ContainsAny(query[:1], "0123456789"):
			case row.Shape == forms.ShapeChoice && strings.HasPrefix(strings.ToLower(name), strings.ToLower(query)):
				started = append(started, it())
			case matchesAll(strings.ToLower(name+" "+choice.Value+" "+choice.Meaning), query):
				items = append(items, it())
			}
		}
		if ((free || query != "" && query[0] == '{') && len(exact) == 0 || row.Node == nil && len(exact)+len(started)+len(items) == 0) && query != "" {
			items = append(items, f.asTyped(query, chosen))
		}
		return slices.Concat(exact, started, items, f.otherItems(row, query, m.choices.get(job.Key).err, chosen))
	}
	p.footer = func(m *model, _ item) []string {
		switch live := m.choices.get(job.Key); {
		case row.Field.Lookup == plan.Regions && len(live.value) == 0:
			return []string{"   " + m.theme.dim.Render("The public regions as of "+sizes.AsOf()+". You can type any other.")}
		case job.Run != nil && !live.done:
			return []string{"   " + m.theme.dim.Render("Looking in Azure… You can type a value meanwhile.")}
		case live.err != nil:
			return m.paragraph(m.theme.dim, "   ", "No live list: "+live.err.Error()+". You can type a value.", m.width-1)
		case job.Run != nil && len(p.items) == 0:
			return []string{"   " + m.theme.dim.Render("None were found. You can type a value.")}
		}
		return nil
	}
	p.show(m)
	m.push(p)
	return cmd
}

// accept returns what choosing a value in a picker does.
func (f *formScreen) accept(choice plan.Choice, chosen func(*model, plan.Choice)) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		m.back()
		f.Change(func() { chosen(m, choice) })
		return nil
	}
}

func (f *formScreen) asTyped(text string, chosen func(*model, plan.Choice)) item {
	return item{mark: "  ", name: "Use “" + text + "” as typed", choose: f.accept(plan.Choice{Value: text}, chosen)}
}

// otherItems returns what a picker offers besides values, until something is typed.
func (f *formScreen) otherItems(row forms.Row, query string, lookUpErr error, chosen func(*model, plan.Choice)) []item {
	var items []item
	if errors.Is(lookUpErr, cloud.ErrNoSubscription) && query == "" {
		items = append(items, item{mark: "  ", name: "Choose a subscription…", about: "to see what it has", choose: func(m *model) tea.Cmd {
			m.back()
			return f.pickSubscription(m)
		}})
	}
	if query == "" && row.Node != nil && row.Value != nil && !row.Derived && !row.Shape.Opens() {
		items = append(items, item{mark: "  ", name: "(unset)", about: "Leave it to Azure", choose: f.accept(plan.Choice{}, chosen)})
	}
	return items
}

// pickSubscription asks for the subscription, wherever in the form the person is.
func (f *formScreen) pickSubscription(m *model) tea.Cmd {
	row, _ := f.Form.Row(document.KeySubscription) // every form has one
	return f.pick(m, row, func(m *model, choice plan.Choice) { m.fail(f.Form.AnswerWith(row, choice)) })
}

// show fills the list, with the cursor on the present value.
func (p *picker) show(m *model) {
	p.reload(m)
	if p.filter.text == "" {
		p.cursor = max(slices.IndexFunc(p.items, func(it item) bool { return it.id != "" }), 0)
		p.offset = max(p.cursor-m.bodyHeight()/3, 0)
	}
}

func (p *picker) draw(m *model) frame {
	if !p.loaded && p.ready(m) {
		p.loaded = true
		p.show(m)
	}
	return p.menu.draw(m)
}

func choiceItem(choice plan.Choice, present bool, choose func(*model) tea.Cmd) item {
	it := item{mark: glyphUnchosen + " ", name: cmp.Or(choice.Title, choice.Value), about: choice.Meaning, choose: choose}
	it.detail = strings.Join(strings.Fields(choice.Meaning), " ")
	if present {
		it.mark, it.id = glyphChosen+" ", choice.Value
	}
	if choice.Unavailable != "" {
		it.mark, it.dimmed, it.about = glyphError+" ", true, choice.Unavailable
		it.detail = "Unavailable: " + choice.Unavailable + ". " + it.detail
	}
	return it
}

// checklist turns a list's few possible items on and off.
func (f *formScreen) checklist(m *model, row forms.Row) *menu {
	u := &menu{title: row.Label, keys: []string{"space", "tick"}}
	toggle := func(m *model, text string) {
		now, _ := f.Form.Row(row.Key)
		f.Change(func() {
			if i := slices.IndexFunc(itemsOf(now), func(v *value.Value) bool { return v.Literal() == text }); i >= 0 {
				f.Form.Set(f.Form.ChildKey(now, value.Index(i)), nil)
			} else {
				_, err := f.Form.Add(now, text)
				m.fail(err)
			}
		})
		u.reload(m)
	}
	u.find = func(*model, string) []item {
		now, _ := f.Form.Row(row.Key)
		var items []item
		for _, choice := range f.Choices(now, nil) {
			it := item{mark: "[ ] ", id: choice.Value, name: cmp.Or(choice.Title, choice.Value), about: choice.Meaning, detail: row.Help(), choose: (*model).back}
			if slices.ContainsFunc(itemsOf(now), func(v *value.Value) bool { return v.Literal() == choice.Value }) {
				it.mark = "[" + glyphDone + "] "
			}
			items = append(items, it)
		}
		return append(items, item{mark: "    ", name: "Edit the list…", choose: func(m *model) tea.Cmd {
			f.places = append(f.places, place{container: row.Key})
			return m.back()
		}})
	}
	u.other = func(m *model, key string, current *item) tea.Cmd {
		if key == "space" && current.id != "" {
			toggle(m, current.id)
		}
		return nil
	}
	u.reload(m)
	return u
}

func itemsOf(row forms.Row) []*value.Value {
	if row.Value == nil {
		return nil
	}
	return row.Value.Items
}
