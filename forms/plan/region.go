package plan

import (
	"strings"

	"azwiz/forms/sizes"
	"azwiz/forms/value"
)

// RuleRegion is the rule of a finding about a region's name, offline or live.
const RuleRegion = "region"

// RegionFormat is the Format of a field that takes a region.
func RegionFormat() *Format { return &Format{Rule: RuleRegion, Check: checkRegion} }

func checkRegion(r *Report, n *Node) {
	name := n.Text()
	if _, known := sizes.FindRegion(name); known || sizes.InOtherCloud(name) {
		return
	}
	doubt, generic := sizes.JudgeRegion(name), n.resource.Model.Generic()
	var reported Reported
	switch {
	// Some services live in places that are no region, such as global, europe or unitedstates.
	case generic && (!doubt.Mistake || doubt.Meant == "" || strings.HasSuffix(doubt.Meant, name)):
		return
	case name == "" || strings.ContainsFunc(name, func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') }):
		reported = r.Error(n, "%q is not a region's name, which has only letters and digits.", n.Shown())
	case doubt.Mistake:
		reported = r.Error(n, "Azure has no region %s.", n.Shown()).Dated()
	default:
		reported = r.Warn(n, "As of %s, Azure had no region %s.", sizes.AsOf(), n.Shown()).Dated()
	}
	reported.Fix("Use a name such as westeurope or eastus2. `az account list-locations` lists them all.")
	if doubt.Meant != "" {
		reported.Fix("Did you mean %s?", doubt.Meant)
		if doubt.Mistake {
			reported.Offer(n, value.NewString(doubt.Meant))
		}
	}
}
