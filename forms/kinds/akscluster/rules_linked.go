package akscluster

import (
	"strings"

	"azwiz/forms/kinds/aks"
	"azwiz/forms/kinds/supporting/network"
	"azwiz/forms/plan"
)

// linkedRules are about the resources that a cluster names, its network aside.
func linkedRules() []plan.Rule {
	return []plan.Rule{
		rule("linked-region", "Public addresses, a disk encryption set, and groups of hosts, placement or reservations are in the cluster's region.", checkRegions),
		rule("linked-subscription", "A dedicated host group and the managed Bastion's address are in the cluster's subscription.", checkSubscriptions),
		rule("public-address", "Outbound addresses are not of the Basic SKU, and are StandardV2 for such a NAT gateway. A prefix has an address for each of its nodes, and a pair has both IP versions.", checkPublicAddresses),
		rule("cache-registry", "A registry that caches system images is of the Premium SKU.", checkCacheRegistry),
	}
}

// inOtherSubscription reports whether a setting is known to name something outside the cluster's subscription.
func (c cluster) inOtherSubscription(at *plan.Node) bool {
	theirs, _ := at.Address()
	own := c.Resource().Address.Subscription
	return plan.IsGUID(own) && plan.IsGUID(theirs.Subscription) && !strings.EqualFold(own, theirs.Subscription)
}

func checkSubscriptions(r *plan.Report, c cluster) {
	for _, at := range append(c.ofPools("hostGroupID"), c.network("bastionProfile.publicIpAddressId")) {
		if c.inOtherSubscription(at) {
			r.Error(at, "%s is in another subscription than the cluster.", at.Label()).Fix("Use one in the cluster's subscription.")
		}
	}
}

func checkCacheRegistry(r *plan.Report, c cluster) {
	at := c.At("properties.bootstrapProfile.containerRegistryId")
	if registry := at.Target(); registry != nil && registry.At("sku.name").Is("Basic", "Standard") {
		r.Error(at, "The nodes reach their cache by a private endpoint, which the SKU of %s does not have.", registry.Name()).Fix("Set its sku.name to Premium.")
	}
}

func checkRegions(r *plan.Report, c cluster) {
	for _, resource := range c.family() {
		for _, at := range aks.Regional(resource) {
			if target := at.Target(); target != nil {
				aks.CheckRegion(r, at, c.At("location").Text(), target.At("location").Text())
			}
		}
	}
}

func checkPublicAddresses(r *plan.Report, c cluster) {
	for _, at := range aks.OutboundAddresses(c.Node) {
		switch address := at.Target(); {
		case address == nil:
		case c.At(pathOutboundType).Is("managedNATGatewayV2"):
			network.CheckV2Address(r, at)
		case address.At("sku.name").Is("Basic"):
			r.Error(at, "%s is of the Basic SKU, which a Standard load balancer or a NAT gateway cannot use.", address.Name()).Fix("Set its sku.name to Standard.")
		}
	}
	checkPrefixPairs(r, c)
	checkPrefixRoom(r, c)
}

func checkPrefixPairs(r *plan.Report, c cluster) {
	isIPv6 := func(prefix *plan.Resource) bool { return prefix.At("properties.publicIPAddressVersion").Is("IPv6") }
	for _, profile := range c.ofPools("networkProfile") {
		list := profile.At("nodePublicIPPrefixIDs")
		first, second := list.At("[0]").Target(), list.At("[1]").Target()
		if first != nil && second != nil && isIPv6(first) == isIPv6(second) {
			r.Error(list.At("[1]"), "The prefixes %s and %s are of the same IP version.", first.Name(), second.Name()).Fix("List one IPv4 prefix and one IPv6 prefix.")
		}
	}
}

func checkPrefixRoom(r *plan.Report, c cluster) {
	const fix = "Use a wider prefix, or fewer nodes."
	users := map[*plan.Resource]headcount{}
	for _, at := range c.ofPools("nodePublicIPPrefixID") {
		room, known := addressesOf(at)
		if !known {
			continue
		}
		prefix, own := at.Target(), count([]*plan.Node{at.Parent()})
		nodes := headcount{fewest: users[prefix].fewest + own.fewest, most: users[prefix].most + own.most}
		users[prefix] = nodes
		switch {
		case nodes.fewest > room:
			r.Error(at, "%d nodes each need an address of the prefix %s, which has %d.", nodes.fewest, prefix.Name(), room).Fix(fix)
		case nodes.most > room:
			r.Warn(at, "The autoscaler can ask for %d nodes, and the prefix %s has addresses for %d.", nodes.most, prefix.Name(), room).Fix(fix)
		}
	}
}

// addressesOf returns how many addresses the IPv4 prefix that a setting names has, if the document says so.
func addressesOf(prefix *plan.Node) (int64, bool) {
	const bits = 32
	target := prefix.Target()
	if target == nil {
		return 0, false
	}
	length, given := target.At("properties.prefixLength").Int()
	if !given || length < 1 || length > bits {
		return 0, false
	}
	return 1 << (bits - length), true
}
