# Values of every type, from lists and under odd keys, taken across resource groups and outside properties.
azwiz: 1
subscription: 00000000-0000-0000-0000-000000000000
resourceGroup: rg-values
resources:
  - type: Microsoft.Network/virtualNetworks
    label: vnet
    name: vnet-hub
    location: westeurope
    properties:
      addressSpace: {addressPrefixes: [10.20.0.0/16]}
      flowTimeoutInMinutes: 12
      enableDdosProtection: false
  - type: Microsoft.ContainerService/managedClusters/agentPools
    label: pool
    resourceGroup: rg-values-aks
    parent: aks-values
    name: first
    properties:
      mode: User
      vmSize: Standard_D4ds_v5
      count: {ref: vnet, get: properties.flowTimeoutInMinutes}
      enableFIPS: {ref: vnet, get: properties.enableDdosProtection}
      scaleSetPriority: Spot
      spotMaxPrice: 0.25
      nodeLabels: {example.com/team: data}
  - type: Microsoft.ContainerService/managedClusters/agentPools
    resourceGroup: rg-values-other
    parent: aks-other
    name: second
    properties:
      mode: User
      vmSize: Standard_D4ds_v5
      count: 1
      scaleSetPriority: Spot
      spotMaxPrice: {ref: pool, get: properties.spotMaxPrice}
  - type: Microsoft.ManagedIdentity/userAssignedIdentities
    label: id
    name: id-values
    location: westeurope
    tags:
      team: {ref: pool, get: 'properties.nodeLabels["example.com/team"]'}
      minutes: {ref: vnet, get: properties.flowTimeoutInMinutes}
  - type: Microsoft.Network/virtualNetworks/subnets
    parent: vnet-hub
    name: whole
    properties:
      addressPrefixes: [{ref: vnet, get: "properties.addressSpace.addressPrefixes[0]"}]
  - type: Microsoft.Authorization/roleAssignments
    parent: vnet-hub
    name: 8b3d4e5f-0000-4a5b-8c7d-9e0f1a2b3c4e
    properties:
      roleDefinitionId: /providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
      principalId: {ref: id, get: properties.principalId}
