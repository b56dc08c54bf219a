package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"azwiz/forms"
	"azwiz/forms/plan"
)

func (f *formScreen) draw(w *window) frame {
	l := f.layout(w)
	tabs, zones := f.drawTabs(w, l.tabs)
	row, _ := f.current()
	if f.editor != nil && !f.editor.adding {
		row = f.editor.row
	}
	var main []string
	var inMain []zone
	hints := f.hints(row, l)
	if f.tab == tabReview {
		main, inMain = f.drawReview(w, l.rows)
	} else {
		main, inMain = f.drawRows(w, l.rows)
		main = append(main, f.drawSummaryPane(w, l.summary)...)
	}
	help, code := f.drawHelp(w, l.help, row), f.drawCode(w, l.code)
	switch {
	case l.stacked && help != nil && code != nil:
		main = append(main, beside(help, code)...)
	case l.stacked:
		main = slices.Concat(main, help, code)
	default:
		main = beside(main, slices.Concat(help, code))
	}
	if l.resources.height > 0 {
		resources, inResources := f.drawResources(w, l.resources)
		main, zones = beside(append(resources, f.drawChecks(w, l.checks)...), main), append(zones, inResources...)
	}
	zones = append(append(zones, inMain...), zone{rect: l.code, scroll: f.preview.scrollBy})
	return frame{area: w.body(), lines: append([]string{tabs}, main...), hints: hints, zones: zones}
}

func (f *formScreen) hints(row forms.Row, l formLayout) []binding {
	if f.editor != nil {
		return []binding{keys.Accept.as("accept"), keys.Previous, keys.Preview, keys.Back.as("cancel")}
	}
	hints := rowHints(row, f.hasChoices)
	switch {
	case f.tab == tabReview:
		hints = f.reviewHints()
	case isSecret(row):
		return hints
	case row.Key == "" && f.hasJustAdded():
		hints = []binding{keys.Accept, keys.Open.as("add another")}
	case f.showsTable() && row.Key != "":
		hints = append(hints, keys.Duplicate, keys.Remove)
	}
	if f.Workspace.Len() > 1 {
		hints = append(hints, keys.Resources)
	}
	switch {
	case f.preview.open && f.tab != tabReview:
		hints = append(hints, keys.Language, keys.Preview.as("help"), keys.Find)
	case l.code.height > 0:
		hints = append(hints, keys.Find, keys.Language)
	default:
		hints = append(hints, keys.Find, keys.Preview)
	}
	if f.tab != tabReview {
		hints = append(hints, keys.Review, keys.NextSection, keys.Undo)
	}
	return append(hints, keys.Keys)
}

func rowHints(row forms.Row, hasChoices func(forms.Row) bool) []binding {
	switch {
	case row.Field == nil:
		return []binding{keys.Accept}
	case row.Key == "":
		return []binding{keys.Accept.as("add"), keys.Back.as("done")}
	case isSecret(row):
		return []binding{keys.Accept, keys.Previous, keys.Remove.as("unset")}
	case row.Shape.Opens():
		return []binding{keys.Accept, keys.Open}
	case row.Shape == forms.ShapeToggle || row.Shape == forms.ShapeChoice:
		return []binding{keys.Accept, keys.Right}
	case hasChoices(row):
		return []binding{keys.Accept, keys.Open.as("list")}
	}
	return []binding{keys.Accept, keys.Previous}
}

// drawTabs lists the tabs, or as many around the current one as fit.
func (f *formScreen) drawTabs(w *window, at rect) (string, []zone) {
	tabs := f.tabs()
	cells := make([]string, len(tabs))
	for i, tab := range tabs {
		cells[i] = f.drawTab(w, tab)
	}
	line, zones := strip(w, cells, max(slices.Index(tabs, f.tab), 0), at, func(i int) then {
		return f.afterEditing(func(*window) action {
			f.show(tabs[i])
			return nil
		})
	})
	return fit(line, at.width), zones
}

// strip lays cells out on one line so that the current one is in view, and marks the ends where others are not.
func strip(w *window, cells []string, current int, at rect, click func(int) then) (line string, zones []zone) {
	first := 0
	for first < current && ansi.StringWidth(strings.Join(cells[first:min(current+2, len(cells))], ""))+2 > at.width {
		first++
	}
	line = " "
	if first > 0 {
		line, zones = w.dim.around("‹"), []zone{{rect: rect{at.x, at.y, 1, 1}, click: click(first - 1)}}
	}
	x := 1
	for i := first; i < len(cells); i++ {
		width := ansi.StringWidth(cells[i])
		if x+width > at.width-min(len(cells)-1-i, 1) {
			return line + w.dim.around("›"), append(zones, zone{rect: rect{at.x + x, at.y, 1, 1}, click: click(i)})
		}
		line, zones = line+cells[i], append(zones, zone{rect: rect{at.x + x, at.y, width, 1}, click: click(i)})
		x += width
	}
	return line, zones
}

func (f *formScreen) drawTab(w *window, tab string) string {
	var gravest plan.Severity
	complete := f.seen[tab] && tab != tabReview && tab != tabEssentials
	for _, finding := range f.findings() {
		if finding.Severity == plan.Advice || finding.home.Section != tab {
			continue
		}
		complete = false
		if gravest == "" && len(f.findingsAt(finding.home)) > 0 {
			gravest = finding.Severity
		}
	}
	_, glyph := w.severity(gravest)
	switch {
	case tab == f.tab && gravest != "":
		return w.chosen(tab + glyph)
	case tab == f.tab:
		return w.chosen(tab)
	case gravest != "" || complete:
		return " " + w.plain.on(tab) + w.mark(gravest) + " "
	}
	return " " + w.dim.on(tab) + " "
}

// way names the open page: Nodes › Node pools › system.
func (f *formScreen) way() string {
	way := []string{f.tab}
	if f.tab == tabEssentials && len(f.places) == 1 {
		var presets []string
		for _, preset := range f.Form.Presets() {
			presets = append(presets, preset.Name)
		}
		return f.tab + ": " + strings.Join(presets, " + ")
	}
	for _, place := range f.places[1:] {
		label := place.container
		if trail := f.Form.Trail(place.container); len(trail) > 0 {
			label = trail[len(trail)-1].Label
		}
		way = append(way, label)
	}
	return strings.Join(way, " › ")
}
