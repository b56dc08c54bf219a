package akscluster

import (
	"slices"
	"testing"

	"azwiz/forms/plan"
)

func TestEachTipIsGivenUntilFollowed(t *testing.T) {
	const entra, kms = pathEntra + ".managed=true", pathKMS + ".enabled=true"
	examples := map[string]struct{ ignored, followed string }{
		"use-paid-tier":        {"sku.tier=Free", "sku.tier=Standard"},
		"use-auto-upgrade":     {pathUpgrades + ".upgradeChannel=none", pathUpgrades + ".upgradeChannel=patch"},
		"use-os-updates":       {pathUpgrades + ".nodeOSUpgradeChannel=None", pathUpgrades + ".nodeOSUpgradeChannel=SecurityPatch"},
		"use-container-logs":   {pathAddons + ".omsagent.enabled=false", pathAddons + ".omsagent.enabled=true"},
		"use-overlay":          {pathNetwork + ".networkPlugin=azure", pathNetwork + ".networkPluginMode=overlay"},
		"use-managed-identity": {pathPrincipal + ".clientId=" + guid, "identity.type=SystemAssigned"},
		"use-kubernetes-rbac":  {"properties.enableRBAC=false", "properties.enableRBAC=true"},
		"use-entra":            {pathEntra + ".managed=false", entra},
		"use-azure-rbac":       {entra, pathEntra + ".enableAzureRBAC=true"},
		"no-local-accounts":    {entra, pathLocalAccounts + "=true"},
		"limit-api-server":     {pathAPIServer + ".authorizedIPRanges=[]", pathAPIServer + ".enablePrivateCluster=true"},
		"use-network-policy":   {pathNetwork + ".networkPolicy=none", pathNetwork + ".networkDataplane=cilium"},
		"use-azure-policy":     {pathAddons + ".azurepolicy.enabled=false", automatic},
		"use-key-vault":        {pathAddons + "." + addonKeyVault + ".enabled=true", pathAddons + "." + addonKeyVault + ".config.enableSecretRotation=true"},
		"use-defender":         {pathDefender + ".securityMonitoring.enabled=false", pathDefender + ".securityMonitoring.enabled=true"},
		"use-own-disk-key":     {kms, "properties.diskEncryptionSetID=" + providers + "Microsoft.Compute/diskEncryptionSets/keys"},
	}
	for _, rule := range adviceRules() {
		given := func(assignments ...string) bool {
			return slices.ContainsFunc(suite.Form(t, nil, assignments...).Findings(), func(f plan.Finding) bool { return f.Rule == rule.Name })
		}
		example := examples[rule.Name]
		if !given(example.ignored) || given(example.ignored, example.followed) {
			t.Errorf("%s should be given for the first alone of %s and %s", rule.Name, example.ignored, example.followed)
		}
	}
}
