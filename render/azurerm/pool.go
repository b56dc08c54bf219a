package azurerm

import (
	"slices"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/sizes"
	"azwiz/forms/value"
	"azwiz/render/expr"
)

const (
	poolType   = "Microsoft.ContainerService/managedClusters/agentPools"
	subnetType = "Microsoft.Network/virtualNetworks/subnets"

	spotLabel = "kubernetes.azure.com/scalesetpriority"
	// SpotTaint is the taint that AKS adds to every Spot pool.
	SpotTaint = spotLabel + "=spot:NoSchedule"
)

func nodePool() *counterpart {
	return &counterpart{
		resourceType: "azurerm_kubernetes_cluster_node_pool",
		rules: []rule{
			ownName(),
			address("kubernetes_cluster_id", document.KeyParent, func(m *Mapping, pool *expr.Place) Value { return m.Value(pool.Within.ReferencedID()) }),
			under("properties", addedPool()),
		},
		outputs:    []Output{idOutput("node pool")},
		attributes: map[string]string{"name": "name"},
	}
}

// addedPool maps the properties of any pool but a cluster's first.
func addedPool() rule {
	const spotOnly = "azurerm takes it only on a Spot pool"
	return under("",
		arg("mode", "mode", oneOf("System", "User")),
		arg("os_type", "osType", oneOf("Linux", "Windows")),
		arg("priority", "scaleSetPriority", known(oneOf("Regular", "Spot"))),
		only("scaleSetEvictionPolicy", isSpot, spotOnly),
		only("spotMaxPrice", isSpot, spotOnly),
		arg("eviction_policy", "scaleSetEvictionPolicy", oneOf("Delete", "Deallocate")).pinned(isSpot, Text("Delete"), whyDrift),
		arg("spot_max_price", "spotMaxPrice", spotPrice),
		implied("type", "VirtualMachineScaleSets"),
		anyPool(0),
		arg("workload_runtime", "workloadRuntime", oneOf("OCIContainer", "WasmWasi")),
		withSpot[Map](arg("node_labels", "nodeLabels", textMap), "label", Entry{Text(spotLabel), Text("spot")}, func(label Entry) bool { return label.Key == Text(spotLabel) }),
		withSpot[List](arg("node_taints", "nodeTaints", listOf(text)), "taint", Value(Text(SpotTaint)), func(taint Value) bool { return taint == Text(SpotTaint) }),
		block("windows_profile", "windowsProfile", arg("outbound_nat_enabled", "disableOutboundNat", inverse)),
		block("upgrade_settings", "upgradeSettings", upgradePace(), upgradeDrain()).
			pinning(func(settings *plan.Node) bool {
				return !isSpot(settings.Parent()) || anyStated("drainTimeoutInMinutes", "nodeSoakDurationInMinutes", "undrainableNodeBehavior")(settings)
			}),
	)
}

