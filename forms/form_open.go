package forms

import (
	"slices"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Task is a set of a document's resources that one form edits.
type Task struct {
	Kind *Kind
	// Resources holds the resource for each of the kind's parts, or nil. The first is never nil.
	Resources []*plan.Resource
}

// Tasks divides the plan's resources among kinds. A resource that is part of
// no kind's task is a task of its own, on a form made from its schema.
func (e *Engine) Tasks(p *plan.Plan) ([]Task, error) {
	neighbours := map[*plan.Resource][]*plan.Resource{}
	for _, r := range p.Resources {
		for _, needed := range r.Needs {
			neighbours[r] = append(neighbours[r], needed)
			neighbours[needed] = append(neighbours[needed], r)
		}
	}
	var tasks []Task
	claimed := map[*plan.Resource]bool{}
	for _, builtIn := range []bool{true, false} {
		for _, r := range p.Resources {
			kind, err := e.Kind(r.Type)
			if err != nil {
				return nil, err
			}
			if !claimed[r] && slices.Contains(e.kinds, kind) == builtIn {
				tasks = append(tasks, gather(kind, r, neighbours, claimed))
			}
		}
	}
	return tasks, nil
}

// gather fills the kind's parts with the unclaimed resources that are linked to main.
func gather(kind *Kind, main *plan.Resource, neighbours map[*plan.Resource][]*plan.Resource, claimed map[*plan.Resource]bool) Task {
	task := Task{Kind: kind, Resources: make([]*plan.Resource, len(kind.Parts))}
	task.Resources[0], claimed[main] = main, true
	for queue := []*plan.Resource{main}; len(queue) > 0; queue = queue[1:] {
		for _, r := range neighbours[queue[0]] {
			for i, part := range kind.Parts {
				if claimed[r] || task.Resources[i] != nil || !r.Is(part.Spec.Type) {
					continue
				}
				task.Resources[i], claimed[r] = r, true
				// Unrelated resources share a group.
				if !r.Is(document.ResourceGroupType) {
					queue = append(queue, r)
				}
			}
		}
	}
	return task
}

// Edit returns a form on a task. Until an answer changes, its Document equals the task's.
func (e *Engine) Edit(task Task) (*Form, error) {
	f, err := e.NewForm(task.Kind)
	if err != nil {
		return nil, err
	}
	f.base, f.context = task.Resources[0].Plan.Document, task.context()
	for i, r := range task.Resources {
		s := f.slots[i]
		if s.included = r != nil; r == nil {
			continue
		}
		s.source, s.model, s.answers = r.Resource, r.Model, r.Values.Clone()
		if under := slices.Index(task.Resources, r.Parent); r.Parent != nil && under >= 0 {
			s.under = f.slots[under]
		}
		for _, derived := range s.part.Derived {
			if r.Values.At(derived.Path) == nil {
				s.omitted = append(s.omitted, derived.Path)
			}
		}
	}
	for key, shared := range map[string]string{document.KeySubscription: f.base.Subscription, document.KeyResourceGroup: f.base.ResourceGroup} {
		if answers := f.main().answers; answers.Member(key) == nil && shared != "" {
			answers.Put(key, value.NewString(shared))
		}
	}
	f.forgetDerived()
	return f, nil
}

// forgetDerived drops each answer that the form would derive anyway, so that it follows later changes.
func (f *Form) forgetDerived() {
	for _, s := range f.slots {
		for _, derived := range slices.Backward(s.part.Derived) {
			path := value.MustPath(derived.Path)
			if s.answers.Get(path) == nil {
				continue
			}
			kept, before := s.answers.Clone(), f.Document()
			s.answers.Delete(path)
			if f.changed(); !f.Document().Equal(before) {
				s.answers = kept
				f.changed()
			}
		}
	}
}

// context returns the other resources that the task's rules may look at: what
// it needs, its children and its siblings. Binding a whole large file on every
// key would be slow.
func (t Task) context() []*document.Resource {
	const most = 200
	main := t.Resources[0]
	mainParent, hasParent := main.Address.Parent()
	var related []*plan.Resource
	add := func(resources ...*plan.Resource) {
		for _, r := range resources {
			if len(related) < most && !slices.Contains(t.Resources, r) && !slices.Contains(related, r) {
				related = append(related, r)
			}
		}
	}
	for _, own := range t.Resources {
		if own != nil {
			add(own.Needs...)
		}
	}
	for i := 0; i < len(related); i++ {
		add(related[i].Needs...)
	}
	add(main.Children...)
	for _, r := range main.Plan.Resources {
		if parent, _ := r.Address.Parent(); hasParent && len(related) < most && parent.Key() == mainParent.Key() {
			add(r)
		}
	}
	sources := make([]*document.Resource, len(related))
	for i, r := range related {
		sources[i] = r.Resource
	}
	return sources
}

// Copy returns a new form with a task's settings, less its name and live state.
func (e *Engine) Copy(task Task) (*Form, error) {
	edited, err := e.Edit(task)
	if err != nil {
		return nil, err
	}
	f, err := e.NewForm(task.Kind)
	if err != nil {
		return nil, err
	}
	for i, from := range edited.slots {
		s := f.slots[i]
		if from.source == nil {
			continue
		}
		// The copy goes into the original's resource group, and does not make it again.
		s.included = !task.Resources[i].Is(document.ResourceGroupType)
		s.model, s.answers = from.model, from.answers
		copied := s.model.Blank()
		copied.Values, copied.Live = s.answers, from.source.Live
		copied.Remove(func(n *plan.Node) bool {
			return n.Field().State || n.Field().NotCopied != nil && n.Field().NotCopied(n)
		})
		// What Azure filled in by itself may go where it does not apply.
		if s.answers.SetOrigin(value.Passed); from.source.Live {
			s.answers.SetOrigin(value.Chosen)
		}
		relink(task, task.Resources[i], s.answers)
		if from.under != nil {
			s.answers.Put(document.KeyParent, nil)
		}
		for _, key := range sharedKeys {
			if i > 0 && s.answers.Member(key).Equal(f.main().answers.Member(key)) {
				s.answers.Put(key, nil)
			}
		}
	}
	f.main().answers.Put(document.KeyName, nil)
	return f, nil
}

// relink points a copy's references at its own parts, and spells out those to anything else.
func relink(task Task, original *plan.Resource, answers *value.Value) {
	answers.Each(func(v *value.Value) {
		target := original.Root().Holding(v).Target()
		if i := slices.Index(task.Resources, target); target != nil && i >= 0 {
			v.Kind, v.Text = value.Ref, task.Kind.Parts[i].Label
		} else if target != nil {
			v.Kind, v.Text = value.String, target.Address.ID()
			// With no subscription there is no ID, but a parent can go by its name.
			if v == answers.Member(document.KeyParent) && target.Address.Subscription == "" {
				v.Text = original.Address.ParentText()
				answers.Put(document.KeyResourceGroup, value.NewString(target.Address.ResourceGroup))
			}
		}
	})
}
