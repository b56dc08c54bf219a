package config

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/sync/errgroup"

	"azwiz/forms/document"
	"azwiz/forms/files"
	"azwiz/forms/value"
)

// file is one file of a configuration, in either syntax.
type file struct {
	source *value.Source
	text   []byte
	body   *body
	// lifts holds the comments that lift rules.
	lifts []lift
}

// body is the inside of a block. Both syntaxes are read into it, so that nothing else need know of JSON.
type body struct {
	attributes []*hclsyntax.Attribute
	blocks     []*block
}

type block struct {
	keyword string
	labels  []string
	body    *body
	// header is the range of the first line, and extent that of the whole block.
	header, extent hcl.Range
}

func (b *body) attribute(name string) *hclsyntax.Attribute {
	for _, attribute := range b.attributes {
		if attribute.Name == name {
			return attribute
		}
	}
	return nil
}

func (b *body) blocksOf(keyword string) []*block {
	return slices.DeleteFunc(slices.Clone(b.blocks), func(nested *block) bool { return nested.keyword != keyword })
}

// nestedName returns what a nested block is called in the resource, whether it is dynamic or not.
func (b *block) nestedName() string {
	if b.isDynamic() {
		return b.labels[0]
	}
	return b.keyword
}

func (b *block) isDynamic() bool { return b.keyword == "dynamic" && len(b.labels) == 1 }

// overriddenBy returns b as an override file changes it: each argument and each type of block replaces its namesakes.
func (b *body) overriddenBy(override *body) *body {
	replaced := func(name string) bool {
		return override.attribute(name) != nil || slices.ContainsFunc(override.blocks, func(nested *block) bool { return nested.nestedName() == name })
	}
	attributes := slices.DeleteFunc(slices.Clone(b.attributes), func(a *hclsyntax.Attribute) bool { return replaced(a.Name) })
	blocks := slices.DeleteFunc(slices.Clone(b.blocks), func(nested *block) bool { return replaced(nested.nestedName()) })
	return &body{append(attributes, override.attributes...), append(blocks, override.blocks...)}
}

func isJSON(path string) bool { return strings.HasSuffix(strings.ToLower(path), ".json") }

// parseFile parses a file of a configuration.
func parseFile(path string, text []byte) (*file, error) {
	f := &file{source: &value.Source{Name: path}, text: text}
	if err := checkText(path, text); err != nil {
		return nil, files.Locate(path, err)
	}
	var diagnostics hcl.Diagnostics
	if isJSON(path) {
		f.body, diagnostics = parseJSON(f)
	} else {
		f.body, diagnostics = parseInPieces(path, text)
		f.lifts = liftsIn(path, text)
	}
	return f, syntaxError(f, diagnostics, isJSON(path))
}

func checkText(path string, text []byte) error {
	if err := cmp.Or(document.CheckUTF8(text), checkNesting(text)); err != nil || isJSON(path) {
		return err
	}
	return document.CheckLineEnds(text)
}

// parseInPieces parses a large file on all cores, in pieces that each end with a brace in the first column. That is
// nearly always the end of a block. Where it is not, as in a heredoc, a piece is malformed and the file is parsed whole.
func parseInPieces(path string, text []byte) (*body, hcl.Diagnostics) {
	const pieceSize = 8 << 10
	var pieces []*body
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for start := hcl.InitialPos; start.Byte < len(text); {
		rest := text[start.Byte:]
		if end := blockEnd().FindIndex(rest[min(pieceSize, len(rest)):]); end != nil {
			rest = rest[:pieceSize+end[1]]
		}
		piece, at := &body{}, start
		pieces = append(pieces, piece)
		group.Go(func() error {
			parsed, diagnostics := parseNative(path, rest, at)
			if diagnostics.HasErrors() {
				return diagnostics
			}
			*piece = *parsed
			return nil
		})
		start.Byte, start.Line = start.Byte+len(rest), start.Line+bytes.Count(rest, []byte("\n"))
	}
	if group.Wait() != nil {
		return parseNative(path, text, hcl.InitialPos)
	}
	whole := &body{}
	for _, piece := range pieces {
		whole.blocks = append(whole.blocks, piece.blocks...)
	}
	return whole, nil
}

var blockEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\n}\r?\n`) })

func parseNative(path string, text []byte, start hcl.Pos) (*body, hcl.Diagnostics) {
	parsed, diagnostics := hclsyntax.ParseConfig(text, path, start)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	return nativeBody(parsed.Body.(*hclsyntax.Body)), nil
}

func nativeBody(parsed *hclsyntax.Body) *body {
	b := &body{attributes: make([]*hclsyntax.Attribute, 0, len(parsed.Attributes))}
	for _, attribute := range parsed.Attributes {
		b.attributes = append(b.attributes, attribute)
	}
	slices.SortFunc(b.attributes, func(x, y *hclsyntax.Attribute) int { return x.SrcRange.Start.Byte - y.SrcRange.Start.Byte })
	for _, nested := range parsed.Blocks {
		b.blocks = append(b.blocks, &block{nested.Type, nested.Labels, nativeBody(nested.Body), nested.DefRange(), nested.Range()})
	}
	return b
}

// syntaxError returns the first error among the parser's diagnostics, or nil. The parser's details
// may quote the text at fault, so they are left out where that may be a secret: in JSON and in variable files.
func syntaxError(f *file, diagnostics hcl.Diagnostics, mayHoldSecrets bool) error {
	first := slices.IndexFunc(diagnostics, func(d *hcl.Diagnostic) bool { return d.Severity == hcl.DiagError })
	if first < 0 {
		return nil
	}
	d := diagnostics[first]
	line, message := 0, d.Summary
	if d.Subject != nil {
		// The character may be one that cannot be seen, such as a no-break space.
		if character, size := utf8.DecodeRune(d.Subject.SliceBytes(f.text)); d.Summary == "Invalid character" && size > 0 {
			message += fmt.Sprintf(" %U", character)
		}
		line = d.Subject.Start.Line
		message += fmt.Sprintf(" in column %d", d.Subject.Start.Column)
	}
	if d.Detail != "" && !mayHoldSecrets {
		message += ": " + strings.Join(strings.Fields(d.Detail), " ")
	}
	return files.Locate(f.source.Name, value.Errorf(line, "%s", message))
}

func errorAt(at hcl.Range, format string, args ...any) error {
	return files.Locate(at.Filename, value.Errorf(at.Start.Line, format, args...))
}

// place converts a range of the parser's.
func (c *Config) place(at hcl.Range) value.Range {
	f := c.files[at.Filename]
	if f == nil {
		return value.Range{}
	}
	return value.Range{
		Source: f.source,
		Start:  value.Pos{Line: int32(at.Start.Line), Column: int32(at.Start.Column)},
		End:    value.Pos{Line: int32(at.End.Line), Column: int32(at.End.Column)},
	}
}

// sourceOf returns an expression as it is written.
func (c *Config) sourceOf(expr hcl.Expression) string {
	at := expr.Range()
	if f := c.files[at.Filename]; f != nil {
		return string(at.SliceBytes(f.text))
	}
	return ""
}

// literalText returns the text of an expression that is a plain string, or "".
func literalText(attribute *hclsyntax.Attribute) string {
	if attribute == nil {
		return ""
	}
	v, diagnostics := attribute.Expr.Value(nil)
	if text, ok := asText(v); ok && !diagnostics.HasErrors() {
		return text
	}
	return ""
}
