package create

import (
	"context"

	"azwiz/azure"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Missing is the Status, in a Diff, of a resource that does not exist.
const Missing Status = "missing"

// Change says what it would take to remove a Difference.
type Change string

// The changes.
const (
	InPlace     Change = "inPlace"
	Replacement Change = "replace"
	// UnknownChange is for a setting that no kind describes.
	UnknownChange Change = "unknown"
)

// Diff says how each request's resource stands in Azure. It only reads, and leaves the journal alone.
func Diff(ctx context.Context, client *azure.Client, requests []Request) (Results, error) {
	sites, err := (&Creator{Client: client}).Survey(ctx, requests)
	results := make(Results, len(sites))
	for i, site := range sites {
		switch site.Standing {
		case Absent:
			results[i] = site.result(Missing)
		case Matching:
			results[i] = site.result(Unchanged)
		default:
			results[i] = site.result(Differs)
		}
		for j, d := range results[i].Differences {
			results[i].Differences[j].Change = changeOf(d.at)
		}
		if state, word := azure.StateOf(site.existing); site.Standing != Absent && (state == azure.Failed || state == azure.Deleting) {
			results[i].Differences = append(results[i].Differences,
				Difference{Path: "properties.provisioningState", Want: value.NewString("Succeeded"), Have: value.NewString(word), Change: UnknownChange})
		}
	}
	return results, err
}

func changeOf(n *plan.Node) Change {
	// An entry of a list or a map is described by the field that holds it.
	for n.IsEntry() && !n.Described() {
		n = n.Parent()
	}
	switch {
	case n.Field().Fixed, n.Depth() == 1 && n.Key() == "location":
		return Replacement
	case n.Described(), n.Depth() == 1 && n.Key() == "tags":
		return InPlace
	}
	return UnknownChange
}
