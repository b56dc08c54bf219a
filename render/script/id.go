package script

import (
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/render/internal/bash"
	"azwiz/render/internal/emit"
)

// id returns a resource's ID as it stands between double quotes, built on the IDs before it.
func (w *writer) id(r *plan.Resource) string {
	name := w.addressKey(r, document.KeyName, bash.Escape(r.Name()))
	if r.Is(document.ResourceGroupType) {
		return w.groupID(r, name)
	}
	expr, given := w.job.AddressExpr(r, document.KeyParent)
	if !given {
		return w.idAbove(r, r.Address) + level(r.Type) + name
	}
	parent := w.ref(expr, document.KeyParent)
	if emit.HasSingletonParent(r) {
		singleton := level(document.ParentType(r.Type)) + document.Singleton
		return "${" + parent + "%" + singleton + "}" + singleton + level(r.Type) + name
	}
	return "${" + parent + "}" + level(r.Type) + name
}

// idAbove returns the ID of the parent or the group of address, which is r's or an ancestor's.
func (w *writer) idAbove(r *plan.Resource, address document.Address) string {
	above, hasParent := address.Parent()
	if !hasParent {
		above = address.Group()
	}
	_, regrouped := w.job.AddressExpr(r, document.KeyResourceGroup)
	switch inFile := r.Plan.Find(above); {
	case inFile != nil && (hasParent || !regrouped):
		return "${" + w.ids[inFile] + "}"
	case hasParent:
		return w.idAbove(r, above) + level(above.Type) + bash.Escape(above.Name())
	}
	return w.groupID(r, bash.Escape(above.ResourceGroup))
}

func (w *writer) groupID(r *plan.Resource, name string) string {
	subscription := w.addressKey(r, document.KeySubscription, "")
	if subscription == "" {
		subscription = bash.Escape(r.Address.Subscription)
		if r.Address.Subscription == r.Plan.Document.Subscription {
			subscription, w.usesSubscription = "${subscription}", true
		}
	}
	return "/subscriptions/" + subscription + "/resourceGroups/" + w.addressKey(r, document.KeyResourceGroup, name)
}

// addressKey returns the variable that --ref puts in place of an addressing key, or else otherwise.
func (w *writer) addressKey(r *plan.Resource, key, otherwise string) string {
	if expr, given := w.job.AddressExpr(r, key); given {
		return "${" + w.ref(expr, key) + "}"
	}
	return otherwise
}

// level returns what stands in an ID between a resource's parent and its name.
func level(resourceType string) string {
	if strings.Count(resourceType, "/") > 1 {
		return bash.Escape(resourceType[strings.LastIndex(resourceType, "/"):]) + "/"
	}
	return "/providers/" + bash.Escape(resourceType) + "/"
}
