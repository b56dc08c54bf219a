package identity

import "azwiz/forms/plan"

func credentialRules() []plan.Rule {
	return []plan.Rule{
		{Name: "one-audience", About: "A federated credential has exactly one audience.", Check: checkAudiences},
		{Name: "credential-limits", About: "An identity has at most 20 federated credentials, and no two with the same issuer and subject.", Across: checkCredentials},
	}
}

func checkAudiences(r *plan.Report, credential *plan.Node) {
	if audiences := credential.At("properties.audiences"); audiences.IsSet() && audiences.Len() != 1 {
		r.Error(audiences, "The credential has %d audiences, and Azure takes exactly one.", audiences.Len()).Fix("List only %s.", TokenAudience)
	}
}

func checkCredentials(r *plan.Report, credentials []*plan.Resource) {
	const most, issuerPath = 20, "properties.issuer"
	if len(credentials) > most {
		r.Error(credentials[most].At("name"), "This is credential %d of its identity, and Azure takes at most %d.", most+1, most).Fix("Give some service accounts another identity.")
	}
	kept := credentials[:min(len(credentials), most)]
	for i, credential := range kept {
		for _, earlier := range kept[:i] {
			// An issuer is most often a reference to a cluster, so the values are compared as written.
			same := func(path string) bool {
				return credential.At(path).IsSet() && credential.At(path).Value().Equal(earlier.At(path).Value())
			}
			if same(SubjectPath) && same(issuerPath) {
				r.Error(credential.At(SubjectPath), "The credential %s has the same issuer and subject.", earlier.Name()).Fix("Keep one of the two.")
				break
			}
		}
	}
}
