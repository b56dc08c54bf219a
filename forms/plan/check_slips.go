package plan

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/value"
)

// This file finds values that are well formed, but not what their writer meant.

// checkSlip reports a value that YAML read in a surprising way, and whether nothing is left of it to check.
func checkSlip(r *Report, n *Node) (empty bool) {
	empty = n.value.Is(value.Null)
	// The text is never repeated, since it may be a password.
	switch key := n.Key(); {
	case n.value.Slip == value.UnusedAnchor && (empty || n.Secret()):
		r.as("lost-value").Error(n, "%s starts with &, so YAML reads its start as an anchor and drops it.", n.SettingName()).Fix("Put the value in quotes.")
	case n.value.Slip == value.GluedComment:
		r.as("lost-value").Error(n, "%s starts with #, so YAML reads it as a comment.", n.SettingName()).Fix("Put the value in quotes, or a space after the #.")
	case n.value.Slip != value.NoColon:
		return false
	case strings.ContainsAny(key, ":="):
		at := strings.IndexAny(key, ":=")
		r.as("lost-value").Error(n.parent, "YAML reads %q and what follows as one key with no value.", key[:at+1]).Fix("Write a colon and a space after %s.", key[:at])
	default:
		r.as("lost-value").Error(n.parent, "%s has a key with no value, as happens when a value in braces has a comma.", n.parent.Label()).
			Fix("Put that value in quotes, or write KEY: \"\" for an empty one.")
	}
	return empty
}

// pasted lists what word processors and web pages put in place of plain characters.
var pasted = map[rune]struct{ name, plain string }{
	'‘': {"a curly quote", ""}, '’': {"a curly quote", ""}, '“': {"a curly quote", ""}, '”': {"a curly quote", ""}, '„': {"a curly quote", ""},
	'–': {"an en dash", "-"}, '—': {"an em dash", "-"}, '‐': {"a typographic hyphen", "-"}, '‑': {"a no-break hyphen", "-"}, '−': {"a minus sign", "-"},
	'\u00a0': {"a no-break space", ""}, '\u202f': {"a no-break space", ""}, '\u00ad': {"an invisible hyphen", ""},
	'\u200b': {"an invisible space", ""}, '\u2060': {"an invisible space", ""}, '\ufeff': {"an invisible space", ""},
	'\u200e': {"an invisible direction mark", ""}, '\u200f': {"an invisible direction mark", ""},
	'\n': {"a line break", ""}, '\r': {"a line break", ""}, '\t': {"a tab", ""},
}

// namesSomething reports whether the text at n must match a name that Azure has, as opposed to being prose.
func (n *Node) namesSomething() bool {
	field := n.Field()
	if n.Depth() == 1 && (slices.Contains(document.AddressKeys, n.Key()) || n.Key() == "location") {
		return true
	}
	return field.Refers != "" || field.SizeUse != nil || len(field.Choices) > 0 || len(n.Type().Enum) > 0 || field.Lookup != "" && field.Lookup != SSHKeys ||
		strings.HasPrefix(strings.TrimLeft(n.Text(), "‘“"), "/subscriptions/")
}

// checkName reports a name that holds pasted typography or another language's expression, and whether it does.
func checkName(r *Report, n *Node) bool {
	if !n.value.Is(value.String) || !n.namesSomething() {
		return false
	}
	text, cause := n.Text(), ""
	if strings.TrimSpace(text) != text {
		cause = "a space at one end"
	}
	plain := text
	for _, character := range text {
		if character >= ' ' && character <= '~' {
			continue
		}
		if stray, found := pasted[character]; found {
			cause, plain = stray.name, strings.Replace(plain, string(character), stray.plain, 1)
		}
	}
	switch meant := strings.TrimSpace(plain); {
	case cause != "":
		r.as("stray-character").Error(n, "%s has %s, as pasted text may.", n.Label(), cause).Fix("Write %s.", meant).Offer(n, value.NewString(meant))
	// A DNS zone may well be called local.example.com.
	case isExpression(text) && !strings.Contains(strings.ToLower(n.resource.Type), "dnszones"):
		r.as("expression-as-text").Error(n, "%s is %s, which reads like an expression but would be sent as text.", n.Label(), n.Shown()).
			Fix("Write the value itself, or %s for an export to use as it is.", value.NewExpr(text)).Offer(n, value.NewExpr(text))
	default:
		return false
	}
	return true
}

// isExpression reports whether text reads like a reference in Terraform, an ARM template or a shell.
func isExpression(text string) bool {
	for _, start := range []string{"azurerm_", "azapi_", "data.azurerm_", "data.azapi_", "data.terraform_", "var.", "local.", "module.", "each."} {
		if strings.HasPrefix(text, start) && strings.Contains(text, ".") {
			return true
		}
	}
	return isShellVariable(text) || strings.Contains(text, "${") ||
		strings.Contains(text, "$(") || strings.Contains(text, "{{") || strings.HasPrefix(text, "[") && strings.HasSuffix(text, ")]")
}

// isShellVariable tells $CLUSTER from the names that Azure starts with $, such as $web and $Default.
func isShellVariable(text string) bool {
	name, found := strings.CutPrefix(text, "$")
	return found && validEnvName(name) && name == strings.ToUpper(name)
}
