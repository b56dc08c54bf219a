package reader_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"azwiz/forms/files"
	"azwiz/forms/plan"
	"azwiz/render/azurerm"
	"azwiz/render/internal/exporttest"
	"azwiz/render/source"
	"azwiz/render/terraform/reader"
)

func read(tb testing.TB, language *source.Reader, text string) (*source.Source, *plan.Plan) {
	tb.Helper()
	in := source.Input{Path: files.Stdin, Text: []byte(text), Types: exporttest.Engine().Types}
	if !language.Claims(in) {
		tb.Fatalf("this is not taken for %s:\n%s", language.Language, text)
	}
	read, err := language.Read(in)
	exporttest.Must(tb, err)
	read.Reader = language
	bound, err := in.Types.Bind(read.Document)
	exporttest.Must(tb, err)
	return read, bound
}

func check(tb testing.TB, code string) plan.Findings {
	tb.Helper()
	read, bound := read(tb, reader.Configuration(), code)
	return slices.Collect(read.Check(bound.EachFinding()))
}

func describe(findings plan.Findings) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%d: %s: %s %s [%s] %s %s", f.Line, f.Severity, f.Resource, f.Path, f.Rule, f.Message, f.Fix))
	}
	return strings.Join(lines, "\n")
}

// pool is a pool with some more lines, the first of which is line 2.
func pool(name, lines string) string {
	return fmt.Sprintf("resource \"azurerm_kubernetes_cluster_node_pool\" %q {\n%s\n  name = %[1]q\n  kubernetes_cluster_id = var.cluster\n}\n", name, lines)
}

const variables = `
variable "cluster" { type = string }
variable "unknown" {}
variable "secret" {
  default   = "LEAK value"
  sensitive = true
}
`

func azapiPool(body string) string {
	return `resource "azapi_resource" "p" {
  body = ` + body + `
  type = "Microsoft.ContainerService/managedClusters/agentPools@2025-10-01"
  name = "p"
  parent_id = var.cluster
}`
}

func TestFindings(t *testing.T) {
	const fits = "vm_size = \"Standard_D4ds_v5\"\nnode_count = 2\n"
	for name, c := range map[string]struct{ code, want string }{
		"in azurerm's words": {pool("p", "os_disk_type = \"Ephemeral\"\nvm_size = \"Standard_D4s_v5\"\nnode_count = 2"),
			"2: error: azurerm_kubernetes_cluster_node_pool.p os_disk_type [ephemeral-fit] Standard_D4s_v5 has no local disk that can hold an ephemeral OS disk. Set os_disk_type to Managed"},
		"in the words of azurerm 3":  {pool("p", "max_count = 1\nmin_count = 2\nenable_auto_scaling = true\nvm_size = \"Standard_D4ds_v5\""), "min_count"},
		"a setting with no argument": {pool("p", "linux_os_config { swap_file_size_mb = 100 }\n"+fits), "Add a kubelet_config block"},
		"an entry of a map":          {pool("p", "node_labels = {\n a = \"fine\"\n b = \"not fine\"\n}\n"+fits), "4: error"},
		"where a value is set":       {pool("p", "max_pods = local.pods\n"+fits) + "locals {\n pods = 9\n}", "The value comes from -:10."},
		"a missing argument":         {pool("p", "auto_scaling_enabled = true\nmin_count = 1\nvm_size = var.unknown"), "1: error: azurerm_kubernetes_cluster_node_pool.p max_count"},
		"a slip of the pen":          {pool("p", "os_disk_typ = 1\nmax_pdos = 30\n"+fits), "3: error: azurerm_kubernetes_cluster_node_pool.p max_pdos [unknown-argument]"},
		"azapi":                      {azapiPool("{ properties = {\n maxPods = 9, count = 2, mode = null, vmSize = var.unknown } }"), "3: error: azapi_resource.p body.properties.maxPods"},
		"azapi 1":                    {azapiPool("jsonencode({ properties = {\n maxPods = 9, count = 2, vmSize = var.unknown } })"), "3: error: azapi_resource.p body.properties.maxPods"},
		"a block that may not exist": {pool("p", "max_pods = 9\ncount = var.unknown\n"+fits), "2: error: azurerm_kubernetes_cluster_node_pool.p[*] max_pods"},

		"an unknown size":     {pool("p", "os_disk_type = \"Ephemeral\"\nvm_size = var.unknown\nnode_count = 2"), ""},
		"an unknown switch":   {pool("p", "auto_scaling_enabled = var.unknown\nmin_count = 1\nmax_count = 3\n"+fits), ""},
		"an unknown block":    {pool("p", "priority = \"Spot\"\ndynamic \"upgrade_settings\" {\nfor_each = var.unknown\ncontent { max_surge = \"1\" }\n}\n"+fits), ""},
		"an unknown body":     {azapiPool("var.unknown"), ""},
		"a sensitive value":   {pool("p", "node_labels = { a = var.secret }\n"+fits), ""},
		"a module on its own": {pool("p", "auto_scaling_enabled = true\nmin_count = 1\nmax_count = var.most\nvm_size = var.unknown") + "variable \"most\" { default = null }", ""},
		"a lifted rule":       {pool("p", "max_pods = 300 # azwiz:allow range, max-pods\n"+fits), ""},
		"either of two pools": {pool("p", "count = var.unknown ? 1 : 0\n"+fits) + strings.Replace(pool("p", "count = var.unknown ? 0 : 1\n"+fits), `"p" {`, `"q" {`, 1), ""},
	} {
		t.Run(name, func(t *testing.T) {
			all := check(t, c.code+variables)
			got := describe(errorsAmong(all))
			if !strings.Contains(got, c.want) || c.want == "" && got != "" || strings.Contains(describe(all), "LEAK") {
				t.Errorf("want %q, got\n%s", c.want, describe(all))
			}
		})
	}
}

