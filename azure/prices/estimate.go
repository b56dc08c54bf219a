package prices

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"azwiz/azure"
	"azwiz/forms/plan"
)

// Item is a meter in a place. It holds no part of a plan, so it can cross goroutines.
type Item struct {
	plan.Meter
	Place azure.Place
}

// Items returns what the resources cost by the hour.
func Items(resources []*plan.Resource) []Item {
	var items []Item
	for _, r := range resources {
		if meters := r.Model.Spec.Meters; meters != nil {
			for _, meter := range meters(r) {
				items = append(items, Item{meter, azure.PlaceOf(r)})
			}
		}
	}
	return items
}

// Estimate is a monthly cost at list prices. It covers nodes, not their disks or traffic.
type Estimate struct {
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	Currency string  `json:"currency"`
}

func (e Estimate) String() string {
	low, high := humanize.Comma(int64(math.Round(e.Low))), humanize.Comma(int64(math.Round(e.High)))
	if low == high {
		return "≈ $" + low + " / month"
	}
	return "≈ $" + low + "–" + high + " / month"
}

// Estimate prices the items. It fails unless it has a price for all, since a partial sum would mislead.
func (c *Client) Estimate(ctx context.Context, arm *azure.Client, items []Item) (Estimate, error) {
	estimate := Estimate{Currency: "USD"}
	known := map[Item]float64{}
	for _, item := range items {
		unit := item
		unit.Fewest, unit.Most = 0, 0
		if _, priced := known[unit]; !priced {
			hourly, err := c.hourly(ctx, arm, unit)
			if err != nil {
				return Estimate{}, err
			}
			known[unit] = hourly
		}
		estimate.Low += known[unit] * HoursPerMonth * float64(item.Fewest)
		estimate.High += known[unit] * HoursPerMonth * float64(item.Most)
	}
	return estimate, nil
}

func (c *Client) hourly(ctx context.Context, arm *azure.Client, item Item) (float64, error) {
	region, err := arm.Region(ctx, item.Place)
	switch {
	case err != nil:
		return 0, err
	case region == "" || item.SKU == "":
		return 0, errors.New("the region or the size is not chosen yet")
	}
	var hourly float64
	var listed bool
	if item.Service == plan.ManagedRedis {
		hourly, listed, err = c.cacheNode(ctx, region, item.SKU)
	} else {
		var machines map[string]float64
		offer := Offer{Spot: item.Spot, Windows: item.Windows}
		machines, err = c.Machines(ctx, region, item.SKU, offer)
		// ARM takes a size in any letter case, and the filter only in Azure's own.
		if err == nil && len(machines) == 0 {
			machines, err = c.Machines(ctx, region, "", offer)
		}
		hourly, listed = machines[strings.ToLower(item.SKU)]
	}
	if err == nil && !listed {
		err = fmt.Errorf("no price is listed for %s in %s", item.SKU, region)
	}
	return hourly, err
}
