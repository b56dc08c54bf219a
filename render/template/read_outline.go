package template

import (
	"bytes"
	"slices"
	"strings"

	"azwiz/forms/value"
	"azwiz/render/internal/armeval"
	"azwiz/render/internal/naming"
)

// bicepOutline says where the declarations of a Bicep file are, and the keys and items in them. The
// compiler has accepted the file and gives its meaning, so the outline passes over all that it does not know.
type bicepOutline struct {
	at value.Range
	// values holds the parameters' defaults and the variables, which share their names.
	values, outputs map[string]*shape
	// resources is in the compiler's order: nested resources, other resources, and modules.
	resources []declaration
	using     declaration
}

// declaration is a resource, a module or a using line.
type declaration struct {
	// symbol has those of the resources around it in front: network::subnet.
	symbol, resourceType string
	existing, nested     bool
	// target is the file that a module or a using line names.
	target string
	at     value.Range
	body   *shape
}

// shape is the place of a value, and of its parts if it is written out as an object, a list or a loop.
type shape struct {
	at      value.Range
	members map[string]*shape
	items   []*shape
	// each is the body of a loop.
	each *shape
}

func (s *shape) member(key string) *shape {
	if s == nil {
		return nil
	}
	return s.members[key]
}

// token is a word, a string with its quotes, a line break or one other character.
type token struct {
	text string
	at   value.Range
}

func tokenize(file *value.Source, text []byte) []token {
	positions := value.NewYAMLText(text)
	var tokens []token
	for start := 0; start < len(text); {
		rest := text[start:]
		length := tokenLength(rest)
		if isBlank := armeval.CommentLength(rest) > 0 || rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r'; !isBlank {
			tokens = append(tokens, token{string(rest[:length]), value.Range{Source: file, Start: positions.Pos(start), End: positions.Pos(start + length)}})
		}
		start += length
	}
	return tokens
}

func tokenLength(text []byte) int {
	const triple = "'''"
	switch comment := armeval.CommentLength(text); {
	case comment > 0:
		return len(bytes.TrimSuffix(text[:comment], []byte("\n")))
	case bytes.HasPrefix(text, []byte(triple)):
		_, after, _ := bytes.Cut(text[len(triple):], []byte(triple))
		return len(text) - len(bytes.TrimLeft(after, "'"))
	case text[0] == '\'':
		return stringLength(text)
	}
	return max(len(text)-len(bytes.TrimLeftFunc(text, naming.IsWordCharacter)), 1)
}

// stringLength returns the length of the string with which text starts, whose ${…} may hold more strings.
func stringLength(text []byte) int {
	// open holds a quote for each string, and a brace for each piece of code, that has not ended.
	var open []byte
	for i := 0; i < len(text); i++ {
		inString := len(open) > 0 && open[len(open)-1] == '\''
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case inString && c == '\'', !inString && c == '}':
			open = open[:len(open)-1]
		case inString && bytes.HasPrefix(text[i:], []byte("${")):
			open = append(open, '{')
			i++
		case !inString && (c == '\'' || c == '{'):
			open = append(open, c)
		}
		if len(open) == 0 {
			return i + 1
		}
	}
	return len(text)
}

type outliner struct {
	*bicepOutline
	tokens []token
	// last is the latest token taken.
	last token
}

func parseOutline(file *value.Source, text []byte) *bicepOutline {
	start := value.Pos{Line: 1, Column: 1}
	o := &outliner{tokens: tokenize(file, text), bicepOutline: &bicepOutline{
		at: value.Range{Source: file, Start: start, End: start}, values: map[string]*shape{}, outputs: map[string]*shape{},
	}}
	o.using.at = o.at
	for len(o.tokens) > 0 {
		switch keyword := o.take(); keyword.text {
		case "resource", "module":
			o.declaration(keyword, nil)
		case "param", "var":
			o.named(keyword, o.values)
		case "output":
			o.named(keyword, o.outputs)
		case "using":
			o.using = declaration{target: unquote(o.take().text), at: keyword.at}
		case "\n":
			continue
		}
		o.skipTo("\n")
	}
	slices.SortStableFunc(o.resources, func(a, b declaration) int { return a.rank() - b.rank() })
	return o.bicepOutline
}

// rank gives the order in which the compiler writes declarations.
func (d declaration) rank() int {
	switch {
	case d.nested:
		return 0
	case d.target == "":
		return 1
	}
	return 2
}

