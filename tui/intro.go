package tui

import (
	"cmp"
	"slices"
	"strings"

	"azwiz/forms"
	"azwiz/tui/session"
)

// prefill gives a new form the answers that came with the command line. It may be nil.
type prefill func(*forms.Form) error

func introPage(kind *forms.Kind, given prefill) *page {
	intro := &page{title: kind.Title, content: introduction(kind), buttons: []button{{keys.Accept.as("start"), offerPresets(kind, given)}}}
	if len(kind.Terms) > 0 {
		intro.buttons = append(intro.buttons, button{keys.Explain.as("terms"), always(open{&page{title: "Terms", floats: true, content: definitions(kind.Terms)}})})
	}
	return intro
}

func introduction(kind *forms.Kind) content {
	return func(w *window, width int) []string {
		about := cmp.Or(kind.Intro.About, "This form is made from the schema of "+kind.Name+" alone, required fields first. azwiz has no rules or presets of its own for it.")
		lines := paragraph(w.plain, "", about, min(width, widestText))
		if kind.Intro.Diagram != "" && w.width >= twoPaneWidth {
			lines = append(append(lines, ""), drawKindDiagram(w, kind)...)
		}
		if len(kind.Intro.Needs) > 0 {
			lines = append(lines, "", w.heading.around("What must exist first"))
		}
		for _, need := range kind.Intro.Needs {
			lines = append(lines, paragraph(w.plain, "• ", need, width)...)
		}
		return lines
	}
}

func drawKindDiagram(w *window, kind *forms.Kind) []string {
	var lines []string
	for line := range strings.SplitSeq(kind.Intro.Diagram, "\n") {
		lines = append(lines, "  "+w.name.on(line))
	}
	return lines
}

func definitions(terms []forms.Term) content {
	return func(w *window, width int) []string {
		var lines []string
		for _, term := range terms {
			lines = append(append(lines, w.heading.on(term.Word)), paragraph(w.plain, "  ", term.Definition, width)...)
		}
		return lines
	}
}

func offerPresets(kind *forms.Kind, given prefill) then {
	return func(w *window) action {
		conventions := w.services.Team
		if w.form != nil {
			conventions = w.form.Team
		}
		return await(func() then {
			presets, unreadable := conventions.Offered(kind)
			if len(presets) == 0 {
				return always(all{failure(unreadable), begin(kind, nil, given)})
			}
			return always(all{failure(unreadable), open{presetMenu(kind, presets, given)}})
		})
	}
}

func presetMenu(kind *forms.Kind, presets []forms.Preset, given prefill) *menu {
	var stacked []*forms.Preset
	u := &menu{title: kind.Title + ": start from a preset", filter: newFilter("type to filter")}
	u.find = func(query string) []item {
		var items []item
		for i := range presets {
			preset := &presets[i]
			it := item{mark: "  ", name: preset.Name, about: preset.Description, detail: "A preset asks a few questions. Every other setting is one search away."}
			if preset.Source != "" {
				it.about, it.detail = "(team) "+it.about, "From "+preset.Source
			}
			it.choose = begin(kind, append(slices.Clone(stacked), preset), given)
			if slices.Contains(stacked, preset) {
				it.mark, it.choose = glyphDone+" ", begin(kind, stacked, given)
			}
			items = append(items, it)
		}
		return filtering(append(items, item{mark: "  ", name: "none", about: "Go through every section with nothing set", choose: begin(kind, nil, given)}))(query)
	}
	u.buttons = []button{{keys.Open.as("stack several"), func(*window) action {
		if i := slices.IndexFunc(presets, func(p forms.Preset) bool { return p.Name == u.current().name }); i >= 0 {
			stacked, u.filter, u.cursor = toggled(stacked, &presets[i]), newFilter("type to filter"), i
			u.reload()
		}
		return nil
	}}}
	u.reload()
	return u
}

func toggled[T comparable](set []T, member T) []T {
	if i := slices.Index(set, member); i >= 0 {
		return slices.Delete(slices.Clone(set), i, i+1)
	}
	return append(slices.Clone(set), member)
}

// begin opens a new form, in the open workspace if there is one. Someone who came back to try another preset keeps what they had answered.
func begin(kind *forms.Kind, presets []*forms.Preset, given prefill) then {
	return func(w *window) action {
		if f := w.form; f != nil {
			if _, err := f.Add(session.Recipe{Kind: kind, Presets: presets, Prefill: given}); err != nil {
				return failure(err)
			}
			f.sync()
			return backToForm{}
		}
		if s := w.session; s != nil && s.Form.Kind.Name == kind.Name && s.File == nil && s.IsNew() {
			var err error
			s.Change(func() { err = s.Form.SwitchPresets(presets...) })
			if err != nil {
				return failure(err)
			}
			s.Position, s.Tab = "", ""
			return edit{s}
		}
		started, err := w.services.New(kind, presets...)
		if err != nil {
			return failure(err)
		}
		return edit{started}
	}
}
