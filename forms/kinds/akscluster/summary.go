package akscluster

import (
	"azwiz/forms"
	"azwiz/forms/kinds/common"
	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/kinds/supporting/identity"
	"azwiz/forms/plan"
)

func describe(f *forms.Form) []forms.Sentence {
	c := clusterOf(f)
	sentences := []forms.Sentence{common.Sentence(
		common.If(c.automatic(), "automatic: Azure picks and scales the nodes"), forms.Say(c.At("sku.tier"))+" tier", common.Clause("Kubernetes ", c.At(pathVersion)),
		upgradesClause(f), common.If(c.private(), "private API server"), common.If(c.managedEntra(), "Entra ID sign-in"),
	)}
	for i, pool := range c.At(pathPools).Items() {
		sentences = append(sentences, forms.Sentence{Text: forms.Say(pool.At("name")) + ": " + nodepool.Machines(pool).Text, Priced: f.Main(), Meter: i})
	}
	namespace, account, hasWorkload := identity.ServiceAccount(f.At(subjectKey).Text())
	return append(sentences, common.Sentences(
		common.Sentence(
			networkClause(f), common.If(c.hasAddon(addonLogs), "keeps container logs"), common.If(c.At(prometheusPath).At("enabled").On(), "Prometheus metrics"),
			common.If(f.Includes(diagnosticsLabel), "control plane logs"),
		),
		common.Sentence(common.If(f.Includes(pullLabel), "pulls from "+registryName(f.At(registryKey))), common.If(hasWorkload, namespace+"/"+account+" has an identity")),
	)...)
}

func upgradesClause(f *forms.Form) string {
	channel := f.At(pathUpgrades + ".upgradeChannel")
	day := f.At(upgradeWindowLabel + ":" + windowPath + ".schedule.weekly.dayOfWeek")
	if !channel.Filled() || channel.Is("none") {
		return common.Clause("maintenance on ", day)
	}
	return forms.Say(channel) + " upgrades" + common.Clause(" on ", day)
}

func networkClause(f *forms.Form) string {
	if f.Includes(vnetLabel) {
		return "in a new network" + common.Clause(", ", f.At(vnetLabel+":properties.addressSpace.addressPrefixes"))
	}
	return common.Clause("in the subnet ", f.At(subnetKey(f)))
}

func registryName(parent *plan.Node) string {
	if scope := parent.Resource().Address.Scope; scope != nil && !parent.Value().Deferred() {
		return scope.Name()
	}
	return "a registry"
}
