package forms_test

import (
	"slices"
	"strings"
	"testing"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

const (
	priority = "properties.scaleSetPriority"
	eviction = "properties.scaleSetEvictionPolicy"
)

func TestUnsetIsNotTheDefault(t *testing.T) {
	form := newForm(t, builtIn, "node-pool", "properties.enableFIPS=false", "properties.count=0", "properties.messageOfTheDay=")
	if n := form.At(priority); n.IsSet() || n.Effective() != "Regular" {
		t.Errorf("the priority is %v, in effect %s", n.Value(), n.Effective())
	}
	for key, want := range map[string]string{"enableFIPS": "false", "count": "0", "messageOfTheDay": `""`} {
		if got := string(form.At("properties." + key).Value().JSON()); got != want {
			t.Errorf("%s is %s", key, got)
		}
	}
	must(t, form.Assign("properties.count="+plan.Unset))
	expect(t, form.At("properties.count").Value(), "")
}

func TestAnAnswerIsLeftOutAndReturns(t *testing.T) {
	form := newForm(t, builtIn, "node-pool")
	form.Set(priority, value.NewString("Spot"))
	form.Set(eviction, value.NewString("Deallocate"))
	form.Set(priority, value.NewString("Regular"))
	if row, _ := form.Row(eviction); !row.LeftOut() || !row.Visible() || row.Unmet == nil {
		t.Errorf("the row is %+v", row)
	}
	expect(t, form.At(eviction).Value(), "")
	form.Set(priority, value.NewString("Spot"))
	expect(t, form.At(eviction).Value(), "Deallocate")
}

func TestAValueFromAFileIsFlaggedNotDropped(t *testing.T) {
	form := formsOf(t, builtIn, fileHead+poolItem+"      scaleSetPriority: Spot\n      scaleSetEvictionPolicy: Deallocate\n      mystery: 1\n")[0]
	form.Set(priority, nil)
	expect(t, form.At(eviction).Value(), "Deallocate")
	expect(t, form.At("properties.mystery").Value(), "1")
	i := slices.IndexFunc(form.Findings(), func(f plan.Finding) bool { return f.Path == eviction })
	if i < 0 || !form.Workspace.Repair(form.Findings()[i]) {
		t.Fatalf("no repair is offered: %v", form.Findings())
	}
	expect(t, form.At(eviction).Value(), "")
}

func TestAPreviewFieldMovesTheResourceAndBack(t *testing.T) {
	form := newForm(t, builtIn, "node-pool")
	stable := form.Main().APIVersion
	i := slices.IndexFunc(form.Rows(), func(r forms.Row) bool { return r.Shape == forms.ShapeToggle && r.Unmet == nil && form.Since(r) != "" })
	if i < 0 {
		t.Fatal("no toggle is in preview only")
	}
	row := form.Rows()[i]
	form.Set(row.Key, value.NewBool(true))
	if got := form.Main().APIVersion; got != form.Since(row) || len(form.Notices()) != 1 || !form.At(row.Key).On() {
		t.Errorf("%s gives version %s, and says %v", row.Key, got, form.Notices())
	}
	form.Set(row.Key, nil)
	if got := form.Main().APIVersion; got != stable || len(form.Notices()) > 0 {
		t.Errorf("it stays at %s", got)
	}
}

func TestPresetsStack(t *testing.T) {
	form := newForm(t, builtIn, "node-pool")
	must(t, form.Apply(
		&forms.Preset{Set: []string{"properties.vmSize=A", "properties.maxPods=30", "properties.nodeTaints=a", "properties.tags=a=1,b=1"}, Suggest: []string{"properties.count=1"}},
		&forms.Preset{Set: []string{"properties.maxPods=50", "properties.nodeTaints=b,a", "properties.tags=b=2"}, Suggest: []string{"properties.vmSize=B", "properties.count=2"}},
	))
	for key, want := range map[string]string{"vmSize": "A", "maxPods": "50", "nodeTaints": "[a, b]", "tags": `{a: "1", b: "2"}`, "count": "1"} {
		expect(t, form.At("properties."+key).Value(), want)
	}
}

func TestAssign(t *testing.T) {
	for assignment, want := range map[string]string{
		"PROPERTIES.ORCHESTRATORVERSION=1.30":        `{orchestratorVersion: "1.30"}`,
		"properties.nodeLabels.example.com/team=a=b": "{nodeLabels: {example.com/team: a=b}}",
		`properties.nodeLabels["a=b"]=010`:           `{nodeLabels: {a=b: "010"}}`,
		"properties.availabilityZones=1, 2":          `{availabilityZones: ["1", "2"]}`,
		"properties.vnetSubnetID={ref: net}":         "{vnetSubnetID: {ref: net}}",
		"properties.count":                           "write it as PATH=VALUE",
		"properties.nodeTaints[1]=a":                 "skips an item",
		"properties.nodeTaints.a=b":                  "is a list",
		"properties.count.a=1":                       "is of type integer",
		"properties.provisioningState=x":             "read-only",
		"properties.tags={a: 1, a: 2}":               "duplicate key",
		"cache:name=x":                               "no resource labelled",
	} {
		form := newForm(t, builtIn, "node-pool")
		if err := form.Assign(assignment); err == nil {
			expect(t, form.Workspace.Store(nil, form)().Forms[0].Parts[0].Answers.Member("properties"), want)
		} else if !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", assignment, err)
		}
	}
}

