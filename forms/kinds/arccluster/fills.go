package arccluster

import (
	"azwiz/forms"
	"azwiz/forms/kinds/arcnodepool"
)

// connectedFills lists what the Arc agents report once they run.
func connectedFills() []forms.Fill {
	return []forms.Fill{
		forms.Fills("properties.distribution"), forms.Fills("properties.distributionVersion"), forms.Fills("properties.infrastructure"),
		forms.Fills("properties.agentPublicKeyCertificate"), forms.Fills("properties.aadProfile.tenantID"),
		forms.Fills("properties.arcAgentProfile.desiredAgentVersion"), forms.Fills("properties.arcAgentProfile.systemComponents"),
		forms.Fills("properties.arcAgentProfile.agentErrors"), forms.Fills("properties.arcAgentryConfigurations"),
	}
}

// instanceFills lists what the site chooses for a cluster.
func instanceFills() []forms.Fill {
	const pools, scaler = arcnodepool.InlinePath, "properties.autoScalerProfile."
	return append(forms.MountFills(pools+"[]", arcnodepool.Fills()...),
		forms.Fills(pools), forms.Fills(pools+"[].name"), forms.Fills("properties.kubernetesVersion"),
		forms.Fills("properties.controlPlane.controlPlaneEndpoint.hostIP"),
		forms.Fills(scaler+"scale-down-delay-after-delete"), forms.Fills(scaler+"skip-nodes-with-local-storage"),
	)
}
