package preflight

import (
	"errors"
	"net/http"
	"strings"

	"azwiz/azure"
	"azwiz/azure/create"
	"azwiz/forms/document"
	"azwiz/forms/kinds/akscluster"
	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/plan"
)

func (p *run) names(r *plan.Report) error {
	for _, site := range p.sites {
		name := site.Resource.At(document.KeyName)
		switch site.Standing {
		case create.Different:
			first := site.Differences[0]
			r.Error(name, "%s exists, and differs in %d setting(s): %s is %s there.", site.Resource.Title(), len(site.Differences), first.Path, create.Show(first.Have)).
				Fix("azwiz never changes an existing resource. `azwiz diff` lists the differences; for a second resource, choose another name.")
		case create.Broken:
			r.Error(name, "%s exists, in the state %s.", site.Resource.Title(), site.State()).Fix("Choose another name, or have it deleted first.")
		case create.OwnFailure:
			r.Warn(name, "An earlier attempt left %s in a failed state.", site.Resource.Title()).Fix("Create again, and agree to retry it.")
		case create.Matching:
			r.Advise(name, "%s exists and matches.", site.Resource.Title()).Fix("It will be left as it is.")
		case create.Absent:
		}
	}
	return nil
}

func (p *run) parent(r *plan.Report, resource *plan.Resource) error {
	address, nested := resource.Address.Parent()
	if !nested {
		return p.group(r, resource)
	}
	if p.isComing(address) {
		return nil
	}
	at := resource.At(document.KeyParent)
	if p.reportInNewGroup(r, at, address) {
		return nil
	}
	version := resource.APIVersion
	if len(resource.Address.Names) == 1 {
		// What an extension extends is of another provider, with versions of its own.
		var err error
		if version, err = p.versionFor(resource.Plan.Types, address); errors.Is(err, errNoVersion) {
			return nil
		} else if err != nil {
			return err
		}
	}
	existing, err := p.get(address, version)
	switch state, word := azure.StateOf(existing); {
	case azure.NotFound(err):
		r.Error(at, "The resource group %s has no %s named %s.", address.ResourceGroup, address.Type, strings.Join(address.Names, "/")).
			Fix("Check the name, the resource group and the subscription.")
	case err != nil:
		return err
	case existing.At("properties.powerState.code").Literal() == "Stopped":
		r.Error(at, "%s is stopped, and takes no changes.", address.Name()).Fix("Start it first, with `az aks start`.")
	case state == azure.Deleting:
		r.Error(at, "%s is being deleted.", address.Name()).Fix("Use another one.")
	case state == azure.Running:
		r.Warn(at, "%s is busy (%s).", address.Name(), word).Fix("Creation will wait for it.")
	case state == azure.Failed:
		r.Warn(at, "The last operation on %s ended as %s, so Azure may refuse changes.", address.Name(), word).Fix("Repair it first.")
	}
	return nil
}

// reportInNewGroup reports a resource that the file does not make but expects in a group that it does make. It returns whether it reported.
func (p *run) reportInNewGroup(r *plan.Report, at *plan.Node, address document.Address) bool {
	isNew := p.coming[address.Group().Key()]
	if isNew {
		r.Error(at, "The resource group %s is new, so it has no %s.", address.ResourceGroup, address.NamePath()).Fix("Give its resource ID if it is in another group.")
	}
	return isNew
}

func (p *run) group(r *plan.Report, resource *plan.Resource) error {
	group := resource.Address.Group()
	if resource.Plan.Find(group) != nil {
		return nil
	}
	_, err := p.get(group, azure.ResourcesAPI)
	if refusal := azure.AsError(err); refusal != nil && refusal.Has("ResourceGroupNotFound") {
		r.Error(resource.At(document.KeyResourceGroup), "The subscription has no resource group %s.", group.ResourceGroup).
			Fix("Name one that exists, or have azwiz create it too (--set newGroup=yes).")
		return nil
	}
	return err
}

func (p *run) nodeGroup(r *plan.Report, cluster *plan.Resource) error {
	if !cluster.Is(nodepool.ClusterType) {
		return nil
	}
	at, group := cluster.At("properties.nodeResourceGroup"), akscluster.NodeGroup(cluster)
	_, err := p.get(group, azure.ResourcesAPI)
	switch refusal := azure.AsError(err); {
	case err == nil:
		r.Error(at, "The resource group %s is taken, and AKS must make its node resource group itself.", group.Name()).Fix("Set nodeResourceGroup to a name that no group has.")
	case azure.NotFound(err):
	case refusal != nil && refusal.Status == http.StatusForbidden && !at.Filled():
		// Many who may create a cluster can read only their own group, and the default name is hardly ever taken.
	default:
		return err
	}
	return nil
}
