package targets

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/render"
	"azwiz/render/internal/exporttest"
)

// BenchmarkExport exports 1,000 and 10,000 resources. The second must cost at most 12 times the first.
func BenchmarkExport(b *testing.B) {
	for _, sample := range []struct {
		name, file, varying string
		refs                []string
	}{
		{"node-pool-spot", example(b, "node-pool-spot.yaml"), "aks-demo", nil},
		{"aks-cluster", example(b, "aks-cluster.yaml"), "aks-shop", nil},
		{"redis", example(b, "redis.yaml"), `shop-sessions|privatelink\.redis`, nil},
		{"arc-cluster", example(b, "arc-cluster.yaml"), "aks-factory", nil},
		{"linked", exporttest.LinkedText(b, "identity"), "aks-prod|vnet-prod|id-aks|7a2c3d4e", []string{"subscription=chosen"}},
	} {
		for _, count := range []int{1_000, 10_000} {
			b.Run(fmt.Sprint(sample.name, "/", count), func(b *testing.B) {
				bound := multiplied(b, sample.file, sample.varying, count)
				for _, target := range All() {
					b.Run(target.Name, func(b *testing.B) {
						b.ReportAllocs()
						for b.Loop() {
							if _, _, err := exporttest.Try(b, target, bound, render.Options{Refs: sample.refs}); err != nil {
								b.Skip(err)
							}
						}
					})
				}
			})
		}
	}
}

// multiplied repeats a file's resources up to count, numbering their labels and whatever matches varying.
func multiplied(b *testing.B, file, varying string, count int) *plan.Plan {
	b.Helper()
	head, resources, _ := strings.Cut(file, "resources:\n")
	numbered := regexp.MustCompile(varying + `|(label|\{ref): \w+`)
	var text strings.Builder
	text.WriteString(head + "resources:\n")
	for i := range count / len(exporttest.ParseWithKinds(b, file).Resources) {
		text.WriteString(numbered.ReplaceAllString(resources, fmt.Sprint("${0}", i)))
	}
	return exporttest.ParseWithKinds(b, text.String())
}

// BenchmarkNames looks up every field of a cluster, as explain and the wizard's search do.
func BenchmarkNames(b *testing.B) {
	const clusterType = "Microsoft.ContainerService/managedClusters"
	model, err := exporttest.Engine().Model(clusterType, "")
	exporttest.Must(b, err)
	all := patterns(model.Type, "")
	for b.Loop() {
		for _, pattern := range all {
			Names(clusterType, pattern)
		}
	}
	b.ReportMetric(float64(len(all)), "fields")
}

func patterns(t *schema.Type, at string) []string {
	switch {
	case t.Is(schema.Array):
		return patterns(t.Element, at+"[]")
	case !t.Is(schema.Object) || t.IsMap():
		return []string{at[1:]}
	}
	var all []string
	for _, property := range t.Properties {
		all = append(all, patterns(property.Type, at+"."+property.Name)...)
	}
	return all
}
