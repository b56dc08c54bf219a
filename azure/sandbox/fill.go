package sandbox

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"azwiz/forms/sizes"
	"azwiz/forms/value"
)

// identityPrincipal is the object ID of every system-assigned identity.
const identityPrincipal = "44444444-4444-4444-4444-444444444444"

// fill adds to a new resource what Azure would: defaults, and read-only state.
func (s *Sandbox) fill(r *resource) {
	if identity := r.body.Member("identity"); strings.HasPrefix(identity.Member("type").Literal(), "SystemAssigned") {
		fillIn(identity, "principalId", identityPrincipal, "tenantId", Tenant)
	}
	properties := r.body.Member("properties")
	switch strings.ToLower(r.address.Type) {
	case "microsoft.containerservice/managedclusters":
		fillCluster(r)
		s.storeInlinePools(r)
	case "microsoft.containerservice/managedclusters/agentpools":
		fillPool(properties)
	case "microsoft.cache/redisenterprise":
		host := r.address.Name() + "." + r.body.Member("location").Literal() + ".redis.azure.net"
		fillIn(properties, "hostName", host, "resourceState", "Running", "highAvailability", "Enabled", "minimumTlsVersion", "1.2",
			"publicNetworkAccess", "Enabled")
	case "microsoft.cache/redisenterprise/databases":
		fillIn(properties, "resourceState", "Running", "port", 10000, "clientProtocol", "Encrypted", "deferUpgrade", "NotDeferred",
			"clusteringPolicy", "OSSCluster", "evictionPolicy", "VolatileLRU", "accessKeysAuthentication", "Disabled")
	case "microsoft.managedidentity/userassignedidentities":
		fillIn(properties, "tenantId", Tenant, "principalId", guidFor(r, "principal"), "clientId", guidFor(r, "client"))
	case "microsoft.kubernetes/connectedclusters":
		fillIn(properties, "arcAgentProfile", object("agentAutoUpgrade", "Enabled"))
	case "microsoft.network/privatednszones/virtualnetworklinks":
		fillIn(properties, "registrationEnabled", false, "resolutionPolicy", "Default")
	}
}

func fillCluster(r *resource) {
	properties, region := r.body.Member("properties"), r.body.Member("location").Literal()
	fillIn(r.body, "sku", object("name", "Base", "tier", "Free"))
	fillIn(properties, "kubernetesVersion", clusterVersion)
	enabled := object("enabled", true)
	fillIn(properties,
		"currentKubernetesVersion", properties.Member("kubernetesVersion"), "maxAgentPools", 100, "enableRBAC", true, "supportPlan", "KubernetesOfficial",
		"nodeResourceGroup", "MC_"+r.address.ResourceGroup+"_"+r.address.Name()+"_"+region,
		"autoUpgradeProfile", object("nodeOSUpgradeChannel", "NodeImage"),
		"oidcIssuerProfile", enabled,
		"nodeProvisioningProfile", object("mode", "Manual", "defaultNodePools", "Auto"),
		"bootstrapProfile", object("artifactSource", "Direct"),
		"storageProfile", object("diskCSIDriver", enabled, "fileCSIDriver", enabled, "snapshotController", enabled),
		"networkProfile", object("networkDataplane", "azure", "networkPolicy", "none", "loadBalancerSku", "standard",
			"outboundType", "loadBalancer", "serviceCidr", "10.0.0.0/16", "dnsServiceIP", "10.0.0.10"),
	)
	if issuer := properties.Member("oidcIssuerProfile"); issuer.Member("enabled").Literal() == "true" {
		fillIn(issuer, "issuerURL", "https://"+region+".oic.prod-aks.azure.com/"+Tenant+"/"+guidFor(r, "issuer")+"/")
	}
	if r.body.Member("identity") != nil {
		kubelet := r.address.Group()
		kubelet.ResourceGroup = properties.Member("nodeResourceGroup").Literal()
		kubelet, _ = kubelet.Resolve("Microsoft.ManagedIdentity/userAssignedIdentities", r.address.Name()+"-agentpool") // it is one name
		fillIn(properties, "identityProfile", object("kubeletidentity",
			object("resourceId", kubelet.ID(), "clientId", guidFor(r, "client"), "objectId", guidFor(r, "principal"))))
	}
	if network := properties.Member("networkProfile"); network.Member("networkPlugin") == nil {
		fillIn(network, "networkPlugin", "azure", "networkPluginMode", "overlay", "podCidr", "10.244.0.0/16")
	}
	if access := properties.Member("apiServerAccessProfile"); access.Member("enablePrivateCluster").Literal() == "true" {
		fillIn(access, "privateDNSZone", "system", "enablePrivateClusterPublicFQDN", true)
	}
	fillIn(properties.At("securityProfile.imageCleaner"), "intervalHours", 7*24)
	fillIn(properties.At("ingressProfile.webAppRouting"), "nginx", object("defaultIngressControllerType", "AnnotationControlled"))
}

