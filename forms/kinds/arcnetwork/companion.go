package arcnetwork

import (
	"azwiz/forms"
	"azwiz/forms/kinds/common"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// CompanionLabel is the label of a logical network that is made with its cluster.
const CompanionLabel = "logicalNetwork"

const companion = CompanionLabel + ":"

// CompanionPart makes the logical network of a cluster whose custom location is at LABEL:PATH.
func CompanionPart(siteKey string) forms.Part {
	return forms.Part{
		Label: CompanionLabel, Title: "Logical network", Spec: Kind().Main().Spec, Supporting: true, Optional: true,
		Derived: common.Beside(common.Named("lnet", 64), common.SameAs(common.SitePath, siteKey), common.SiteDerived(CompanionLabel, true)),
	}
}

// siteFact is something about the site's network that only the person can know.
type siteFact struct{ key, label, path string }

var siteFacts = []siteFact{
	{"switch", "Virtual switch", switchPath},
	{"addressRange", "Site's address range", firstSubnet + "." + prefixPath},
	{"gateway", "Default gateway", firstRoute + nextHopPath},
	{"firstAddress", "IP pool start", firstPool + "start"},
	{"lastAddress", "IP pool end", firstPool + "end"},
}

const (
	firstRoute = firstSubnet + "." + routesPath + "[0]."
	firstPool  = firstSubnet + "." + poolsPath + "[0]."
)

// CompanionQuestions asks whether the network at LABEL:PATH exists, and if not, for what a new one needs.
func CompanionQuestions(section, networksKey string) []forms.Question {
	questions := []forms.Question{{
		Key: "network", Label: "Site network", Section: section, Link: link,
		Help: "The cluster takes its addresses from a logical network, which is Azure's record of a network at your site. Making one changes nothing on your switches or routers.",
		Choices: common.Offering(
			plan.Choice{Value: common.Existing, Meaning: "A logical network that the site has."},
			plan.Choice{Value: common.New, Meaning: "Make one first, from the site's address range."},
		),
		Get: func(f *forms.Form) string {
			if f.Includes(CompanionLabel) {
				return common.New
			}
			return common.Existing
		},
		Set: func(f *forms.Form, choice string) { chooseCompanion(f, choice == common.New, networksKey) },
	}}
	ask := func(fact siteFact) forms.Question {
		return forms.Question{Key: fact.key, Label: fact.label, Section: section, Under: "network=new", For: common.Field(companion + fact.path)}
	}
	for _, fact := range siteFacts {
		questions = append(questions, ask(fact))
	}
	vlan := ask(siteFact{"vlan", "VLAN ID", firstSubnet + "." + vlanPath})
	vlan.Optional = true
	return append(questions, ask(siteFact{"dnsServers", "DNS servers", dnsPath}), vlan)
}

func chooseCompanion(f *forms.Form, made bool, networksKey string) {
	if made == f.Includes(CompanionLabel) {
		return
	}
	f.Set(networksKey, nil)
	f.Include(CompanionLabel, made)
	if !made || f.Answered(companion+subnetsPath) != nil {
		return
	}
	for _, assignment := range static("", "").Set {
		path, text, _ := plan.CutAssignment(assignment)
		f.Set(companion+path, value.NewString(text))
	}
	for _, fact := range siteFacts {
		f.Ask(companion + fact.path)
	}
}
