package terraform

import (
	"cmp"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"azwiz/forms/plan"

	ctyjson "github.com/zclconf/go-cty/cty/json"

	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/internal/exporttest"
)

func parse(t *testing.T, source string) *hclsyntax.Body {
	t.Helper()
	file, diagnostics := hclsyntax.ParseConfig([]byte(source), mainFile, hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatalf("%v in:\n%s", diagnostics, source)
	}
	if formatted := string(hclwrite.Format([]byte(source))); formatted != source {
		t.Errorf("not formatted:\n%s", source)
	}
	return file.Body.(*hclsyntax.Body)
}

// expectRequests evaluates each azapi_resource with only those before it in scope, and compares it with its resource.
func expectRequests(t *testing.T, bound *plan.Plan) {
	t.Helper()
	job, out := exporttest.Export(t, target("terraform-azapi"), bound, render.Options{Comments: true})
	secrets, resources := job.Secrets(), job.Plan.Ordered()
	variables, created := map[string]cty.Value{}, map[string]cty.Value{}
	client := cty.ObjectVal(map[string]cty.Value{"subscription_id": cty.StringVal(exporttest.Subscription), "object_id": cty.StringVal(exporttest.Caller)})
	for _, block := range parse(t, out.Files[0].Text).Blocks {
		switch block.Type {
		case "variable":
			variables[block.Labels[0]], secrets = cty.StringVal(exporttest.Secret(secrets[0])), secrets[1:]
		case "resource":
			arguments := evaluate(t, block, map[string]cty.Value{
				"var": cty.ObjectVal(variables), azapiResource: cty.ObjectVal(created),
				"data": cty.ObjectVal(map[string]cty.Value{"azapi_client_config": cty.ObjectVal(map[string]cty.Value{"current": client})}),
			})
			expectRequest(t, resources[0], arguments)
			created[block.Labels[1]] = cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal(exporttest.Address(resources[0]).ID()), "output": exported(t, resources[0], arguments)})
			resources = resources[1:]
		}
	}
	if len(resources) > 0 {
		t.Errorf("%s is missing", resources[0].Title())
	}
}

// exported returns an azapi resource's output.
func exported(t *testing.T, r *plan.Resource, arguments *value.Value) cty.Value {
	t.Helper()
	var output ctyjson.SimpleJSONValue
	exporttest.Must(t, output.UnmarshalJSON(exporttest.Exported(r, arguments.Member("response_export_values")).JSON()))
	return output.Value
}

func evaluate(t *testing.T, block *hclsyntax.Block, scope map[string]cty.Value) *value.Value {
	t.Helper()
	arguments := map[string]cty.Value{}
	for name, attribute := range block.Body.Attributes {
		v, diagnostics := attribute.Expr.Value(&hcl.EvalContext{Variables: scope, Functions: map[string]function.Function{"tostring": stdlib.MakeToFunc(cty.String)}})
		if diagnostics.HasErrors() {
			t.Fatal(diagnostics)
		}
		arguments[name] = v
	}
	text, err := ctyjson.SimpleJSONValue{Value: cty.ObjectVal(arguments)}.MarshalJSON()
	exporttest.Must(t, err)
	parsed, err := value.ParseJSON(text)
	exporttest.Must(t, err)
	return parsed
}

func expectRequest(t *testing.T, r *plan.Resource, arguments *value.Value) {
	t.Helper()
	body := arguments.Member("body")
	body.Put("location", cmp.Or(arguments.Member("location"), body.Member("location")))
	body.Put("tags", cmp.Or(arguments.Member("tags"), body.Member("tags")))
	if want := exporttest.Body(r); !body.Equal(want) || arguments.Member("type").Text != r.Type+"@"+r.APIVersion {
		t.Errorf("%s:\n got %s %s\nwant %s", r.Type, arguments.Member("type").Text, body.JSON(), want.JSON())
	}
	id := exporttest.Address(r).ID()
	way, below := strings.CutPrefix(strings.ToLower(id), strings.ToLower(arguments.Member("parent_id").Text)+"/")
	oneLevel := strings.Count(way, "/") == 1 || strings.HasPrefix(way, "providers/") && strings.Count(way, "/") == 3
	if !below || !oneLevel || arguments.Member("name").Text != r.Name() {
		t.Errorf("%s is named %s under %s", id, arguments.Member("name").Text, arguments.Member("parent_id").Text)
	}
}

func TestAzapiSendsTheSamples(t *testing.T) {
	for _, name := range exporttest.Names() {
		t.Run(name, func(t *testing.T) { expectRequests(t, exporttest.Sample(t, name)) })
	}
}

func TestAzapiFollowsLinks(t *testing.T) {
	for _, name := range exporttest.LinkedNames() {
		t.Run(name, func(t *testing.T) {
			expectRequests(t, exporttest.Linked(t, name))
			expectRequests(t, exporttest.WithoutSubscription(t, exporttest.Linked(t, name)))
		})
	}
}

func TestAzapiSendsTypesThatNoKindCovers(t *testing.T) {
	for _, bound := range exporttest.AddedTypes(t) {
		expectRequests(t, bound)
	}
}

func TestAzapiKeepsEveryDigit(t *testing.T) {
	expectRequests(t, exporttest.Parse(t, header+pool+"name: a, properties: {spotMaxPrice: 0.00001, count: 9007199254740993, kubeletConfig: {podMaxPids: -1}}}"))
}
