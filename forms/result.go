package forms

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
)

// result is the resources that a form's answers mean. It depends on no other form.
type result struct {
	top top
	// resources holds each part, or nil if it is left out.
	resources []*document.Resource
	// addresses holds where each part is, as far as the form alone can tell.
	addresses []document.Address
	notices   []string
}

// builder works out a result in one pass over the parts, each of which can read those before it.
type builder struct {
	form    *Form
	answers *answers
	top     top
	// resources holds each part so far, or nil if it is left out.
	resources []*plan.Resource
	// forgetting drops each answer that would be derived anyway, in place of only filling in.
	forgetting bool
	// copying says that the answers are those of a copy, and not of a file.
	copying bool
	// next is the first part whose condition has not been looked at.
	next int
}

func (f *Form) resultOf(a *answers, t top) *result {
	for _, known := range slices.Backward(a.results) {
		if known.top == t {
			return known
		}
	}
	b := builder{form: f, answers: a, top: t}
	b.assemble()
	a.results = append(a.results, b.settle())
	return a.results[len(a.results)-1]
}

// forgetDerived drops from new answers those that the form would derive anyway, so that they follow later changes.
func (f *Form) forgetDerived(a *answers, t top, copying bool) {
	(&builder{form: f, answers: a, top: t, forgetting: true, copying: copying}).assemble()
}

// assemble starts each included part from its answers, and fills in the derived values.
func (b *builder) assemble() {
	f := b.form
	f.building = b
	defer func() { f.building = nil }()
	b.resources = make([]*plan.Resource, len(b.answers.parts))
	for i, part := range b.answers.parts {
		if part.included {
			b.resources[i] = part.model.Blank()
			b.resources[i].Values = part.values.Clone()
		}
	}
	// A derived value may read the place that the main resource inherits.
	main := b.resources[0].Values
	for _, key := range sharedKeys {
		if inherited := *b.top.at(key); inherited != "" && main.Member(key) == nil {
			main.Put(key, value.NewString(inherited))
			defer main.Put(key, nil)
		}
	}
	for i, part := range f.Kind.Parts {
		if b.forgetting && !b.copying {
			b.compareWithFile(i)
		}
		if !b.willHave(i) {
			b.resources[i] = nil
		}
		b.next = i + 1
		if b.resources[i] == nil {
			continue
		}
		b.fit(i)
		for _, derived := range part.Derived {
			if !strings.Contains(derived.Path, "[]") {
				b.derive(i, derived)
				continue
			}
			for _, item := range b.resources[i].Root().Expand(derived.Path) {
				derived.Path = item.Path().String()
				b.derive(i, derived)
			}
		}
		b.placeBesideMain(i)
		if part.Like != "" {
			b.imitate(i, nil, f.At(part.Like+":").Value())
		}
	}
}

// imitate derives each value at or below a path from the part that this one is Like.
func (b *builder) imitate(part int, path value.Path, model *value.Value) {
	text := path.String()
	own := func(d Derived) bool { return keyCovers(d.Path, text) }
	switch {
	case slices.Contains(document.AddressKeys, text), slices.ContainsFunc(b.form.Kind.Parts[part].Derived, own):
	case model.Is(value.Object) && (model.Len() > 0 || len(path) == 0):
		for _, member := range model.Members {
			b.imitate(part, path.Then(value.Key(member.Key)), member.Value)
		}
	default:
		b.derive(part, Derived{Path: text, Value: func(*Form) *value.Value { return model }})
	}
}

// willHave reports whether a part is in the result, and works that out early for a later one.
func (b *builder) willHave(part int) bool {
	when := b.form.Kind.Parts[part].When
	return b.resources[part] != nil && (part < b.next || when == nil || b.forgetting || b.form.stays(part) || when(b.form))
}

func (f *Form) stays(part int) bool { return f.staying != nil && f.staying[part] }

// compareWithFile notes where a file disagrees with a part's condition. A part that is absent for good reason waits for its condition.
func (b *builder) compareWithFile(i int) {
	f, part := b.form, b.form.Kind.Parts[i]
	if part.When == nil || part.When(f) {
		return
	}
	if f.sources[i] != nil {
		f.staying[i] = true
	} else {
		b.answers.parts[i].included = !part.Optional
	}
}

func (b *builder) derive(part int, derived Derived) {
	f, values, path := b.form, b.resources[part].Values, value.MustPath(derived.Path)
	answer := values.Get(path)
	if f.lacks(part, derived.Path) || answer != nil && (!b.forgetting || derived.Stays && !b.copying || b.answers.parts[part].values.Get(path) == nil) {
		return
	}
	values.Delete(path)
	v := derived.Value(f).Clone()
	v.SetOrigin(value.Derived)
	switch source := f.sources[part]; {
	case answer == nil && v != nil && b.forgetting && !b.copying:
		f.lacking[part] = append(f.lacking[part], derived.Path)
		v = nil
	case answer != nil && !answer.Equal(v):
		v = answer
	case answer != nil:
		b.answers.parts[part].values.Delete(path)
	case source != nil && v != nil && v.Equal(source.Values.Get(path)):
		// It keeps its place in the file, so that a secret in it is known to belong there.
		v = source.Values.Get(path).Clone()
		v.Each(func(inner *value.Value) { inner.Origin = value.Derived })
	}
	if v != nil {
		_ = values.Set(path, v) // a path into a list that the person has shortened no longer applies
	}
}

