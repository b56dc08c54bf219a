package template

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"azwiz/render"
	"azwiz/render/internal/exporttest"
)

var bicep, arm = Targets()[0], Targets()[1]

func TestGolden(t *testing.T) {
	project := render.Options{Project: true}
	for _, test := range []struct {
		name, sample string
		target       render.Target
		options      render.Options
	}{
		{"bicep-pools", "pools", bicep, render.Options{Comments: true, Import: true}},
		{"bicep-pools-ref", "pools", bicep, render.Options{Refs: []string{"parent=aks.id", "properties.vnetSubnetID=subnet.id"}}},
		{"bicep-arc", "arc", bicep, render.Options{}},
		{"bicep-arc-ref", "arc", bicep, render.Options{Refs: []string{"parent=clusterId"}}},
		{"bicep-cache", "cache", bicep, render.Options{}},
		{"bicep-cache-project", "cache", bicep, project},
		{"bicep-cluster", "cluster", bicep, render.Options{}},
		{"bicep-scopes-project", "scopes", bicep, project},
		{"arm-pools", "pools", arm, render.Options{Project: true, Comments: true}},
		{"arm-arc-ref", "arc", arm, render.Options{Refs: []string{"parent=[parameters('clusterId')]"}}},
		{"arm-cache", "cache", arm, render.Options{}},
		{"arm-cluster", "cluster", arm, render.Options{}},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, out := exporttest.Export(t, test.target, exporttest.Sample(t, test.sample), test.options)
			exporttest.Golden(t, out)
		})
	}
}

func TestBicepSnippetOfSeveralScopesNamesTheWayOut(t *testing.T) {
	_, _, err := exporttest.Try(t, bicep, exporttest.Sample(t, "scopes"), render.Options{})
	if unsupported, ok := errors.AsType[*render.Unsupported](err); !ok || !strings.Contains(unsupported.Instead, "--out") {
		t.Errorf("got %v, want a pointer to --out", err)
	}
}

func TestBodyKeyThatIsATemplateKeywordIsRefused(t *testing.T) {
	bound := exporttest.Parse(t, zones(1)+"    condition: false\n")
	for _, target := range Targets() {
		_, _, err := exporttest.Try(t, target, bound, render.Options{})
		if unsupported, ok := errors.AsType[*render.Unsupported](err); !ok || unsupported.At.Key() != "condition" {
			t.Errorf("%s: got %v, want condition refused", target.Name, err)
		}
	}
}

func TestAzuresLimitsAreKeptOrNamed(t *testing.T) {
	_, out := exporttest.Export(t, bicep, exporttest.Parse(t, zones(mostResources+1)), render.Options{})
	if outputs := strings.Count(out.Files[0].Text, "\noutput "); outputs != mostOutputs {
		t.Errorf("got %d outputs, want %d", outputs, mostOutputs)
	}
	if notes := strings.Join(out.Notes, "\n"); !strings.Contains(notes, "at most 800 resources") {
		t.Errorf("no note on the limit in %q", notes)
	}
}

func zones(count int) string {
	var file strings.Builder
	file.WriteString("azwiz: 1\nresourceGroup: rg\nresources:\n")
	for i := range count {
		fmt.Fprintf(&file, "  - type: Microsoft.Network/privateDnsZones\n    name: zone%d.example\n    location: global\n", i)
	}
	return file.String()
}
