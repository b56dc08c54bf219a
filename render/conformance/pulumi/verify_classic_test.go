package pulumi_test

import (
	"strconv"
	"strings"

	"azwiz/azure/sandbox"
	"azwiz/forms/value"
	"azwiz/forms/words"
	"azwiz/render/azurerm"
	"azwiz/render/conformance/corpus"
)

// verifyClassic checks that each resource has azurerm's arguments. What azurerm
// then sends is the business of the Terraform checks.
func (r *run) verifyClassic() {
	var resources []*azurerm.Resource
	for _, result := range azurerm.NewMapping(r.job).Results {
		r.named[result.Source] = r.calls[len(resources)].Name.Kebab()
		resources = append(resources, result.Resources...)
	}
	for i, resource := range resources {
		r.verifyOptions(r.calls[i], r.evaluate(resource.ImportID).Text, resource.DependsOn)
		if len(r.calls[i].IgnoreChanges) != len(resource.IgnoreChanges) {
			r.Errorf("%s ignores changes to %v, want %v", resource.Source.Title(), r.calls[i].IgnoreChanges, resource.IgnoreChanges)
		}
		inputs := r.inputs(r.records[r.calls[i].Name.Kebab()])
		for _, d := range corpus.Diff(r.arguments(resource.Body, inputs), inputs) {
			r.Errorf("%s: %s", resource.Source.Title(), d)
		}
	}
}

// arguments evaluates a block, taking from got only the spelling of each name and whether one value is put in a list.
func (r *run) arguments(block azurerm.Block, got *value.Value) *value.Value {
	singular := func(name string) string { return strings.TrimRight(words.Squash(name), "iesy") }
	want := value.NewObject()
	for _, setting := range block {
		key := keyLike(got, setting.Name, singular)
		counterpart := got.Member(key)
		v := r.evaluate(setting.Value)
		for i, inner := range setting.Blocks {
			if counterpart.Is(value.List) {
				v.Items = append(v.Items, r.arguments(inner, counterpart.Child(value.Index(i))))
			} else {
				v.Items = append(v.Items, r.arguments(inner, counterpart))
			}
		}
		if len(v.Items) == 1 && !counterpart.Is(value.List) {
			v = v.Items[0]
		}
		want.Put(key, v)
	}
	return want
}

// evaluate returns a value as the provider would get it. No value is an empty list.
func (r *run) evaluate(v azurerm.Value) *value.Value {
	result := value.NewList()
	switch v := v.(type) {
	case azurerm.Text:
		return value.NewString(string(v))
	case azurerm.Int:
		return value.NewInt(int64(v))
	case azurerm.Float:
		return &value.Value{Kind: value.Number, Text: strconv.FormatFloat(float64(v), 'g', -1, 64)}
	case azurerm.Bool:
		return value.NewBool(bool(v))
	case azurerm.Secret:
		return value.NewString(corpus.Secret(string(v)))
	case azurerm.Caller:
		return value.NewString(sandbox.Caller)
	case azurerm.Reference:
		return value.NewString(map[string]string{"id": v.To.Address.ID(), "name": v.To.Name()}[v.Attribute])
	case azurerm.List:
		for _, item := range v {
			result.Items = append(result.Items, r.evaluate(item))
		}
	case azurerm.Map:
		result = value.NewObject()
		for _, entry := range v {
			result.Put(entry.Key, r.evaluate(entry.Value))
		}
	case azurerm.Template:
		result = value.NewString("")
		for _, part := range v {
			result.Text += r.evaluate(part).Text
		}
	}
	return result
}