func (f *Form) lacks(part int, path string) bool {
	return f.lacking != nil && slices.Contains(f.lacking[part], path)
}

// placeBesideMain puts a supporting part where the main one is, unless its parent says where it is.
func (b *builder) placeBesideMain(part int) {
	r := b.resources[part]
	if parent := r.Values.Member(document.KeyParent); part == 0 || parent.Deferred() || document.LooksLikeID(parent.Literal()) {
		return
	}
	for _, key := range sharedKeys {
		if key == document.KeySubscription || !r.Is(document.ResourceGroupType) {
			b.derive(part, Derived{Path: key, Value: func(*Form) *value.Value { return b.answers.parts[0].values.Member(key) }})
		}
	}
}

// settle leaves out what does not apply, and moves each part to the API version that has its settings.
func (b *builder) settle() *result {
	done := &result{top: b.top, resources: make([]*document.Resource, len(b.resources)), addresses: make([]document.Address, len(b.resources))}
	doc := b.top.document()
	for i, r := range b.resources {
		if r != nil {
			done.resources[i] = r.Resource
			doc.Resources = append(doc.Resources, r.Resource)
		}
	}
	b.label(done.resources, len(doc.Resources))
	for _, r := range b.form.Workspace.bind(doc).Resources {
		part := slices.Index(done.resources, r.Resource)
		source, chosen := b.form.sources[part], b.answers.parts[part].model
		done.addresses[part] = r.Address
		done.notices = append(done.notices, leaveOut(r)...)
		r.Model = fittingModel(chosen, r.Values, source)
		if r.Model != chosen {
			done.notices = append(done.notices, fmt.Sprintf("The %s now uses API version %s, since %s lacks a setting that you chose.", chosen.Spec.Noun, r.Model.Version, chosen.Version))
		}
		r.APIVersion = r.Model.Version
		// What has no type now belongs to a variant that is no longer chosen.
		r.Remove(func(n *plan.Node) bool { return n.Type() == nil && !n.Value().Stated() })
		r.Allow = b.answers.parts[part].allow
		if source != nil {
			r.VersionRange, r.Live = source.VersionRange, source.Live
			continue
		}
		if chosen.Generic() {
			fillRequiredObjects(r.Root())
		}
		r.Values = r.Root().Ordered()
	}
	return done
}

// label writes the labels that something needs. A new kind of several parts has them all, since LABEL:PATH uses them.
func (b *builder) label(resources []*document.Resource, count int) {
	referred := map[string]bool{}
	for _, r := range resources {
		if r != nil {
			renameRefs(r.Values, func(label string) string {
				referred[label] = true
				return label
			})
		}
	}
	for i, part := range b.answers.parts {
		if resources[i] != nil && (part.labelled || referred[part.label] || count > 1 && b.form.sources[i] == nil) {
			resources[i].Label = part.label
		}
	}
}

// leaveOut removes the chosen and derived values that do not apply, and says which answers went.
func leaveOut(r *plan.Resource) (notices []string) {
	inapplicable := func(n *plan.Node) bool {
		unmet := n.Unmet()
		if unmet == nil || n.Value().Stated() {
			return false
		}
		if n.Value().Origin != value.Derived {
			notices = append(notices, fmt.Sprintf("%s (%s) is left out: it applies only when %s.", n.Label(), Display(n.Masked()), unmet.Needs))
		}
		return true
	}
	// Leaving one answer out can make another inapplicable.
	for again := true; again; {
		again = len(r.Remove(inapplicable)) > 0
	}
	return notices
}

// fittingModel returns the oldest version, from the chosen one on, that has the
// most of the settings. What the file already had moves nothing.
func fittingModel(chosen *plan.Model, values *value.Value, source *plan.Resource) *plan.Model {
	best, tolerated := chosen, 0
	if source != nil {
		tolerated = chosen.Type.Misfits(source.Values)
	}
	if chosen.Type.Misfits(values) <= tolerated {
		return chosen
	}
	for _, newer := range chosen.Newer() {
		if newer.Type.Misfits(values) < best.Type.Misfits(values) {
			best = newer
		}
	}
	return best
}

// fillRequiredObjects adds each object that must be sent even if it is empty. No row could ask for one.
func fillRequiredObjects(root *plan.Node) {
	root.Walk(func(n *plan.Node) bool {
		if !n.Value().Is(value.Object) || n.Type() == nil {
			return n.Value().Is(value.List)
		}
		for _, p := range n.Type().Properties {
			if p.Required && p.Type.Is(schema.Object) && n.Value().Member(p.Name) == nil &&
				!slices.ContainsFunc(p.Type.Properties, func(inner schema.Property) bool { return inner.Required }) {
				n.Value().Put(p.Name, value.NewObject())
			}
		}
		return true
	})
}
