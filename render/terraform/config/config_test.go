package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"azwiz/forms/value"
	"azwiz/render/terraform/config"
)

// load reads a folder that is written as a txtar archive, whose comment is main.tf.
func load(t testing.TB, archive string, in config.Input) (*config.Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	parsed := txtar.Parse([]byte(archive))
	for _, file := range append(parsed.Files, txtar.File{Name: "main.tf", Data: parsed.Comment}) {
		if err := os.MkdirAll(filepath.Dir(file.Name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file.Name, file.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if in.Path == "" {
		in.Path, in.IsDir = ".", true
	} else {
		in.Text, _ = os.ReadFile(in.Path)
	}
	c, err := config.Load(in)
	if err != nil {
		return nil, err
	}
	for _, i := range c.Instances {
		i.Arguments()
	}
	return c, c.Err()
}

// summary lists each instance of the type "probe" with its arguments, one a line.
func summary(t *testing.T, archive string, in config.Input) string {
	t.Helper()
	c, err := load(t, archive, in)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, i := range c.Instances {
		if i.Type() == "probe" {
			lines = append(lines, i.Address+" "+string(i.Arguments().JSON()))
		}
	}
	return strings.Join(lines, "\n")
}

const surroundings = `
variable "text" { type = string }
variable "any" {}
variable "secret" {
  default   = "LEAK"
  sensitive = true
}
variable "pool" {
  type    = object({ size = optional(string, "D4"), zones = optional(list(string)), max = number })
  default = { max = "3" }
}
locals {
  subnet = azurerm_subnet.many["a"].id
  key    = azurerm_kubernetes_cluster.one.kubelet_identity[0].object_id
  circle = local.circle
  mixed  = { known = 1, failing = "a" + 1 }
}
resource "azurerm_kubernetes_cluster" "one" {
  name     = "aks"
  location = "West Europe"
  default_node_pool { vnet_subnet_id = local.subnet }
}
resource "azurerm_subnet" "many" {
  for_each = toset(["a", "b"])
  name     = "snet-${each.key}"
}
resource "azurerm_subnet" "none" { count = 0 }
resource "random_password" "made" { result = "LEAK" }
data "azurerm_subnet" "found" { name = "nodes" }
-- pools.yaml --
gpu: {max: 4}
-- key.pem --
LEAK
`

func TestExpressions(t *testing.T) {
	const unknown = "unknown"
	subnetA := `{"ref":"azurerm_subnet.many[\"a\"]","get":"id"}`
	for expr, want := range map[string]string{
		`var.pool`:        `{"max":3,"size":"D4","zones":null}`,
		`var.text`:        `{"expr":"var.text"}`,
		`"x-${var.text}"`: `{"expr":"\"x-${var.text}\""}`,
		`[1, var.any]`:    `[1,{"expr":"var.any"}]`,
		`local.mixed`:     `{"failing":{"expr":"\"a\" + 1"},"known":1}`,
		`0.1 + 0.2`:       `0.3`,

		`local.subnet`:                                                       subnetA,
		`true ? local.subnet : null`:                                         subnetA,
		`coalesce(null, local.subnet)`:                                       subnetA,
		`try(local.subnet, null)`:                                            subnetA,
		`lookup({ k = local.subnet }, "k", "")`:                              subnetA,
		`[for s in azurerm_subnet.many : s.id][0]`:                           subnetA,
		`merge({ a = 1 }, { k = local.subnet }).k`:                           subnetA,
		`azurerm_kubernetes_cluster.one.default_node_pool[0].vnet_subnet_id`: subnetA,
		`local.key`:                                  `{"ref":"azurerm_kubernetes_cluster.one","get":"kubelet_identity[0].object_id"}`,
		`data.azurerm_subnet.found.id`:               `{"ref":"data.azurerm_subnet.found","get":"id"}`,
		`data.azurerm_subnet.found.name`:             `"nodes"`,
		`azurerm_kubernetes_cluster.one.location`:    `"westeurope"`,
		`values(azurerm_subnet.many)[*].name`:        `["snet-a","snet-b"]`,
		`local.subnet != null`:                       `true`,
		`try(azurerm_subnet.none[0].id, "fallback")`: `"fallback"`,
		`try(var.pool.missing, "fallback")`:          `"fallback"`,
		`can(regex("^a", "b"))`:                      `false`,

		`length("née") + length({ a = 1 }) + length([var.any])`: `5`,
		`coalesce("", "b")`:                             `"b"`,
		`replace("a-b.c", "/[-.]/", "")`:                `"abc"`,
		`replace("a.b", ".", "/")`:                      `"a/b"`,
		`[sum([1, "2"]), index(["a", "b"], "b")]`:       `[3,1]`,
		`[alltrue([]), anytrue([var.any, true])]`:       `[true,true]`,
		`[one([]), one(["a"])]`:                         `[null,"a"]`,
		`cidrsubnet("10.1.0.0/16", 8, 2)`:               `"10.1.2.0/24"`,
		`cidrhost("10.1.0.0/16", 10)`:                   `"10.1.0.10"`,
		`cidrnetmask("172.16.0.0/12")`:                  `"255.240.0.0"`,
		`cidrsubnets("10.1.0.0/16", 4, 4, 8, 4)`:        `["10.1.0.0/20","10.1.16.0/20","10.1.32.0/24","10.1.48.0/20"]`,
		`yamldecode(file("${path.module}/pools.yaml"))`: `{"gpu":{"max":4}}`,

		// Nothing is decided by what only a provider, the state or the clock could tell.
		`"${local.subnet}/more"`:    unknown,
		`upper(local.subnet)`:       unknown,
		`var.text == ""`:            unknown,
		`contains(["a"], var.text)`: unknown,
		`"${azurerm_kubernetes_cluster.one.sku_tier == "Free"}"`:                     unknown,
		`upper(try(azurerm_kubernetes_cluster.one.fqdn, "fallback"))`:                unknown,
		`upper(try(azurerm_kubernetes_cluster.one.default_node_pool[0].os_sku, ""))`: unknown,
		`lookup(azurerm_kubernetes_cluster.one, "fqdn", "fallback")`:                 unknown,
		`can(azurerm_kubernetes_cluster.one["fqdn"])`:                                unknown,
		`try(timestamp(), "fallback")`:                                               unknown,
		`provider::azapi::build_resource_id("a")`:                                    unknown,
		`terraform.workspace`:                                                        unknown,
		`local.circle`:                                                               unknown,
		`local.undeclared`:                                                           unknown,
		`"a-${null}"`:                                                                unknown,
		`cidrsubnet("10.1.0.0/16", 2, 9)`:                                            unknown,

		`var.secret`:                         unknown,
		`"x${var.secret}"`:                   unknown,
		`upper(sensitive("LEAK"))`:           unknown,
		`file("key.pem")`:                    unknown,
		`upper(random_password.made.result)`: unknown,
	} {
		got := summary(t, "resource \"probe\" \"p\" {\n  v = "+expr+"\n}\n"+surroundings, config.Input{})
		got = strings.TrimSuffix(strings.TrimPrefix(got, `probe.p {"v":`), "}")
		if want == unknown && strings.HasPrefix(got, `{"expr":`) && !strings.Contains(got, "LEAK") {
			continue
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", expr, got, want)
		}
	}
}

func TestConfigurations(t *testing.T) {
	for name, c := range map[string]struct {
		archive, want string
		in            config.Input
	}{
		"the last source of a variable wins": {archive: `
variable "a" { default = "default" }
variable "b" { default = "default" }
variable "c" { default = "default" }
variable "d" { default = "default" }
variable "e" { type = list(number) }
resource "probe" "p" { v = [var.a, var.b, var.c, var.d, var.e] }
-- terraform.tfvars --
b = "standard"
c = "standard"
d = "standard"
-- a.auto.tfvars.json --
{"c": "${automatic}", "d": "automatic"}
-- prod.tfvars --
d = "flag"
`, in: config.Input{VarFiles: []string{"prod.tfvars"}, Environ: []string{"TF_VAR_a=environment", "TF_VAR_b=environment", "TF_VAR_e=[1]"}},
			want: `probe.p {"v":["environment","standard","${automatic}","flag",[1]]}`},
		"OpenTofu leaves out a block that is not enabled": {archive: `
resource "probe" "off" {
  lifecycle { enabled = 1 > 2 }
}
resource "probe" "on" {
  v = probe.off == null
  lifecycle { enabled = true }
}
-- more.tf.json --
{"resource": {"probe": {"json": {"lifecycle": {"enabled": false}}}}}
`, want: `probe.on {"v":true}`},
		"a secret from a variable file is unknown": {archive: `
variable "admin_password" {}
resource "probe" "p" { v = var.admin_password }
-- terraform.tfvars --
admin_password = "LEAK"
`, want: `probe.p {"v":{"expr":"var.admin_password"}}`},
		"count and for_each": {archive: `
variable "n" {}
resource "probe" "a" {
  count = 2
  v     = count.index
}
resource "probe" "b" {
  for_each = { "x y" = 1 }
  v        = "${each.key}${each.value}"
}
resource "probe" "c" {
  count = var.n
  v     = count.index
}`, want: `probe.a[0] {"v":0}
probe.a[1] {"v":1}
probe.b["x y"] {"v":"x y1"}
probe.c[*] {"v":{"expr":"count.index /* probe.c[*] */"}}`},
		"dynamic blocks": {archive: `
variable "unknown" {}
resource "probe" "p" {
  rule { n = 0 }
  dynamic "rule" {
    for_each = [1, 2]
    iterator = it
    content { n = it.value }
  }
  dynamic "absent" {
    for_each = null[*]
    content {}
  }
  dynamic "open" {
    for_each = var.unknown
    content {}
  }
  lifecycle { prevent_destroy = true }
}`, want: `probe.p {"rule":[{"n":0},{"n":1},{"n":2}],"open":{"expr":"dynamic \"open\" for var.unknown"}}`},
		"modules that use each other's outputs": {archive: `
module "a" {
  source = "./m"
  own    = "A"
  other  = module.b["k"].own
}
module "b" {
  source   = "./m"
  for_each = toset(["k"])
  own      = null
  other    = module.a.id
}
-- m/main.tf --
variable "own" {
  default  = "B"
  nullable = false
}
variable "other" { type = string }
resource "probe" "p" { v = var.other }
resource "azurerm_subnet" "s" {}
output "own" { value = var.own }
output "id" { value = azurerm_subnet.s.id }
`, want: `module.a.probe.p {"v":"B"}
module.b["k"].probe.p {"v":{"ref":"module.a.azurerm_subnet.s","get":"id"}}`},
		"overrides": {archive: `
locals { n = 1 }
resource "probe" "p" {
  a = local.n
  b = 1
  rule { x = 1 }
}
-- a_override.tf --
locals { n = 2 }
resource "probe" "p" {
  b = 3
  rule { y = 1 }
}
`, want: `probe.p {"a":2,"b":3,"rule":[{"y":1}]}`},
		"JSON syntax": {archive: `
-- x.tf.json --
{"variable": {"v": {"type": "list(number)", "default": ["1"]}},
 "resource": {"probe": {"p": {"//": "a comment", "count": 1, "name": "n${var.v[0]}", "tags": {"a": "$${b}"},
   "outer": {"dynamic": {"rule": {"for_each": "${var.v}", "content": {"n": "${rule.value}"}}}}}}}}
`, want: `probe.p[0] {"name":"n1","tags":{"a":"${b}"},"outer":[{"rule":[{"n":1}]}]}`},
		"one file has its folder at hand, whatever else is wrong there": {archive: `
resource "probe" "p" { v = var.size }
-- a.tf --
variable "size" { broken
-- b.tf --
variable "size" { default = "D4" }
resource "probe" "p" { v = "namesake" }
resource "probe" "other" {}
`, in: config.Input{Path: "main.tf"}, want: `probe.p {"v":"D4"}`},
		"a byte order mark and Windows line ends": {archive: "\ufeffresource \"probe\" \"p\" {\r\n  v = 1\r\n}\r\n", want: `probe.p {"v":1}`},
	} {
		t.Run(name, func(t *testing.T) {
			if got := summary(t, c.archive, c.in); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	var doubling strings.Builder
	doubling.WriteString("resource \"probe\" \"p\" { v = local.a40 }\nlocals {\n  a0 = 1\n")
	for i := range 40 {
		fmt.Fprintf(&doubling, "  a%d = [local.a%d, local.a%[2]d]\n", i+1, i)
	}
	for archive, want := range map[string]string{
		`resource "probe" "p" { count = 1e12 }`: "main.tf:1: the configuration expands to more than the limit",
		`resource "probe" "p" { v = [for a in range(1000) : [for b in range(1000) : [for c in range(1000) : 1 if false]]] }`: "main.tf:1: the expressions produce more than the limit",
		doubling.String() + "}":                                                "the expressions produce more than the limit",
		`module "self" { source = "./" }`:                                      "main.tf:1: modules call modules more than 32 levels deep",
		"locals { a = " + strings.Repeat("[", 100_000):                         "main.tf:1: brackets are nested",
		"\nresource \"probe\" \"p\" {\n  v = \n}":                              "main.tf:3: Invalid expression",
		"# pools\rresource \"probe\" \"p\" {}\r":                               "main.tf:1: the lines end in a carriage return alone",
		"-- terraform.tfvars --\n# prod\ra = 1\r":                              "terraform.tfvars:1: the lines end in a carriage return alone",
		`resource "probe" {}`:                                                  "main.tf:1: a resource block takes 2 label(s)",
		"resource \"probe\" \"p\" {}\n-- a.tf --\nresource \"probe\" \"p\" {}": "main.tf:1: probe.p is declared twice; the other is at a.tf:1",
		"-- terraform.tfvars --\na =\u00a0\"LEAK\"":                            "terraform.tfvars:1: Invalid character U+00A0 in column 4",
		"locals {\n  a = \u201cb\u201d\n}":                                     "main.tf:2: Invalid character U+201C in column 7: \"Curly quotes\"",
		"-- terraform.tfvars --\na = \"\\LEAK\"":                               "terraform.tfvars:1: Invalid escape sequence in column 6",
		"-- terraform.tfvars.json --\n{\"a\": LEAK}":                           "terraform.tfvars.json:1: Invalid JSON keyword",
		"variable \"n\" { type = number }\nresource \"probe\" \"p\" { v = var.n }\n-- terraform.tfvars --\n\nn = \"LEAK\"": "terraform.tfvars:2: the value of n does not fit its type",
	} {
		_, err := load(t, archive, config.Input{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "LEAK") {
			t.Errorf("%.80s\n got %v\nwant %s", archive, err, want)
		}
	}
}

func TestALargeFileKeepsItsLinesAndItsHeredocs(t *testing.T) {
	for _, filler := range []string{"resource \"other\" \"r%d\" {\n  v = 1\n\n\n}\n", "resource \"other\" \"r%d\" {\n  v = <<X\n}\nX\n}\n"} {
		var text strings.Builder
		for i := range 1000 {
			fmt.Fprintf(&text, filler, i)
		}
		c, err := load(t, text.String()+"resource \"probe\" \"p\" { v = var.x }\n", config.Input{})
		if err != nil {
			t.Fatal(err)
		}
		if last := c.Instances[len(c.Instances)-1].Arguments().Member("v"); len(c.Instances) != 1001 || last.Line() != 5001 || last.Text != "var.x" {
			t.Errorf("%d instances, and the last has %s on line %d", len(c.Instances), last, last.Line())
		}
	}
}

func TestCommentsLiftRulesForTheirBlock(t *testing.T) {
	c, err := load(t, `
# azwiz:allow above, also-above because we must
resource "probe" "a" {
  v = "# azwiz:allow in-a-string" // azwiz:allow inside
} # azwiz:allow trailing
resource "probe" "b" {}
# azwiz:allow on-the-call
module "m" { source = "./m" }
-- m/main.tf --
resource "probe" "c" {}
`, config.Input{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]string{{"above", "also-above", "inside", "trailing"}, nil, {"on-the-call"}} {
		if got := c.Instances[i].Allow(); !slices.Equal(got, want) {
			t.Errorf("%s lifts %v, want %v", c.Instances[i].Address, got, want)
		}
	}
}

func TestAValueIsTracedToWhereItIsSet(t *testing.T) {
	c, err := load(t, `variable "pools" { type = map(object({ size = string })) }
module "pool" {
  source   = "./m"
  for_each = var.pools
  size     = each.value.size
}
-- m/main.tf --
variable "size" {}
resource "probe" "p" {
  labels = {
    fixed = "x"
    size  = var.size
  }
}
-- terraform.tfvars --
pools = {
  a = { size = "D2" }
  b = { size = "D4" }
}
`, config.Input{})
	if err != nil {
		t.Fatal(err)
	}
	second := c.Instances[1]
	place := func(at value.Range) string { return fmt.Sprintf("%s:%d", filepath.ToSlash(at.File()), at.Line()) }
	size := second.Arguments().At("labels.size")
	written, _ := second.Written(size.Range)
	if got := fmt.Sprint(place(size.Range), " ", written.Text, " ", written.Literal, " ", place(written.From)); got != "m/main.tf:5 var.size false terraform.tfvars:3" {
		t.Errorf("got %s", got)
	}
	if written, _ := second.Written(second.Arguments().At("labels.fixed").Range); !written.Literal {
		t.Errorf("%s is not taken for a literal", written.Text)
	}
}
