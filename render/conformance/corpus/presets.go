package corpus

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"azwiz/azure/sandbox"
	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
	"azwiz/render/internal/exporttest"
)

// Presets returns each preset of each kind, with what it asks answered. Every one passes the checks.
func Presets(tb testing.TB) []Case {
	tb.Helper()
	var cases []Case
	for _, kind := range exporttest.Engine().Kinds() {
		for i, preset := range kind.Presets {
			cases = append(cases, newCase(tb, kind, answered(tb, kind, &kind.Presets[i], false), preset.Name))
		}
	}
	return cases
}

// answered returns a preset's document, with every optional part if asked.
func answered(tb testing.TB, kind *forms.Kind, preset *forms.Preset, allParts bool) *document.Document {
	tb.Helper()
	form, err := exporttest.Engine().NewForm(kind)
	exporttest.Must(tb, err)
	exporttest.Must(tb, form.Apply(preset))
	for _, part := range kind.Parts {
		if allParts {
			form.Include(part.Label, true)
		}
	}
	answers := map[string]string{document.KeySubscription: sandbox.Subscription, document.KeyResourceGroup: "rg-demo", document.KeyName: "demo"}
	if form.Main().Model.HasParent() {
		answers[document.KeyParent] = "cluster"
	}
	for key, text := range answers {
		if !form.At(key).IsSet() {
			form.Set(key, value.NewString(text))
		}
	}
	for range mostRounds {
		for _, finding := range form.Findings() {
			if key := form.KeyOf(finding.At); finding.Severity == plan.Error && !finding.At.Filled() && key != "" {
				form.Set(key, samples(finding.At)[0])
			}
		}
	}
	return form.Workspace.Document()
}

// mostRounds bounds how often one answer may call for another.
const mostRounds = 6

func slug(text string) string { return strings.ToLower(strings.Join(words.Split(text), "-")) }

// groupFor stays short, since AKS builds other names from a group's.
func groupFor(name string) string { return fmt.Sprintf("rg-%08x", crc32.ChecksumIEEE([]byte(name))) }
