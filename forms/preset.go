package forms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/value"
	"azwiz/forms/words"
)

// FindPresets returns the named presets, in the order of the names.
func FindPresets(available []Preset, names ...string) ([]*Preset, error) {
	var known []string
	for _, preset := range available {
		known = append(known, preset.Name)
	}
	var found []*Preset
	for _, name := range names {
		i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) })
		if i < 0 {
			return nil, fmt.Errorf("unknown preset %q%s; the presets are %s", name, words.DidYouMean(name, known), cmp.Or(strings.Join(known, ", "), "none"))
		}
		found = append(found, &available[i])
	}
	return found, nil
}

// Apply answers the form from presets, stacked in order.
func (f *Form) Apply(presets ...*Preset) error {
	apply := func(preset *Preset, assignments []string, combine func(present, assigned *value.Value) *value.Value) error {
		for _, assignment := range assignments {
			if err := f.assign(assignment, combine); err != nil {
				return fmt.Errorf("preset %s: %w", cmp.Or(preset.Source, preset.Name), err)
			}
		}
		return nil
	}
	for _, preset := range presets {
		if err := apply(preset, preset.Suggest, func(present, suggested *value.Value) *value.Value { return cmp.Or(present, suggested) }); err != nil {
			return err
		}
	}
	for _, preset := range presets {
		if err := apply(preset, preset.Set, stack); err != nil {
			return err
		}
	}
	f.Presets = append(f.Presets, presets...)
	return nil
}

// stack lays one preset's value over another's. Maps merge, and lists of scalars join.
func stack(below, above *value.Value) *value.Value {
	switch {
	case below.Is(value.Object) && above.Is(value.Object):
		for _, member := range above.Members {
			below.Put(member.Key, stack(below.Member(member.Key), member.Value))
		}
		return below
	case below.Is(value.List) && above.Is(value.List) && above.Len() > 0 && !above.Items[0].Is(value.Object):
		for _, item := range above.Items {
			if !slices.ContainsFunc(below.Items, item.Equal) {
				below.Items = append(below.Items, item)
			}
		}
		return below
	}
	return above
}
