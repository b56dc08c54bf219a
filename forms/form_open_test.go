package forms_test

import (
	"testing"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

func TestOpeningAFileChangesNothing(t *testing.T) {
	for _, path := range append(examples(t), "testdata/az/aks-show.json", "testdata/az/redisenterprise-show.json", "testdata/az/aksarc-show.json") {
		for _, task := range tasksOf(t, builtIn, readFile(t, path)) {
			form, err := builtIn.Edit(task)
			must(t, err)
			if got := form.Document(); !got.Equal(task.Resources[0].Plan.Document) {
				t.Errorf("%s becomes %s", path, got.Value())
			}
		}
	}
}

const clusterAndPool = fileHead + `  - {type: Microsoft.ContainerService/managedClusters, label: aks, name: prod, location: westeurope}
  - type: Microsoft.ContainerService/managedClusters/agentPools
    parent: {ref: aks}
    name: batch
    properties: {count: 2, powerState: {code: Stopped}}
`

func TestEditingOneResourceLeavesTheOthers(t *testing.T) {
	tasks := tasksOf(t, builtIn, clusterAndPool)
	form, err := builtIn.Edit(tasks[1])
	must(t, err)
	form.Put("properties.count", value.NewInt(5))
	doc := form.Document()
	expect(t, doc.Resources[1].Values.At("properties.count"), "5")
	if len(doc.Resources) != 2 || !doc.Resources[0].Equal(tasks[0].Resources[0].Resource) {
		t.Errorf("the file becomes %s", doc.Value())
	}
}

func TestACopyLosesItsNameAndStateButNotItsParent(t *testing.T) {
	form, err := builtIn.Copy(tasksOf(t, builtIn, clusterAndPool)[1])
	must(t, err)
	for key, want := range map[string]string{"name": "", "properties.powerState": "", "properties.count": "2", "parent": "prod"} {
		expect(t, form.At(key).Value(), want)
	}
	if got := form.Document(); len(got.Resources) != 1 || got.ResourceGroup != "rg" {
		t.Errorf("the copy is %s", got.Value())
	}
}

func TestACopyOfEachExampleNeedsOnlyAName(t *testing.T) {
	for _, path := range append(examples(t), "testdata/az/aks-nodepool-show.json", "testdata/az/redisenterprise-show.json") {
		form, err := builtIn.Copy(tasksOf(t, builtIn, readFile(t, path))[0])
		must(t, err)
		must(t, form.Assign("name=kubernetes"))
		for _, f := range form.Findings() {
			if f.Severity == plan.Error {
				t.Errorf("%s: %s: %s", path, f.Path, f.Message)
			}
		}
	}
}

func TestACopyLeavesOutWhatBelongsToTheOriginal(t *testing.T) {
	spec := &plan.Spec{Type: "Microsoft.ContainerService/managedClusters", Noun: "cluster", Fields: func() []plan.Field {
		return []plan.Field{{Path: "properties.nodeResourceGroup", NotCopied: func(n *plan.Node) bool { return n.Resource().Live }}}
	}}
	engine := forms.NewEngine(builtIn.Catalog, &forms.Kind{Name: "cluster", Parts: []forms.Part{{Label: "cluster", Spec: spec}}})
	form, err := engine.Copy(tasksOf(t, engine, readFile(t, "testdata/az/aks-show.json"))[0])
	must(t, err)
	expect(t, form.At("properties.nodeResourceGroup").Value(), "")
	expect(t, form.At("properties.dnsPrefix").Value(), "aks-demo")
}
