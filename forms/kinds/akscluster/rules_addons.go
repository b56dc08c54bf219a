package akscluster

import (
	"azwiz/forms/dated"
	"azwiz/forms/kinds/common"
	"azwiz/forms/plan"
	"azwiz/forms/words"
)

// The keys of addonProfiles that rules name.
const (
	addonPolicy    = "azurepolicy"
	addonKeyVault  = "azureKeyvaultSecretsProvider"
	addonLogs      = "omsagent"
	addonRouting   = "httpApplicationRouting"
	addonDashboard = "kubeDashboard"
	addonOpenMesh  = "openServiceMesh"
)

func addonRules() []plan.Rule {
	return []plan.Rule{
		rule("unknown-addon", "An add-on's key is one that Azure knows.", checkAddonKeys),
		rule("retired-addon", "A new cluster has no retired add-on.", checkRetiredAddons),
		rule("nginx-unsupported", "Application routing's NGINX controller is no longer supported.", checkNginx),
		rule("log-workspace", "The omsagent add-on names a Log Analytics workspace.", checkLogWorkspace),
		rule("istio-gateways", "The mesh has one ingress gateway of each mode, and its egress gateways are configured.", checkIstioGateways),
		rule("istio-ca", "A certificate authority of your own is named in full, with the Key Vault add-on.", checkIstioCA),
	}
}

func (c cluster) hasAddon(name string) bool { return c.addon(name).At("enabled").On() }

func checkAddonKeys(r *plan.Report, c cluster) {
	known := []string{
		addonPolicy, addonKeyVault, addonLogs, addonRouting, addonDashboard, addonOpenMesh,
		"ingressApplicationGateway", "aciConnectorLinux", "ACCSGXDevicePlugin", "gitops", "extensionManager",
	}
	// `az aks enable-addons` has other names for some.
	azNames := map[string]string{"monitoring": addonLogs, "ingress-appgw": "ingressApplicationGateway", "virtual-node": "aciConnectorLinux", "confcom": "ACCSGXDevicePlugin"}
	for _, addon := range c.At(pathAddons).Members() {
		if containsFold(known, addon.Key()) {
			continue
		}
		reported := r.Warn(addon, "No add-on is known as %q, so Azure may refuse it.", addon.Key()).Fix("Use a key such as %s.", words.JoinOr(known[:3]))
		meant := azNames[addon.Key()]
		if meant == "" {
			meant = words.Nearest(addon.Key(), known)
		}
		if meant != "" {
			reported.Fix("Did you mean %s?", meant)
		}
	}
}

func checkRetiredAddons(r *plan.Report, c cluster) {
	for _, addon := range []struct {
		key string
		dated.Retirement
	}{
		{addonRouting, dated.Retirement{Date: dated.HTTPApplicationRoutingRetired, Instead: "set ingressProfile.webAppRouting.enabled to true"}},
		{addonDashboard, dated.Retirement{Date: dated.KubeDashboardRetired, Instead: "browse the cluster in the Azure portal"}},
		{addonOpenMesh, dated.Retirement{Date: dated.OpenServiceMeshRetires, Instead: "set serviceMeshProfile.mode to Istio"}},
	} {
		enabled := c.addon(addon.key).At("enabled")
		if !enabled.On() {
			continue
		}
		severity, message := plan.Advice, "The %s add-on retires on %s."
		if addon.InForce() {
			severity, message = plan.Error, "The %s add-on is retired: Azure has refused it for new clusters since %s."
		}
		r.Add(severity, enabled, message, addon.key, addon.Date).Fix("Remove it, and %s.", addon.Instead).Retired()
	}
}

func checkLogWorkspace(r *plan.Report, c cluster) {
	const key = "logAnalyticsWorkspaceResourceID"
	workspace := c.addon(addonLogs).At("config").ChildFold(key)
	if c.hasAddon(addonLogs) && !isID(workspace, workspaceType) {
		r.Warn(workspace, "The omsagent add-on has no workspace to send logs to. The az CLI makes one, but the API does not.").Fix("Set %s to the whole resource ID of a Log Analytics workspace.", key)
	}
}

func checkIstioGateways(r *plan.Report, c cluster) {
	components := c.At(pathMesh).At("istio.components")
	for _, mode := range common.Repeats(common.Column(components.At("ingressGateways"), "mode")) {
		r.Warn(mode, "The mesh has one %s ingress gateway, and this lists it again.", mode.Shown()).Fix("Keep one entry for each mode.")
	}
	for _, gateway := range components.At("egressGateways").Items() {
		// Older API versions lack the field.
		if configuration := gateway.At("gatewayConfigurationName"); gateway.At("enabled").On() && configuration.Type() != nil && !configuration.Filled() {
			r.Error(configuration, "An egress gateway that is on needs a StaticGatewayConfiguration.").Fix("Set gatewayConfigurationName to the name of one in the gateway's namespace.")
		}
	}
}

func checkIstioCA(r *plan.Report, c cluster) {
	plugin := c.At(pathMesh).At("istio.certificateAuthority.plugin")
	if !plugin.Filled() {
		return
	}
	for _, key := range []string{"keyVaultId", "certObjectName", "keyObjectName", "rootCertObjectName", "certChainObjectName"} {
		if part := plugin.At(key); !part.Filled() {
			r.Warn(part, "%s is missing, and Istio cannot use your certificate authority without it.", part.Label()).Fix("Set %s.", key)
		}
	}
	if !c.hasAddon(addonKeyVault) && !c.automatic() {
		r.Warn(plugin, "Istio reads your certificate authority through the Key Vault add-on, which is off.").Fix("Set addonProfiles.%s.enabled to true.", addonKeyVault)
	}
}

func checkNginx(r *plan.Report, c cluster) {
	routing := c.At("properties.ingressProfile.webAppRouting")
	if routing.At("enabled").On() && !routing.At("nginx.defaultIngressControllerType").Is("None") {
		r.Warn(routing.At("enabled"), "This starts an NGINX ingress controller, which Azure has not supported since %s.", dated.NginxRoutingUnsupported).
			Fix("Use application routing's Gateway API mode, and set nginx.defaultIngressControllerType to None.")
	}
}
