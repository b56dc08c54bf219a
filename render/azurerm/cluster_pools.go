package azurerm

import (
	"slices"
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
	"azwiz/render/expr"
)

const (
	poolsPath        = "agentPoolProfiles"
	defaultPoolBlock = "default_node_pool"
)

// inlinePools maps a cluster's first System pool to its default_node_pool, and
// each other pool to a resource of its own, since the cluster takes only one.
type inlinePools struct{ first rule }

func (p inlinePools) write(m *mapper, properties *plan.Node) []Setting {
	pools := properties.At(poolsPath).Items()
	first := slices.IndexFunc(pools, is("mode", "System"))
	if first < 0 {
		m.refuse(properties.At(poolsPath), "azurerm requires a pool whose mode is System")
		return nil
	}
	for _, pool := range slices.Delete(slices.Clone(pools), first, first+1) {
		addPool(m, pool)
	}
	return p.first.write(m, pools[first])
}

func (p inlinePools) names(report func(path, name string)) {
	report(poolsPath, defaultPoolBlock)
	under(poolsPath+"[]", p.first).names(report)
}

func addPool(m *mapper, pool *plan.Node) {
	owner, name := pool.Resource(), pool.At("name")
	separate := *counterpartOf(poolType)
	separate.rules = []rule{
		arg("name", "name", known(text)).required(),
		custom{do: func(*mapper, *plan.Node) []Setting {
			return []Setting{{Name: "kubernetes_cluster_id", Value: Deferred{expr.Reference{To: owner}}, Source: owner.At("parent")}}
		}},
		addedPool(),
	}
	words := slices.Concat(m.job.Words(owner), words.Split(strings.ToLower(name.Text())))
	m.resource(&separate, pool, m.freeWords(words), "/agentPools/"+name.Text())
}

func defaultPool() rule {
	const criticalOnly = "CriticalAddonsOnly=true:NoSchedule"
	taints := func(m *mapper, n *plan.Node) Value {
		if !n.Value().Is(value.List) || n.Len() > 1 || n.Len() == 1 && n.At("[0]").Text() != criticalOnly {
			m.refuse(n, "the only taint that azurerm puts on a cluster's first pool is %s", criticalOnly)
		}
		return Bool(n.Len() == 1)
	}
	ownVersion := func(pool *plan.Node) bool {
		return pool.At("orchestratorVersion").Value().Equal(pool.Resource().At("properties.kubernetesVersion").Value())
	}
	return block(defaultPoolBlock, "",
		arg("name", "name", text).required(),
		implied("mode", "System"),
		implied("osType", "Linux"),
		implied("type", "VirtualMachineScaleSets"),
		anyPool(1),
		unlessImported(only("orchestratorVersion", ownVersion, "azurerm takes only the cluster's own version on its first pool")),
		arg("workload_runtime", "workloadRuntime", oneOf("OCIContainer")),
		arg("node_labels", "nodeLabels", textMap),
		arg("only_critical_addons_enabled", "nodeTaints", taints),
		block("upgrade_settings", "upgradeSettings", surge(), upgradeDrain()).pinning(always),
	).when(always)
}
