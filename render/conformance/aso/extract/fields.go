package extract

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"azwiz/render/aso/crd"
)

// walker pairs the fields of a spec with those of the ARM struct that ConvertToARM fills from it.
type walker struct {
	spec, arm *source
	fields    []crd.Field
	err       error
}

func (w *walker) fail(err error) { w.err = errors.Join(w.err, err) }

func (w *walker) object(path, specType, armType string) {
	fields := w.spec.fields(specType)
	for _, d := range fields {
		field := crd.Field{Key: d.jsonName()}
		goName := cmp.Or(d.tag.Get("armReference"), d.name)
		switch {
		case path == "" && (d.name == "Owner" || d.name == "OperatorSpec"), strings.HasSuffix(d.name, "FromConfig"):
			continue
		case path == "" && d.name == "AzureName":
			goName = "Name"
		case d.tag.Get("optionalConfigMapPair") != "":
			field.ConfigKey = field.Key + "FromConfig"
		}
		way := w.find(armType, goName)
		if way == nil {
			w.fail(fmt.Errorf("%s.%s has no counterpart in arm.%s", specType, d.name, armType))
			continue
		}
		field.Path = path
		for i, step := range way {
			field.Path = strings.TrimPrefix(field.Path+"."+step.jsonName(), ".")
			if i < len(way)-1 && !slices.ContainsFunc(w.fields, func(f crd.Field) bool { return f.Path == field.Path }) {
				w.fields = append(w.fields, crd.Field{Path: field.Path, Shape: crd.Flattened})
			}
		}
		armField := way[len(way)-1]
		if field.Key == armField.jsonName() {
			field.Key = ""
		}
		w.value(field, d, armField)
	}
}

// find returns the way to a field of an ARM struct, through any Properties, or the Pool of
// an address allocation, that the spec flattens. A flattened name that would clash starts with Properties.
func (w *walker) find(armType, goName string) []declaration {
	fields := w.arm.fields(armType)
	if i := slices.IndexFunc(fields, func(d declaration) bool { return d.name == goName }); i >= 0 {
		return fields[i : i+1]
	}
	if i := slices.IndexFunc(fields, func(d declaration) bool { return d.name == "Properties" || d.name == "Pool" }); i >= 0 {
		if rest := w.find(typeName(fields[i].expr), strings.TrimPrefix(goName, "Properties")); rest != nil {
			return append([]declaration{fields[i]}, rest...)
		}
	}
	return nil
}

var shapes = map[string]crd.Shape{
	"string": crd.Text, "int": crd.Integer, "float64": crd.Decimal, "bool": crd.Boolean, "v1.JSON": crd.Anything,
	"genruntime.ResourceReference": crd.Reference, "genruntime.WellKnownResourceReference": crd.Reference,
	"genruntime.SecretReference": crd.Secret, "[]UserAssignedIdentityDetails": crd.Identities,
}

func (w *walker) value(field crd.Field, spec, arm declaration) {
	spec, arm = w.spec.resolve(spec), w.arm.resolve(arm)
	w.constrain(&field, spec.markers)
	add := func(shape crd.Shape) {
		field.Shape = shape
		w.fields = append(w.fields, field)
	}
	name := typeName(spec.expr)
	switch _, isList := spec.expr.(*ast.ArrayType); {
	case shapes[name] != "":
		add(shapes[name])
	case isList:
		add(crd.List)
		w.value(crd.Field{Path: field.Path + "[]"}, element(spec), element(arm))
	case strings.HasPrefix(name, "map["):
		add(crd.Map)
		w.value(crd.Field{Path: field.Path + ".*"}, element(spec), element(arm))
	case w.spec.types[name].expr != nil:
		add(crd.Object)
		w.object(field.Path, name, typeName(arm.expr))
	default:
		w.fail(fmt.Errorf("%s has the unknown type %s", field.Path, name))
	}
}

func element(d declaration) declaration {
	inner := declaration{markers: map[string]string{}}
	switch container := d.expr.(type) {
	case *ast.ArrayType:
		inner.expr = container.Elt
	case *ast.MapType:
		inner.expr = container.Value
	}
	return inner
}

func (w *walker) constrain(field *crd.Field, markers map[string]string) {
	for marker, argument := range markers {
		var err error
		switch marker {
		case "Required":
			field.Required = true
		case "Enum":
			err = json.Unmarshal([]byte("["+strings.Trim(argument, "{}")+"]"), &field.Enum)
		case "Pattern":
			field.Pattern, err = strconv.Unquote(argument)
		case "Minimum", "MinLength", "MinItems":
			err = json.Unmarshal([]byte(argument), &field.Min)
		case "Maximum", "MaxLength", "MaxItems":
			err = json.Unmarshal([]byte(argument), &field.Max)
		default:
			err = errors.New("unknown marker")
		}
		if err != nil {
			w.fail(fmt.Errorf("%s: %s=%s: %w", field.Path, marker, argument, err))
		}
	}
}
