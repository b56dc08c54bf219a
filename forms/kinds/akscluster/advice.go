package akscluster

import "azwiz/forms/plan"

// tip is good practice that Azure does not enforce.
type tip struct {
	name, about string
	// path is the setting to change.
	path string
	// addon is the add-on to turn on, for a tip that has no path.
	addon        string
	applies      func(cluster) bool
	message, fix string
}

func adviceRules() []plan.Rule {
	var rules []plan.Rule
	for _, t := range append(operationTips(), securityTips()...) {
		rules = append(rules, rule(t.name, t.about, func(r *plan.Report, c cluster) {
			if t.applies(c) {
				r.Advise(t.setting(c), "%s", t.message).Fix("%s", t.fix)
			}
		}))
	}
	return rules
}

func (t tip) setting(c cluster) *plan.Node {
	if t.addon != "" {
		return c.addon(t.addon).At("enabled")
	}
	return c.At(t.path)
}

// onBase limits a tip to clusters that are not Automatic, which follows it by itself.
func onBase(applies func(cluster) bool) func(cluster) bool {
	return func(c cluster) bool { return !c.automatic() && applies(c) }
}

// isUnsetOr reports whether n is known to have this value, by choice or by default.
func isUnsetOr(n *plan.Node, text string) bool { return !n.Filled() || n.Is(text) }

func operationTips() []tip {
	const channel, osChannel = pathUpgrades + ".upgradeChannel", pathUpgrades + ".nodeOSUpgradeChannel"
	return []tip{
		{
			name: "use-paid-tier", about: "Run production on a tier with an uptime guarantee.", path: "sku.tier",
			applies: func(c cluster) bool { return !c.paid() },
			message: "The Free tier has no uptime guarantee for the API server.", fix: "For production, set sku.tier to Standard.",
		},
		{
			name: "use-auto-upgrade", about: "Let Azure upgrade Kubernetes.", path: channel,
			applies: onBase(func(c cluster) bool { return isUnsetOr(c.At(channel), "none") }),
			message: "Nothing upgrades this cluster, and its version leaves support within about a year.", fix: "Set upgradeChannel to stable or patch.",
		},
		{
			name: "use-os-updates", about: "Let Azure patch the nodes.", path: osChannel,
			applies: func(c cluster) bool { return c.At(osChannel).Is("None", "Unmanaged") },
			message: "Azure will not roll out security fixes to the nodes' operating system.", fix: "Set nodeOSUpgradeChannel to NodeImage or SecurityPatch.",
		},
		{
			name: "use-container-logs", about: "Keep the cluster's logs.", addon: addonLogs,
			applies: func(c cluster) bool {
				return !c.hasAddon(addonLogs) && !c.At("properties.azureMonitorProfile.containerInsights.enabled").On()
			},
			message: "A pod's logs go when the pod does, unless something collects them.", fix: "Turn on Container insights with a Log Analytics workspace, or run a collector of your own.",
		},
		{
			name: "use-overlay", about: "Give pods an overlay or a subnet of their own.", path: pathNetwork + ".networkPluginMode",
			applies: func(c cluster) bool { return c.flat() && !c.hasPodSubnet() },
			message: "Every node reserves a subnet address for each pod it could run, so the subnet limits the cluster's growth.", fix: "Set networkPluginMode to overlay, or give the pools a podSubnetID.",
		},
	}
}

