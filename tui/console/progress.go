package console

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"azwiz/internal/cloud"
	"azwiz/internal/printable"
)

// Progress writes each step's state and elapsed time as it changes.
type Progress struct {
	out   io.Writer
	steps []string
	// ticking redraws the current line every second, which needs a real terminal.
	ticking bool
	stop    chan struct{}

	mu      sync.Mutex
	step    int
	state   string
	started time.Time
}

// NewProgress starts showing the progress of the steps. Call Stop when they are over.
func NewProgress(out io.Writer, steps []string, ticking bool) *Progress {
	p := &Progress{out: out, steps: steps, ticking: ticking, stop: make(chan struct{}), step: -1}
	go func() {
		// Without a terminal, a line a minute shows a CI runner that the job is alive.
		interval := time.Minute
		if ticking {
			interval = time.Second
		}
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-p.stop:
				return
			case <-ticker.C:
				p.mu.Lock()
				p.draw()
				p.mu.Unlock()
			}
		}
	}()
	return p
}

// Report says that a step has a new state.
func (p *Progress) Report(step int, state string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if step == p.step && state == p.state {
		return
	}
	if step != p.step {
		p.endLine()
		p.step, p.started = step, time.Now()
	}
	p.state = state
	p.draw()
}

// Stop ends the display.
func (p *Progress) Stop() {
	close(p.stop)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.endLine()
	p.step = -1
}

func (p *Progress) draw() {
	if p.step < 0 {
		return
	}
	line := printable.Line(fmt.Sprintf("%s: %s (%s)", p.steps[p.step], p.state, time.Since(p.started).Round(time.Second)))
	if p.ticking {
		fmt.Fprint(p.out, "\r\x1b[K"+line)
	} else {
		fmt.Fprintln(p.out, line)
	}
}

func (p *Progress) endLine() {
	if p.ticking && p.step >= 0 {
		fmt.Fprintln(p.out)
	}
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
