package plan

import (
	"math"
	"strconv"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/schema"
	"azwiz/forms/value"
)

// JSONSchema describes the file format for editors, with every known resource type and API version.
func (t *Types) JSONSchema() (*value.Value, error) {
	names, err := t.Catalog.Names()
	if err != nil {
		return nil, err
	}
	w := schemaWriter{defs: jsonFrom(`{"deferred": {
		"description": "A value not known yet: the ID or another value of a labelled resource, the creator's object ID, a secret, or an expression.",
		"type": "object", "additionalProperties": false, "anyOf": [{"minProperties": 1, "maxProperties": 1, "not": {"required": ["get"]}}, {"required": ["ref", "get"], "maxProperties": 2}],
		"properties": {"ref": {"type": "string"}, "get": {"type": "string"}, "caller": {"const": "objectId"}, "env": {"type": "string"}, "expr": {"type": "string"}}}}`), named: map[definition]string{}}
	cases := value.NewList()
	for _, name := range names {
		model, err := t.Model(name, "")
		if err != nil {
			return nil, err
		}
		versions := jsonFrom(`{"properties": {"apiVersion": {}}}`)
		versions.At("properties.apiVersion").Put("enum", stringList(model.Schema.Versions))
		byVersion := value.NewList()
		for _, version := range model.Schema.Versions {
			if model, err = t.Model(name, version); err != nil {
				return nil, err
			}
			byVersion.Items = append(byVersion.Items, when("apiVersion", version, version != model.Schema.Default, w.of(model.Blank().Root())))
		}
		versions.Put("allOf", byVersion)
		cases.Items = append(cases.Items, when("type", name, true, versions))
	}
	root := jsonFrom(`{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": "azwiz file",
		"type": "object", "required": ["azwiz", "resources"], "additionalProperties": false,
		"properties": {
			"$schema": {"type": "string"},
			"azwiz": {"description": "The version of the file format.", "const": ` + strconv.Itoa(document.Format) + `},
			"subscription": {"description": "The subscription of every resource that names none.", "type": "string"},
			"resourceGroup": {"description": "The resource group of every resource that names none.", "type": "string"},
			"resources": {"type": "array", "minItems": 1, "items": {
				"type": "object", "required": ["type", "name"], "properties": {"type": {"description": "The ARM resource type."}}}}}}`)
	root.At("properties.resources.items.properties.type").Put("enum", stringList(names))
	root.At("properties.resources.items").Put("allOf", cases)
	root.Put("definitions", w.defs)
	return root, nil
}

// schemaWriter names each object type once, which ends recursion and lets versions share definitions.
type schemaWriter struct {
	defs  *value.Value
	named map[definition]string
}

// definition is a type as one place describes it. The place counts only where a kind has help for it.
type definition struct {
	typ   *schema.Type
	place string
}

func (w *schemaWriter) of(n *Node) *value.Value {
	t, out := n.Type(), value.NewObject()
	switch {
	case t.Is(schema.String):
		out.Put("anyOf", stringForms(n))
	case t.Is(schema.Boolean):
		out.Put("type", value.NewString("boolean"))
	case t.Is(schema.Integer):
		out.Put("type", value.NewString("number"))
		if bounds := n.Range(); bounds.Min != math.MinInt64 {
			out.Put("minimum", value.NewInt(bounds.Min))
		}
		if bounds := n.Range(); bounds.Max != math.MaxInt64 {
			out.Put("maximum", value.NewInt(bounds.Max))
		}
	case t.Is(schema.Array, schema.Object):
		// Draft 7 ignores whatever stands beside $ref.
		out.Put("allOf", value.NewList(value.NewObject(value.Member{Key: "$ref", Value: value.NewString("#/definitions/" + w.define(n))})))
	}
	if t != nil && !t.Is(schema.String, schema.Any) && n.parent != nil {
		out = value.NewObject(value.Member{Key: "anyOf", Value: value.NewList(out, jsonFrom(`{"$ref": "#/definitions/deferred"}`))})
	}
	if help := n.Help(); help != "" {
		out.Put("title", value.NewString(n.Label()))
		out.Put("description", value.NewString(help))
	}
	return out
}

