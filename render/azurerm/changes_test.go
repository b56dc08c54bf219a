package azurerm

import (
	"fmt"
	"strings"
	"testing"

	"azwiz/forms/value"
	"azwiz/render/internal/exporttest"
)

func TestChanges(t *testing.T) {
	const cache = "managed_redis.c: {name: cache, resource_group_name: rg, location: x, sku_name: Balanced_B5, default_database: [{}]}"
	for name, c := range map[string]struct {
		instances string
		// edits are PATH=VALUE, of the last resource.
		edits []string
		want  string
	}{
		"one value":           {poolArguments + "node_count: 1}", []string{"properties.count=3"}, "node_count=3"},
		"an old name":         {poolArguments + "enable_host_encryption: true, temporary_name_for_rotation: t}", []string{"properties.enableEncryptionAtHost=false"}, "enable_host_encryption=false rotates"},
		"a rotation":          {poolArguments + "vm_size: small}", []string{"properties.vmSize=large"}, "vm_size=large rotates; temporary_name_for_rotation=atmp"},
		"a removal":           {poolArguments + "node_taints: [a]}", []string{"properties.nodeTaints="}, "node_taints removed"},
		"inside a block":      {poolArguments + "upgrade_settings: [{max_surge: '1'}]}", []string{"properties.upgradeSettings.maxSurge=2"}, "upgrade_settings[0].max_surge=2"},
		"a new block":         {poolArguments + "}", []string{"properties.upgradeSettings.maxSurge=2"}, `upgrade_settings{}=[{max_surge: "2", drain_timeout_in_minutes: 30}]`},
		"a wrong value":       {poolArguments + "max_pods: -4, temporary_name_for_rotation: t}", []string{"properties.maxPods=30"}, "max_pods=30 rotates"},
		"a wrong value stays": {poolArguments + "max_pods: -4, node_count: 1}", []string{"properties.count=2"}, "node_count=2"},
		"a wrong value goes":  {poolArguments + "min_count: 4, node_count: 1}", []string{"properties.minCount="}, "min_count removed"},
		"an expression stays": {poolArguments + "priority: {expr: var.p}, auto_scaling_enabled: {expr: var.on}, min_count: 1, max_count: 2}", []string{"properties.mode=System"}, "mode=System"},
		"the autoscaler":      {poolArguments + "auto_scaling_enabled: true, min_count: 1, max_count: 5}", []string{"properties.minCount=3"}, "min_count=3"},
		"no argument":         {poolArguments + "}", []string{"properties.securityProfile.enableVTPM=true"}, "refused"},
		"one way only":        {clusterArguments + firstPool + ", oidc_issuer_enabled: true}", []string{"properties.oidcIssuerProfile.enabled=false"}, "oidc_issuer_enabled=false replaces"},
		"a second pool":       {clusterArguments + firstPool + "}", []string{"properties.agentPoolProfiles[1].name=b"}, "refused"},
		"the database's data": {cache, []string{"properties.clusteringPolicy=NoCluster"}, "default_database[0].clustering_policy=NoCluster replaces"},
		"a translated value":  {cache, []string{"properties.accessKeysAuthentication=Enabled"}, "default_database[0].access_keys_authentication_enabled=true"},
		"a retired cache":     {"redis_enterprise_cluster.c: {name: c, resource_group_name: rg, location: x, sku_name: Enterprise_E10-2}", []string{"sku.capacity=4"}, "sku_name=Enterprise_E10-4 replaces"},
		"a secret": {
			clusterArguments + firstPool + ", windows_profile: [{admin_username: me, admin_password: old}]}", []string{"properties.windowsProfile.adminPassword=new"}, "windows_profile[0].admin_password=new",
		},
		"Spot": {
			poolArguments + "upgrade_settings: [{max_surge: '1'}]}", []string{"properties.scaleSetPriority=Spot", "properties.upgradeSettings="},
			"priority=Spot replaces; eviction_policy=Delete replaces; node_taints=['" + SpotTaint + "']; node_labels={" + spotLabel + ": spot}; upgrade_settings{} removed",
		},
	} {
		t.Run(name, func(t *testing.T) {
			reading, before := read(t, c.instances)
			doc := before.Document.Clone()
			last := len(doc.Resources) - 1
			for _, edit := range c.edits {
				path, text, _ := strings.Cut(edit, "=")
				v, err := before.Resources[last].At(path).Parse(text)
				exporttest.Must(t, err)
				doc.Resources[last].Values.Delete(value.MustPath(path))
				if text != "" {
					exporttest.Must(t, doc.Resources[last].Values.Set(value.MustPath(path), v))
				}
			}
			after, err := exporttest.Engine().Bind(doc)
			exporttest.Must(t, err)
			changes, err := reading.Changes(before, after)
			if got := describeChanges(changes, err); got != c.want {
				t.Errorf("got %s (%v), want %s", got, err, c.want)
			}
		})
	}
}

func describeChanges(changes []Change, err error) string {
	if err != nil {
		return "refused"
	}
	var lines []string
	for _, change := range changes {
		line := change.Path.String()
		if change.Block {
			line += "{}"
		}
		if change.Value == nil {
			line += " removed"
		} else {
			line += fmt.Sprint("=", change.Value)
		}
		lines = append(lines, line+[]string{"", " rotates", " replaces"}[change.Effect])
	}
	return strings.Join(lines, "; ")
}
