package source

import (
	"cmp"
	"iter"

	"azwiz/forms/plan"
)

// Dialect says what a source calls the parts of its document.
type Dialect interface {
	// Resource returns the source's name for a resource, with its instance if the source repeats it.
	Resource(r *plan.Resource) string
	// Setting returns the source's name for the setting at n, which need not be set, or "" if it has none.
	Setting(n *plan.Node) string
	// Value returns how the source spells one of ARM's choices for the setting at n, true and false included.
	Value(n *plan.Node, text string) string
	// Finish has the last word on a finding whose names have been translated. It can move the finding,
	// replace a fix that holds only for azwiz files, and report false to drop it.
	Finish(f *plan.Finding) (keep bool)
}

// Check returns the reader's own findings, and then those of the plan in the source's words.
func (s *Source) Check(found iter.Seq[plan.Finding]) iter.Seq[plan.Finding] {
	return func(yield func(plan.Finding) bool) {
		for _, f := range s.Findings {
			if !yield(f) {
				return
			}
		}
		for f := range found {
			if f, keep := s.Translate(f); keep && !yield(f) {
				return
			}
		}
	}
}

// Translate puts a finding in the source's words, and reports whether it applies to the source.
func (s *Source) Translate(f plan.Finding) (plan.Finding, bool) {
	if s.Dialect == nil || f.At == nil {
		return f, true
	}
	f.Resource = s.Dialect.Resource(f.At.Resource())
	n := named(f)
	if name := s.nameOf(n); name != "" {
		f.Path = name
	} else if group := n.Parent(); group != nil && group.Parent() != nil {
		// A setting that the source only implies goes by the group that it is in.
		f.Path = cmp.Or(s.Dialect.Setting(group), f.Path)
	}
	f.Message = s.reword(f.Message, f.At)
	f.Fix = s.reword(f.Fix, f.At)
	keep := s.Dialect.Finish(&f)
	return f, keep
}

// nameOf returns the source's name for a setting. For a group of settings that has none, it is that of the first one which is set.
// The entries of a map, such as the add-ons, have nothing to do with each other, so none stands for the rest.
func (s *Source) nameOf(n *plan.Node) string {
	name := s.Dialect.Setting(n)
	if name == "" && n.Parent() != nil && !n.Type().IsMap() {
		n.Walk(func(inner *plan.Node) bool {
			if name == "" {
				name = s.Dialect.Setting(inner)
			}
			return name == ""
		})
	}
	return name
}

// named returns the node that a finding's path names, which may hold the finding's exact place.
func named(f plan.Finding) *plan.Node {
	for n := f.At; n != nil; n = n.Parent() {
		if n.Path().String() == f.Path {
			return n
		}
	}
	return f.At
}
