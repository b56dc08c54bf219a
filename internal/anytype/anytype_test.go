// Package anytype_test takes every type of Azure's type data through every layer.
package anytype_test

import (
	"os"
	"path/filepath"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"azwiz/azure"
	"azwiz/azure/create"
	"azwiz/azure/sandbox"
	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/schema/schematest"
	"azwiz/forms/value"
	"azwiz/internal/shared"
	"azwiz/render"
	"azwiz/render/targets"
)

var genericTargets = []string{
	"yaml", "terraform", "terraform-azapi", "bicep", "arm", "az",
	"pulumi-ts", "pulumi-python", "pulumi-go", "pulumi-csharp", "pulumi-java", "pulumi-yaml",
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryTypeOfTheSharedData(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(shared.Path(t, "azure-types"), "*", "*", "*", "types.json"))
	if len(paths) == 0 {
		t.Fatal("the folder has no types.json")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		testSource(t, data)
	}
}

func TestEveryOddType(t *testing.T) { testSource(t, schematest.Widgets) }

// testSource leaves the kinds out: a generated value can satisfy a schema, but not their rules.
func testSource(t *testing.T, data []byte) {
	var compiler schema.Compiler
	must(t, compiler.Add(data))
	bundle, err := compiler.Bundle()
	must(t, err)
	entries, err := schema.Contents(bundle)
	must(t, err)
	engine := forms.NewEngine(schematest.Catalog(t, data))
	for _, entry := range entries {
		t.Run(entry.Type+"@"+entry.Version, func(t *testing.T) {
			kind, err := engine.Kind(entry.Type)
			if entry.Scopes&(schema.ResourceGroup|schema.Extension) == 0 && entry.Type != document.ResourceGroupType {
				if err == nil || !strings.Contains(err.Error(), "only resource groups") {
					t.Fatalf("its scope is not refused: %v", err)
				}
				return
			}
			must(t, err)
			form, err := engine.NewForm(kind)
			must(t, err)
			must(t, form.Pin(entry.Version))
			checkOrder(t, form.Rows())
			bound := answer(t, form)
			export(t, bound)
			synctest.Test(t, func(t *testing.T) { createInSandbox(t, bound) }) // so that polling takes no time
		})
	}
}

func checkOrder(t *testing.T, rows []forms.Row) {
	optional := ""
	for _, row := range rows {
		switch {
		case slices.Contains(document.AddressKeys, row.Key):
		case !row.Node.Required():
			optional = row.Key
		case optional != "":
			t.Errorf("%s is required, but comes after %s", row.Key, optional)
		}
	}
}

// answer fills in the address, one of each kind of optional row, and then what
// the findings ask for. It returns the plan of the saved file.
func answer(t *testing.T, form *forms.Form) *plan.Plan {
	model := form.Main().Model
	form.Set("subscription", value.NewString(sandbox.Subscription))
	form.Set("resourceGroup", value.NewString("rg-any"))
	if model.HasParent() {
		form.Set("parent", value.NewString(parentID(model.Schema.Name)))
	}
	shapes := map[forms.Shape]bool{}
	for _, row := range form.Rows() {
		// Pulumi's generic resource takes only some of the keys beside properties.
		optional := !row.Node.Required() && !shapes[row.Shape] && strings.HasPrefix(row.Key, "properties.")
		if row.Value == nil && form.Since(row) == "" && (optional || row.Node.Required()) {
			shapes[row.Shape] = shapes[row.Shape] || optional
			form.Set(row.Key, sampleAt(row.Node))
		}
	}
	for range 10 {
		for _, f := range form.Findings() {
			if f.Rule != "required" {
				continue
			}
			if len(form.Trail(f.Path)) == 0 && f.Repair == nil {
				t.Fatalf("no row can answer %s", f.Path)
			}
			form.Set(f.At.Path().String(), sampleAt(f.At))
		}
	}
	redacted, _, err := form.Workspace.Plan().Redacted()
	must(t, err)
	text, err := redacted.Document.Marshal()
	must(t, err)
	doc, err := form.Workspace.Engine.Parse(text)
	must(t, err)
	bound, err := form.Workspace.Engine.Bind(doc)
	must(t, err)
	for _, f := range bound.Check() {
		if f.Severity == plan.Error && !f.Retired {
			t.Fatalf("%s: %s %s\n%s", f.Path, f.Message, f.Fix, text)
		}
	}
	if !doc.Equal(redacted.Document) {
		t.Fatalf("it does not read back:\n%s", text)
	}
	return bound
}