func stringForms(n *Node) *value.Value {
	forms := value.NewList(jsonFrom(`{"$ref": "#/definitions/deferred"}`))
	known := n.Type().Enum
	if len(known) == 0 {
		known = ChoiceValues(n.Field().Choices)
	}
	if len(known) > 0 {
		enum := stringList(known)
		for _, text := range known {
			// Some choices, such as True and 1.2, are other things to YAML unless they are quoted.
			if bare, err := value.ParseJSON([]byte(strings.ToLower(text))); err == nil && bare.Is(value.Bool, value.Number) {
				enum.Items = append(enum.Items, bare)
			}
		}
		forms.Items = append(forms.Items, value.NewObject(value.Member{Key: "enum", Value: enum}))
	}
	if closed := n.Field().Closed || len(n.Type().Enum) > 0 && !n.Type().Open; !closed {
		// Where text is expected, azwiz reads 1.30 and true as text.
		forms.Items = append(forms.Items, jsonFrom(`{"type": ["string", "number", "boolean"]}`))
	}
	return forms
}

func (w *schemaWriter) define(n *Node) string {
	key := definition{typ: n.Type()}
	if n.fields != nil {
		key.place = n.resource.Type + " " + n.Pattern()
	}
	if name, done := w.named[key]; done {
		return name
	}
	name, out := "d"+strconv.Itoa(len(w.named)), value.NewObject()
	w.named[key] = name
	w.defs.Members = append(w.defs.Members, value.Member{Key: name, Value: out})
	out.Put("type", value.NewString(string(key.typ.Kind)))
	if key.typ.Is(schema.Array) {
		out.Put("items", w.of(n.Child(value.Index(0))))
	} else {
		w.object(n, out)
	}
	return name
}

func (w *schemaWriter) object(n *Node, out *value.Value) {
	t, properties := n.Type(), value.NewObject()
	if n.parent == nil {
		properties = jsonFrom(`{"type": {}, "apiVersion": {},
			"label": {"description": "The name by which {ref: LABEL} and LABEL:PATH mean this resource.", "type": "string"},
			"allow": {"description": "The rules that are lifted for this resource.", "type": "array", "items": {"type": "string"}}}`)
	}
	for _, p := range t.Properties {
		if !p.ReadOnly() {
			properties.Put(p.Name, w.of(n.Child(value.Key(p.Name))))
		}
	}
	out.Put("properties", properties)
	switch {
	case t.Discriminator != "":
		variants := value.NewList()
		for _, name := range t.Property(t.Discriminator).Type.Enum {
			variant := *n
			variant.typ = t.Variants[name]
			variants.Items = append(variants.Items, when(t.Discriminator, name, true, w.of(&variant)))
		}
		out.Put("allOf", variants)
	case t.Element != nil:
		out.Put("additionalProperties", w.of(n.Child(value.Key(anyKey))))
	default:
		out.Put("additionalProperties", value.NewBool(false))
	}
}

// when applies a schema if a key has a value. Unless the key is required, its absence counts too.
func when(key, equals string, required bool, then *value.Value) *value.Value {
	rule := value.NewObject()
	_ = rule.Set(value.Path{value.Key("if"), value.Key("properties"), value.Key(key), value.Key("const")}, value.NewString(equals)) // no index, no gap
	if required {
		rule.Member("if").Put("required", stringList([]string{key}))
	}
	rule.Put("then", then)
	return rule
}

func stringList(texts []string) *value.Value {
	list := value.NewList()
	for _, text := range texts {
		list.Items = append(list.Items, value.NewString(text))
	}
	return list
}

func jsonFrom(source string) *value.Value {
	v, err := value.ParseJSON([]byte(source))
	if err != nil {
		panic(err)
	}
	return v
}
