// Package console talks to a person line by line: questions, progress and the
// wording of help. The commands and the plain wizard use it.
package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"azwiz/internal/printable"
	"azwiz/tui/session"
)

// ErrInputEnded says that standard input ended before the last question.
var ErrInputEnded = errors.New("the input ended before the wizard did; give an answer for each question, or use --no-input with --set")

// Console asks questions, a line at a time.
type Console struct {
	ctx   context.Context
	in    io.Reader
	lines *bufio.Reader
	out   io.Writer
}

// New returns a console whose questions end when ctx does.
func New(ctx context.Context, in io.Reader, out io.Writer) *Console {
	c := &Console{ctx: ctx, in: in, lines: bufio.NewReader(in), out: out}
	if c.terminal() == nil {
		c.lines = bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	}
	return c
}

func (c *Console) terminal() *os.File {
	if file, ok := c.in.(*os.File); ok && term.IsTerminal(file.Fd()) {
		return file
	}
	return nil
}

// Say writes one or more lines.
func (c *Console) Say(format string, args ...any) {
	fmt.Fprintln(c.out, printable.Text(strings.TrimSuffix(fmt.Sprintf(format, args...), "\n")))
}

// Ask shows a prompt and returns the next line.
func (c *Console) Ask(prompt string) (string, error) {
	return c.await(prompt, func() (string, error) { return c.lines.ReadString('\n') })
}

// AskSecret is Ask without the echo.
func (c *Console) AskSecret(prompt string) (string, error) {
	file := c.terminal()
	if file == nil {
		return c.Ask(prompt)
	}
	// An interrupt must not leave the terminal without its echo.
	if state, err := term.GetState(file.Fd()); err == nil {
		defer term.Restore(file.Fd(), state) //nolint:errcheck // nothing more can be done
	}
	defer fmt.Fprintln(c.out)
	return c.await(prompt, func() (string, error) {
		line, err := term.ReadPassword(file.Fd())
		return string(line), err
	})
}

func (c *Console) await(prompt string, read func() (string, error)) (string, error) {
	type answer struct {
		line string
		err  error
	}
	fmt.Fprint(c.out, printable.Line(prompt)+" ")
	answered := make(chan answer, 1)
	go func() {
		line, err := readAnswer(read)
		answered <- answer{line, err}
	}()
	select {
	case <-c.ctx.Done():
		fmt.Fprintln(c.out)
		return "", session.ErrCancelled
	case a := <-answered:
		// A pipe does not echo the end of the line.
		if c.terminal() == nil || a.err != nil {
			fmt.Fprintln(c.out)
		}
		if a.err != nil && a.line == "" {
			return "", ErrInputEnded
		}
		return a.line, nil
	}
}

// Confirm asks a question whose answer is no unless the person says yes.
func (c *Console) Confirm(question string) (bool, error) {
	answer, err := c.Ask(question + " [y/N]")
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes", err
}

// readAnswer reads a line, or all the lines of a pasted certificate or key, which must not answer other questions.
func readAnswer(readLine func() (string, error)) (string, error) {
	line, err := readLine()
	lines := []string{strings.TrimRight(line, "\r\n")}
	if strings.Contains(line, "--BEGIN ") || strings.Contains(line, "-- BEGIN ") {
		for err == nil && !strings.Contains(line, "END ") {
			line, err = readLine()
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
	}
	return strings.Join(lines, "\n"), err
}
