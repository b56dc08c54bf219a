package create

import (
	"reflect"
	"strings"
	"testing"

	"azwiz/azure/azuretest"
)

func TestCompare(t *testing.T) {
	const spotTaint = `"kubernetes.azure.com/scalesetpriority=spot:NoSchedule"`
	for _, c := range []struct{ name, recipe, want, have, paths string }{
		{"Azure's additions", "node-pool", `{"count":2}`, `{"count":2,"maxPods":110,"osDiskType":"Ephemeral","tags":{"policy":"added"}}`, ""},
		{"another count", "node-pool", `{"count":2}`, `{"count":3}`, "count"},
		{"the autoscaler's count", "node-pool", `{"count":2,"enableAutoScaling":true}`, `{"count":3,"enableAutoScaling":true}`, ""},
		{
			"autoscaling that the file lacks", "node-pool", `{"count":3}`,
			`{"count":3,"enableAutoScaling":true,"minCount":1,"maxCount":9,"availabilityZones":["1","2","3"]}`, "enableAutoScaling minCount maxCount availabilityZones",
		},
		{"what is not Azure's choice", "node-pool", `{}`, `{"mode":"System","osSKU":"AzureLinux","maxPods":50,"upgradeSettings":{"maxSurge":"33%"}}`, "mode osSKU maxPods upgradeSettings.maxSurge"},
		{"empty text leaves only Azure's choice", "node-pool", `{"vmSize":"","podSubnetID":""}`, `{"vmSize":"Standard_D4s_v5","podSubnetID":"/subscriptions/a"}`, "podSubnetID"},
		{"a default switched off", "aks-cluster", `{}`, `{"storageProfile":{"diskCSIDriver":{"enabled":false}}}`, "storageProfile.diskCSIDriver.enabled"},
		{"add-ons", "aks-cluster", `{}`, `{"addonProfiles":{"omsagent":{"enabled":true},"azurepolicy":{"enabled":false}}}`, "addonProfiles.omsagent"},
		{"exceptions that Azure adds to a proxy", "aks-cluster", `{"httpProxyConfig":{"noProxy":["a"]}}`, `{"httpProxyConfig":{"noProxy":["konnectivity","a"]}}`, ""},
		{"another secret", "aks-cluster", `{"httpProxyConfig":{"httpProxy":"http://a:b@c"}}`, `{"httpProxyConfig":{"httpProxy":"http://a:x@c"}}`, "httpProxyConfig.httpProxy"},
		{"Nexus's first pools, changed since", "nexus-cluster", `{"initialAgentPoolConfigurations":[{"name":"a","count":1}]}`, `{"initialAgentPoolConfigurations":[]}`, ""},
		{"letter case", "node-pool", `{"mode":"user","vmSize":"standard_d4s_v5","vnetSubnetID":"/subscriptions/A"}`, `{"mode":"User","vmSize":"Standard_D4s_v5","vnetSubnetID":"/subscriptions/a"}`, ""},
		{"another size", "node-pool", `{"vmSize":"Standard_D4s_v5"}`, `{"vmSize":"Standard_D8s_v5"}`, "vmSize"},
		{"a minor version", "node-pool", `{"orchestratorVersion":"1.34"}`, `{"orchestratorVersion":"1.34.2"}`, ""},
		{"another version", "node-pool", `{"orchestratorVersion":"1.3"}`, `{"orchestratorVersion":"1.34.2"}`, "orchestratorVersion"},
		{"zero values left out", "node-pool", `{"enableFIPS":false,"nodeTaints":[],"osDiskSizeGB":0}`, `{"osDiskSizeGB":128}`, ""},
		{"a missing setting", "node-pool", `{"enableFIPS":true}`, `{"enableFIPS":null}`, "enableFIPS"},
		{"a number's spelling", "node-pool", `{"spotMaxPrice":-1}`, `{"spotMaxPrice":-1.0}`, ""},
		{"zones in any order", "node-pool", `{"availabilityZones":["1","2"]}`, `{"availabilityZones":["2","1"]}`, ""},
		{"a further zone", "node-pool", `{"availabilityZones":["1"]}`, `{"availabilityZones":["2","1"]}`, "availabilityZones"},
		{"Spot where the file has the default", "node-pool", `{}`, `{"scaleSetPriority":"Spot"}`, "scaleSetPriority"},
		{"Azure's own taint", "node-pool", `{"nodeTaints":["a=b:NoSchedule"]}`, `{"nodeTaints":[` + spotTaint + `,"a=b:NoSchedule"]}`, ""},
		{"only Azure's own taint", "node-pool", `{}`, `{"nodeTaints":[` + spotTaint + `]}`, ""},
		{"taints and labels that the file lacks", "node-pool", `{}`, `{"nodeTaints":["a=b:NoSchedule"],"nodeLabels":{"a":"b"}}`, "nodeTaints nodeLabels.a"},
		{"a further label", "node-pool", `{"nodeLabels":{"a":"b"}}`, `{"nodeLabels":{"a":"b","c":"d"}}`, "nodeLabels.c"},
		{"tags are plain text", "node-pool", `{"tags":{"note":"","appVersion":"1","location":"a b"}}`, `{"tags":{"note":"x","appVersion":"1.2","location":"ab"}}`, "tags.note tags.appVersion tags.location"},
		{"a pool added later", "aks-cluster", `{"agentPoolProfiles":[{"name":"a"}]}`, `{"agentPoolProfiles":[{"name":"b"},{"name":"a"}]}`, ""},
		{"a changed inline pool", "aks-cluster", `{"agentPoolProfiles":[{"name":"a","maxPods":30}]}`, `{"agentPoolProfiles":[{"name":"b"},{"name":"a","maxPods":50}]}`, "agentPoolProfiles[0].maxPods"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var paths []string
			for _, d := range compare(azuretest.Plan(t, c.recipe, "").Resources[0], azuretest.JSON(t, `{"properties":`+c.want+`}`), azuretest.JSON(t, `{"properties":`+c.have+`}`)).Differences {
				paths = append(paths, strings.TrimPrefix(d.Path, "properties."))
			}
			if got := strings.Join(paths, " "); got != c.paths {
				t.Errorf("differs at %q, want %q", got, c.paths)
			}
		})
	}
}

func TestARealDifferenceIsShownAndLeftAlone(t *testing.T) {
	m := newMachine(t)
	m.expect(azuretest.Plan(t, "redis dev", "sku.name=Balanced_B1"), "created created created")
	m.Change(azuretest.Providers+"Microsoft.Cache/redisEnterprise/trial", "location", `"West Europe"`)
	results := m.another().expect(azuretest.Plan(t, "redis dev", "sku.name=Balanced_B3"), "differs skipped skipped")
	if want := `"differences":[{"path":"sku.name","want":"Balanced_B3","have":"Balanced_B1"}]`; !strings.Contains(show(results), want) {
		t.Error(show(results))
	}
	m.expectWrites(3)
}

func TestWhatCannotBeComparedIsNamed(t *testing.T) {
	cluster := azuretest.Plan(t, "aks-cluster", "").Resources[0]
	got := compare(cluster,
		azuretest.JSON(t, `{"properties":{"windowsProfile":{"adminUsername":"me","adminPassword":"hunter2"}}}`),
		azuretest.JSON(t, `{"tags":{"policy":"added"},"properties":{"windowsProfile":{"adminUsername":"me"}}}`))
	want := Comparison{Gaps: []Gap{{"properties.windowsProfile.adminPassword", gapSecret}, {"tags.policy", gapTag}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
