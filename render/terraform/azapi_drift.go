package terraform

import (
	"slices"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/azurerm"
	"azwiz/render/internal/emit"
)

// azapi ignores the keys that Azure adds to an object, but it reports a changed value or a longer list as drift.

// changedByAzure returns what a later plan must leave alone in a resource's body.
func changedByAzure(r *plan.Resource) []tokens {
	for _, child := range r.Children {
		if path := child.Model.Spec.ListedIn; path != "" && r.At(path).IsSet() {
			return []tokens{inBody(r.At(path).Path())}
		}
	}
	var ignored []tokens
	for _, count := range emit.AutoscaledCounts(r) {
		ignored = append(ignored, inBody(count.Path()))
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
