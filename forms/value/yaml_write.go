package value

import (
	"bytes"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// YAML returns v as a syntax tree that every YAML reader, 1.1 or 1.2, reads back as v.
func (v *Value) YAML() *yaml.Node {
	switch {
	case v.Is(Unset, Null):
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	case v.Deferred():
		node := v.spelled().YAML()
		node.Style = yaml.FlowStyle
		return node
	case v.Kind == String:
		return YAMLString(v.Text)
	case v.Kind == List:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range v.Items {
			node.Content = append(node.Content, item.YAML())
		}
		return node
	case v.Kind == Object:
		node := &yaml.Node{Kind: yaml.MappingNode}
		for _, member := range v.Members {
			node.Content = append(node.Content, YAMLString(member.Key), member.Value.YAML())
		}
		return node
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: v.Text}
}

// YAMLString returns text as a scalar that stays a string.
func YAMLString(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// The encoder quotes what YAML 1.2 would misread. YAML 1.1 also has these
	// words and base-60 numbers, and block style loses some white space.
	switch strings.ToLower(text) {
	case "y", "n", "yes", "no", "on", "off", "=", "<<":
		node.Style = yaml.DoubleQuotedStyle
	}
	base60 := strings.Contains(text, ":") && strings.Trim(text, "0123456789:._+-") == ""
	if base60 || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// EncodeYAML writes the nodes as the documents of one stream, indented by two spaces.
func EncodeYAML(documents ...*yaml.Node) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	for _, node := range documents {
		if err := encoder.Encode(node); err != nil {
			return nil, err
		}
	}
	err := encoder.Close()
	return out.Bytes(), err
}

// String returns v on one line for people: a scalar bare, anything else in YAML's flow style.
func (v *Value) String() string {
	switch {
	case v == nil:
		return ""
	case v.Is(String, Number, Bool):
		return v.Text
	}
	node := v.YAML()
	node.Style = yaml.FlowStyle
	text, _ := EncodeYAML(node) // YAML builds only nodes that encode
	return strings.TrimSpace(string(text))
}
