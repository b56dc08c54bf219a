package arcnodepool

import (
	"sync"

	"azwiz/forms/plan"
	"azwiz/forms/sources"
)

// table holds the features of a pool that exclude or need others.
var table = sync.OnceValue(func() *plan.Table { return &plan.Table{Constraints: constraints()} })

func constraints() []plan.Constraint {
	const gpuDocs = docs + "deploy-gpu-node-pool"
	var (
		windows      = &plan.Feature{Name: "the OS type Windows", Path: "osType", Is: []string{"Windows"}}
		windowsImage = &plan.Feature{Name: "a Windows image", Path: "osSKU", Is: []string{"Windows2022", "Windows2019"}}
		anyImage     = &plan.Feature{Name: "a named image", Path: "osSKU", Is: []string{"Windows2022", plan.AnyValue}}
		azureLinux   = &plan.Feature{Name: "the Linux image " + linuxImage, Path: "osSKU", Is: []string{linuxImage}}
		gpuSize      = &plan.Feature{Name: "a size with a GPU", Path: "vmSize", If: func(pool *plan.Node) bool { return sizeOf(pool.At("vmSize")).gpus != "" }}
		gpuCount     = &plan.Feature{Name: "a count of GPUs", Path: "gpuCountPerNode", If: func(pool *plan.Node) bool {
			count, _ := pool.At("gpuCountPerNode").Int()
			return count > 0
		}}
	)
	return []plan.Constraint{
		windowsImage.Needs(windows, "arc-os-image", sources.ArcModule).Offered(),
		azureLinux.Excludes(windows, "arc-os-image", sources.ArcModule),
		windows.Needs(anyImage, "arc-os-image", sources.ArcSpec).Offered().Doubtful("The guide says that the default is Windows2022, but the specification says Windows2019, whose support has ended."),
		gpuSize.Excludes(windows, "arc-windows-gpu", gpuDocs),
		gpuCount.Excludes(windows, "arc-windows-gpu", gpuDocs),
	}
}
