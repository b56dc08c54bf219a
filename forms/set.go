package forms

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// There are three ways to answer a form. Set takes a value from the program,
// Answer takes what a person typed at a row, and Assign takes their PATH=VALUE.

// Set answers LABEL:PATH or a question, or unsets it if v is nil. The key must be one that the program wrote.
func (f *Form) Set(key string, v *value.Value) {
	if question := f.Kind.question(key); question != nil {
		if question.For != nil {
			f.Set(question.For(f), v)
		} else if v != nil {
			question.Set(f, v.Literal())
		}
		return
	}
	part, path := f.split(key)
	if err := f.set(part, value.MustPath(path), v); err != nil {
		panic(fmt.Sprintf("forms: %s: %v", key, err))
	}
}

func (f *Form) set(part int, path value.Path, v *value.Value) (err error) {
	if key := path.String(); part == 0 && slices.Contains(sharedKeys, key) {
		f.place(key, v)
		return nil
	} else if key == "location" && v.Is(value.String) {
		v.Text = document.RegionName(v.Text)
	}
	f.Workspace.claimLabels(v)
	before := f.Workspace.state
	f.settleFitted(part, path, v == nil)
	if v == nil && path[len(path)-1].InList {
		f.settleFollowers(part, path)
	}
	derivedList := f.derivedListOn(part, path)
	f.change(part, func(p *partAnswers) {
		// A change inside a derived list starts from what the person sees there.
		if derivedList != nil {
			seen := derivedList.Value().Clone()
			seen.SetOrigin(value.Chosen)
			err = p.values.Set(derivedList.Path(), seen)
		}
		if v == nil {
			p.values.Delete(path)
		} else if err == nil {
			err = p.values.Set(path, v)
		}
	})
	if err != nil {
		f.Workspace.state = before
	}
	return err
}

// settleFollowers hands the answers of a list's first item to the next one, where the others derive theirs from it and it is about to go.
func (f *Form) settleFollowers(part int, item value.Path) {
	list := item[:len(item)-1]
	for _, derived := range f.Kind.Parts[part].Derived {
		inItem, found := strings.CutPrefix(derived.Path, list.String()+"[].")
		answers := f.parts()[part].values.Get(list)
		if !found || item[len(item)-1] != value.Index(0) || answers.Len() < 2 {
			continue
		}
		if answer := answers.Items[0].At(inItem); answer != nil && answers.Items[1].At(inItem) == nil {
			f.change(part, func(p *partAnswers) { _ = p.values.Get(list).Items[1].Set(value.MustPath(inItem), answer.Clone()) }) // an item of the wrong shape has its own error
		}
	}
}

// derivedListOn returns the first list on a path that the result has and the answers have not, or nil.
func (f *Form) derivedListOn(part int, path value.Path) *plan.Node {
	for i, step := range path {
		if step.InList && f.parts()[part].values.Get(path[:i]) == nil {
			if list := f.resourceOrBlank(part).Root().Get(path[:i]); list.Value().Is(value.List) {
				return list
			}
			return nil
		}
	}
	return nil
}

// place answers the main resource's subscription or group. The answer goes to the
// top of the document, unless that would move resources that do not belong to this one.
func (f *Form) place(key string, v *value.Value) {
	w := f.Workspace
	shared := *w.state.top.at(key)
	switch {
	case v.Deferred(), f.sources[0] != nil && f.sources[0].Values.Member(key) != nil:
	case v == nil && f.parts()[0].values.Member(key) != nil, v.Literal() == shared:
		v = nil
	// A document is nearly always meant for one subscription.
	case key == document.KeySubscription, shared == "", !f.othersInheritGroup():
		w.putTop(key, v.Literal())
		v = nil
	}
	f.change(0, func(p *partAnswers) { p.values.Put(key, v) })
}

func (f *Form) othersInheritGroup() bool {
	w := f.Workspace
	if len(w.forms) == 1 {
		return false
	}
	whole := w.whole(w.state)
	return slices.ContainsFunc(whole.Resources, func(r *plan.Resource) bool {
		return whole.owners[r.Resource].form != f && r.Parent == nil && !r.PlacedByParent() && r.Values.Member(document.KeyResourceGroup) == nil
	})
}

// Ask gives a required field an empty answer, which displaces its derived value and brings its row on screen, unanswered.
func (f *Form) Ask(key string) { f.Set(key, value.NewString("")) }

// Clear takes a row's answer away. A required row that is only there because it has an answer stays, and is asked again.
func (f *Form) Clear(row Row) {
	f.Set(row.Key, nil)
	if row.Node == nil || !row.Field.Required || row.Node.IsEntry() && row.question == nil {
		return
	}
	if trail := f.Trail(row.Key); len(trail) == 0 || row.question != nil && (trail[0].question == nil || trail[0].Value == nil) {
		f.Ask(row.Key)
	}
}