// anyPool maps what the pool resource and a cluster's default_node_pool have in common.
func anyPool(fewestNodes int64) rule {
	autoscaled := func(pool *plan.Node) bool { return pool.At("count").Autoscaled() }
	const autoscaledOnly = "azurerm takes it only with autoscaling on"
	return under("",
		arg("vm_size", "vmSize", text),
		arg("auto_scaling_enabled", "enableAutoScaling", known(flag)),
		ifImported(where(func(pool *plan.Node) bool { return isStopped(pool, fewestNodes) }, unused("count"))),
		arg("node_count", "count", whole(fewestNodes, 1000)).pinned(not(autoscaled), Int(1), whyDefault).onImport(leftOut),
		only("minCount", autoscaled, autoscaledOnly),
		only("maxCount", autoscaled, autoscaledOnly),
		where(autoscaled,
			arg("min_count", "minCount", whole(fewestNodes, 1000)).required(),
			arg("max_count", "maxCount", whole(fewestNodes, 1000)).required(),
			effect(leaveCountToAutoscaler),
		),
		arg("scale_down_mode", "scaleDownMode", oneOf("Delete", "Deallocate")),
		arg("zones", "availabilityZones", setOf(text)),
		arg("orchestrator_version", "orchestratorVersion", text),
		arg("os_sku", "osSKU", oneOf("Ubuntu", "Ubuntu2204", "Ubuntu2404", "AzureLinux", "AzureLinux3", "Windows2019", "Windows2022")),
		// To Azure, a size of 0 asks for the default.
		where(is("osDiskSizeGB", "0"), unused("osDiskSizeGB")),
		arg("os_disk_size_gb", "osDiskSizeGB", whole(1, unbounded)),
		arg("os_disk_type", "osDiskType", oneOf("Managed", "Ephemeral")).
			pinned(always, Text("Managed"), "Left open, Azure picks Ephemeral where it fits; azurerm must name one.").onImport(leftAsItIs),
		effect(noteOpenDiskType),
		arg("kubelet_disk_type", "kubeletDiskType", oneOf("OS", "Temporary")),
		arg("snapshot_id", "creationData.sourceResourceId", idOf("Microsoft.ContainerService/snapshots")),
		arg("gpu_driver", "gpuProfile.driver", oneOf("Install", "None")).pinned(hasGPU, Text("Install"), whyDrift).onImport(leftAsItIs),
		arg("gpu_instance", "gpuInstanceProfile", oneOf("MIG1g", "MIG2g", "MIG3g", "MIG4g", "MIG7g")),
		arg("fips_enabled", "enableFIPS", flag),
		arg("host_encryption_enabled", "enableEncryptionAtHost", flag),
		arg("ultra_ssd_enabled", "enableUltraSSD", flag),
		arg("capacity_reservation_group_id", "capacityReservationGroupID", idOf("Microsoft.Compute/capacityReservationGroups")),
		arg("host_group_id", "hostGroupID", idOf("Microsoft.Compute/hostGroups")),
		arg("proximity_placement_group_id", "proximityPlacementGroupID", idOf("Microsoft.Compute/proximityPlacementGroups")),
		poolNetwork(),
		tags(),
		kubeletConfig(),
		linuxOSConfig(),
	)
}

func poolNetwork() rule {
	return under("",
		arg("max_pods", "maxPods", whole(1, unbounded)),
		arg("vnet_subnet_id", "vnetSubnetID", idOf(subnetType)),
		arg("pod_subnet_id", "podSubnetID", idOf(subnetType)),
		arg("node_public_ip_enabled", "enableNodePublicIP", flag),
		only("nodePublicIPPrefixID", anyStated("enableNodePublicIP"), "azurerm takes it only with node_public_ip_enabled"),
		arg("node_public_ip_prefix_id", "nodePublicIPPrefixID", idOf("Microsoft.Network/publicIPPrefixes")),
		block("node_network_profile", "networkProfile",
			arg("application_security_group_ids", "applicationSecurityGroups", listOf(idOf("Microsoft.Network/applicationSecurityGroups"))),
			arg("node_public_ip_tags", "nodePublicIPTags", known(ipTags)),
			blocks("allowed_host_ports", "allowedHostPorts", 0,
				arg("port_start", "portStart", whole(1, 65535)).required(),
				arg("port_end", "portEnd", whole(1, 65535)).required(),
				arg("protocol", "protocol", oneOf("TCP", "UDP")).required(),
			),
		),
	)
}

// isStopped reports whether a pool has no nodes though it must have some, which is how Azure shows one that is stopped.
func isStopped(pool *plan.Node, fewestNodes int64) bool {
	fewest, _ := pool.At("minCount").Int()
	return pool.Resource().Live && is("count", "0")(pool) && max(fewest, fewestNodes) > 0
}

func hasGPU(pool *plan.Node) bool {
	size, _ := sizes.Find(pool.At("vmSize").Text())
	return size.GPU != ""
}

func noteOpenDiskType(m *mapper, pool *plan.Node) {
	if !isSet(pool.At("osDiskType")) && !m.job.Import {
		m.note("osDiskType is left open, and Azure would pick Ephemeral where it fits. azurerm must name one, so the export uses Managed; set osDiskType to choose.")
	}
}

// leaveCountToAutoscaler makes a count that is set the starting size only.
func leaveCountToAutoscaler(m *mapper, pool *plan.Node) {
	count := pool.At("count")
	nodes, hasCount := count.Int()
	fewest, hasFewest := pool.At("minCount").Int()
	most, hasMost := pool.At("maxCount").Int()
	switch {
	case hasFewest && hasMost && fewest > most:
		m.refuse(pool.At("minCount"), "azurerm refuses a minimum above the maximum")
	case m.omitted[count.Value()]: // the pool is stopped
	case hasCount && (hasFewest && nodes < fewest || hasMost && nodes > most):
		m.refuse(count, "azurerm refuses a count outside the autoscaler's range")
	case isSet(count):
		m.ignoreChanges("node_count")
	}
}

