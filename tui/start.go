package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"

	"azwiz/forms"
	"azwiz/forms/drafts"
	"azwiz/forms/files"
	"azwiz/tui/session"
)

func (m *model) showHome(unfinished []drafts.Draft) {
	home := &menu{title: "What would you like to make?"}
	for _, draft := range unfinished {
		home.items = append(home.items, draftItem(m, draft))
		home.keys = []string{"delete", "discard a draft"}
	}
	for _, kind := range m.services.Team.Engine.Kinds() {
		about, _, _ := strings.Cut(kind.Intro.About, ". ")
		home.items = append(home.items, item{name: kind.Title, about: kind.Summary, detail: strings.TrimSuffix(about, ".") + ".", choose: func(m *model) tea.Cmd {
			m.push(introPage(kind))
			return nil
		}})
	}
	home.items = append(home.items,
		item{name: "Another type…", about: "Any resource type whose schema azwiz has", detail: "`azwiz schema add TYPE` adds any type that Azure publishes.", choose: chooseType},
		item{name: "Open a file…", about: "Change a saved file, or one that az printed", choose: askForFile},
	)
	home.other = func(m *model, key string, current *item) tea.Cmd {
		if key != "delete" || current.id == "" {
			return nil
		}
		discard := m.services.Drafts.Keep(current.id).Stage(nil)
		m.push(confirmation("Discard the draft "+current.about+"?", "discard", func(m *model) tea.Cmd { return m.goHome(discard) }))
		return nil
	}
	m.home, m.stack = home, []screen{home}
}

func draftItem(m *model, draft drafts.Draft) item {
	about := strings.TrimSpace(draft.Kind+" "+draft.Title) + ", " + humanize.RelTime(draft.Updated, m.clock(), "ago", "ago")
	if draft.Sandbox {
		about += " (sandbox)"
	}
	return item{name: "Resume", about: about, id: draft.ID, detail: "You left these answers unfinished.", choose: func(m *model) tea.Cmd {
		return m.await(func() apply {
			resumed, err := m.services.Resume(draft)
			return func(m *model) tea.Cmd {
				if err != nil {
					return m.fail(err)
				}
				m.tell(resumed.Caveat(draft))
				return m.replaceSession(resumed)
			}
		})
	}}
}

// goHome does some I/O, then shows the home screen with the drafts as they now are.
func (m *model) goHome(first func() error) tea.Cmd {
	return m.await(func() apply {
		err := first()
		unfinished := m.services.Drafts.List()
		return func(m *model) tea.Cmd {
			m.showHome(unfinished)
			return m.fail(err)
		}
	})
}

// replaceSession opens a session. The one before it, if any, stays as a draft.
func (m *model) replaceSession(next *session.Session) tea.Cmd {
	previous := m.session
	m.open(next)
	if previous == nil {
		return nil
	}
	return keep(previous.Close)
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

func chooseType(m *model) tea.Cmd {
	return m.await(func() apply {
		names, err := m.services.Team.Engine.Catalog.Names()
		return func(m *model) tea.Cmd {
			types := &menu{title: "Resource type", filter: newTextBox(m, "", "type to filter", false), find: func(_ *model, query string) []item {
				var items []item
				for _, name := range names {
					if matchesAll(strings.ToLower(name), query) {
						items = append(items, item{name: name, choose: func(m *model) tea.Cmd { return m.introduce(name) }})
					}
				}
				return items
			}}
			types.reload(m)
			m.push(types)
			return m.fail(err)
		}
	})
}

func (m *model) introduce(kindName string) tea.Cmd {
	kind, err := m.services.Team.Engine.Kind(kindName)
	if err == nil {
		m.push(introPage(kind))
	}
	return m.fail(err)
}

func askForFile(m *model) tea.Cmd {
	m.push(newPrompt(m, "Open a file", "An azwiz file, or an ARM resource as az prints it.", "", func(m *model, path string) tea.Cmd {
		return m.await(func() apply {
			var opened session.Opened
			file, err := files.Open(m.services.Team.Engine, session.ExpandHome(path), nil)
			if err == nil {
				opened, err = m.services.Open(file)
			}
			return func(m *model) tea.Cmd {
				if err != nil {
					return m.fail(err)
				}
				return m.fail(m.openFile(opened))
			}
		})
	}))
	return nil
}

// openFile opens a file's only task, or asks which of several.
func (m *model) openFile(opened session.Opened) error {
	if len(opened.Tasks) == 1 && m.session == nil {
		edited, err := m.services.Edit(opened.File, opened.Tasks[0])
		if err == nil {
			m.open(edited)
		}
		return err
	}
	tasks := &menu{title: "Which part of " + opened.File.Path + "?", filter: newTextBox(m, "", "type to filter", false)}
	tasks.find = func(_ *model, query string) []item {
		var items []item
		for _, task := range opened.Tasks {
			if name := task.Resources[0].Title(); matchesAll(strings.ToLower(name+" "+task.Kind.Title), query) {
				items = append(items, item{name: name, about: task.Kind.Title, choose: func(m *model) tea.Cmd { return m.editTask(opened, task) }})
			}
		}
		return items
	}
	tasks.reload(m)
	m.push(tasks)
	return nil
}

// editTask opens one task. If another task of the file has been saved meanwhile, it starts from that.
func (m *model) editTask(opened session.Opened, task forms.Task) tea.Cmd {
	if m.session != nil && m.session.Edits(opened.File.Path, task) {
		m.open(m.session)
		return nil
	}
	if s := m.session; s != nil && s.File != nil && s.File.Path == opened.File.Path && s.File != opened.File {
		latest, err := m.services.Open(s.File)
		i := slices.IndexFunc(latest.Tasks, func(t forms.Task) bool { return t.Resources[0].Address.Key() == task.Resources[0].Address.Key() })
		if err == nil && i >= 0 {
			opened, task = latest, latest.Tasks[i]
		}
	}
	edited, err := m.services.Edit(opened.File, task)
	if err != nil {
		return m.fail(err)
	}
	if m.session != nil && m.session.Unsaved() {
		m.tell("Your unsaved changes to " + m.session.Title() + " are kept as a draft.")
	}
	return m.replaceSession(edited)
}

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
	return m.await(func() apply {
		presets, unreadable := m.services.Team.Offered(kind)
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

// begin opens a new form. Someone who came back to try another preset keeps what they had answered.
func (m *model) begin(kind *forms.Kind, presets []*forms.Preset) tea.Cmd {
	if s := m.session; s != nil && s.Form.Kind.Name == kind.Name && s.File == nil && s.Unsaved() {
		err := s.SwitchPresets(presets)
		if err == nil {
			m.open(s)
			m.drafted = nil
		}
		return m.fail(err)
	}
	started, err := m.services.New(kind, presets...)
	if err != nil {
		return m.fail(err)
	}
	return m.replaceSession(started)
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
