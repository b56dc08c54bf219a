package akscluster

import (
	"slices"
	"strings"
	"unicode/utf8"

	"azwiz/forms/dated"
	"azwiz/forms/document"
	"azwiz/forms/kinds/common"
	"azwiz/forms/plan"
	"azwiz/forms/sizes"
	"azwiz/forms/value"
)

const longTermSupport = "AKSLongTermSupport"

func basicRules() []plan.Rule {
	return []plan.Rule{
		common.TagsRule("tags"),
		rule("automatic-region", "AKS Automatic is offered in some regions only.", checkAutomaticRegion),
		rule("dns-prefix-needed", "A cluster has a DNS prefix or a private subdomain, and not both.", checkDNSPrefix),
		rule("node-group", "The node resource group is a new one, whose name has at most 80 characters.", checkNodeGroup),
		rule("tier", "Long-term support needs the Premium tier; cost analysis and Automatic need a paid one.", checkTier),
		rule("supported-version", "A new cluster runs a version that its support plan covers.", checkSupportedVersion),
		rule("upgrade-channels", "The node-image upgrade channel goes with the NodeImage OS channel.", checkChannels),
		rule("force-upgrade", "Forced upgrades have an end date.", checkForcedUpgrade),
	}
}

func checkDNSPrefix(r *plan.Report, c cluster) {
	prefix, subdomain := c.At(pathDNSPrefix), c.At(pathSubdomain)
	switch {
	case prefix.Filled() && subdomain.Filled() && subdomain.Unmet() == nil:
		r.Warn(prefix, "The private subdomain takes the place of the DNS prefix, and the az CLI and Terraform refuse both together.").Fix("Remove dnsPrefix.").OfferRemoval()
	case !prefix.Filled() && !subdomain.Filled() && !c.automatic():
		// A missing name is reported already, and a form derives the DNS prefix from the name.
		if fromName := dnsPrefixOf(c.Resource().Name()); fromName != nil {
			r.Error(prefix, "The cluster has no DNS prefix, from which Azure makes the API server's host name.").Fix("Set dnsPrefix to %s.", fromName.Text).Offer(prefix, fromName)
		}
	}
}

func checkNodeGroup(r *plan.Report, c cluster) {
	const longest = 80
	own, address := c.At("properties.nodeResourceGroup"), c.Resource().Address
	if own.Filled() {
		if own.Text() != "" && strings.EqualFold(own.Text(), address.ResourceGroup) {
			r.Error(own, "The nodes cannot go in the cluster's own resource group: Azure makes theirs, and deletes it with the cluster.").Fix("Name a group that does not exist yet, or leave it unset.")
		}
		return
	}
	generated := strings.Join([]string{"MC", address.ResourceGroup, address.Name(), document.RegionName(c.At("location").Text())}, "_")
	if length := utf8.RuneCountInString(generated); length > longest {
		r.Error(c.At("name"), "Azure would call the nodes' resource group %s, which has %d characters where %d fit.", generated, length, longest).
			Fix("Shorten the cluster's name, or set properties.nodeResourceGroup.")
	}
}

func checkTier(r *plan.Report, c cluster) {
	tier := c.At("sku.tier")
	if bound := c.At("properties.supportPlan"); bound.Is(longTermSupport) && !isOneOf(tier, "Premium") {
		r.Error(bound, "Long-term support comes only with the Premium tier.").Fix("Set sku.tier to Premium, or remove supportPlan.")
	}
	if costs := c.At("properties.metricsProfile.costAnalysis.enabled"); costs.On() && !c.paid() {
		r.Error(costs, "Cost analysis is not offered on the Free tier.").Fix("Set sku.tier to Standard, or turn cost analysis off.")
	}
	if c.automatic() && tier.IsSet() && tier.Is("Free") {
		r.Warn(tier, "AKS Automatic has no Free tier, so Azure may refuse this.").Fix("Use Standard.").Offer(tier, value.NewString("Standard"))
	}
}

func checkSupportedVersion(r *plan.Report, c cluster) {
	version, ok := c.version()
	at, regular := c.At(pathVersion), dated.AKS.Regular
	switch {
	case !ok || regular.Contains(version.Minor):
	case version.Minor > regular.Last:
		r.Warn(at, "Kubernetes %s is newer than any that AKS offered on %s.", version.Minor, dated.AsOf).Fix("Check `az aks get-versions`, or use %s.", regular.Last)
	case !dated.AKS.LongTerm.Contains(version.Minor):
		r.Error(at, "Kubernetes %s is out of support, and Azure makes no new clusters with it.", version.Minor).Fix("Use %s to %s.", regular.First, regular.Last).Retired()
	case !isOneOf(c.At("properties.supportPlan"), longTermSupport):
		r.Error(at, "Kubernetes %s is now offered only with long-term support.", version.Minor).
			Fix("Use %s to %s, or set sku.tier to Premium and supportPlan to %s.", regular.First, regular.Last, longTermSupport).Retired()
	}
}

func checkChannels(r *plan.Report, c cluster) {
	if osChannel := c.At(pathUpgrades).At("nodeOSUpgradeChannel"); c.At(pathUpgrades).At("upgradeChannel").Is("node-image") && !isOneOf(osChannel, "NodeImage") {
		r.Warn(osChannel, "The node-image upgrade channel already replaces node images, and Terraform refuses any other OS channel with it.").
			Fix("Use NodeImage here, or another upgradeChannel.")
	}
}

func checkForcedUpgrade(r *plan.Report, c cluster) {
	if until := c.At(pathOverride).At("until"); c.At(pathOverride).At("forceUpgrade").On() && !until.Filled() {
		r.Warn(until, "Upgrades are forced only until a date, and there is none.").Fix("Set until, or remove forceUpgrade.")
	}
}

func checkAutomaticRegion(r *plan.Report, c cluster) {
	at := c.At("location")
	if _, known := sizes.FindRegion(at.Text()); known && c.automatic() && !slices.Contains(dated.AutomaticRegions, at.Text()) {
		r.Warn(at, "As of %s, AKS Automatic was not offered in %s.", dated.AutomaticRegionsAsOf, at.Text()).Fix("Use a region that has it, such as westeurope or eastus2.")
	}
}
