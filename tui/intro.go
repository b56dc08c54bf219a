package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"azwiz/forms"
	"azwiz/tui/session"
)

func introPage(kind *forms.Kind) *page {
	content := func(m *model) []string {
		about := cmp.Or(kind.Intro.About, "This form is made from the schema of "+kind.Name+" alone, required fields first. azwiz has no rules or presets of its own for it.")
		lines := m.paragraph(m.theme.plain, " ", about, min(m.width-1, 100))
		if kind.Intro.Diagram != "" && m.width >= twoPaneWidth {
			lines = append(lines, "")
			for line := range strings.SplitSeq(kind.Intro.Diagram, "\n") {
				lines = append(lines, "   "+paint(m.theme.name, line))
			}
		}
		if len(kind.Intro.Needs) > 0 {
			lines = append(lines, "", " "+m.theme.strong.Render("What must exist first"))
		}
		for _, need := range kind.Intro.Needs {
			lines = append(lines, m.paragraph(m.theme.plain, " • ", need, m.width-1)...)
		}
		return lines
	}
	intro := &page{title: kind.Title, content: content, actions: []action{{"enter", "start", func(m *model) tea.Cmd { return m.offerPresets(kind) }}}}
	if len(kind.Terms) > 0 {
		intro.actions = append(intro.actions, action{"ctrl+t", "terms", func(m *model) tea.Cmd {
			m.push(&page{title: "Terms", content: func(m *model) []string { return m.definitions(kind.Terms) }})
			return nil
		}})
	}
	return intro
}

func (m *model) definitions(terms []forms.Term) []string {
	var lines []string
	for _, term := range terms {
		lines = append(append(lines, " "+paint(m.theme.accent, term.Word)), m.paragraph(m.theme.plain, "   ", term.Definition, min(m.width-1, 100))...)
	}
	return lines
}

func (m *model) offerPresets(kind *forms.Kind) tea.Cmd {
	conventions := m.services.Team
	if f, _ := m.form(); f != nil {
		conventions = f.Team
	}
	return m.await(func() apply {
		presets, unreadable := conventions.Offered(kind)
		return func(m *model) tea.Cmd {
			m.fail(unreadable)
			if len(presets) == 0 {
				return m.begin(kind, nil)
			}
			m.push(presetMenu(m, kind, presets))
			return nil
		}
	})
}

func presetMenu(m *model, kind *forms.Kind, presets []forms.Preset) *menu {
	var stacked []*forms.Preset
	u := &menu{title: kind.Title + ": start from a preset", keys: []string{"space", "stack several"}}
	u.find = func(*model, string) []item {
		var items []item
		for i := range presets {
			preset := &presets[i]
			it := item{mark: "  ", name: preset.Name, about: preset.Description, detail: "A preset asks a few questions. Every other setting is one search away."}
			if preset.Source != "" {
				it.about, it.detail = "(team) "+it.about, "From "+preset.Source
			}
			if slices.Contains(stacked, preset) {
				it.mark = glyphDone + " "
			}
			it.choose = func(m *model) tea.Cmd {
				if slices.Contains(stacked, preset) {
					return m.begin(kind, stacked)
				}
				return m.begin(kind, append(slices.Clone(stacked), preset))
			}
			items = append(items, it)
		}
		return append(items, item{mark: "  ", name: "none", about: "Go through every section with nothing set", choose: func(m *model) tea.Cmd { return m.begin(kind, nil) }})
	}
	u.other = func(m *model, key string, _ *item) tea.Cmd {
		if key == "space" && u.cursor < len(presets) {
			stacked = toggled(stacked, &presets[u.cursor])
			u.reload(m)
		}
		return nil
	}
	u.reload(m)
	return u
}

func toggled[T comparable](set []T, member T) []T {
	if i := slices.Index(set, member); i >= 0 {
		return slices.Delete(slices.Clone(set), i, i+1)
	}
	return append(slices.Clone(set), member)
}

// begin opens a new form, in the open workspace if there is one. Someone who came back to try another preset keeps what they had answered.
func (m *model) begin(kind *forms.Kind, presets []*forms.Preset) tea.Cmd {
	if f, _ := m.form(); f != nil {
		if _, err := f.Add(session.Recipe{Kind: kind, Presets: presets, Prefill: m.prefill}); err != nil {
			return m.fail(err)
		}
		m.prefill = nil
		m.backToForm().sync()
		return nil
	}
	if s := m.session; s != nil && s.Form.Kind.Name == kind.Name && s.File == nil && s.Unsaved() {
		var err error
		if s.Change(func() { err = s.Form.SwitchPresets(presets...) }); err == nil {
			s.Position = ""
			m.open(s)
			m.drafted = shown{}
		}
		return m.fail(err)
	}
	started, err := m.services.New(kind, presets...)
	if err != nil {
		return m.fail(err)
	}
	return m.replaceSession(started)
}
