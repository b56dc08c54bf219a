package arcnodepool

import (
	"fmt"
	"strings"
	"testing"

	"azwiz/forms"
	"azwiz/forms/kinds/akscluster"
	"azwiz/forms/kinds/kindtest"
	"azwiz/forms/kinds/nexusnodepool"
)

var suite = kindtest.Suite{Kinds: []*forms.Kind{Kind()}, Answers: []string{"name=workers", "parent=arc-demo", "resourceGroup=rg"}}

func TestMain(m *testing.M) { suite.Main(m, akscluster.Kind(), nexusnodepool.Kind()) }

func TestKind(t *testing.T) { suite.Run(t) }

func TestRules(t *testing.T) {
	const autoscale = "properties.enableAutoScaling=true; properties.minCount=2; "
	suite.Rules(t, "", []kindtest.Example{
		{Set: "extendedLocation={type: CustomLocation, name: " + kindtest.CustomLocation[1:] + "}", Want: "warning resource-id extendedLocation.name"},
		{Set: "name=abc"},
		{Set: "name=ab", Want: "error pool-name name"},
		{Set: "name=Workers", Want: "error pool-name name"},
		{Set: "extendedLocation.name=" + kindtest.CustomLocation},

		{Set: "properties.osType=windows; properties.osSKU=Windows2022"},
		{Set: "properties.osType=Windows; properties.osSKU=Windows2019", Want: "error retired properties.osSKU"},
		{Set: "properties.osSKU=Ubuntu", Want: "error unknown-value properties.osSKU"},

		{Set: "properties.vmSize=standard_nc4_a16"},
		{Set: "properties.vmSize=Standard_D4s_v5", Want: "error arc-vm-size properties.vmSize"},
		{Set: "properties.vmSize=Standard_D2s_v3", Want: "error arc-vm-size properties.vmSize"},
		{Set: "properties.vmSize=Standard_NC16_L40S_1"},
		{Set: "properties.vmSize=Standard_NC64_L40S_4", Want: "warning arc-vm-size properties.vmSize"},
		{Set: "properties.count=64"},
		{Set: "properties.count=65", Want: "error arc-pool-size properties.count"},
		{Set: "properties.count=0", Want: "error arc-pool-size properties.count"},
		{Set: "properties.count=-1", Want: "error range properties.count"},

		{Set: "properties.minCount=2; properties.maxCount=4; properties.count=9"},
		{Set: autoscale + "properties.maxCount=2; properties.count=2"},
		{Set: autoscale + "properties.maxCount=1", Want: "error arc-autoscale-bounds properties.minCount"},
		{Set: autoscale + "properties.maxCount=65", Want: "error arc-pool-size properties.maxCount"},
		{Set: autoscale + "properties.maxCount=4; properties.count=1", Want: "warning arc-autoscale-bounds properties.count"},
		{Set: autoscale, Want: "error arc-autoscale-bounds properties.enableAutoScaling"},
		{Set: "properties.nodeLabels=kubernetes.io/role=edge", Want: "error reserved-label properties.nodeLabels"},
		{Set: "properties.nodeLabels=example.com/role=edge"},

		{Set: "properties.nodeLabels=example.com/tier=batch; properties.nodeTaints=gpu:NoExecute"},
		{Set: "properties.nodeLabels=tier=two words", Want: "error node-label properties.nodeLabels"},
		{Set: "properties.nodeTaints=sku=gpu", Want: "error node-taint properties.nodeTaints[0]"},
	})
}

func TestTable(t *testing.T) {
	const windows = "properties.osType=Windows; properties.osSKU=Windows2022; "
	suite.Table(t, table(), "", []kindtest.Breach{
		{Set: "properties.osSKU=Windows2022", Mend: "properties.osType={env: OS}"},
		{Set: windows + "properties.osSKU=cblmariner", Mend: "properties.osType=Linux"},
		{Set: "properties.osType=Windows", Mend: windows},
		{Set: windows + "properties.vmSize=Standard_NC32_L4_2", Mend: "properties.vmSize=Standard_D4s_v3"},
		{Set: windows + "properties.gpuCountPerNode=1", Mend: "properties.gpuCountPerNode=0"},
	})
}

func TestPoolsOfOneCluster(t *testing.T) {
	for _, test := range []struct {
		pools, nodes int
		want         string
	}{
		{16, 1, ""},
		{17, 1, "error arc-cluster-pools name"},
		{4, 50, ""},
		{4, 51, "error arc-cluster-pools properties.count"},
	} {
		file := "azwiz: 1\nresourceGroup: rg\nresources:\n"
		for i := range test.pools {
			file += fmt.Sprintf("- {type: %s, parent: arc, name: pool%d, properties: {count: %d}}\n", Type, i, test.nodes)
		}
		kindtest.Expect(t, suite.Check(t, file), test.want)
	}
}

func TestNextStepsTolerateTheTaint(t *testing.T) {
	steps := nextSteps(suite.Form(t, []string{"gpu"}).Main())
	if want := `{key: "sku", operator: Equal, value: "gpu", effect: "NoSchedule"}`; !strings.Contains(steps[len(steps)-1].Snippet, want) {
		t.Errorf("no %s in %+v", want, steps)
	}
}
