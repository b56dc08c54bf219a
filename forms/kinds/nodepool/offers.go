package nodepool

import (
	"slices"
	"strconv"

	"azwiz/forms/dated"
	"azwiz/forms/plan"
	"azwiz/forms/sizes"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

func sizeRules() []plan.Rule {
	return []plan.Rule{
		rule("small-size", "A node has 2 GB of memory or more, and over 2 GB if it has one vCPU. It should have two.", checkNeeds("small-size")),
		rule(RuleSizeOffered, "The region offers the VM size, in the zones and with the features chosen.", checkOffered),
	}
}

// checkOffered holds a pool against the table of sizes.
func checkOffered(r *plan.Report, p pool) {
	checkNeeds(RuleSizeOffered)(r, p)
	region, _ := sizes.FindRegion(p.region())
	if zones := p.At("availabilityZones"); region.Zones == 0 && (len(p.statedZones()) > 0 || zones.At("[0]").Is("auto")) {
		r.Error(zones, "As of %s, %s had no availability zones.", sizes.AsOf(), region.Name).Dated().Fix("Remove the zones, or use a region that has some.").OfferRemoval()
	}
	for _, zone := range p.At("availabilityZones").Items() {
		if number, _ := strconv.Atoi(zone.Text()); region.Zones > 0 && number > region.Zones {
			r.Error(zone, "As of %s, %s had no zone %d.", sizes.AsOf(), region.Name, number).Dated().Fix("Use zones up to %d.", region.Zones).OfferRemoval()
		}
	}
	if sizes.PricedIn(region.Name) != region.Name {
		return
	}
	for _, s := range p.sizes() {
		switch offer, listed := sizes.OfferOf(s.Name, region.Name); {
		case listed:
			checkOffer(r, p, s, offer, region.Zones != 0)
		case s.Listed && dated.RetiredSize(s.Name) == nil:
			r.Add(severityOfAbsent(s.Size), s.at, "As of %s, %s did not offer %s.", sizes.AsOf(), region.Name, s.Name).Dated().Fix("`azwiz sizes -l %s` lists what it did.", region.Name)
		}
	}
}

// severityOfAbsent weighs a size that a region lacked. Regions often gain sizes, but hardly those of hardware that has been superseded.
func severityOfAbsent(s sizes.Size) plan.Severity {
	const lastSuperseded = 4
	if slices.Contains([]string{"A", "D", "E", "F", "NC", "ND"}, s.Family) && s.Version <= lastSuperseded {
		return plan.Error
	}
	return plan.Warning
}

// SizeSettings returns every setting of a pool that names a VM size. The pool is the object that holds its count.
func SizeSettings(poolNode *plan.Node) []*plan.Node { return pool{poolNode}.sizeNodes() }

// CheckLiveOffer holds a pool against what a subscription says of the size that one of its settings names.
func CheckLiveOffer(r *plan.Report, setting *plan.Node, offer sizes.Offer) {
	p, s := poolAround(setting), size{Size: offer.Size, at: setting, live: true}
	if offer.Restricted != "" {
		r.Error(setting, "%s is %s.", offer.Name, offer.Restricted).Fix("Choose another size, or ask Azure support for access.")
		return
	}
	checkOffer(r, p, s, offer, true)
	reportNeeds(r, p, s, RuleSizeOffered)
}

func checkOffer(r *plan.Report, p pool, s size, offer sizes.Offer, judgeZones bool) {
	for _, zone := range p.At("availabilityZones").Items() {
		if !judgeZones || !isZone(zone.Text()) || slices.Contains(offer.Zones, zone.Text()) {
			continue
		}
		var reported plan.Reported
		if s.live {
			reported = r.Error(zone, "%s is not offered to this subscription in zone %s of %s.", offer.Name, zone.Text(), offer.Region).OfferRemoval()
		} else {
			// Each subscription numbers the zones in its own way, so no one fix is sure.
			reported = r.Add(severityOfZones(p, offer), zone, "As of %s, %s was not offered in zone %s of %s.", sizes.AsOf(), offer.Name, zone.Text(), offer.Region).Dated()
		}
		reported.Fix("Use zone %s, or another size.", words.JoinOr(offer.Zones))
		if len(offer.Zones) == 0 {
			reported.Fix("Remove the zones, or use another size.")
		}
	}
	if offer.DoubtfulSpot && (s.live || offer.Spot == 0) && p.spot() {
		reported := r.Warn(s.at, "%s may not be sold as Spot: Azure does not list it for low priority.", offer.Name).Fix("If creation fails, choose another size, or the priority Regular.")
		if !s.live {
			reported.Dated()
		}
	}
}

// severityOfZones weighs a zone that a size lacked. More zones than it had are wrong however they are numbered, unless the size is still spreading.
func severityOfZones(p pool, offer sizes.Offer) plan.Severity {
	wanted := slices.Compact(slices.Sorted(slices.Values(p.statedZones())))
	if len(wanted) > len(offer.Zones) && !offer.Growing() {
		return plan.Error
	}
	return plan.Warning
}

// statedZones returns the numbers of the zones that the pool asks for.
func (p pool) statedZones() []string {
	var zones []string
	for _, zone := range p.At("availabilityZones").Items() {
		if isZone(zone.Text()) {
			zones = append(zones, zone.Text())
		}
	}
	return zones
}

func zonesMissing(offer sizes.Offer, wanted []string) []string {
	var missing []string
	for _, zone := range wanted {
		if !slices.Contains(offer.Zones, zone) {
			missing = append(missing, zone)
		}
	}
	return missing
}

// narrowZones leaves out of a preset's zones those that the region or the size lacks.
func narrowZones(n *plan.Node, preset *value.Value) *value.Value {
	p := poolAround(n)
	region, _ := sizes.FindRegion(p.region())
	offer, listed := sizes.OfferOf(p.At("vmSize").Text(), region.Name)
	narrowed := preset.Clone()
	narrowed.Items = slices.DeleteFunc(narrowed.Items, func(zone *value.Value) bool {
		number, err := strconv.Atoi(zone.Literal())
		return err == nil && (region.Zones >= 0 && number > region.Zones || listed && !slices.Contains(offer.Zones, zone.Literal()))
	})
	if narrowed.Len() == 0 {
		return nil
	}
	return narrowed
}
