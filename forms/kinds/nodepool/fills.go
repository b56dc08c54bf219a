package nodepool

import (
	"slices"

	"azwiz/forms"
)

// ownPrefix starts the labels and taints that AKS gives to nodes by itself.
const ownPrefix = "kubernetes.azure.com/"

// Fills returns what AKS adds to a pool. Mount them where Fields is mounted.
func Fills() []forms.Fill {
	is := func(holds func(pool) bool) func(*forms.Node) bool {
		return func(n *forms.Node) bool { return holds(pool{n}) }
	}
	return slices.Concat(
		[]forms.Fill{
			forms.Fills("vmSize"), forms.Fills("osDiskType"), forms.Fills("osDiskSizeGB"), forms.Fills("orchestratorVersion"),
			forms.Fills("maxPods", "250", "110", "30"), forms.Fills("vnetSubnetID"),
			forms.Fills("nodeLabels", ownPrefix+"*"), forms.Fills("nodeTaints", ownPrefix+"*"),
			forms.Fills("kubeletConfig.containerLogMaxSizeMB", "50", "10"),
			// From Kubernetes 1.36 AKS may turn LocalDNS on, with overrides of its own.
			forms.Fills("localDNSProfile"),
		},
		forms.FillsWhen(is(pool.windows), forms.Fills("osSKU", "Windows*")),
		forms.FillsWhen(is(func(p pool) bool { return !p.windows() }), forms.Fills("osSKU", "Ubuntu")),
		forms.FillsWhen(is(pool.spot), forms.Fills("upgradeSettings.maxSurge", "0")),
		forms.FillsWhen(is(pool.gateway), forms.Fills("count", "2")),
		forms.FillsWhen(is(pool.singleVMs), forms.Fills("count"), forms.Fills("virtualMachinesProfile")),
		forms.FillsWhen(is(func(p pool) bool { return p.At("osSKU").Is("AzureContainerLinux") }),
			forms.Fills("securityProfile.enableVTPM", "true"), forms.Fills("securityProfile.enableSecureBoot", "true")),
		forms.FillsWhen(is(func(p pool) bool { return p.inline() && p.cluster().At("sku.name").Is("Automatic") }),
			forms.Fills("osSKU", "AzureLinux"), forms.Fills("availabilityZones", "1", "2", "3"),
			forms.Fills("nodeTaints", "CriticalAddonsOnly=true:NoSchedule"), forms.Fills("securityProfile.sshAccess", "Disabled")),
	)
}
