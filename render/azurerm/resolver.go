package azurerm

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
)

// Resolver turns a job's addresses and strings into values, with references
// to the resources of the export and the expressions of --ref in their places.
type Resolver struct {
	job                  *render.Job
	providerSubscription Value
	// hosts maps a resource that is a block of another to that one.
	hosts map[*plan.Resource]*plan.Resource
}

// NewResolver returns a resolver for an export in which each ARM resource is a resource of its own.
func NewResolver(job *render.Job) *Resolver {
	s := &Resolver{job: job, hosts: map[*plan.Resource]*plan.Resource{}}
	s.providerSubscription = s.commonSubscription()
	return s
}

// String returns the value of a node that holds a string, or stands for one.
func (s *Resolver) String(n *plan.Node) Value {
	v, target := n.Value(), n.Target()
	switch {
	case v.Is(value.Env):
		return Secret(v.Text)
	case v.Is(value.Expr):
		return Expr(v.Text)
	case v.Is(value.Caller):
		return Caller{}
	case slices.Contains(n.Resource().Needs, target):
		return s.reference(target)
	case v.Is(value.Ref):
		// A resource may hold its own ID, which no tool can take from the resource.
		return s.ID(target)
	}
	return Text(v.Text)
}

func (s *Resolver) reference(r *plan.Resource) Value {
	if host := s.hosts[r]; host != nil {
		return Join(Reference{host, "id"}, below(host.Address, r.Address))
	}
	return Reference{r, "id"}
}

// Name returns a resource's own name.
func (s *Resolver) Name(r *plan.Resource) Value { return s.key(r, document.KeyName, r.Name()) }

func (s *Resolver) key(r *plan.Resource, key, text string) Value {
	if expr, ok := s.job.AddressExpr(r, key); ok {
		return Expr(expr)
	}
	return Text(text)
}

// ID spells out a resource's ID, with no Reference.
func (s *Resolver) ID(r *plan.Resource) Value {
	above, _ := container(r.Address)
	segments := r.Address.Segments()
	way := segments[len(segmentsOf(above)) : len(segments)-1]
	return Join(s.containerID(r, s.ID), Text("/"+strings.Join(way, "/")+"/"), s.Name(r))
}

// ParentID returns the ID of what holds a resource: its parent, its resource group or its subscription.
func (s *Resolver) ParentID(r *plan.Resource) Value { return s.containerID(r, s.reference) }

// containerID builds on the nearest resource above r that the export has, whose ID idOf gives.
func (s *Resolver) containerID(r *plan.Resource, idOf func(*plan.Resource) Value) Value {
	if expr, ok := s.job.AddressExpr(r, document.KeyParent); ok {
		return Expr(expr)
	}
	holder, _ := container(r.Address)
	return s.idAbove(r, holder, idOf)
}

// idAbove returns the ID at an address that holds r, however far up.
func (s *Resolver) idAbove(r *plan.Resource, holder document.Address, idOf func(*plan.Resource) Value) Value {
	subscription := Join(Text("/subscriptions/"), s.subscriptionOf(r))
	if holder.Type == "" {
		return subscription
	}
	group := s.key(r, document.KeyResourceGroup, r.Address.ResourceGroup)
	_, regrouped := group.(Expr)
	for above, ok := holder, true; ok; above, ok = container(above) {
		if found := r.Plan.Find(above); found != nil && (!regrouped || found == r.Parent) {
			return Join(idOf(found), below(above, holder))
		}
	}
	return Join(subscription, Text("/resourceGroups/"), group, below(r.Address.Group(), holder))
}

// groupName returns the name of the resource group that holds r.
func (s *Resolver) groupName(r *plan.Resource) Value {
	for r.Parent != nil {
		r = r.Parent
	}
	name := s.key(r, document.KeyResourceGroup, r.Address.ResourceGroup)
	if _, literal := name.(Text); literal && r.Plan.Find(r.Address.Group()) != nil {
		return Reference{r.Plan.Find(r.Address.Group()), "name"}
	}
	return name
}

func (s *Resolver) subscriptionOf(r *plan.Resource) Value {
	for r.Parent != nil {
		r = r.Parent
	}
	if subscription := s.key(r, document.KeySubscription, r.Address.Subscription); subscription != Text("") {
		return subscription
	}
	return Subscription{}
}

// ProviderSubscription returns the Text or Expr that the provider must be
// configured with, or nil if the file leaves the subscription of any resource open.
func (s *Resolver) ProviderSubscription() Value { return s.providerSubscription }

func (s *Resolver) commonSubscription() Value {
	var chosen Value
	for _, r := range s.job.Plan.Resources {
		switch subscription := s.subscriptionOf(r); {
		case subscription == (Subscription{}):
			return nil
		case chosen == nil, subscription == Text(s.job.Plan.Document.Subscription):
			chosen = subscription
		}
	}
	return chosen
}

// container returns a's parent, or else its resource group. A resource group has none.
func container(a document.Address) (document.Address, bool) {
	if parent, ok := a.Parent(); ok {
		return parent, true
	}
	if document.SameType(a.Type, document.ResourceGroupType) {
		return document.Address{Subscription: a.Subscription}, false
	}
	return a.Group(), true
}

// segmentsOf is Address.Segments, also for the bare subscription that container may return.
func segmentsOf(a document.Address) []string {
	if a.Type == "" {
		return []string{"subscriptions", a.Subscription}
	}
	return a.Segments()
}

// below returns what the ID of inner adds to that of outer.
func below(outer, inner document.Address) Text {
	rest := inner.Segments()[len(outer.Segments()):]
	if len(rest) == 0 {
		return ""
	}
	return Text("/" + strings.Join(rest, "/"))
}
