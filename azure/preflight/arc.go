package preflight

import (
	"cmp"
	"encoding/binary"
	"errors"
	"net/netip"
	"strconv"
	"strings"

	"azwiz/azure"
	"azwiz/forms/document"
	"azwiz/forms/kinds/arcnodepool"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

const (
	arcInstanceType    = "Microsoft.HybridContainerService/provisionedClusterInstances"
	logicalNetworkType = "Microsoft.AzureStackHCI/logicalNetworks"
)

const hostIPPath = "properties.controlPlane.controlPlaneEndpoint.hostIP"

func (p *run) arcNetwork(r *plan.Report, instance *plan.Resource) error {
	at := instance.At("properties.cloudProviderProfile.infraNetworkProfile.vnetSubnetIds[0]")
	address, err := document.ParseID(at.ID())
	// With the network in the file, the offline rules have already looked.
	if !instance.Is(arcInstanceType) || err != nil || !document.SameType(address.Type, logicalNetworkType) || at.Target() != nil {
		return nil
	}
	network, err := p.get(address, azure.ArcAPI)
	if azure.NotFound(err) {
		if others := p.logicalNetworks(address.Subscription); len(others) > 0 {
			r.Error(at, "The resource group %s has no logical network %s%s.", address.ResourceGroup, address.Name(), words.DidYouMean(address.Name(), others)).
				Fix("Name one that exists, or create it first.")
			return nil
		}
	}
	if arcnodepool.OnBareMetal(instance.Root()) {
		return err
	}
	subnet := network.At("properties.subnets[0].properties")
	if subnet == nil {
		return cmp.Or(err, errors.New("its addresses are not known"))
	}
	pools, needed := ipPools(subnet), arcAddresses(instance)
	var free int64
	for _, pool := range pools {
		free += pool.free
	}
	switch {
	case strings.EqualFold(subnet.Member("ipAllocationMethod").Literal(), "Dynamic"):
		r.Error(at, "%s takes its addresses from DHCP, and AKS needs static ones.", address.Name()).Fix("Use a logical network with Static allocation.")
	case len(pools) == 0 && network.At("properties.vmSwitchName").Literal() == "":
		// With no virtual switch, it may be on the fabric of such a site.
		r.Warn(at, "%s has no IP pool, which only a multi-rack site can do without.", address.Name()).Fix("At any other, use a logical network that has one.")
	case len(pools) == 0:
		r.Error(at, "%s has no IP pool to give the nodes addresses from.", address.Name()).Fix("Use a logical network that has one.")
	case free < needed:
		r.Error(at, "The cluster needs %d addresses, and the IP pools of %s have %d.", needed, address.Name(), free).Fix(useLargerPool)
	case free == needed:
		r.Warn(at, "The cluster takes the last address in the IP pools of %s, and an upgrade needs one more.", address.Name()).Fix(useLargerPool)
	}
	checkHostIP(r, instance.At(hostIPPath), subnet, pools)
	return nil
}

// logicalNetworks names a subscription's networks. A 404 may be a proxy's, so it is trusted only if this list can be read and has some.
func (p *run) logicalNetworks(subscription string) []string {
	networks, _ := azure.List[struct{ Name string }](p.ctx, p.client, azure.Escape("subscriptions", subscription)+"/providers/"+logicalNetworkType, azure.ArcAPI)
	var names []string
	for _, network := range networks {
		names = append(names, network.Name)
	}
	return names
}

type ipPool struct {
	start, end netip.Addr
	free       int64
}

func ipPools(subnet *value.Value) []ipPool {
	var pools []ipPool
	for i := range subnet.Member("ipPools").Len() {
		item := subnet.Member("ipPools").Child(value.Index(i))
		start, _ := netip.ParseAddr(item.Member("start").Literal())
		end, _ := netip.ParseAddr(item.Member("end").Literal())
		if !start.Is4() || !end.Is4() {
			continue
		}
		pool := ipPool{start, end, int64(binary.BigEndian.Uint32(end.AsSlice())) - int64(binary.BigEndian.Uint32(start.AsSlice())) + 1}
		// The site reports the count as text, once it has reported at all.
		if available, err := strconv.ParseInt(item.At("info.available").Literal(), 10, 64); err == nil {
			pool.free = available
		}
		pools = append(pools, pool)
	}
	return pools
}

const useLargerPool = "Use fewer nodes, or a network with a larger pool."

// arcAddresses counts what a new cluster takes from the IP pools: one address for each node, and one for the API server unless hostIP gives that.
func arcAddresses(instance *plan.Resource) int64 {
	needed, _ := instance.At("properties.controlPlane.count").Int()
	needed = max(needed, 1)
	if !instance.At(hostIPPath).Filled() {
		needed++
	}
	for _, pool := range instance.At("properties.agentPoolProfiles").Items() {
		count, counted := pool.At("count").Int()
		if !counted {
			count = 1
		}
		needed += count
	}
	return needed
}

func checkHostIP(r *plan.Report, at *plan.Node, subnet *value.Value, pools []ipPool) {
	host, err := netip.ParseAddr(at.Text())
	if err != nil {
		return
	}
	if prefix, err := netip.ParsePrefix(subnet.Member("addressPrefix").Literal()); err == nil && !prefix.Contains(host) {
		r.Error(at, "%s is outside the logical network's range, %s.", host, prefix).Fix("Use an address in that range, or leave it unset.").OfferRemoval()
	}
	for _, pool := range pools {
		if !host.Less(pool.start) && !pool.end.Less(host) {
			r.Warn(at, "%s is inside the IP pool %s to %s, so a node may be given it too.", host, pool.start, pool.end).Fix("Use an address outside the pool, or leave it unset.")
		}
	}
}
