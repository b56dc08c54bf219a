package azurerm

import (
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

const (
	endpointType  = "Microsoft.Network/privateEndpoints"
	zoneGroupType = endpointType + "/privateDnsZoneGroups"
	zoneType      = "Microsoft.Network/privateDnsZones"
	linkType      = zoneType + "/virtualNetworkLinks"

	zoneGroupBlock = "private_dns_zone_group"
)

func privateEndpoint() *counterpart {
	const automatic, manual = "privateLinkServiceConnections", "manualPrivateLinkServiceConnections"
	return &counterpart{
		resourceType: "azurerm_private_endpoint",
		guestType:    zoneGroupType,
		rules: []rule{
			placed(),
			under("properties",
				arg("subnet_id", "subnet.id", idOf(subnetType)).required(),
				arg("custom_network_interface_name", "customNetworkInterfaceName", text),
				where(not(anySays(manual)), connection(automatic, false)),
				where(anySays(manual), connection(manual, true, arg("request_message", "properties.requestMessage", text).required())),
				blocks("ip_configuration", "ipConfigurations", 0,
					arg("name", "name", text).required(),
					arg("private_ip_address", "properties.privateIPAddress", text).required(),
					arg("subresource_name", "properties.groupId", text),
					arg("member_name", "properties.memberName", text).required(),
				),
			),
			tags(),
			guest(zoneGroupRules()),
			effect(func(w *writer, root *plan.Node) {
				// Azure Policy often adds the group, and the next apply would remove it.
				if len(guests(root.Resource())) == 0 {
					w.ignoreChanges(zoneGroupBlock)
				}
			}),
		},
		outputs: []Output{{Path: []string{"private_service_connection", "private_ip_address"}, Description: "Address of the private endpoint."}},
	}
}

func connection(path string, manual bool, others ...rule) rule {
	return blocks("private_service_connection", path, 1,
		arg("name", "name", text).required(),
		arg("private_connection_resource_id", "properties.privateLinkServiceId", serviceID).required(),
		arg("subresource_names", "properties.groupIds", listOf(textThat("3 characters or more", func(id string) bool { return len(id) >= 3 }))),
		custom{do: func(_ *writer, item *plan.Node) []Setting {
			return []Setting{{Name: "is_manual_connection", Value: Bool(manual), Source: item.At("manual")}}
		}},
		under("", others...),
	).when(always)
}

// serviceID reads the ID of a resource of any type.
func serviceID(w *writer, n *plan.Node) Value {
	address, _ := document.ParseID(n.Text())
	if document.SameType(address.Type, cacheType) {
		address.Type = cacheType
	}
	if n.Value().Is(value.String) && address.Type == "" {
		w.refuse(n, "azurerm takes only a resource ID there")
	}
	return idOf(address.Type)(w, n)
}

func zoneGroup() *counterpart { return onlyAsGuest(zoneGroupRules(), "azurerm_private_endpoint") }

func zoneGroupRules() rule {
	return block(zoneGroupBlock, "",
		ownName(),
		arg("private_dns_zone_ids", "properties.privateDnsZoneConfigs", known(listOf(zoneConfig))).required(),
	).when(always)
}

// zoneConfig reads an entry of a zone group as its zone's ID. azurerm names each entry after its zone.
func zoneConfig(w *writer, config *plan.Node) Value {
	name, zone := config.At("name"), config.At("properties.privateDnsZoneId")
	refuseOthers(w, config, name, zone)
	const naming = "azurerm names each entry of a DNS zone group after its zone"
	switch {
	case strings.HasSuffix(strings.ToLower(zone.ID()), "/"+strings.ToLower(name.Text())):
	case w.job.Import || zone.Value().Is(value.Expr):
		w.note(naming + ", and has no argument for the name.")
	default:
		w.refuse(name, naming)
	}
	return idOf(zoneType)(w, zone)
}

func privateZone() *counterpart {
	return &counterpart{
		resourceType: "azurerm_private_dns_zone",
		rules:        []rule{ownName(), inGroup(), implied("location", "global"), tags()},
	}
}

func zoneLink() *counterpart {
	return &counterpart{
		resourceType: "azurerm_private_dns_zone_virtual_network_link",
		rules: []rule{
			ownName(), inGroup(), parentSpelled(),
			address("private_dns_zone_name", document.KeyParent, zoneName),
			implied("location", "global"),
			under("properties",
				arg("virtual_network_id", "virtualNetwork.id", idOf("Microsoft.Network/virtualNetworks")).required(),
				arg("registration_enabled", "registrationEnabled", flag),
				arg("resolution_policy", "resolutionPolicy", oneOf("Default", "NxDomainRedirect")),
			),
			tags(),
		},
	}
}

func zoneName(_ *Resolver, link *plan.Resource) Value {
	if link.Parent != nil {
		return Reference{link.Parent, "name"}
	}
	return Text(link.Address.Names[0])
}
