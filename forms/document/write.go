package document

import (
	"bytes"
	"slices"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/value"
)

// Marshal writes the document in the azwiz file format. It writes secrets as
// they are: redact the document first.
func (d *Document) Marshal() ([]byte, error) { return d.MarshalWith(func(int, *yaml.Node) {}) }

// MarshalWith is Marshal, letting annotate add comments to each resource.
func (d *Document) MarshalWith(annotate func(index int, resource *yaml.Node)) ([]byte, error) {
	out, err := value.EncodeYAML(d.head().YAML())
	if err != nil {
		return nil, err
	}
	out = append(out, "resources:\n"...)
	// One resource at a time: the encoder holds all of a document's events in memory.
	for i, r := range d.Resources {
		list := value.NewList(r.value()).YAML()
		unquoteVersion(list.Content[0])
		annotate(i, list.Content[0])
		text, err := value.EncodeYAML(list)
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(text) {
			out = append(append(out, "  "...), line...)
		}
	}
	return out, nil
}

// Value returns the document as the file spells it. FromValues reads it back.
func (d *Document) Value() *value.Value {
	root, list := d.head(), value.NewList()
	for _, r := range d.Resources {
		list.Items = append(list.Items, r.value())
	}
	root.Put("resources", list)
	return root
}

func (d *Document) head() *value.Value {
	root := value.NewObject()
	root.Put("azwiz", value.NewInt(Format))
	putText(root, KeySubscription, d.Subscription)
	putText(root, KeyResourceGroup, d.ResourceGroup)
	return root
}

func (r *Resource) value() *value.Value {
	v := value.NewObject()
	putText(v, "type", r.Type)
	putText(v, "apiVersion", r.APIVersion)
	putText(v, "label", r.Label)
	for _, key := range OwnKeys {
		v.Put(key, r.Values.Member(key))
	}
	if len(r.Allow) > 0 {
		rules := value.NewList()
		for _, rule := range r.Allow {
			rules.Items = append(rules.Items, value.NewString(rule))
		}
		v.Put("allow", rules)
	}
	v.Members = slices.Concat(v.Members, r.Body().Members)
	return v
}

// unquoteVersion writes a resource's API version bare. The encoder would quote it, since it looks like a date.
func unquoteVersion(resource *yaml.Node) {
	if version := entryOf(resource, "apiVersion"); version != nil {
		version.Tag = ""
	}
}

func putText(object *value.Value, key, text string) {
	if text != "" {
		object.Put(key, value.NewString(text))
	}
}
