# A cluster with an identity of its own, which may use its subnet, and a role for the identity that AKS makes for the kubelet.
azwiz: 1
subscription: 00000000-0000-0000-0000-000000000000
resourceGroup: rg-identity
resources:
  - type: Microsoft.ContainerService/managedClusters
    label: aks
    name: aks-prod
    location: westeurope
    identity:
      type: UserAssigned
      userAssignedIdentities: {id-aks: {}}
    properties:
      dnsPrefix: aks-prod
      agentPoolProfiles:
        - {name: system, mode: System, vmSize: Standard_D4ds_v5, osDiskType: Managed, count: 3, vnetSubnetID: vnet-prod/nodes}
  - type: Microsoft.Network/virtualNetworks
    name: vnet-prod
    location: westeurope
    properties: {addressSpace: {addressPrefixes: [10.20.0.0/16]}}
  - type: Microsoft.Network/virtualNetworks/subnets
    label: nodes
    parent: vnet-prod
    name: nodes
    properties: {addressPrefix: 10.20.0.0/22}
  - type: Microsoft.ManagedIdentity/userAssignedIdentities
    label: id
    name: id-aks
    location: westeurope
  - type: Microsoft.Authorization/roleAssignments
    parent: vnet-prod/nodes
    name: 6f1b2c3d-0000-4a5b-8c7d-9e0f1a2b3c4e
    properties:
      roleDefinitionId: /providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
      principalId: {ref: id, get: properties.principalId}
  - type: Microsoft.Authorization/roleAssignments
    name: 7a2c3d4e-0000-4a5b-8c7d-9e0f1a2b3c4e
    properties:
      roleDefinitionId: /providers/Microsoft.Authorization/roleDefinitions/7f951dda-4ed3-4680-a7ca-43fe172d538d
      principalId: {ref: aks, get: properties.identityProfile.kubeletidentity.objectId}
  - type: Microsoft.ContainerService/managedClusters/maintenanceConfigurations
    parent: aks-prod
    name: aksManagedAutoUpgradeSchedule
    properties:
      maintenanceWindow: {durationHours: 4, startTime: "02:00", schedule: {weekly: {dayOfWeek: Sunday, intervalWeeks: 1}}}
  - type: Microsoft.ContainerService/managedClusters/maintenanceConfigurations
    parent: aks-prod
    name: aksManagedNodeOSUpgradeSchedule
    properties:
      maintenanceWindow: {durationHours: 4, startTime: "06:00", schedule: {daily: {intervalDays: 1}}}
  - type: Microsoft.ContainerService/managedClusters/maintenanceConfigurations
    parent: aks-prod
    name: default
    properties:
      timeInWeek: [{day: Saturday, hourSlots: [1, 2]}]
