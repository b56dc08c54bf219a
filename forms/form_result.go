package forms

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
)

// sharedKeys are the addressing keys that a file can state once for all its resources.
var sharedKeys = []string{document.KeySubscription, document.KeyResourceGroup}

// Plan returns the result: the form's own resources, and those around them in an edited file.
func (f *Form) Plan() *plan.Plan {
	if f.bound == nil {
		f.building = true
		f.assemble()
		f.bound = f.settle()
		f.building = false
	}
	return f.bound
}

// Document returns the result as a whole file, with the other resources of an edited one in their places.
func (f *Form) Document() *document.Document {
	result := *f.Plan().Document
	if f.base == nil {
		return &result
	}
	result.Resources = slices.Clone(f.base.Resources)
	for _, s := range f.slots {
		switch i := slices.Index(result.Resources, s.source); {
		case i >= 0 && s.result == nil:
			result.Resources = slices.Delete(result.Resources, i, i+1)
		case i >= 0:
			result.Resources[i] = s.result.Resource
		case s.result != nil:
			result.Resources = append(result.Resources, s.result.Resource)
		}
	}
	return &result
}

// assemble starts each included part from its answers, and fills in the derived values.
func (f *Form) assemble() {
	for _, s := range f.slots {
		s.result = nil
		if s.included {
			s.result = s.model.Blank()
			s.result.Values = s.answers.Clone()
			if s.source != nil {
				s.result.Label, s.result.Allow = s.source.Label, s.source.Allow
			}
		}
	}
	for _, s := range f.slots {
		if s.result != nil && s.source == nil && s.part.When != nil && !s.part.When(f) {
			s.result = nil
		}
		if s.result == nil {
			continue
		}
		if s.under.moved() && s.answers.Member(document.KeyParent).Equal(s.source.Values.Member(document.KeyParent)) {
			s.result.Values.Put(document.KeyParent, f.Ref(s.under.part.Label))
		}
		for _, derived := range s.part.Derived {
			path := value.MustPath(derived.Path)
			if s.result.Values.Get(path) != nil || slices.Contains(s.omitted, derived.Path) {
				continue
			}
			if v := derived.Value(f); v != nil {
				v = v.Clone()
				v.SetOrigin(value.Derived)
				// A path into a list that the person has shortened no longer applies.
				_ = s.result.Values.Set(path, v)
			}
		}
	}
}

// moved reports whether a part read from a file now has another ID. It accepts nil.
func (s *slot) moved() bool {
	if s == nil || s.source == nil {
		return false
	}
	return s.under.moved() || slices.ContainsFunc([]string{document.KeyName, document.KeyParent}, func(key string) bool {
		answer := s.answers.Member(key)
		return answer != nil && !answer.Equal(s.source.Values.Member(key))
	})
}

// settle binds the assembled parts, leaves out what does not apply, and moves
// each part to the API version that has its settings.
func (f *Form) settle() *plan.Plan {
	doc := &document.Document{}
	if f.base != nil {
		doc.Subscription, doc.ResourceGroup = f.base.Subscription, f.base.ResourceGroup
	}
	var own []*slot
	for _, s := range f.slots {
		if s.result != nil {
			own, doc.Resources = append(own, s), append(doc.Resources, s.result.Resource)
		}
	}
	for _, s := range own {
		if len(own) > 1 && s.source == nil {
			f.Ref(s.part.Label)
		}
	}
	f.share(doc, own)
	doc.Resources = append(doc.Resources, f.context...)

	var bound *plan.Plan
	bind := func() {
		bound, _ = f.Engine.Bind(doc) // every model here has been loaded before
		for i, s := range own {
			s.result = bound.Resources[i]
		}
	}
	bind()
	for _, s := range own {
		// Leaving one answer out can make another inapplicable.
		for again := true; again; {
			again = len(s.result.Remove(func(n *plan.Node) bool { return !n.Value().Stated() && n.Unmet() != nil })) > 0
		}
		s.result.Model = s.fittingModel()
		s.result.APIVersion = s.result.Model.Version
		// What has no type now belongs to a variant that is no longer chosen.
		s.result.Remove(func(n *plan.Node) bool { return !n.Value().Stated() && n.Type() == nil })
		if s.source == nil {
			if s.model.Generic() {
				fillRequiredObjects(s.result.Root())
			}
			s.result.Values = s.result.Root().Ordered()
		}
	}
	bind()
	return bound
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

// share moves the main part's subscription and resource group to the top of
// the document. Where that would move other resources too, each part gets them.
func (f *Form) share(doc *document.Document, own []*slot) {
	main := f.main()
	for _, key := range sharedKeys {
		top := &doc.Subscription
		if key == document.KeyResourceGroup {
			top = &doc.ResourceGroup
		}
		answer := main.result.Values.Member(key)
		if main.source != nil && main.source.Values.Member(key) != nil {
			f.follow(own, key, main.source.Values.Member(key))
			continue
		}
		if answer.Literal() != *top && f.hasOthers() {
			f.follow(own, key, nil)
			continue
		}
		*top = answer.Literal()
		main.result.Values.Put(key, nil)
	}
}

// follow gives the main part's answer for key to the parts that had the same as it.
func (f *Form) follow(own []*slot, key string, before *value.Value) {
	for _, s := range own[1:] {
		values := s.result.Values
		placedByParent := values.Member(document.KeyParent).Is(value.Ref) || strings.HasPrefix(values.Member(document.KeyParent).Literal(), "/")
		if now := values.Member(key); now.Equal(before) || now == nil && s.source == nil {
			if !placedByParent || now != nil {
				values.Put(key, f.main().result.Values.Member(key).Clone())
			}
		}
	}
}

// hasOthers reports whether the edited file has resources that are not the form's.
func (f *Form) hasOthers() bool {
	return f.base != nil && slices.ContainsFunc(f.base.Resources, func(r *document.Resource) bool {
		return !slices.ContainsFunc(f.slots, func(s *slot) bool { return s.source == r })
	})
}

// fittingModel returns the oldest version, from the part's own on, that has the
// most of its settings. What the file already had moves nothing.
func (s *slot) fittingModel() *plan.Model {
	misfits := func(m *plan.Model) int { return m.Type.Misfits(s.result.Values) }
	best, tolerated := s.model, 0
	if s.source != nil {
		tolerated = s.model.Type.Misfits(s.source.Values)
	}
	if misfits(best) <= tolerated {
		return best
	}
	for _, newer := range s.model.Newer() {
		if misfits(newer) < misfits(best) {
			best = newer
		}
	}
	return best
}
