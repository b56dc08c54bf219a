package terraform

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"azwiz/render/internal/naming"
)

type tokens = hclwrite.Tokens

// The most characters that a comment, and the items of a list, take on one line.
const (
	widestComment = 100
	widestList    = 40
)

func token(kind hclsyntax.TokenType, text string) tokens {
	return tokens{{Type: kind, Bytes: []byte(text)}}
}

func newline() tokens { return token(hclsyntax.TokenNewline, "\n") }

// traversal returns a.b.c. A name that is a number in brackets is an index.
func traversal(names ...string) tokens {
	return raw(strings.ReplaceAll(strings.Join(names, "."), ".[", "["))
}

// raw returns the tokens of an expression that is known to be well formed.
func raw(source string) tokens {
	lexed, _ := hclsyntax.LexExpression([]byte(source), "", hcl.InitialPos)
	var out tokens
	end := 0
	for _, t := range lexed[:len(lexed)-1] {
		out = append(out, &hclwrite.Token{Type: t.Type, Bytes: t.Bytes, SpacesBefore: t.Range.Start.Byte - end})
		end = t.Range.End.Byte
	}
	return out
}

func quoted(text string) tokens { return template(literal(text, false)) }

func template(parts ...tokens) tokens {
	return slices.Concat(token(hclsyntax.TokenOQuote, `"`), slices.Concat(parts...), token(hclsyntax.TokenCQuote, `"`))
}

func interpolation(expr tokens) tokens {
	return slices.Concat(token(hclsyntax.TokenTemplateInterp, "${"), expr, token(hclsyntax.TokenTemplateSeqEnd, "}"))
}

// literal escapes text for a quoted template. hclwrite's own escaping does not
// survive a run such as $${, nor a $ that an interpolation follows.
func literal(text string, beforeInterpolation bool) tokens {
	var b strings.Builder
	for i, r := range text {
		rest := text[i+1:]
		switch marker := r == '$' || r == '%'; {
		case marker && strings.HasPrefix(rest, "{"):
			b.WriteString(strings.Repeat(string(r), 2))
		case marker && opensSequence(strings.TrimLeft(rest, "$%"), beforeInterpolation):
			fmt.Fprintf(&b, `\u%04x`, r)
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\r':
			b.WriteString(`\r`)
		case r == '\t':
			b.WriteString(`\t`)
		case !unicode.IsPrint(r) && r > 0xffff:
			fmt.Fprintf(&b, `\U%08x`, r)
		case !unicode.IsPrint(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return token(hclsyntax.TokenQuotedLit, b.String())
}

func opensSequence(rest string, beforeInterpolation bool) bool {
	return strings.HasPrefix(rest, "{") || rest == "" && beforeInterpolation
}

// comment wraps text in # lines. Nothing in the text can end one early.
func comment(text string) tokens {
	var out tokens
	line := "#"
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }) {
		if line != "#" && len(line)+len(word) >= widestComment {
			out, line = append(out, token(hclsyntax.TokenComment, line+"\n")...), "#"
		}
		line += " " + word
	}
	if line == "#" {
		return nil
	}
	return append(out, token(hclsyntax.TokenComment, line+"\n")...)
}

// tuple puts short items on one line, and others on a line each.
func tuple(items []tokens) tokens {
	width := 0
	for _, item := range items {
		for _, t := range item {
			width += len(t.Bytes)
		}
	}
	if !slices.ContainsFunc(items, multiline) && (width <= widestList || len(items) == 1) {
		return hclwrite.TokensForTuple(items)
	}
	out := slices.Concat(token(hclsyntax.TokenOBrack, "["), newline())
	for _, item := range items {
		out = append(out, slices.Concat(item, token(hclsyntax.TokenComma, ","), newline())...)
	}
	return append(out, token(hclsyntax.TokenCBrack, "]")...)
}

func multiline(expr tokens) bool {
	return slices.ContainsFunc(expr, func(t *hclwrite.Token) bool { return bytes.HasSuffix(t.Bytes, []byte("\n")) })
}

// field is one key of an object.
type field struct {
	key string
	// computedKey is an expression to use in place of key.
	computedKey tokens
	value       tokens
	comment     string
}

// object quotes every key if any needs it.
func object(fields []field) tokens {
	bare := !slices.ContainsFunc(fields, func(f field) bool { return f.computedKey == nil && !isBareKey(f.key) })
	out := token(hclsyntax.TokenOBrace, "{")
	if len(fields) > 0 {
		out = append(out, newline()...)
	}
	for _, f := range fields {
		key := hclwrite.TokensForIdentifier(f.key)
		if f.computedKey != nil {
			key = slices.Concat(token(hclsyntax.TokenOParen, "("), f.computedKey, token(hclsyntax.TokenCParen, ")"))
		} else if !bare {
			key = quoted(f.key)
		}
		out = append(out, slices.Concat(comment(f.comment), key, token(hclsyntax.TokenEqual, "="), f.value, newline())...)
	}
	return append(out, token(hclsyntax.TokenCBrace, "}")...)
}

func isBareKey(key string) bool {
	return naming.IsIdentifier(key) && !slices.Contains([]string{"for", "null", "true", "false"}, key)
}

// body writes the inside of a block, with a blank line around whatever takes several lines.
type body struct {
	*hclwrite.Body
	started, apart bool
}

func (b *body) begin(apart bool, remarks []string) {
	if b.started && (apart || b.apart) {
		b.AppendNewline()
	}
	b.started, b.apart = true, apart
	for _, remark := range remarks {
		b.AppendUnstructuredTokens(comment(remark))
	}
}

// gap asks for a blank line before whatever comes next.
func (b *body) gap() { b.apart = true }

func (b *body) set(name string, value tokens, remarks ...string) {
	b.begin(multiline(value) || slices.ContainsFunc(remarks, func(remark string) bool { return remark != "" }), remarks)
	b.SetAttributeRaw(name, value)
}

func (b *body) block(name string, labels []string, remarks ...string) *body {
	b.begin(true, remarks)
	return &body{Body: b.AppendNewBlock(name, labels).Body()}
}

// emptyBlock writes name {}, which hclwrite would spread over two lines.
func (b *body) emptyBlock(name string, remarks ...string) {
	b.begin(true, remarks)
	b.AppendUnstructuredTokens(slices.Concat(raw(name+" {}"), newline()))
}

// section is a run of top-level blocks. Each is formatted on its own, which keeps a large file's cost linear.
type section []string

func (s *section) add(name string, labels []string, remark string, fill func(*body)) {
	file := hclwrite.NewEmptyFile()
	fill((&body{Body: file.Body()}).block(name, labels, remark))
	*s = append(*s, string(file.Bytes()))
}

func text(sections ...section) string { return strings.Join(slices.Concat(sections...), "\n") }
