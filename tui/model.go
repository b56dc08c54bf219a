package tui

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"azwiz/forms"
	"azwiz/tui/session"
)

// screen is one thing that fills the window, or floats over another.
type screen interface {
	// handle takes a key press, a paste or a turn of the wheel.
	handle(w *window, in input) action
	// settle runs after every message. It brings the cursor into view, and starts the work that the screen now needs.
	settle(w *window) action
	// draw changes nothing.
	draw(w *window) frame
}

// window is what a screen may know of the wizard around it.
type window struct {
	*theme
	width, height int
	ctx           context.Context
	services      *session.Services
	clock         func() time.Time

	// session is the person's work, or nil. It outlives its form while they look at other presets.
	session *session.Session
	// form is the screen of the open form, or nil.
	form  *formScreen
	stack []screen
}

func (w *window) top() screen { return w.stack[len(w.stack)-1] }

type model struct {
	window
	dark   bool
	notice string
	// timer runs work after a delay. Tests replace it, and the clock.
	timer func(time.Duration, then) tea.Cmd

	// waiting is set while a file is read or written, and queued holds the keys that are typed meanwhile.
	waiting bool
	queued  []input
	// collecting is set while garbage is collected in the background.
	collecting bool

	// finished is the state that was last saved, exported or created.
	finished *forms.State
	reports  []string
	ending   session.Ending
}

func newModel(ctx context.Context, services *session.Services, start session.Start) *model {
	m := &model{
		window: window{theme: newTheme(true, true), width: 80, height: 24, ctx: ctx, services: services, clock: time.Now},
		dark:   true, notice: start.Notice,
		timer: func(d time.Duration, next then) tea.Cmd { return tea.Tick(d, func(time.Time) tea.Msg { return next }) },
	}
	// None of these actions has work to run.
	switch {
	case start.Kind != nil && start.Session != nil:
		m.do(all{edit{start.Session}, open{introPage(start.Kind, services.Prefill)}})
	case start.Kind != nil:
		m.do(open{introPage(start.Kind, nil)})
	case start.Session != nil:
		m.do(all{edit{start.Session}, then(offerResources)})
	default:
		m.do(open{newHome(&m.window, services.Drafts.List())})
	}
	return m
}

func (m *model) Init() tea.Cmd { return tea.Batch(tea.RequestBackgroundColor, m.settle()) }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		// A pseudo-terminal that was never sized reports zero.
		if msg.Width > 0 && msg.Height > 0 {
			m.width, m.height = msg.Width, msg.Height
		}
	case tea.BackgroundColorMsg:
		m.dark = msg.IsDark()
		m.theme = newTheme(m.dark, m.coloured)
	case tea.ColorProfileMsg:
		// Sixteen colours have no background that is sure to differ from the terminal's own.
		m.theme = newTheme(m.dark, msg.Profile > colorprofile.ANSI)
	case tea.KeyPressMsg:
		cmd = m.take(input{msg: msg, key: msg.String(), text: msg.Text})
	case tea.PasteMsg:
		cmd = m.take(input{msg: msg, text: pastedText(msg.Content)})
	case tea.MouseClickMsg:
		cmd = m.click(msg.Mouse())
	case tea.MouseWheelMsg:
		cmd = m.scroll(msg.Mouse())
	case then:
		cmd = m.do(all{msg, m.collectEarly()})
	case awaited:
		cmd = m.resume(msg.next)
	default:
		return m, nil
	}
	return m, tea.Batch(cmd, m.settle())
}

func (m *model) do(a action) tea.Cmd {
	if a == nil {
		return nil
	}
	return a.apply(m)
}

func (m *model) setStack(stack []screen) {
	m.stack, m.form = stack, nil
	for _, s := range stack {
		if f, isForm := s.(*formScreen); isForm {
			m.form = f
		}
	}
}

// settle settles the top screen, and the form, which shows behind it and keeps the draft.
func (m *model) settle() tea.Cmd {
	cmd := m.do(m.top().settle(&m.window))
	if m.form != nil && m.top() != screen(m.form) {
		return tea.Batch(cmd, m.do(m.form.settle(&m.window)))
	}
	return cmd
}

func (m *model) take(in input) tea.Cmd {
	if creating, ok := m.top().(*creationScreen); ok && creating.running() {
		return m.do(creating.handle(&m.window, in))
	}
	isQuit := func(in input) bool { return in.is(keys.Quit) }
	// A second ctrl+c does not wait for a read that hangs.
	insists := isQuit(in) && slices.ContainsFunc(m.queued, isQuit)
	switch {
	case m.waiting && !insists:
		m.queued = append(m.queued, in)
		return nil
	case isQuit(in):
		return tea.Quit
	}
	m.notice = ""
	return m.do(m.top().handle(&m.window, in))
}

// resume takes the result of awaited work, and then the keys that have waited for it.
func (m *model) resume(next then) tea.Cmd {
	m.waiting = false
	cmds := []tea.Cmd{m.do(next)}
	for len(m.queued) > 0 && !m.waiting {
		in := m.queued[0]
		m.queued = m.queued[1:]
		cmds = append(cmds, m.settle(), m.take(in))
	}
	return tea.Batch(cmds...)
}

func (m *model) click(at tea.Mouse) tea.Cmd {
	if m.waiting || at.Button != tea.MouseLeft || m.tooSmall() {
		return nil
	}
	drawn := m.top().draw(&m.window)
	if _, inFooter := m.hintLine(drawn.hints); m.notice == "" {
		drawn.zones = append(drawn.zones, inFooter...)
	}
	m.notice = ""
	if hit := drawn.zoneAt(at, func(z zone) bool { return z.click != nil }); hit != nil {
		return m.do(hit.click)
	}
	if drawn.floats && !drawn.area.holds(at) {
		return m.do(back{})
	}
	return nil
}

func (m *model) scroll(at tea.Mouse) tea.Cmd {
	lines := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[at.Button]
	if m.waiting || lines == 0 || m.tooSmall() {
		return nil
	}
	if hit := m.top().draw(&m.window).zoneAt(at, func(z zone) bool { return z.scroll != nil }); hit != nil {
		hit.scroll(lines)
		return nil
	}
	return m.take(input{wheel: lines})
}
