package azurerm

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/render/expr"
)

const (
	cacheType      = "Microsoft.Cache/redisEnterprise"
	databaseType   = cacheType + "/databases"
	assignmentType = databaseType + "/accessPolicyAssignments"

	// cacheVersion is the API version that azurerm sends.
	cacheVersion = "2025-07-01"
)

func cache() *counterpart {
	return &counterpart{
		resourceType: "azurerm_managed_redis",
		blockType:    databaseType,
		attributes:   withIdentity(map[string]string{"properties.hostName": "hostname"}),
		rules: []rule{
			placed(),
			nameWithin(3, 63, "-"),
			// On a cache whose database it does not know, azurerm plans to delete the database.
			where(func(root *plan.Node) bool { return len(blockChildren(root.Resource())) == 0 }, phased{
				creating: refused("", always, "azurerm manages a cache only together with its database"),
				importing: effect(func(m *mapper, _ *plan.Node) {
					m.ignoreChanges("default_database")
					m.current.Outputs = slices.DeleteFunc(m.current.Outputs, func(output Output) bool { return output.Path[0] == "default_database" })
					m.note("The file has no database for this cache, so changes to default_database are ignored. Import the two together to manage both.")
				}),
			}),
			arg("sku_name", "sku.name", managedSKU).required(),
			under("properties",
				arg("high_availability_enabled", "highAvailability", switched("Enabled", "Disabled")),
				arg("public_network_access", "publicNetworkAccess", oneOf("Enabled", "Disabled")),
				implied("minimumTlsVersion", "1.2"),
				block("customer_managed_key", "encryption.customerManagedKeyEncryption",
					arg("key_vault_key_id", "keyEncryptionKeyUrl", versionedKey()).required(),
					arg("user_assigned_identity_id", "keyEncryptionKeyIdentity.userAssignedIdentityResourceId", idOf(identityType)).required(),
					demanded("keyEncryptionKeyIdentity.identityType", "userAssignedIdentity"),
				),
			),
			where(is("identity.type", "None"), implied("identity.type", "None")),
			identity("SystemAssigned", "UserAssigned", "SystemAssigned, UserAssigned").when(all(stated, not(is("type", "None")))),
			tags(),
			childBlock(databaseBlock()),
		},
		outputs: []Output{
			idOutput("cache"),
			{Path: []string{"hostname"}, Description: "Host name that clients connect to."},
			{Path: []string{"default_database", "port"}, Description: "Port that clients connect to."},
		},
	}
}

// managedSKU converts one of the SKUs in the API version that azurerm uses, less the retired Enterprise ones.
func managedSKU(m *mapper, n *plan.Node) Value {
	return textThat("a Managed Redis SKU of API version "+cacheVersion, func(text string) bool {
		model, err := n.Resource().Plan.Types.Model(cacheType, cacheVersion)
		if err != nil {
			return false
		}
		sku, known := model.Type.At(n.Path(), nil).EnumValue(text)
		return known && !strings.HasPrefix(sku, "Enterprise")
	})(m, n)
}

func database() *counterpart {
	return onlyAsBlock(databaseBlock(), "azurerm_managed_redis", map[string]string{"properties.port": "default_database.port"})
}

func databaseBlock() rule {
	keysOnByDefault := func(properties *plan.Node) bool {
		return properties.At("accessKeysAuthentication").AzureFills("Enabled")
	}
	searches := func(properties *plan.Node) bool {
		return slices.ContainsFunc(properties.At("modules").Items(), is("name", "RediSearch"))
	}
	return under("",
		refused(document.KeyName, not(is(document.KeyName, document.Singleton)), "azurerm always names the database default"),
		block("default_database", "properties",
			arg("access_keys_authentication_enabled", "accessKeysAuthentication", switched("Enabled", "Disabled")).
				pinned(keysOnByDefault, Bool(true), whyDefault),
			arg("client_protocol", "clientProtocol", oneOf("Encrypted", "Plaintext")),
			arg("clustering_policy", "clusteringPolicy", oneOf("EnterpriseCluster", "OSSCluster", "NoCluster")),
			arg("eviction_policy", "evictionPolicy", oneOf(
				"AllKeysLFU", "AllKeysLRU", "AllKeysRandom", "VolatileLRU", "VolatileLFU", "VolatileTTL", "VolatileRandom", "NoEviction")),
			refused("evictionPolicy", all(searches, not(is("evictionPolicy", "NoEviction"))), "azurerm takes RediSearch only with NoEviction"),
			refused("clusteringPolicy", all(searches, not(is("clusteringPolicy", "EnterpriseCluster"))), "azurerm takes RediSearch only with EnterpriseCluster"),
			only("persistence", not(anyStated("geoReplication")), "azurerm refuses it together with geo-replication"),
			persistence(),
			geoReplication(),
			blocks("module", "modules", 4,
				arg("name", "name", oneOf("RedisBloom", "RedisTimeSeries", "RediSearch", "RedisJSON")).required(),
				arg("args", "args", anyText),
			),
		).when(always),
	)
}

// persistence maps each method to the one argument that turns it on and sets its frequency.
func persistence() rule {
	return under("persistence",
		refused("rdbEnabled", all(on("aofEnabled"), on("rdbEnabled")), "azurerm takes only one method of persistence"),
		where(is("aofEnabled", "false"), unused("aofFrequency")),
		where(is("rdbEnabled", "false"), unused("rdbFrequency")),
		where(on("aofEnabled"),
			implied("aofEnabled", "true"),
			arg("persistence_append_only_file_backup_frequency", "aofFrequency", oneOf("1s")).required(),
		),
		where(on("rdbEnabled"),
			implied("rdbEnabled", "true"),
			arg("persistence_redis_database_backup_frequency", "rdbFrequency", oneOf("1h", "6h", "12h")).required(),
		),
	)
}

// geoReplication maps a group whose only member is the database itself, which is all that azurerm sends.
// It leaves the members of an imported database as they are.
func geoReplication() rule {
	validName := func(name string) bool { return isName(name, 1, 64, "-") && !strings.Contains(name, "--") }
	return under("geoReplication", where(stated,
		arg("geo_replication_group_name", "groupNickname", textThat("letters, digits and single hyphens", validName)).required(),
		phased{importing: leftToAzure("linkedDatabases"), creating: effect(func(m *mapper, group *plan.Node) {
			members := group.At("linkedDatabases")
			if first := members.At("[0].id"); members.Len() == 1 && first.Target() == group.Resource() {
				m.take(first)
			} else {
				m.refuse(members, "azurerm creates a database only as the sole member of its group")
			}
		})},
	))
}

func accessAssignment() *counterpart {
	return &counterpart{
		resourceType: "azurerm_managed_redis_access_policy_assignment",
		rules: []rule{
			parentSpelled(),
			refused(document.KeyParent, func(root *plan.Node) bool { return root.Resource().Address.Names[1] != document.Singleton },
				"azurerm assigns access only to the database named default"),
			address("managed_redis_id", document.KeyParent, func(m *Mapping, assignment *expr.Place) Value {
				return m.Value(assignment.Within.Within.ReferencedID())
			}),
			implied("properties.accessPolicyName", "default"),
			arg("object_id", "properties.user.objectId", guid()).required(),
			effect(func(m *mapper, root *plan.Node) {
				if name := root.Resource().Name(); !m.job.Import && (name == "" || !is("properties.user.objectId", name)(root)) {
					m.note("azurerm names an access policy assignment after its object ID, whatever the file calls it. --to terraform-azapi keeps the name.")
				}
			}),
		},
	}
}
