package redis

import (
	"slices"

	"azwiz/forms/plan"
)

// endpointFills lists what Azure adds to a private endpoint.
func endpointFills() []plan.Fill {
	connection := func(list string) []plan.Fill {
		return plan.MountFills(list+"[]", plan.Fills("id"), plan.Fills("properties.privateLinkServiceConnectionState"))
	}
	return slices.Concat(
		[]plan.Fill{plan.Fills("properties.customDnsConfigs"), plan.Fills("properties.ipVersionType", "IPv4")},
		connection(connectionsPath), connection("properties.manualPrivateLinkServiceConnections"),
	)
}
