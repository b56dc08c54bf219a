package network

import (
	"slices"

	"azwiz/forms/plan"
	"azwiz/forms/sizes"
	"azwiz/forms/value"
)

func gatewayRules() []plan.Rule {
	return []plan.Rule{
		zonesRule(),
		{Name: "nat-zone", About: "A Standard NAT gateway is in one zone at most.", Check: checkGatewayZones},
		{Name: "nat-address", About: "A StandardV2 NAT gateway has addresses and prefixes of that SKU.", Check: checkGatewayAddresses},
	}
}

func publicIPRules() []plan.Rule {
	return []plan.Rule{zonesRule(), {Name: "static-address", About: "A Standard or StandardV2 public address is static.", Check: checkStatic}}
}

func checkGatewayZones(r *plan.Report, gateway *plan.Node) {
	if zones := gateway.At("zones"); zones.Len() > 1 && gateway.At("sku.name").Is("Standard") {
		r.Error(zones, "A Standard NAT gateway runs in one zone, and %d are listed.", zones.Len()).Fix("Keep one, or use the SKU StandardV2.")
	}
}

func checkGatewayAddresses(r *plan.Report, gateway *plan.Node) {
	if !gateway.At("sku.name").Is("StandardV2") {
		return
	}
	for _, at := range slices.Concat(gateway.Expand("properties.publicIpAddresses[].id"), gateway.Expand("properties.publicIpPrefixes[].id")) {
		CheckV2Address(r, at)
	}
}

// CheckV2Address reports a setting that gives a StandardV2 NAT gateway a public address or prefix of an older SKU.
func CheckV2Address(r *plan.Report, at *plan.Node) {
	if address := at.Target(); address != nil && address.At("sku.name").Is("Basic", "Standard") {
		r.Error(at, "%s is of the %s SKU, which a StandardV2 NAT gateway cannot use.", address.Name(), address.At("sku.name").Shown()).Fix("Set its sku.name to StandardV2.")
	}
}

func checkStatic(r *plan.Report, address *plan.Node) {
	if at := address.At("properties.publicIPAllocationMethod"); at.Is("Dynamic") && address.At("sku.name").Is("Standard", "StandardV2") {
		r.Error(at, "A public address of this SKU cannot be dynamic.").Fix("Use Static.").Offer(at, value.NewString("Static"))
	}
}

func zonesRule() plan.Rule {
	return plan.Rule{Name: "region-zones", About: "A public address or a NAT gateway has zones only in a region that has some.", Check: func(r *plan.Report, root *plan.Node) {
		if zones := root.At("zones"); zones.Filled() {
			if region, known := sizes.FindRegion(root.At("location").Text()); known && region.Zones == 0 {
				r.Error(zones, "As of %s, %s had no availability zones.", sizes.AsOf(), region.Name).Fix("Remove the zones, or use a region that has some.").OfferRemoval()
			}
		}
	}}
}
