package azurerm

import (
	"strings"
	"testing"

	"azwiz/render"
)

// newCluster is a cluster to create, with these properties besides its first pool.
func newCluster(properties string, want ...string) example {
	return example{resources: clusterHead + systemPool + ", " + properties + "}}", want: want}
}

// imported makes an example one of resources that Azure printed, and that are imported.
func (e example) imported() example {
	e.live, e.options = true, render.Options{Import: true}
	return e
}

func TestWhatMeansNothingIsLeftOut(t *testing.T) {
	run(t, map[string]example{
		"empty text":             {resources: poolHead + "{orchestratorVersion: '', vnetSubnetID: '', messageOfTheDay: ''}}", want: []string{"!refused", "!orchestrator_version"}},
		"but not an empty label": {resources: poolHead + "{nodeLabels: {a: ''}}}", want: []string{"node_labels=[{a }]"}},
		"a switch that is off":   {resources: poolHead + "{securityProfile: {enableVTPM: false}}}", want: []string{"!refused", "!enableVTPM"}},
		"a default, with a note": {resources: poolHead + "{spotMaxPrice: -1}}", want: []string{"!spot_max_price", "note: properties.spotMaxPrice is left out"}},
		"the usual port":         {resources: cacheItem + "; " + databaseHead + "{port: 10000}}", want: []string{"!refused", "note: properties.port is left out"}},

		"an add-on that is off":                 newCluster("addonProfiles: {other: {enabled: false, config: {a: b}}}", "!refused", "note: properties.addonProfiles.other.config.a is left out"),
		"a mesh that is off":                    newCluster("serviceMeshProfile: {mode: Disabled}", "!refused", "!service_mesh_profile"),
		"a hosted pool that is off":             newCluster("hostedSystemProfile: {enabled: false}", "!refused"),
		"not what Azure would turn on":          newCluster("networkProfile: {kubeProxyConfig: {enabled: false}}", "refused aks at properties.networkProfile.kubeProxyConfig.enabled"),
		"not an entry that holds only defaults": refusedPool("{localDNSProfile: {vnetDNSOverrides: {a: {queryLogging: Error}}}}", "localDNSProfile.vnetDNSOverrides.a"),
		"not a block with something on it":      newCluster("networkProfile: {advancedNetworking: {enabled: false, observability: {enabled: true}}}", "refused"),
	})
}

func TestWhatAzureAddedIsLeftOut(t *testing.T) {
	const identities = "/providers/Microsoft.ManagedIdentity/userAssignedIdentities/"
	const kubelet = "nodeResourceGroup: MC_a, identityProfile: {kubeletidentity: {clientId: c, objectId: o, resourceId: /subscriptions/s/resourcegroups/GROUP" + identities + "k}}"
	userAssigned := func(group string, want ...string) example {
		e := newCluster(strings.Replace(kubelet, "GROUP", group, 1), want...).imported()
		e.resources = strings.Replace(e.resources, "{type: SystemAssigned}", "{type: UserAssigned, userAssignedIdentities: {"+inRG+identities+"u: {}}}", 1)
		return e
	}
	run(t, map[string]example{
		"the kubelet identity":        newCluster(kubelet, "!refused", "!kubelet_identity", "note: properties.identityProfile.kubeletidentity is left out").imported(),
		"but not on a new cluster":    newCluster(kubelet, "refused"),
		"beside the cluster's own":    userAssigned("mc_a", "!refused", "!kubelet_identity"),
		"but not one that was chosen": userAssigned("rg", "kubelet_identity.user_assigned_identity_id="+inRG+identities+"k", "ignores [[kubelet_identity user_assigned_identity_id]"),
		"the Windows profile":         newCluster("windowsProfile: {adminUsername: azureuser, enableCSIProxy: true}", "!refused", "!windows_profile").imported(),
		"but not a chosen user": newCluster("windowsProfile: {adminUsername: operator, enableCSIProxy: true}",
			"windows_profile.admin_username=operator", "[windows_profile admin_password]").imported(),
		"whose password a new cluster needs": newCluster("windowsProfile: {adminUsername: operator}", "refused aks at properties.windowsProfile.adminPassword"),
		"not a setting that may be anyone's": newCluster("addonProfiles: {azurepolicy: {enabled: true, config: {mine: x}}}", "refused").imported(),
		"nor a pool's local DNS":             example{resources: poolHead + "{localDNSProfile: {mode: Required}}}", want: []string{"refused"}}.imported(),
		"nor an image that azurerm lacks":    example{resources: poolHead + "{osType: Windows, osSKU: Windows2025}}", want: []string{"refused"}}.imported(),
	})
}

func TestAnImportHasFewerLimits(t *testing.T) {
	run(t, map[string]example{
		"a cache alone": example{resources: cacheItem, want: []string{"!refused", "ignores [[default_database]]"}}.imported(),
		"a group of two": example{
			resources: cacheItem + "; " + databaseHead + "{geoReplication: {groupNickname: g, linkedDatabases: [{id: {ref: db}}, {id: other}]}}}",
			want:      []string{"geo_replication_group_name=g", "note: properties.geoReplication.linkedDatabases is left out"},
		}.imported(),
		"a first pool behind its cluster": example{
			resources: clusterHead + "kubernetesVersion: '1.34', agentPoolProfiles: [{name: a, mode: System, orchestratorVersion: '1.33'}]}}",
			want:      []string{"default_node_pool.orchestrator_version=1.33"},
		}.imported(),
		"a stopped cluster": example{
			resources: clusterHead + "agentPoolProfiles: [{name: a, mode: System, count: 0, enableAutoScaling: true, minCount: 1, maxCount: 3}]}}",
			want:      []string{"default_node_pool.min_count=1", "!node_count="},
		}.imported(),
		"an autoscaler that is off": newCluster("workloadAutoScalerProfile: {keda: {enabled: false}}", "keda_enabled=false").imported(),
	})
}

func TestAddOns(t *testing.T) {
	const mesh = "serviceMeshProfile: {mode: Istio, istio: {revisions: [asm-1-28], components: {ingressGateways: "
	run(t, map[string]example{
		"keys in the portal's spelling": newCluster("addonProfiles: {azurePolicy: {enabled: true}, aciconnectorlinux: {enabled: true, config: {subnetname: s}}}",
			"azure_policy_enabled=true", "aci_connector_linux.subnet_name=s"),
		"one add-on in two spellings": newCluster("addonProfiles: {azurePolicy: {enabled: true}, azurepolicy: {enabled: true}}", "refused"),
		"a gateway with no place":     newCluster("addonProfiles: {ingressApplicationGateway: {enabled: true}}", "refused"),
		"the gateway that Azure made": newCluster("addonProfiles: {ingressApplicationGateway: {enabled: true, config: {subnetCIDR: 10.2.0.0/24, effectiveApplicationGatewayId: x}}}",
			"ingress_application_gateway.subnet_cidr=10.2.0.0/24").imported(),
		"one of Istio's gateways": newCluster(mesh+"[{mode: External, enabled: true}]}}}", "external_ingress_gateway_enabled=true", "!internal_ingress"),
		"two of one mode":         newCluster(mesh+"[{mode: External, enabled: true}, {mode: External, enabled: false}]}}}", "refused"),
	})
}
