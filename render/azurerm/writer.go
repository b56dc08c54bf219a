package azurerm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
)

// writer maps one ARM resource. It keeps track of the values that the rules
// have accounted for, so that one which no rule knows is refused, not dropped.
type writer struct {
	*Mapping
	// sources starts with the resource being mapped. Any others became blocks of it.
	sources   []*plan.Resource
	resources []*Resource
	notes     []string
	refusal   *render.Unsupported

	// current is the resource being written, and blocks the way to the open block in it.
	current *Resource
	blocks  []string
	taken   map[*value.Value]bool
	// places gives each value's place in the form's order.
	places map[*value.Value]int
}

func newWriter(m *Mapping, r *plan.Resource) *writer {
	w := &writer{Mapping: m, taken: map[*value.Value]bool{}, places: map[*value.Value]int{}}
	w.include(r)
	return w
}

// include makes the writer answer for every value in r's body.
func (w *writer) include(r *plan.Resource) {
	w.sources = append(w.sources, r)
	for _, key := range document.OwnKeys {
		w.take(r.At(key))
	}
	w.number(r.Root())
}

func (w *writer) number(n *plan.Node) {
	w.places[n.Value()] = len(w.places) + 1
	for _, child := range children(n) {
		w.number(child)
	}
}

func children(n *plan.Node) []*plan.Node {
	if n.Value().Is(value.List) {
		return n.Items()
	}
	return n.Members()
}

// resource writes one azurerm resource from the node that its rules see.
func (w *writer) resource(c *counterpart, scope *plan.Node, words []string, id Value) {
	outer, outerBlocks := w.current, w.blocks
	w.current = &Resource{Source: w.sources[0], Type: c.resourceType, Words: words, ImportID: id, Outputs: slices.Clone(c.outputs)}
	w.resources, w.blocks = append(w.resources, w.current), nil
	w.current.Body = w.block(c.rules, scope)
	w.current, w.blocks = outer, outerBlocks
}

// block applies the rules and puts their settings in order.
func (w *writer) block(rules []rule, scope *plan.Node) Block {
	type placed struct {
		Setting
		tier, place int
	}
	var settings []placed
	place := 0
	for _, rule := range rules {
		for _, setting := range rule.write(w, scope) {
			// An added setting stays behind the one that the rules put before it.
			place = cmp.Or(w.places[setting.Source.Value()], place)
			settings = append(settings, placed{setting, setting.tier(), place})
		}
	}
	slices.SortStableFunc(settings, func(a, b placed) int {
		if a.tier == 0 && b.tier == 0 {
			return 0
		}
		return cmp.Or(cmp.Compare(a.tier, b.tier), cmp.Compare(a.place, b.place))
	})
	block := make(Block, len(settings))
	for i := range settings {
		block[i] = settings[i].Setting
	}
	return block
}

// tier puts what says where a thing is before the other arguments, and those before blocks.
func (s Setting) tier() int {
	switch key := s.Source.Key(); {
	case s.Value == nil:
		return 2
	case s.Name == "name" || s.Name == "location" || slices.Contains(document.AddressKeys, key) && s.Source.Parent().Parent() == nil:
		return 0
	}
	return 1
}

// take records that the values at and below n are accounted for.
func (w *writer) take(n *plan.Node) {
	if n.IsSet() {
		w.taken[n.Value()] = true
	}
}

// refuse gives up on the resource. The first reason stands.
func (w *writer) refuse(n *plan.Node, format string, args ...any) {
	if w.refusal == nil {
		w.refusal = &render.Unsupported{At: n, Reason: fmt.Sprintf(format, args...), Instead: "--to terraform-azapi"}
	}
}

// cannotSend refuses a value that azurerm would leave out of its request. An
// import creates nothing, so there Azure's own default may go unsaid.
func (w *writer) cannotSend(n *plan.Node, reason string) {
	if usual := n.Field().Default; !w.job.Import || usual == "" || !strings.EqualFold(n.Text(), usual) {
		w.refuse(n, "%s", reason)
		return
	}
	w.take(n)
	w.note(fmt.Sprintf("%s is left out of the import: it has Azure's default, and %s.", n.Path(), reason))
}

func (w *writer) note(text string) {
	if !slices.Contains(w.notes, text) {
		w.notes = append(w.notes, text)
	}
}

// ignoreChanges leaves an argument of the open block to Azure after creation.
func (w *writer) ignoreChanges(name string) {
	w.current.IgnoreChanges = append(w.current.IgnoreChanges, append(slices.Clone(w.blocks), name))
}

// refuseLeftovers refuses the first value that no rule took.
func (w *writer) refuseLeftovers() {
	for _, r := range w.sources {
		r.Root().Walk(func(n *plan.Node) bool {
			if w.taken[n.Value()] || w.refusal != nil {
				return false
			}
			if n.Len() == 0 && says(n) {
				w.cannotSend(n, noMapping)
			}
			return true
		})
	}
}

// isSet reports whether n has a value. To ARM, null is none.
func isSet(n *plan.Node) bool { return !n.Value().Is(value.Unset, value.Null) }

// says reports whether anything is said at or below n. An empty object or list
// says nothing, except as an entry of a map or a list.
func says(n *plan.Node) bool {
	switch {
	case !isSet(n):
		return false
	case !n.Value().Is(value.Object, value.List):
		return true
	case n.Parent() != nil && (n.Parent().Value().Is(value.List) || n.Parent().Type().IsMap()):
		return true
	}
	return slices.ContainsFunc(children(n), says)
}

// noMapping is the reason for a value that no rule takes. The provider may well have an argument for it.
const noMapping = "azwiz has no azurerm mapping for it"
