package nodepool

import (
	"slices"
	"strings"

	"azwiz/forms/dated"
	"azwiz/forms/kinds/common"
	"azwiz/forms/plan"
)

// fit is a rule about a pool together with the root of its cluster.
type fit struct {
	name, about string
	check       func(r *plan.Report, p pool, cluster *plan.Node)
}

func fits() []fit {
	return []fit{
		{"version-skew", "A pool is no newer than its control plane, and at most 3 minor versions older.", checkVersionSkew},
		{"cluster-version-image", "A pool that follows its cluster's version has an osSKU that runs on it.", checkInheritedVersion},
		{"windows-network", "Windows needs Azure CNI, without Cilium or Azure network policy.", checkWindowsNetwork},
		{"gateway-cluster", "A Gateway pool needs a cluster with the static egress gateway turned on.", checkGatewayCluster},
		{"outbound-nat-egress", "Windows outbound NAT stays on where the cluster leaves through its load balancer.", checkNATEgress},
		{"cluster-network", "All pools of a cluster are in one virtual network, which is your own if any names a subnet.", checkClusterNetwork},
		{"pod-subnet-plugin", "A pod subnet needs flat Azure CNI.", checkPodSubnetPlugin},
		{"cluster-identity", "Capacity reservations, and single VMs in your own network, need a user-assigned identity.", checkClusterIdentity},
	}
}

// fitRules run wherever the document has the pool's cluster.
func fitRules() []plan.Rule {
	var rules []plan.Rule
	for _, f := range fits() {
		rules = append(rules, rule(f.name, f.about, func(r *plan.Report, p pool) {
			if cluster := p.cluster(); cluster != nil {
				f.check(r, p, cluster)
			}
		}))
	}
	return rules
}

// Misfits reports what keeps a pool out of a cluster, which may be one that
// Azure returned. The pool is the root of a pool resource or the object that
// holds its count, and the cluster is the root of a cluster resource.
func Misfits(r *plan.Report, poolNode, cluster *plan.Node) {
	if poolNode.Parent() == nil {
		poolNode = poolNode.At("properties")
	}
	for _, f := range fits() {
		if !slices.Contains(poolNode.Resource().Allow, f.name) {
			f.check(r, pool{poolNode}, cluster)
		}
	}
}

func checkVersionSkew(r *plan.Report, p pool, cluster *plan.Node) {
	const mostBehind, fix = 3, "Remove orchestratorVersion to follow the cluster."
	at := p.At("orchestratorVersion")
	own, hasOwn := common.ParseVersion(at.Text())
	switch plane, ok := controlPlaneVersion(cluster); {
	case !ok || !hasOwn:
	case own.Compare(plane) > 0:
		r.Error(at, "Kubernetes %s is newer than the cluster's control plane, which must be upgraded first.", at.Shown()).Fix(fix).OfferRemoval()
	case plane.Minor-own.Minor > mostBehind:
		r.Error(at, "Kubernetes %s is more than %d minor versions behind the control plane's %s.", at.Shown(), mostBehind, plane.Minor).Fix(fix).OfferRemoval()
	}
}

func checkInheritedVersion(r *plan.Report, p pool, cluster *plan.Node) {
	if version, ok := controlPlaneVersion(cluster); ok && !p.At("orchestratorVersion").Filled() {
		checkImageRunsOn(r, p, version)
	}
}

func checkWindowsNetwork(r *plan.Report, p pool, cluster *plan.Node) {
	if !p.windows() {
		return
	}
	at, network := p.At("osType"), cluster.At("properties.networkProfile")
	switch plugin, policy := network.At("networkPlugin"), network.At("networkPolicy"); {
	case plugin.Is("kubenet"):
		r.Error(at, "Windows nodes need Azure CNI, and the cluster uses kubenet.").Fix("Give the cluster networkPlugin azure, or use Linux.")
	case network.At("networkDataplane").Is("cilium") || policy.Is("cilium"):
		r.Error(at, "The cluster uses Cilium, which does not run on Windows.").Fix("Use a cluster with networkDataplane azure, or use Linux.")
	case policy.Is("azure"):
		r.Error(at, "The cluster uses Azure network policy, which has been retired on Windows since %s.", dated.WindowsAzurePolicyRetired).Fix("Give the cluster networkPolicy calico or none.").Retired()
	case plugin.Is("none"):
		r.Warn(at, "AKS supports Windows nodes with Azure CNI, and the cluster brings its own network plugin.").Fix("Make sure that your plugin runs on Windows, or use networkPlugin azure.")
	}
}

