package akscluster

import (
	"strings"

	"azwiz/forms/kinds/common"
	"azwiz/forms/plan"
)

// siblingRules are about the clusters that a file makes side by side.
func siblingRules() []plan.Rule {
	return []plan.Rule{
		{Name: "node-group-shared", About: "Each cluster has a node resource group of its own.", Across: checkNodeGroupsDiffer},
		{Name: "kubenet-shared", About: "Two kubenet clusters should not share a subnet.", Across: checkKubenetApart},
	}
}

func checkNodeGroupsDiffer(r *plan.Report, clusters []*plan.Resource) {
	groups := make([]*plan.Node, len(clusters))
	for i, c := range clusters {
		groups[i] = c.At(pathNodeGroup)
	}
	for _, group := range common.Repeats(groups) {
		r.Error(group, "An earlier cluster puts its nodes in %s too, and AKS must make that group itself.", group.Shown()).Fix("Give each cluster its own, or leave it unset.")
	}
}

func checkKubenetApart(r *plan.Report, clusters []*plan.Resource) {
	users := map[string]*plan.Resource{}
	for _, resource := range clusters {
		c := cluster{resource.Root()}
		if !c.network("networkPlugin").Is("kubenet") {
			continue
		}
		for _, at := range c.ofPools("vnetSubnetID") {
			subnet := strings.ToLower(at.ID())
			if first := users[subnet]; first == nil {
				users[subnet] = resource
			} else if first != resource && subnet != "" {
				r.Warn(at, "The cluster %s uses this subnet too, and AKS does not support two kubenet clusters on one route table.", first.Name()).Fix("Use another subnet, or an overlay.")
				break
			}
		}
	}
}
