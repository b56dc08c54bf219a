package template

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/render/internal/emit"
)

// term is one name in an address: plain text, or code that is valid in the root deployment.
type term struct {
	text   string
	isCode bool
}

// deployedSubscription stands for a subscription that the file does not name.
var deployedSubscription = term{"subscription().subscriptionId", true}

func (t term) folded() term {
	if !t.isCode {
		t.text = strings.ToLower(t.text)
	}
	return t
}

// scope is where a deployment runs: a resource group or, with no group, a subscription.
type scope struct{ subscription, group term }

func (s scope) folded() scope { return scope{s.subscription.folded(), s.group.folded()} }

func (s scope) hasGroup() bool { return s.group != term{} }

// place is a resource's address with every --ref applied. It may be of a resource outside the file.
type place struct {
	scope
	resourceType, version string
	name                  term
	// parent is what the resource is a child or an extension of.
	parent *place
	// givenID is the --ref expression that stands for the whole ID, if there is one.
	givenID string
	// resource is nil outside the file.
	resource *plan.Resource
}

func (p *place) isChild() bool { return strings.Count(p.resourceType, "/") > 1 }

func (p *place) isGroup() bool { return document.SameType(p.resourceType, document.ResourceGroupType) }

// names returns a name for each level of the type, and what the top level extends.
func (p *place) names() (names []term, extended *place) {
	if !p.isChild() {
		return []term{p.name}, p.parent
	}
	names, extended = p.parent.names()
	return append(names, p.name), extended
}

func (p *place) top() *place {
	for p.parent != nil {
		p = p.parent
	}
	return p
}

// locate finds r's place. The resources that r needs have theirs.
func (l *layout) locate(r *plan.Resource) *place {
	p := &place{resourceType: r.Model.Schema.Name, version: r.Model.Version, resource: r}
	p.name = l.addressTerm(r, document.KeyName, term{text: r.Name()})
	p.scope = l.scopeOf(r)
	above, hasParent := r.Address.Parent()
	switch id := l.addressTerm(r, document.KeyParent, term{}).text; {
	case p.isGroup():
		p.name, p.group = l.addressTerm(r, document.KeyResourceGroup, p.name), term{}
	case id != "" && !hasParent:
		p.parent = l.intern(place{scope: p.scope, givenID: id})
	case id != "" && emit.HasSingletonParent(r):
		owner, _ := above.Parent()
		p.parent = l.outside(p, above, term{text: document.Singleton}, l.fromID(p, owner, id))
	case id != "":
		parent := *l.fromID(p, above, id)
		parent.givenID = id
		p.parent = l.intern(parent)
	case hasParent:
		p.parent = l.ancestor(p, above)
		p.scope = p.parent.scope
	}
	return p
}

func (l *layout) scopeOf(r *plan.Resource) scope {
	s := scope{term{text: r.Address.Subscription}, term{text: r.Address.ResourceGroup}}
	if r.Address.Subscription == "" {
		s.subscription = deployedSubscription
	}
	if group := l.places[r.Plan.Find(r.Address.Group())]; group != nil {
		s = scope{group.subscription, group.name}
	}
	return scope{l.addressTerm(r, document.KeySubscription, s.subscription), l.addressTerm(r, document.KeyResourceGroup, s.group)}
}

func (l *layout) addressTerm(r *plan.Resource, key string, otherwise term) term {
	if expr, given := l.job.AddressExpr(r, key); given {
		return term{l.ref(expr, "string", false), true}
	}
	return otherwise
}

// ancestor returns the place at an address above p, in the file or outside it.
func (l *layout) ancestor(p *place, address document.Address) *place {
	if inFile := l.places[l.job.Plan.Find(address)]; inFile != nil {
		return inFile
	}
	var parent *place
	if above, ok := address.Parent(); ok {
		parent = l.ancestor(p, above)
	}
	return l.outside(p, address, term{text: address.Name()}, parent)
}

// fromID returns a place above p that is shaped like address, with its names cut from the expression id.
func (l *layout) fromID(p *place, address document.Address, id string) *place {
	var parent *place
	if above, ok := address.Parent(); ok {
		parent = l.fromID(p, above, id)
	}
	name := fmt.Sprintf("split(%s, '/')[%d]", id, len(address.Segments()))
	return l.outside(p, address, term{name, true}, parent)
}

// outside returns the place of an ancestor of p that the file does not create.
func (l *layout) outside(p *place, address document.Address, name term, parent *place) *place {
	// Only its ID is read, so any version serves. Bicep likes one that it has types for.
	found := place{scope: p.scope, resourceType: address.Type, version: p.version, name: name, parent: parent}
	if parent != nil {
		found.scope = parent.scope
	}
	if known, err := l.job.Plan.Types.Catalog.Lookup(address.Type); err == nil {
		found.resourceType = known.Name
		if !slices.Contains(known.Versions, p.version) {
			found.version = known.Default
		}
	}
	return l.intern(found)
}

// intern returns the one place for a resource outside the file, however its children spell it.
func (l *layout) intern(p place) *place {
	key := place{scope: p.folded(), resourceType: strings.ToLower(p.resourceType), name: p.name.folded(), parent: p.parent, givenID: p.givenID}
	if l.outsiders[key] == nil {
		l.outsiders[key] = &p
	}
	return l.outsiders[key]
}
