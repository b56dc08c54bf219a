# A cluster, two pools and a private cache, linked by names. The network and the identity are outside the file.
azwiz: 1
subscription: 00000000-0000-0000-0000-000000000000
resourceGroup: rg-shop
resources:
  - type: Microsoft.ContainerService/managedClusters
    label: aks
    name: aks-shop
    location: westeurope
    identity:
      type: UserAssigned
      userAssignedIdentities: {id-shop: {}}
    properties:
      dnsPrefix: aks-shop
      agentPoolProfiles:
        - {name: system, mode: System, vmSize: Standard_D4ds_v5, osDiskType: Managed, count: 3, vnetSubnetID: vnet-shop/nodes}
  - type: Microsoft.ContainerService/managedClusters/agentPools
    parent: aks-shop
    name: web
    properties: {mode: User, vmSize: Standard_D4ds_v5, osDiskType: Managed, count: 2, vnetSubnetID: vnet-shop/web}
  - type: Microsoft.ContainerService/managedClusters/agentPools
    parent: aks-shop
    name: batch
    properties: {mode: User, vmSize: Standard_D8ds_v5, osDiskType: Managed, count: 1, vnetSubnetID: vnet-shop/nodes}
  - type: Microsoft.Cache/redisEnterprise
    label: cache
    name: sessions
    location: westeurope
    sku: {name: Balanced_B1}
    properties: {publicNetworkAccess: Disabled}
  - type: Microsoft.Cache/redisEnterprise/databases
    parent: sessions
    name: default
    properties: {evictionPolicy: VolatileLRU}
  - type: Microsoft.Cache/redisEnterprise/databases/accessPolicyAssignments
    parent: sessions
    name: kubelet
    properties:
      accessPolicyName: default
      user: {objectId: {ref: aks, get: properties.identityProfile.kubeletidentity.objectId}}
  - type: Microsoft.Network/privateEndpoints
    name: sessions-pe
    location: westeurope
    properties:
      subnet: {id: vnet-shop/data}
      privateLinkServiceConnections:
        - name: redis
          properties: {privateLinkServiceId: {ref: cache}, groupIds: [redisEnterprise]}
