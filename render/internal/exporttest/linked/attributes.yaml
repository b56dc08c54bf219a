# Tags take the values that azurerm and both Pulumi packages have as attributes.
azwiz: 1
subscription: 00000000-0000-0000-0000-000000000000
resourceGroup: rg-attributes
resources:
  - type: Microsoft.ContainerService/managedClusters
    label: aks
    name: aks-read
    location: westeurope
    identity: {type: SystemAssigned}
    properties:
      dnsPrefix: aks-read
      oidcIssuerProfile: {enabled: true}
      agentPoolProfiles: [{name: system, mode: System, vmSize: Standard_D4ds_v5, osDiskType: Managed, count: 3}]
  - type: Microsoft.Cache/redisEnterprise
    label: cache
    name: read
    location: {ref: aks, get: location}
    identity: {type: SystemAssigned}
    sku: {name: Balanced_B1}
    properties: {publicNetworkAccess: Enabled}
  - type: Microsoft.Cache/redisEnterprise/databases
    label: database
    parent: read
    name: default
    properties: {accessKeysAuthentication: Enabled}
  - type: Microsoft.ContainerService/managedClusters/agentPools
    parent: aks-read
    name: reader
    properties:
      mode: User
      vmSize: Standard_D4ds_v5
      osDiskType: Managed
      count: 1
      tags:
        "{ref: cache}": a key
        port: {ref: database, get: properties.port}
        cache1: {ref: cache, get: name}
        cache2: {ref: cache, get: properties.hostName}
        cache3: {ref: cache, get: identity.principalId}
        cache4: {ref: cache, get: identity.tenantId}
        aks1: {ref: aks, get: identity.principalId}
        aks2: {ref: aks, get: properties.fqdn}
        aks3: {ref: aks, get: properties.privateFQDN}
        aks4: {ref: aks, get: properties.nodeResourceGroup}
        aks5: {ref: aks, get: properties.currentKubernetesVersion}
        aks6: {ref: aks, get: properties.oidcIssuerProfile.issuerURL}
        aks7: {ref: aks, get: properties.identityProfile.kubeletidentity.clientId}
