package plan

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"azwiz/forms/schema"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// Node is a place in a resource, with its value, type and field. The place
// need not hold a value, so rules follow paths without checking each step.
type Node struct {
	resource *Resource
	parent   *Node
	step     value.Step
	value    *value.Value
	fields   *fieldTree
	// typ is found on first use, since most rules need only values.
	typ   *schema.Type
	typed bool
	// inExpr is set below an expression, where nothing is known.
	inExpr bool
}

// At returns the node at a path below n, such as upgradeSettings.maxSurge.
func (n *Node) At(path string) *Node {
	for path != "" {
		step, rest, ok := value.CutStep(path)
		if !ok {
			panic("forms: malformed path " + path)
		}
		n, path = n.Child(step), rest
	}
	return n
}

// Get returns the node at a path below n.
func (n *Node) Get(path value.Path) *Node {
	for _, step := range path {
		n = n.Child(step)
	}
	return n
}

// Child returns the node one step below n.
func (n *Node) Child(step value.Step) *Node { return n.child(step, n.value.Child(step)) }

// ChildFold is Child for a key in any letter case.
func (n *Node) ChildFold(key string) *Node {
	if found := n.value.MemberFold(key); found != nil {
		key = n.value.Members[slices.IndexFunc(n.value.Members, func(member value.Member) bool { return member.Value == found })].Key
	}
	return n.Child(value.Key(key))
}

// Holding returns the place n as it would be with another value.
func (n *Node) Holding(v *value.Value) *Node {
	holding := *n
	holding.value = v
	return &holding
}

// DescribedBy returns the place n as another Field presents it.
func (n *Node) DescribedBy(field *Field) *Node {
	described, tree := *n, fieldTree{}
	if n.fields != nil {
		tree = *n.fields
	}
	tree.field, described.fields = field, &tree
	return &described
}

// ChildHolding is Child for a caller that has the child's value at hand, which saves searching a large map.
func (n *Node) ChildHolding(step value.Step, v *value.Value) *Node { return n.child(step, v) }

func (n *Node) child(step value.Step, v *value.Value) *Node {
	return &Node{resource: n.resource, parent: n, step: step, value: v, fields: n.fields.child(step), inExpr: n.inExpr || n.value.Is(value.Expr)}
}

// Items returns the items of a list.
func (n *Node) Items() []*Node {
	n.readShape()
	if !n.value.Is(value.List) {
		return nil
	}
	return slices.Collect(n.children())
}

// Members returns what is set in an object, in the form's order. A map keeps its own order.
func (n *Node) Members() []*Node {
	n.readShape()
	if !n.value.Is(value.Object) {
		return nil
	}
	return slices.SortedStableFunc(n.children(), byRank)
}

// FirstChildren returns up to most of a list's items or an object's members, in the order that they were given.
func (n *Node) FirstChildren(most int) []*Node {
	var first []*Node
	for child := range n.children() {
		first = append(first, child)
		if len(first) == most {
			break
		}
	}
	return first
}

func byRank(a, b *Node) int { return cmp.Compare(a.fields.rank(), b.fields.rank()) }

func (n *Node) children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n.value == nil {
			return
		}
		for i, item := range n.value.Items {
			if !yield(n.child(value.Index(i), item)) {
				return
			}
		}
		for _, member := range n.value.Members {
			if !yield(n.child(value.Key(member.Key), member.Value)) {
				return
			}
		}
	}
}

// Walk calls visit on n and on every value below it, parents first. It skips what is below a node for which visit returns false.
func (n *Node) Walk(visit func(*Node) (descend bool)) {
	if visit(n) {
		for child := range n.children() {
			child.Walk(visit)
		}
	}
}

// Parent returns the node that holds n, or nil at the root.
func (n *Node) Parent() *Node { return n.parent }

// Resource returns the resource that n is in.
func (n *Node) Resource() *Resource { return n.resource }

// Key returns n's key in its object, or "" for an item of a list.
func (n *Node) Key() string { return n.step.Key }

// Path returns the way from the resource's root to n.
func (n *Node) Path() value.Path {
	path := make(value.Path, n.Depth())
	for i := len(path) - 1; i >= 0; i, n = i-1, n.parent {
		path[i] = n.step
	}
	return path
}

