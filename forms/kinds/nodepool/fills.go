package nodepool

import (
	"slices"

	"azwiz/forms/plan"
)

// ownPrefix starts the labels and taints that AKS gives to nodes by itself.
const ownPrefix = "kubernetes.azure.com/"

// Fills returns what AKS adds to a pool. Mount them where Fields is mounted.
func Fills() []plan.Fill {
	is := func(holds func(pool) bool) func(*plan.Node) bool {
		return func(n *plan.Node) bool { return holds(pool{n}) }
	}
	return slices.Concat(
		[]plan.Fill{
			plan.Fills("vmSize"), plan.Fills("osDiskType"), plan.Fills("osDiskSizeGB"), plan.Fills("orchestratorVersion"),
			plan.Fills("maxPods", "250", "110", "30"), plan.Fills("vnetSubnetID"),
			plan.Fills("nodeLabels", ownPrefix+"*"), plan.Fills("nodeTaints", ownPrefix+"*"),
			plan.Fills("kubeletConfig.containerLogMaxSizeMB", "50", "10"),
			// From Kubernetes 1.36 AKS may turn LocalDNS on, with overrides of its own.
			plan.Fills("localDNSProfile"),
		},
		plan.FillsWhen(is(pool.windows), plan.Fills("osSKU", "Windows*")),
		plan.FillsWhen(is(func(p pool) bool { return !p.windows() }), plan.Fills("osSKU", "Ubuntu")),
		plan.FillsWhen(is(pool.spot), plan.Fills("upgradeSettings.maxSurge", "0")),
		plan.FillsWhen(is(pool.gateway), plan.Fills("count", "2")),
		plan.FillsWhen(is(pool.singleVMs), plan.Fills("count"), plan.Fills("virtualMachinesProfile")),
		plan.FillsWhen(is(func(p pool) bool { return p.At("osSKU").Is("AzureContainerLinux") }),
			plan.Fills("securityProfile.enableVTPM", "true"), plan.Fills("securityProfile.enableSecureBoot", "true")),
		plan.FillsWhen(is(func(p pool) bool { return p.inline() && p.cluster().At("sku.name").Is("Automatic") }),
			plan.Fills("osSKU", "AzureLinux"), plan.Fills("availabilityZones", "1", "2", "3"),
			plan.Fills("nodeTaints", "CriticalAddonsOnly=true:NoSchedule"), plan.Fills("securityProfile.sshAccess", "Disabled")),
	)
}
