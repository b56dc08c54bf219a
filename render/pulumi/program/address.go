package program

import (
	"fmt"
	"slices"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/render/internal/emit"
)

// The places of the parts of a resource ID, as Address.Segments counts them.
const (
	subscriptionAt = 1
	groupAt        = 3
	namespaceAt    = 5
)

// segments returns an expression for each part of an ID. A part comes from
// --ref, or else from a resource that the program has declared, or else is text.
func (b *builder) segments(address document.Address) []*Expr {
	literal := address.Segments()
	parts := make([]*Expr, len(literal))
	for i, segment := range literal {
		parts[i] = text(segment)
	}
	if address.Subscription == "" {
		parts[subscriptionAt] = ownSubscription()
	}
	parent, nested := address.Parent()
	if nested {
		copy(parts, b.segments(parent))
	} else if !document.SameType(address.Type, document.ResourceGroupType) {
		copy(parts, b.segments(address.Group()))
	}
	r := b.job.Plan.Find(address)
	if r == nil {
		return parts
	}
	last := len(parts) - 1
	for key, at := range map[string]int{document.KeySubscription: subscriptionAt, document.KeyResourceGroup: groupAt} {
		if expr, ok := b.job.AddressExpr(r, key); ok {
			parts[at] = &Expr{Kind: Raw, Text: expr}
		}
	}
	if expr, ok := b.job.AddressExpr(r, document.KeyParent); ok && nested {
		parentParts := parent.Segments()
		if emit.HasSingletonParent(r) { // the ID may stop short of it
			parentParts = parentParts[:len(parentParts)-1]
		}
		for at := groupAt; at < len(parentParts); at += 2 {
			if parentParts[at-1] != "providers" {
				parts[at] = &Expr{Kind: Segment, Parts: []*Expr{{Kind: Raw, Text: expr}}, Index: at + 1}
			}
		}
	}
	if expr, ok := b.job.AddressExpr(r, document.KeyName); ok {
		parts[last] = &Expr{Kind: Raw, Text: expr}
	}
	// Some services report a child's name as parent/child, so only a top-level name is safe to refer to.
	if call := b.declared[r]; call != nil && !nested {
		parts[last] = attribute(call, "name")
	}
	return parts
}

// id returns the ID of the resource at an address.
func (b *builder) id(address document.Address) *Expr {
	if call := b.declared[b.job.Plan.Find(address)]; call != nil {
		return attribute(call, "id")
	}
	return path(slices.Insert(b.segments(address), 0, text(""))...)
}

// importID returns the ID under which a resource exists. Pulumi needs it before
// anything runs, so it is spelled out and refers to no other resource.
func (b *builder) importID(r *plan.Resource) (*Expr, error) {
	if b.job.HasStandIn(r) {
		return nil, noImportID(r)
	}
	parts := []*Expr{text("")}
	for _, segment := range r.Address.Segments() {
		parts = append(parts, text(segment))
	}
	if r.Address.Subscription == "" {
		parts[1+subscriptionAt] = b.subscriptionSetting()
	}
	return path(parts...), nil
}

func noImportID(r *plan.Resource) error {
	return fmt.Errorf("%s: Pulumi needs the ID to import as plain text, and part of it is not known until the program runs; spell out in the file where the resource is", r.Title())
}
