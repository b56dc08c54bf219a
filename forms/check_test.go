package forms_test

import (
	"fmt"
	"strings"
	"testing"

	"azwiz/forms"
	"azwiz/forms/kinds"
	"azwiz/forms/plan"
)

func TestChecksFromTheSchemaAlone(t *testing.T) {
	engine := withWidgets(t)
	for properties, want := range map[string]string{
		"cpu: 0.25, bytes: 9223372036854775807, port: http, title: Zoë": "",
		"cpu: 4.5":                                     "error range properties.cpu",
		"bytes: 9223372036854775808":                   "error range properties.bytes",
		"retries: many":                                "error wrong-type properties.retries",
		"colour: Green":                                "warning unknown-value properties.colour",
		"title: '42'":                                  "error pattern properties.title",
		"provisioningState: x":                         "warning read-only properties.provisioningState",
		"rule: {not: {all: [{mach: x}]}}":              "error unknown-field properties.rule.not.all[0].mach",
		"store: {sizeGB: 1}":                           `error required properties.store["odata.type"]`,
		"store: {odata.type: Disk}":                    "error required properties.store.sizeGB",
		"store: {odata.type: Tape}":                    `error unknown-value properties.store["odata.type"]`,
		"store: {odata.type: Blob, url: u, sizeGB: 1}": "error unknown-field properties.store.sizeGB",
		"pin: {env: not a name}":                       "error env-name properties.pin",
		"extra: {a: {env: NOT_A NAME}}":                "error env-name properties.extra.a",
		"pin: {ref: nobody}":                           "error unknown-ref properties.pin",
	} {
		expectFindings(t, bind(t, engine, fileHead+"- {type: Contoso.Works/widgets, name: abc, location: x, properties: {tier: Free, "+properties+"}}").Check(), want)
	}
	expectFindings(t, bind(t, engine, fileHead+"- {type: Contoso.Works/widgets, name: -ab}").Check(), "error required properties.tier; error pattern name; warning no-location location")
	expectFindings(t, bind(t, engine, fileHead+"- {type: Contoso.Works/widgets, name: abc, allow: [required, no-location]}").Check(), "")
}

func TestWhatAFileLacks(t *testing.T) {
	const cache = fileHead + "- {type: Microsoft.Cache/redisEnterprise, apiVersion: 2025-07-01, name: c, location: westeurope"
	errorsIn := func(text string) plan.Findings {
		return bind(t, builtIn, text).Check().Without(func(f plan.Finding) bool { return f.Severity != plan.Error })
	}
	expectFindings(t, errorsIn(cache+", sku: {name: Balanced_B5}}"), "error required properties.publicNetworkAccess")
	noSKU := errorsIn(cache + ", properties: {publicNetworkAccess: Enabled}}")
	expectFindings(t, noSKU, "error required sku")
	if !strings.Contains(noSKU[0].Fix, "sku.name") {
		t.Errorf("the fix is %s", noSKU[0].Fix)
	}
	if orphan := errorsIn(fileHead + strings.Replace(poolItem, "    parent: aks\n", "", 1)); orphan[0].Fix != "Set parent to its name or ID." {
		t.Errorf("the fix is %s", orphan[0].Fix)
	}
}

func TestAnotherToolsSpellingOfAChoiceIsAnError(t *testing.T) {
	expectFindings(t, bind(t, builtIn, fileHead+poolItem+"      osSKU: azure-linux\n").Check(), "error unknown-value properties.osSKU")
}

func TestDidYouMean(t *testing.T) {
	engine := forms.NewEngine(builtIn.Catalog, kinds.All()...)
	engine.Names = func(_, pattern string) []plan.Name {
		if pattern == "properties.scaleSetPriority" {
			return []plan.Name{{Tool: "terraform", Name: "priority"}}
		}
		return nil
	}
	for key, meant := range map[string]string{
		"maxPod": "maxPods", "max_pods": "maxPods", "priority": "scaleSetPriority", "node-vm-size": "vmSize", "maxSurge": "upgradeSettings.maxSurge",
	} {
		finding := bind(t, engine, fileHead+poolItem+"      "+key+": 1\n").Check().BySeverity()[0]
		if finding.Rule != "unknown-field" || finding.Line != 12 || finding.Fix != "Did you mean properties."+meant+"?" {
			t.Errorf("%s: line %d, %s", key, finding.Line, finding.Fix)
		}
		if got, err := newForm(t, engine, "node-pool").Resolve("properties." + key); got != "properties."+meant && !strings.HasSuffix(fmt.Sprint(err), "did you mean properties."+meant+"?") {
			t.Errorf("--set %s: %v", key, err)
		}
	}
}

func repeated(count int, item func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(item(i))
	}
	return text.String()
}

// BenchmarkFile runs each shape of file at two sizes. The larger should cost about ten times the smaller.
func BenchmarkFile(b *testing.B) {
	pool := func(i int) string {
		return strings.NewReplacer("aks", fmt.Sprint("aks", i/50), "batch", fmt.Sprint("p", i)).Replace(poolItem)
	}
	for _, shape := range []struct {
		name, start string
		size        int
		item        func(i int) string
	}{
		{"pools", "", 1000, pool},
		{"unknown-refs", "", 1000, func(i int) string {
			return pool(i) + fmt.Sprintf("      podSubnetID: {ref: x%d}\n    label: p%[1]d\n", i)
		}},
		{"labels", poolItem + "      nodeLabels:\n", 10_000, func(i int) string { return fmt.Sprintf("        k%d: v\n", i) }},
		{"unknown-keys", poolItem, 10_000, func(i int) string { return fmt.Sprintf("      k%d: v\n", i) }},
	} {
		for _, size := range []int{shape.size, 10 * shape.size} {
			text := fileHead + shape.start + repeated(size, shape.item)
			b.Run(fmt.Sprintf("check/%s/%d", shape.name, size), func(b *testing.B) {
				for b.Loop() {
					bind(b, builtIn, text).Check()
				}
			})
			b.Run(fmt.Sprintf("write/%s/%d", shape.name, size), func(b *testing.B) {
				for b.Loop() {
					redacted, _, err := bind(b, builtIn, text).Redacted()
					must(b, err)
					_, err = redacted.Document.Marshal()
					must(b, err)
				}
			})
		}
	}
}
