package aso

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"azwiz/forms/plan"
	"azwiz/render"
	"azwiz/render/internal/exporttest"
)

const (
	poolType  = "Microsoft.ContainerService/managedClusters/agentPools"
	cacheType = "Microsoft.Cache/redisEnterprise"
)

var aso = Targets()[0]

func TestGolden(t *testing.T) {
	for _, test := range []struct {
		name, sample string
		options      render.Options
	}{
		{"pools", "pools", render.Options{Comments: true, Import: true}},
		{"pools-project", "pools", render.Options{Project: true}},
		{"pools-ref", "pools", render.Options{Refs: []string{
			"parent=prod", "properties.maxCount={{ .Values.most }}",
			"properties.vnetSubnetID={group: network.azure.com, kind: VirtualNetworksSubnet, name: aks}",
		}}},
		{"cache", "cache", render.Options{}},
		{"cluster-project", "cluster", render.Options{Project: true}},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, out := exporttest.Export(t, aso, exporttest.Sample(t, test.sample), test.options)
			exporttest.Golden(t, out)
		})
	}
}

func file(resourceType, rest string) string {
	return "{azwiz: 1, resourceGroup: rg, resources: [{type: " + resourceType + ", name: one, " + rest + "}]}"
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct{ resourceType, rest, path, reason string }{
		{"Microsoft.ContainerService/managedClusters/loadBalancers", "parent: aks", "", "knows no"},
		{poolType, "parent: aks, apiVersion: 2026-05-02-preview, properties: {nonsense: 1}", "properties.nonsense", "has no field"},
		{poolType, "parent: aks, properties: {osSKU: Plan9}", "properties.osSKU", "takes only Azure"},
		{poolType, "parent: aks, properties: {osDiskSizeGB: 4096}", "properties.osDiskSizeGB", "upper limit of 2048"},
		{poolType, "parent: aks, properties: {count: 1.5}", "properties.count", "integer"},
		{poolType, "parent: aks, properties: {vnetSubnetID: aks}", "properties.vnetSubnetID", "only a resource ID"},
		{poolType, "parent: aks, properties: {tags: {a: {env: TOKEN}}}", "properties.tags.a", "it is a secret"},
		{poolType, "parent: aks, properties: {tags: {a: {caller: objectId}}}", "properties.tags.a", "not known yet"},
		{cacheType, "sku: {name: Balanced_B1}, properties: {publicNetworkAccess: Enabled}", "location", "requires it"},
	} {
		_, _, err := exporttest.Try(t, aso, exporttest.Parse(t, file(test.resourceType, test.rest)), render.Options{})
		unsupported, ok := errors.AsType[*render.Unsupported](err)
		if !ok || unsupported.At.Path().String() != test.path || !strings.Contains(unsupported.Reason, test.reason) {
			t.Errorf("%s: got %v, want %q at %q", test.rest, err, test.reason, test.path)
		}
	}
}

func TestNearestVersionThatHasEveryValue(t *testing.T) {
	for rest, want := range map[string]string{
		"apiVersion: 2024-09-01":                                  "v1api20240901",
		"apiVersion: 2025-01-01":                                  "v1api20250801",
		"apiVersion: 2025-09-01":                                  "v20260501",
		"apiVersion: 2026-05-02-preview":                          "v20260501",
		"apiVersion: 2024-09-01, properties: {osSKU: Ubuntu2204}": "v1api20250801",
	} {
		_, out := exporttest.Export(t, aso, exporttest.Parse(t, file(poolType, "parent: aks, "+rest)), render.Options{})
		if first, _, _ := strings.Cut(out.Files[0].Text, "\n"); first != "apiVersion: containerservice.azure.com/"+want {
			t.Errorf("%s: got %q, want %s", rest, first, want)
		}
	}
}

func TestNames(t *testing.T) {
	for pattern, want := range map[string][]plan.Name{
		"properties.vnetSubnetID": {{Tool: "ASO", Name: "vnetSubnetReference"}},
		"name":                    {{Tool: "ASO", Name: "azureName"}},
		"properties.vmSize":       nil,
		"properties.nonsense":     nil,
	} {
		if got := Names(poolType, pattern); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", pattern, got, want)
		}
	}
}
