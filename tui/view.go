package tui

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"azwiz/tui/session"
)

const (
	// Below twoPaneWidth the help goes under the rows, and from wideWidth on every pane shows at once.
	twoPaneWidth, wideWidth       = 72, 120
	smallestWidth, smallestHeight = 24, 9
)

// frame is what a screen draws. The model adds the header and the footer.
type frame struct {
	// area is where the lines go, each of which is exactly as wide.
	area  rect
	lines []string
	// floats says that the screen below shows around it.
	floats bool
	// hints are the keys for the footer, the most useful first. The last is always shown.
	hints []binding
	zones []zone
	// selectable leaves the mouse to the terminal, so that the text can be selected and copied.
	selectable bool
}

// zone is a place that answers to the mouse.
type zone struct {
	rect
	click  then
	scroll func(lines int)
}

func (f frame) zoneAt(at tea.Mouse, answers func(zone) bool) *zone {
	for _, z := range slices.Backward(f.zones) {
		if z.holds(at) && answers(z) {
			return &z
		}
	}
	return nil
}

// body is all of the window between the header and the footer.
func (w *window) body() rect { return rect{0, 1, w.width, w.height - 2} }

func (w *window) tooSmall() bool { return w.width < smallestWidth || w.height < smallestHeight }

// dialog returns the place of a floating pane of about a size, near the top so that it stays put as it grows.
func (w *window) dialog(width, height int) rect {
	body := w.body()
	top := min(2+body.height/8, max(body.height-height, 0))
	width, height = min(width, body.width), min(height, body.height-top)
	return rect{(body.width - width) / 2, body.y + top, width, height}
}

func (m *model) View() tea.View {
	text, selectable := m.render()
	view := tea.NewView(text)
	view.AltScreen = true
	if !selectable {
		view.MouseMode = tea.MouseModeCellMotion
	}
	return view
}

func (m *model) render() (text string, selectable bool) {
	if m.tooSmall() {
		return clip("Window too small", m.width), true
	}
	top := m.top().draw(&m.window)
	footer, _ := m.hintLine(top.hints)
	lines := slices.Concat([]string{m.header()}, m.compose(top), []string{footer})
	if m.notice != "" {
		// A long notice covers the end of the body, since it may name the way out.
		style := m.warning
		if strings.HasPrefix(m.notice, glyphError) {
			style = m.bad
		}
		told := paragraph(style, " ", m.notice, m.width)
		told = told[:min(len(told), m.height/2)]
		copy(lines[len(lines)-len(told):], told)
	}
	return strings.Join(lines, "\n"), top.selectable
}

// compose returns the body. What a floating frame leaves uncovered is the last whole screen, greyed out.
func (m *model) compose(top frame) []string {
	if !top.floats {
		return top.lines
	}
	lines := make([]string, m.body().height)
	for _, below := range slices.Backward(m.stack[:len(m.stack)-1]) {
		if drawn := below.draw(&m.window); !drawn.floats {
			lines = drawn.lines
			break
		}
	}
	for i, line := range lines {
		plain, y := ansi.Strip(line), i+m.body().y-top.area.y
		if y < 0 || y >= len(top.lines) {
			lines[i] = m.border.around(plain)
			continue
		}
		left, right := pad(ansi.Truncate(plain, top.area.x, ""), top.area.x), ansi.TruncateLeft(plain, top.area.x+top.area.width, "")
		lines[i] = m.border.around(left) + top.lines[y] + m.border.around(ansi.Truncate(right, m.width-top.area.x-top.area.width, ""))
	}
	return lines
}

// header says where the person is. What stands at its right gives way to that, the least needed first.
func (m *model) header() string {
	left, folder := " "+m.pill.around(" azwiz "), m.services.Into
	var right []string
	if f := m.form; f != nil {
		left, folder = left+" "+m.strong.on(f.Form.Kind.Title), f.Folder
		if title := f.Title(); title != "" {
			left += m.dim.around(" › ") + m.value.on(title)
		}
		if count := f.Workspace.Len(); count > 1 && folder == nil && m.width < wideWidth {
			right = append(right, m.dim.around("+"+strconv.Itoa(count-1)+" more"))
		}
		if f.price.Total != "" {
			right = append(right, m.good.on(f.price.Total))
		}
	}
	if folder != nil {
		right = append(right, m.dim.on(clip(session.FolderName(folder), m.width/5)+" (Terraform)"))
	}
	kept := 0
	if m.services.Sandbox {
		right, kept = append(right, m.badge.around(" SANDBOX ")), 1
	}
	for len(right) > kept && ansi.StringWidth(left+strings.Join(right, "  "))+2 > m.width {
		right = right[1:]
	}
	return clip(spread(left, strings.Join(right, "  ")+" ", m.width), m.width)
}

// hintLine lists as many keys as fit, always keeping the last. A click on one presses it.
func (m *model) hintLine(hints []binding) (line string, zones []zone) {
	width := func(b binding) int { return ansi.StringWidth(b.Help().Key+b.Help().Desc) + 4 }
	x, room := 1, m.width+2-width(hints[len(hints)-1])
	for i, b := range hints {
		room -= width(b)
		if room >= 0 || i == len(hints)-1 {
			line += "   " + m.accent.on(b.Help().Key) + " " + m.dim.on(b.Help().Desc)
			zones = append(zones, zone{rect: rect{x, m.height - 1, width(b) - 3, 1}, click: always(press(b))})
			x += width(b)
		}
	}
	return clip(line[2:], m.width), zones
}
