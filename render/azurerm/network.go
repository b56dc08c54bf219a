package azurerm

import (
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/expr"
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
		blockType:    zoneGroupType,
		attributes:   withCommon(map[string]string{}),
		rules: []rule{
			placed(),
			under("properties",
				arg("subnet_id", "subnet.id", idOf(subnetType)).required(),
				arg("custom_network_interface_name", "customNetworkInterfaceName", text),
				leftToAzure("customDnsConfigs"),
				where(not(anyStated(manual)), connection(automatic, false)),
				where(anyStated(manual), connection(manual, true, arg("request_message", "properties.requestMessage", text).required())),
				blocks("ip_configuration", "ipConfigurations", 0,
					arg("name", "name", text).required(),
					arg("private_ip_address", "properties.privateIPAddress", text).required(),
					arg("subresource_name", "properties.groupId", text),
					arg("member_name", "properties.memberName", text).required(),
				),
			),
			tags(),
			childBlock(zoneGroupRules()),
			effect(func(m *mapper, root *plan.Node) {
				// Azure Policy often adds the group, and the next apply would remove it.
				if len(blockChildren(root.Resource())) == 0 {
					m.ignoreChanges(zoneGroupBlock)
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
		custom{do: func(_ *mapper, item *plan.Node) []Setting {
			return []Setting{{Name: "is_manual_connection", Value: Bool(manual), Source: item.At("manual")}}
		}},
		leftToAzure("id", "properties.privateLinkServiceConnectionState"),
		under("", others...),
	).when(always)
}

// serviceID converts the ID of a resource of any type.
func serviceID(m *mapper, n *plan.Node) Value {
	address, _ := n.Address()
	if document.SameType(address.Type, cacheType) {
		address.Type = cacheType
	}
	if n.Value().Is(value.String) && address.Type == "" {
		m.refuse(n, "azurerm takes only a resource ID there")
	}
	return idOf(address.Type)(m, n)
}

func zoneGroup() *counterpart { return onlyAsBlock(zoneGroupRules(), "azurerm_private_endpoint", nil) }

func zoneGroupRules() rule {
	return block(zoneGroupBlock, "",
		ownName(),
		arg("private_dns_zone_ids", "properties.privateDnsZoneConfigs", known(listOf(zoneConfig))).required(),
	).when(always)
}

// zoneConfig converts an entry of a zone group as its zone's ID. azurerm names each entry after its zone.
func zoneConfig(m *mapper, config *plan.Node) Value {
	name, zone := config.At("name"), config.At("properties.privateDnsZoneId")
	refuseOthers(m, config, name, zone)
	const naming = "azurerm names each entry of a DNS zone group after its zone"
	switch {
	case strings.HasSuffix(strings.ToLower(zone.ID()), "/"+strings.ToLower(name.Text())):
	case m.job.Import || zone.Value().Is(value.Expr) || zone.Target() != nil && zone.Target().Name() == "":
		m.note(naming + ", and has no argument for the name.")
	default:
		m.refuse(name, naming)
	}
	return idOf(zoneType)(m, zone)
}

func privateZone() *counterpart {
	return &counterpart{
		resourceType: "azurerm_private_dns_zone",
		attributes:   map[string]string{"name": "name"},
		rules:        []rule{ownName(), inGroup(), implied("location", "global"), tags()},
	}
}

func zoneLink() *counterpart {
	return &counterpart{
		resourceType: "azurerm_private_dns_zone_virtual_network_link",
		rules: []rule{
			ownName(), inGroup(), parentSpelled(),
			address("private_dns_zone_name", document.KeyParent, func(m *Mapping, link *expr.Place) Value { return m.nameOf(link.Within) }),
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
