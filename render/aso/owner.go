package aso

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/aso/crd"
	"azwiz/render/expr"
	"azwiz/render/internal/naming"
)

func (w *writer) azureName(r *plan.Resource) *yaml.Node {
	if raw, given := w.job.Place(r).Name.(expr.Raw); given {
		return w.raw.node(raw)
	}
	return value.YAMLString(r.Name())
}

// owner names a resource's parent or group: as an object if the file has it, and otherwise by its ID.
func (w *writer) owner(r *plan.Resource) (*yaml.Node, error) {
	// Where the owner can be of any type, its name alone does not say which object is meant.
	anyType := r.Model.Extends()
	if raw, given := r.AddressExpr(document.KeyParent); given {
		if !anyType && !strings.ContainsFunc(raw, func(c rune) bool { return !naming.IsWordCharacter(c) && c != '-' && c != '.' }) {
			return mapping(text("name", raw)), nil
		}
		return w.rawReference(expr.Raw(raw)), nil
	}
	owner := w.job.Place(r).Within
	switch {
	case owner.Resource != nil && anyType:
		return w.objectReference(owner.Resource), nil
	case owner.Resource != nil:
		return mapping(text("name", w.objects[owner.Resource].name)), nil
	}
	id, refusal := w.spellID(owner, r.At(document.KeyParent))
	switch raw, given := owner.Name.(expr.Raw); {
	case refusal == nil:
		return mapping(text("armId", id)), nil
	case anyType || crd.Find(owner.Type) == nil:
		return nil, refusal
	case given:
		return mapping(pair("name", w.raw.node(raw))), nil
	}
	name := objectName(owner)
	w.notes.Add("With no subscription, an owner can only be another object: the %s %s must be in the namespace. Pass --subscription to refer to it by its ID.", crd.Find(owner.Type).Name, name)
	return mapping(text("name", name)), nil
}

// spellID returns the whole ID of a place as text, for the field at n.
func (w *writer) spellID(place *expr.Place, n *plan.Node) (string, *render.Unsupported) {
	var id strings.Builder
	for _, part := range expr.Parts(place.ID()) {
		switch part := part.(type) {
		case expr.Text:
			id.WriteString(string(part))
		case expr.Raw:
			id.WriteString(w.raw.token(part))
		case expr.CurrentSubscription:
			if !w.job.Project {
				return "", &render.Unsupported{
					At: n, Reason: "a manifest needs a whole ID there, and the file names no subscription",
					Instead: "--subscription ID, --out DIR or --to bicep",
				}
			}
			id.WriteString(w.openSubscription())
		default:
			return "", &render.Unsupported{At: n, Reason: "a manifest cannot cut a part out of a parent's ID", Instead: instead}
		}
	}
	return id.String(), nil
}

// rawReference takes an expression as a whole reference if it is a flow mapping, and otherwise as an ID.
func (w *writer) rawReference(raw expr.Raw) *yaml.Node {
	if strings.HasPrefix(string(raw), "{") && !strings.HasPrefix(string(raw), "{{") {
		return w.raw.node(raw)
	}
	return mapping(pair("armId", w.raw.node(raw)))
}

func (w *writer) objectReference(target *plan.Resource) *yaml.Node {
	o := w.objects[target]
	return mapping(text("group", o.kind.Group), text("kind", o.kind.Name), text("name", o.name))
}
