package akscluster

import (
	"slices"

	"azwiz/forms/plan"
	"azwiz/forms/value"
)

func networkRules() []plan.Rule {
	return []plan.Rule{
		rule("network-policy", "The policy engine suits the network plugin and the dataplane.", checkPolicyEngine),
		rule("ip-families", "IPv6 comes only together with IPv4.", checkFamilies),
		rule("advanced-networking", "The parts of advanced networking are on only with the bundle.", checkAdvancedNetworking),
	}
}

func checkPolicyEngine(r *plan.Report, c cluster) {
	policy, dataplane := c.network("networkPolicy"), c.network("networkDataplane")
	switch {
	case dataplane.Is("cilium") && !c.azureCNI():
		// The dataplane's own condition reports this.
	case policy.Is("azure", "cilium") && !c.azureCNI():
		r.Error(policy, "Network policy %s works only with the azure network plugin.", policy.Canonical()).Fix("Set networkPlugin to azure, or choose another engine.")
	case policy.Is("cilium") && !c.cilium():
		r.Error(policy, "Network policy cilium is part of the cilium dataplane, which is not chosen.").Fix("Set networkDataplane to cilium.").Offer(dataplane, value.NewString("cilium"))
	case dataplane.Is("cilium") && policy.Is("azure", "calico"):
		r.Error(policy, "The cilium dataplane enforces policies itself, and cannot run %s beside it.", policy.Canonical()).Fix("Set networkPolicy to cilium.").Offer(policy, value.NewString("cilium"))
	case policy.Is("calico") && c.network("networkPlugin").Is("none"):
		r.Warn(policy, "With no network plugin from Azure, it may refuse to install a policy engine.").Fix("Remove networkPolicy, and install Calico with your own plugin.").OfferRemoval()
	}
}

func (c cluster) mayHaveFamily(family string) bool {
	return slices.ContainsFunc(c.network("ipFamilies").Items(), func(n *plan.Node) bool { return isOneOf(n, family) })
}

func checkFamilies(r *plan.Report, c cluster) {
	switch families := c.network("ipFamilies"); {
	case !c.mayHaveFamily("IPv6"):
	case !c.mayHaveFamily("IPv4"):
		r.Error(families, "AKS has no IPv6-only clusters.").Fix("List both IPv4 and IPv6.").Offer(families, value.NewList(value.NewString("IPv4"), value.NewString("IPv6")))
	case c.flat():
		r.Warn(families, "Dual-stack clusters are documented for overlay and kubenet, not for flat Azure CNI.").Fix("Set networkPluginMode to overlay.")
	}
}

func checkAdvancedNetworking(r *plan.Report, c cluster) {
	bundle := c.network("advancedNetworking")
	// The oldest API version has the parts and no switch for the bundle.
	if enabled := bundle.At("enabled"); enabled.Type() != nil && !enabled.On() && (bundle.At("observability.enabled").On() || bundle.At("security.enabled").On()) {
		r.Warn(enabled, "A part of advanced networking is on, but the bundle that it belongs to is off.").Fix("Set advancedNetworking.enabled to true.").Offer(enabled, value.NewBool(true))
	}
}
