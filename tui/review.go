package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/words"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"azwiz/forms"
	"azwiz/tui/session"
)

// reviewPane is the position on the Review tab.
type reviewPane struct {
	// inList says that the cursor is on an entry, and not on the actions.
	inList         bool
	cursor, offset int
	action         int
}

// entry is one thing that Review lists, and jumps to.
type entry struct {
	// heading, if set, is drawn above it.
	heading string
	key     string
	// It is a finding, a notice, or a label with its value.
	finding      *locatedFinding
	notice       string
	label, value string
}

func (f *formScreen) actions() []action {
	return []action{
		{"e", "Export", f.export},
		{"c", "Create", f.create},
		{"y", "Copy", f.copyCode},
		{"s", "Save", func(m *model) tea.Cmd { return f.save(m, true) }},
		{"p", "Save as preset", f.savePreset},
	}
}

// preflightJob checks the answers against the subscription, once they have no error of their own.
func (f *formScreen) preflightJob() session.Job[*session.Proposal] {
	if f.Blocker() != nil {
		return session.Job[*session.Proposal]{}
	}
	doc := f.Own()
	return session.Job[*session.Proposal]{Key: string(doc.Value().JSON()), Run: func(ctx context.Context) (*session.Proposal, error) {
		return f.Cloud.Propose(ctx, doc)
	}}
}

// entries lists errors and warnings, then what will be sent, then the advice.
func (f *formScreen) entries(m *model) []entry {
	findings := f.findings()
	if proposal := m.preflight.get(f.preflightJob().Key).value; proposal != nil {
		findings = slices.Concat(findings, f.locate(proposal.Findings))
		slices.SortStableFunc(findings, func(a, b locatedFinding) int { return a.Severity.Rank() - b.Severity.Rank() })
	}
	var entries, advice []entry
	for i, finding := range findings {
		if e := (entry{key: finding.key, finding: &findings[i]}); finding.Severity == plan.Advice {
			advice = append(advice, e)
		} else {
			entries = append(entries, e)
		}
	}
	for _, notice := range f.Notices() {
		entries = append(entries, entry{notice: notice})
	}
	var resource *plan.Resource
	for _, choice := range f.Review() {
		e := entry{key: choice.Key, label: choice.Label, value: choice.Value}
		if choice.Resource != resource {
			resource = choice.Resource
			e.heading = words.Capitalize(resource.Model.Spec.Noun) + ", API " + resource.APIVersion
		}
		entries = append(entries, e)
	}
	if len(advice) > 0 {
		advice[0].heading = "Advice"
	}
	return append(entries, advice...)
}

func (f *formScreen) handleReview(m *model, key string) tea.Cmd {
	r, entries, actions := &f.review, f.entries(m), f.actions()
	r.cursor = min(r.cursor, len(entries)-1)
	r.inList = r.inList && len(entries) > 0
	switch i := slices.IndexFunc(actions, func(a action) bool { return a.key == key }); {
	case i >= 0:
		r.action = i
		return actions[i].do(m)
	case key == "left" || key == "right":
		r.inList, r.action = false, (r.action+len(actions)+map[string]int{"left": -1, "right": 1}[key])%len(actions)
	case key == "tab":
		r.inList = !r.inList
	case key == "shift+tab" || key == "esc":
		if len(f.Form.Presets) > 0 {
			f.show(tabEssentials)
		} else {
			f.switchTab(-1)
		}
		f.moveTo(len(f.rows()))
	case key == "enter" && !r.inList:
		return actions[r.action].do(m)
	case key == "enter":
		if key := entries[r.cursor].key; key == "" || !f.jump(key) {
			return m.tell("This follows from your other answers")
		}
	case key == "ctrl+f" && r.inList && entries[r.cursor].finding != nil:
		return f.repair(m, []locatedFinding{*entries[r.cursor].finding})
	case key == "ctrl+f":
		return f.repair(m, slices.DeleteFunc(slices.Clone(f.findings()), func(l locatedFinding) bool { return l.Severity == plan.Advice }))
	case !r.inList && (key == "up" || key == "down"):
		r.inList, r.cursor = true, max(r.cursor, 0)
	default:
		r.cursor, _ = moveCursor(key, r.cursor, len(entries), m.bodyHeight())
	}
	return nil
}

