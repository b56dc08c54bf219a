package tui

import (
	"context"
	"slices"
	"time"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/forms/sizes"

	tea "charm.land/bubbletea/v2"

	"azwiz/tui/session"
)

// screen is one thing that fills the window.
type screen interface {
	// handle takes a key press or a paste.
	handle(m *model, in input) tea.Cmd
	draw(m *model) frame
}

// input is a key press or a paste.
type input struct {
	msg tea.Msg
	// key names a key press, such as ctrl+p. It is empty for a paste.
	key string
	// text is what was typed or pasted, if anything.
	text string
}

// apply is the result of slow work. It runs in Update, where it may change the model.
type apply func(*model) tea.Cmd

type model struct {
	ctx      context.Context
	services *session.Services
	// session is nil until a form is open.
	session *session.Session
	stack   []screen
	// home is the home screen, if the wizard started there.
	home screen

	width, height int
	theme         *theme
	// notice replaces the line of keys until the next key press.
	notice string
	// clock gives the time, and timer runs work after a delay. Tests replace them.
	clock func() time.Time
	timer func(time.Duration, apply) tea.Cmd

	// waiting is set while a file is read or written. Keys typed meanwhile are queued, not lost.
	waiting bool
	queued  []input

	choices   jobs[[]plan.Choice]
	sizes     jobs[sizes.Catalog]
	prices    jobs[string]
	preflight jobs[plan.Findings]
	// price is the latest estimate, and drafted what the draft was last written for.
	price   string
	drafted shown

	// prefill gives the command line's answers to the form that it asked to have added.
	prefill func(*forms.Form) error
	// finished is the state that was last saved, exported or created.
	finished *forms.State
	reports  []string
	ending   session.Ending
}

func newModel(ctx context.Context, services *session.Services, start session.Start) *model {
	m := &model{
		ctx: ctx, services: services, width: 80, height: 24, theme: newTheme(true), clock: time.Now, notice: start.Notice,
		timer: func(d time.Duration, then apply) tea.Cmd { return tea.Tick(d, func(time.Time) tea.Msg { return then }) },
	}
	switch {
	case start.Kind != nil:
		if start.Session != nil {
			m.open(start.Session)
			m.prefill = services.Prefill
		}
		m.push(introPage(start.Kind))
	case start.Session != nil:
		m.open(start.Session)
		m.offerResources()
	default:
		m.showHome(services.Drafts.List())
	}
	return m
}

func (m *model) Init() tea.Cmd { return tea.Batch(tea.RequestBackgroundColor, m.refresh()) }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		// A pseudo-terminal that was never sized reports zero.
		if msg.Width > 0 && msg.Height > 0 {
			m.width, m.height = msg.Width, msg.Height
		}
	case tea.BackgroundColorMsg:
		m.theme = newTheme(msg.IsDark())
	case tea.KeyPressMsg:
		cmd = m.take(input{msg, msg.String(), msg.Text})
	case tea.PasteMsg:
		cmd = m.take(input{msg: msg, text: pastedText(msg.Content)})
	case apply:
		cmd = msg(m)
	default:
		return m, nil
	}
	return m, tea.Batch(cmd, m.refresh())
}

func (m *model) take(in input) tea.Cmd {
	if in.key == "ctrl+j" {
		in.key = "enter" // what a terminal makes of Enter typed before the wizard took it over
	}
	if running, ok := m.top().(*creationScreen); ok && running.running() {
		return running.handle(m, in)
	}
	switch {
	// A second ctrl+c does not wait for a read that hangs.
	case m.waiting && (in.key != "ctrl+c" || !slices.ContainsFunc(m.queued, func(earlier input) bool { return earlier.key == in.key })):
		m.queued = append(m.queued, in)
		return nil
	case in.key == "ctrl+c":
		return tea.Quit
	}
	m.notice = ""
	return m.top().handle(m, in)
}

// await runs local I/O off the update loop, holding back keys until its result is applied.
func (m *model) await(work func() apply) tea.Cmd {
	m.waiting = true
	return func() tea.Msg {
		result := work()
		return apply(func(m *model) tea.Cmd {
			m.waiting = false
			cmds := []tea.Cmd{result(m)}
			for len(m.queued) > 0 && !m.waiting {
				in := m.queued[0]
				m.queued = m.queued[1:]
				cmds = append(cmds, m.take(in))
			}
			return tea.Batch(cmds...)
		})
	}
}

func (m *model) top() screen { return m.stack[len(m.stack)-1] }

func (m *model) push(s screen) { m.stack = append(m.stack, s) }

// back leaves the top screen. The first screen stays, so that no stray Esc ends the program.
func (m *model) back() tea.Cmd {
	if len(m.stack) == 1 {
		return m.tell("ctrl+c quits, and keeps your answers as a draft")
	}
	m.stack = m.stack[:len(m.stack)-1]
	// Back at home, unfinished work is one of the drafts on offer.
	if left := m.session; left != nil && m.top() == m.home {
		m.session = nil
		return m.goHome(left.Close)
	}
	return nil
}

// form returns the open form's screen, or nil, and how far up the stack it is.
func (m *model) form() (*formScreen, int) {
	for i, s := range m.stack {
		if f, ok := s.(*formScreen); ok {
			return f, i
		}
	}
	return nil, 0
}

// backToForm leaves every screen above the form.
func (m *model) backToForm() *formScreen {
	f, i := m.form()
	m.stack = m.stack[:i+1]
	return f
}

// open makes a session the current one, and shows its form.
func (m *model) open(s *session.Session) {
	f := newFormScreen(s)
	m.session, m.price, m.drafted, m.prices, m.preflight = s, "", f.shown(), nil, nil
	m.push(f)
}

func (m *model) tell(notice string) tea.Cmd {
	m.notice = notice
	return nil
}

func (m *model) fail(err error) tea.Cmd {
	if err != nil {
		m.notice = glyphError + " " + err.Error()
	}
	return nil
}

// refresh starts the background work that the current state calls for.
func (m *model) refresh() tea.Cmd {
	f, _ := m.form()
	if f == nil {
		return nil
	}
	cmds := []tea.Cmd{f.refresh(m)}
	if now := f.shown(); now != m.drafted && !f.editor.mayHoldSecret() {
		m.drafted = now
		cmds = append(cmds, keep(m.session.StageDraft()))
	}
	return tea.Batch(cmds...)
}

func keep(write func() error) tea.Cmd {
	return func() tea.Msg {
		if err := write(); err != nil {
			return apply(func(m *model) tea.Cmd { return m.fail(err) })
		}
		return nil
	}
}