func (o *outliner) peek(ahead int) string {
	if ahead >= len(o.tokens) {
		return ""
	}
	return o.tokens[ahead].text
}

func (o *outliner) take() token {
	if len(o.tokens) > 0 {
		o.last, o.tokens = o.tokens[0], o.tokens[1:]
	}
	return o.last
}

func (o *outliner) skipAll(texts ...string) {
	for slices.Contains(texts, o.peek(0)) {
		o.take()
	}
}

// skipTo passes over tokens and whole brackets, up to one of the ends or a bracket that it has not opened.
func (o *outliner) skipTo(ends ...string) {
	for depth := 0; len(o.tokens) > 0; o.take() {
		switch text := o.peek(0); {
		case text == "\n" && (o.peek(1) == "?" || o.peek(1) == ":" || o.last.text == ":"):
			// A conditional may go on over lines.
		case depth == 0 && slices.Contains(ends, text):
			return
		case text == "(" || text == "[" || text == "{":
			depth++
		case text == ")" || text == "]" || text == "}":
			depth--
			if depth < 0 {
				return
			}
		}
	}
}

func unquote(text string) string { return strings.Trim(text, "'") }

// named reads the rest of `param NAME TYPE = VALUE` and its like.
func (o *outliner) named(keyword token, into map[string]*shape) {
	name := o.take().text
	into[name] = &shape{at: keyword.at}
	o.skipTo("=", "\n")
	if o.peek(0) == "=" {
		o.take()
		into[name] = o.value(keyword.at, nil)
	}
}

// declaration reads the rest of `resource NAME 'TYPE@VERSION' = VALUE` or `module NAME 'FILE' = VALUE`.
func (o *outliner) declaration(keyword token, parent *declaration) {
	d := declaration{symbol: o.take().text, nested: parent != nil}
	written := unquote(o.take().text)
	d.resourceType, _, _ = strings.Cut(written, "@")
	d.existing = o.peek(0) == "existing"
	if keyword.text == "module" {
		d.resourceType, d.target = armeval.DeploymentType, written
	}
	if parent != nil {
		d.symbol = parent.symbol + "::" + d.symbol
		if !strings.Contains(d.resourceType, "/") {
			d.resourceType = parent.resourceType + "/" + d.resourceType
		}
	}
	o.skipTo("=", "\n")
	o.take()
	d.body = o.value(keyword.at, &d)
	d.at = d.body.at
	o.resources = append(o.resources, d)
}

// value reads a value whose place starts at from. If it is the body of a resource, it may declare more.
func (o *outliner) value(from value.Range, resource *declaration) *shape {
	s := &shape{at: from}
	o.skipAll("\n")
	if o.peek(0) == "if" && o.peek(1) == "(" {
		o.skipTo("{")
	}
	switch o.peek(0) {
	case "{":
		o.take()
		s.members = o.members(resource)
	case "[":
		o.take()
		o.items(s, resource)
	}
	o.skipTo("\n", ",")
	s.at.End = o.last.at.End
	return s
}

// more moves to the next member or item, and reports false once it has taken the closing bracket.
func (o *outliner) more() bool {
	o.skipAll("\n", ",")
	if text := o.peek(0); text != "" && text != "}" && text != "]" && text != ")" {
		return true
	}
	o.take()
	return false
}

func (o *outliner) members(resource *declaration) map[string]*shape {
	members := map[string]*shape{}
	for o.more() {
		switch {
		case o.peek(1) == ":":
			key := o.take()
			o.take()
			members[unquote(key.text)] = o.value(key.at, nil)
		case o.peek(0) == "resource" && resource != nil:
			o.declaration(o.take(), resource)
		default:
			o.skipTo("\n", ",")
		}
	}
	return members
}

func (o *outliner) items(list *shape, resource *declaration) {
	for o.more() {
		if o.peek(0) == "for" {
			o.skipLoopHead()
			list.each = o.value(o.last.at, resource)
		} else {
			list.items = append(list.items, o.value(o.tokens[0].at, nil))
		}
	}
}

// skipLoopHead passes over `for NAME in COLLECTION:`. The collection may be a conditional, which has a colon of its own.
func (o *outliner) skipLoopHead() {
	for {
		o.skipTo(":", "?")
		if o.take().text != "?" || len(o.tokens) == 0 {
			return
		}
		o.skipTo(":")
		o.take()
	}
}
