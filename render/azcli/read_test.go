package azcli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"azwiz/forms/plan"
	"azwiz/render/internal/exporttest"
	"azwiz/render/source"
)

const add = "az aks nodepool add -g rg --cluster-name aks "

func input(path, script string) source.Input {
	return source.Input{Path: path, Text: []byte(script), Types: exporttest.Engine().Types}
}

func mustRead(t testing.TB, script string) *source.Source {
	t.Helper()
	s, err := read(input("add.sh", script))
	exporttest.Must(t, err)
	return s
}

// pools shows the name and the properties of each pool of a script.
func pools(t *testing.T, script string) string {
	t.Helper()
	var shown []string
	for _, r := range mustRead(t, script).Document.Resources {
		shown = append(shown, r.Values.Member("name").String()+" "+string(r.Values.Member("properties").JSON()))
	}
	return strings.ReplaceAll(strings.Join(shown, "; "), `"`, "")
}

// findings shows all but advice.
func findings(t *testing.T, s *source.Source) []string {
	t.Helper()
	bound, err := exporttest.Engine().Bind(s.Document)
	exporttest.Must(t, err)
	var shown []string
	for f := range s.Check(bound.EachFinding()) {
		if f.Severity != plan.Advice {
			shown = append(shown, fmt.Sprintf("%s:%d %s %s %s: %s %s", filepath.Base(f.File), f.Line, f.Severity, f.Path, f.Rule, f.Message, f.Fix))
		}
	}
	return shown
}

func TestEveryFlagOfAPoolIsInTheTable(t *testing.T) {
	types := exporttest.Engine().Types
	flags := newTable(types)
	for _, field := range types.Spec(poolType).Fields() {
		if field.Az != "" && field.AzCommand == "" && flags.byName[field.Az] == nil {
			t.Errorf("%s has the flag %s, which knownFlags lacks", field.Path, field.Az)
		}
	}
	for _, f := range flags.flags[:slices.Index(flags.flags, flags.byName["--no-wait"])] {
		if f.path == nil && f.name != sizesFlag {
			t.Errorf("no field has the flag %s", f.name)
		}
	}
}