func securityTips() []tip {
	const policy, ranges = pathNetwork + ".networkPolicy", pathAPIServer + ".authorizedIPRanges"
	return []tip{
		{
			name: "use-managed-identity", about: "Prefer a managed identity to a service principal.", path: pathPrincipal + ".clientId",
			applies: func(c cluster) bool { return c.hasPrincipal() && !c.hasManagedIdentity() },
			message: "A service principal's secret expires, and the cluster then cannot scale or upgrade.", fix: "Remove servicePrincipalProfile, and set identity.type to SystemAssigned.",
		},
		{
			name: "use-kubernetes-rbac", about: "Keep Kubernetes RBAC on.", path: "properties.enableRBAC",
			applies: func(c cluster) bool { return c.At("properties.enableRBAC").Is("false") && !c.managedEntra() },
			message: "Without RBAC, every user and every pod has full control of the cluster.", fix: "Remove enableRBAC, which cannot be changed later.",
		},
		{
			name: "use-entra", about: "Have people sign in with Entra ID.", path: pathEntra + ".managed",
			applies: func(c cluster) bool { return !c.managedEntra() },
			message: "Everyone shares one admin credential, which cannot be taken from just one of them.", fix: "Turn on sign-in with Entra ID, and name an admin group.",
		},
		{
			name: "use-azure-rbac", about: "Grant rights in the cluster with Azure roles.", path: pathEntra + ".enableAzureRBAC",
			applies: func(c cluster) bool { return c.managedEntra() && !c.azureRBAC() },
			message: "Rights are granted only inside the cluster, where Azure's access reviews do not see them.", fix: "Set enableAzureRBAC to true.",
		},
		{
			name: "no-local-accounts", about: "Turn off the shared admin certificate.", path: pathLocalAccounts,
			applies: onBase(func(c cluster) bool { return c.managedEntra() && !c.At(pathLocalAccounts).On() }),
			message: "The shared admin certificate still gets past Entra ID sign-in.", fix: "Set disableLocalAccounts to true.",
		},
		{
			name: "limit-api-server", about: "Keep the API server from the open internet.", path: ranges,
			applies: func(c cluster) bool { return !c.private() && !c.At(ranges).Filled() },
			message: "Anyone on the internet can try to sign in to the API server.", fix: "List your own addresses in authorizedIPRanges, or make the cluster private.",
		},
		{
			name: "use-network-policy", about: "Have an engine that enforces network policies.", path: policy,
			applies: func(c cluster) bool {
				return isUnsetOr(c.At(policy), "none") && !c.cilium() && !c.network("networkPlugin").Is("none")
			},
			message: "With no policy engine, NetworkPolicy objects are accepted and ignored.", fix: "Set networkDataplane and networkPolicy to cilium, or with Windows pools set networkPolicy to calico.",
		},
		{
			name: "use-azure-policy", about: "Turn on the Azure Policy add-on.", addon: addonPolicy,
			applies: onBase(func(c cluster) bool { return !c.hasAddon(addonPolicy) }),
			message: "Your organisation's Azure policies do not reach inside this cluster.", fix: "Turn on the Azure Policy add-on.",
		},
		{
			name: "use-key-vault", about: "Mount secrets from Key Vault, and keep them current.", addon: addonKeyVault,
			applies: onBase(func(c cluster) bool {
				return !c.hasAddon(addonKeyVault) || isUnsetOr(c.addonSetting(addonKeyVault, "enableSecretRotation"), "false")
			}),
			message: "Pods will not pick up secrets as they change in Key Vault.", fix: "Turn on the Key Vault add-on, and its rotation of secrets.",
		},
		{
			name: "use-defender", about: "Watch the cluster for attacks.", path: pathDefender + ".securityMonitoring.enabled",
			applies: func(c cluster) bool { return !c.At(pathDefender).At("securityMonitoring.enabled").On() },
			message: "Nothing from Azure watches the nodes for attacks.", fix: "For production, turn on Defender's threat detection, which is billed by the vCPU.",
		},
		{
			name: "use-own-disk-key", about: "Where secrets are encrypted with your own key, encrypt the disks with one too.", path: "properties.diskEncryptionSetID",
			applies: func(c cluster) bool {
				return c.At(pathKMS).At("enabled").On() && !c.At("properties.diskEncryptionSetID").Filled()
			},
			message: "Secrets are encrypted with your key, but the nodes' disks with Microsoft's, which cannot change later.", fix: "If a policy asks for your own keys, set diskEncryptionSetID.",
		},
	}
}