func parentID(resourceType string) string {
	at := document.Address{Subscription: sandbox.Subscription, ResourceGroup: "rg-any"}.Group()
	var lineage []string
	for t := document.ParentType(resourceType); t != ""; t = document.ParentType(t) {
		lineage = slices.Insert(lineage, 0, t)
	}
	if len(lineage) == 0 {
		lineage = []string{"Microsoft.Web/sites"}
	}
	for _, t := range lineage {
		at, _ = at.Place(t, "default") // the lineage is in order
	}
	return at.ID()
}

func sample(t *schema.Type) *value.Value {
	least := int64(1)
	if t.Min != nil {
		least = max(least, *t.Min)
	}
	switch {
	case len(t.Enum) > 0:
		return value.NewString(t.Enum[0])
	case t.Is(schema.Boolean):
		return value.NewBool(true)
	case t.Is(schema.Integer):
		return value.NewInt(least)
	case t.Is(schema.Array):
		list := value.NewList()
		for range least {
			list.Items = append(list.Items, sample(t.Element))
		}
		return list
	case t.IsMap():
		return value.NewObject(value.Member{Key: "key", Value: sample(t.Element)})
	case t.Is(schema.Object):
		return value.NewObject()
	}
	text := strings.Repeat("a", int(max(least, 3)))
	if pattern, err := syntax.Parse(t.Pattern, syntax.Perl); err == nil && !schema.Matches(t.Pattern, text) {
		text = shortestMatch(pattern)
	}
	return value.NewString(text)
}

func shortestMatch(pattern *syntax.Regexp) string {
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpCharClass:
		return string(min(pattern.Rune[len(pattern.Rune)-1], 'z'))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return shortestMatch(pattern.Sub[0])
	case syntax.OpRepeat:
		return strings.Repeat(shortestMatch(pattern.Sub[0]), pattern.Min)
	case syntax.OpConcat:
		var text string
		for _, part := range pattern.Sub {
			text += shortestMatch(part)
		}
		return text
	}
	return ""
}

func export(t *testing.T, bound *plan.Plan) {
	for _, name := range genericTargets {
		target, err := targets.Find(name)
		must(t, err)
		job, err := render.NewJob(bound, render.Options{})
		must(t, err)
		output, err := job.Run(target)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if text := output.Files[0].Text; !strings.Contains(text, bound.Resources[0].Name()) && bound.Resources[0].Name() != document.Singleton {
			t.Errorf("%s lacks the name:\n%s", name, text)
		}
	}
}

func createInSandbox(t *testing.T, bound *plan.Plan) {
	r, cloud := bound.Resources[0], sandbox.New()
	if parent, nested := r.Address.Parent(); nested {
		cloud.Assume(parent)
	} else if !r.Is(document.ResourceGroupType) {
		cloud.Assume(r.Address.Group())
	}
	client, err := azure.NewClient(cloud.Options())
	must(t, err)
	requests, err := create.Requests(client, bound, create.Inputs{Caller: sandbox.Caller, Getenv: func(string) string { return "secret" }})
	must(t, err)
	creator := create.Creator{Client: client}
	sites, err := creator.Survey(t.Context(), requests)
	must(t, err)
	if result := creator.Run(t.Context(), sites)[0]; result.Status != create.Created {
		t.Errorf("it is %s: %v", result.Status, result.Failure)
	}
}

// sampleAt is sample, with a real region where one is wanted, since the sandbox refuses any other.
func sampleAt(n *plan.Node) *value.Value {
	if n.Depth() == 1 && n.Key() == "location" {
		return value.NewString("westeurope")
	}
	return sample(n.Type())
}
