package network

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
)

const subnetsPath = "properties.subnets"

// Subnet is the root of a subnet resource, or an item of its network's list. Both hold a name and the same properties.
type Subnet struct{ *plan.Node }

// Name returns the subnet's name in its network.
func (s Subnet) Name() string { return s.At(document.KeyName).Text() }

// Same reports whether two are one subnet of the document.
func (s Subnet) Same(other Subnet) bool { return s.Value() == other.Value() }

// Delegate returns the setting that names the service to which the subnet is delegated.
func (s Subnet) Delegate() *plan.Node { return s.At(DelegationsPath + "[0].properties.serviceName") }

// Ranges returns those of the subnet's ranges that can be read.
func (s Subnet) Ranges() []Range {
	return rangesAt(append(s.At(RangePath+"es").Items(), s.At(RangePath)))
}

// Network is as much of a virtual network as a document or Azure shows.
type Network struct {
	Name string
	// Resource is nil where a document has only subnets of it.
	Resource *plan.Resource
	Subnets  []Subnet
}

// Of returns a network with the subnets that it lists, which are all of them for one that Azure returned.
func Of(vnet *plan.Resource) Network {
	network := Network{Name: vnet.Title(), Resource: vnet}
	for _, item := range vnet.At(subnetsPath).Items() {
		network.Subnets = append(network.Subnets, Subnet{item})
	}
	return network
}

// Around returns what the document has of the network of the subnet that a setting names.
func Around(at *plan.Node) Network {
	subnet, _ := at.Address()
	address, nested := subnet.Parent()
	if !nested || !document.SameType(subnet.Type, SubnetType) {
		return Network{}
	}
	return inDocument(at.Resource().Plan, address)
}

// inDocument joins the subnet resources of a network to those that it lists. A resource is sent later, and so wins.
func inDocument(p *plan.Plan, address document.Address) Network {
	network := Network{Name: address.Name(), Resource: p.Find(address)}
	own := map[string]bool{}
	for _, subnet := range p.Under(address, SubnetType) {
		network.Subnets = append(network.Subnets, Subnet{subnet.Root()})
		own[strings.ToLower(subnet.Address.Name())] = true
	}
	if network.Resource == nil {
		return network
	}
	for _, listed := range Of(network.Resource).Subnets {
		if !own[strings.ToLower(listed.Name())] {
			network.Subnets = append(network.Subnets, listed)
		}
	}
	return network
}

// Subnet returns the subnet of a name.
func (n Network) Subnet(name string) (Subnet, bool) {
	if i := slices.IndexFunc(n.Subnets, func(s Subnet) bool { return strings.EqualFold(s.Name(), name) }); i >= 0 {
		return n.Subnets[i], true
	}
	return Subnet{}, false
}

// Lacks reports whether the network is there with its subnets, and none has this name.
func (n Network) Lacks(name string) bool {
	_, found := n.Subnet(name)
	return !found && n.Resource != nil && len(n.Subnets) > 0
}

// Names returns the names of the subnets.
func (n Network) Names() []string {
	names := make([]string, len(n.Subnets))
	for i, subnet := range n.Subnets {
		names[i] = subnet.Name()
	}
	return names
}

// Ranges returns the network's address space, if that is there.
func (n Network) Ranges() []Range {
	if n.Resource == nil {
		return nil
	}
	return Ranges(n.Resource)
}

// PeerRanges returns the address spaces of the networks that it is known to be peered with.
func (n Network) PeerRanges() []Range {
	if n.Resource == nil {
		return nil
	}
	return rangesAt(n.Resource.Root().Expand("properties.virtualNetworkPeerings[].properties.remoteAddressSpace.addressPrefixes[]"))
}

// SubnetAt returns the subnet that a setting names, if the document has it in either form.
func SubnetAt(at *plan.Node) (Subnet, bool) {
	if !at.Filled() {
		return Subnet{}, false
	}
	if target := at.Target(); target != nil {
		return Subnet{target.Root()}, target.Is(SubnetType)
	}
	address, _ := at.Address()
	if vnet := at.Resource().Plan.FindAbove(address); vnet.Is(Type) {
		return Of(vnet).Subnet(address.Name())
	}
	return Subnet{}, false
}
