package aso

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/aso/crd"
	"azwiz/render/internal/naming"
)

// openSubscription stands in a project's IDs for the subscription, which apply.sh puts in.
const openSubscription = "AZURE_SUBSCRIPTION_ID"

func (w *writer) azureName(r *plan.Resource) *yaml.Node {
	if expr, given := w.job.AddressExpr(r, document.KeyName); given {
		return w.raw.node(expr)
	}
	return value.YAMLString(r.Name())
}

// owner names a resource's parent or group: as an object if the file has it, and otherwise by its ID.
func (w *writer) owner(r *plan.Resource) *yaml.Node {
	if expr, given := w.job.AddressExpr(r, document.KeyParent); given {
		if !strings.ContainsFunc(expr, func(c rune) bool { return !naming.IsWordCharacter(c) && c != '-' && c != '.' }) {
			return mapping(text("name", expr))
		}
		return w.givenReference(expr)
	}
	address, hasParent := r.Address.Parent()
	if !hasParent {
		address = r.Address.Group()
	}
	group, regrouped := w.job.AddressExpr(r, document.KeyResourceGroup)
	if owner := r.Plan.Find(address); owner != nil && (hasParent || !regrouped) {
		return mapping(text("name", w.objects[owner].name))
	}

	if regrouped {
		address.ResourceGroup = w.raw.token(group)
	}
	switch expr, given := w.job.AddressExpr(r, document.KeySubscription); {
	case given:
		address.Subscription = w.raw.token(expr)
	case address.Subscription != "":
	case w.job.Project:
		address.Subscription, w.usesOpenSubscription = openSubscription, true
	case regrouped && !hasParent:
		return mapping(text("name", address.ResourceGroup))
	default:
		name := objectName(address)
		w.notes.Add("With no subscription, an owner can only be another object: the %s %s must be in the namespace. Pass --subscription to refer to it by its ID.", crd.Find(address.Type).Name, name)
		return mapping(text("name", name))
	}
	return mapping(text("armId", address.ID()))
}

// givenReference takes a --ref as a whole reference if it is a flow mapping, and otherwise as an ID.
func (w *writer) givenReference(expr string) *yaml.Node {
	if strings.HasPrefix(expr, "{") && !strings.HasPrefix(expr, "{{") {
		return w.raw.node(expr)
	}
	return mapping(pair("armId", w.raw.node(expr)))
}

func (w *writer) objectReference(target *plan.Resource) *yaml.Node {
	o := w.objects[target]
	return mapping(text("group", o.kind.Group), text("kind", o.kind.Name), text("name", o.name))
}
