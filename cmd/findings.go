package cmd

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"azwiz/forms/plan"
	"azwiz/internal/printable"
)

// formatFinding writes a finding as compilers do, so that editors can jump to it.
func formatFinding(f plan.Finding) string {
	place := ""
	if f.File != "" {
		place = fmt.Sprintf("%s:%d: ", f.File, max(f.Line, 1))
	}
	subject := strings.TrimSpace(f.Resource + " " + f.Path)
	return printable.Line(fmt.Sprintf("%s%s: %s [%s]", place, f.Severity, subject, f.Rule)) + "\n    " + printable.Line(f.Message) + "\n    " + printable.Line(f.Fix) + "\n"
}

// findingWriter prints findings as they come, as text or as the list of a JSON result.
type findingWriter struct {
	out    *bufio.Writer
	asJSON bool
	counts map[plan.Severity]int
}

func newFindingWriter(out io.Writer, asJSON bool) *findingWriter {
	w := &findingWriter{out: bufio.NewWriterSize(out, 1<<16), asJSON: asJSON, counts: map[plan.Severity]int{}}
	if asJSON {
		fmt.Fprint(w.out, "{\n  \"findings\": [")
	}
	return w
}

// write prints one finding. A failure to write shows in finish.
func (w *findingWriter) write(f plan.Finding) {
	switch {
	case !w.asJSON:
		fmt.Fprint(w.out, formatFinding(f))
	case len(w.counts) > 0:
		fmt.Fprint(w.out, ",\n    ", indentedJSON(f, "    "))
	default:
		fmt.Fprint(w.out, "\n    ", indentedJSON(f, "    "))
	}
	w.counts[f.Severity]++
}

// finish ends the output. In JSON, the members of rest follow the findings.
func (w *findingWriter) finish(rest any) error {
	if w.asJSON {
		if len(w.counts) > 0 {
			fmt.Fprint(w.out, "\n  ")
		}
		if members := strings.TrimPrefix(indentedJSON(rest, ""), "{"); members == "}" {
			fmt.Fprint(w.out, "]\n}\n")
		} else {
			fmt.Fprint(w.out, "],", members, "\n")
		}
	}
	return w.out.Flush()
}

func indentedJSON(v any, prefix string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	_ = encoder.Encode(v) // findings and estimates are plain data
	return strings.TrimSuffix(text.String(), "\n")
}

// reaches reports whether any finding was at least this grave.
func (w *findingWriter) reaches(threshold plan.Severity) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(w.counts)), func(seen plan.Severity) bool { return seen.Rank() <= threshold.Rank() })
}

func (w *findingWriter) tally() string {
	text := english.Plural(w.counts[plan.Error], "error", "") + ", " + english.Plural(w.counts[plan.Warning], "warning", "")
	if advice := w.counts[plan.Advice]; advice > 0 {
		text += ", " + english.Plural(advice, "piece of advice", "pieces of advice")
	}
	return text
}

// gate shows errors and warnings on standard error, and refuses if there is an error.
func (a *app) gate(findings plan.Findings, hint string) error {
	shown := newFindingWriter(a.err, false)
	for _, f := range findings {
		if f.Severity != plan.Advice {
			shown.write(f)
		}
	}
	if err := shown.finish(nil); err != nil {
		return err
	}
	if findings.Count(plan.Error) == 0 {
		return nil
	}
	a.note("azwiz: %s. %s", english.Plural(findings.Count(plan.Error), "error", ""), hint)
	return errRefused
}

const liftHint = "If a rule is out of date, `allow: [RULE]` on the resource lifts it, and --no-check lifts all."
