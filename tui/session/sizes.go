package session

import (
	"strings"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/forms/sizes"
)

const notAllowed = "not allowed by your team"

// TakesSize reports whether a row holds the name of an Azure VM size, or a list of them.
func TakesSize(row forms.Row) bool { return row.Node != nil && row.Field.SizeUse != nil }

// Sizes returns the sizes for such a row: those of a live catalog, or else those of the table.
func (s *Session) Sizes(row forms.Row, live sizes.Catalog) sizes.List {
	use := s.sizeUse(row)
	if len(live.Offers) == 0 {
		live = sizes.In(use.Region)
	}
	return live.For(use)
}

// SizeNamed is Sizes, for only the one with a name.
func (s *Session) SizeNamed(row forms.Row, live sizes.Catalog, name string) (sizes.Row, bool) {
	use := s.sizeUse(row)
	if len(live.Offers) == 0 {
		live = sizes.Only(name, use.Region)
	}
	for i, offer := range live.Offers {
		if strings.EqualFold(offer.Name, name) {
			live.Offers = live.Offers[i : i+1]
			return live.For(use).Rows[0], true
		}
	}
	return sizes.Row{}, false
}

func (s *Session) sizeUse(row forms.Row) sizes.Use {
	use := row.Field.SizeUse(row.Node)
	ofPool := use.Obstacle
	use.Obstacle = func(offer sizes.Offer) string {
		if s.Team.Conventions.Forbids(row.Node, offer.Name) {
			return notAllowed
		}
		return ofPool(offer)
	}
	return use
}

// DescribesSize reports whether text that was typed for a size says what is wanted, as 8 cores does, and is no name.
func DescribesSize(text string) bool {
	text = strings.TrimSpace(text)
	_, isName := sizes.Find(text)
	return text != "" && !isName && !strings.ContainsAny(text[:1], `{["`) && len(sizes.In("").Matching(text).Offers) > 0
}

func regionChoices() []plan.Choice {
	var choices []plan.Choice
	for _, region := range sizes.Regions() {
		choices = append(choices, plan.Choice{Value: region.Name, Meaning: region.About()})
	}
	return choices
}
