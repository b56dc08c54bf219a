package lookup

import (
	"context"
	"slices"
	"strings"

	"azwiz/azure"
	"azwiz/forms/document"
	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/plan"
)

const (
	customLocationType = "Microsoft.ExtendedLocation/customLocations"
	networkType        = "Microsoft.Network/virtualNetworks"
	subnetType         = networkType + "/subnets"
)

// listAPIs gives the API version in which a type's own provider lists it.
// Any other top-level type comes from ARM's index of all resources.
var listAPIs = [][2]string{
	{customLocationType, azure.CustomLocationAPI},
	{networkType, azure.NetworkAPI},
	{"Microsoft.AzureStackHCI/logicalNetworks", azure.ArcAPI},
	{"Microsoft.Kubernetes/connectedClusters", azure.ArcAPI},
	{"Microsoft.ManagedIdentity/userAssignedIdentities", "2023-01-31"},
	{"Microsoft.Network/privateDnsZones", "2024-06-01"},
	{"Microsoft.NetworkCloud/cloudServicesNetworks", "2025-02-01"},
	{"Microsoft.NetworkCloud/kubernetesClusters", "2025-02-01"},
	{"Microsoft.NetworkCloud/l3Networks", "2025-02-01"},
}

func listable(resourceType string) bool {
	return strings.Count(resourceType, "/") == 1 || document.SameType(resourceType, subnetType)
}

type listed struct {
	ID, Name, Location string
	Properties         struct {
		AddressPrefix   string
		AddressPrefixes []string
		Subnets         []listed
	}
}

func (f *Finder) resources(ctx context.Context, q Query) ([]plan.Choice, error) {
	all, err := f.list(ctx, q.Subscription, q.Type)
	var choices []plan.Choice
	for _, item := range all {
		address, err := document.ParseID(item.ID)
		if err != nil {
			continue
		}
		choice := plan.Choice{Value: item.ID, Title: strings.Join(address.Names, "/"), Meaning: address.ResourceGroup + ", " + item.Location}
		if q.Lookup == plan.Parents {
			choice.Value = choice.Title
			choice.With = map[string]string{document.KeyResourceGroup: address.ResourceGroup, document.KeySubscription: address.Subscription}
		}
		choices = append(choices, choice)
	}
	return choices, err
}

func (f *Finder) list(ctx context.Context, subscription, resourceType string) ([]listed, error) {
	switch {
	case document.SameType(resourceType, nodepool.ClusterType):
		clusters, err := f.Client.Clusters(ctx, subscription)
		return each(clusters, func(c azure.Cluster) listed { return listed{ID: c.ID, Location: c.Region + ", " + c.Version} }), err
	case document.SameType(resourceType, subnetType):
		networks, err := f.list(ctx, subscription, networkType)
		var subnets []listed
		for _, network := range networks {
			for _, subnet := range network.Properties.Subnets {
				subnet.Location = network.Location + ", " + subnet.Properties.AddressPrefix + strings.Join(subnet.Properties.AddressPrefixes, " ")
				subnets = append(subnets, subnet)
			}
		}
		return subnets, err
	}
	inSubscription := azure.Escape("subscriptions", subscription)
	if i := slices.IndexFunc(listAPIs, func(entry [2]string) bool { return document.SameType(entry[0], resourceType) }); i >= 0 {
		return azure.List[listed](ctx, f.Client, inSubscription+"/providers/"+resourceType, listAPIs[i][1])
	}
	return azure.List[listed](ctx, f.Client, inSubscription+"/resources?$filter=resourceType%20eq%20'"+resourceType+"'", azure.ResourcesAPI)
}