// storeInlinePools makes each of a cluster's own pools a resource too, as AKS does.
func (s *Sandbox) storeInlinePools(cluster *resource) {
	pools := cluster.body.At("properties.agentPoolProfiles")
	if !pools.Is(value.List) {
		return
	}
	for _, pool := range pools.Items {
		fillPool(pool)
		name := pool.Member("name").Literal()
		if address, err := cluster.address.Place(cluster.address.Type+"/agentPools", name); err == nil && name != "" {
			properties := pool.Clone()
			properties.Put("name", nil)
			s.store(address, object("properties", properties), cluster.ready)
		}
	}
}

func fillPool(pool *value.Value) {
	if !pool.Is(value.Object) {
		return
	}
	size, _ := sizes.Find(pool.Member("vmSize").Literal())
	diskType := "Managed"
	if size.LocalDisk {
		diskType = "Ephemeral"
	}
	if floor := pool.Member("minCount"); floor != nil {
		fillIn(pool, "count", floor)
	}
	fillIn(pool, "count", 1, "mode", "User", "osType", "Linux", "type", "VirtualMachineScaleSets", "powerState", object("code", "Running"),
		"osDiskType", diskType, "osDiskSizeGB", 128, "kubeletDiskType", "OS", "maxPods", 250, "scaleDownMode", "Delete")
	if size.GPU != "" {
		fillIn(pool, "gpuProfile", object("driver", "Install"))
	}
	if pool.Member("scaleSetPriority").Literal() != "Spot" {
		fillIn(pool, "upgradeSettings", object("maxSurge", "10%", "maxUnavailable", "0"))
		return
	}
	const key = "kubernetes.azure.com/scalesetpriority"
	fillIn(pool, "scaleSetEvictionPolicy", "Delete", "spotMaxPrice", -1, "nodeLabels", object(key, "spot"), "nodeTaints", value.NewList())
	if taints, taint := pool.Member("nodeTaints"), value.NewString(key+"=spot:NoSchedule"); !slices.ContainsFunc(taints.Items, taint.Equal) {
		taints.Items = append(taints.Items, taint)
	}
}

// fillIn sets each key, given with its value in turn, that an object lacks. It fills an object that is there in the same way.
func fillIn(target *value.Value, pairs ...any) { merge(target, object(pairs...)) }

func merge(target, defaults *value.Value) {
	if !target.Is(value.Object) {
		return
	}
	for _, member := range defaults.Members {
		present := target.Member(member.Key)
		if present.Is(value.Unset, value.Null) || present.Is(value.String) && present.Text == "" {
			target.Put(member.Key, member.Value.Clone())
		} else {
			merge(present, member.Value)
		}
	}
}

// guidFor returns a GUID that is the same for a resource and a purpose on every run.
func guidFor(r *resource, purpose string) string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte(r.address.Key()+"#"+purpose)).String()
}
