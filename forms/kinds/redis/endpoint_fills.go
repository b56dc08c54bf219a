package redis

import "azwiz/forms/plan"

// endpointState lists what Azure reports in a private endpoint, though the schema calls it writable.
var endpointState = []string{
	"properties.customDnsConfigs",
	connectionsPath + "[].properties.privateLinkServiceConnectionState",
	"properties.manualPrivateLinkServiceConnections[].properties.privateLinkServiceConnectionState",
}

// endpointFills lists what Azure adds to a private endpoint.
func endpointFills() []plan.Fill {
	fills := []plan.Fill{plan.Fills("properties.ipVersionType", "IPv4"), plan.Fills(connectionsPath + "[].id"), plan.Fills("properties.manualPrivateLinkServiceConnections[].id")}
	for _, path := range endpointState {
		fills = append(fills, plan.Fills(path))
	}
	return fills
}
