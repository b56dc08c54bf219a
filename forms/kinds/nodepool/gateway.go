package nodepool

import "azwiz/forms/plan"

// The lengths that a gateway's public IP prefix can have.
const (
	widestPrefix    = 28
	narrowestPrefix = 31
)

func gatewayRules() []plan.Rule {
	return []plan.Rule{
		rule("gateway-pool", "A Gateway pool runs Linux and does not autoscale.", checkGateway),
		rule("gateway-count", "A Gateway pool has at least 2 nodes, and no more than its prefix has addresses.", checkGatewayCount),
	}
}

func checkGateway(r *plan.Report, p pool) {
	if !p.gateway() {
		return
	}
	if p.windows() {
		r.Error(p.At("osType"), "A Gateway pool must run Linux.").Fix("Set osType to Linux. Only the gateway's own software runs there.").OfferRemoval()
	}
	for _, at := range []*plan.Node{p.At("enableAutoScaling"), p.At("virtualMachinesProfile.scale.autoscale")} {
		if at.On() || at.Len() > 0 {
			r.Error(at, "A Gateway pool cannot autoscale, since each node is tied to one public address.").Fix("Remove %s, and give the pool a fixed count.", at.Key()).OfferRemoval()
		}
	}
}

func checkGatewayCount(r *plan.Report, p pool) {
	if !p.gateway() || p.autoscales() {
		return
	}
	prefix, _ := p.At("gatewayProfile.publicIPPrefixSize").EffectiveInt()
	switch nodes, ok := p.nodes(); {
	case !ok:
	case nodes.fewest < 2:
		r.Error(nodes.at, "A Gateway pool needs at least 2 nodes, so that traffic survives the loss of one.").Fix("Set %s to 2 or more.", nodes.at.Key())
	case prefix >= widestPrefix && prefix <= narrowestPrefix && nodes.most > 1<<(32-prefix):
		r.Error(nodes.at, "Each of the %d nodes needs an address, and a /%d prefix has only %d.", nodes.most, prefix, 1<<(32-prefix)).
			Fix("Use fewer nodes, or lower gatewayProfile.publicIPPrefixSize: %d allows the most, 16.", widestPrefix)
	}
}
