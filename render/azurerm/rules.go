package azurerm

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// rule is one line of a counterpart's table. Its paths start at a scope: the
// resource's root, or the node of the block or group that it stands in.
type rule interface {
	write(m *mapper, scope *plan.Node) []Setting
	// names reports each ARM path that the rule maps, with the argument's name.
	names(report func(path, name string))
}

// condition is a test on a scope.
type condition func(scope *plan.Node) bool

func always(*plan.Node) bool { return true }

// anyStated holds if there is a value at one of the paths.
func anyStated(paths ...string) condition {
	return func(scope *plan.Node) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return stated(scope.At(path)) })
	}
}

// is holds if the text set at path is one of these, in any letter case.
func is(path string, texts ...string) condition {
	return func(scope *plan.Node) bool {
		set := scope.At(path).Text()
		return slices.ContainsFunc(texts, func(text string) bool { return strings.EqualFold(text, set) })
	}
}

func on(path string) condition { return is(path, "true") }

func not(holds condition) condition { return func(scope *plan.Node) bool { return !holds(scope) } }

func either(a, b condition) condition {
	return func(scope *plan.Node) bool { return a(scope) || b(scope) }
}

func all(conditions ...condition) condition {
	return func(scope *plan.Node) bool {
		return !slices.ContainsFunc(conditions, func(holds condition) bool { return !holds(scope) })
	}
}

// argument maps one field to one argument.
type argument struct {
	name, path string
	convert    converter
	needed     bool
	pin        pin
	// neverReturned marks a secret that a resource which exists has, though no reply shows it.
	neverReturned bool
	// ownDefault says that azurerm sets the argument by itself, even on a resource that has no such value.
	ownDefault bool
}

// pin is a value to write for a field that is unset.
type pin struct {
	when  condition
	value Value
	why   string
	// onImport says what to do instead for a resource that exists, and may have another value.
	onImport pinOnImport
}

type pinOnImport uint8

const (
	stillPinned pinOnImport = iota
	leftOut
	leftAsItIs
)

// The usual reasons for a pin.
const (
	whyDefault  = "Azure's default; azurerm would send another value."
	whyRequired = "Azure's default; azurerm requires a value."
	whyDrift    = "Azure fills this in; unstated, it would show as drift."
)

// The reasons for an argument whose changes an import ignores.
const (
	whyRespelled   = "Azure has this ID in another letter case, which azurerm would take for a change."
	whyPlaceholder = "A placeholder: azurerm requires a value, and Azure never returns the real one."
)

func arg(name, path string, convert converter) argument {
	return argument{name: name, path: path, convert: convert}
}

// required marks an argument that azurerm cannot do without.
func (a argument) required() argument {
	a.needed = true
	return a
}

// writeOnly marks a required secret that Azure never returns.
func (a argument) writeOnly() argument {
	a.needed, a.neverReturned = true, true
	return a
}

// withOwnDefault keeps azurerm's default off an imported resource that Azure shows without the field.
func (a argument) withOwnDefault() argument {
	a.ownDefault = true
	return a
}

// pinned writes v, with the reason, if the field is unset and the condition holds.
func (a argument) pinned(when condition, v Value, why string) argument {
	a.pin = pin{when: when, value: v, why: why}
	return a
}

func (a argument) onImport(instead pinOnImport) argument {
	a.pin.onImport = instead
	return a
}

func (a argument) write(m *mapper, scope *plan.Node) []Setting {
	switch n := scope.At(a.path); {
	case m.omitted[n.Value()]:
		// azurerm reads the value back all the same, and could replace the resource to remove it.
		if m.job.Import {
			m.ignoreChanges(a.name)
		}
	case isSet(n):
		m.take(n)
		m.respelled = false
		if v := a.convert(m, n); v != nil {
			if m.respelled && m.job.Import {
				m.ignoreChanges(a.name)
				return []Setting{{Name: a.name, Value: v, Source: n, Why: whyRespelled}}
			}
			return []Setting{{Name: a.name, Value: v, Source: n}}
		}
	case a.pin.when != nil && a.pin.when(scope):
		if !m.job.Import || a.pin.onImport == stillPinned {
			return []Setting{{Name: a.name, Value: a.pin.value, Source: n, Why: a.pin.why}}
		}
		if a.pin.onImport == leftAsItIs {
			m.ignoreChanges(a.name)
		}
	case a.ownDefault && m.adopts(n):
		m.ignoreChanges(a.name)
	case a.neverReturned && m.job.Import:
		m.ignoreChanges(a.name)
		m.note(fmt.Sprintf("Azure never returns %s, so %s is a placeholder whose changes are ignored. Set it before you replace the resource.", n.Path(), a.name))
		return []Setting{{Name: a.name, Value: Text("not-imported"), Source: n, Why: whyPlaceholder}}
	case a.needed:
		m.refuse(n, "it is unset, and azurerm requires %s", a.name)
	}
	return nil
}

func (a argument) names(report func(path, name string)) { report(a.path, a.name) }

// nested maps an object to a block, or a list of objects to a block for each.
type nested struct {
	name, path string
	rules      []rule
	// present stated, of the block's own node, whether to write the block.
	present  condition
	repeated bool
	most     int
	// forPins marks a block that is written without a value only to hold its pins.
	forPins bool
}

