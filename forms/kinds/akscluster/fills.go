package akscluster

import (
	"slices"

	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/plan"
)

// fills lists what AKS adds to a cluster, as its recorded replies and its documentation show.
func fills() []plan.Fill {
	is := func(holds func(cluster) bool) func(*plan.Node) bool {
		return func(n *plan.Node) bool { return holds(cluster{n}) }
	}
	const (
		scaler   = "properties.autoScalerProfile"
		advanced = pathNetwork + ".advancedNetworking"
		mesh     = "properties.serviceMeshProfile"
		routing  = "properties.ingressProfile.webAppRouting"
	)
	return slices.Concat(
		[]plan.Fill{
			plan.Fills("kind", "Base"), plan.Fills(pathVersion), plan.Fills(pathDNSPrefix), plan.Fills("properties.nodeResourceGroup", "MC_*"),
			// A cluster that was made years ago has the defaults of that time.
			plan.Fills("sku.name", "Basic"), plan.Fills(pathNetwork+".networkPlugin", "kubenet"),
			// A cluster also lists the pools that were added later.
			plan.Fills(pathPools),
			plan.Fills("properties.identityProfile"), plan.Fills(pathPrincipal+".clientId", "msi"), plan.Fills(pathEntra + ".tenantID"),
			plan.Fills("properties.windowsProfile.adminUsername", "azureuser"), plan.Fills("properties.windowsProfile.enableCSIProxy", "true"),
			plan.Fills("properties.oidcIssuerProfile.enabled", "true"), plan.Fills("properties.publicNetworkAccess", "Enabled"),
			plan.Fills(scaler + ".scale-down-delay-after-delete"), plan.Fills(scaler + ".skip-nodes-with-local-storage"),
			plan.Fills(pathNetwork + ".podCidrs"), plan.Fills(pathNetwork + ".serviceCidrs"), plan.Fills(pathNetwork+".ipFamilies", "IPv4"),
			plan.Fills(pathNetwork+".networkMode", "transparent"),
			plan.Fills(pathLoadBalancer+".managedOutboundIPs.countIPv6", "1"),
			plan.Fills("properties.httpProxyConfig.noProxy"), plan.Fills("properties.httpProxyConfig.httpsProxy"),
			plan.Fills(pathAddons + ".*.config"), plan.Fills(pathSecurity+".imageCleaner.intervalHours", "168"),
			plan.Fills(routing+".nginx.defaultIngressControllerType", "AnnotationControlled"),
			plan.Fills(routing+".gatewayAPIImplementations.appRoutingIstio.mode", "Disabled"),
			plan.Fills(mesh+".mode", "Disabled"), plan.Fills(mesh + ".istio.revisions"), plan.Fills(mesh + ".istio.components.proxyRedirectionMechanism"),
			plan.Fills("properties.schedulerProfile.upstream.schedulerConfigMode", "Default"),
		},
		plan.MountFills(pathPools+"[]", nodepool.Fills()...),
		plan.FillsWhen(is(cluster.overlay), plan.Fills(pathNetwork+".networkPluginMode", "overlay")),
		plan.FillsWhen(is(func(c cluster) bool { return c.network("podCidrs").Filled() }), plan.Fills(pathNetwork+".podCidr")),
		plan.FillsWhen(is(func(c cluster) bool { return c.network("serviceCidrs").Filled() }), plan.Fills(pathNetwork+".serviceCidr")),
		plan.FillsWhen(is(cluster.cilium), plan.Fills(pathNetwork+".networkPolicy", "cilium"), plan.Fills(pathNetwork+".networkDataplane", "cilium")),
		plan.FillsWhen(is(func(c cluster) bool { return c.At(advanced + ".enabled").On() }),
			plan.Fills(advanced+".observability.enabled", "true"), plan.Fills(advanced+".security.enabled", "true"),
			plan.Fills(advanced+".security.advancedNetworkPolicies", "FQDN", "None")),
		plan.FillsWhen(is(cluster.private),
			plan.Fills(pathAPIServer+".enablePrivateClusterPublicFQDN", "true"), plan.Fills("properties.privateLinkResources"),
			plan.Fills("properties.publicNetworkAccess", "Disabled")),
		plan.FillsWhen(is(func(c cluster) bool { return c.At(pathAPIServer + ".enableVnetIntegration").On() }), plan.Fills(pathAPIServer+".subnetId")),
		plan.FillsWhen(is(cluster.automatic), automaticFills()...),
	)
}

// automaticFills lists the features that come switched on in an Automatic cluster.
func automaticFills() []plan.Fill {
	fills := []plan.Fill{
		plan.Fills("kind", "Automatic"), plan.Fills("sku.tier", "Standard"), plan.Fills(pathHostedSystem),
		plan.Fills(pathUpgrades+".upgradeChannel", "stable"), plan.Fills("properties.nodeProvisioningProfile.mode", "Auto"),
		plan.Fills("properties.nodeResourceGroupProfile.restrictionLevel", "ReadOnly"), plan.Fills(pathNetwork+".outboundType", "managedNATGateway"),
		plan.Fills(pathAddons, "azureKeyvaultSecretsProvider", "azurepolicy"), plan.Fills("properties.ingressProfile"),
	}
	for _, path := range []string{
		pathEntra + ".managed", pathEntra + ".enableAzureRBAC", pathLocalAccounts, pathAPIServer + ".enableVnetIntegration",
		pathSecurity + ".imageCleaner.enabled", pathSecurity + ".workloadIdentity.enabled",
		"properties.workloadAutoScalerProfile.keda.enabled", "properties.workloadAutoScalerProfile.verticalPodAutoscaler.enabled",
	} {
		fills = append(fills, plan.Fills(path, "true"))
	}
	return fills
}
