package akscluster

import (
	"cmp"
	"errors"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/kinds/common"
	"azwiz/forms/kinds/supporting/identity"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

const (
	clusterLabel    = "cluster"
	identityLabel   = "identity"
	appLabel        = "appIdentity"
	credentialLabel = "appCredential"

	identitiesPath = "identity.userAssignedIdentities"
	subjectKey     = credentialLabel + ":" + identity.SubjectPath
	appParentKey   = credentialLabel + ":" + document.KeyParent

	systemIdentity = "system"
)

func identityDerived() forms.Derived {
	return forms.Derived{Path: identitiesPath, Shown: true, Value: func(f *forms.Form) *value.Value {
		if ref := f.Ref(identityLabel); ref != nil {
			return value.NewObject(value.Member{Key: value.RefKey(ref.Text), Value: value.NewObject()})
		}
		return nil
	}}
}

func identityPart() forms.Part {
	return forms.Part{
		Label: identityLabel, Title: "Cluster identity", Spec: identity.Spec, Supporting: true, Optional: true,
		When: func(f *forms.Form) bool {
			return f.At("identity.type").Is("UserAssigned") && f.Answered(identitiesPath) == nil
		},
		Derived: common.Beside(common.Named("id", 128)),
	}
}

func identityQuestion() forms.Question {
	return forms.Question{
		Key: "clusterIdentity", Label: "Cluster identity", Section: "Access", Link: docs + "managed-identity-overview",
		Help: "Whom the cluster acts as when it makes load balancers and disks, or joins your network. An identity that exists first gets its roles before the cluster needs them, and keeps them if the cluster is rebuilt.",
		Choices: common.Offering(
			plan.Choice{Value: systemIdentity, Meaning: "One that Azure makes and deletes with the cluster."},
			plan.Choice{Value: common.Existing, Meaning: "A user-assigned identity that you have."},
			plan.Choice{Value: common.New, Meaning: "A user-assigned identity, made first."},
		),
		Get: identityChoice, Set: chooseIdentity,
	}
}

func identityChoice(f *forms.Form) string {
	switch {
	case f.Includes(identityLabel):
		return common.New
	case f.At("identity.type").Is("UserAssigned"):
		return common.Existing
	}
	return systemIdentity
}

func chooseIdentity(f *forms.Form, choice string) {
	if choice == identityChoice(f) && f.At("identity.type").Filled() {
		return
	}
	kind := "UserAssigned"
	if choice == systemIdentity {
		kind = "SystemAssigned"
	}
	f.Set(identitiesPath, nil)
	f.Set("identity.type", value.NewString(kind))
	f.Include(identityLabel, choice == common.New)
	forgetPrincipal(f)
	if choice == common.Existing {
		f.Ask(principalKey(f))
	}
}

func workloadParts() []forms.Part {
	account := func(f *forms.Form) (namespace, name string) {
		namespace, name, _ = identity.ServiceAccount(f.At(subjectKey).Text())
		return namespace, name
	}
	return []forms.Part{
		{
			Label: credentialLabel, Title: "Federated credential", Spec: identity.CredentialSpec, Supporting: true, Optional: true,
			Derived: []forms.Derived{
				common.RefTo(document.KeyParent, appLabel),
				{Path: document.KeyName, Shown: true, Value: func(f *forms.Form) *value.Value {
					namespace, name := account(f)
					return common.JoinName(120, common.MainName(f), namespace, name)
				}},
				{Path: "properties.issuer", Value: func(f *forms.Form) *value.Value {
					return f.Output(clusterLabel, "properties.oidcIssuerProfile.issuerURL")
				}},
				common.Literal("properties.audiences", "["+identity.TokenAudience+"]"),
			},
		},
		{
			Label: appLabel, Title: "Workload identity", Spec: identity.Spec, Supporting: true,
			When: func(f *forms.Form) bool { return f.Includes(credentialLabel) && f.Answered(appParentKey) == nil },
			Derived: common.Beside(forms.Derived{Path: document.KeyName, Shown: true, Value: func(f *forms.Form) *value.Value {
				_, name := account(f)
				return common.JoinName(128, "id", common.MainName(f), cmp.Or(name, "app"))
			}}),
		},
	}
}

func workloadQuestions() []forms.Question {
	const link = docs + "workload-identity-overview"
	return []forms.Question{
		{
			Key: "workload", Label: "Managed identity for pods", Section: "Access", Link: link,
			Help:    "Lets the pods of one service account sign in to Azure with no password. A Redis cache in the same file can then take that identity as the app that connects.",
			Choices: common.NoneExistingOrNew("No pod signs in to Azure yet.", "Let the pods use an identity that you have.", "Make an identity for the pods."),
			Get:     workloadChoice, Set: chooseWorkload,
		},
		{
			Key: "appIdentity", Label: "Pods' managed identity", Section: "Access", Under: "workload=existing", Link: link,
			For: common.Field(appParentKey), Refers: identity.Type, Example: "id-storefront",
			Help: "The user-assigned identity that the pods sign in as, by its name in the cluster's resource group or by its resource ID.",
		},
		{
			Key: "serviceAccount", Label: "Pods' service account", Section: "Access", Under: "workload=new|existing",
			For: common.Field(subjectKey), Read: readServiceAccount, Example: "shop/storefront",
			Help: "The Kubernetes service account that your pods run as, written as NAMESPACE/NAME. It need not exist yet. Only its pods can use the identity.",
		},
	}
}

func readServiceAccount(_ *forms.Form, text string) (string, error) {
	namespace, name, found := identity.ServiceAccount(text)
	if !found {
		namespace, name, _ = strings.Cut(strings.Replace(text, ":", "/", 1), "/")
	}
	if len(content.IsDNS1123Label(namespace)) > 0 || len(content.IsDNS1123Subdomain(name)) > 0 {
		return "", errors.New("write the service account as NAMESPACE/NAME in lower case, such as shop/storefront")
	}
	return identity.Subject(namespace, name), nil
}

func workloadChoice(f *forms.Form) string {
	switch {
	case f.Includes(appLabel):
		return common.New
	case f.Includes(credentialLabel):
		return common.Existing
	}
	return common.None
}

func chooseWorkload(f *forms.Form, choice string) {
	if choice == workloadChoice(f) {
		return
	}
	f.Include(credentialLabel, choice != common.None)
	f.Include(appLabel, choice == common.New)
	f.Set(appParentKey, nil)
	if choice == common.None {
		return
	}
	f.Set("properties.oidcIssuerProfile.enabled", value.NewBool(true))
	f.Set(pathSecurity+".workloadIdentity.enabled", value.NewBool(true))
	if f.Answered(subjectKey) == nil {
		f.Ask(subjectKey)
	}
	if choice == common.Existing {
		f.Ask(appParentKey)
	}
}