func rowKeys(rows []forms.Row) string {
	var keys []string
	for _, row := range rows {
		keys = append(keys, strings.TrimPrefix(row.Key, "properties."))
	}
	return strings.Join(keys, " ")
}

func TestAFormFromTheSchemaAlone(t *testing.T) {
	engine := withWidgets(t)
	form := newForm(t, engine, "Contoso.Works/widgets")
	under := func(key string) string {
		return rowKeys(slices.DeleteFunc(slices.Clone(form.Rows()), func(r forms.Row) bool { return !strings.HasPrefix(r.Key, key) }))
	}
	recursive, _ := form.Row("properties.rule.not")
	before := under("properties.store")
	form.Set(`properties.store["odata.type"]`, value.NewString("Blob"))
	form.Set("properties.store.url", value.NewString("u"))
	form.Set(`properties.store["odata.type"]`, value.NewString("Disk"))
	for _, c := range [][2]string{
		{rowKeys(form.Rows()[:5]), "name resourceGroup subscription location tier"},
		{rowKeys(form.Children(recursive)), "rule.not.all rule.not.match rule.not.not"},
		{before, `store["odata.type"] store.note`},
		{under("properties.store"), `store["odata.type"] store.note store.sizeGB`},
		{form.At("properties.store").Value().String(), "{odata.type: Disk}"},
		{form.At(`properties.store["odata.type"]`).Help(), "Where the data lives."},
		{newForm(t, engine, "Contoso.Works/widgets/services").Main().Values.String(), "{name: default, properties: {}}"},
		{rowKeys(newForm(t, engine, "Contoso.Works/widgets/config", "name=web").Rows()), "name parent resourceGroup subscription version"},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %s\nwant %s", c[0], c[1])
		}
	}
	if _, err := engine.Kind("Contoso.Works/plans"); err == nil || !strings.Contains(err.Error(), "only resource groups") {
		t.Errorf("a subscription's type gives %v", err)
	}
}

func TestSearchFindsARowByAnyOfItsNames(t *testing.T) {
	form := newForm(t, builtIn, "node-pool")
	inLists := slices.DeleteFunc(form.Settings(false), func(r forms.Row) bool { return !strings.Contains(r.Key, "[") })
	index := forms.NewIndex(append(inLists, form.Rows()...))
	for _, query := range []string{"size", "vmSize", "vm_size", "--node-vm-size", "VM size"} {
		if hits := index.Search(query); len(hits) == 0 || hits[0].Key != "properties.vmSize" {
			t.Errorf("%s finds %s", query, rowKeys(hits))
		}
	}
}

func TestAnUnansweredAddressIsReportedOnce(t *testing.T) {
	form := newForm(t, builtIn, "redis", "endpoint=yes")
	var missing []string
	for _, f := range form.Findings() {
		if f.Severity == plan.Error && slices.Contains([]string{"name", "location", "resourceGroup"}, f.Path) {
			missing = append(missing, form.KeyOf(f.At))
		}
	}
	if got := strings.Join(missing, " "); got != "name resourceGroup location" {
		t.Errorf("got %s", got)
	}
}

func TestSettingsListTheFieldsOfEveryVariant(t *testing.T) {
	engine := withWidgets(t)
	stores := slices.DeleteFunc(newForm(t, engine, "Contoso.Works/widgets").Settings(false), func(r forms.Row) bool { return !strings.HasPrefix(r.Key, "properties.store") })
	if got := rowKeys(stores); got != `store["odata.type"] store.note store.accountKey store.url store.sizeGB` {
		t.Errorf("got %s", got)
	}
	// These variants each have properties, of another type.
	if got := rowKeys(newForm(t, engine, "Contoso.Works/widgets/config").Settings(false)); got != "name properties version" {
		t.Errorf("got %s", got)
	}
}
