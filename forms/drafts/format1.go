package drafts

import (
	"slices"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// format1 is what the first format has in place of Work: the answers of a single form.
type format1 struct {
	State struct {
		Presets []*forms.Preset    `json:"presets"`
		Parts   []forms.StoredPart `json:"parts"`
	} `json:"state"`
	Source struct {
		// Resource is the key of the address that the main resource has in the file.
		Resource string `json:"resource"`
	} `json:"source"`
}

// migrate returns the draft's work, for a workspace that holds this plan.
func (d *format1) migrate(kind string, file *plan.Plan) forms.Stored {
	form := forms.StoredForm{Kind: kind, Presets: d.State.Presets, Parts: slices.Clone(d.State.Parts)}
	form.InFile = 1 + slices.IndexFunc(file.Resources, func(r *plan.Resource) bool { return r.Address.Key() == d.Source.Resource })
	stored := forms.Stored{Subscription: file.Document.Subscription, ResourceGroup: file.Document.ResourceGroup}
	for i := range form.Parts {
		part := &form.Parts[i]
		// Such a draft does not say which secrets were the file's, so any may be.
		part.Answers, part.Secrets = part.Answers.Clone(), map[string]string{}
		listSecrets(part.Answers, nil, part.Secrets)
	}
	// It keeps the top of the document among the main resource's answers.
	for key, top := range map[string]*string{document.KeySubscription: &stored.Subscription, document.KeyResourceGroup: &stored.ResourceGroup} {
		if len(form.Parts) == 0 || form.InFile > 0 && file.Resources[form.InFile-1].Values.Member(key) != nil {
			continue
		}
		if answer := form.Parts[0].Answers.Member(key); len(file.Resources) == 0 || answer.Literal() == *top {
			*top = answer.Literal()
			form.Parts[0].Answers.Put(key, nil)
		}
	}
	stored.Forms = []forms.StoredForm{form}
	return stored
}

// listSecrets notes the path of each {env: NAME} in v.
func listSecrets(v *value.Value, path value.Path, secrets map[string]string) {
	if v == nil {
		return
	}
	if v.AsDeferred().Is(value.Env) {
		secrets[path.String()] = path.String()
	}
	for i, item := range v.Items {
		listSecrets(item, path.Then(value.Index(i)), secrets)
	}
	for _, member := range v.Members {
		listSecrets(member.Value, path.Then(value.Key(member.Key)), secrets)
	}
}
