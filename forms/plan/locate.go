package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// addressFault is a reason why a resource cannot be located or ordered.
type addressFault struct{ key, rule, message, fix string }

// Located returns why the resource has no complete address, or nil. No flag lifts this.
func (r *Resource) Located() error {
	if len(r.faults) == 0 {
		return nil
	}
	return errors.New(r.Title() + ": " + r.faults[0].message + " " + r.faults[0].fix)
}

func (r *Resource) fault(key, rule, fix, format string, args ...any) {
	r.faults = append(r.faults, addressFault{key, rule, fmt.Sprintf(format, args...), fix})
}

// orPass ends a fix by naming a flag of `new`, which no command that reads a file has.
func (r *Resource) orPass(flag string) string {
	if r.fromFile() {
		return "."
	}
	return ", or pass " + flag + "."
}

func (r *Resource) place() {
	if r.placed != notStarted {
		return
	}
	r.placed = started
	defer func() { r.placed = finished }()

	group := r.statedGroup()
	r.Address = group
	r.Address.Type, r.Address.Names = r.Type, []string{r.step(document.KeyName)}

	if err := Addressable(r.Model.Schema); err != nil {
		r.fault(document.KeyName, "unsupported-scope", "Create it with another tool.", "%v.", err)
	}
	r.checkOwnKeys()
	if parent, found := r.findParent(group); found {
		if address, err := parent.Place(r.Type, r.step(document.KeyName)); err != nil {
			r.fault(document.KeyParent, "parent", "Name the right parent.", "%s.", words.Capitalize(err.Error()))
		} else {
			r.Address = address
		}
	}
	if r.Address.ResourceGroup == "" && !r.Is(document.ResourceGroupType) && !r.Values.Member(document.KeyParent).Deferred() {
		r.fault(document.KeyResourceGroup, "required", "Set resourceGroup, or pass --resource-group.", "Resource group is required.")
	}
}

// statedGroup returns the resource group that the resource's own keys name, or else the document's.
func (r *Resource) statedGroup() document.Address {
	doc := r.Plan.Document
	group := document.Address{
		Subscription:  cmp.Or(r.step(document.KeySubscription), doc.Subscription),
		ResourceGroup: cmp.Or(r.step(document.KeyResourceGroup), doc.ResourceGroup),
	}
	if r.Is(document.ResourceGroupType) {
		group.ResourceGroup = r.step(document.KeyName)
	}
	return group.Group()
}

// parentByText returns the parent that an ID or a name means. A name means a
// resource of the document, wherever that is, unless r states a place of its own.
func (r *Resource) parentByText(text string) (document.Address, error) {
	group, parentType := r.statedGroup(), document.ParentType(r.Type)
	key := parentKey{r.Model, text}
	if document.LooksLikeID(text) {
		return r.parentOnce(key, func() (document.Address, error) { return document.ParseID(text) })
	}
	if typed, names, found := document.CutTypedName(text); found && parentType == "" {
		if groups := r.Plan.groupsWith(typed, names, group); len(groups) == 1 {
			group = groups[0]
		}
		return group.Resolve(typed, names)
	}
	if parentType == "" {
		if named := r.Plan.namedAnywhere(text, r); len(named) == 1 {
			return named[0].Address, nil
		}
		return group.ResolveParent(r.Type, text)
	}
	if r.Values.Member(document.KeyResourceGroup) != nil || r.Values.Member(document.KeySubscription) != nil {
		return group.ResolveParent(r.Type, r.withOnlyNames(text))
	}
	return r.parentOnce(key, func() (document.Address, error) {
		names := r.withOnlyNames(text)
		if groups := r.Plan.groupsWith(parentType, names, group); len(groups) == 1 {
			group = groups[0]
		}
		return group.ResolveParent(r.Type, names)
	})
}

// parentOnce returns what find does, and keeps it for the resource's siblings.
func (r *Resource) parentOnce(key parentKey, find func() (document.Address, error)) (document.Address, error) {
	if known, found := r.Plan.parents[key]; found {
		return known, nil
	}
	parent, err := find()
	// Once bound, a plan is only read.
	if err == nil && r.placed == started {
		r.Plan.parents[key] = parent
	}
	return parent, err
}

// parentKey is all that decides the parent of a resource that names it, and has no group of its own.
type parentKey struct {
	model *Model
	name  string
}

// namedAnywhere returns the resources of any type, but for one, that a path of names means.
func (p *Plan) namedAnywhere(text string, except *Resource) []*Resource {
	var named []*Resource
	for _, resourceType := range p.typeNames {
		named = append(named, p.namePaths(keyOfName(resourceType, text[strings.LastIndex(text, "/")+1:]))[strings.ToLower(text)]...)
	}
	return slices.DeleteFunc(named, func(r *Resource) bool { return r == except })
}

