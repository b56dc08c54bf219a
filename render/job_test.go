package render_test

import (
	"slices"
	"strings"
	"testing"

	"azwiz/forms/plan"
	"azwiz/render"
	"azwiz/render/internal/exporttest"
)

const (
	head    = "azwiz: 1\nresourceGroup: rg\nresources:\n"
	pool    = "- {type: Microsoft.ContainerService/managedClusters/agentPools, "
	cluster = "- {type: Microsoft.ContainerService/managedClusters, location: eastus, "
	cache   = "- {type: Microsoft.Cache/redisEnterprise, apiVersion: 2025-07-01, location: eastus, "
	zone    = "- {type: Microsoft.Network/privateDnsZones, location: global, "
)

// blank is a target that accepts anything.
var blank = render.Target{Name: "blank", Render: func(*render.Job) (*render.Output, error) { return &render.Output{}, nil }}

func bound(t *testing.T, resources ...string) *plan.Plan {
	t.Helper()
	return exporttest.ParseWithKinds(t, head+strings.Join(resources, "\n"))
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one with %q", err, want)
	}
}

func TestSecretsBecomeInputs(t *testing.T) {
	source := bound(t,
		cluster+"name: a, properties: {windowsProfile: {adminPassword: hunter2}, servicePrincipalProfile: {secret: {env: SHARED}}}}",
		cluster+"name: b, properties: {servicePrincipalProfile: {secret: {env: SHARED}}}}",
	)
	job, out := exporttest.Export(t, blank, source, render.Options{})
	if got, want := job.Secrets(), []string{"A_ADMIN_PASSWORD", "SHARED"}; !slices.Equal(got, want) {
		t.Errorf("the secrets are %v, want %v", got, want)
	}
	want := []string{"a: The secret properties.windowsProfile.adminPassword is not in the export; it is now the input A_ADMIN_PASSWORD."}
	if !slices.Equal(out.Notes, want) {
		t.Errorf("the notes are %q, want %q", out.Notes, want)
	}
	if got := source.Resources[0].At("properties.windowsProfile.adminPassword").Text(); got != "hunter2" {
		t.Errorf("the caller's plan now holds %q", got)
	}
}

func TestRunRefusesWhatNoTargetCanWrite(t *testing.T) {
	for name, test := range map[string]struct{ resource, want string }{
		"no parent":            {pool + "name: a}", "Cluster is required"},
		"a dangling reference": {pool + "parent: aks, name: a, properties: {vnetSubnetID: {ref: gone}}}", `refers to "gone"`},
		"a dangling key":       {cluster + `name: a, identity: {userAssignedIdentities: {"{ref: gone}": {}}}}`, `refers to "gone"`},
		"a value of itself":    {zone + "name: a, label: a, tags: {b: {ref: a, get: name}}}", "a value of the resource itself"},
		"a malformed path":     {zone + "name: a, label: a}\n" + zone + "name: b, tags: {b: {ref: a, get: 'x..y'}}}", "is not a path"},
		"a secret as the name": {cluster + "name: a, properties: {servicePrincipalProfile: {secret: {env: hunter2!}}}}", "takes the name of an environment variable"},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := exporttest.Try(t, blank, bound(t, test.resource), render.Options{})
			expectError(t, err, test.want)
			if strings.Contains(err.Error(), "hunter2") {
				t.Errorf("the error shows the secret: %v", err)
			}
		})
	}
}

func TestProvider(t *testing.T) {
	source, choosy := bound(t, zone+"name: a.example}"), blank
	choosy.Providers = []string{"native", "classic"}
	if job, _ := exporttest.Export(t, choosy, source, render.Options{}); job.Provider != "native" {
		t.Errorf("the default provider is %q", job.Provider)
	}
	_, _, err := exporttest.Try(t, choosy, source, render.Options{Provider: "other"})
	expectError(t, err, "takes --provider native or classic, not other")
	_, _, err = exporttest.Try(t, blank, source, render.Options{Provider: "native"})
	expectError(t, err, "takes no --provider")
}

func TestImportAcceptsWhatIsRetired(t *testing.T) {
	for name, test := range map[string]struct {
		sku        string
		importing  bool
		wantErrors int
	}{
		"a new Enterprise cache":                {"{name: Enterprise_E10, capacity: 2}", false, 2},
		"an old one, without public access set": {"{name: Enterprise_E10, capacity: 2}", true, 0},
		"a current one, which must set it":      {"{name: Balanced_B5}", true, 1},
	} {
		t.Run(name, func(t *testing.T) {
			job, err := render.NewJob(bound(t, cache+"name: old, properties: {minimumTlsVersion: '1.2'}, sku: "+test.sku+"}"), render.Options{Import: test.importing})
			exporttest.Must(t, err)
			if findings := job.Findings(); findings.Count(plan.Error) != test.wantErrors {
				t.Errorf("want %d errors in %v", test.wantErrors, findings)
			}
		})
	}
}

func TestWordsAreUnique(t *testing.T) {
	job, _ := exporttest.Export(t, blank, bound(t,
		cache+"name: 1st-cache}",
		"- {type: Microsoft.Cache/redisEnterprise/databases, parent: orders, name: default}",
		pool+"parent: a, name: batch}", pool+"parent: b, name: batch}", pool+"parent: c, name: batch}",
		pool+"parent: d, name: {expr: var.name}, label: given}",
		"- {type: Microsoft.Authorization/roleAssignments, name: 6f1b2c3d-0000-4a5b-8c7d-9e0f1a2b3c4e}",
	), render.Options{})
	var got []string
	for _, r := range job.Plan.Resources {
		got = append(got, strings.Join(job.Words(r), " "))
	}
	if want := []string{"cache 1st cache", "orders database", "batch", "batch pool", "batch pool 2", "given", "role assignment 6f1b2c3d"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestComment(t *testing.T) {
	job, _ := exporttest.Export(t, blank, exporttest.Parse(t, head+pool+"parent: aks, name: a, properties: {vmSize: x}}"), render.Options{Comments: true})
	size := job.Plan.Resources[0].At("properties.vmSize")
	if got, want := job.Comment(size), "Sets each node's CPUs and memory."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	job.Comments = false
	if job.Comment(size) != "" {
		t.Error("there is a comment without --comments")
	}
}

func TestARoleAssignmentIsCalledByItsLabel(t *testing.T) {
	bound := exporttest.Parse(t, `{azwiz: 1, resourceGroup: rg, resources: [
		{type: Microsoft.Authorization/roleAssignments, label: pullRole, name: 97a75d86-4d7e-5e10-871b-f4f6e8895f30}]}`)
	if got := (&render.Unsupported{At: bound.Resources[0].Root()}).Error(); !strings.HasPrefix(got, "pullRole: ") {
		t.Errorf("got %q", got)
	}
}
