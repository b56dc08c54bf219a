package akscluster

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/kinds/common"
	"azwiz/forms/kinds/supporting/identity"
	"azwiz/forms/kinds/supporting/network"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

const (
	adminLabel = "adminRole"
	// A registry heeds one of two roles, by a mode that can be switched, so the nodes get both.
	pullLabel       = "pullRole"
	repositoryLabel = "repositoryRole"

	registryType = "Microsoft.ContainerRegistry/registries"
	registryKey  = pullLabel + ":" + document.KeyParent
)

// ownRoleLabels lists the parts that give the cluster's own identity a role.
var ownRoleLabels = sync.OnceValue(func() []string {
	var labels []string
	for _, p := range purposes {
		for i := range p.most {
			labels = append(labels, common.Nth(p.label, i))
		}
	}
	return labels
})

// rolePart gives a role on the scope that the first of its derived values says.
func rolePart(label, title string, role identity.Role, derived ...forms.Derived) forms.Part {
	name := forms.Derived{Path: document.KeyName, Shown: true, Value: func(f *forms.Form) *value.Value {
		return value.NewString(identity.AssignmentName(
			f.At(document.KeySubscription).Value().String(), f.At(document.KeyResourceGroup).Value().String(), f.At(document.KeyName).Value().String(),
			label, f.At(label+":"+document.KeyParent).Text(), f.At(label+":"+identity.PrincipalPath).Text(),
		))
	}}
	return forms.Part{
		Label: label, Title: title, Spec: identity.AssignmentSpec, Supporting: true,
		Derived: append(derived, common.Shown(common.Constant(identity.RolePath, role.ID())), name),
	}
}

// forIdentity spares Azure looking up a new identity, which it may not have heard of yet.
var forIdentity = common.Constant("properties.principalType", "ServicePrincipal")

func roleParts() []forms.Part {
	var parts []forms.Part
	for _, p := range purposes {
		for i := range p.most {
			label := common.Nth(p.label, i)
			part := rolePart(label, words.Humanize(p.label), p.role,
				forms.Derived{Path: document.KeyParent, Shown: true, Value: func(f *forms.Form) *value.Value {
					if parents := p.parents(f); i < len(parents) {
						return parents[i]
					}
					return nil
				}},
				forms.Derived{Path: identity.PrincipalPath, Value: func(f *forms.Form) *value.Value { return principalFor(f, label) }}, forIdentity,
			)
			part.When = func(f *forms.Form) bool {
				if i > 0 && !f.Includes(common.Nth(p.label, i-1)) || i >= len(p.parents(f)) {
					return false
				}
				// An identity from elsewhere gets roles only once its object ID is given or asked. A file says itself whether it does.
				return f.FromFile() || principalFor(f, "") != nil
			}
			parts = append(parts, part)
		}
	}
	kubelet := forms.Derived{Path: identity.PrincipalPath, Value: kubeletPrincipal}
	pull := rolePart(pullLabel, "Image pull role", identity.AcrPull, kubelet, forIdentity)
	repository := rolePart(repositoryLabel, "Repository role", identity.RepositoryReader, common.SameAs(document.KeyParent, registryKey), kubelet, forIdentity)
	admin := rolePart(adminLabel, "Admin role", identity.ClusterAdmin,
		common.RefTo(document.KeyParent, clusterLabel),
		forms.Derived{Path: identity.PrincipalPath, Shown: true, Value: func(*forms.Form) *value.Value { return value.NewCaller() }},
	)
	pull.Optional = true
	repository.When = common.With(pullLabel)
	admin.Optional = true
	admin.When = func(f *forms.Form) bool { return clusterOf(f).azureRBAC() }
	return append(parts, pull, repository, admin)
}

// parents returns the parent of each assignment that a purpose calls for. A nil one is the cluster's resource group.
func (p purpose) parents(f *forms.Form) []*value.Value {
	var parents []*value.Value
	scopes := p.scopes(clusterOf(f))
	if p.role == identity.NetworkContributor && f.At(pathNetwork+".networkPlugin").Is("kubenet") {
		scopes = append(scopes, filled(itself, f.At(nodesLabel+":"+network.RouteTablePath))...)
	}
	for _, s := range scopes {
		if parent, known := s.parent(f); known && !slices.ContainsFunc(parents, parent.Equal) {
			parents = append(parents, parent)
		}
	}
	return parents
}

// parent writes the scope as the parent of an assignment, in the way that its setting is written.
func (s scope) parent(f *forms.Form) (parent *value.Value, known bool) {
	setting := s.at.Value()
	if setting.Is(value.Ref) && slices.ContainsFunc(newSubnets, func(own newSubnet) bool { return setting.Equal(f.Ref(own.label)) }) {
		// The network is the cluster's own, so one role serves all its subnets, those of later pools too.
		return f.Ref(vnetLabel), true
	}
	if setting.Deferred() {
		return setting, s.reach == itself || s.reach == itsNetwork
	}
	address, known := s.address()
	switch {
	case document.LooksLikeID(setting.Literal()):
		return value.NewString(address.ID()), known
	case s.reach == itsGroup:
		return nil, known
	}
	return value.NewString(document.TypedName(address.Type, address.NamePath())), known
}

// principalFor returns the object ID of the cluster's identity for one of its roles, or nil if nothing says it.
func principalFor(f *forms.Form, label string) *value.Value {
	c := clusterOf(f)
	if c.systemAssigned() {
		return f.Output(clusterLabel, "identity.principalId")
	}
	for _, entry := range c.At(identitiesPath).Members() {
		if own, isRef := value.LabelInKey(entry.Key()); isRef {
			return value.NewOutput(own, identity.PrincipalPath)
		}
	}
	// The first role that was told the ID tells the others.
	if key := answeredPrincipal(f); key != "" && key != label+":"+identity.PrincipalPath {
		return f.Answered(key)
	}
	return nil
}

