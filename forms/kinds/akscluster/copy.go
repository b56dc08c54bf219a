package akscluster

import (
	"slices"
	"strings"

	"azwiz/forms/plan"
)

// These say which values belong to one cluster, so that a copy must leave them out.

// madeWithCluster reports whether the kubelet identity is the one that Azure made in the node resource group.
func madeWithCluster(profile *plan.Node) bool {
	identity := strings.ToLower(profile.At("kubeletidentity.resourceId").Text())
	group := strings.ToLower(profile.Parent().At("nodeResourceGroup").Text())
	return strings.Contains(identity, "/resourcegroups/"+group+"/")
}

// filledInByAzure reports whether a Windows profile is the one that Azure gives every cluster, with a password that it never returns.
func filledInByAzure(profile *plan.Node) bool {
	pools := profile.Resource().At(pathPools).Items()
	return profile.Resource().Live && !slices.ContainsFunc(pools, func(pool *plan.Node) bool { return pool.At("osType").Is("Windows") })
}
