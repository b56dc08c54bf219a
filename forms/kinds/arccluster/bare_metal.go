package arccluster

import (
	"slices"
	"strings"

	"azwiz/forms/kinds/arcnodepool"
	"azwiz/forms/plan"
)

// checkBareMetal holds a connected cluster to the narrower limits of AKS on bare metal, if its instance is there.
func checkBareMetal(r *plan.Report, cluster *plan.Node) {
	const longestName, previewRegion = 27, "eastus"
	onBareMetal := func(child *plan.Resource) bool {
		return child.Is(InstanceType) && arcnodepool.OnBareMetal(child.Root())
	}
	if !slices.ContainsFunc(cluster.Resource().AllChildren(), onBareMetal) {
		return
	}
	if name := cluster.At("name"); len(name.Text()) > longestName {
		r.Error(name, "The name has %d characters, and a cluster on bare metal takes at most %d.", len(name.Text()), longestName).Fix("Shorten it.")
	} else if name.Text() != "" && !plainName().MatchString(strings.ToLower(strings.ReplaceAll(name.Text(), "_", "-"))) {
		r.Error(name, "A cluster on bare metal cannot have the name %q.", name.Shown()).Fix("Use letters and digits, with - or _ between them.")
	}
	// A preview gains regions, so this one only warns.
	if region := cluster.At("location"); region.Text() != "" && !region.Is(previewRegion) {
		r.Warn(region, "The preview of AKS on bare metal was only in %s in June 2026.", previewRegion).Fix("Use %s, unless it has reached %s since.", previewRegion, region.Text())
	}
}
