package value

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// The most that a file's aliases may expand to.
const (
	MaxAliasValues = 1_000_000
	MaxAliasText   = 32 << 20
)

// ParseYAML reads every document of a YAML stream, expanding aliases and merge
// keys. A scalar keeps its text as written (1.30, 010, True): its kind is only
// YAML's guess, which the schema then overrules. The parser gives no ends, so
// a collection ends with its last entry, and a scalar where its unescaped text would.
func ParseYAML(data []byte) ([]*Value, error) {
	nodes, err := YAMLNodes(data)
	if err != nil {
		return nil, err
	}
	reader := yamlReader{source: sync.OnceValue(func() *Text { return NewYAMLText(data) }), anchored: map[*yaml.Node]*Value{}}
	var documents []*Value
	for _, node := range nodes {
		v, err := reader.value(node.Content[0], 0, false)
		if err != nil {
			return nil, err
		}
		if v.Kind != Null {
			documents = append(documents, v)
		}
	}
	return documents, nil
}

// YAMLNodes returns the syntax tree of each document of a YAML stream, with its comments.
func YAMLNodes(data []byte) ([]*yaml.Node, error) {
	var nodes []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		node := new(yaml.Node)
		switch err := decoder.Decode(node); {
		case errors.Is(err, io.EOF):
			return nodes, nil
		case err != nil:
			return nil, explainYAML(err, data)
		}
		nodes = append(nodes, node)
	}
}

type yamlReader struct {
	source func() *Text
	// values and text count what aliases have expanded to.
	values, text int
	// anchored holds the value that each anchored scalar became.
	anchored map[*yaml.Node]*Value
	// inAnchor counts the anchored collections around the present node.
	inAnchor int
}

// StartOf returns the position of a node, which is that of its anchor or tag if it has one.
func StartOf(node *yaml.Node) Pos { return Pos{int32(node.Line), int32(node.Column)} }

func (r *yamlReader) charge(node *yaml.Node) error {
	r.values, r.text = r.values+1, r.text+len(node.Value)
	switch {
	case r.values > MaxAliasValues:
		return Errorf(node.Line, "aliases expand to more than the limit of %d values", MaxAliasValues)
	case r.text > MaxAliasText:
		return Errorf(node.Line, "aliases expand to more than the limit of %d MiB", MaxAliasText>>20)
	}
	return nil
}

var standardTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!timestamp", "!!binary", "!!set", "!!omap", "!!merge"}

var scalarKinds = map[string]Kind{"!!null": Null, "!!int": Number, "!!float": Number, "!!bool": Bool}

func (r *yamlReader) value(node *yaml.Node, depth int, aliased bool) (*Value, error) {
	if depth > MaxDepth {
		return nil, tooDeep(node.Line)
	}
	if aliased {
		if err := r.charge(node); err != nil {
			return nil, err
		}
	}
	// The tag is not repeated, since it may be a password that starts with !.
	if node.Style&yaml.TaggedStyle != 0 && !slices.Contains(standardTags, node.Tag) {
		return nil, Errorf(node.Line, "YAML reads a value that starts with ! as a tag; put the value in quotes")
	}
	switch node.Kind {
	case yaml.AliasNode:
		if original := r.anchored[node.Alias]; original != nil {
			original.Slip = NoSlip
		}
		return r.value(node.Alias, depth+1, true)
	case yaml.ScalarNode:
		return r.scalar(node, aliased), nil
	}
	if node.Anchor != "" {
		r.inAnchor++
		defer func() { r.inAnchor-- }()
	}
	if node.Kind == yaml.MappingNode {
		return r.object(node, depth, aliased)
	}
	return r.list(node, depth, aliased)
}

// release lets go of nodes that no alias can need again, since the syntax tree is larger than the values.
func (r *yamlReader) release(nodes []*yaml.Node) {
	if r.inAnchor == 0 {
		clear(nodes)
	}
}

