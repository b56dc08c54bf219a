package forms

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/sizes"
	"azwiz/forms/words"
)

// Sentence is one line of a form's summary.
type Sentence struct {
	Text string
	// Priced, if set, is the resource whose cost stands beside it, and Meter says which of that one's Meters it is about.
	Priced *plan.Resource
	Meter  int
}

// Headline says what a form makes, and where: Redis cache sessions, in West Europe.
func (f *Form) Headline() string {
	main := f.Main()
	text := strings.TrimSpace(f.Kind.Title + " " + Say(main.At(document.KeyName)))
	if parent := main.At(document.KeyParent); parent.IsSet() {
		text += ", on " + Say(parent)
	}
	if region := main.At("location"); region.IsSet() {
		text += ", in " + sizes.RegionTitle(Say(region))
	}
	return text
}

// Summary sums up a form in the words of its questions.
func (f *Form) Summary() []Sentence {
	if f.Kind.Describe != nil {
		return f.Kind.Describe(f)
	}
	rows := f.Essentials()
	if len(f.Presets()) == 0 {
		rows = f.Answers()
	}
	const most = 8
	var sentences []Sentence
	for _, row := range rows {
		if row.Value != nil && !AlwaysAsked(row.Key) && row.Key != document.KeySubscription && len(sentences) < most {
			sentences = append(sentences, Sentence{Text: row.Label + ": " + row.Text()})
		}
	}
	return sentences
}

// Branch is a line of a form's diagram: resources that hang from the main one, each followed by those that hang from it.
type Branch []Twig

// Twig is one resource in a diagram.
type Twig struct {
	Resource *plan.Resource
	Name     string
	// Beside says that it does not hang from the one before it, but stands next to it.
	Beside bool
}

// Diagram returns how the form's other resources hang from its main one. Those that stand alone share the last branch.
func (f *Form) Diagram() []Branch {
	own := f.Resources()
	below, placed := map[*plan.Resource][]*plan.Resource{}, map[*plan.Resource]bool{own[0]: true}
	for queue := own[:1:1]; len(queue) > 0; queue = queue[1:] {
		for _, r := range own {
			if !placed[r] && f.hangsFrom(r, queue[0], own) {
				placed[r] = true
				below[queue[0]] = append(below[queue[0]], r)
				queue = append(queue, r)
			}
		}
	}
	var flatten func(r *plan.Resource, beside bool) Branch
	flatten = func(r *plan.Resource, beside bool) Branch {
		branch := Branch{{r, f.nameInDiagram(r), beside}}
		for i, next := range below[r] {
			branch = append(branch, flatten(next, i > 0)...)
		}
		return branch
	}
	var branches []Branch
	var alone Branch
	for _, r := range own[1:] {
		switch {
		case placed[r] && !slices.Contains(below[own[0]], r):
		case len(below[r]) > 0:
			branches = append(branches, flatten(r, false))
		default:
			alone = append(alone, flatten(r, len(alone) > 0)...)
		}
	}
	if alone != nil {
		branches = append(branches, alone)
	}
	return branches
}

// hangsFrom reports whether a diagram may draw r below another resource. A role stands with its scope, though the cluster waits for it.
func (f *Form) hangsFrom(r, other *plan.Resource, own []*plan.Resource) bool {
	// A replica hangs from its original, and its own parts from it.
	if like := f.partOf(r).Like; like == f.Kind.Main().Label {
		return other == own[0]
	} else if (like == "") != (f.partOf(other).Like == "") {
		return false
	}
	if r.Model.Extends() && slices.Contains(own, r.Parent) {
		return r.Parent == other
	}
	return !other.Is(document.ResourceGroupType) && (refersTo(r, other) || refersTo(other, r))
}

// refersTo leaves out what a resource only waits for.
func refersTo(r, other *plan.Resource) bool {
	return slices.Contains(r.Needs, other) && !slices.Contains(r.Awaited, other)
}

func (f *Form) partOf(r *plan.Resource) *Part {
	return &f.Kind.Parts[f.current().around.owners[r.Resource].part]
}

func (f *Form) nameInDiagram(r *plan.Resource) string {
	switch part := f.partOf(r); {
	case part.Like == f.Kind.Main().Label:
		return "replica in " + Say(r.At("location"))
	case part.Like != "":
		return part.Like
	case part.Title != "":
		return words.Uncapitalize(part.Title)
	}
	return r.Model.Spec.Noun
}