func checkGatewayCluster(r *plan.Report, p pool, cluster *plan.Node) {
	const setting = "networkProfile.staticEgressGatewayProfile.enabled"
	if p.gateway() && !cluster.At("properties."+setting).On() {
		r.Error(p.At("mode"), "A Gateway pool needs the cluster's static egress gateway, which is off.").Fix("Set the cluster's %s to true.", setting)
	}
}

func checkNATEgress(r *plan.Report, p pool, cluster *plan.Node) {
	off, egress := p.At("windowsProfile.disableOutboundNat"), cluster.At("properties.networkProfile.outboundType")
	if off.On() && (!egress.Filled() || egress.Is("loadBalancer")) {
		r.Error(off, "Outbound NAT cannot be turned off while the cluster leaves through its load balancer.").Fix("Remove it, or give the cluster a NAT gateway as its outboundType.")
	}
}

// firstPool returns the pool that decides which network the cluster is in.
func firstPool(cluster *plan.Node) *plan.Node { return cluster.At("properties.agentPoolProfiles[0]") }

func checkClusterNetwork(r *plan.Report, p pool, cluster *plan.Node) {
	first := firstPool(cluster)
	ours, theirs := p.At("vnetSubnetID"), first.At("vnetSubnetID")
	if !first.IsSet() || first.Value() == p.Value() {
		return
	}
	switch network, differs := otherNetwork(ours, theirs); {
	case differs:
		r.Error(ours, "The subnet is outside the virtual network of the cluster's other nodes.").Fix("Use a subnet of %s.", network.Name())
	case ours.Filled() && !theirs.Filled():
		r.Error(ours, "The cluster's first pool names no subnet, so the cluster is in a network that AKS manages, where pools cannot choose one.").
			Fix("Remove vnetSubnetID, or create the cluster with every pool in your own network.")
	case !ours.Filled() && theirs.Filled() && p.inline():
		r.Warn(ours, "The cluster's first pool names a subnet and this one does not. Azure may refuse a new cluster that mixes the two.").Fix("Set vnetSubnetID here too.").Offer(ours, theirs.Value())
	}
}

func checkPodSubnetPlugin(r *plan.Report, p pool, cluster *plan.Node) {
	at, network := p.At("podSubnetID"), cluster.At("properties.networkProfile")
	mode := network.At("networkPluginMode")
	if at.Filled() && (mode.IsSet() && mode.Is("overlay") || network.At("networkPlugin").Is("kubenet")) {
		r.Error(at, "The cluster gives pods addresses from a private range of its own, so they cannot have a subnet.").Fix("Remove podSubnetID, or use a cluster with flat Azure CNI.")
	}
}

func checkClusterIdentity(r *plan.Report, p pool, cluster *plan.Node) {
	const fix = "Give the cluster an identity of type UserAssigned, with a role on the %s."
	if identity := cluster.At("identity.type"); strings.Contains(strings.ToLower(identity.Text()), "userassigned") {
		return
	}
	if reservation := p.At("capacityReservationGroupID"); reservation.Filled() {
		r.Error(reservation, "A capacity reservation needs a cluster with a user-assigned identity.").Fix(fix, "reservation group")
	}
	if p.singleVMs() && (p.At("vnetSubnetID").Filled() || firstPool(cluster).At("vnetSubnetID").Filled()) {
		r.Error(p.At("type"), "A pool of single VMs in your own virtual network needs a cluster with a user-assigned identity.").Fix(fix, "network")
	}
}
