package config

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"azwiz/forms/files"
	"azwiz/forms/secrets"
	"azwiz/forms/value"
)

// givenValue is what a variable file says of a root variable, or else the text of its TF_VAR_ variable.
type givenValue struct {
	attribute *hclsyntax.Attribute
	text      string
}

// IsVarFile reports whether a file of this name holds values of variables.
func IsVarFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), ".json"), ".tfvars")
}

// IsAutomatic reports whether Terraform reads a variable file of this name without being told to.
func IsAutomatic(path string) bool {
	stem := strings.TrimSuffix(filepath.Base(path), ".json")
	return stem == "terraform.tfvars" || strings.HasSuffix(stem, ".auto.tfvars")
}

// readGivenValues reads the sources of root variables in Terraform's order, in which the last one wins.
func (c *Config) readGivenValues(in Input) error {
	c.given = map[string]givenValue{}
	for _, entry := range in.Environ {
		if assignment, found := strings.CutPrefix(entry, "TF_VAR_"); found {
			name, text, _ := strings.Cut(assignment, "=")
			c.given[name] = givenValue{text: text}
		}
	}
	for _, path := range append(automaticVarFiles(c.Dir()), in.VarFiles...) {
		attributes, err := c.readVarFile(path)
		if err != nil {
			return err
		}
		for _, attribute := range attributes {
			c.given[attribute.Name] = givenValue{attribute: attribute}
		}
	}
	return nil
}

func automaticVarFiles(dir string) []string {
	entries, _ := os.ReadDir(dir) // standard input has no folder
	var standard, automatic []string
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case entry.IsDir() || !IsAutomatic(path):
		case strings.Contains(entry.Name(), ".auto.tfvars"):
			automatic = append(automatic, path)
		default:
			standard = append(standard, path)
		}
	}
	return append(standard, automatic...)
}

func (c *Config) readVarFile(path string) ([]*hclsyntax.Attribute, error) {
	text, err := c.readText(path)
	if err != nil {
		return nil, err
	}
	if err := checkText(path, text); err != nil {
		return nil, files.Locate(path, err)
	}
	f := &file{source: &value.Source{Name: path}, text: text}
	var diagnostics hcl.Diagnostics
	if isJSON(path) {
		var root hcl.Expression
		root, diagnostics = hcljson.ParseExpression(text, path)
		f.body = (&jsonReader{file: f}).body(variableValues, root)
	} else {
		f.body, diagnostics = parseNative(path, text, hcl.InitialPos)
	}
	if diagnostics.HasErrors() {
		const mayHoldSecrets = true
		return nil, syntaxError(f, diagnostics, mayHoldSecrets)
	}
	if len(f.body.blocks) > 0 {
		return nil, errorAt(f.body.blocks[0].header, "a variable file takes only NAME = VALUE, and no blocks")
	}
	c.files[path] = f
	return f.body.attributes, nil
}

// UnsetVariables names the root variables that have been needed so far, and have neither a value nor a default.
func (c *Config) UnsetVariables() []string { return slices.Sorted(maps.Keys(c.unset)) }

// variableType is a variable's type constraint, with the defaults of its optional attributes.
type variableType struct {
	cty.Type
	defaults *typeexpr.Defaults
}

func typeOf(d *declared) variableType {
	if attribute := d.body.attribute("type"); attribute != nil {
		if t, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(attribute.Expr); !diagnostics.HasErrors() {
			return variableType{t, defaults}
		}
	}
	return variableType{Type: cty.DynamicPseudoType}
}

// convert gives v the type, and the defaults that it lacks.
func (t variableType) convert(v cty.Value) (cty.Value, error) {
	if t.defaults != nil && !v.IsNull() {
		v = t.defaults.Apply(v)
	}
	if !t.IsMapType() && !t.IsListType() || t.HasDynamicTypes() || !isCollection(v) || v.LengthInt() == 0 || isKeyed(v) != t.IsMapType() {
		return convert.Convert(v, t.Type)
	}
	// Converting the whole collection would compare each element's type with each other's.
	var items []cty.Value
	entries := map[string]cty.Value{}
	for key, element := range v.Elements() {
		converted, err := convert.Convert(element, t.ElementType())
		if err != nil {
			return cty.NilVal, err
		}
		items = append(items, converted)
		if t.IsMapType() {
			entries[key.AsString()] = converted
		}
	}
	switch {
	case !cty.CanListVal(items):
		return convert.Convert(v, t.Type)
	case t.IsMapType():
		return cty.MapVal(entries), nil
	}
	return cty.ListVal(items), nil
}

// isSensitive reports whether a variable or an output is marked as a secret. Its value is then never worked out.
func isSensitive(d *declared) bool {
	return literalText(d.body.attribute("sensitive")) == "true" || literalText(d.body.attribute("ephemeral")) == "true"
}

// isSecret reports whether a variable is sensitive, or is named like a secret and kept out of the code.
func (s *scope) isSecret(d *declared) bool {
	_, isGiven := s.config.given[d.name]
	return isSensitive(d) || isGiven && s.caller == nil && secrets.IsSecretField(d.name) && typeOf(d).Type != cty.Bool
}

// variable returns the value of one of the scope's variables.
func (s *scope) variable(d *declared) cty.Value {
	t := typeOf(d)
	unknown := s.config.newUnknown(t.WithoutOptionalAttributesDeep(), reference{text: s.qualified(d.address())})
	if s.isSecret(d) {
		return unknown
	}
	from, found := s.sourceOfVariable(d)
	if !found {
		if s.caller == nil {
			s.config.unset[d.name] = true
		}
		return unknown
	}
	v, err := t.convert(from.env.evaluate(from.expr))
	if err != nil && s.caller == nil && s.config.given[d.name].attribute != nil {
		s.config.fail(errorAt(from.expr.Range(), "the value of %s does not fit its type: %v", d.name, err))
	}
	if err != nil {
		return unknown
	}
	return v
}

// sourceOfVariable returns the expression that gives a variable its value: the caller's, or the default.
func (s *scope) sourceOfVariable(d *declared) (from origin, found bool) {
	if s.caller == nil {
		from.env = s.env
		from.expr, found = s.config.givenExpression(d)
	} else if attribute := s.caller.declared.body.attribute(d.name); attribute != nil {
		from, found = origin{env: s.caller.env, expr: attribute.Expr}, true
	}
	fallback := d.body.attribute("default")
	takesNull := literalText(d.body.attribute("nullable")) != "false"
	if fallback == nil || found && (takesNull || !from.env.evaluate(from.expr).IsNull()) {
		return from, found
	}
	return origin{env: s.env, expr: fallback.Expr}, true
}

func (c *Config) givenExpression(d *declared) (hclsyntax.Expression, bool) {
	given, found := c.given[d.name]
	switch t := typeOf(d); {
	case !found:
		return nil, false
	case given.attribute != nil:
		return given.attribute.Expr, true
	case t.IsPrimitiveType() || d.body.attribute("type") == nil:
		return &hclsyntax.LiteralValueExpr{Val: cty.StringVal(given.text)}, true
	}
	expr, diagnostics := hclsyntax.ParseExpression([]byte(given.text), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal}, true
	}
	return expr, true
}
