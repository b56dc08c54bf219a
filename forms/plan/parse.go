package plan

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/schema"
	"azwiz/forms/value"
)

// Parse reads typed text as a value for n. Text stays text, but for the
// {ref: …}, {caller: …}, {env: …} and {expr: …} forms. A list is [a, b] or a,b, and a map
// is {a: b} or a=b,c=d. Empty text unsets anything but a string. Text of the
// wrong type is kept, for the checks to report.
func (n *Node) Parse(text string) (*value.Value, error) {
	raw, err := rawValue(text, n.Type())
	if syntax, line := n.Field().Syntax, strings.TrimSpace(text); syntax != nil && line != "" && line[0] != '{' {
		raw, err = syntax.Read(line)
	}
	if raw == nil || err != nil {
		return nil, err
	}
	v, err := document.Conform(raw, n.Type())
	v.SetOrigin(value.Chosen)
	// An anchor that leaves some of its value behind passes CheckSlips.
	raw.Each(func(inner *value.Value) {
		if inner.Slip == value.UnusedAnchor {
			err = cmp.Or(err, errors.New("YAML drops the first word of a value that starts with &; put it in quotes"))
		}
	})
	return v, withoutLine(cmp.Or(err, v.CheckSlips()))
}

// Typed returns the text that Parse reads as v.
func (n *Node) Typed(v *value.Value) string {
	if syntax := n.Field().Syntax; syntax != nil && v.Is(value.Object) {
		if read, _ := n.Parse(syntax.Write(v)); read.Equal(v) {
			return syntax.Write(v)
		}
	}
	text := v.String()
	if read, _ := n.Parse(text); v.Is(value.String) && !n.Type().IsScalar() && !read.Equal(v) {
		return value.QuoteJSON(text)
	}
	return text
}

func rawValue(text string, t *schema.Type) (*value.Value, error) {
	trimmed := strings.TrimSpace(text)
	bracketed := strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[")
	switch {
	case trimmed == Unset:
		return nil, nil
	case bracketed && parseDeferred(trimmed) != nil:
		deferred := parseDeferred(trimmed)
		// Only an expression can stand for a whole list.
		if t.Is(schema.Array) && !deferred.AsDeferred().Is(value.Expr) {
			return value.NewList(deferred), nil
		}
		return deferred, nil
	case t.Is(schema.String):
		return value.NewString(text), nil
	case trimmed == "":
		return nil, nil
	case t.IsScalar():
		return value.NewString(trimmed), nil
	case bracketed || t == nil || t.Is(schema.Any):
		return parseFlow(trimmed)
	case t.Is(schema.Array) && t.Element.IsScalar():
		list := value.NewList()
		for _, item := range SplitItems(trimmed) {
			list.Items = append(list.Items, value.NewString(item))
		}
		return list, nil
	case t.IsMap() && t.Element.IsScalar():
		return parsePairs(trimmed)
	}
	return nil, errors.New("write it in YAML or JSON, as {key: value} or [{key: value}], or set each field by its own path")
}

// SplitItems cuts text at commas and line breaks, and leaves out what is blank.
func SplitItems(text string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '\n' }) {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// ErrNoKey says that a part of a map's text is no key=value.
var ErrNoKey = errors.New("write each entry as key=value, or all as {key: value}")

func parsePairs(text string) (*value.Value, error) {
	object, seen := value.NewObject(), map[string]bool{}
	for _, pair := range SplitItems(text) {
		key, entry, found := strings.Cut(pair, "=")
		key, entry = strings.TrimSpace(key), strings.TrimSpace(entry)
		switch {
		case !found || key == "":
			return nil, ErrNoKey
		case seen[key]:
			return nil, fmt.Errorf("the key %s is there twice; keep one of them", key)
		case holdsPair(entry):
			return nil, fmt.Errorf(`put commas between entries, as in a=1,b=2; if that is all one value, write {%s: "the value"}`, key)
		case entry == `""`:
			entry = ""
		}
		seen[key] = true
		object.Members = append(object.Members, value.Member{Key: key, Value: value.NewString(entry)})
	}
	return object, nil
}

// holdsPair reports whether a value goes on with another key=value, after a space as az takes them or after a semicolon.
func holdsPair(entry string) bool {
	at := strings.IndexAny(entry, " \t;")
	return at >= 0 && strings.Contains(entry[at:], "=")
}

// withoutLine takes the line off an error about typed text, which has none to speak of.
func withoutLine(err error) error {
	if syntax := new(value.SyntaxError); errors.As(err, &syntax) {
		return errors.New(syntax.Message)
	}
	return err
}

func parseFlow(text string) (*value.Value, error) {
	if text == "" || !strings.ContainsAny(text[:1], `{["`) && (strings.ContainsAny(text, ":#&*!|>@%`\n\t") || strings.HasPrefix(text, "--")) {
		return value.NewString(text), nil
	}
	values, err := document.ParseValues([]byte(text))
	switch {
	case err != nil:
		return nil, withoutLine(err)
	case len(values) != 1:
		return value.NewString(text), nil
	}
	return values[0], nil
}

// Unset is the VALUE that takes an answer away, such as one that a preset gave.
const Unset = "{unset}"

// CutAssignment splits PATH=VALUE at the first = outside a quoted key.
func CutAssignment(assignment string) (key, text string, found bool) {
	quoted := false
	for i := 0; i < len(assignment); i++ {
		switch c := assignment[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == '=' && !quoted:
			return strings.TrimSpace(assignment[:i]), assignment[i+1:], true
		}
	}
	return "", "", false
}

// parseDeferred reads text that spells a value not known yet, or returns nil. An
// expression needs no quotes, though its commas and brackets would mean something to YAML.
func parseDeferred(text string) *value.Value {
	if flow, err := parseFlow(text); err == nil && flow.AsDeferred() != nil {
		return flow
	}
	rest, isExpr := strings.CutPrefix(text, "{expr:")
	expr, closed := strings.CutSuffix(rest, "}")
	expr = strings.TrimSpace(expr)
	if !isExpr || !closed || expr == "" || strings.Contains(expr, ": ") && !strings.ContainsAny(expr, "?({[") {
		return nil
	}
	return value.NewObject(value.Member{Key: "expr", Value: value.NewString(expr)})
}
