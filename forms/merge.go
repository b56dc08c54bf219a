package forms

import (
	"cmp"

	"azwiz/forms/document"
	"azwiz/forms/value"
)

// merged says what becomes of the Shared parts that several forms derive alike, such as a DNS zone.
type merged struct {
	// into holds, for each such part that is left out, the one that stands for it.
	into map[partOf]partOf
	// changed holds the resources whose references lead there instead, or that need a label for that.
	changed map[partOf]*document.Resource
}

func (w *Workspace) mergedOf(s *State) *merged {
	if s.merged != nil {
		return s.merged
	}
	m := &merged{into: map[partOf]partOf{}, changed: map[partOf]*document.Resource{}}
	s.merged = m
	spare, types := w.spareParts(s)
	if len(spare) == 0 {
		return m
	}
	first := w.ownParts(s, types)
	labels := map[string]string{}
	for _, owner := range spare {
		address := owner.form.resultOf(s.of(owner.form), s.top).addresses[owner.part]
		kept, found := first[address.Key()]
		if !found {
			kept, found = w.untouchedAt(s, address)
		}
		if !found {
			first[address.Key()] = owner
			continue
		}
		label := kept.form.partsOf(s.of(kept.form))[kept.part].label
		m.into[owner] = kept
		labels[s.of(owner.form).parts[owner.part].label] = label
		if r := *s.resource(kept); r.Label == "" {
			r.Label = label
			m.changed[kept] = &r
		}
	}
	for owner := range m.into {
		m.redirect(s, owner.form, labels)
	}
	return m
}

// spareParts returns the Shared parts that have no answer of their own to lose, and their types.
func (w *Workspace) spareParts(s *State) (spare []partOf, types map[string]bool) {
	for id, a := range s.answers {
		if a == nil || a.untouched {
			continue
		}
		f := w.forms[id]
		for i := range f.Kind.Parts {
			if part := &f.Kind.Parts[i]; part.Shared && f.isSpare(a, i) && s.resource(partOf{f, i}) != nil {
				if types == nil {
					types = map[string]bool{}
				}
				spare, types[part.Spec.Type] = append(spare, partOf{f, i}), true
			}
		}
	}
	return spare, types
}

func (f *Form) isSpare(a *answers, part int) bool {
	return f.Kind.Parts[part].Shared && f.sources[part] == nil && a.parts[part].values.Len() == 0 && !a.parts[part].labelled
}

// ownParts returns, by the key of their address, the answered parts of some types that must stay.
func (w *Workspace) ownParts(s *State, types map[string]bool) map[string]partOf {
	own := map[string]partOf{}
	for id, a := range s.answers {
		if a == nil || a.untouched {
			continue
		}
		f := w.forms[id]
		result := f.resultOf(a, s.top)
		for i, r := range result.resources {
			if r != nil && types[r.Type] && !f.isSpare(a, i) {
				own[result.addresses[i].Key()] = partOf{f, i}
			}
		}
	}
	return own
}

// untouchedAt returns the part at an address that is still as the file has it.
func (w *Workspace) untouchedAt(s *State, address document.Address) (partOf, bool) {
	if w.file == nil || w.file.Find(address) == nil {
		return partOf{}, false
	}
	owner := w.file.owners[w.file.Find(address).Resource]
	return owner, s.of(owner.form) != nil && s.of(owner.form).untouched
}

// redirect points a form's references at the parts that stand for its merged ones.
func (m *merged) redirect(s *State, f *Form, labels map[string]string) {
	for part := range f.Kind.Parts {
		owner := partOf{f, part}
		if r := s.resource(owner); r != nil && refersToAny(r.Values, labels) {
			redirected := *r
			redirected.Values = r.Values.Clone()
			m.changed[owner] = &redirected
			renameRefs(redirected.Values, func(label string) string { return cmp.Or(labels[label], label) })
		}
	}
}

func refersToAny(values *value.Value, labels map[string]string) (found bool) {
	renameRefs(values, func(label string) string {
		found = found || labels[label] != ""
		return label
	})
	return found
}

// inDocument returns a part as the document has it in a state, or nil.
func (w *Workspace) inDocument(s *State, owner partOf) *document.Resource {
	r := s.resource(owner)
	if m := w.mergedOf(s); r != nil && len(m.into) > 0 {
		if _, gone := m.into[owner]; gone {
			return nil
		}
		return cmp.Or(m.changed[owner], r)
	}
	return r
}
