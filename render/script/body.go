package script

import (
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
	"azwiz/render/expr"
)

// body writes a request body as JSON with one value on each line. That is what
// lets fill tell its placeholders from text: text starts and ends with a quote.
type body struct {
	*writer
	// setup sets the variables that lines are the first to take.
	setup, lines         []string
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
			before = b.key(n) + ": "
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
	switch v, e := n.Value(), b.job.Value(n); {
	case e != nil:
		b.line(before + b.placeholder(e, n) + after)
	case v.Is(value.Object):
		b.object(before, n.Members(), after)
	case v.Is(value.List):
		b.enclose(before+"[", n.Items(), "]"+after, false)
	default:
		b.line(before + string(v.JSON()) + after)
	}
}

func (b *body) key(n *plan.Node) string {
	if e := b.job.Key(n); e != nil {
		return b.placeholder(e, n)
	}
	return value.QuoteJSON(n.Key())
}

// placeholder returns what fill replaces with the value or the key at n: $NAME for text, and @NAME for JSON.
func (b *body) placeholder(e expr.Expr, n *plan.Node) string {
	b.needsFill = true
	switch e := e.(type) {
	case expr.Reference:
		return "$" + b.ids[e.To]
	case expr.ID:
		return "$" + b.idVariable(e)
	case expr.Secret:
		return "$" + string(e)
	case expr.Caller:
		b.hasCaller = true
		return "$caller_id"
	case expr.Output:
		if e.AsText {
			return "$" + b.outputVariable(e)
		}
		return "@" + b.outputVariable(e)
	case expr.Raw:
		if n.Type().Is(schema.Integer, schema.Boolean, schema.Array, schema.Object) {
			return "@" + b.rawVariable(e, n.Key())
		}
		return "$" + b.rawVariable(e, n.Key())
	}
	panic("script: there is a new type of expression")
}
