package sandbox

import (
	"cmp"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"azwiz/forms"
	"azwiz/forms/kinds"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/sizes"
	"azwiz/forms/value"
)

// identityPrincipal is the object ID of every system-assigned identity.
const identityPrincipal = "44444444-4444-4444-4444-444444444444"

// builtIn serves a sandbox that was given no Types.
var builtIn = sync.OnceValue(func() *plan.Types { return forms.NewEngine(schema.NewCatalog(nil), kinds.All()...).Types })

// fill adds to a new resource what Azure would. The defaults are those that each type's
// Spec states, and the rest of this file makes up the names, IDs and versions that Azure would choose.
func (s *Sandbox) fill(r *resource, apiVersion string) {
	s.addDefaults(r, apiVersion)
	if identity := r.body.Member("identity"); strings.HasPrefix(identity.Member("type").Literal(), "SystemAssigned") {
		fillIn(identity, "principalId", identityPrincipal, "tenantId", Tenant)
	}
	properties := r.body.Member("properties")
	switch strings.ToLower(r.address.Type) {
	case "microsoft.containerservice/managedclusters":
		fillCluster(r)
		s.storeInlinePools(r)
	case "microsoft.containerservice/managedclusters/agentpools":
		cluster, _ := r.address.Parent()
		fillPool(properties, s.resources[cluster.Key()].body)
	case "microsoft.cache/redisenterprise":
		host := r.address.Name() + "." + r.body.Member("location").Literal() + ".redis.azure.net"
		fillIn(properties, "hostName", host, "resourceState", "Running", "publicNetworkAccess", "Enabled")
	case "microsoft.cache/redisenterprise/databases":
		fillIn(properties, "resourceState", "Running", "port", 10000)
	case "microsoft.managedidentity/userassignedidentities":
		fillIn(properties, "tenantId", Tenant, "principalId", guidFor(r, "principal"), "clientId", guidFor(r, "client"))
	case "microsoft.kubernetes/connectedclusters":
		fillIn(properties, "arcAgentProfile", object("agentAutoUpgrade", "Enabled"))
	case "microsoft.network/privatednszones/virtualnetworklinks":
		fillIn(properties, "registrationEnabled", false, "resolutionPolicy", "Default")
	case "microsoft.containerservice/managedclusters/maintenanceconfigurations":
		fillIn(properties.Member("maintenanceWindow"), "utcOffset", "+00:00", "startDate", time.Now().UTC().Format(time.DateOnly))
	}
}

func (s *Sandbox) addDefaults(r *resource, apiVersion string) {
	types := s.Types
	if types == nil {
		types = builtIn()
	}
	// A type or a version that azwiz cannot read gets no defaults.
	if model, err := types.Model(r.address.Type, apiVersion); err == nil {
		bound := model.Blank()
		bound.Values = r.body
		bound.AddSureFills()
	}
}

func fillCluster(r *resource) {
	properties, region := r.body.Member("properties"), r.body.Member("location").Literal()
	fillIn(properties, "kubernetesVersion", clusterVersion)
	fillIn(properties, "currentKubernetesVersion", properties.Member("kubernetesVersion"), "maxAgentPools", 100, "powerState", object("code", "Running"),
		"nodeResourceGroup", "MC_"+r.address.ResourceGroup+"_"+r.address.Name()+"_"+region)
	if entra := properties.Member("aadProfile"); entra.Member("managed").Literal() == "true" {
		fillIn(entra, "tenantID", Tenant)
	}
	network := properties.Member("networkProfile")
	for _, key := range []string{"podCidr", "serviceCidr"} {
		if first := network.Member(key); first.Literal() != "" {
			fillIn(network, key+"s", list(first.Clone()))
		}
	}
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
}

// storeInlinePools makes each of a cluster's own pools a resource too, as AKS does.
func (s *Sandbox) storeInlinePools(cluster *resource) {
	pools := cluster.body.At("properties.agentPoolProfiles")
	if !pools.Is(value.List) {
		return
	}
	for _, pool := range pools.Items {
		fillPool(pool, cluster.body)
		name := pool.Member("name").Literal()
		if address, err := cluster.address.Place(cluster.address.Type+"/agentPools", name); err == nil && name != "" {
			properties := pool.Clone()
			properties.Put("name", nil)
			s.store(address, object("properties", properties), cluster.ready)
		}
	}
}

func fillPool(pool, cluster *value.Value) {
	if !pool.Is(value.Object) {
		return
	}
	if pool.Member("virtualMachinesProfile") == nil {
		fillIn(pool, "vmSize", "Standard_D4ds_v5", "count", cmp.Or(pool.Member("minCount"), value.NewInt(1)))
	}
	const usualDiskGB = 128
	size, _ := sizes.Find(pool.Member("vmSize").Literal())
	stated, _ := pool.Member("osDiskSizeGB").Int()
	if size.LeastLocalGB() >= cmp.Or(int(stated), usualDiskGB) {
		fillIn(pool, "osDiskType", "Ephemeral")
	}
	if fillIn(pool, "osDiskType", "Managed"); stated == 0 {
		pool.Put("osDiskSizeGB", value.NewInt(usualDiskGB))
		if pool.Member("osDiskType").Literal() == "Ephemeral" && size.LocalGB > 0 {
			pool.Put("osDiskSizeGB", value.NewInt(int64(min(size.LocalGB, 2048))))
		}
	}
	fillIn(pool, "powerState", object("code", "Running"), "maxPods", usualMaxPods(cluster.At("properties.networkProfile")),
		"orchestratorVersion", cmp.Or(cluster.At("properties.kubernetesVersion").Literal(), clusterVersion))
}

func usualMaxPods(network *value.Value) int {
	switch plugin := network.Member("networkPlugin").Literal(); {
	case plugin == "kubenet":
		return 110
	case plugin == "azure" && network.Member("networkPluginMode").Literal() == "":
		return 30
	}
	return 250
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
