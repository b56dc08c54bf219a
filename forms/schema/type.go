// Package schema compiles Azure's type data into compact bundles of facts, and
// reads those bundles back: the built-in catalog, and the ones a user added.
package schema

import (
	"slices"
	"strings"

	"azwiz/forms/value"
)

// Kind is the shape of a Type.
type Kind string

// The shapes of ARM values. The type data calls decimals integers too.
const (
	Any     Kind = "any"
	String  Kind = "string"
	Integer Kind = "integer"
	Boolean Kind = "boolean"
	Array   Kind = "array"
	Object  Kind = "object"
)

// Facts are the parts of a type that refer to no other type.
type Facts struct {
	Kind Kind `json:"kind"`
	// Name is an object's name in the API, such as AgentPoolUpgradeSettings.
	Name string   `json:"name,omitempty"`
	Enum []string `json:"enum,omitempty"`
	// Open says that the API declares room for values outside Enum.
	Open bool `json:"open,omitempty"`
	// Pattern is an ECMAScript regular expression.
	Pattern string `json:"pattern,omitempty"`
	// Min and Max bound an integer, the length of a string or the size of an array.
	Min       *int64 `json:"min,omitempty"`
	Max       *int64 `json:"max,omitempty"`
	Sensitive bool   `json:"sensitive,omitempty"`
	// Discriminator is the property of an object that picks one of its variants.
	Discriminator string `json:"discriminator,omitempty"`
}

// Type describes an ARM value. Types may refer to themselves. Every method
// accepts nil, the type of a value that the schema does not know.
type Type struct {
	Facts
	Properties []Property
	// Element is the type of an array's items, or of the values of an object
	// whose keys are the user's own.
	Element *Type
	// Variants holds the whole object type for each value of Discriminator.
	Variants map[string]*Type
}

// Property is one named member of an object.
type Property struct {
	Name string
	// Type is nil for a read-only property, of which only the name is kept.
	Type     *Type
	Required bool
	// WriteOnly says that Azure takes the property but never returns it.
	WriteOnly bool
	// Description is kept only for types that a user added.
	Description string
}

// ReadOnly reports whether only Azure sets the property.
func (p *Property) ReadOnly() bool { return p.Type == nil }

// Is reports whether t is of one of the kinds.
func (t *Type) Is(kinds ...Kind) bool { return t != nil && slices.Contains(kinds, t.Kind) }

// IsMap reports whether t is an object whose keys are all the user's own, like tags.
func (t *Type) IsMap() bool { return t.Is(Object) && t.Element != nil && len(t.Properties) == 0 }

// IsScalar reports whether t is a string, an integer or a boolean.
func (t *Type) IsScalar() bool { return t.Is(String, Integer, Boolean) }

// Property finds a property by its name in any letter case, as ARM does. An exact match wins.
func (t *Type) Property(name string) *Property {
	if t == nil {
		return nil
	}
	var folded *Property
	for i := range t.Properties {
		switch p := &t.Properties[i]; {
		case p.Name == name:
			return p
		case len(p.Name) == len(name) && strings.EqualFold(p.Name, name):
			folded = p
		}
	}
	return folded
}

// EnumValue returns the enum's own spelling of text, in any letter case.
func (t *Type) EnumValue(text string) (string, bool) {
	if t == nil {
		return "", false
	}
	if slices.Contains(t.Enum, text) {
		return text, true
	}
	for _, known := range t.Enum {
		if SameChoice(known, text) {
			return known, true
		}
	}
	return "", false
}

// SameChoice compares enum values as ARM does: in any letter case, and with or
// without the space in "SystemAssigned, UserAssigned", which its APIs spell both ways.
func SameChoice(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, ", ", ","), strings.ReplaceAll(b, ", ", ","))
}

// Variant returns the variant of t that v selects, or else t.
func (t *Type) Variant(v *value.Value) *Type {
	if t == nil || t.Discriminator == "" || v == nil {
		return t
	}
	for _, member := range v.Members {
		if strings.EqualFold(member.Key, t.Discriminator) {
			if name, ok := t.Property(t.Discriminator).Type.EnumValue(member.Value.Literal()); ok {
				return t.Variants[name]
			}
		}
	}
	return t
}

// Child returns the type one step below t, or nil where nothing can be written.
func (t *Type) Child(step value.Step) *Type {
	switch {
	case t.Is(Any):
		return t
	case t.Is(Array) && step.InList:
		return t.Element
	case t.Is(Object) && !step.InList:
		if p := t.Property(step.Key); p != nil {
			return p.Type
		}
		return t.Element
	}
	return nil
}

// At returns the type at path, following the variants that v selects. v may be nil.
func (t *Type) At(path value.Path, v *value.Value) *Type {
	for _, step := range path {
		t, v = t.Variant(v).Child(step), v.Child(step)
	}
	return t.Variant(v)
}

// Misfits counts the keys and enum values in v that t does not have.
func (t *Type) Misfits(v *value.Value) int {
	t = t.Variant(v)
	if t == nil || v == nil {
		return 0
	}
	count := 0
	if v.Kind == value.String && len(t.Enum) > 0 {
		if _, known := t.EnumValue(v.Text); !known {
			count++
		}
	}
	for i, item := range v.Items {
		count += t.Child(value.Index(i)).Misfits(item)
	}
	for _, member := range v.Members {
		child := t.Child(value.Key(member.Key))
		if child == nil && t.Property(member.Key) == nil {
			count++
		}
		count += child.Misfits(member.Value)
	}
	return count
}
