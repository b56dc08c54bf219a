package template

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"azwiz/forms/document"
	"azwiz/forms/value"
	"azwiz/render/internal/naming"
)

type bicepLanguage struct{}

func (bicepLanguage) parameter(name string) string { return name }

func (bicepLanguage) code(raw string) string { return raw }

func (bicepLanguage) quote(text string) string {
	var b strings.Builder
	for i, r := range text {
		switch short := strings.IndexRune("\n\r\t", r); {
		case r == '\\' || r == '\'' || strings.HasPrefix(text[i:], "${"):
			b.WriteString(`\` + string(r))
		case short >= 0:
			b.WriteString(`\` + "nrt"[short:short+1])
		case !unicode.IsPrint(r):
			fmt.Fprintf(&b, `\u{%X}`, r)
		default:
			b.WriteRune(r)
		}
	}
	return "'" + b.String() + "'"
}

func (bicepLanguage) parameterIn(code string) string {
	if isBicepName(code) {
		return code
	}
	return ""
}

func (l bicepLanguage) key(text string) string {
	if isBicepName(text) {
		return text
	}
	return l.quote(text)
}

func isBicepName(text string) bool {
	return naming.IsIdentifier(text) && text != "true" && text != "false" && text != "null"
}

// scalar writes a string, a number, a boolean or null. Bicep's only numbers are
// 64-bit digits with an optional minus, and any other must be parsed from JSON.
func (l bicepLanguage) scalar(v *value.Value) string {
	if v.Is(value.String) {
		return l.quote(v.Text)
	}
	if _, err := strconv.ParseInt(strings.TrimPrefix(v.Text, "-"), 10, 64); err != nil && v.Is(value.Number) {
		return call("json", l.quote(v.Text))
	}
	return string(v.JSON())
}

// idCall returns the function and the arguments that give this very text as an ID, or "" and nil.
func (l bicepLanguage) idCall(text string) (function string, arguments []string) {
	if !strings.HasPrefix(text, "/") {
		return "", nil
	}
	// A role definition belongs to the tenant, which a document.Address cannot say.
	if parts := strings.Split(text, "/"); len(parts) == 5 && parts[1] == "providers" && !slices.Contains(parts[1:], "") {
		function, arguments = "tenantResourceId", []string{parts[2] + "/" + parts[3], parts[4]}
	} else if address, err := document.ParseID(text); err == nil && address.ID() == text && address.Scope == nil && !document.SameType(address.Type, document.ResourceGroupType) {
		function, arguments = "resourceId", append([]string{address.Subscription, address.ResourceGroup, address.Type}, address.Names...)
	}
	for i, argument := range arguments {
		arguments[i] = l.quote(argument)
	}
	return function, arguments
}

// lines is indented source text.
type lines struct {
	strings.Builder
	depth int
}

func (l *lines) line(text string) { l.WriteString(strings.Repeat("  ", l.depth) + text + "\n") }

func (l *lines) block(opening, closing string, inside func()) {
	l.line(opening)
	l.depth++
	inside()
	l.depth--
	l.line(closing)
}

// gap separates what follows from any text before it.
func (l *lines) gap() {
	if l.Len() > 0 {
		l.WriteString("\n")
	}
}

// call writes a function call, breaking it where bicep format would.
func (l *lines) call(before, function string, arguments []string) {
	const width = 120
	if whole := before + call(function, arguments...); 2*l.depth+len(whole) <= width {
		l.line(whole)
		return
	}
	l.block(before+function+"(", ")", func() {
		for _, argument := range arguments[:len(arguments)-1] {
			l.line(argument + ",")
		}
		l.line(arguments[len(arguments)-1])
	})
}
