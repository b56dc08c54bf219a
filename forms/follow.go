package forms

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// A link that is written as a name or an ID must be rewritten when its target is renamed or moved.

// FollowMoves rewrites the links that a change has left pointing at where a resource used to be.
func (w *Workspace) FollowMoves(before *State) {
	if !w.mayHaveMovedATarget(before) {
		return
	}
	was := w.whole(before)
	w.followGroups(was)
	// A resource moves with its parent, so each round mends one more level.
	const mostLevels = 8
	for range mostLevels {
		if again := w.mendLinks(was, w.whole(w.state)); !again {
			break
		}
	}
	w.followAncestors(was)
}

// Try is ChangeFrom for each key of a value that is being typed. Rewriting the other forms' links would be most of a
// key's time, so it leaves them to a call of FollowMoves at the end, and reports whether that is needed.
func (w *Workspace) Try(before *State, change func()) (unfollowed bool) {
	if w.Len() == 1 {
		w.ChangeFrom(before, change)
		return false
	}
	w.Restore(before)
	change()
	return w.mayHaveMovedATarget(before)
}

// mayHaveMovedATarget spares most changes the binding of the whole document.
func (w *Workspace) mayHaveMovedATarget(before *State) bool {
	for id, was := range before.answers {
		f := w.forms[id]
		if now := w.state.of(f); was == nil || now == nil || now == was && before.top == w.state.top {
			continue
		}
		for part := range f.Kind.Parts {
			from, to := before.resource(partOf{f, part}), w.state.resource(partOf{f, part})
			moved := from != nil && to != nil && (before.top != w.state.top ||
				slices.ContainsFunc(document.AddressKeys, func(key string) bool { return !from.Values.Member(key).Equal(to.Values.Member(key)) }))
			// A new name can also make another resource's name ambiguous, which is too rare to look for in a large file.
			if moved && (!w.isLarge() || w.isNeeded(f, before)) {
				return true
			}
		}
	}
	return false
}

// isNeeded reports whether any resource is under, or refers to, one of a form's.
func (w *Workspace) isNeeded(f *Form, s *State) bool {
	for id, a := range s.answers {
		if a != nil && !a.untouched && id != f.id {
			return w.whole(s).isNeeded(f)
		}
	}
	// All others are as the file has them, and a form with several parts may have linked those since.
	return len(f.Kind.Parts) > 1 || w.file.isNeeded(f)
}

func (p *wholePlan) isNeeded(f *Form) bool {
	if p.needed == nil {
		p.needed = map[*Form]bool{}
		for _, r := range p.Resources {
			for _, needed := range r.Needs {
				p.needed[p.owners[needed.Resource].form] = true
			}
		}
		for _, link := range p.writtenLinks() {
			p.needed[p.owners[link.Target.Resource].form] = true
		}
	}
	return p.needed[f]
}

// followGroups takes along all that is in a resource group that the document makes, when that is renamed.
func (w *Workspace) followGroups(was *wholePlan) {
	const key = document.KeyResourceGroup
	for _, group := range was.Resources {
		renamed := w.state.resource(was.owners[group.Resource])
		if !group.Is(document.ResourceGroupType) || renamed == nil || renamed.Name() == "" || renamed.Name() == group.Name() {
			continue
		}
		if strings.EqualFold(w.state.top.resourceGroup, group.Name()) {
			w.putTop(key, renamed.Name())
		}
		for _, r := range was.Resources {
			owner := was.owners[r.Resource]
			now := w.state.resource(owner)
			if now == nil || now.Values.Member(key) == nil || was.Find(r.Address.Group()) != group {
				continue
			}
			// A resource that inherited its group goes on doing so.
			if own := now.Values.Member(key).Literal(); r.Values.Member(key) == nil && own == w.state.top.resourceGroup {
				owner.form.change(owner.part, func(p *partAnswers) { p.values.Put(key, nil) })
			} else if strings.EqualFold(own, group.Name()) {
				owner.form.change(owner.part, func(p *partAnswers) { p.values.Put(key, value.NewString(renamed.Name())) })
			}
		}
	}
}

