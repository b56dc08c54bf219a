package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/schema"
	"azwiz/forms/value"
)

// ErrNotRewritable says that a text cannot be changed in place, and must be saved as a new file.
var ErrNotRewritable = errors.New("it cannot take this change in place; save it under another name")

// Rewrite changes the text of an azwiz file so that it reads as after. All that
// stays the same stays as it is written, with its comments, spacing and line endings.
func Rewrite(text []byte, after *Document, catalog *schema.Catalog) ([]byte, error) {
	before, err := Parse(text, catalog)
	if err != nil || before.Equal(after) {
		return text, err
	}
	if slices.ContainsFunc(before.Resources, func(r *Resource) bool { return r.Verbatim }) {
		return nil, ErrNotRewritable
	}
	old, err := syntaxOf(text)
	if err != nil {
		return nil, err
	}
	rewritten, err := splice(text, old, patchDocuments(old, before, after))
	if err != nil {
		return nil, err
	}
	// Splicing does not know every layout that YAML allows, so a result counts only if it reads back right.
	if read, err := Parse(rewritten, catalog); err != nil || !read.Equal(after) {
		return nil, ErrNotRewritable
	}
	return rewritten, nil
}

// syntaxOf returns the documents of a text that are not empty.
func syntaxOf(text []byte) ([]*yaml.Node, error) {
	if json.Valid(text) {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		return []*yaml.Node{{Kind: yaml.DocumentNode, Content: []*yaml.Node{jsonSyntax(decoder, value.NewYAMLText(text))}}}, nil
	}
	documents, err := value.YAMLNodes(text)
	return slices.DeleteFunc(documents, func(node *yaml.Node) bool { return node.Content[0].Kind != yaml.MappingNode }), err
}

// jsonSyntax reads the next value of valid JSON as YAML's parser would, were it not to refuse some of JSON's escapes.
func jsonSyntax(decoder *json.Decoder, text *value.Text) *yaml.Node {
	rest := bytes.TrimLeft(text.Bytes[decoder.InputOffset():], " \t\r\n,:")
	start := text.Pos(len(text.Bytes) - len(rest))
	token, _ := decoder.Token() // the text is valid
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(token), Line: int(start.Line), Column: int(start.Column)}
	switch token := token.(type) {
	case nil:
		node.Tag, node.Value = "!!null", "null"
	case string:
		node.Tag, node.Style = "!!str", yaml.DoubleQuotedStyle
	case json.Delim:
		node.Kind, node.Style, node.Value = yaml.MappingNode, yaml.FlowStyle, ""
		if token == '[' {
			node.Kind = yaml.SequenceNode
		}
		for decoder.More() {
			node.Content = append(node.Content, jsonSyntax(decoder, text))
		}
		_, _ = decoder.Token() // the closing bracket
	}
	return node
}
