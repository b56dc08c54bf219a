package arccluster

import (
	"net/netip"

	"azwiz/forms/kinds/arcnetwork"
	"azwiz/forms/kinds/arcnodepool"
	"azwiz/forms/kinds/common"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

func instanceRules() []plan.Rule {
	return append(plan.MountRules(arcnodepool.InlinePath+"[]", arcnodepool.PoolRules()...),
		plan.Rule{Name: arcnodepool.ClusterRule, About: arcnodepool.AboutCluster, Check: arcnodepool.CheckCluster},
		plan.Rule{Name: "arc-control-plane", About: "The control plane has 1, 3 or 5 nodes.", Check: checkControlPlane},
		plan.Rule{Name: "arc-ssh-keys", About: "A cluster should have one SSH key, of type RSA.", Check: checkKeys},
		plan.Rule{Name: "arc-open-ssh", About: "SSH to the nodes is best limited to a few addresses.", Check: adviseSSHRanges},
		plan.Rule{Name: "arc-one-network", About: "A cluster is on exactly one network, at its own site.", Check: checkOneNetwork},
		plan.Rule{Name: "arc-api-address", About: "The API server's address is inside the network's range, and best outside its IP pools.", Check: checkHostIP},
		plan.Rule{Name: "arc-too-few-addresses", About: "The network's IP pools have an address for each node, and two more.", Check: checkEnoughAddresses},
		plan.Rule{Name: "arc-pod-range", About: "The pod range should overlap neither the service range nor the network.", Check: checkPodRange},
		plan.Rule{Name: "arc-haproxy", About: "Azure Local uses no HAProxy load balancers.", Check: checkBalancers},
		common.SiteRule(),
	)
}

// pairedControlPlaneFrom is the first API version whose specification allows two control plane nodes.
const pairedControlPlaneFrom = "2026-04-01"

func checkControlPlane(r *plan.Report, instance *plan.Node) {
	const fix = "Use 3 for production, 1 for development, or 5."
	at := instance.At(controlCountPath)
	switch count, known := at.EffectiveInt(); {
	case !known || count == 3 || count == 5:
	case count == 1:
		r.Advise(at, "With one control plane node, kubectl and scheduling stop whenever it restarts.").Fix("Use 3 for production.")
	case count == 2 && instance.Resource().APIVersion >= pairedControlPlaneFrom:
		r.Warn(at, "This API version allows two control plane nodes, but Microsoft's guide supports only 1, 3 or 5.").Fix(fix)
	default:
		r.Error(at, "The control plane has 1, 3 or 5 nodes, not %d.", count).Fix(fix)
	}
}

func checkKeys(r *plan.Report, instance *plan.Node) {
	keys := instance.At(keysPath)
	if keys.Len() > 1 {
		r.Warn(keys, "There are %d SSH keys, and the specification allows one.", keys.Len()).Fix("Keep one key.")
	}
	for _, key := range common.Column(keys, "keyData") {
		if algorithm, ok := common.SSHKeyType(key); ok && algorithm != "ssh-rsa" {
			r.Warn(key, "This is an %s key, and Microsoft documents only RSA keys for AKS Arc.", algorithm).Fix("Use a key made with `ssh-keygen -t rsa -b 4096`.")
		}
	}
}

func adviseSSHRanges(r *plan.Report, instance *plan.Node) {
	if from := instance.At(sshFromPath); !from.Filled() {
		r.Advise(from, "Any machine that can reach the nodes may try SSH on them.").Fix("Set authorizedIPRanges to your administrators' range. It cannot be added later.")
	}
}

// networkOf returns the cluster's network if the file has it, or else nil.
func networkOf(instance *plan.Node) *plan.Resource {
	return instance.At(networksPath + "[0]").Target()
}

func checkOneNetwork(r *plan.Report, instance *plan.Node) {
	switch networks := instance.At(networksPath); {
	case networks.Len() > 1:
		r.Error(networks, "The cluster lists %d networks, and Azure takes exactly one.", networks.Len()).Fix("Keep the one that the nodes should be on.")
	case networkOf(instance) != nil:
		common.WarnOfOtherSite(r, instance, networkOf(instance))
	}
}

func checkHostIP(r *plan.Report, instance *plan.Node) {
	at, network := instance.At(hostIPPath), arcnetwork.AddressesOf(networkOf(instance))
	if address, _ := common.Addr(at); arcnetwork.CheckInside(r, at, network.Prefix) && network.Pooled(address) {
		r.Warn(at, "%s is in the network's IP pool, where a node could be given it. Azure PowerShell refuses that.", address).
			Fix("Use an address outside the pool, or leave it out.")
	}
}

func checkEnoughAddresses(r *plan.Report, instance *plan.Node) {
	network := arcnetwork.AddressesOf(networkOf(instance))
	controlPlane, _ := instance.At(controlCountPath).EffectiveInt()
	needed := controlPlane + max(arcnodepool.Workers(instance), 1)
	if address, _ := common.Addr(instance.At(hostIPPath)); !instance.At(hostIPPath).Filled() || network.Pooled(address) {
		needed++
	}
	const fix = "Widen the pool, or use fewer nodes."
	if pooled, known := network.Count(); known && pooled < needed {
		r.Error(instance.At(networksPath), "The network's IP pools hold %d addresses, and the cluster needs %d for its nodes and its API server.", pooled, needed).Fix(fix)
	} else if known && pooled == needed {
		r.Warn(instance.At(networksPath), "The cluster takes every address in the network's IP pools, and an upgrade needs one more.").Fix(fix)
	}
}

func checkPodRange(r *plan.Report, instance *plan.Node) {
	const fix = "Set podCidr to a private range that nothing else uses, such as 172.28.0.0/16."
	services := netip.MustParsePrefix("10.96.0.0/12")
	at := instance.At(podRangePath)
	switch pods, _ := common.Prefix(at); {
	case pods.Overlaps(services):
		r.Warn(at, "The pod range %s overlaps %s, which the cluster always uses for services.", pods, services).Fix(fix)
	case pods.Overlaps(arcnetwork.AddressesOf(networkOf(instance)).Prefix):
		r.Warn(at, "The pod range %s overlaps the logical network, so pods could not reach some machines on it.", pods).Fix(fix)
	}
}

func checkBalancers(r *plan.Report, instance *plan.Node) {
	at := instance.At(balancersPath)
	if count, _ := at.Int(); count > 0 {
		r.Warn(at, "Microsoft's samples for Azure Local all have no HAProxy load balancer, so the site may refuse one.").
			Fix("Use 0, and install MetalLB afterwards.").Offer(at, value.NewInt(0))
	}
}
