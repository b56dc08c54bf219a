package preflight

import (
	"errors"
	"slices"
	"strings"

	"azwiz/azure"
	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/plan"
	"azwiz/forms/sizes"
	"azwiz/forms/words"
)

func (p *run) region(resource *plan.Resource) (string, error) {
	place := azure.PlaceOf(resource)
	region, err := once(p, func() (string, error) { return p.client.Region(p.ctx, place) }, "region", place.Region, place.ID)
	if err == nil && region == "" {
		err = errors.New("the region is not known")
	}
	return region, err
}

// catalog is the VM sizes of one region.
type catalog struct {
	region string
	byName map[string]*sizes.Offer
	names  []string
}

// sizeAt returns the size that a setting names, which is nil if the region has no such size or Azure is to choose one.
func (p *run) sizeAt(setting *plan.Node) (*sizes.Offer, catalog, error) {
	name, subscription := setting.Text(), setting.Resource().Address.Subscription
	if name == "" {
		return nil, catalog{}, nil
	}
	region, err := p.region(setting.Resource())
	if err != nil {
		return nil, catalog{}, err
	}
	offered, err := once(p, func() (catalog, error) {
		offers, err := p.client.Sizes(p.ctx, subscription, region)
		if err == nil && len(offers) == 0 {
			err = errors.New("the list of sizes in " + region + " came back empty")
		}
		c := catalog{region: region, byName: map[string]*sizes.Offer{}}
		for i, size := range offers {
			c.byName[strings.ToLower(size.Name)] = &offers[i]
			c.names = append(c.names, size.Name)
		}
		return c, err
	}, "sizes", subscription, region)
	return offered.byName[strings.ToLower(name)], offered, err
}

func (p *run) size(r *plan.Report, setting *plan.Node) error {
	offer, offered, err := p.sizeAt(setting)
	switch {
	case err != nil || setting.Text() == "":
	case offer == nil:
		r.Error(setting, "%s has no size %s%s.", offered.region, setting.Text(), words.DidYouMean(setting.Text(), offered.names)).Fix("Choose a size that the region offers.")
	default:
		nodepool.CheckLiveOffer(r, setting, *offer)
	}
	return err
}

func (p *run) ephemeralDisk(r *plan.Report, setting *plan.Node) error {
	offer, _, _ := p.sizeAt(setting) // the check of the size says if they cannot be had
	if offer != nil {
		nodepool.CheckLiveEphemeralFit(r, setting, offer.Size)
	}
	return nil
}

// knownRegion asks the subscription about each region in a resource that the table lacks.
func (p *run) knownRegion(r *plan.Report, resource *plan.Resource) (err error) {
	resource.Root().Walk(func(n *plan.Node) bool {
		if _, known := sizes.FindRegion(n.Text()); known || n.Field().Lookup != plan.Regions || n.Text() == "global" || n.Text() == "" {
			return true
		}
		var names []string
		if names, err = p.locations(resource.Address.Subscription); err == nil && !slices.Contains(names, n.Text()) {
			r.Error(n, "The subscription has no region %s%s.", n.Text(), words.DidYouMean(n.Text(), names)).Fix("Use one that `az account list-locations` shows.")
		}
		return false
	})
	return err
}

func (p *run) locations(subscription string) ([]string, error) {
	return once(p, func() ([]string, error) {
		locations, err := p.client.Locations(p.ctx, subscription)
		if err == nil && len(locations) == 0 {
			err = errors.New("the list of regions came back empty")
		}
		var names []string
		for _, location := range locations {
			names = append(names, location.Name)
		}
		return names, err
	}, "locations", subscription)
}