// Pattern returns n's path as a Field writes it, with [] and *.
func (n *Node) Pattern() string { return string(n.appendPattern(make([]byte, 0, 128))) }

func (n *Node) appendPattern(pattern []byte) []byte {
	if n.parent == nil {
		return pattern
	}
	pattern = n.parent.appendPattern(pattern)
	switch {
	case n.step.InList:
		return append(pattern, anyItem...)
	case n.parent.parent == nil:
		return append(pattern, n.step.Key...)
	case n.parent.Type().IsMap():
		return append(pattern, "."+anyKey...)
	}
	return append(append(pattern, '.'), n.step.Key...)
}

// Type returns the schema of n, or nil where nothing can be written.
func (n *Node) Type() *schema.Type {
	if !n.typed {
		n.typ, n.typed = n.parent.Type().Child(n.step).Variant(n.value), true
	}
	return n.typ
}

var noField = &Field{}

// Field returns what the kind knows about n, never nil. A scalar in a list or a map has its container's.
func (n *Node) Field() *Field {
	if tree := n.described(); tree != nil {
		return tree.field
	}
	return noField
}

func (n *Node) described() *fieldTree {
	switch {
	case n.fields != nil && n.fields.field != nil:
		return n.fields
	case n.IsEntry() && n.Type().IsScalar():
		return n.parent.described()
	}
	return nil
}

// Described reports whether a kind knows the field at n, and so what Azure does when it is unset.
func (n *Node) Described() bool { return n.described() != nil }

// Autoscaled reports whether n is a count that an autoscaler changes, or may change, once the resource exists.
func (n *Node) Autoscaled() bool {
	by := n.Field().AutoscaledBy
	return by != "" && (n.parent.At(by).On() || n.parent.value.Member(by).Deferred())
}

// IsEntry reports whether n is an item of a list or a value of a map.
func (n *Node) IsEntry() bool { return n.parent != nil && (n.step.InList || n.parent.Type().IsMap()) }

// Label returns the name that the form gives n.
func (n *Node) Label() string {
	switch {
	case n.Field().Label != "":
		return n.Field().Label
	case n.IsEntry():
		return n.parent.Label()
	}
	return words.Humanize(n.step.Key)
}

// Ordered returns a copy of n's value with every object in the form's order.
func (n *Node) Ordered() *value.Value {
	if n.value.Len() == 0 {
		return n.value.Clone()
	}
	ordered := &value.Value{Kind: n.value.Kind, Range: n.value.Range, Origin: n.value.Origin}
	for _, item := range n.Items() {
		ordered.Items = append(ordered.Items, item.Ordered())
	}
	for _, member := range n.Members() {
		ordered.Members = append(ordered.Members, value.Member{Key: member.Key(), Value: member.Ordered()})
	}
	return ordered
}

// Shown returns n's value for a message or a screen: secrets masked, long text cut short.
func (n *Node) Shown() string {
	const longest = 200
	var text []rune
	// Deciding what to mask looks at values that the message does not rest on.
	n.resource.Plan.decide(func() bool {
		text = []rune(n.Masked().String())
		return true
	})
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}

// ancestorAt returns the node around n that is depth steps below the root.
func (n *Node) ancestorAt(depth int) *Node {
	for up := n.Depth() - depth; up > 0; up-- {
		n = n.parent
	}
	return n
}

// Depth counts the steps from the root to n.
func (n *Node) Depth() int {
	if n.parent == nil {
		return 0
	}
	return n.parent.Depth() + 1
}

// Position returns the place of n in its file, or that of the nearest value around it.
func (n *Node) Position() value.Range {
	for ; n != nil; n = n.parent {
		if n.value != nil && n.value.Line() > 0 {
			return n.value.Range
		}
	}
	return value.Range{}
}

// Property returns the schema's entry for n in its parent, or nil.
func (n *Node) Property() *schema.Property {
	if n.parent == nil || n.step.InList {
		return nil
	}
	return n.parent.Type().Property(n.step.Key)
}

// Expand returns the nodes that a pattern names below n: one for each item of a list.
func (n *Node) Expand(pattern string) []*Node {
	before, after, inList := strings.Cut(pattern, anyItem)
	if !inList {
		return []*Node{n.At(pattern)}
	}
	var nodes []*Node
	for _, item := range n.At(before).Items() {
		nodes = append(nodes, item.Expand(after)...)
	}
	return nodes
}
