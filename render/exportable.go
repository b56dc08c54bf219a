package render

import (
	"cmp"
	"fmt"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/internal/naming"
)

// checkExportable refuses what --no-check lets through but no target could write.
func checkExportable(r *plan.Resource) error {
	err := r.Located()
	r.Root().Walk(func(n *plan.Node) bool {
		if err == nil {
			err = cmp.Or(checkKey(n), checkValue(n))
		}
		return err == nil
	})
	return err
}

// checkKey refuses a dangling reference in a map of IDs. In any other map such a key is text.
func checkKey(n *plan.Node) error {
	if label, isRef := value.LabelInKey(n.Key()); isRef && n.IsEntry() && n.Parent().Field().Refers != "" && n.Resource().Plan.Labelled(label) == nil {
		return unknownLabel(n.Parent(), label)
	}
	return nil
}

func checkValue(n *plan.Node) error {
	r, v := n.Resource(), n.Value()
	switch {
	case v.Is(value.Env) && !naming.IsIdentifier(v.Text):
		// The text is not shown, since it may be the secret itself.
		return fmt.Errorf("%s: %s: {env: NAME} takes the name of an environment variable, of letters, digits and underscores", r.Title(), n.Path())
	case !v.Is(value.Ref):
	case r.Plan.Labelled(v.Text) == nil:
		return unknownLabel(n, v.Text)
	case v.Output == "":
	case r.Plan.Labelled(v.Text) == r:
		return fmt.Errorf("%s: %s reads a value of the resource itself, which has none before it is created", r.Title(), n.Path())
	default:
		if _, err := value.ParsePath(v.Output); err != nil {
			return fmt.Errorf("%s: %s: %w", r.Title(), n.Path(), err)
		}
	}
	return nil
}

func unknownLabel(n *plan.Node, label string) error {
	return fmt.Errorf("%s: %s refers to %q, which no resource has as its label", n.Resource().Title(), n.Path(), label)
}
