package program

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/pulumi/sdk"
)

// fillUnset deals with the inputs that the file leaves out but that the class
// demands, or would give another value than Azure does in the file's API version.
// holders are the ARM objects whose members make up the SDK's object.
func (c *conversion) fillUnset(holders []*plan.Node, object *sdk.Object, inputs []Entry) ([]Entry, error) {
	for _, input := range object.Inputs {
		otherwise := cmp.Or(input.Default, versionDefault(c.call.Class, input.Name))
		if !input.Required && otherwise == "" || has(inputs, input.Name) {
			continue
		}
		n := fieldOf(holders, input.Name)
		switch meant, known := azureDefault(n, input); {
		case meant != "" && (input.Required || !strings.EqualFold(meant, otherwise)):
			e, reason := scalar(c.Package, literalFor(input.Type, meant), input.Type)
			if e == nil {
				return nil, c.misfit(n, reason)
			}
			inputs = append(inputs, Entry{Key: input.Name, Value: e, Comment: "Azure's default, which this class would not leave in place."})
			c.noteOn(n, "is written as %s, Azure's default, which %s would not leave in place", meant, c.call.Class.Name)
		case input.Required:
			return nil, c.misfit(n, "requires it, and it is not set")
		case !known:
			return nil, c.misfit(n, "would send "+otherwise+" for it, where Azure may choose otherwise")
		case refuses(n.Unmet(), otherwise):
			return nil, c.misfit(n, "would send "+otherwise+" for it, which Azure refuses here")
		case n.Unmet() != nil:
			c.noteOn(n, "does not apply here, but %s always sends %s for it", c.call.Class.Name, otherwise)
		}
	}
	return inputs, nil
}

// versionDefault returns the default of the class's API version, for an input whose default Azure has changed.
func versionDefault(class *sdk.Class, input string) string {
	if class.Name == "redisenterprise.Database" && input == "accessKeysAuthentication" {
		return "Disabled"
	}
	return ""
}

func (c *conversion) noteOn(n *plan.Node, format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf("%s %s.", n.Path(), fmt.Sprintf(format, args...)))
}

// fieldOf returns the ARM field that an input stands for, in the innermost holder if none has it.
func fieldOf(holders []*plan.Node, input string) *plan.Node {
	for _, holder := range holders {
		if property := holder.Type().Property(input); property != nil {
			return holder.Child(value.Key(property.Name))
		}
	}
	return holders[len(holders)-1].Child(value.Key(input))
}

// azureDefault returns the value that Azure gives the unset field n. It is "" if
// the field does not apply, or if azwiz knows no default, so that the SDK's is taken to be right.
// known is false if Azure's choice depends on more than the file tells.
func azureDefault(n *plan.Node, input sdk.Input) (meant string, known bool) {
	r := n.Resource()
	// A field such as podCidr follows its plural, podCidrs.
	if plural := n.Parent().Child(value.Key(n.Key() + "s")).Items(); len(plural) > 0 {
		return plural[0].Text(), plural[0].Text() != ""
	}
	switch filled := filledChoices(n); {
	case n.Unmet() != nil:
		return "", true
	case n.Key() == "countIPv6" && slices.ContainsFunc(r.At("properties.networkProfile.ipFamilies").Items(), func(family *plan.Node) bool { return family.Is("IPv6") }):
		return "1", true
	case n.Key() == "countIPv6":
		return "0", true
	case len(filled) == 1 && !input.Required: // a required input that is unset is better left to the generic resource
		return filled[0], true
	case len(filled) > 1:
		return "", false
	}
	return n.Field().Default, n.Field().Default != "" || n.Field().DefaultNote == ""
}

// filledChoices returns the values of an enum that Azure may put in the unset field n.
func filledChoices(n *plan.Node) []string {
	if n.Type() == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.Type().Enum), func(choice string) bool { return !n.AzureFills(choice) })
}

func refuses(unmet *plan.Condition, stray string) bool {
	return unmet != nil && unmet.Severity == plan.Error &&
		!slices.ContainsFunc(unmet.Harmless, func(harmless string) bool { return strings.EqualFold(harmless, stray) })
}

func literalFor(t sdk.Type, literal string) *value.Value {
	switch t.Kind() {
	case sdk.Bool:
		return &value.Value{Kind: value.Bool, Text: literal}
	case sdk.Int, sdk.Double:
		return &value.Value{Kind: value.Number, Text: literal}
	}
	return value.NewString(literal)
}
