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
	before := f.parts()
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
	applied := slices.Clone(f.Presets())
	for _, preset := range presets {
		applied = append(applied, f.withKeysResolved(preset))
	}
	parts := slices.Clone(f.parts())
	for i := range parts {
		setAside(&parts[i], before[i].values)
	}
	f.Workspace.put(f, &answers{presets: applied, parts: parts})
	return nil
}

// withKeysResolved returns a team's preset with its questions and notes under the keys that the rows have.
func (f *Form) withKeysResolved(preset *Preset) *Preset {
	if preset.Source == "" {
		return preset
	}
	spelled := func(key string) string {
		resolved, _ := f.Resolve(key) // what means nothing here is not asked
		return cmp.Or(resolved, key)
	}
	resolved := *preset
	resolved.Ask, resolved.Notes = nil, map[string]string{}
	for _, key := range preset.Ask {
		resolved.Ask = append(resolved.Ask, spelled(key))
	}
	for key, note := range preset.Notes {
		resolved.Notes[spelled(key)] = note
	}
	return &resolved
}

// SwitchPresets puts other presets under the answers that the person has given.
func (f *Form) SwitchPresets(presets ...*Preset) error {
	formWith := func(presets []*Preset) (*Form, error) {
		scratch, err := f.Workspace.Engine.NewForm(f.Kind)
		if err == nil {
			err = scratch.Apply(presets...)
		}
		return scratch, err
	}
	before, err := formWith(f.Presets())
	if err != nil {
		return err
	}
	after, err := formWith(presets)
	if err != nil {
		return err
	}
	next := &answers{presets: after.Presets(), parts: slices.Clone(f.parts())}
	for i := range next.parts {
		own, was, now := &next.parts[i], before.parts()[i], after.parts()[i]
		carry(own.values, was.values, now.values)
		if len(own.fitted) == len(was.fitted) {
			own.fitted = now.fitted
		}
		own.values = now.values
		if own.included == was.included {
			own.included = now.included
		}
	}
	f.Workspace.put(f, next)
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

// carry makes in target the changes that led from base to answers.
func carry(answers, base, target *value.Value) {
	for i := range base.Len() {
		if key := base.Members[i].Key; answers.Member(key) == nil {
			target.Put(key, nil)
		}
	}
	for _, member := range answers.Members {
		switch was := base.Member(member.Key); {
		case member.Value.Equal(was):
		case member.Value.Is(value.Object) && was.Is(value.Unset, value.Object) && target.Member(member.Key).Is(value.Object):
			carry(member.Value, was, target.Member(member.Key))
		default:
			target.Put(member.Key, member.Value)
		}
	}
}
