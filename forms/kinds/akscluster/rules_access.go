package akscluster

import (
	"strings"

	"azwiz/forms/dated"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

const adminRole = "Azure Kubernetes Service RBAC Cluster Admin"

func accessRules() []plan.Rule {
	return []plan.Rule{
		rule("identity-needed", "A cluster has a managed identity, or a service principal with its secret.", checkIdentity),
		rule("one-identity", "A cluster of identity type UserAssigned names exactly one identity.", checkUserIdentity),
		rule("kubelet-identity", "identityProfile holds only kubeletidentity, beside a user-assigned cluster identity.", checkKubeletIdentity),
		rule("entra-rbac", "Entra ID sign-in needs Kubernetes RBAC.", checkEntraRBAC),
		rule("no-admin", "Someone can sign in to a new cluster.", checkSomeoneSignsIn),
		rule("workload-identity", "Workload identity needs the OIDC issuer.", checkIssuer),
		rule("allow-list", "The API server allows at most 200 ranges, or 2000 with VNet integration.", checkAllowList),
		rule("private-dns", "A private API server has a name, and an identity that can write it to your own zone.", checkPrivateDNS),
		rule("api-server-subnet", "In your own network, VNet integration and a hosted system pool name all their subnets.", checkControlSubnets),
		rule("kms-identity", "Encryption with Key Vault needs a user-assigned identity.", checkKMSIdentity),
		rule("one-ssh-key", "Linux nodes take one SSH key, and none where Azure hosts the system pool.", checkSSHKeys),
		rule("gmsa-domain", "The gMSA DNS server and root domain go together.", checkGMSA),
	}
}

func (c cluster) hasAdminGroup() bool { return c.At(pathEntra).At("adminGroupObjectIDs").Filled() }

func (c cluster) systemAssigned() bool { return c.At("identity.type").Is("SystemAssigned") }

func checkIdentity(r *plan.Report, c cluster) {
	switch secret := c.At(pathPrincipal).At("secret"); {
	case c.hasManagedIdentity() || c.At("identity.userAssignedIdentities").Filled():
	case !c.hasPrincipal():
		r.Error(c.At("identity"), "The cluster has no identity with which to make its load balancer and disks.").
			Fix("Set identity.type to SystemAssigned.").Offer(c.At("identity.type"), value.NewString("SystemAssigned"))
	case !secret.Filled():
		// Azure never returns the secret, so an import lacks it.
		r.Error(secret, "The service principal has no secret, so the cluster could not sign in as it.").Fix("Set secret to {env: NAME}, or use a managed identity.").Retired()
	}
}

func checkUserIdentity(r *plan.Report, c cluster) {
	switch identities := c.At("identity.userAssignedIdentities"); {
	case identities.Len() > 1:
		r.Error(identities, "The control plane acts as one identity, and %d are listed.", identities.Len()).Fix("Keep one. The nodes' own identity goes in properties.identityProfile.")
	case identities.Len() == 0 && c.At("identity.type").Is("UserAssigned"):
		r.Error(identities, "The identity type is UserAssigned, but no identity is named.").Fix("Add the identity's resource ID as a key, with {} for its value, or use SystemAssigned.")
	}
}

func checkKubeletIdentity(r *plan.Report, c cluster) {
	const key = "kubeletidentity"
	for _, entry := range c.At("properties.identityProfile").Members() {
		switch {
		case !strings.EqualFold(entry.Key(), key):
			r.Error(entry, "Azure knows no identity called %q.", entry.Key()).Fix("Use the key %s.", key)
		case c.systemAssigned() && !c.Resource().Live:
			r.Warn(entry, "A kubelet identity of your own needs a cluster whose identity is user-assigned too.").Fix("Set identity.type to UserAssigned, or remove identityProfile and let Azure make one.").OfferRemoval()
		}
	}
}

func checkEntraRBAC(r *plan.Report, c cluster) {
	if rbac := c.At("properties.enableRBAC"); c.managedEntra() && rbac.Is("false") {
		r.Error(rbac, "Entra ID sign-in grants its rights through Kubernetes RBAC, which is off.").Fix("Set enableRBAC to true.").Offer(rbac, value.NewBool(true))
	}
}

func checkSomeoneSignsIn(r *plan.Report, c cluster) {
	const fix = "Add a group that you are in to adminGroupObjectIDs"
	switch groups := c.At(pathEntra).At("adminGroupObjectIDs"); {
	case !c.managedEntra() || c.hasAdminGroup():
	case c.azureRBAC():
		r.Advise(groups, "With no admin group, kubectl refuses everyone until a role is assigned.").Fix("%s, or assign %s once the cluster exists.", fix, adminRole)
	case c.At(pathLocalAccounts).On():
		r.Warn(groups, "Nobody could use this cluster: it has no admin group, no Azure roles and no local account.").Fix("%s.", fix)
	}
}

func checkIssuer(r *plan.Report, c cluster) {
	issuer := c.At("properties.oidcIssuerProfile.enabled")
	version, known := c.version()
	off := issuer.Is("false") || !issuer.IsSet() && known && version.Minor < dated.OIDCIssuerDefaultFrom && !c.automatic()
	if off && c.At(pathSecurity).At("workloadIdentity.enabled").On() {
		r.Error(issuer, "Workload identity needs the OIDC issuer, which is off.").Fix("Set oidcIssuerProfile.enabled to true.").Offer(issuer, value.NewBool(true))
	}
}

func checkAllowList(r *plan.Report, c cluster) {
	most := 200
	if c.integrated() {
		most = 2000
	}
	if ranges := c.At(pathAPIServer).At("authorizedIPRanges"); ranges.Len() > most {
		r.Error(ranges, "The API server allows %d ranges, and Azure takes at most %d.", ranges.Len(), most).Fix("Join neighbouring ranges, or send callers through one gateway.")
	}
}

func checkPrivateDNS(r *plan.Report, c cluster) {
	zone, publicName := c.At(pathAPIServer).At("privateDNSZone"), c.At(pathAPIServer).At("enablePrivateClusterPublicFQDN")
	switch {
	case !c.private():
	case zone.Is("none") && publicName.Is("false"):
		r.Error(zone, "With no private DNS zone and no public name, nothing could find the API server.").Fix("Use system, or set enablePrivateClusterPublicFQDN to true.")
	case c.ownDNSZone() && c.systemAssigned():
		r.Error(zone, "The cluster must write to your DNS zone while it is being made, before a system-assigned identity could be given a role.").
			Fix("Use a user-assigned identity that has the Private DNS Zone Contributor role on the zone.")
	}
}

func checkControlSubnets(r *plan.Report, c cluster) {
	hosted, apiServer := c.At(pathHostedSystem), c.At(pathAPIServer).At("subnetId")
	nodes, system := hosted.At("nodeSubnetID"), hosted.At("systemNodeSubnetID")
	var needed []*plan.Node
	switch {
	case nodes.Filled() || system.Filled():
		needed = []*plan.Node{nodes, system, apiServer}
	case c.ownSubnet() != nil && c.At(pathAPIServer).At("enableVnetIntegration").On():
		needed = []*plan.Node{apiServer}
	}
	for _, subnet := range needed {
		if !subnet.Filled() {
			r.Error(subnet, "%s is needed too, since Azure makes no subnets in a network of yours.", subnet.Label()).Fix("Set %s to another subnet of the same virtual network.", subnet.Key())
		}
	}
}

func checkKMSIdentity(r *plan.Report, c cluster) {
	if kms := c.At(pathKMS).At("enabled"); kms.On() && c.systemAssigned() {
		r.Warn(kms, "The cluster needs the key as it starts, before a system-assigned identity could be given access to it.").Fix("Use a user-assigned identity that may encrypt and decrypt with the key.")
	}
}

func checkSSHKeys(r *plan.Report, c cluster) {
	switch keys := c.At("properties.linuxProfile.ssh.publicKeys"); {
	case keys.Len() > 0 && c.automatic() && c.At(pathHostedSystem).At("enabled").On():
		r.Error(keys, "A cluster whose system pool Azure hosts takes no SSH key.").Fix("Remove linuxProfile.").Offer(c.At("properties.linuxProfile"), nil)
	case keys.Len() > 1:
		r.Error(keys, "There are %d SSH keys, and Azure takes one.", keys.Len()).Fix("Keep one.")
	}
}

func checkGMSA(r *plan.Report, c cluster) {
	gmsa := c.At("properties.windowsProfile.gmsaProfile")
	if gmsa.At("enabled").On() && gmsa.At("dnsServer").Filled() != gmsa.At("rootDomainName").Filled() {
		r.Warn(gmsa, "Only one of the gMSA DNS server and root domain is set, which the az CLI refuses.").Fix("Set both, or neither if the virtual network's DNS knows the domain.")
	}
}
