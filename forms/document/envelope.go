package document

import (
	"strings"

	"azwiz/forms/value"
)

// envelope takes the format's own keys off an object, in any letter case, and
// keeps the first error. What is left in rest is the body, or a mistake.
type envelope struct {
	rest *value.Value
	err  error
}

func (e *envelope) fail(line int, format string, args ...any) {
	if e.err == nil {
		e.err = value.Errorf(line, format, args...)
	}
}

func (e *envelope) take(key string) *value.Value {
	var found *value.Value
	rest := &value.Value{Kind: value.Object, Range: e.rest.Range, Members: make([]value.Member, 0, len(e.rest.Members))}
	for _, member := range e.rest.Members {
		switch {
		case !strings.EqualFold(member.Key, key):
			rest.Members = append(rest.Members, member)
		case found != nil:
			e.fail(member.Value.Line(), "duplicate key %q: it is also on line %d, and letter case makes no difference", member.Key, found.Line())
		case !member.Value.Is(value.Null):
			found = member.Value
		}
	}
	e.rest = rest
	return found
}

func (e *envelope) text(key string) string {
	v := e.take(key)
	if v.Is(value.List, value.Object) {
		e.fail(v.Line(), "%s must be plain text", key)
	}
	return v.Literal()
}

// words reads a list of words, or one word alone.
func (e *envelope) words(key string) []string {
	v := e.take(key)
	if v == nil {
		return nil
	}
	items := v.Items
	if !v.Is(value.List) {
		items = []*value.Value{v}
	}
	var words []string
	for _, item := range items {
		if item.Literal() == "" {
			e.fail(item.Line(), "%s must be a list of names", key)
		}
		words = append(words, item.Literal())
	}
	return words
}
