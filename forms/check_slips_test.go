package forms_test

import (
	"slices"
	"strings"
	"testing"

	"azwiz/forms"
	"azwiz/forms/kinds"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
)

func TestWhatWasNotMeantIsReported(t *testing.T) {
	const pool = "azwiz: 1\nresourceGroup: rg\nresources:\n  - type: Microsoft.ContainerService/managedClusters/agentPools\n    name: a\n"
	const cluster = "azwiz: 1\nresourceGroup: rg\nresources:\n  - type: Microsoft.ContainerService/managedClusters\n    name: a\n    properties:\n      windowsProfile:\n        adminPassword: "
	withParent := func(parent string) string { return pool + "    properties: {count: 1}\n    parent: " + parent }
	with := func(setting string) string {
		return pool + "    parent: aks\n    properties:\n      count: 1\n      " + setting
	}
	engine := forms.NewEngine(schema.NewCatalog(nil), kinds.All()...)
	for text, want := range map[string]string{
		with("tags: {team:data}"):                        "lost-value properties.tags",
		with("tags: {team=data}"):                        "lost-value properties.tags",
		with("tags: {owner: Smith, John}"):               "lost-value properties.tags",
		with("tags:\n        colour: #ff0000"):           "lost-value properties.tags",
		with("upgradeSettings: {maxSurge:1}"):            "lost-value properties.upgradeSettings",
		with(`tags: {empty: , quoted: "a, b", dash: –}`): "",
		with("tags:\n        empty: # none yet"):         "",
		with("vmSize: &size Standard_D4s_v5"):            "",
		with("vmSize: “Standard_D4s_v5”"):                "stray-character properties.vmSize",
		with("vmSize: Standard_D4s_v5\u00a0"):            "stray-character properties.vmSize",
		with("vmSize: var.size"):                         "expression-as-text properties.vmSize",
		withParent("aks–demo"):                           "stray-character parent",
		withParent("aks demo"):                           "cluster-name parent",
		withParent("azurerm_kubernetes_cluster.x.id"):    "expression-as-text parent",
		withParent("$CLUSTER"):                           "expression-as-text parent",
		cluster + "&Hunter2":                             "lost-value properties.windowsProfile.adminPassword",
		cluster + "&Hunter2?Hunter2":                     "lost-value properties.windowsProfile.adminPassword",
		cluster + "#Hunter2":                             "lost-value properties.windowsProfile.adminPassword",
		cluster + "{Hunter2}":                            "wrong-type properties.windowsProfile.adminPassword",
		cluster + "Hunter2-Hunter2":                      "plain-secret properties.windowsProfile.adminPassword",
	} {
		var found []string
		for _, f := range bind(t, engine, text+"\n").Check() {
			if f.Severity != plan.Advice {
				found = append(found, f.Rule+" "+f.Path)
			}
			if strings.Contains(f.Message+f.Fix, "Hunter2") {
				t.Errorf("the secret is repeated: %s %s", f.Message, f.Fix)
			}
		}
		if want == "" && len(found) > 0 || want != "" && !slices.Contains(found, want) {
			t.Errorf("got %q, want %q, for:\n%s", found, want, text)
		}
	}
	for _, start := range []string{"!", "!!", "*", "%", "@", "`", "|", ">", "&Hunter2!"} {
		if _, err := engine.Parse([]byte(cluster + start + "Hunter2\n")); err == nil || strings.Contains(err.Error(), "Hunter2") {
			t.Errorf("a password that starts with %s gives %v", start, err)
		}
	}
}

func TestAmbiguousAssignmentsAreRefused(t *testing.T) {
	engine := forms.NewEngine(schema.NewCatalog(nil), kinds.All()...)
	for _, assignment := range []string{"tags=a=1 b=2", "tags=a=1;b=2", "tags=a=1,a=2", "tags={a:1}", "tags={a: Smith, John}", "size=lots", "size=1,500", "size=0", "size=5000"} {
		if form := newForm(t, engine, "redis"); form.Assign(assignment) == nil {
			t.Errorf("%s gives %s", assignment, form.Main().Values)
		}
	}
}

func TestASizeMeansAtLeastThatMuch(t *testing.T) {
	engine := forms.NewEngine(schema.NewCatalog(nil), kinds.All()...)
	for size, want := range map[string]string{"5": "Balanced_B5", "6 GB": "Balanced_B5", "6.1gb": "Balanced_B10", "250MB": "Balanced_B0", ".5": "Balanced_B0", "0.9 TB": "Balanced_B1000"} {
		expect(t, newForm(t, engine, "redis", "size="+size).At("sku.name").Value(), want)
	}
}