func (f *formScreen) drawReview(m *model) frame {
	r, entries := &f.review, f.entries(m)
	r.cursor = max(min(r.cursor, len(entries)-1), 0)
	p := panes{leftWidth: m.width, leftHeight: m.bodyHeight()}
	if f.preview.open {
		p = m.divide(50)
	}
	column := 0
	for _, e := range entries {
		column = max(column, min(ansi.StringWidth(e.label), p.leftWidth*2/5))
	}
	var lines []string
	var first, last int
	for i, e := range entries {
		if i == r.cursor {
			first = len(lines)
		}
		if e.heading != "" && i > 0 {
			lines = append(lines, "")
		}
		if e.heading != "" {
			lines = append(lines, " "+paint(m.theme.dim.Bold(true), e.heading))
		}
		lines = append(lines, f.drawEntry(m, e, r.inList && i == r.cursor, column, p.leftWidth)...)
		if i == r.cursor {
			last = len(lines) - 1
		}
	}
	height := max(p.leftHeight-2, 1)
	r.offset = scroll(r.offset, first, last, len(lines), height)
	body := make([]string, height, height+2)
	shown := copy(body, lines[r.offset:])
	status := f.drawStatus(m)
	if hidden := len(lines) - r.offset - shown; hidden > 0 {
		more := m.theme.dim.Render(fmt.Sprintf(" ↓ %d more ", hidden))
		status = fit(status, p.leftWidth-ansi.StringWidth(more)) + more
	}
	body = append(body, status, f.drawActions(m, p.leftWidth))

	drawn := frame{title: f.drawTabs(m), body: body, keys: []string{"enter", "do it", "←→", "choose", "↓", "into the list", "/", "find a setting", "ctrl+p", "preview code", "?", "keys"}}
	if r.inList {
		drawn.keys = []string{"enter", "go to it", "↑↓", "move", "tab", "actions", "ctrl+f", "fix", "?", "keys"}
	}
	if f.preview.open {
		var row forms.Row
		if r.inList && len(entries) > 0 {
			row, _ = f.Form.Row(entries[r.cursor].key)
		}
		drawn.body, drawn.split = m.join(p, body, f.drawPreview(m, p, row)), p.split
	}
	return drawn
}

func (f *formScreen) drawEntry(m *model, e entry, current bool, column, width int) []string {
	mark := "   "
	if current {
		mark = " " + glyphCursor + " "
	}
	switch {
	case e.finding != nil:
		style, glyph := m.theme.severity(e.finding.Severity)
		if e.finding.Severity == plan.Advice && !current {
			return []string{clip(paint(style, mark+glyph+" "+e.finding.Message), width-1)}
		}
		return m.paragraph(style.Bold(current), mark+glyph+" ", session.Wording(e.finding.Finding), width-1)
	case e.notice != "":
		return m.paragraph(m.theme.warning, mark+glyphAdvice+" ", e.notice, width-1)
	}
	style := m.theme.plain
	if current {
		style = m.theme.accent
	}
	label := m.cursorMark(current) + pad(clip(paint(style, e.label), width*3/5), column) + "  "
	room := width - ansi.StringWidth(label) - 1
	// What is reviewed must be readable in full, so a long value wraps when it is current.
	if current || !strings.HasPrefix(e.value, "/") && ansi.StringWidth(e.value) <= 2*room {
		lines := m.paragraph(m.theme.plain, "", e.value, room)
		for i := range lines {
			lines[i], label = label+lines[i], strings.Repeat(" ", ansi.StringWidth(label))
		}
		return lines
	}
	return []string{label + clip(paint(m.theme.plain, abbreviate(e.value, room)), room)}
}

// drawStatus says how the answers stand, offline and against the subscription.
func (f *formScreen) drawStatus(m *model) string {
	if err := f.Blocker(); err != nil {
		return paint(m.theme.bad, " "+glyphError+" "+words.Capitalize(err.Error()))
	}
	switch live := m.preflight.get(f.preflightJob().Key); {
	case !live.done:
		return m.theme.dim.Render(" " + glyphDone + " No errors. Checking the subscription…")
	case live.err != nil:
		reason, _, _ := strings.Cut(live.err.Error(), ". ")
		return paint(m.theme.dim, " "+glyphDone+" No errors. The subscription was not checked: "+reason)
	case live.value.Findings.Count(plan.Error) > 0:
		return m.theme.bad.Render(" " + glyphError + " The subscription would refuse this.")
	case live.value.Findings.Count(plan.Warning) > 0:
		return m.theme.warning.Render(" " + glyphDone + " No errors were found, but read the warnings above.")
	}
	return m.theme.good.Render(" " + glyphDone + " No errors, offline or in the subscription.")
}

func (f *formScreen) drawActions(m *model, width int) string {
	var cells []string
	for i, a := range f.actions() {
		switch label := a.label + " (" + a.key + ")"; {
		case i == f.review.action && !f.review.inList:
			cells = append(cells, m.theme.accent.Reverse(true).Render(glyphCursor+label+" "))
		default:
			cells = append(cells, " "+label+" ")
		}
	}
	first := 0
	for first < f.review.action && ansi.StringWidth(strings.Join(cells[first:f.review.action+1], " "))+1 > width {
		first++
	}
	return " " + strings.Join(cells[first:], " ")
}
