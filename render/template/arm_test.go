package template

import (
	"testing"

	"azwiz/forms/plan"
	"azwiz/render"
	"azwiz/render/internal/exporttest"
)

func expectARM(t *testing.T, bound *plan.Plan) {
	t.Helper()
	job, out := exporttest.Export(t, arm, bound, render.Options{Comments: true})
	exporttest.ExpectPuts(t, job.Plan.Ordered(), exporttest.Deploy(t, job.Plan, out.Files[0].Text, nil))
}

func TestARMDeploysWhatTheFileSays(t *testing.T) {
	for _, name := range exporttest.Names() {
		t.Run(name, func(t *testing.T) { expectARM(t, exporttest.Sample(t, name)) })
	}
}

func TestARMFollowsLinks(t *testing.T) {
	for _, name := range exporttest.LinkedNames() {
		t.Run(name, func(t *testing.T) {
			expectARM(t, exporttest.Linked(t, name))
			expectARM(t, exporttest.WithoutSubscription(t, exporttest.Linked(t, name)))
		})
	}
}

// A --ref changes the name or the ID by which other resources link to this one.
func TestARMLinksSurviveARefOnTheirResource(t *testing.T) {
	for _, test := range []struct{ sample, ref string }{
		{"identity", "vnet-prod:name=string('vnet-prod')"},
		{"identity", "id:name=string('id-aks')"},
		{"identity", "aks:resourceGroup=string('rg-identity')"},
		{"identity", "resourceGroup=string('rg-identity')"},
		{"shop", "sessions:name=string('sessions')"},
		{"shop", "subscription=string('00000000-0000-0000-0000-000000000000')"},
		{"attributes", "cache:name=string('read')"},
	} {
		t.Run(test.sample+" "+test.ref, func(t *testing.T) {
			bound := exporttest.Linked(t, test.sample)
			_, out := exporttest.Export(t, arm, bound, render.Options{Refs: []string{test.ref}})
			exporttest.ExpectPuts(t, bound.Ordered(), exporttest.Deploy(t, bound, out.Files[0].Text, nil))
		})
	}
}

func TestARMDeploysAnyType(t *testing.T) {
	for _, bound := range exporttest.AddedTypes(t) {
		t.Run(bound.Resources[0].Type, func(t *testing.T) { expectARM(t, bound) })
	}
}

// An expression that yields the file's own value must change nothing, wherever it stands.
func TestARMRefsReachEveryScope(t *testing.T) {
	const group = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg-edge"
	const connected = group + "/providers/Microsoft.Kubernetes/connectedClusters/store-7"
	for _, test := range []struct{ sample, ref string }{
		{"pools", "parent='/subscriptions/" + exporttest.Subscription + "/resourceGroups/rg-demo/providers/Microsoft.ContainerService/managedClusters/aks-demo'"},
		{"pools", "resourceGroup=string('rg-demo')"},
		{"pools", "name=[string('batch')]"},
		{"arc", "parent='" + connected + "'"},
		{"arc", "parent='" + connected + "/providers/Microsoft.HybridContainerService/provisionedClusterInstances/default'"},
		{"arc", "subscription='00000000-0000-0000-0000-000000000000'"},
		{"cache", "resourceGroup='rg-cache'"},
		{"cache", "rg-cache:name='rg-cache'"},
		{"cache", "location='westeurope'"},
		{"scopes", "cache:name='orders'"},
	} {
		t.Run(test.sample+" "+test.ref, func(t *testing.T) {
			bound := exporttest.Sample(t, test.sample)
			_, out := exporttest.Export(t, arm, bound, render.Options{Refs: []string{test.ref}})
			exporttest.ExpectPuts(t, bound.Ordered(), exporttest.Deploy(t, bound, out.Files[0].Text, nil))
		})
	}
}
