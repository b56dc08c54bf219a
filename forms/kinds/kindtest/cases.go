package kindtest

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"azwiz/forms/plan"
	"azwiz/internal/shared"
)

// Cases checks each shared case whose file name starts with prefix: one that
// Azure accepts gets no error, and one that it rejects gets an error at one of its paths.
func (s Suite) Cases(t *testing.T, prefix string) {
	table, err := os.ReadFile(shared.Path(t, "cases", "cases.tsv"))
	must(t, err)
	index := regexp.MustCompile(`\[\d+\]`)
	ran := 0
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		columns := strings.Split(line, "\t")
		file, verdict, paths := columns[0], columns[1], strings.Split(columns[2], "|")
		if !strings.HasPrefix(file, prefix) {
			continue
		}
		ran++
		t.Run(file, func(t *testing.T) {
			text, err := os.ReadFile(shared.Path(t, "cases", file))
			must(t, err)
			errs := s.Check(t, string(text)).Without(func(f plan.Finding) bool { return f.Severity != plan.Error })
			caught := slices.ContainsFunc(errs, func(f plan.Finding) bool { return slices.Contains(paths, index.ReplaceAllString(f.Path, "")) })
			if verdict == "reject" && caught || verdict == "accept" && len(errs) == 0 {
				return
			}
			t.Errorf("want %s at %s: %s", verdict, paths, columns[3])
			for _, f := range errs {
				t.Log(describe(f))
			}
		})
	}
	if ran == 0 {
		t.Errorf("no case starts with %q", prefix)
	}
}
