package pulumi_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"azwiz/render/internal/exporttest"
	"azwiz/render/pulumi/languages"
	"azwiz/render/pulumi/sdk"
)

func packages() []*sdk.Package { return []*sdk.Package{sdk.Native(), sdk.Classic()} }

// packageSchema derives a Pulumi package schema from a table, and so from the
// real TypeScript SDK. Each call binds it anew, since the generators change it.
func packageSchema(tb testing.TB, p *sdk.Package) *schema.Package {
	tb.Helper()
	text := schema.PropertySpec{TypeSpec: schema.TypeSpec{Type: "string"}}
	client := &schema.ObjectTypeSpec{
		Type: "object", Required: []string{"objectId", "subscriptionId"},
		Properties: map[string]schema.PropertySpec{"objectId": text, "subscriptionId": text},
	}
	spec := schema.PackageSpec{
		Name: p.Name, Version: p.Version, Language: languageSettings(p),
		Provider:  schema.ResourceSpec{InputProperties: objectSpec(p, &sdk.Provider().Object).Properties},
		Functions: map[string]schema.FunctionSpec{token(p, sdk.Name(p.ClientModule+".getClientConfig")): {Outputs: client}},
		Resources: map[string]schema.ResourceSpec{},
		Types:     map[string]schema.ComplexTypeSpec{},
	}
	for _, class := range p.Classes {
		inputs := objectSpec(p, &class.Object)
		outputs := outputsSpec(p, spec.Types, class.Name, class.Readable)
		spec.Resources[token(p, class.Name)] = schema.ResourceSpec{ObjectTypeSpec: outputs, InputProperties: inputs.Properties, RequiredInputs: inputs.Required}
	}
	for name, object := range p.Objects {
		spec.Types[token(p, name)] = schema.ComplexTypeSpec{ObjectTypeSpec: objectSpec(p, object)}
		if _, isClass := spec.Resources[token(p, name)]; object.Shadowed && !isClass {
			spec.Resources[token(p, name)] = schema.ResourceSpec{}
		}
	}
	for name, members := range p.Enums {
		enum := schema.ComplexTypeSpec{ObjectTypeSpec: schema.ObjectTypeSpec{Type: "string"}}
		for _, member := range members {
			enum.Enum = append(enum.Enum, schema.EnumValueSpec{Name: member.Name, Value: member.Value})
		}
		spec.Types[token(p, name)] = enum
	}
	bound, diagnostics, err := schema.BindSpec(spec, &loader{}, schema.ValidationOptions{})
	exporttest.Must(tb, err)
	if diagnostics.HasErrors() {
		tb.Fatal(diagnostics.Errs())
	}
	return bound
}

// outputsSpec returns an object that has the first step of each way, and adds to types the objects below it.
func outputsSpec(p *sdk.Package, types map[string]schema.ComplexTypeSpec, owner sdk.Name, ways [][]sdk.Step) schema.ObjectTypeSpec {
	spec := schema.ObjectTypeSpec{Type: "object", Properties: map[string]schema.PropertySpec{}}
	below := map[sdk.Step][][]sdk.Step{}
	for _, way := range ways {
		rest := way[1:]
		if way[0].Kind == sdk.Map {
			rest = way[2:]
		}
		below[way[0]] = append(below[way[0]], rest)
	}
	for step, rests := range below {
		t := sdk.Type(step.Kind)
		if step.Kind == sdk.Struct || step.Kind == sdk.Map {
			name := owner + sdk.Name(languages.Pascal(step.Name)+"Value")
			types[token(p, name)] = schema.ComplexTypeSpec{ObjectTypeSpec: outputsSpec(p, types, name, rests)}
			t = sdk.Struct.Of(string(name))
			if step.Kind == sdk.Map {
				t = sdk.Map.Of(string(t))
			}
		}
		spec.Properties[step.Name] = (schema.PropertySpec{TypeSpec: typeSpec(p, t)})
		if !step.Optional {
			spec.Required = append(spec.Required, step.Name)
		}
	}
	slices.Sort(spec.Required)
	return spec
}

func languageSettings(p *sdk.Package) map[string]schema.RawMessage {
	namespaces := map[string]string{"azure": "Azure", "azure-native": "AzureNative"}
	for module, namespace := range p.Namespaces {
		namespaces[module] = namespace
	}
	encoded, _ := json.Marshal(namespaces)
	return map[string]schema.RawMessage{
		"csharp": fmt.Appendf(nil, `{"namespaces": %s}`, encoded),
		"go":     fmt.Appendf(nil, `{"importBasePath": %q}`, "programs/"+goName(p)),
	}
}

func goName(p *sdk.Package) string { return strings.ReplaceAll(p.Name, "-", "") }

func token(p *sdk.Package, name sdk.Name) string {
	return p.Name + ":" + name.Module() + ":" + name.Base()
}

func objectSpec(p *sdk.Package, object *sdk.Object) schema.ObjectTypeSpec {
	spec := schema.ObjectTypeSpec{Type: "object", Properties: map[string]schema.PropertySpec{}}
	for _, input := range object.Inputs {
		spec.Properties[input.Name] = schema.PropertySpec{TypeSpec: typeSpec(p, input.Type)}
		if input.Required {
			spec.Required = append(spec.Required, input.Name)
		}
	}
	return spec
}

func typeSpec(p *sdk.Package, t sdk.Type) schema.TypeSpec {
	named := schema.TypeSpec{Ref: "#/types/" + token(p, t.Name())}
	switch t.Kind() {
	case sdk.List:
		return schema.TypeSpec{Type: "array", Items: new(typeSpec(p, t.Element()))}
	case sdk.Map:
		return schema.TypeSpec{Type: "object", AdditionalProperties: new(typeSpec(p, t.Element()))}
	case sdk.Struct, sdk.Enum:
		return named
	case sdk.OpenEnum:
		return schema.TypeSpec{OneOf: []schema.TypeSpec{{Type: "string"}, named}}
	case sdk.Any:
		return schema.TypeSpec{Ref: "pulumi.json#/Any"}
	}
	return schema.TypeSpec{Type: map[sdk.Kind]string{sdk.String: "string", sdk.Bool: "boolean", sdk.Int: "integer", sdk.Double: "number"}[t.Kind()]}
}

// loader serves the packages that it was given, and never looks for a plugin.
type loader struct{ packages []*schema.Package }

func (l *loader) LoadPackage(name string, _ *semver.Version) (*schema.Package, error) {
	for _, p := range l.packages {
		if p.Name == name {
			return p, nil
		}
	}
	return nil, fmt.Errorf("no package %s", name)
}

func (l *loader) LoadPackageV2(_ context.Context, descriptor *schema.PackageDescriptor) (*schema.Package, error) {
	return l.LoadPackage(descriptor.Name, nil)
}

func (l *loader) LoadPackageReference(name string, _ *semver.Version) (schema.PackageReference, error) {
	p, err := l.LoadPackage(name, nil)
	if err != nil {
		return nil, err
	}
	return p.Reference(), nil
}

func (l *loader) LoadPackageReferenceV2(_ context.Context, descriptor *schema.PackageDescriptor) (schema.PackageReference, error) {
	return l.LoadPackageReference(descriptor.Name, nil)
}