// block is written if its object has any value.
func block(name, path string, rules ...rule) nested {
	return nested{name: name, path: path, rules: rules, present: stated}
}

// blocks maps each item of a list to a block. With most 1, azurerm takes a single block; 0 is no limit.
func blocks(name, path string, most int, rules ...rule) nested {
	return nested{name: name, path: path, rules: rules, present: stated, repeated: true, most: most}
}

func (b nested) when(present condition) nested {
	b.present = present
	return b
}

// pinning is when, for a block that has pins. Where Azure's reply has no such block, an import leaves it as it is.
func (b nested) pinning(present condition) nested {
	b.present, b.forPins = present, true
	return b
}

func (b nested) write(m *mapper, scope *plan.Node) []Setting {
	n := scope.At(b.path)
	// No rule takes an expression in place of a whole block, so refuseLeftovers refuses it.
	if n.Value().Deferred() || !b.present(n) {
		return nil
	}
	if b.forPins && !stated(n) && m.adopts(n) {
		m.ignoreChanges(b.name)
		return nil
	}
	scopes := []*plan.Node{n}
	if b.repeated {
		scopes = n.Items()
	}
	switch {
	case len(scopes) == 0:
		m.refuse(n, "it is not a list with an item, and azurerm requires a %s block", b.name)
	case b.most > 0 && len(scopes) > b.most:
		m.refuse(scopes[b.most], "azurerm takes at most %d of the %s block", b.most, b.name)
	}
	setting := Setting{Name: b.name, Source: n, Repeated: b.repeated && b.most != 1}
	m.blocks = append(m.blocks, b.name)
	for _, inner := range scopes {
		setting.Blocks = append(setting.Blocks, m.block(b.rules, inner))
	}
	m.blocks = m.blocks[:len(m.blocks)-1]
	return []Setting{setting}
}

func (b nested) names(report func(path, name string)) {
	prefix := b.path
	if b.repeated {
		report(b.path, b.name)
		prefix += "[]"
	}
	under(prefix, b.rules...).names(func(path, name string) { report(path, b.name+"."+name) })
}

// group moves the scope of its rules down a path, and opens no block.
type group struct {
	path    string
	rules   []rule
	applies condition
}

func under(path string, rules ...rule) group { return group{path, rules, always} }

// where applies its rules only if the condition holds. Otherwise refuseLeftovers refuses any of their fields that is set.
func where(applies condition, rules ...rule) group { return group{"", rules, applies} }

func (g group) write(m *mapper, scope *plan.Node) []Setting {
	var settings []Setting
	if scope = scope.At(g.path); g.applies(scope) {
		for _, rule := range g.rules {
			settings = append(settings, rule.write(m, scope)...)
		}
	}
	return settings
}

func (g group) names(report func(path, name string)) {
	for _, rule := range g.rules {
		rule.names(func(path, name string) { report(strings.Trim(g.path+"."+path, "."), name) })
	}
}

// phased has one rule for a resource that is created, and another for one that is imported.
type phased struct{ creating, importing rule }

// unlessImported applies a limit that azurerm has only when it creates a resource.
func unlessImported(limit rule) rule { return phased{creating: limit, importing: under("")} }

// ifImported applies a rule only to a resource that is imported.
func ifImported(applied rule) rule { return phased{creating: under(""), importing: applied} }

func (p phased) write(m *mapper, scope *plan.Node) []Setting {
	if m.job.Import {
		return p.importing.write(m, scope)
	}
	return p.creating.write(m, scope)
}

func (p phased) names(report func(path, name string)) { p.creating.names(report) }

// custom is a rule written as a function. Its name and path serve Names, and may be empty.
type custom struct {
	name, path string
	do         func(m *mapper, scope *plan.Node) []Setting
}

func (c custom) write(m *mapper, scope *plan.Node) []Setting { return c.do(m, scope) }

func (c custom) names(report func(path, name string)) {
	if c.name != "" {
		report(c.path, c.name)
	}
}

// effect is a rule that writes no setting.
func effect(do func(m *mapper, scope *plan.Node)) rule {
	return custom{do: func(m *mapper, scope *plan.Node) []Setting {
		do(m, scope)
		return nil
	}}
}

// implied accepts a field that has no argument, if it has the value that azurerm always sends.
func implied(path, sent string) rule {
	return effect(func(m *mapper, scope *plan.Node) {
		n := scope.At(path)
		if isSet(n) && (!n.Value().Is(value.String, value.Number, value.Bool) || !strings.EqualFold(n.Text(), sent)) {
			m.refuse(n, "azurerm always sends %q there", sent)
		}
		m.take(n)
	})
}

// demanded is implied, for a field that means something else when it is unset.
func demanded(path, sent string) rule {
	return under("", implied(path, sent), refused(path, not(anyStated(path)), "it is unset, and azurerm always sends \""+sent+"\" there"))
}

// refused gives up at path if the condition holds.
func refused(path string, when condition, reason string) rule {
	return effect(func(m *mapper, scope *plan.Node) {
		if when(scope) {
			m.refuse(scope.At(path), "%s", reason)
		}
	})
}

// only refuses a value at path unless the condition holds, or Azure would use that value anyway. It goes before the path's argument.
func only(path string, when condition, reason string) rule {
	return effect(func(m *mapper, scope *plan.Node) {
		if n := scope.At(path); stated(n) && !when(scope) {
			m.cannotSend(n, reason)
		}
	})
}
