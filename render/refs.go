package render

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// ref is one --ref, resolved to the index of a resource and a path in it.
type ref struct {
	resource int
	path     value.Path
	expr     string
}

func (r ref) onAddress() bool { return slices.Contains(document.AddressKeys, r.path[0].Key) }

// stated returns what the file has in the place of the ref, or nil. A resource under another of the file states no address of its own.
func (r ref) stated(resource *plan.Resource) *value.Value {
	if !r.onAddress() {
		return resource.Values.Get(r.path)
	}
	if nearestAbove(resource.Plan, resource.Address) != nil {
		return nil
	}
	parent, _ := resource.Address.Parent()
	return value.NewString(strings.ToLower(map[string]string{
		document.KeySubscription: resource.Address.Subscription, document.KeyResourceGroup: resource.Address.ResourceGroup,
		document.KeyParent: parent.Key(), document.KeyName: resource.Address.Key(),
	}[r.path[0].Key]))
}

// parseRefs resolves each --ref, and returns notes on the values that it leaves.
func parseRefs(bound *plan.Plan, texts []string) (refs []ref, notes []string, err error) {
	for _, text := range texts {
		key, expr, found := plan.CutAssignment(text)
		if !found || key == "" || strings.TrimSpace(expr) == "" {
			return nil, nil, fmt.Errorf("--ref %s: write it as PATH=EXPR, such as parent=azurerm_kubernetes_cluster.prod.id", text)
		}
		places, err := refPlaces(bound, key, strings.TrimSpace(expr))
		if err != nil {
			return nil, nil, fmt.Errorf("--ref %s: %w", key, err)
		}
		chosen, left := sameValue(bound, places)
		refs = append(refs, chosen...)
		if left != nil && chosen[0].path[0].Key != document.KeyName {
			notes = append(notes, fmt.Sprintf("--ref %s replaces the value that %s has. %s has another, which stays; to replace that, write --ref %s:%s=EXPR.",
				key, bound.Resources[chosen[0].resource].Title(), left.Title(), labelOrName(left), chosen[0].path))
		}
	}
	return refs, notes, nil
}

// refPlaces returns every place that [LABEL:]PATH could mean, of which there is
// at least one. A parent that is itself in the file is replaced only by label.
func refPlaces(bound *plan.Plan, key, expr string) ([]ref, error) {
	label, path, labelled := strings.Cut(key, ":")
	isNamed := func(r *plan.Resource) bool { return r.Label == label || r.Name() == label }
	if labelled = labelled && (slices.ContainsFunc(bound.Resources, isNamed) || !strings.ContainsAny(label, ".[")); !labelled {
		path = key
	}
	var places []ref
	var failure error
	for i, r := range bound.Resources {
		if labelled && !isNamed(r) {
			continue
		}
		resolved, err := r.Root().Resolve(path)
		if err == nil && resolved[0].Key == document.KeyParent && (!r.Model.HasParent() || r.Parent != nil && !labelled) {
			err = errors.New("no resource has a parent outside the file")
		}
		if failure = cmp.Or(failure, err); err == nil {
			places = append(places, ref{i, resolved, expr})
		}
	}
	if len(places) == 0 {
		return nil, cmp.Or(failure, fmt.Errorf("no resource has the label or name %q", label))
	}
	return places, nil
}

// sameValue chooses the first place that has a value, and all that have the same one.
// If none has a value, it chooses the first. One expression cannot stand for two values,
// so a DNS zone keeps its location, global. left is the first resource that keeps its value.
func sameValue(bound *plan.Plan, places []ref) (chosen []ref, left *plan.Resource) {
	var first *value.Value
	for _, place := range places {
		r := bound.Resources[place.resource]
		switch stated := place.stated(r); {
		case stated == nil:
		case first == nil || first.Equal(stated):
			first, chosen = stated, append(chosen, place)
		case left == nil:
			left = r
		}
	}
	if chosen == nil {
		return places[:1], nil
	}
	return chosen, left
}

// labelOrName returns what --ref takes as the resource's LABEL.
func labelOrName(r *plan.Resource) string { return cmp.Or(r.Label, r.Name()) }
