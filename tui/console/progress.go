package console

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"azwiz/internal/cloud"
	"azwiz/internal/printable"
)

// Progress shows steps that may be under way at the same time. In a log, each change of state is a line.
// On a terminal, a step gets its line when it ends, and those under way are redrawn below.
type Progress struct {
	out   io.Writer
	board *cloud.Board
	// ticking redraws the steps under way every second, which needs a real terminal.
	ticking bool
	stop    chan struct{}
	ticker  sync.WaitGroup
	writing sync.Mutex
}

// NewProgress starts showing the progress of the steps. Call Stop when they are over.
func NewProgress(out io.Writer, steps []string, ticking bool) *Progress {
	p := &Progress{out: out, board: cloud.NewBoard(steps), ticking: ticking, stop: make(chan struct{})}
	// Without a terminal, a line a minute shows a CI runner that the job is alive.
	interval := time.Minute
	if ticking {
		interval = time.Second
	}
	p.ticker.Go(func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-p.stop:
				return
			case <-ticks:
				p.tick()
			}
		}
	})
	return p
}

// Report says that a step has a new state.
func (p *Progress) Report(progress cloud.Progress) {
	p.writing.Lock()
	defer p.writing.Unlock()
	switch step, changed := p.board.Note(progress, time.Now()); {
	case !changed:
	case !p.ticking:
		fmt.Fprintln(p.out, describe(step))
	case step.Running():
		p.redraw("")
	default:
		p.redraw(describe(step) + "\n")
	}
}

// Stop ends the display.
func (p *Progress) Stop() {
	close(p.stop)
	p.ticker.Wait()
	if p.ticking {
		fmt.Fprint(p.out, "\r"+ansi.EraseScreenBelow)
	}
}

func (p *Progress) tick() {
	p.writing.Lock()
	defer p.writing.Unlock()
	if p.ticking {
		p.redraw("")
		return
	}
	for _, step := range p.board.Steps() {
		if step.Running() {
			fmt.Fprintln(p.out, describe(step))
		}
	}
}

func describe(step cloud.Step) string {
	return printable.Line(fmt.Sprintf("%s: %s (%s)", step.Name, step.State, step.Elapsed(time.Now())))
}

// redraw writes text that stays, and below it the steps under way. It leaves the cursor at their start.
func (p *Progress) redraw(lasting string) {
	const mostShown = 8
	width, height := p.size()
	steps := p.board.Steps()
	running := slices.DeleteFunc(slices.Clone(steps), func(step cloud.Step) bool { return !step.Running() })
	var lines []string
	for _, step := range running[:min(len(running), mostShown, height/2)] {
		lines = append(lines, "  "+describe(step))
	}
	if len(steps) > 1 {
		lines = append(lines, cloud.Tally(steps))
	}
	var text strings.Builder
	text.WriteString("\r" + ansi.EraseScreenBelow + lasting)
	for _, line := range lines {
		// The cursor goes back up by a count of lines, so none may wrap.
		text.WriteString(ansi.Truncate(line, width-1, "…") + "\n")
	}
	if len(lines) > 0 {
		text.WriteString(ansi.CursorUp(len(lines)))
	}
	fmt.Fprint(p.out, text.String())
}

func (p *Progress) size() (width, height int) {
	if file, ok := p.out.(*os.File); ok {
		width, height, _ = term.GetSize(file.Fd()) // it gives zeros if it cannot tell
	}
	return cmp.Or(width, 80), cmp.Or(height, 24)
}

// Create shows what a proposal will make, asks unless the person has agreed already,
// and runs it with its progress shown. It fails with ErrDeclined if they say no.
func (c *Console) Create(proposal *cloud.Proposal, agreed, ticking bool) (cloud.Outcome, error) {
	if !proposal.InTheWay {
		c.Say("%s", proposal.Summary)
	}
	if !proposal.InTheWay && !agreed {
		if yes, err := c.Confirm("Go ahead?"); !yes {
			return cloud.Outcome{}, cmp.Or(err, ErrDeclined)
		}
	}
	progress := NewProgress(c.out, proposal.Steps, ticking)
	defer progress.Stop()
	return proposal.Run(c.ctx, progress.Report), nil
}

// ErrDeclined says that the person said no to a creation.
var ErrDeclined = errors.New("nothing was created")
