package document

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/value"
)

// This file finds where a node's text ends, which YAML's parser does not tell.

func (s *splicer) between(start, end int) string { return string(s.text.Bytes[start:max(start, end)]) }

func (s *splicer) start(node *yaml.Node) int { return s.text.Offset(value.StartOf(node)) }

// isEmpty reports whether a node is the null that stands where nothing is written.
func isEmpty(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Value == "" && node.Style == 0 && node.Anchor == "" && node.Line > 0
}

// skip returns the first offset from at on that is not among the characters, and not in a comment.
func (s *splicer) skip(at int, characters string) int {
	for text := s.text.Bytes; at < len(text); at++ {
		if text[at] == '#' {
			at += max(bytes.IndexByte(text[at:], '\n'), 0)
		} else if !strings.ContainsRune(characters, rune(text[at])) {
			break
		}
	}
	return at
}

const whiteSpace = " \t\r\n"

// content returns the offset of what follows a node's anchor and tag.
func (s *splicer) content(node *yaml.Node) int {
	at := s.start(node)
	for text := s.text.Bytes; at < len(text) && (text[at] == '&' || text[at] == '!'); {
		length := bytes.IndexAny(text[at:], whiteSpace+",]}")
		if length < 0 {
			return len(text)
		}
		at += length
		if node.Kind != yaml.ScalarNode || node.Value != "" || node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
			at = s.skip(at, whiteSpace)
		}
	}
	return at
}

// isBracketed reports whether a collection has brackets of its own, which the pair in [a: b] has not.
func (s *splicer) isBracketed(node *yaml.Node) bool {
	return len(node.Content) == 0 || s.content(node) < s.start(node.Content[0])
}

// end returns the offset after a scalar, an alias or a collection in brackets.
func (s *splicer) end(node *yaml.Node) int {
	at, text := s.content(node), s.text.Bytes
	switch {
	case node.Kind == yaml.AliasNode:
		return at + len("*"+node.Value)
	case node.Kind != yaml.ScalarNode && len(node.Content) == 0:
		return s.skip(at+1, whiteSpace) + 1
	case node.Kind != yaml.ScalarNode:
		entries := entriesOf(node)
		if !s.isBracketed(node) {
			return s.entryEnd(entries[0])
		}
		return s.skip(s.entryEnd(entries[len(entries)-1]), whiteSpace+",") + 1
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return at + quotedLength(text[at:])
	}
	// A plain scalar may be folded over several lines.
	for word := range strings.FieldsSeq(node.Value) {
		at += bytes.Index(text[at:], []byte(word)) + len(word)
	}
	return at
}

// entryEnd returns the offset after an item, or after a key and its value.
func (s *splicer) entryEnd(nodes []*yaml.Node) int {
	if last := nodes[len(nodes)-1]; len(nodes) == 1 || !isEmpty(last) {
		return s.end(last)
	}
	end := s.end(nodes[0])
	if colon := s.skip(end, " "); bytes.HasPrefix(s.text.Bytes[colon:], []byte(":")) {
		return s.skip(colon+1, " ")
	}
	return end
}

// quotedLength measures the quoted scalar at the start of a text.
func quotedLength(text []byte) int {
	quote := text[0]
	for i := 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && bytes.HasPrefix(text[i:], []byte("''")):
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return len(text)
}