// writtenLinks returns the links to the plan's own resources that are names or IDs, those of a parent before its children's.
func (p *wholePlan) writtenLinks() []plan.Link {
	if p.links != nil {
		return p.links
	}
	p.links = []plan.Link{}
	for _, r := range p.Ordered() {
		p.links = append(p.links, slices.DeleteFunc(r.AllLinks(), func(link plan.Link) bool { return link.Target == nil || link.Form == plan.ByLabel })...)
	}
	return p.links
}

// mendLinks rewrites the links whose target is now elsewhere, and reports whether some must wait for another round.
func (w *Workspace) mendLinks(was, now *wholePlan) (again bool) {
	broken := slices.DeleteFunc(slices.Clone(was.writtenLinks()), func(link plan.Link) bool { return !isBroken(link, was, now) || w.wasCaptured(link, was) })
	// A resource has no final address while its parent link is broken, or that of an ancestor.
	orphans := map[*plan.Resource]bool{}
	for _, link := range broken {
		orphans[link.At.Resource()] = orphans[link.At.Resource()] || link.IsParent()
	}
	isAdrift := func(r *plan.Resource) bool {
		for r != nil && !orphans[r] {
			r = r.Parent
		}
		return r != nil
	}
	mended := false
	for _, link := range broken {
		if !isAdrift(link.Target) && (link.IsParent() || !isAdrift(link.At.Resource())) {
			mended = w.mend(link, was, now) || mended
		}
	}
	// A link to or from a resource that was adrift may break only now that it has followed its parent.
	return mended && slices.ContainsFunc(was.writtenLinks(), func(link plan.Link) bool {
		return isAdrift(link.Target) || !link.IsParent() && isAdrift(link.At.Resource())
	})
}

// wasCaptured reports whether a link stands as the file has it, where it meant another resource than the one that has since taken that name.
func (w *Workspace) wasCaptured(link plan.Link, was *wholePlan) bool {
	holder := was.owners[link.At.Resource().Resource]
	source := holder.form.sources[holder.part]
	if source == nil || !source.Values.Get(link.At.Path()).Equal(link.At.Value()) {
		return false
	}
	return !slices.ContainsFunc(source.AllLinks(), func(inFile plan.Link) bool {
		return inFile.Target != nil && w.file.owners[inFile.Target.Resource] == was.owners[link.Target.Resource]
	})
}

// followAncestors rewrites the links to what the document lacks, such as a subnet, under a resource that it has and that has moved.
func (w *Workspace) followAncestors(was *wholePlan) {
	now := w.whole(w.state)
	for _, link := range was.linksBelow() {
		from, holder := link.Target, now.counterpart(was, link.At.Resource())
		to, owner, path := now.counterpart(was, from), was.owners[link.At.Resource().Resource], link.At.Path()
		if to == nil || holder == nil || to.Located() != nil || to.HasStandIn() || to.Address.Key() == from.Address.Key() ||
			!owner.form.parts()[owner.part].values.Get(path).Equal(link.At.Value()) {
			continue
		}
		text := to.Address.ID() + link.Address.ID()[len(from.Address.ID()):]
		if link.Form == plan.ByName {
			text = to.Address.NamePath() + link.Address.NamePath()[len(from.Address.NamePath()):]
		}
		if link.Form == plan.ByName || to.HasID() {
			owner.form.change(owner.part, func(p *partAnswers) { rewriteLink(p.values, link, value.NewString(text)) })
		}
	}
}

// linksBelow returns the links to resources that the plan lacks, but has an ancestor of. Their Target is that ancestor.
func (p *wholePlan) linksBelow() []plan.Link {
	if p.below != nil {
		return p.below
	}
	p.below = []plan.Link{}
	for _, r := range p.Resources {
		for _, link := range r.Links() {
			if link.Target != nil {
				continue
			}
			link.Target = p.FindAbove(link.Address)
			if link.Target != nil && len(link.Target.Address.ID()) < len(link.Address.ID()) {
				p.below = append(p.below, link)
			}
		}
	}
	return p.below
}

