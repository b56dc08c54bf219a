package script

import (
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
	"azwiz/render/internal/emit"
)

// body writes a request body as JSON with one value on each line. That is what
// lets fill tell its placeholders from text: a line that ends in text ends in a quote.
type body struct {
	*writer
	lines                []string
	depth                int
	needsFill, hasCaller bool
}

func (b *body) line(text string) { b.lines = append(b.lines, strings.Repeat("  ", b.depth)+text) }

func (b *body) object(before string, members []*plan.Node, after string) {
	b.enclose(before+"{", members, "}"+after, true)
}

func (b *body) enclose(opening string, children []*plan.Node, closing string, keyed bool) {
	if len(children) == 0 {
		b.line(opening + closing)
		return
	}
	b.line(opening)
	b.depth++
	for i, n := range children {
		before, after := "", ","
		if keyed {
			before = value.QuoteJSON(n.Key()) + ": "
		}
		if i == len(children)-1 {
			after = ""
		}
		b.value(before, n, after)
	}
	b.depth--
	b.line(closing)
}

func (b *body) value(before string, n *plan.Node, after string) {
	if comment := b.job.Comment(n); comment != "" {
		b.needsFill = true
		b.line("# " + comment)
	}
	switch v, placeholder := n.Value(), b.placeholder(n); {
	case placeholder != "":
		b.needsFill = true
		b.line(before + placeholder + after)
	case v.Is(value.Object):
		b.object(before, n.Members(), after)
	case v.Is(value.List):
		b.enclose(before+"[", n.Items(), "]"+after, false)
	default:
		b.line(before + string(v.JSON()) + after)
	}
}

// placeholder returns what fill replaces with a value that is not known yet, or "".
func (b *body) placeholder(n *plan.Node) string {
	switch v, target := n.Value(), emit.Reference(n); {
	case target != nil:
		return "$" + b.ids[target]
	case v.Is(value.Env):
		return "$" + v.Text
	case v.Is(value.Caller):
		b.hasCaller = true
		return "$caller_id"
	case v.Is(value.Expr) && n.Type().Is(schema.Integer, schema.Boolean, schema.Array, schema.Object):
		return "@" + b.ref(v.Text, n.Key())
	case v.Is(value.Expr):
		return "$" + b.ref(v.Text, n.Key())
	}
	return ""
}