func answeredPrincipal(f *forms.Form) string {
	if clusterOf(f).systemAssigned() {
		return ""
	}
	for _, label := range ownRoleLabels() {
		if key := label + ":" + identity.PrincipalPath; f.Answered(key) != nil {
			return key
		}
	}
	return ""
}

// principalKey returns where the object ID of an existing identity is asked.
func principalKey(f *forms.Form) string {
	first := max(slices.IndexFunc(ownRoleLabels(), f.Includes), 0)
	return cmp.Or(answeredPrincipal(f), ownRoleLabels()[first]+":"+identity.PrincipalPath)
}

func forgetPrincipal(f *forms.Form) {
	for _, label := range ownRoleLabels() {
		if key := label + ":" + identity.PrincipalPath; f.Answered(key) != nil {
			f.Set(key, nil)
		}
	}
}

// kubeletPrincipal returns the object ID of the identity that pulls images.
func kubeletPrincipal(f *forms.Form) *value.Value {
	const path = "properties.identityProfile.kubeletidentity.objectId"
	return cmp.Or(f.At(path).Value(), f.Output(clusterLabel, path))
}

func needsRoles(f *forms.Form) bool {
	return slices.ContainsFunc(purposes, func(p purpose) bool { return len(p.scopes(clusterOf(f))) > 0 })
}

func roleQuestions() []forms.Question {
	const section = "Access"
	return []forms.Question{
		{
			Key: "roles", Label: "Assign the cluster's roles", Section: section, When: needsRoles, Link: docs + "managed-identity-overview",
			Help: "A cluster needs a role on each thing of yours that it uses, such as a subnet. To give roles you must be Owner or User Access Administrator there; as a Contributor, ask someone who is.",
			Choices: common.Offering(
				plan.Choice{Value: "yes", Meaning: "Assign each role that the settings call for."},
				plan.Choice{Value: "no", Meaning: "The identity has them, or someone else gives them."},
			),
			Get: rolesChoice, Set: chooseRoles,
		},
		{
			Key: "principal", Label: "Identity's principal ID", Section: section, For: principalKey, Under: "roles=yes",
			When: func(f *forms.Form) bool { return answeredPrincipal(f) != "" || principalFor(f, "") == nil },
			Help: "The object ID of the cluster's identity, to which its roles are given. `az identity show` prints it as principalId; the clientId will not do.",
		},
		{
			Key: "kubectl", Label: "Make me cluster admin", Section: section, Link: docs + "entra-id-authorization",
			When: func(f *forms.Form) bool { return clusterOf(f).azureRBAC() },
			Help: "With Azure roles inside the cluster, even its owner cannot run kubectl until given a role. This gives the administrator's role to whoever creates the cluster.",
			Choices: common.Offering(
				plan.Choice{Value: "yes", Meaning: "Make the creator a cluster administrator."},
				plan.Choice{Value: "no", Meaning: "An admin group has access, or roles come later."},
			),
			Get: func(f *forms.Form) string { return common.YesIf(f.Includes(adminLabel)) },
			Set: func(f *forms.Form, choice string) { f.Include(adminLabel, choice == "yes") },
		},
		{
			Key: "pull", Label: "Pull from a registry", Section: section, Link: docs + "cluster-container-registry-integration",
			Help: "Lets the nodes pull images from an Azure container registry of yours, with no password. Public images need none of this.",
			Choices: common.Offering(
				plan.Choice{Value: common.None, Meaning: "Only public images, or a pull secret of your own."},
				plan.Choice{Value: common.Existing, Meaning: "A registry that you have."},
			),
			Get: func(f *forms.Form) string {
				if f.Includes(pullLabel) {
					return common.Existing
				}
				return common.None
			},
			Set: choosePull,
		},
		{
			Key: "registry", Label: "Container registry", Section: section, Under: "pull=existing",
			For: common.Field(registryKey), Read: readRegistry, Refers: registryType, Example: "acrshop",
			Help: "The registry that holds your images, by its name in the cluster's resource group or by its resource ID. `az acr show` prints the ID.",
		},
	}
}

func rolesChoice(f *forms.Form) string {
	return common.YesIf(slices.ContainsFunc(ownRoleLabels(), f.Includes))
}

func chooseRoles(f *forms.Form, choice string) {
	common.IncludeAll(f, choice == "yes", ownRoleLabels()...)
	if choice == "yes" && principalFor(f, "") == nil {
		f.Ask(principalKey(f))
	}
}

func choosePull(f *forms.Form, choice string) {
	common.IncludeAll(f, choice == common.Existing, pullLabel, repositoryLabel)
	if choice == common.Existing && f.Answered(registryKey) == nil {
		f.Ask(registryKey)
	}
}

// readRegistry takes a registry's ID, its name or its host name.
func readRegistry(_ *forms.Form, text string) (string, error) {
	if strings.Contains(text, "/") && (document.LooksLikeID(text) || strings.HasPrefix(text, registryType)) {
		return text, nil
	}
	name := strings.TrimSuffix(strings.ToLower(text), ".azurecr.io")
	if strings.ContainsAny(name, "./: ") {
		return "", errors.New("give the registry's name, such as acrshop, or its resource ID")
	}
	return document.TypedName(registryType, name), nil
}
