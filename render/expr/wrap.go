package expr

import (
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
)

// In a map or an untyped field, {expr: TEXT} could as well be data, so a file
// puts TEXT in parentheses there unless it plainly is an expression.

// Wrapped returns the text of the expression at n as a file must hold it.
func Wrapped(n *plan.Node) string {
	text := n.Value().Text
	if takesAnyKey(n.Type()) && !document.IsPlainlyExpression(text) {
		return "(" + text + ")"
	}
	return text
}

// unwrapped undoes Wrapped, since ARM, the shell and YAML have no such parentheses.
func unwrapped(n *plan.Node) string {
	text := n.Value().Text
	inner, opened := strings.CutPrefix(text, "(")
	inner, closed := strings.CutSuffix(inner, ")")
	if !opened || !closed || !takesAnyKey(n.Type()) || document.IsPlainlyExpression(inner) {
		return text
	}
	// In (a) + (b) the outer two are no pair, and HCL needs them around several lines.
	if _, afterFirst, _ := strings.Cut(inner, ")"); strings.Contains(afterFirst, "(") || strings.Contains(inner, "\n") {
		return text
	}
	return inner
}

func takesAnyKey(t *schema.Type) bool {
	return t == nil || t.Is(schema.Any) || t.Is(schema.Object) && t.Element != nil
}
