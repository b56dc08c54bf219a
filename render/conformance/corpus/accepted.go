package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"azwiz/azure/sandbox"
	"azwiz/forms/plan"
	"azwiz/internal/shared"
	"azwiz/render/internal/exporttest"
)

// Accepted returns those of the labelled cases and of Azure's examples that pass the checks.
func Accepted(tb testing.TB) []Case {
	tb.Helper()
	var cases []Case
	for _, folder := range []string{"cases", "azure-examples"} {
		paths, err := filepath.Glob(filepath.Join(shared.Path(tb, folder), "*.json"))
		exporttest.Must(tb, err)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			exporttest.Must(tb, err)
			doc, err := exporttest.Engine().Parse(text)
			if err != nil || bind(tb, doc).Check().Count(plan.Error) > 0 {
				continue
			}
			kind, err := exporttest.Engine().Kind(doc.Resources[0].Type)
			exporttest.Must(tb, err)
			doc.Subscription = sandbox.Subscription
			// An ID in the document may name its own group, which the case is about to leave.
			c := newCase(tb, kind, doc, folder, strings.TrimSuffix(filepath.Base(path), ".json"))
			if c.Plan.Check().Count(plan.Error) == 0 {
				cases = append(cases, c)
			}
		}
	}
	return cases
}