func TestWhatAnUpdateSetsAndWhatMayBeSecretAreUnknown(t *testing.T) {
	_, bound := read(t, reader.Configuration(), `
resource "azurerm_kubernetes_cluster" "c" {
  name = "aks"
  windows_profile { admin_password = "${var.unknown}-LEAK" }
}
resource "azapi_update_resource" "egress" {
  resource_id = azurerm_kubernetes_cluster.c.id
  body        = { properties = { networkProfile = { staticEgressGatewayProfile = { enabled = true } } } }
}`+variables)
	values := bound.Resources[0].Values
	if !values.At("properties.networkProfile.staticEgressGatewayProfile.enabled").Deferred() || strings.Contains(string(values.JSON()), "LEAK") {
		t.Errorf("got %s", values.JSON())
	}
}

func TestAzapiResourcesAreLinked(t *testing.T) {
	_, bound := read(t, reader.Configuration(), `
resource "azurerm_resource_group" "g" {
  name     = "rg"
  location = "westeurope"
}
resource "azapi_resource" "identity" {
  type      = "Microsoft.ManagedIdentity/userAssignedIdentities@2023-01-31"
  name      = "id"
  parent_id = azurerm_resource_group.g.id
  location  = azurerm_resource_group.g.location
}
resource "azapi_resource" "cluster" {
  type      = "Microsoft.ContainerService/managedClusters@2025-10-01"
  name      = "aks"
  parent_id = "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/other"
  identity {
    type         = "UserAssigned"
    identity_ids = [azapi_resource.identity.id]
  }
  sensitive_body = { properties = { windowsProfile = { adminPassword = "LEAK" } } }
}
resource "azurerm_kubernetes_cluster_node_pool" "p" {
  name                  = "p"
  kubernetes_cluster_id = azapi_resource.cluster.id
}
resource "azapi_resource" "unknown" { type = "Microsoft.Nothing/things@2020-01-01" }
`)
	group, identity, cluster, pool := bound.Resources[0], bound.Resources[1], bound.Resources[2], bound.Resources[3]
	if len(bound.Resources) != 4 || !slices.Contains(identity.Needs, group) || !slices.Contains(cluster.Needs, identity) || pool.Parent != cluster {
		t.Errorf("the links are not all there")
	}
	if got := pool.Address.ID(); !strings.HasPrefix(got, "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/other/") {
		t.Errorf("the pool is at %s", got)
	}
	if password := cluster.Values.At("properties.windowsProfile.adminPassword"); !password.Deferred() || strings.Contains(password.Text, "LEAK") {
		t.Errorf("the password is %s", password)
	}
}

