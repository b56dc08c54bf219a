package cmd_test

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"azwiz/azure/azuretest"
	"azwiz/azure/sandbox"
)

func TestDiffSaysWhatDiffersAndWhatItWouldTake(t *testing.T) {
	const file = "azwiz: 1\nsubscription: " + sandbox.Subscription + "\nresourceGroup: rg-demo\nresources:\n" +
		"- {type: Microsoft.ContainerService/managedClusters/agentPools, parent: aks-demo, name: web, properties: {count: 2, vmSize: Standard_D4ds_v5, nodeLabels: {a: b}}}\n"
	const pool = azuretest.Cluster + "/agentPools/web"
	s := azuretest.NewServer(t)
	env := append(environment(t), s.Environment()...)
	differs := func(wanted ...string) {
		t.Helper()
		command := exec.Command(binary(t), "diff", "-", "--json")
		command.Env, command.Stdin = env, strings.NewReader(file)
		output, err := command.Output()
		if exit := new(exec.ExitError); !errors.As(err, &exit) || exit.ExitCode() != 1 {
			t.Fatalf("it ended with %v: %s", err, output)
		}
		for _, want := range wanted {
			if got := string(azuretest.JSON(t, string(output)).JSON()); !strings.Contains(got, want) {
				t.Errorf("%s lacks %s", got, want)
			}
		}
	}
	differs(`"status":"missing"`)
	piped(t, env, []byte(file), "create", "-", "--yes")
	if got := string(piped(t, env, []byte(file), "diff", "-")); !strings.HasPrefix(got, "unchanged") {
		t.Error(got)
	}
	s.Change(pool, "properties.provisioningState", `"Failed"`)
	differs(`"status":"differs"`, `"have":"Failed"`)
	s.Change(pool, "properties.count", "5")
	s.Change(pool, "properties.nodeLabels.a", `"c"`)
	s.Change(pool, "properties.vmSize", `"Standard_D8ds_v5"`)
	differs(`"want":2,"have":5,"change":"inPlace"`, `"have":"c","change":"inPlace"`, `"have":"Standard_D8ds_v5","change":"replace"`)
	if puts := s.Count("PUT"); puts != 1 {
		t.Errorf("there were %d PUTs", puts)
	}
}
