package forms

import (
	"fmt"
	"slices"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// Copy adds a copy of a form and its Family, from this workspace or another. The
// copy has no name. It returns the new form, and notes on what was left out.
func (w *Workspace) Copy(original *Form) (*Form, []string, error) {
	from := original.Workspace
	c := copier{to: w, from: from.whole(from.state), same: from == w, copies: map[*Form]*Form{}}
	family := from.Family(original)
	for _, f := range family {
		var err error
		if c.copies[f], err = w.Add(f.Kind); err != nil {
			return nil, nil, err
		}
	}
	for _, f := range family {
		c.copyForm(f, f == original)
	}
	for _, f := range family[1:] {
		if derivesChild(c.copies[original], c.from.resources[partOf{f, 0}]) {
			w.Remove(c.copies[f])
		}
	}
	c.noteOthers()
	return c.copies[original], c.notes, nil
}

// derivesChild reports whether a copy already has, as plumbing, a child that the original has as a separate
// form. That happens in code that azwiz did not write, which lacks the labels that mark plumbing.
func derivesChild(copied *Form, child *plan.Resource) bool {
	return slices.ContainsFunc(copied.Resources(), func(r *plan.Resource) bool {
		return r.Parent == copied.Main() && r.Is(child.Type) && r.Name() == child.Name()
	})
}

type copier struct {
	to   *Workspace
	from *wholePlan
	// same says that the copy goes into the original's own workspace, where its links still lead somewhere.
	same   bool
	copies map[*Form]*Form
	notes  []string
}

// copyOf returns the part that a resource is copied to. The copy goes into the original's group, and does not make that again.
func (c *copier) copyOf(r *plan.Resource) (partOf, bool) {
	if r == nil {
		return partOf{}, false
	}
	owner := c.from.owners[r.Resource]
	return partOf{c.copies[owner.form], owner.part}, c.copies[owner.form] != nil && (owner.part == 0 || !r.Is(document.ResourceGroupType))
}

func (c *copier) copyForm(original *Form, isHead bool) {
	f := c.copies[original]
	// Relinking may label the form's own parts, so its answers are read only afterwards.
	values := make([]*value.Value, len(f.Kind.Parts))
	for i := range values {
		r := c.from.resources[partOf{original, i}]
		if _, copied := c.copyOf(r); copied {
			values[i] = c.copyValues(r)
		}
	}
	a := &answers{presets: original.Presets(), parts: slices.Clone(f.parts())}
	for i := range a.parts {
		if r := c.from.resources[partOf{original, i}]; values[i] != nil {
			a.parts[i].model, a.parts[i].values, a.parts[i].allow, a.parts[i].included = r.Model, values[i], r.Allow, true
		} else {
			// A part may be wanted and only waiting for its condition, and the copy needs the plumbing that a file left out.
			part := f.Kind.Parts[i]
			a.parts[i].included = r == nil && (original.parts()[i].included || original.FromFile() && part.Title != "" && !part.Optional)
		}
	}
	main := c.from.resources[partOf{original, 0}]
	f.forgetDerived(a, top{main.Address.Subscription, main.Address.ResourceGroup}, true)
	if isHead {
		c.dropNames(f, a)
	}
	c.to.put(f, a)
	if isHead {
		c.placeLike(f, main)
	}
}

// dropNames takes away the names that would make the copy's resources the original's.
func (c *copier) dropNames(f *Form, a *answers) {
	a.parts[0].values.Put(document.KeyName, nil)
	for i, part := range f.Kind.Parts[1:] {
		values := a.parts[i+1].values
		derived := slices.ContainsFunc(part.Derived, func(d Derived) bool { return d.Path == document.KeyName && d.Shown })
		if name := values.Member(document.KeyName); name != nil && derived && document.ParentType(part.Spec.Type) == "" {
			values.Put(document.KeyName, nil)
			c.notes = append(c.notes, fmt.Sprintf("The %s is not called %s in the copy, since that name is taken.", part.Spec.Noun, name))
		}
	}
}

// placeLike puts the copy in the original's subscription and group, unless its parent says where it is.
func (c *copier) placeLike(f *Form, original *plan.Resource) {
	if f.Main().PlacedByParent() || c.same && original.Parent != nil {
		return
	}
	place := top{original.Address.Subscription, original.Address.ResourceGroup}
	for _, key := range sharedKeys {
		switch text, shared := *place.at(key), *c.to.state.top.at(key); {
		case text == "" || original.HasStandIn():
		case shared == "" || shared == text:
			c.to.putTop(key, text)
			f.change(0, func(p *partAnswers) { p.values.Put(key, nil) })
		case c.same:
			f.change(0, func(p *partAnswers) { p.values.Put(key, value.NewString(text)) })
		default:
			// A copy into another file joins the resources of that file.
			f.change(0, func(p *partAnswers) { p.values.Put(key, nil) })
		}
	}
}

// copyValues returns a resource's values without what belongs to it alone, and with its links fit for the copy.
func (c *copier) copyValues(r *plan.Resource) *value.Value {
	copied := r.With(r.Values.Clone())
	lost := map[string]bool{}
	for _, link := range r.AllLinks() {
		if link.Target == nil && link.Form == plan.ByName && link.Address.Subscription != "" && !c.same && !r.HasStandIn() {
			rewriteLink(copied.Values, link, value.NewString(link.ID()))
		}
		if link.Target != nil && link.Form != plan.BySiblingName && !c.relink(copied.Values, link) {
			lost[link.At.Path().String()] = true
			c.notes = append(c.notes, fmt.Sprintf("%s of %s is left out: it refers to %s, which is not copied and has no ID yet.", link.At.Path(), r.Title(), link.Target.Title()))
		}
	}
	copied.Remove(func(n *plan.Node) bool {
		own := n.Field().State || n.Field().NotCopied != nil && n.Field().NotCopied(n)
		if own {
			c.notes = append(c.notes, fmt.Sprintf("%s of %s is left out: it belongs to the original alone.", n.Path(), r.Title()))
		}
		unknown := r.Live && n.Type() == nil && n.Parent().Type() != nil && !n.Parent().Type().Is(schema.Any)
		if unknown {
			c.notes = append(c.notes, fmt.Sprintf("%s of %s is left out: no API version here has it as a setting.", n.Path(), r.Title()))
		}
		// Azure adds these entries to the copy too.
		added := r.Live && n.IsEntry() && n.Len() == 0 && n.AddedByAzure()
		return own || unknown || added || len(lost) > 0 && lost[n.Path().String()]
	})
	copied.Values.Each(func(v *value.Value) {
		v.Range = value.Range{}
		// What Azure filled in by itself may go where it does not apply, as may what the wizard chose.
		if v.Origin >= value.Passed && !r.Live {
			v.Origin = value.Passed
		} else {
			v.Origin = value.Chosen
		}
	})
	return copied.Values
}

// relink points a link among a copy's values at the copy of its target, or else at the original. It reports whether it could.
func (c *copier) relink(values *value.Value, link plan.Link) bool {
	if copied, found := c.copyOf(link.Target); found {
		rewriteLink(values, link, c.to.refTo(copied))
		if link.IsParent() {
			values.Put(document.KeySubscription, nil)
			values.Put(document.KeyResourceGroup, nil)
		}
		return true
	}
	target, holder := link.Target, link.At.Resource()
	name, named := link.At.NameFor(target)
	// Outside its document, a name must say the type too, and means a resource in the same group.
	named = named && target.Address.Group().Key() == holder.Address.Group().Key() && (!link.IsParent() || document.ParentType(holder.Type) != "")
	switch {
	case c.same, link.Form == plan.ByID:
	case link.Output != "":
		return false
	// The copy may go into another group, where a name would mean another resource.
	case target.HasID() && (link.Form != plan.ByName || !named || !link.IsParent()):
		rewriteLink(values, link, value.NewString(target.Address.ID()))
	case named:
		rewriteLink(values, link, value.NewString(name))
		if !link.IsParent() {
			c.notes = append(c.notes, fmt.Sprintf("%s of %s is now the name %s, which means a resource in the copy's own group.", link.At.Path(), holder.Title(), name))
		}
	default:
		return false
	}
	return true
}

// noteOthers names the resources of another file that are not copied.
func (c *copier) noteOthers() {
	var titles []string
	for _, r := range c.from.Resources {
		if _, copied := c.copyOf(r); !copied && !c.same {
			titles = append(titles, r.Title())
		}
	}
	if len(titles) > 0 {
		c.notes = append(c.notes, "Not copied, since they are no part of it: "+words.JoinSome(titles)+".")
	}
}