func TestAnExportNeitherGuessesNorDrops(t *testing.T) {
	for _, c := range []struct{ lines, target, want string }{
		{"vm_size = var.unknown", "bicep", "-:2: azurerm_kubernetes_cluster_node_pool.p vm_size"},
		{"vm_size = var.unknown", "terraform", ""},
		{"vm_size = var.unknown", "yaml", ""},
		{"vm_size = format(var.unknown, count.index)\ncount = 1", "terraform", "p[0] vm_size"},
		{"count = var.unknown", "yaml", "p[*] has a count, a for_each or an enabled that is unknown"},
		{"from_the_future = true", "yaml", "-:2: azurerm_kubernetes_cluster_node_pool.p from_the_future"},
	} {
		read, bound := read(t, reader.Configuration(), pool("p", c.lines)+variables)
		if got := fmt.Sprint(read.Exportable(bound, c.target, false)); !strings.Contains(got, c.want) || c.want == "" && got != "<nil>" {
			t.Errorf("%s to %s: want %q, got %s", c.lines, c.target, c.want, got)
		}
	}
}

func BenchmarkPools(b *testing.B) {
	for _, count := range []int{1, 1000, 10_000} {
		var blocks, table strings.Builder
		for i := range count {
			blocks.WriteString(pool(fmt.Sprint("p", i), "  vm_size = \"Standard_D4ds_v5\"\n  auto_scaling_enabled = true\n  min_count = 1\n  max_count = 5\n  zones = [\"1\", \"2\"]\n  node_labels = { team = \"a\" }\n"))
			fmt.Fprintf(&table, "p%d = { size = \"Standard_D4ds_v5\" }\n", i)
		}
		loop := "variable \"pools\" {\n type = map(object({ size = string, nodes = optional(number, 2) }))\n default = {\n" + table.String() + "}\n}\n" +
			strings.Replace(pool("p", "for_each = var.pools\nvm_size = each.value.size\nnode_count = var.pools[each.key].nodes"), `name = "p"`, "name = each.key", 1)
		for name, code := range map[string]string{"blocks": blocks.String(), "for_each": loop} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					check(b, code+variables)
				}
			})
		}
	}
}

// Whatever stands in an argument, reading and checking end with findings or an error.
func FuzzArguments(f *testing.F) {
	for _, code := range []string{`null`, `[]`, `{}`, `[null]`, `{ a = null }`, `[{}]`, `[[1]]`, `true`, `1e999`, `-1`, `""`, `var.unknown`, `[var.unknown]`,
		`{ (var.unknown) = 1 }`, `toset([var.unknown])`, `azurerm_subnet.s`, `azurerm_subnet.s.id`, `[azurerm_subnet.s.x[0]]`, `each.value`, `1 / 0`, `module.m.x`} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		var text strings.Builder
		text.WriteString(variables + "resource \"azurerm_subnet\" \"s\" {}\n")
		for _, resourceType := range azurerm.Types() {
			for i, argument := range azurerm.Arguments(resourceType) {
				names := strings.Split(argument, ".")
				fmt.Fprintf(&text, "resource %q \"r%d\" {\n%s = %s\n%s", resourceType, i, strings.Join(names, " {\n"), code, strings.Repeat("}\n", len(names)))
			}
		}
		for i, argument := range []string{"name", "parent_id", "body", "location", "tags", "identity", "sensitive_body", "count", "for_each", "provider"} {
			for j, resourceType := range []string{"Microsoft.ContainerService/managedClusters@2025-10-01", "Microsoft.Resources/resourceGroups@2025-04-01"} {
				fmt.Fprintf(&text, "resource \"azapi_resource\" \"r%d_%d\" {\ntype = %q\n%s = %s\n}\n", i, j, resourceType, argument, code)
			}
		}
		in := source.Input{Path: files.Stdin, Text: []byte(text.String()), Types: exporttest.Engine().Types}
		read, err := reader.Configuration().Read(in)
		if err != nil {
			t.Skip(err)
		}
		bound, err := in.Types.Bind(read.Document)
		exporttest.Must(t, err)
		for finding := range read.Check(bound.EachFinding()) {
			if finding.Line == 0 {
				t.Fatalf("a finding has no place: %+v", finding)
			}
		}
	})
}

func TestAdviceNamesArgumentsAndBlocks(t *testing.T) {
	got := describe(check(t, `resource "azurerm_kubernetes_cluster" "c" {
  name                = "aks"
  resource_group_name = "rg"
  location            = "westeurope"
  dns_prefix          = "aks"
  identity { type = "SystemAssigned" }
  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D4ds_v5"
    node_count = 3
  }
}`))
	for _, want := range []string{"oms_agent [use-container-logs]", "azure_policy_enabled [use-azure-policy]", "azure_active_directory_role_based_access_control [use-entra]"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q, got\n%s", want, got)
		}
	}
	if strings.Contains(got, "properties.") || strings.Contains(got, "Profile") {
		t.Errorf("a name of ARM's is left in\n%s", got)
	}
}
