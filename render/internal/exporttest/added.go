package exporttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
	"azwiz/internal/shared"
)

// AddedTypes returns a plan for each resource group type of four services that
// no kind covers, with every field set down to a few levels.
func AddedTypes(tb testing.TB) []*plan.Plan {
	tb.Helper()
	bundles := fstest.MapFS{}
	for _, service := range []string{"datafactory", "keyvault", "network", "storage"} {
		paths, err := filepath.Glob(filepath.Join(shared.Path(tb, "azure-types", service), "*", "*", "types.json"))
		Must(tb, err)
		data, err := os.ReadFile(paths[0])
		Must(tb, err)
		compiler := schema.Compiler{Descriptions: true}
		Must(tb, compiler.Add(data))
		bundle, err := compiler.Bundle()
		Must(tb, err)
		bundles["microsoft."+service+schema.BundleSuffix] = &fstest.MapFile{Data: bundle}
	}
	engine := forms.NewEngine(schema.NewCatalog(bundles))
	names, err := engine.Catalog.Names()
	Must(tb, err)

	var plans []*plan.Plan
	for _, name := range names {
		model, err := engine.Model(name, "")
		Must(tb, err)
		if namespace, _, _ := strings.Cut(strings.ToLower(name), "/"); !model.InGroup() || bundles[namespace+schema.BundleSuffix] == nil {
			continue
		}
		const depth = 4
		r := &document.Resource{Type: name, APIVersion: model.Version, Values: filled(model.Type, depth)}
		// The file format takes these keys for itself.
		for _, key := range append([]string{"id", "type"}, document.AddressKeys...) {
			r.Values.Put(key, nil)
		}
		r.Values.Put(document.KeyName, value.NewString("default"))
		// The sandbox takes only real regions.
		if r.Values.Member("location") != nil {
			r.Values.Put("location", value.NewString("westeurope"))
		}
		if parents := strings.Count(name, "/") - 1; parents > 0 {
			r.Values.Put(document.KeyParent, value.NewString(strings.Repeat("/above", parents)[1:]))
		}
		bound, err := engine.Bind(&document.Document{ResourceGroup: "rg", Resources: []*document.Resource{r}})
		Must(tb, err)
		plans = append(plans, bound)
	}
	return plans
}

func filled(t *schema.Type, depth int) *value.Value {
	switch {
	case t.Is(schema.Integer):
		return value.NewInt(1)
	case t.Is(schema.Boolean):
		return value.NewBool(false)
	case len(t.Enum) > 0:
		return value.NewString(t.Enum[0])
	case t.Is(schema.String, schema.Any):
		return value.NewString("[text]")
	case t.Is(schema.Array):
		return value.NewList(filled(t.Element, 0))
	}
	object := value.NewObject()
	for _, p := range t.Properties {
		if depth > 0 && !p.ReadOnly() {
			object.Put(p.Name, filled(p.Type, depth-1))
		}
	}
	return object
}
