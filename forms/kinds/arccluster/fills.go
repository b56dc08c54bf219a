package arccluster

import (
	"azwiz/forms/kinds/arcnodepool"
	"azwiz/forms/plan"
)

// connectedFills lists what the Arc agents report once they run.
func connectedFills() []plan.Fill {
	return []plan.Fill{
		plan.Fills("properties.distribution"), plan.Fills("properties.distributionVersion"), plan.Fills("properties.infrastructure"),
		plan.Fills("properties.agentPublicKeyCertificate"), plan.Fills("properties.aadProfile.tenantID"),
		plan.Fills("properties.arcAgentProfile.desiredAgentVersion"), plan.Fills("properties.arcAgentProfile.systemComponents"),
		plan.Fills("properties.arcAgentProfile.agentErrors"), plan.Fills("properties.arcAgentryConfigurations"),
	}
}

// instanceFills lists what the site chooses for a cluster.
func instanceFills() []plan.Fill {
	const pools, scaler = arcnodepool.InlinePath, "properties.autoScalerProfile."
	return append(plan.MountFills(pools+"[]", arcnodepool.Fills()...),
		plan.Fills(pools), plan.Fills(pools+"[].name"), plan.Fills("properties.kubernetesVersion"),
		plan.Fills("properties.controlPlane.controlPlaneEndpoint.hostIP"),
		plan.Fills(scaler+"scale-down-delay-after-delete"), plan.Fills(scaler+"skip-nodes-with-local-storage"),
	)
}
