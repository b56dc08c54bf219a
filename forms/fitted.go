package forms

import (
	"slices"

	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Fitted is a preset's value for a field that has a Narrow, such as the zones. It is
// kept apart from the answers, and gives the result as much of itself as fits them.
type Fitted struct {
	Path  string       `json:"path"`
	Value *value.Value `json:"value"`
}

// setAside moves the values that presets have just given to such fields out of the answers.
func setAside(part *partAnswers, before *value.Value) {
	var found []Fitted
	offeredRootOf(part.model, part.values).Walk(func(n *plan.Node) bool {
		if n.Field().Narrow == nil {
			return true
		}
		if v := n.Value(); v.Is(value.List) && !v.Stated() && !v.Equal(before.Get(n.Path())) {
			found = append(found, Fitted{n.Path().String(), v})
		}
		return false
	})
	if len(found) == 0 {
		return
	}
	part.values, part.fitted = part.values.Clone(), slices.Concat(part.fitted, found)
	for _, fitted := range found {
		path := value.MustPath(fitted.Path)
		part.values.Get(path[:len(path)-1]).Put(path[len(path)-1].Key, nil)
	}
}

// fit adds a part's fitted values to its result.
func (b *builder) fit(part int) {
	r := b.resources[part]
	for _, fitted := range b.answers.parts[part].fitted {
		n := r.At(fitted.Path)
		if n.IsSet() || !n.Parent().IsSet() || n.Field().Narrow == nil {
			continue
		}
		if v := n.Field().Narrow(n, fitted.Value); v != nil {
			v.SetOrigin(value.Derived)
			n.Parent().Value().Put(n.Key(), v)
		}
	}
}

// settleFitted makes plain answers, as they stand in the result, of the fitted values that a change at a path touches or moves.
func (f *Form) settleFitted(part int, changed value.Path, removal bool) {
	if removal && changed[len(changed)-1].InList {
		changed = changed[:len(changed)-1]
	}
	for _, fitted := range f.parts()[part].fitted {
		path := value.MustPath(fitted.Path)
		if !path.HasPrefix(changed) && !changed.HasPrefix(path) {
			continue
		}
		seen := f.resourceOrBlank(part).Values.Get(path).Clone()
		seen.SetOrigin(value.Chosen)
		f.change(part, func(p *partAnswers) {
			p.fitted = slices.DeleteFunc(slices.Clone(p.fitted), func(other Fitted) bool { return other.Path == fitted.Path })
			if seen != nil {
				_ = p.values.Set(path, seen) // the result has this path, so the answers can
			}
		})
	}
}
