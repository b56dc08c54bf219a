package lookup

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"azwiz/azure"
	"azwiz/azure/prices"
	"azwiz/forms/plan"
)

// sizes lists a region's VM sizes, the usable ones first. Quota and prices are left out if they cannot be had.
func (f *Finder) sizes(ctx context.Context, q Query, region string) ([]plan.Choice, error) {
	var quotas azure.Quotas
	var hourly map[string]float64
	var extras sync.WaitGroup
	extras.Go(func() { quotas, _ = f.Client.Quotas(ctx, q.Subscription, region) })
	if f.Prices != nil {
		extras.Go(func() { hourly, _ = f.Prices.Machines(ctx, region, "", q.Offer) })
	}
	sizes, err := f.Client.Sizes(ctx, q.Subscription, region)
	extras.Wait()

	slices.SortStableFunc(sizes, func(a, b azure.Size) int {
		return cmp.Or(cmp.Compare(a.VCPUs, b.VCPUs), cmp.Compare(a.Name, b.Name))
	})
	var usable, unusable []plan.Choice
	for _, size := range sizes {
		choice := plan.Choice{Value: size.Name, Unavailable: size.Restricted}
		var gpus, zones, left, monthly string
		if size.GPUs > 0 {
			gpus = fmt.Sprintf("%d GPU", size.GPUs)
		}
		if len(size.Zones) > 0 {
			zones = "z" + strings.Join(size.Zones, "")
		}
		pool := size.Family
		if q.Offer.Spot {
			pool = azure.SpotVCPUs
		}
		if quota, known := quotas.Of(pool); known {
			left = fmt.Sprintf("quota %d", quota.Left())
			if quota.Left() < size.VCPUs {
				choice.Unavailable = cmp.Or(choice.Unavailable, fmt.Sprintf("quota left is %d vCPUs", quota.Left()))
			}
		}
		if price, known := hourly[strings.ToLower(size.Name)]; known {
			monthly = fmt.Sprintf("$%.0f/mo", price*prices.HoursPerMonth)
		}
		// The columns fit beside the name on a screen 80 wide.
		choice.Meaning = strings.TrimRight(fmt.Sprintf("%s %-5s %-4s %-9s %s", hardware(size), gpus, zones, left, monthly), " ")
		if q.Offer.Spot && slices.Contains(size.Lacks, azure.SpotCapable) {
			choice.Unavailable = cmp.Or(choice.Unavailable, "not sold as Spot")
		}
		if choice.Unavailable == "" {
			usable = append(usable, choice)
		} else {
			unusable = append(unusable, choice)
		}
	}
	return append(usable, unusable...), err
}

func hardware(size azure.Size) string {
	return fmt.Sprintf("%3d vCPU %4g GB", size.VCPUs, size.MemoryGB)
}
