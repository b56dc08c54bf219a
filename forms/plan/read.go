package plan

import (
	"slices"
	"strconv"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/value"
)

// No finding may depend on a value that is not known yet, and no rule has to see
// to that. Each method here counts a look at such a value, and a finding is
// dropped if its rule has had one. So a rule treats every value as known.

// readShape counts a look at whether n is set, and at what it holds. An expression may turn out to be anything.
func (n *Node) readShape() {
	if n.inExpr || n.value.Is(value.Expr) {
		n.resource.Plan.unknownReads.Add(1)
	}
}

// readText counts a look at n's text, which no deferred value has yet.
func (n *Node) readText() {
	if n.inExpr || n.value.Deferred() {
		n.resource.Plan.unknownReads.Add(1)
	}
}

// decide runs a test, and reports too whether it saw only known values. What it saw does not count against the caller.
func (p *Plan) decide(test func() bool) (holds, known bool) {
	before := p.unknownReads.Load()
	holds = test()
	seen := p.unknownReads.Load() - before
	p.unknownReads.Add(-seen)
	return holds, seen == 0
}

// Value returns n's value, which is nil when unset.
func (n *Node) Value() *value.Value {
	n.readShape()
	return n.value
}

// IsSet reports whether n has a value, which may be false, 0, "" or not known yet.
func (n *Node) IsSet() bool { return n.Value() != nil }

// Filled reports whether n has a value other than "", an empty list or an empty object.
func (n *Node) Filled() bool { return n.Value() != nil && (n.value.Text != "" || n.value.Len() > 0) }

// Len counts the items of a list or the members of an object.
func (n *Node) Len() int { return n.Value().Len() }

// Text returns the literal that is set, or "" if none is or it is not known yet.
func (n *Node) Text() string {
	n.readText()
	return n.value.Literal()
}

// Canonical is Text, with an enum value in the schema's letter case.
func (n *Node) Canonical() string {
	if known, ok := n.Type().EnumValue(n.Text()); ok {
		return known
	}
	return n.Text()
}

// Effective is Canonical, or Azure's default when n is unset.
func (n *Node) Effective() string {
	if n.Value() == nil {
		return n.Field().Default
	}
	return n.Canonical()
}

// Is reports whether n's effective value is one of these, in any letter case.
func (n *Node) Is(values ...string) bool {
	// An ID is never one of a field's few words.
	if n.value.Is(value.Ref) && n.value.Output == "" {
		return false
	}
	text := n.Text()
	if n.value == nil {
		text = n.Field().Default
	}
	return slices.ContainsFunc(values, func(v string) bool { return strings.EqualFold(v, text) })
}

// On reports whether n is true, or is unset and true by Azure's default.
func (n *Node) On() bool { return n.Is("true") }

// Int returns the whole number that is set.
func (n *Node) Int() (int64, bool) {
	n.readText()
	return n.value.Int()
}

// EffectiveInt is Int, or Azure's default when n is unset.
func (n *Node) EffectiveInt() (int64, bool) {
	number, err := strconv.ParseInt(n.Effective(), 10, 64)
	return number, err == nil
}

// Float returns the number that is set.
func (n *Node) Float() (float64, bool) {
	number, err := strconv.ParseFloat(n.Text(), 64)
	return number, err == nil && n.value.Is(value.Number)
}

// AllChildren is Children, for a rule that reports a missing child. It counts as a look at an
// unknown value if a resource whose parent is an expression may be that child.
func (r *Resource) AllChildren() []*Resource {
	if slices.ContainsFunc(r.Plan.underExpr, func(other *Resource) bool { return other.At(document.KeyParent).Wants(r.Type) }) {
		r.Plan.unknownReads.Add(1)
	}
	return r.Children
}

// MayHaveOtherSiblings reports whether an expression may put r under one parent with more resources of its type than are known.
func (r *Resource) MayHaveOtherSiblings() bool {
	return slices.ContainsFunc(r.Plan.underExpr, func(other *Resource) bool { return other.Is(r.Type) })
}
