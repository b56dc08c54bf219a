package plan

import (
	"slices"
	"strings"

	"azwiz/forms/schema"
)

// Fill says what Azure puts in a field that a request leaves unset, where Field.Default cannot say it.
type Fill struct {
	// Path is written as a Field's is. A Fill on an object covers everything in it.
	Path string
	// When, if set, limits the fill. It is given the node at which the fill was mounted, or else the resource's root.
	When func(scope *Node) bool
	// Values lists what Azure may choose, the usual one first; with none it may choose anything. On a
	// list or a map they are the entries that Azure adds. A final * stands for any text.
	Values []string

	// depth counts the steps of the prefix under which the fill was mounted.
	depth int
}

// Fills returns the Fill for a path that Azure always fills in.
func Fills(path string, values ...string) Fill { return Fill{Path: path, Values: values} }

// FillsWhen limits fills to the resources for which a condition holds.
func FillsWhen(when func(scope *Node) bool, fills ...Fill) []Fill {
	for i := range fills {
		fills[i].When = when
	}
	return fills
}

// MountFills is Mount for fills.
func MountFills(prefix string, fills ...Fill) []Fill {
	for i := range fills {
		fills[i].Path, fills[i].depth = prefix+"."+fills[i].Path, fills[i].depth+len(patternSteps(prefix))
	}
	return fills
}

// AzureFills reports whether Azure is known to put text at n when a request leaves it
// unset. For an entry that Azure adds to a list or a map, the text is the item or the key.
func (n *Node) AzureFills(text string) bool {
	if !n.IsEntry() && n.Field().Default != "" && strings.EqualFold(n.Field().Default, text) {
		return true
	}
	fills := n.resource.Model.fills()
	for outer := n; outer.parent != nil; outer = outer.parent {
		own := outer == n || outer == n.parent && n.IsEntry()
		for _, fill := range fills[outer.Pattern()] {
			// A list that only grows says nothing about the items that it had.
			covers := len(fill.Values) == 0 && (own || !outer.Type().Is(schema.Array))
			if (covers || own && fill.has(text)) && (fill.When == nil || fill.When(outer.ancestorAt(fill.depth))) {
				return true
			}
		}
	}
	return false
}

func (f Fill) has(text string) bool {
	return slices.ContainsFunc(f.Values, func(known string) bool {
		start, open := strings.CutSuffix(strings.ToLower(known), "*")
		return strings.EqualFold(known, text) || open && strings.HasPrefix(strings.ToLower(text), start)
	})
}

func (m *Model) indexFills() map[string][]Fill {
	index := map[string][]Fill{}
	if m.Spec.Fills != nil {
		for _, fill := range m.Spec.Fills() {
			index[fill.Path] = append(index[fill.Path], fill)
		}
	}
	return index
}
