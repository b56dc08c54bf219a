package plan

import (
	"fmt"
	"strings"

	"azwiz/forms/schema"
	"azwiz/forms/value"
)

// ResolvePath reads a person's path below n, in any letter case. In a map of
// scalars all the rest is the key, so nodeLabels.example.com/team needs no quotes.
func (n *Node) ResolvePath(text string) (value.Path, error) {
	for rest := text; rest != "" || n.parent == nil; {
		step, after, ok := value.CutStep(rest)
		if t := n.Type(); t.IsMap() && t.Element.IsScalar() && len(rest) > 1 && rest[0] == '.' {
			step, after, ok = value.Key(rest[1:]), "", true
		}
		if !ok || n.Depth() >= value.MaxDepth {
			return nil, fmt.Errorf("%q is not a path; write it like properties.agentPoolProfiles[0].count", text)
		}
		if p := n.Type().Property(step.Key); p != nil && !step.InList {
			step.Key = p.Name
		}
		if n.Child(step).Type() == nil {
			return nil, n.noSuchStep(step)
		}
		n, rest = n.Child(step), after
	}
	return n.Path(), nil
}

func (n *Node) noSuchStep(step value.Step) error {
	path := n.Path().Then(step)
	switch t := n.Type(); {
	case t.Is(schema.Array):
		return fmt.Errorf("%s is a list; name an item, as in %s", n.Path(), n.Path().Then(value.Index(0), step))
	case !t.Is(schema.Object) || step.InList:
		return fmt.Errorf("there is no %s, since %s is of type %s", path, n.Path(), t.Kind)
	case t.Property(step.Key) != nil:
		return fmt.Errorf("%s is read-only: only Azure sets it", path)
	case t.Discriminator != "":
		return fmt.Errorf("set %s before %s: it decides which fields exist", n.Path().Then(value.Key(t.Discriminator)), path)
	case n.meant(step.Key) != "":
		return fmt.Errorf("unknown field %s; did you mean %s?", path, strings.ReplaceAll(n.meant(step.Key), anyItem, "[0]"))
	}
	return fmt.Errorf("unknown field %s; `azwiz explain` lists the fields", path)
}
