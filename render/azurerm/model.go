// Package azurerm maps ARM resources to the resources of Terraform's azurerm
// provider, in no language of its own: Terraform and classic Pulumi both print it.
//
// A resource is mapped only if azurerm sends every value that is set. Where
// azurerm's defaults differ from Azure's, or Azure fills in what would show as
// drift, the mapping adds a setting and says why.
package azurerm

import "azwiz/forms/plan"

// Version is the release of the provider that the mapping is tested against.
const Version = "4.74"

// Resource is one azurerm resource.
type Resource struct {
	// Source is the ARM resource that it comes from.
	Source *plan.Resource
	// Type is azurerm's name for it: azurerm_kubernetes_cluster_node_pool.
	Type string
	// Words spell its identifier, as render.Job.Words do, and are as unique.
	Words []string
	Body  Block
	// IgnoreChanges lists what Azure changes by itself. Each path names any
	// single blocks on the way, then the argument.
	IgnoreChanges [][]string
	// DependsOn lists what must exist first, though no Reference in Body says so.
	DependsOn []*plan.Resource
	// ImportID is its resource ID. It holds no Reference.
	ImportID Value
	Outputs  []Output
}

// Output is an attribute worth showing once a resource exists.
type Output struct {
	// Path names any single blocks on the way, then the attribute.
	Path        []string
	Description string
}

// Block is the settings of a resource or of a nested block: arguments first,
// then blocks, each in the form's order.
type Block []Setting

// Setting is an argument, which has a Value, or a nested block, which has Blocks.
type Setting struct {
	// Name is azurerm's, in snake case.
	Name  string
	Value Value
	// Blocks holds one block, which may be empty, or at least one if Repeated.
	Blocks []Block
	// Repeated says that azurerm takes a list of this block.
	Repeated bool
	// Source is the field that it stands for, never nil. It is unset where the mapping added the setting.
	Source *plan.Node
	// Why is a sentence, to print as a comment, on what the mapping added or changed here.
	Why string
}

// Value is one of the types below. Every List and Map holds only strings.
type Value interface{ value() }

type (
	// Text is a literal string.
	Text string
	// Int is a whole number.
	Int int64
	// Float is a number of an argument that takes fractions, even if this one is whole.
	Float float64
	// Bool is true or false.
	Bool bool
	// List is a list or a set.
	List []Value
	// Map keeps its entries in order.
	Map []Entry
	// Template joins strings. It has several parts, of which none is a Template and no two in a row are Text.
	Template []Value
	// Secret is the secret input of this name, one of render.Job.Secrets.
	Secret string
	// Expr is an expression that --ref gave, in the target's own language.
	Expr string
	// Caller is the object ID of whoever runs the program.
	Caller struct{}
	// Subscription is the ID, a GUID, of the subscription that the provider is configured for.
	Subscription struct{}
	// Reference is the attribute "id" or "name" of another resource of the
	// export: of the first Resource that To maps to, if it maps to any.
	Reference struct {
		To        *plan.Resource
		Attribute string
	}
)

// Entry is one key of a Map.
type Entry struct {
	Key   string
	Value Value
}

func (Text) value()         {}
func (Int) value()          {}
func (Float) value()        {}
func (Bool) value()         {}
func (List) value()         {}
func (Map) value()          {}
func (Template) value()     {}
func (Secret) value()       {}
func (Expr) value()         {}
func (Caller) value()       {}
func (Subscription) value() {}
func (Reference) value()    {}

// Join returns the strings as one value.
func Join(values ...Value) Value {
	var parts Template
	for _, v := range values {
		inner, nested := v.(Template)
		if !nested {
			inner = Template{v}
		}
		for _, part := range inner {
			if text, ok := part.(Text); ok && len(parts) > 0 {
				if text == "" {
					continue
				}
				if before, ok := parts[len(parts)-1].(Text); ok {
					parts[len(parts)-1] = before + text
					continue
				}
			}
			parts = append(parts, part)
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return parts
}