// namePaths returns the placed resources of one type and name by their paths of names, since a thousand networks may each have a subnet called nodes.
func (p *Plan) namePaths(key nameKey) map[string][]*Resource {
	if known := p.byNamePath[key]; known != nil || len(p.byName[key]) == 0 {
		return known
	}
	paths, complete := map[string][]*Resource{}, true
	for _, r := range p.byName[key] {
		r.place()
		if r.placed != finished {
			complete = false
			continue
		}
		path := strings.ToLower(r.Address.NamePath())
		paths[path] = append(paths[path], r)
	}
	if complete {
		p.byNamePath[key] = paths
	}
	return paths
}

func (r *Resource) checkOwnKeys() {
	for _, key := range []string{document.KeyName, document.KeyResourceGroup, document.KeySubscription} {
		switch v := r.Values.Member(key); {
		case !v.Is(value.Unset, value.String, value.Expr):
			r.fault(key, "address", "Write it as plain text, or as {expr: TEXT} for an export.", "The %s is part of the resource's ID, and must be known before anything is created.", key)
		case key == document.KeyName && r.step(document.KeyName) == "":
			r.fault(key, "required", "Set name"+r.orPass("--name"), "Name is required.")
		}
	}
	r.checkStep(document.KeyName, r.step(document.KeyName))
	r.checkStep(document.KeyResourceGroup, r.Address.ResourceGroup)
	r.checkStep(document.KeySubscription, r.Address.Subscription)
}

// checkStep refuses a name that would lead a URL to another resource.
func (r *Resource) checkStep(key, name string) {
	if strings.Contains(name, "/") || name == "." || name == ".." {
		r.fault(key, "address", "Write one name, and put any parent's name in parent.", "%q is not one step of a resource ID.", name)
	}
}

// findParent resolves the parent key. With none needed, the parent is the resource group.
func (r *Resource) findParent(group document.Address) (document.Address, bool) {
	const key, rule = document.KeyParent, "parent"
	const parentForms = "Write the parent's name, its resource ID or {ref: LABEL}."
	parent := r.Values.Member(key)
	wanted := document.NamedParentType(r.Type)
	switch {
	case parent.Is(value.Unset) || parent.Is(value.String) && parent.Text == "":
		if wanted == "" && (!r.Model.Extends() || r.Model.InGroup()) {
			return group, !r.Is(document.ResourceGroupType)
		}
		r.fault(key, "required", "Set parent to its name or ID"+r.orPass("--parent"), "%s is required.", r.At(key).Label())
	case !r.Model.HasParent():
		r.fault(key, rule, "Remove parent.", "A %s stands directly in a resource group, and has no parent.", r.Type)
	case parent.Is(value.Expr):
		return r.parentStandIn(group), true
	case parent.Is(value.Ref) && parent.Output == "":
		target := r.Plan.byLabel[parent.Text]
		if target == nil {
			r.fault(key, "unknown-ref", "Give the parent that label, or name it.", "No resource in the file has the label %q.", parent.Text)
			break
		}
		target.place()
		if target.placed == finished {
			return target.Address, true
		}
		r.fault(key, "cycle", "Name the right parent.", "The resource is its own ancestor.")
	case parent.Is(value.String):
		address, err := r.parentByText(parent.Text)
		if err != nil {
			r.fault(key, rule, parentForms, "%s.", words.Capitalize(err.Error()))
			break
		}
		r.namedParent = address
		for name := range strings.SplitSeq(parent.Text, "/") {
			r.checkStep(key, name)
		}
		r.checkAgrees(document.KeySubscription, address.Subscription)
		r.checkAgrees(document.KeyResourceGroup, address.ResourceGroup)
		return address, true
	default:
		r.fault(key, rule, parentForms, "The parent must be known before anything is created.")
	}
	return group, false
}

// withOnlyNames completes a path of names with those that leave no choice, so
// that a blob container's parent can be its account and not account/default.
func (r *Resource) withOnlyNames(parent string) string {
	var only []string
	for t := document.ParentType(r.Type); t != "" && r.Model.Generic(); t = document.ParentType(t) {
		name := ""
		if model, err := r.Plan.Types.Model(t, ""); err == nil {
			name = model.OnlyName()
		}
		only = slices.Insert(only, 0, name)
	}
	given := strings.Split(parent, "/")
	for i := range only {
		if only[i] == "" && len(given) > 0 {
			only[i], given = given[0], given[1:]
		}
	}
	if len(given) > 0 || slices.Contains(only, "") {
		return parent
	}
	return strings.Join(only, "/")
}

// checkAgrees flags a resource whose own key puts it somewhere else than its parent's ID does.
func (r *Resource) checkAgrees(key, parents string) {
	if own := r.Values.Member(key).Literal(); own != "" && !strings.EqualFold(own, parents) {
		r.fault(key, "address", "Remove "+key+": the parent's ID already says it.", "The %s is %s, but the parent is in %s.", key, own, parents)
	}
}