func (r *yamlReader) scalar(node *yaml.Node, aliased bool) *Value {
	start := StartOf(node)
	v := &Value{Kind: cmp.Or(scalarKinds[node.Tag], String), Text: node.Value, Range: Range{Start: start, End: start.after([]byte(node.Value))}}
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		v.Range.End.Column += int32(len(`""`))
	}
	if node.Anchor != "" && !aliased {
		v.Slip, r.anchored[node] = UnusedAnchor, v
	}
	return v
}

func (r *yamlReader) list(node *yaml.Node, depth int, aliased bool) (*Value, error) {
	list := &Value{Kind: List, Range: Range{Start: StartOf(node), End: StartOf(node)}, Items: make([]*Value, len(node.Content))}
	for i, child := range node.Content {
		item, err := r.value(child, depth+1, aliased)
		if err != nil {
			return nil, err
		}
		list.Items[i], list.Range.End = item, item.Range.End
		r.release(node.Content[i : i+1])
	}
	return list, nil
}

// slipOfEmpty looks at the text after a key that has no value, for the signs that one was meant.
func (r *yamlReader) slipOfEmpty(key *yaml.Node) Slip {
	text := r.source()
	rest, plain := bytes.CutPrefix(text.Bytes[text.Offset(StartOf(key)):], []byte(key.Value))
	rest, hasColon := bytes.CutPrefix(bytes.TrimLeft(rest, " \t"), []byte(":"))
	comment, commented := bytes.CutPrefix(bytes.TrimLeft(rest, " \t"), []byte("#"))
	switch {
	// A set of resource IDs is a map with nothing under its keys.
	case !plain, strings.HasPrefix(key.Value, "/"):
	case !hasColon:
		return NoColon
	case commented && len(comment) > 0 && comment[0] > ' ':
		return GluedComment
	}
	return NoSlip
}

func (r *yamlReader) object(node *yaml.Node, depth int, aliased bool) (*Value, error) {
	object := &Value{Kind: Object, Range: Range{Start: StartOf(node), End: StartOf(node)}, Members: make([]Member, 0, len(node.Content)/2)}
	seen := keyLines{}
	var merged []*Value
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		if key.Kind == yaml.MappingNode && len(key.Content) == 2 && key.Content[0].Value == deferredKeys[Ref] {
			key = &yaml.Node{Kind: yaml.ScalarNode, Value: RefKey(key.Content[1].Value), Line: key.Line, Column: key.Column}
		}
		if key.Kind != yaml.ScalarNode {
			return nil, Errorf(key.Line, "a key must be plain text; put quotes around a value that starts with {")
		}
		if aliased {
			r.text += len(key.Value)
		}
		member, err := r.value(pair[1], depth+1, aliased)
		if err != nil {
			return nil, err
		}
		if member.Kind == Null && member.Text == "" && member.Slip == NoSlip && !aliased {
			member.Slip = r.slipOfEmpty(key)
		}
		member.Range.Start = StartOf(key)
		if pair[1].Kind == yaml.AliasNode {
			member.Range.End = StartOf(pair[1]).after([]byte("*" + pair[1].Value))
		}
		object.Range.End = member.Range.End
		r.release(pair)
		switch {
		case key.Tag == "!!merge" && member.Kind == List:
			merged = append(merged, member.Items...)
		case key.Tag == "!!merge":
			merged = append(merged, member)
		default:
			if err := seen.add(key.Value, key.Line); err != nil {
				return nil, err
			}
			object.Members = append(object.Members, Member{key.Value, member})
		}
	}
	for _, source := range merged {
		if source.Kind != Object {
			return nil, Errorf(source.Line(), "<< merges only mappings")
		}
		for _, member := range source.Members {
			if _, overridden := seen[member.Key]; !overridden {
				seen[member.Key] = source.Line()
				object.Members = append(object.Members, member)
			}
		}
	}
	return object, nil
}
