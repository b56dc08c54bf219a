package forms

import (
	"slices"
	"strconv"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
)

// Shape says which editor a row needs.
type Shape uint8

// The shapes. The last three open as a page of their own rows.
const (
	ShapeText Shape = iota
	ShapeNumber
	ShapeToggle
	ShapeChoice
	ShapeFree // any YAML or JSON value
	ShapeList
	ShapeMap
	ShapeGroup // an item of a list or map, or an object that opens on demand
)

// Opens reports whether the shape is a page of rows.
func (s Shape) Opens() bool { return s >= ShapeList }

// Row is one line of the form.
type Row struct {
	// Key is LABEL:PATH, or a Question's key.
	Key     string
	Section string
	// Group heads the row and its neighbours. It may be empty.
	Group string
	Label string
	Shape Shape
	Field *plan.Field
	// Node is the row's place in the result. It is nil for a Question that stands for no one field.
	Node *plan.Node
	// Value is the answer, even if it is left out of the result, or else the derived value.
	Value   *value.Value
	Derived bool
	// Unmet is the condition that keeps the row from applying, or nil.
	Unmet *plan.Condition

	question *Question
	part     int
	// asked is set where an empty answer stands in until the person gives one. See Form.Ask.
	asked bool
}

// Visible reports whether the row belongs on screen: it applies, or it has an answer.
func (r Row) Visible() bool { return r.Unmet == nil || r.Value != nil }

// LeftOut reports whether the row has an answer that is not in the result.
func (r Row) LeftOut() bool {
	// The result has the subscription and the group at its top, not in the resource.
	return r.Node != nil && r.Value != nil && !r.Node.IsSet() && !slices.Contains(sharedKeys, r.Key)
}

// Help returns our help for the row, or else what an added schema says.
func (r Row) Help() string {
	if r.Node == nil {
		return r.Field.Help
	}
	return r.Node.Help()
}

// Shown returns the row's value with secrets masked.
func (r Row) Shown() *value.Value {
	if r.Node == nil {
		return r.Value
	}
	return r.Node.Holding(r.Value).Masked()
}

// Text returns the row's value on one line, with secrets masked and links as names.
func (r Row) Text() string {
	switch {
	case r.Value == nil:
		return ""
	case r.Node == nil:
		return r.Value.Literal()
	}
	return sayValue(r.Node.Holding(r.Value))
}

// Covers reports whether key is the row's own or lies below it.
func (r Row) Covers(key string) bool { return keyCovers(r.Key, key) }

// Alone returns the row with a label that says whose it is, for a place away from its own page.
func (r Row) Alone() Row {
	r.Group = ""
	if r.Node == nil || r.question != nil {
		return r
	}
	if r.Node.IsEntry() && r.Node.Key() != "" {
		r.Label = strings.TrimSuffix(r.Label, "s") + " " + r.Node.Key()
	} else if owner := OwnerOf(r.Node); owner != "" {
		r.Label += " of " + owner
	}
	return r
}

// OwnerOf names the item that a setting is in, where its list has others to tell it from. Otherwise it returns "".
func OwnerOf(n *plan.Node) string {
	for entry := n.Entry(); entry != nil; entry = entry.Entry() {
		path := entry.Path()
		switch name := entry.Value().Member(document.KeyName).Literal(); {
		case entry.Key() != "":
			return entry.Key()
		case entry.Parent().Value().Len() < 2:
		case name != "":
			return name
		default:
			return "#" + strconv.Itoa(path[len(path)-1].Index+1)
		}
	}
	return ""
}

// Name returns what --set and presets best call the row: the key of its question, if it poses one.
func (r Row) Name() string {
	if r.question != nil {
		return r.question.Key
	}
	return r.Key
}

// goesBy reports whether key is the row's own, or that of the question that it poses.
func (r Row) goesBy(key string) bool {
	return r.Key == key || r.Name() == key
}

func keyCovers(outer, inner string) bool {
	rest, below := strings.CutPrefix(inner, outer)
	return below && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

func shapeOf(n *plan.Node) Shape {
	switch t := n.Type(); {
	case n.Field().Syntax != nil:
		return ShapeText
	case t == nil || t.Is(schema.Any):
		return ShapeFree
	case t.Is(schema.Boolean):
		return ShapeToggle
	case len(t.Enum) > 0 || t.IsScalar() && n.Field().Closed:
		return ShapeChoice
	case t.Is(schema.Integer):
		return ShapeNumber
	case t.Is(schema.String):
		return ShapeText
	case t.Is(schema.Array):
		return ShapeList
	case t.IsMap():
		return ShapeMap
	}
	return ShapeGroup
}

// Default returns what Azure uses if the row is left unset, given the other answers, or "".
func (r Row) Default() string {
	if r.Node == nil {
		return ""
	}
	return r.Node.Default()
}
