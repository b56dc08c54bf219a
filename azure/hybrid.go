package azure

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/sizes"
)

// The API versions of the hybrid look-ups.
const (
	ArcAPI            = "2024-01-01"
	CustomLocationAPI = "2021-08-15"
	nexusVersionsAPI  = "2026-07-01"
)

func siteCatalog(site document.Address, name string) string {
	return Path(site) + Escape("providers", "Microsoft.HybridContainerService", name, document.Singleton)
}

// ArcSizes lists the VM sizes of the site behind a custom location.
func (c *Client) ArcSizes(ctx context.Context, site document.Address) ([]sizes.Size, error) {
	reply, err := Read[struct {
		Properties struct{ Values []resourceSKU }
	}](ctx, c, siteCatalog(site, "skus"), ArcAPI)
	var listed []sizes.Size
	for _, sku := range reply.Properties.Values {
		// Real sites say MemoryGB, and the API's example MemoryMb.
		listed = append(listed, sizes.Size{
			Name: sku.Name, Listed: true, VCPUs: int(sku.amount("vCpu")), MemoryGB: cmp.Or(sku.amount("MemoryGB"), sku.amount("MemoryMb")/1024),
			GPUs: int(sku.amount("GPUs")), GPU: sku.capability("GPUModel"),
		})
	}
	return listed, err
}

// ArcVersions lists the Kubernetes versions whose images for each of some operating systems are ready on the site behind a custom location.
func (c *Client) ArcVersions(ctx context.Context, site document.Address, osTypes ...string) ([]Version, error) {
	type readiness struct {
		OSType string
		Ready  bool
	}
	reply, err := Read[struct {
		Properties struct {
			Values []struct {
				IsPreview     bool
				PatchVersions map[string]struct{ Readiness []readiness }
			}
		}
	}](ctx, c, siteCatalog(site, "kubernetesVersions"), ArcAPI)
	var versions []Version
	for _, minor := range reply.Properties.Values {
		for _, patch := range newestFirst(minor.PatchVersions) {
			lacks := func(osType string) bool {
				return !slices.ContainsFunc(minor.PatchVersions[patch].Readiness, func(r readiness) bool { return r.Ready && strings.EqualFold(cmp.Or(r.OSType, "Linux"), osType) })
			}
			// The control plane always runs Linux.
			if !lacks("Linux") && !slices.ContainsFunc(osTypes, lacks) {
				versions = append(versions, Version{Name: patch, Preview: minor.IsPreview})
			}
		}
	}
	return versions, err
}

// NexusVersions lists the Kubernetes versions that a resource group's Nexus catalog has.
func (c *Client) NexusVersions(ctx context.Context, group document.Address) ([]Version, error) {
	reply, err := Read[struct {
		Properties struct{ Values []struct{ Version string } }
	}](ctx, c, Path(group)+Escape("providers", "Microsoft.NetworkCloud", "kubernetesVersions", document.Singleton), nexusVersionsAPI)
	var versions []Version
	for _, listed := range reply.Properties.Values {
		versions = append(versions, Version{Name: listed.Version})
	}
	return versions, err
}
