package terraform

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"azwiz/azure/sandbox"
	"azwiz/forms/plan"
	"azwiz/render"
	"azwiz/render/conformance/corpus"
	"azwiz/render/internal/exporttest"
	"azwiz/render/source"
	"azwiz/render/terraform/folder"
)

// edited gives, for a resource, edits that are each one or more PATH=VALUE.
func edited() map[string][]string {
	const shared = "/subscriptions/" + sandbox.Subscription + "/resourceGroups/rg-shared/providers/"
	const first = "properties.agentPoolProfiles[0]."
	return map[string][]string{
		"{type: Microsoft.ContainerService/managedClusters/agentPools, parent: aks, name: web, properties: {vmSize: Standard_D4ds_v5, count: 2, osSKU: Ubuntu}}": {
			"name=other", "properties.count=3", "properties.vmSize=Standard_D8ds_v5", "properties.osSKU=AzureLinux", "properties.mode=System", "properties.maxPods=50",
			"properties.availabilityZones=1", "properties.osDiskType=Ephemeral", "properties.enableFIPS=true", "properties.scaleDownMode=Deallocate", "properties.nodeLabels.a=b",
			"properties.kubeletConfig.podMaxPids=500", "properties.upgradeSettings.maxSurge=2", "properties.upgradeSettings.undrainableNodeBehavior=Cordon",
			"properties.scaleSetPriority=Spot properties.upgradeSettings=", "properties.proximityPlacementGroupID=" + shared + "Microsoft.Compute/proximityPlacementGroups/near",
			"properties.upgradeSettings.drainTimeoutInMinutes=0", "properties.vmSize=Standard_NC4as_T4_v3",
		},
		"{type: Microsoft.ContainerService/managedClusters, name: aks, location: westeurope, identity: {type: SystemAssigned}, properties: {dnsPrefix: aks, oidcIssuerProfile: {enabled: true}, " +
			"networkProfile: {networkPlugin: azure, networkPluginMode: overlay}, agentPoolProfiles: [{name: system, mode: System, vmSize: Standard_D4ds_v5, count: 3}]}}": {
			"location=northeurope", "sku.tier=Standard", "properties.dnsPrefix=other", "properties.oidcIssuerProfile.enabled=false", "properties.nodeResourceGroup=rg-nodes",
			"properties.apiServerAccessProfile.enablePrivateCluster=true", "properties.networkProfile.networkDataplane=cilium", "properties.networkProfile.podCidr=10.100.0.0/16",
			"properties.networkProfile.serviceCidr=10.5.0.0/16 properties.networkProfile.dnsServiceIP=10.5.0.10", "properties.networkProfile.outboundType=managedNATGateway",
			"properties.networkProfile.loadBalancerProfile.managedOutboundIPs.count=2", "properties.autoUpgradeProfile.upgradeChannel=patch", "properties.addonProfiles.azurepolicy.enabled=true",
			first + "name=other", first + "vmSize=Standard_D8ds_v5", first + "count=4", first + "nodeTaints=CriticalAddonsOnly=true:NoSchedule",
			first + "proximityPlacementGroupID=" + shared + "Microsoft.Compute/proximityPlacementGroups/near",
		},
		"{type: Microsoft.Network/publicIPAddresses, name: ip, location: westeurope, properties: {publicIPAllocationMethod: Static}}": {
			"zones=1", "sku.name=StandardV2", "properties.idleTimeoutInMinutes=10", "tags.a=b",
		},
	}
}

func TestAnEditReplacesWhatTheProviderReplaces(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	var cases []corpus.Case
	edits := map[string]string{}
	for resource, variants := range edited() {
		for _, edit := range variants {
			name := fmt.Sprint("edit-", len(cases))
			text := fmt.Sprintf("azwiz: 1\nsubscription: %s\nresourceGroup: rg-%s\nresources: [%s]", sandbox.Subscription, name, resource)
			cases, edits[name] = append(cases, corpus.Case{Name: name, Plan: exporttest.ParseWithKinds(t, text)}), edit
			seed(t, s, cases[len(cases)-1])
		}
	}
	w := newBatch(t, s, cases, withAzurerm, render.Options{})
	w.apply()
	effects := map[string]string{}
	for name, edit := range edits {
		effects[name] = editModule(t, filepath.Join(w.dir, name), edit)
	}
	for _, c := range w.bound() {
		name := strings.Split(c.Address, ".")[1]
		replaced := slices.Contains(c.Change.Actions, "delete")
		if slices.Contains(c.Change.Actions, "no-op") || replaced != strings.Contains(effects[name], "destroys") {
			t.Errorf("for %s the provider would %v, but azwiz says: %s", edits[name], c.Change.Actions, effects[name])
		}
	}
}

// editModule makes an edit to the one resource in a folder, and returns what azwiz says of its effects.
func editModule(t *testing.T, dir, edit string) string {
	t.Helper()
	module, err := folder.Open(exporttest.Engine(), dir, source.Options{})
	exporttest.Must(t, err)
	doc := module.Document().Clone()
	bound, err := exporttest.Engine().Bind(module.Document())
	exporttest.Must(t, err)
	for assignment := range strings.FieldsSeq(edit) {
		path, text, _ := plan.CutAssignment(assignment)
		n := bound.Resources[0].At(path)
		v, err := n.Parse(text)
		exporttest.Must(t, err)
		doc.Resources[0].Values.Delete(n.Path())
		if v != nil {
			exporttest.Must(t, doc.Resources[0].Values.Set(n.Path(), v))
		}
	}
	change, err := module.Preview(doc)
	if err != nil {
		t.Fatalf("%s: %v", edit, err)
	}
	exporttest.Must(t, change.Apply())
	return strings.Join(change.Effects, " ")
}