func spotPrice(m *mapper, n *plan.Node) Value {
	const lowest = 0.00001
	return scalar(value.Number, func(m *mapper, n *plan.Node) Value {
		price, ok := n.Float()
		if !ok || price != -1 && price < lowest {
			m.refuse(n, "azurerm takes only -1 or a price from 0.00001 there")
		}
		return Float(price)
	})(m, n)
}

func isSpot(pool *plan.Node) bool { return is("scaleSetPriority", "Spot")(pool) }

// withSpot adds to a Spot pool's labels or taints the one entry that AKS would add, unless has finds it there.
func withSpot[Entries interface {
	Value
	~[]E
}, E any](a argument, noun string, entry E, has func(E) bool) rule {
	return custom{a.name, a.path, func(m *mapper, pool *plan.Node) []Setting {
		settings := a.write(m, pool)
		if !isSpot(pool) {
			return settings
		}
		if settings == nil {
			settings = []Setting{{Name: a.name, Value: Entries{}, Source: pool.At(a.path)}}
		}
		switch entries, literal := settings[0].Value.(Entries); {
		case !literal:
			m.note("AKS adds the " + noun + " " + spotLabel + " to a Spot pool. Unless the expression for " + a.name + " has it too, it shows as drift.")
		case !slices.ContainsFunc(entries, has):
			entries = append(entries, entry)
			settings[0].Value, settings[0].Why = entries, "AKS adds the Spot "+noun+"; unstated, it would show as drift."
		}
		return settings
	}}
}

// upgradePace maps maxSurge and maxUnavailable. azurerm takes one of the two, and sends "0" for the other.
func upgradePace() rule {
	spot := func(settings *plan.Node) bool { return isSpot(settings.Parent()) }
	inPlace := all(anyStated("maxUnavailable"), not(is("maxUnavailable", "0")))
	return under("",
		refused("maxSurge", all(spot, anyStated("maxSurge"), not(is("maxSurge", "0"))), "azurerm refuses it on a Spot pool"),
		only("maxUnavailable", not(spot), "azurerm refuses it on a Spot pool"),
		where(all(not(spot), not(inPlace)), implied("maxUnavailable", "0"), surge()),
		where(all(not(spot), inPlace),
			refused("maxUnavailable", not(is("maxSurge", "0")), "azurerm takes it only with a maxSurge of 0"),
			implied("maxSurge", "0"),
			arg("max_unavailable", "maxUnavailable", text),
		),
	)
}

func surge() rule {
	return arg("max_surge", "maxSurge", textThat("a surge above 0", func(surge string) bool { return surge != "" && surge != "0" })).
		pinned(always, Text("10%"), whyDrift)
}

func upgradeDrain() rule {
	return under("",
		arg("drain_timeout_in_minutes", "drainTimeoutInMinutes", whole(0, unbounded)).pinned(always, Int(30), whyDefault).onImport(leftAsItIs),
		arg("node_soak_duration_in_minutes", "nodeSoakDurationInMinutes", whole(0, 30)),
		arg("undrainable_node_behavior", "undrainableNodeBehavior", oneOf("Cordon", "Schedule")),
	)
}

// ipTags converts a list of types and tags as the map that azurerm takes.
func ipTags(m *mapper, n *plan.Node) Value {
	return scalar(value.List, func(m *mapper, n *plan.Node) Value {
		entries := Map{}
		for _, item := range n.Items() {
			kind, tag := item.At("ipTagType"), item.At("tag")
			repeated := slices.ContainsFunc(entries, func(entry Entry) bool { return entry.Key == Text(kind.Text()) })
			if kind.Text() == "" || !isSet(tag) || repeated {
				m.refuse(item, "azurerm takes exactly one tag for each type")
			}
			refuseOthers(m, item, kind, tag)
			entries = append(entries, Entry{mapKey(m, kind, Text(kind.Text())), text(m, tag)})
		}
		return entries
	})(m, n)
}
