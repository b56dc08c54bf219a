package terraform

import (
	"slices"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/azurerm"
)

// azapi passes over the keys that Azure adds to an object, but not over a changed value or a longer list.

// changedByAzure returns what a later plan must leave alone in a resource's body.
func changedByAzure(r *plan.Resource) []tokens {
	inline := r.At("properties.agentPoolProfiles")
	if inline.IsSet() && slices.ContainsFunc(r.Children, isPool) {
		return []tokens{inBody(inline.Path())}
	}
	var ignored []tokens
	for _, pool := range append(inline.Items(), r.At("properties")) {
		if count := pool.At("count"); count.IsSet() && pool.At("enableAutoScaling").On() {
			ignored = append(ignored, inBody(count.Path()))
		}
	}
	return ignored
}

// lacksSpotTaint reports whether n lists the taints of a Spot pool, without the one that AKS will add.
func lacksSpotTaint(n *plan.Node) bool {
	return n.Key() == "nodeTaints" && n.Value().Is(value.List) && n.Parent().At("scaleSetPriority").Is("Spot") &&
		!slices.ContainsFunc(n.Items(), func(taint *plan.Node) bool { return taint.Text() == azurerm.SpotTaint })
}

// inBody returns the way to a value in the body argument, for a path whose keys are plain words.
func inBody(path value.Path) tokens { return raw("body." + path.String()) }
