package expr

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
)

const subscriptionType = "Microsoft.Resources/subscriptions"

// Place is the address of a resource, a resource group or a subscription, with an
// expression for each name. Unlike a plan's Address, it holds no made-up name.
type Place struct {
	// Type is empty for a parent that is known only by its GivenID.
	Type string
	// Name is Text or Raw, a Segment of a parent's ID, or CurrentSubscription.
	Name Expr
	// Within is the parent, or else the resource group, or else the subscription, which is within nothing.
	Within *Place
	// GivenID is the Raw or Trimmed that stands for the whole ID of a parent, or nil.
	GivenID Expr
	// Resource is nil outside the export.
	Resource *plan.Resource
}

// IsGroup reports whether p is a resource group.
func (p *Place) IsGroup() bool { return document.SameType(p.Type, document.ResourceGroupType) }

// Parent returns the resource that p is a child or an extension of, or nil.
func (p *Place) Parent() *Place {
	if p.IsGroup() || p.Within == nil || p.Within.IsGroup() {
		return nil
	}
	return p.Within
}

// Group returns the resource group that p is, or is in.
func (p *Place) Group() *Place {
	for !p.IsGroup() {
		p = p.Within
	}
	return p
}

// Subscription returns the GUID of p's subscription.
func (p *Place) Subscription() Expr { return p.Group().Within.Name }

// TypeSegments returns the segments of p's ID between the ID of Within and p's name.
func (p *Place) TypeSegments() []string {
	switch levels := strings.Split(p.Type, "/"); {
	case p.Within == nil, p.IsGroup(), len(levels) > 2:
		return levels[len(levels)-1:]
	default:
		return append([]string{"providers"}, levels...)
	}
}

// Below returns what p's ID adds to the ID of Within.
func (p *Place) Below() Expr {
	return Join(Text("/"+strings.Join(p.TypeSegments(), "/")+"/"), p.Name)
}

// ID spells out p's ID, with no Reference.
func (p *Place) ID() Expr { return p.IDAfter(nil) }

// IDAfter returns p's ID, built on a Reference to the nearest of the created resources that p is, or is within.
func (p *Place) IDAfter(created []*plan.Resource) Expr {
	return p.idOn(func(r *plan.Resource) bool { return slices.Contains(created, r) })
}

// ReferencedID returns p's ID, built on a Reference to the nearest resource of the export that p is, or is within.
// It suits what holds a resource, which is always created before it.
func (p *Place) ReferencedID() Expr { return p.idOn(func(*plan.Resource) bool { return true }) }

func (p *Place) idOn(mayRefer func(*plan.Resource) bool) Expr {
	switch {
	case p.Resource != nil && mayRefer(p.Resource):
		return Reference{p.Resource}
	case p.GivenID != nil:
		return p.GivenID
	case p.Within == nil:
		return p.Below()
	}
	return Join(p.Within.idOn(mayRefer), p.Below())
}
