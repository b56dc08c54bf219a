package terraform

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"azwiz/azure/sandbox"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/internal/exporttest"
)

// azapiArguments are the arguments of azapi_resource that an export may use, by the provider's documentation.
var azapiArguments = []string{"type", "name", "parent_id", "location", "body", "tags", "response_export_values", "locks", "schema_validation_enabled"}

var azapiAttribute = regexp.MustCompile(`azapi_resource\.(\w+)\.`)

// withStandIns turns each azapi_resource into a terraform_data whose input holds its arguments and its attributes.
func withStandIns(t *testing.T, job *render.Job, source string) string {
	t.Helper()
	named := map[string]*plan.Resource{}
	for _, r := range job.Plan.Resources {
		named[strings.Join(job.Words(r), "_")] = r
	}
	file := parse(t, source)
	for _, block := range file.Body().Blocks() {
		if labels := block.Labels(); block.Type() == "resource" && labels[0] == "azapi_resource" {
			block.SetLabels([]string{"terraform_data", labels[1]})
			gatherInput(t, named[labels[1]], block.Body())
		}
	}
	source = azapiAttribute.ReplaceAllString(string(file.Bytes()), "terraform_data.$1.input.")
	return string(hclwrite.Format([]byte(strings.NewReplacer(
		"azapi_resource.", "terraform_data.",
		`data "azapi_client_config" "current" {}`, "",
		"data.azapi_client_config.current.object_id", strconv.Quote(sandbox.Caller),
		"data.azapi_client_config.current.subscription_id", strconv.Quote(sandbox.Subscription),
	).Replace(source))))
}

func gatherInput(t *testing.T, r *plan.Resource, body *hclwrite.Body) {
	t.Helper()
	arguments := map[string]string{}
	for name, attribute := range body.Attributes() {
		if name == "depends_on" {
			continue
		}
		if !slices.Contains(azapiArguments, name) {
			t.Errorf("azapi_resource has no argument %s", name)
		}
		arguments[name] = expression(attribute)
		body.RemoveAttribute(name)
	}
	resourceType, _, _ := strings.Cut(strings.Trim(arguments["type"], `"`), "@")
	way := "providers/" + resourceType
	if levels := strings.Split(resourceType, "/"); len(levels) > 2 || resourceType == document.ResourceGroupType {
		way = levels[len(levels)-1]
	}
	arguments["id"] = fmt.Sprintf(`join("/", [%s, %q, %s])`, arguments["parent_id"], way, arguments["name"])
	paths := value.NewList()
	for _, match := range regexp.MustCompile(`"(.*?)"`).FindAllStringSubmatch(arguments["response_export_values"], -1) {
		paths.Items = append(paths.Items, value.NewString(match[1]))
	}
	arguments["output"] = fmt.Sprintf("jsondecode(%q)", exporttest.Exported(r, paths).JSON())

	input := "input = {\n"
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		input += name + " = " + arguments[name] + "\n"
	}
	set(t, body, input+"}\n")
	body.RemoveBlock(body.FirstMatchingBlock("timeouts", nil))
	if lifecycle := body.FirstMatchingBlock("lifecycle", nil); lifecycle != nil {
		set(t, lifecycle.Body(), "ignore_changes = "+strings.ReplaceAll(expression(lifecycle.Body().GetAttribute("ignore_changes")), "body.", "input.body."))
	}
}

func expression(attribute *hclwrite.Attribute) string {
	return strings.TrimSpace(string(attribute.Expr().BuildTokens(nil).Bytes()))
}

func set(t *testing.T, body *hclwrite.Body, assignment string) {
	t.Helper()
	for name, attribute := range parse(t, assignment).Body().Attributes() {
		body.SetAttributeRaw(name, attribute.Expr().BuildTokens(nil))
	}
}

func parse(t *testing.T, source string) *hclwrite.File {
	t.Helper()
	file, diagnostics := hclwrite.ParseConfig([]byte(source), "main.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatalf("%v in:\n%s", diagnostics, source)
	}
	return file
}

// request is what the azapi provider would make of a stand-in's input.
type request struct {
	typeAndVersion string
	body           *value.Value
}

// standInRequests returns the stand-ins of a plan, by their module's name and their ID in lower case.
func standInRequests(changes []change) map[string]request {
	requests := map[string]request{}
	for _, c := range changes {
		if input := c.Change.After.Member("input"); c.Type == "terraform_data" {
			body := input.Member("body").Clone()
			for _, key := range []string{"location", "tags"} {
				if own := input.Member(key); own != nil {
					body.Put(key, own)
				}
			}
			requests[strings.Split(c.Address, ".")[1]+strings.ToLower(input.Member("id").Literal())] = request{input.Member("type").Literal(), body}
		}
	}
	return requests
}
