// Package emit holds what several targets need to know about a resource, and how they make notes.
package emit

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
)

// Body returns the top-level settings of a resource in the form's order, without azwiz's own keys.
func Body(r *plan.Resource) []*plan.Node {
	return slices.DeleteFunc(r.Root().Members(), func(n *plan.Node) bool { return slices.Contains(document.OwnKeys, n.Key()) })
}

// Help returns what --comments puts on a setting. The help on an addressing key is about the file, not about the code.
func Help(job *render.Job, n *plan.Node) string {
	if !job.Comments || n.Parent() != nil && n.Parent().Parent() == nil && slices.Contains(document.AddressKeys, n.Key()) {
		return ""
	}
	return job.Comment(n)
}

// Reference returns the resource to name in place of the ID at n, or nil. An ID
// that is spelled out stays text unless its resource comes first: members of a
// replication group list each other, and references would close a cycle.
func Reference(n *plan.Node) *plan.Resource {
	if target := n.Target(); target != nil && (n.Value().Is(value.Ref) || slices.Contains(n.Resource().Needs, target)) {
		return target
	}
	return nil
}

// HasSingletonParent reports whether the parent of r is always called default.
// An ID given as its parent may then be of that parent, or of the one above.
func HasSingletonParent(r *plan.Resource) bool {
	return document.ParentType(r.Type) != document.NamedParentType(r.Type)
}

// Output is a property that Azure fills in and that whoever creates the resource needs next.
type Output struct {
	Property string
	Number   bool
}

// Outputs lists only properties that are always there, since reading an absent one fails a deployment.
func Outputs(r *plan.Resource) []Output {
	switch strings.ToLower(r.Type) {
	case "microsoft.containerservice/managedclusters":
		return []Output{{Property: "nodeResourceGroup"}}
	case "microsoft.cache/redisenterprise":
		return []Output{{Property: "hostName"}}
	case "microsoft.cache/redisenterprise/databases":
		return []Output{{Property: "port", Number: true}}
	}
	return nil
}

// AutoscalerNotes warns of a node count that each repeat of a deployment would impose on the autoscaler.
func AutoscalerNotes(job *render.Job, repeat string) []string {
	var notes Notes
	for _, r := range job.Plan.Resources {
		for _, pool := range append(r.At("properties.agentPoolProfiles").Items(), r.At("properties")) {
			if count := pool.At("count"); count.IsSet() && pool.At("enableAutoScaling").On() {
				notes.On(r, fmt.Sprintf("%s is sent again %s, whatever the autoscaler chose since. Remove it once the pool exists.", count.Path(), repeat))
			}
		}
	}
	return notes.Lines()
}
