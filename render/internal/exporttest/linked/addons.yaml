# Tags take the identities of a cluster's add-ons, which azurerm has in blocks within blocks.
azwiz: 1
subscription: 00000000-0000-0000-0000-000000000000
resourceGroup: rg-addons
resources:
  - type: Microsoft.ContainerService/managedClusters
    label: aks
    name: aks-addons
    location: westeurope
    identity: {type: SystemAssigned}
    properties:
      dnsPrefix: aks-addons
      agentPoolProfiles: [{name: system, mode: System, vmSize: Standard_D4ds_v5, osDiskType: Managed, count: 3}]
      ingressProfile: {webAppRouting: {enabled: true}}
      addonProfiles:
        azureKeyvaultSecretsProvider: {enabled: true}
        omsagent:
          enabled: true
          config: {logAnalyticsWorkspaceResourceID: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg-logs/providers/Microsoft.OperationalInsights/workspaces/logs}
  - type: Microsoft.ContainerService/managedClusters/agentPools
    parent: aks-addons
    name: reader
    properties:
      mode: User
      vmSize: Standard_D4ds_v5
      osDiskType: Managed
      count: 1
      tags:
        identity1: {ref: aks, get: properties.addonProfiles.azureKeyvaultSecretsProvider.identity.objectId}
        identity2: {ref: aks, get: properties.addonProfiles.azureKeyvaultSecretsProvider.identity.clientId}
        identity3: {ref: aks, get: properties.addonProfiles.omsagent.identity.objectId}
        identity4: {ref: aks, get: properties.addonProfiles.omsagent.identity.clientId}
        identity5: {ref: aks, get: properties.ingressProfile.webAppRouting.identity.objectId}
        identity6: {ref: aks, get: properties.ingressProfile.webAppRouting.identity.clientId}
