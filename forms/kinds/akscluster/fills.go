package akscluster

import (
	"slices"

	"azwiz/forms"
	"azwiz/forms/kinds/nodepool"
)

// fills lists what AKS adds to a cluster, as its recorded replies and its documentation show.
func fills() []forms.Fill {
	is := func(holds func(cluster) bool) func(*forms.Node) bool {
		return func(n *forms.Node) bool { return holds(cluster{n}) }
	}
	const (
		scaler   = "properties.autoScalerProfile"
		advanced = pathNetwork + ".advancedNetworking"
		mesh     = "properties.serviceMeshProfile"
		routing  = "properties.ingressProfile.webAppRouting"
	)
	return slices.Concat(
		[]forms.Fill{
			forms.Fills("kind", "Base"), forms.Fills(pathVersion), forms.Fills(pathDNSPrefix), forms.Fills("properties.nodeResourceGroup", "MC_*"),
			// A cluster that was made years ago has the defaults of that time.
			forms.Fills("sku.name", "Basic"), forms.Fills(pathNetwork+".networkPlugin", "kubenet"),
			// A cluster also lists the pools that were added later.
			forms.Fills(pathPools),
			forms.Fills("properties.identityProfile"), forms.Fills(pathPrincipal+".clientId", "msi"), forms.Fills(pathEntra + ".tenantID"),
			forms.Fills("properties.windowsProfile.adminUsername", "azureuser"), forms.Fills("properties.windowsProfile.enableCSIProxy", "true"),
			forms.Fills("properties.oidcIssuerProfile.enabled", "true"), forms.Fills("properties.publicNetworkAccess", "Enabled"),
			forms.Fills(scaler + ".scale-down-delay-after-delete"), forms.Fills(scaler + ".skip-nodes-with-local-storage"),
			forms.Fills(pathNetwork + ".podCidrs"), forms.Fills(pathNetwork + ".serviceCidrs"), forms.Fills(pathNetwork+".ipFamilies", "IPv4"),
			forms.Fills(pathNetwork+".networkMode", "transparent"),
			forms.Fills(pathLoadBalancer+".managedOutboundIPs.countIPv6", "1"),
			forms.Fills("properties.httpProxyConfig.noProxy"), forms.Fills("properties.httpProxyConfig.httpsProxy"),
			forms.Fills(pathAddons + ".*.config"), forms.Fills(pathSecurity+".imageCleaner.intervalHours", "168"),
			forms.Fills(routing+".nginx.defaultIngressControllerType", "AnnotationControlled"),
			forms.Fills(routing+".gatewayAPIImplementations.appRoutingIstio.mode", "Disabled"),
			forms.Fills(mesh+".mode", "Disabled"), forms.Fills(mesh + ".istio.revisions"), forms.Fills(mesh + ".istio.components.proxyRedirectionMechanism"),
			forms.Fills("properties.schedulerProfile.upstream.schedulerConfigMode", "Default"),
		},
		forms.MountFills(pathPools+"[]", nodepool.Fills()...),
		forms.FillsWhen(is(cluster.overlay), forms.Fills(pathNetwork+".networkPluginMode", "overlay")),
		forms.FillsWhen(is(func(c cluster) bool { return c.network("podCidrs").Filled() }), forms.Fills(pathNetwork+".podCidr")),
		forms.FillsWhen(is(func(c cluster) bool { return c.network("serviceCidrs").Filled() }), forms.Fills(pathNetwork+".serviceCidr")),
		forms.FillsWhen(is(cluster.cilium), forms.Fills(pathNetwork+".networkPolicy", "cilium"), forms.Fills(pathNetwork+".networkDataplane", "cilium")),
		forms.FillsWhen(is(func(c cluster) bool { return c.At(advanced + ".enabled").On() }),
			forms.Fills(advanced+".observability.enabled", "true"), forms.Fills(advanced+".security.enabled", "true"),
			forms.Fills(advanced+".security.advancedNetworkPolicies", "FQDN", "None")),
		forms.FillsWhen(is(cluster.private),
			forms.Fills(pathAPIServer+".enablePrivateClusterPublicFQDN", "true"), forms.Fills("properties.privateLinkResources"),
			forms.Fills("properties.publicNetworkAccess", "Disabled")),
		forms.FillsWhen(is(func(c cluster) bool { return c.At(pathAPIServer + ".enableVnetIntegration").On() }), forms.Fills(pathAPIServer+".subnetId")),
		forms.FillsWhen(is(cluster.automatic), automaticFills()...),
	)
}

// automaticFills lists the features that come switched on in an Automatic cluster.
func automaticFills() []forms.Fill {
	fills := []forms.Fill{
		forms.Fills("kind", "Automatic"), forms.Fills("sku.tier", "Standard"), forms.Fills(pathHostedSystem),
		forms.Fills(pathUpgrades+".upgradeChannel", "stable"), forms.Fills("properties.nodeProvisioningProfile.mode", "Auto"),
		forms.Fills("properties.nodeResourceGroupProfile.restrictionLevel", "ReadOnly"), forms.Fills(pathNetwork+".outboundType", "managedNATGateway"),
		forms.Fills(pathAddons, "azureKeyvaultSecretsProvider", "azurepolicy"), forms.Fills("properties.ingressProfile"),
	}
	for _, path := range []string{
		pathEntra + ".managed", pathEntra + ".enableAzureRBAC", pathLocalAccounts, pathAPIServer + ".enableVnetIntegration",
		pathSecurity + ".imageCleaner.enabled", pathSecurity + ".workloadIdentity.enabled",
		"properties.workloadAutoScalerProfile.keda.enabled", "properties.workloadAutoScalerProfile.verticalPodAutoscaler.enabled",
	} {
		fills = append(fills, forms.Fills(path, "true"))
	}
	return fills
}
