package template

import (
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
	"azwiz/render/internal/emit"
)

// language is the little in which the expressions of Bicep and of ARM differ.
type language interface {
	// quote returns a string literal.
	quote(text string) string
	// parameter returns the expression that reads a parameter.
	parameter(name string) string
	// code returns what --ref gave as an expression.
	code(ref string) string
	// parameterIn returns the name of the parameter that code does no more than read, or "".
	parameterIn(code string) string
}

// parameterKey says what a parameter stands for: a secret (Env), the caller, one
// that a --ref reads (Ref) or, in a module, code of the root (Expr).
type parameterKey struct {
	kind value.Kind
	text string
}

type parameter struct {
	parameterKey
	name, dataType string
	secure         bool
	// argument is the expression that the root passes to a module.
	argument string
}

func (p *parameter) description() string {
	switch p.kind {
	case value.Env:
		return "The secret " + p.text + "."
	case value.Caller:
		return "The object ID of the user or application that deploys this."
	}
	return ""
}

// declare returns the expression for a parameter, adding it to d on first use.
func (d *deployment) declare(p parameter, about string) string {
	if d.declared[p.parameterKey] == nil {
		if d.parameterNames[p.parameterKey] == "" {
			d.parameterNames[p.parameterKey] = d.names.Take(about)
		}
		p.name, p.argument = d.parameterNames[p.parameterKey], p.text
		if d != d.root && p.kind != value.Expr {
			p.argument = d.root.declare(p, about)
		}
		d.declared[p.parameterKey], d.parameters = &p, append(d.parameters, &p)
	}
	return d.language.parameter(d.declared[p.parameterKey].name)
}

// declares reports whether a --ref only reads a parameter, which the template
// must then have. A Bicep snippet goes into code that has it already.
func (l *layout) declares(expr string) bool {
	return l.language.parameterIn(l.language.code(expr)) != "" && (l.job.Project || l.language != bicepLanguage{})
}

// ref returns a --ref as code of the root.
func (l *layout) ref(expr, dataType string, secure bool) string {
	code := l.language.code(expr)
	if name := l.language.parameterIn(code); l.declares(expr) {
		key := parameterKey{value.Ref, name}
		l.parameterNames[key] = name
		l.root.declare(parameter{parameterKey: key, dataType: dataType, secure: secure}, name)
	}
	return code
}

// rootCode returns code of the root as d can use it: a module gets it as a parameter.
func (d *deployment) rootCode(code, about, dataType string, secure bool) string {
	if d == d.root {
		return code
	}
	return d.declare(parameter{parameterKey: parameterKey{value.Expr, code}, dataType: dataType, secure: secure}, "given "+about)
}

func (d *deployment) term(t term, about string) string {
	if t.isCode {
		return d.rootCode(t.text, about, "string", false)
	}
	return d.language.quote(t.text)
}

// deferred returns the expression for a value that is not known yet, or "" for a literal.
func (d *deployment) deferred(n *plan.Node) string {
	switch v, target := n.Value(), emit.Reference(n); {
	case target != nil && target == d.byHand:
		return "resourceGroup().id"
	case target != nil:
		return d.id(d.places[target])
	case v.Is(value.Env):
		return d.declare(parameter{parameterKey: parameterKey{v.Kind, v.Text}, dataType: "string", secure: true}, v.Text)
	case v.Is(value.Caller):
		return d.declare(parameter{parameterKey: parameterKey{kind: v.Kind}, dataType: "string"}, "callerObjectId")
	case !v.Is(value.Expr):
		return ""
	case n.Field().Decimal && (d != d.root || d.declares(v.Text)):
		// A parameter holds a fraction only as text.
		return call("json", d.rootCode(call("string", d.ref(v.Text, "string", false)), n.Key(), "string", false))
	}
	kind := "string"
	if t := n.Type(); t != nil {
		kind = dataType(t.Kind)
	}
	secure := n.Secret() && kind == "string"
	return d.rootCode(d.ref(n.Value().Text, kind, secure), n.Key(), kind, secure)
}

func dataType(kind schema.Kind) string {
	switch kind {
	case schema.Integer:
		return "int"
	case schema.Boolean:
		return "bool"
	case schema.Array, schema.Object:
		return string(kind)
	}
	return "string"
}

// id returns the expression that computes the ID at p.
func (d *deployment) id(p *place) string {
	if p.givenID != "" {
		return d.term(term{p.givenID, true}, "parent id")
	}
	names, extended := p.names()
	arguments := []string{d.language.quote(p.resourceType)}
	for _, name := range names {
		arguments = append(arguments, d.term(name, "name"))
	}
	switch {
	case extended != nil:
		return call("extensionResourceId", append([]string{d.id(extended)}, arguments...)...)
	case !p.hasGroup():
		return call("subscriptionResourceId", append(d.scopeArguments(p.scope), arguments...)...)
	case p.folded() == d.folded():
		return call("resourceId", arguments...)
	}
	// In a subscription's deployment a lone first argument would be read as the subscription.
	subscription := deployedSubscription.text
	if !d.hasSubscriptionOf(p.scope) {
		subscription = d.term(p.subscription, "subscription id")
	}
	return call("resourceId", append([]string{subscription, d.term(p.group, "group")}, arguments...)...)
}

// scopeArguments returns the subscription of s, unless it is d's own, and then any group.
func (d *deployment) scopeArguments(s scope) []string {
	var arguments []string
	if !d.hasSubscriptionOf(s) {
		arguments = append(arguments, d.term(s.subscription, "subscription id"))
	}
	if s.hasGroup() {
		arguments = append(arguments, d.term(s.group, "group"))
	}
	return arguments
}

func (d *deployment) hasSubscriptionOf(s scope) bool {
	return s.subscription.folded() == d.subscription.folded()
}

func call(function string, arguments ...string) string {
	return function + "(" + strings.Join(arguments, ", ") + ")"
}
