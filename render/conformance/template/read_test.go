package template

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"azwiz/forms/plan"
	"azwiz/render"
	"azwiz/render/conformance/corpus"
	"azwiz/render/internal/exporttest"
	"azwiz/render/source"
	"azwiz/render/template"
)

// useBicep puts the real compiler on PATH, offline.
func useBicep(t *testing.T) {
	command := bicepCommand(t)
	for _, setting := range command.Env {
		name, text, _ := strings.Cut(setting, "=")
		t.Setenv(name, text)
	}
	t.Setenv("PATH", filepath.Dir(command.Path)+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func readFile(path string, options source.Options) (*source.Source, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	in := source.Input{Path: path, Text: text, Types: exporttest.Engine().Types, Options: options}
	readers := template.Readers()
	return readers[slices.IndexFunc(readers, func(r *source.Reader) bool { return r.Claims(in) })].Read(in)
}

func expectReadBack(t *testing.T, target render.Target, bound *plan.Plan) {
	job, out := exporttest.Export(t, target, bound, render.Options{Project: true})
	dir := t.TempDir()
	exporttest.Write(t, dir, out.Files)
	home := job.Plan.Ordered()[0].Address
	read, err := readFile(filepath.Join(dir, out.Files[0].Name), source.Options{Subscription: home.Subscription, ResourceGroup: home.ResourceGroup})
	exporttest.Must(t, err)
	exporttest.ExpectSameResources(t, job.Plan, read.Document)
}

func TestARMReadsBack(t *testing.T) {
	for _, c := range corpus.All(t) {
		t.Run(c.Name, func(t *testing.T) { expectReadBack(t, arm, c.Plan) })
	}
}

func TestBicepReadsBack(t *testing.T) {
	useBicep(t)
	expectReadBack(t, bicep, exporttest.Composed(t, "existing-subnet"))
}

// In each file, a line that must get an error ends in a comment that names the resource.
var located = []render.File{
	{Name: "main.bicep", Text: `/* resource decoy 'A/b@1' = { */
param optional string = '''
} ' {
'''
@description('a } in text')
param size string
param extra object = {
  maxSurge: 'many' // second
}
var pools = [for name in ['a', 'b']: {
  name: name
  taints: [
    'ok=1:NoSchedule'
    'bad' // looped[0] looped[1]
  ]
}]
resource first 'Microsoft.ContainerService/managedClusters/agentPools@2024-09-01' = {
  name: 'aks/first'
  properties: { count: 1, vmSize: size } // first
}
module inner 'modules/pool.bicep' = [for i in (optional == '' ? [] : [0, 1]): if (i == 1) {
  name: 'inner${i}'
  params: {
    labels: {
      'a b': '${optional == '}' ? 'x' : 'y'}' // inner[1]/pool
    }
  }
}]
resource aks 'Microsoft.ContainerService/managedClusters@2024-09-01' existing = {
  name: 'aks'
  resource nested 'agentPools' = if (size != '') {
    name: 'nested'
    properties: {
      mode: size == ''
        ? 'System'
        : 'User'
      count: 1001 // aks::nested
    }
  }
}
resource looped 'Microsoft.ContainerService/managedClusters/agentPools@2024-09-01' = [
  for pool in pools: {
    parent: aks
    name: pool.name
    properties: {
      count: 1
      nodeTaints: pool.taints
    }
  }
]
// azwiz:allow pool-name
@description('lifted')
resource second 'Microsoft.ContainerService/managedClusters/agentPools@2024-09-01' = {
  name: 'aks/Second'
  properties: {
    count: 1
    upgradeSettings: extra
  }
}
`},
	{Name: "modules/pool.bicep", Text: `param labels object
param unused string?

resource pool 'Microsoft.ContainerService/managedClusters/agentPools@2024-09-01' = {
  name: 'aks/inner'
  properties: {
    count: 1
    nodeLabels: labels
    networkProfile: {
      allowedHostPorts: [for port in [70000]: {
        protocol: 'TCP'
        portStart: port // inner[1]/pool
        portEnd: 80
      }]
    }
  }
}
`},
	{Name: "main.bicepparam", Text: "using 'main.bicep'\nparam size = 'large'\n"},
}

func TestAFindingIsOnItsLineOfBicep(t *testing.T) {
	useBicep(t)
	dir := t.TempDir()
	exporttest.Write(t, dir, located)
	var want []string
	for _, file := range located {
		for i, line := range strings.Split(file.Text, "\n") {
			if _, names, found := strings.Cut(line, " // "); found {
				for name := range strings.FieldsSeq(names) {
					want = append(want, fmt.Sprintf("%s:%d %s", filepath.Join(dir, file.Name), i+1, name))
				}
			}
		}
	}
	slices.Sort(want)
	parameters := filepath.Join(dir, "main.bicepparam")
	for path, options := range map[string]source.Options{filepath.Join(dir, "main.bicep"): {Parameters: parameters}, parameters: {}} {
		read, err := readFile(path, options)
		exporttest.Must(t, err)
		bound, err := exporttest.Engine().Bind(read.Document)
		exporttest.Must(t, err)
		var got []string
		for f := range read.Check(bound.EachFinding()) {
			if f.Severity == plan.Error {
				got = append(got, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Resource))
			}
		}
		slices.Sort(got)
		if !slices.Equal(slices.Compact(got), want) {
			t.Errorf("%s:\n got %q\nwant %q", path, got, want)
		}
	}
}

func TestBicepRestoresNothing(t *testing.T) {
	useBicep(t)
	dir := t.TempDir()
	exporttest.Write(t, dir, []render.File{{Name: "main.bicep", Text: "module m 'br:localhost/module:v1' = { name: 'm' }\n"}})
	if _, err := readFile(filepath.Join(dir, "main.bicep"), source.Options{}); err == nil || !strings.Contains(err.Error(), "run `bicep restore`") {
		t.Errorf("got %v", err)
	}
}

// Bicep has types for the API version at which an export declares the scope of a role.
func TestScopesOutsideTheCatalogHaveRealVersions(t *testing.T) {
	var b batch
	for _, scope := range []string{
		"ContainerRegistry/registries", "KeyVault/vaults", "Compute/diskEncryptionSets", "Network/dnsZones", "Network/routeTables", "Storage/storageAccounts",
	} {
		bound := exporttest.ParseWithKinds(t, `{azwiz: 1, resourceGroup: rg, resources: [{type: Microsoft.Authorization/roleAssignments,
			parent: Microsoft.`+scope+`/outside, name: `+exporttest.Caller+`, properties: {principalId: {caller: objectId}, roleDefinitionId: /providers/Microsoft.Authorization/roleDefinitions/`+exporttest.Caller+`}}]}`)
		_, out := exporttest.Export(t, bicep, bound, render.Options{})
		b.add(t, scope, out.Files, func(t *testing.T, built compilation) { expectOnly(t, built) })
	}
	b.run(t)
}
