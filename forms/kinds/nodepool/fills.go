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
	automatic := func(p pool) bool { return p.inline() && p.cluster().At("sku.name").Is("Automatic") }
	return slices.Concat(
		[]plan.Fill{
			plan.Fills("vmSize"), plan.Fills("osDiskType"), plan.Fills("osDiskSizeGB"), plan.Fills("orchestratorVersion"),
			plan.Fills("maxPods", "250", "110", "30"), plan.Fills("vnetSubnetID"),
			plan.Fills("nodeLabels", ownPrefix+"*"), plan.Fills("nodeTaints", ownPrefix+"*"),
			plan.Fills("kubeletConfig.containerLogMaxSizeMB", "50", "10"),
			plan.Fills("linuxOSConfig.transparentHugePageEnabled", "always", "madvise"),
			// From Kubernetes 1.36 AKS may turn LocalDNS on, with overrides of its own.
			plan.Fills("localDNSProfile"),
		},
		plan.AddsDefaults("", "mode", "type", "osType", "kubeletDiskType", "scaleDownMode", "enableFIPS", "enableNodePublicIP", "gpuProfile.driver",
			"upgradeSettings.maxSurge", "upgradeSettings.maxUnavailable", "securityProfile", "scaleSetEvictionPolicy", "spotMaxPrice"),
		plan.FillsWhen(is(pool.windows), plan.Fills("osSKU", "Windows*")),
		plan.FillsWhen(is(func(p pool) bool { return !p.windows() }), plan.Adds("osSKU", "Ubuntu")),
		plan.FillsWhen(is(pool.spot), plan.Fills("upgradeSettings.maxSurge", "0"),
			plan.Adds("nodeLabels", spotLabel+": spot"), plan.Adds("nodeTaints", spotTaint)),
		plan.FillsWhen(is(pool.gateway), plan.Adds("count", "2")),
		plan.FillsWhen(is(pool.singleVMs), plan.Fills("count"), plan.Fills("virtualMachinesProfile")),
		plan.FillsWhen(is(func(p pool) bool { return p.At("osSKU").Is("AzureContainerLinux") }),
			plan.Adds("securityProfile.enableVTPM", "true"), plan.Adds("securityProfile.enableSecureBoot", "true")),
		plan.FillsWhen(is(automatic), plan.Adds("osSKU", "AzureLinux"), plan.Fills("securityProfile.sshAccess", "Disabled")),
		plan.FillsWhen(is(func(p pool) bool { return automatic(p) && p.system() }), plan.Adds("nodeTaints", criticalAddonsTaint)),
		plan.FillsWhen(is(func(p pool) bool { return automatic(p) && !p.At("availabilityZones").Filled() }), plan.Adds("availabilityZones", "1", "2", "3")),
	)
}