// counterpart returns what a resource of an earlier plan is in this one, or nil.
func (p *wholePlan) counterpart(earlier *wholePlan, r *plan.Resource) *plan.Resource {
	if r == nil {
		return nil
	}
	return p.resources[earlier.owners[r.Resource]]
}

// isBroken reports whether a link is written as it was, and no longer leads to the same resource.
func isBroken(link plan.Link, was, now *wholePlan) bool {
	holder, target := now.counterpart(was, link.At.Resource()), now.counterpart(was, link.Target)
	if link.Form == plan.ByLabel || holder == nil || target == nil {
		return false
	}
	at := holder.Root().Get(link.At.Path())
	if !at.Value().Equal(link.At.Value()) {
		return false
	}
	var same plan.Link
	switch {
	case link.Form == plan.BySiblingName:
		return target.Name() != "" && !at.Is(target.Name())
	case link.InKey:
		same, _ = at.KeyLink()
	case link.IsParent():
		// Someone who gives a child a group of its own means the parent of that name there.
		if slices.ContainsFunc(sharedKeys, func(key string) bool { return !holder.Values.Member(key).Equal(link.At.Resource().Values.Member(key)) }) &&
			target.Address.Key() == link.Target.Address.Key() {
			return false
		}
		same, _ = holder.ParentLink()
	default:
		same, _ = at.Link()
	}
	return same.Target != target
}

// mend points a broken link at its target again, written in the same way if that can be. It leaves a derived link, which follows by itself.
func (w *Workspace) mend(link plan.Link, was, now *wholePlan) bool {
	owner, path := was.owners[link.At.Resource().Resource], link.At.Path()
	if owner.form.parts()[owner.part].values.Get(path) == nil {
		return false
	}
	target := now.counterpart(was, link.Target)
	var v *value.Value
	switch name, named := now.resources[owner].Root().Get(path).NameFor(target); {
	case link.Form == plan.BySiblingName:
		v = value.NewString(target.Name())
	case link.Form == plan.ByID && target.HasID():
		v = value.NewString(target.Address.ID())
	case named:
		v = value.NewString(name)
	default:
		v = w.refTo(now.owners[target.Resource])
	}
	if link.Form == plan.ByName && v.Is(value.String) && len(owner.form.Kind.Parts) == 1 {
		owner.form.renameLink(link, v)
		return true
	}
	owner.form.change(owner.part, func(p *partAnswers) {
		rewriteLink(p.values, link, v)
		// The parent's ID or label says the group too.
		if link.IsParent() && (v.Is(value.Ref) || link.Form == plan.ByID) {
			p.values.Put(document.KeySubscription, nil)
			p.values.Put(document.KeyResourceGroup, nil)
		}
	})
	return true
}

// renameLink changes the name in a link of a form of one part. Nothing else in the result depends on
// that, so it is carried over, which spares the renaming of a cluster the rebuilding of all its pools.
func (f *Form) renameLink(link plan.Link, name *value.Value) {
	w := f.Workspace
	renamed := func(values *value.Value) *value.Value {
		values = values.CloneAlong(link.At.Path())
		rewriteLink(values, link, name)
		return values
	}
	parts, was := slices.Clone(f.parts()), f.resultOf(f.answers(), w.state.top)
	resource := *was.resources[0]
	parts[0].values, resource.Values = renamed(parts[0].values), renamed(resource.Values)
	w.put(f, &answers{presets: f.Presets(), parts: parts, results: []*result{{top: was.top, resources: []*document.Resource{&resource}, addresses: was.addresses, notices: was.notices}}})
}

// rewriteLink puts v, which is text or a reference, in the place of a link among a resource's values.
func rewriteLink(values *value.Value, link plan.Link, v *value.Value) {
	path := link.At.Path()
	if !link.InKey {
		old := values.Get(path)
		*old = value.Value{Kind: v.Kind, Text: v.Text, Output: link.Output, Origin: old.Origin, Range: old.Range}
		return
	}
	key, holder := v.Text, values.Get(path[:len(path)-1])
	if v.Is(value.Ref) {
		key = value.RefKey(v.Text)
	}
	for i, member := range holder.Members {
		if member.Key == link.At.Key() {
			holder.Members[i].Key = key
		}
	}
}
