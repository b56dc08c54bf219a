package preflight

import (
	"errors"
	"slices"
	"strings"

	"azwiz/azure"
	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/plan"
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
	byName map[string]*azure.Size
	names  []string
}

// sizeOf returns a pool's size, which is nil if the region has no such size or Azure is to choose one.
func (p *run) sizeOf(pool *plan.Node) (*azure.Size, catalog, error) {
	name, subscription := pool.At("vmSize").Text(), pool.Resource().Address.Subscription
	if name == "" {
		return nil, catalog{}, nil
	}
	region, err := p.region(pool.Resource())
	if err != nil {
		return nil, catalog{}, err
	}
	offered, err := once(p, func() (catalog, error) {
		sizes, err := p.client.Sizes(p.ctx, subscription, region)
		if err == nil && len(sizes) == 0 {
			err = errors.New("the list of sizes in " + region + " came back empty")
		}
		c := catalog{region: region, byName: map[string]*azure.Size{}}
		for i, size := range sizes {
			c.byName[strings.ToLower(size.Name)], c.names = &sizes[i], append(c.names, size.Name)
		}
		return c, err
	}, "sizes", subscription, region)
	return offered.byName[strings.ToLower(name)], offered, err
}

func (p *run) size(r *plan.Report, pool *plan.Node) error {
	at := pool.At("vmSize")
	size, offered, err := p.sizeOf(pool)
	switch {
	case err != nil || at.Text() == "":
		return err
	case size == nil:
		r.Error(at, "%s has no size %s%s.", offered.region, at.Text(), words.DidYouMean(at.Text(), offered.names)).Fix("Choose a size that the region offers.")
		return nil
	case size.Restricted != "":
		r.Error(at, "%s is %s.", size.Name, size.Restricted).Fix("Choose another size, or ask Azure support for access.")
		return nil
	}
	for _, zone := range pool.At("availabilityZones").Items() {
		if !slices.Contains(size.Zones, zone.Text()) && !zone.Is("auto") {
			reported := r.Error(zone, "%s is not offered to this subscription in zone %s of %s.", size.Name, zone.Text(), offered.region)
			if reported.Fix("Use zone %s, or another size.", words.JoinOr(size.Zones)).OfferRemoval(); len(size.Zones) == 0 {
				reported.Fix("Remove the zones, or use another size.")
			}
		}
	}
	if priority := pool.At("scaleSetPriority"); priority.Is("Spot") && slices.Contains(size.Lacks, azure.SpotCapable) {
		r.Error(at, "%s is not sold as Spot.", size.Name).Fix("Choose another size, or the priority Regular.")
	}
	if encryption := pool.At("enableEncryptionAtHost"); encryption.On() && slices.Contains(size.Lacks, azure.EncryptionAtHost) {
		r.Error(encryption, "%s has no encryption at host.", size.Name).Fix("Choose a newer size, or turn it off.")
	}
	return nil
}

func (p *run) ephemeralDisk(r *plan.Report, pool *plan.Node) error {
	if !pool.At("osDiskType").Is("Ephemeral") {
		return nil
	}
	size, _, err := p.sizeOf(pool)
	if size != nil && size.EphemeralGB >= 0 {
		nodepool.CheckEphemeralFit(r, pool, size.Name, size.EphemeralGB, plan.Error)
	}
	return err
}