func TestArguments(t *testing.T) {
	for line, want := range map[string]string{
		"-n a":                    "a {count:3}",
		"--name=a --node-count=1": "a {count:1}",
		"--nodepool-name a -c1 -s=Standard_D2_v5":               "a {vmSize:Standard_D2_v5,count:1}",
		"-na -ec2 --min 1 --max-c 4":                            "a {enableAutoScaling:true,minCount:1,maxCount:4,count:2}",
		"-n a -c 1 -c 2 -m 0 -k v1.35":                          "a {count:2,orchestratorVersion:1.35}",
		"-n a --pri spot --spot-max-price -1":                   "a {scaleSetPriority:Spot,spotMaxPrice:-1,count:3}",
		"-n a -z {1..3} -o none --no-wait":                      "a {availabilityZones:[1,2,3],count:3}",
		`-n a --tags a=b=c d "e=f g" --labels ""`:               "a {tags:{a:b=c,d:,e:f g},count:3}",
		`-n a --node-taints "a=b:NoSchedule, c=d:NoExecute"`:    "a {nodeTaints:[a=b:NoSchedule,c=d:NoExecute],count:3}",
		"-n a --allowed-host-ports 80/tcp,53-54/UDP":            "a {networkProfile:{allowedHostPorts:[{portStart:80,portEnd:80,protocol:TCP},{portStart:53,portEnd:54,protocol:UDP}]},count:3}",
		"-n a --node-public-ip-tags RoutingPreference=Internet": "a {networkProfile:{nodePublicIPTags:[{ipTagType:RoutingPreference,tag:Internet}]},count:3}",
		"-n a --enable-managed-gpu=true":                        "a {gpuProfile:{nvidia:{managementMode:Managed}},count:3}",
		"-n a --vm-sizes Standard_D4s_v5 -c 2":                  "a {type:VirtualMachines,virtualMachinesProfile:{scale:{manual:[{size:Standard_D4s_v5,count:2}]}}}",
		"-n a -s @size.txt --labels env=$ENV":                   "a {vmSize:{expr:@size.txt},nodeLabels:{env:{expr:$ENV}},count:3}",
		"-n <pool name> -c {{ count }}":                         "{expr: <pool name>} {count:{expr:{{ count }}}}",
	} {
		if got := pools(t, add+line); got != want {
			t.Errorf("%s:\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestShell(t *testing.T) {
	const unknown = "a {count:{expr:$N}}"
	for script, want := range map[string]string{
		"N=1\nADD -n a -c $N": "a {count:1}",
		"export P=x; declare -r N=$((1+1))\nADD -n \"${P}y\" -c $N": "xy {count:2}",
		"F='-n a -c 1'\nADD $F":                                       "a {count:1}",
		"f=(-n a); f+=(-c \"$N\")\nADD \"${f[@]}\"":                   `a {count:{expr:\$N\}}`,
		"for p in a b; do ADD -n $p; done":                            "a {count:3}; b {count:3}",
		"f() { local n=$1; ADD -n $n -c \"$2\"; }\nf a 1; f b 2":      "a {count:1}; b {count:2}",
		"f() { ADD \"$@\"; }\nf -n a":                                 "a {count:3}",
		"ID=$(ADD -n a --query id) || exit\nretry 3 ADD -n b | cat":   "a {count:3}; b {count:3}",
		"echo ADD -n a\n# ADD -n b\ncat <<E\nADD -n c\nE\nADD --help": "",
		"N=1; if x; then N=2; fi\nADD -n a -c $N":                     unknown,
		"N=1; x && N=2\nADD -n a -c $N":                               unknown,
		"N=1; if [ $N = 2 ]; then ADD -n a -c $N; fi":                 unknown,
		"N=1; case $N in 2) ADD -n a -c $N;; esac":                    unknown,
		"N=1; [[ $N = 2 ]] && continue\nADD -n a -c $N":               unknown,
		"N=1; [[ $N ]] || exit\nADD -n a -c $N":                       "a {count:1}",
		"N=1; while x; do ADD -n a -c $N; N=2; done":                  unknown,
		"N=1; . ./env\nADD -n a -c $N":                                unknown,
		"N=1; read -r N\nADD -n a -c $N":                              unknown,
		"N=1; ((N++))\nADD -n a -c $N":                                unknown,
		"N=$(touch ran)\nADD -n a -c $N":                              unknown,
		"N=${N:-1}\nADD -n a -c $N":                                   unknown,
		"N=<count>\nADD -n a -c $N":                                   unknown,
		"N=1 ADD -n a -c $N":                                          unknown,
		"N=1; f() { ADD -n a -c $N; }":                                unknown,
		"ADD \\\r\n -n a \\\r\n -c 1\r\n":                             "a {count:1}",
		"ADD `\n -n a `\n -c 1\n":                                     "a {count:1}",
		"```bash\nADD -n a\n```\n":                                    "a {count:3}",
		"me@box:~$ ADD \\\n> -n a\n{\n \"it's\": (\n$ ADD -n b\n":     "a {count:3}; b {count:3}",
	} {
		if got := pools(t, strings.ReplaceAll(script, "ADD", add)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", script, got, want)
		}
	}
}

func TestFindings(t *testing.T) {
	const size = " -s Standard_D4ds_v5"
	for lines, want := range map[string]string{
		"-n a": "",
		"-n a \\\n -e --min-count 5 --max-count 2":       "add.sh:2 error --min-count autoscale-range: The fewest nodes, 5, is more than the most, 2. Lower --min-count, or raise --max-count.",
		"-n a -e --min-count 0 --max-count 2":            "add.sh:1 error --node-count count-outside-range: az refuses to start with 3 nodes, which is outside the autoscaler's range. That is its default.",
		"-n a -e --min-count 0 --max-count $N":           "",
		"-n a --min-count 1":                             "add.sh:1 error --min-count",
		"-n a --spot-max-price 0.5":                      "add.sh:1 error --spot-max-price",
		"-n a --spot-max-price 0.5 --priority $P":        "",
		"-n a -e --min-count 1 $MORE":                    "",
		"-n a --min-count 1 -z 1 2 $MORE":                "",
		"-c 1":                                           "add.sh:1 error --name required: Name is required. Pass --name.",
		"-n a \\\n --node-cuont 1":                       "add.sh:2 error --node-cuont unknown-flag: az aks nodepool add has no flag --node-cuont. Did you mean --node-count?",
		"-n a --from-next-year 1":                        "add.sh:1 warning --from-next-year unknown-flag",
		"-n a --max 1":                                   "add.sh:1 error --max az-syntax: --max could mean",
		"-n a --enable-fips-image true":                  "add.sh:1 error --enable-fips-image az-syntax: --enable-fips-image takes no value",
		"-n a --node-taints a=b:NoSchedule c":            "add.sh:1 error --node-taints az-syntax: --node-taints takes one word",
		"-n a --labels a=b,c=d":                          "add.sh:1 error --labels az-syntax: --labels takes KEY=VALUE pairs",
		"-n a --max-pods":                                "add.sh:1 error --max-pods az-syntax: --max-pods needs a value",
		"-n a –zones 1":                                  "add.sh:1 error --name az-syntax: \"–zones\" starts with a typographic dash",
		"-c 1\n -n a":                                    "add.sh:1 error  az-syntax: The command ends here",
		"-c 1 \\ \n -n a":                                "add.sh:1 warning  az-syntax: A space follows",
		"-n a\n" + add + "-n a":                          "add.sh:2 warning --name duplicate-resource",
		"-n $A\n" + add + "-n $A":                        "",
		"-n a\n# azwiz:allow pool-name\n" + add + "-n B": "",
	} {
		got := findings(t, mustRead(t, add+lines+size))
		if want == "" && len(got) > 0 || want != "" && (len(got) != 1 || !strings.HasPrefix(got[0], want)) {
			t.Errorf("%q:\n got %q\nwant %q", lines, got, want)
		}
	}
}

func TestAConfigurationFileIsReadFromBesideTheScript(t *testing.T) {
	dir := t.TempDir()
	exporttest.Must(t, os.WriteFile(filepath.Join(dir, "kubelet.json"), []byte("{\n\"imageGcHighThreshold\": 101\n}"), 0o600))
	s, err := read(input(filepath.Join(dir, "add.sh"), add+"-n a --kubelet-config kubelet.json --linux-os-config absent.json"))
	exporttest.Must(t, err)
	if got := findings(t, s); len(got) != 1 || !strings.HasPrefix(got[0], "kubelet.json:2 error imageGcHighThreshold") {
		t.Errorf("got %q", got)
	}
	if len(s.Notes) != 1 || !strings.Contains(s.Notes[0], "absent.json") {
		t.Errorf("got the notes %q", s.Notes)
	}
}

func TestOtherCommandsAreCounted(t *testing.T) {
	s := mustRead(t, "az group create -n rg\nfor i in 1 2; do kubectl get nodes; done\n"+add+"-n a")
	if got, want := s.Summary(), "read 1 resource, and passed over 2 of other types (az group create, kubectl)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestClaims(t *testing.T) {
	for _, test := range []struct {
		path, text string
		want       bool
	}{
		{"setup.sh", "ls", true},
		{"-", "$ " + add + "-n a\n{\n  \"id\": \"/x\"\n}", true},
		{"-", "# " + add + "\nazwiz: 1", false},
		{"-", "azwiz: 1\nresources: [{tags: {by: " + add + "}}]", false},
		{"pool.yaml", add, false},
	} {
		if got := claims(input(test.path, test.text)); got != test.want {
			t.Errorf("%s with %q: got %t", test.path, test.text, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for script, want := range map[string]string{
		"#!/bin/sh\rls\r":                    "add.sh:1: the lines end in a carriage return alone",
		"ls\necho 'open":                     "add.sh:2: not a valid bash script",
		strings.Repeat("if ", 50_000):        "too deeply",
		strings.Repeat("#", largestScript+1): "limit of 2 MiB",
		strings.Repeat("for i in {1..99}; do ", 5) + ":" + strings.Repeat("; done", 5): "limit of 1000000 steps",
		"f() { f; f; f; f; f; f; }; f": "limit of 1000000 steps",
	} {
		if _, err := read(input("add.sh", script)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", script, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("N=1; f=(-z 1 \"$@\")\nfor p in a <b>; do " + add + "-n${p%x} \"${f[@]}\" --tags a=$N -ec2 `x` \\\n --vm-sizes=A; done")
	f.Fuzz(func(t *testing.T, script string) {
		if s, err := read(input(filepath.Join(t.TempDir(), "add.sh"), script)); err == nil {
			findings(t, s)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	var script strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&script, "%s \\\n  -n p%d -s Standard_D4ds_v5 \\\n  -z 1 2 3 --labels a=b\n", add, i)
	}
	for b.Loop() {
		mustRead(b, script.String())
	}
}
