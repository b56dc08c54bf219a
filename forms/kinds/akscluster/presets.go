package akscluster

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms"
	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/value"
)

// presets Set what defines them and Suggest a common foundation, so that each works alone and they stack.
func presets() []forms.Preset {
	const (
		scaleSet = "type: VirtualMachineScaleSets, enableAutoScaling: true"
		zones    = `availabilityZones: ["1", "2", "3"]`
		onePool  = "[{name: system, mode: System, " + scaleSet + ", vmSize: Standard_D4ds_v5, minCount: 2, maxCount: 4}]"
		twoPools = "[{name: system, mode: System, " + scaleSet + ", vmSize: Standard_D4ds_v5, minCount: 3, maxCount: 5, " + zones + `, nodeTaints: ["CriticalAddonsOnly=true:NoSchedule"]},` +
			" {name: apps, mode: User, " + scaleSet + ", vmSize: Standard_D4ds_v5, minCount: 3, maxCount: 10, " + zones + "}]"
		adminGroups = pathEntra + ".adminGroupObjectIDs"
		entra       = pathEntra + "={managed: true, enableAzureRBAC: true}"
		identity    = "identity.type=SystemAssigned"
	)
	foundation := []string{
		identity, pathPools + "=" + onePool,
		pathNetwork + "={networkPlugin: azure, networkPluginMode: overlay, networkDataplane: cilium, networkPolicy: cilium}",
		pathUpgrades + "={upgradeChannel: stable, nodeOSUpgradeChannel: NodeImage}",
		"properties.oidcIssuerProfile.enabled=true", pathSecurity + ".workloadIdentity.enabled=true",
	}
	production := []string{
		"sku={name: Base, tier: Standard}", pathPools + "=" + twoPools, entra, pathLocalAccounts + "=true",
		pathAddons + `={azurepolicy: {enabled: true}, azureKeyvaultSecretsProvider: {enabled: true, config: {enableSecretRotation: "true"}}}`,
	}
	onePoolQuestions := []string{pathPools + "[0].vmSize", pathPools + "[0].maxCount"}
	return []forms.Preset{
		{
			Name: "dev", Description: "Two nodes on the free tier; kubectl works at once",
			Set: []string{"sku={name: Base, tier: Free}", pathPools + "=" + onePool}, Suggest: foundation, Ask: onePoolQuestions,
		},
		{
			Name: "production", Description: "Three zones, an uptime guarantee and Entra ID sign-in",
			Set: production, Suggest: foundation,
			Ask: []string{adminGroups, pathAPIServer + ".authorizedIPRanges", pathPools + "[1].vmSize", pathPools + "[1].maxCount"},
		},
		{
			Name: "platform", Description: "Production, with its network, identity and monitoring",
			Set:     slices.Concat(production, []string{"network=new", "clusterIdentity=new", "kubectl=yes", "logs=new", "maintenance=weekly"}),
			Suggest: foundation,
		},
		{
			Name: "private", Description: "An API server that the internet cannot reach",
			Set:     []string{pathAPIServer + "={enablePrivateCluster: true, enablePrivateClusterPublicFQDN: false}"},
			Suggest: foundation, Ask: onePoolQuestions,
		},
		{
			Name: "automatic", Description: "Azure picks, scales and upgrades the nodes",
			// Azure hosts the system pool, so any that another preset gave must go.
			Set:     []string{"sku={name: Automatic, tier: Standard}", pathHostedSystem + ".enabled=true", entra, pathPools + "="},
			Suggest: []string{identity}, Ask: []string{adminGroups},
		},
	}
}

func derived() []forms.Derived {
	own := []forms.Derived{
		{Path: pathDNSPrefix, Value: prefixFromName, Shown: true, Stays: true}, presetDiskType(0), presetDiskType(1),
		{Path: pathSecurity + ".imageCleaner.intervalHours", Value: weeklyCleaning, Shown: true}, identityDerived(),
	}
	return slices.Concat(own, networkDerived(), monitoringDerived())
}

// weeklyCleaning sends the interval that az does, since only az has a default for it.
func weeklyCleaning(f *forms.Form) *value.Value {
	if !f.At(pathSecurity + ".imageCleaner.enabled").On() {
		return nil
	}
	return value.NewInt(7 * 24)
}

// prefixFromName makes a DNS prefix of the cluster's name, which may be longer and have underscores.
func prefixFromName(f *forms.Form) *value.Value {
	if f.At(pathSubdomain).Filled() {
		return nil
	}
	return dnsPrefixOf(f.At("name").Text())
}

func dnsPrefixOf(name string) *value.Value {
	const longest = 54
	prefix := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, strings.ToLower(name))
	prefix = strings.Trim(prefix[:min(len(prefix), longest)], "-")
	if prefix == "" {
		return nil
	}
	return value.NewString(prefix)
}

// presetDiskType pins the OS disk type of a built-in preset's pool, following its VM size.
func presetDiskType(index int) forms.Derived {
	path := fmt.Sprintf("%s[%d]", pathPools, index)
	return forms.Derived{Path: path + ".osDiskType", Shown: true, Value: func(f *forms.Form) *value.Value {
		if !f.At(path).IsSet() || !slices.ContainsFunc(f.Presets(), func(p *forms.Preset) bool { return p.Source == "" }) {
			return nil
		}
		return nodepool.FittingDiskType(f.At(path))
	}}
}
