azwiz: 1
resourceGroup: rg-demo
resources:
  - type: Microsoft.ContainerService/managedClusters
    apiVersion: 2026-05-01
    name: shop
    location: westeurope
    sku:
      name: Base
      tier: Standard
    properties:
      dnsPrefix: shop
      httpProxyConfig: {httpsProxy: "http://me:hunter2@proxy:3128"}
      autoUpgradeProfile:
        upgradeChannel: stable
        nodeOSUpgradeChannel: NodeImage
      agentPoolProfiles:
        - name: system
          mode: System
          type: VirtualMachineScaleSets
          vmSize: Standard_D4ds_v5
          enableAutoScaling: true
          minCount: 3
          maxCount: 5
          osDiskType: Ephemeral
          nodeTaints:
            - CriticalAddonsOnly=true:NoSchedule
          availabilityZones:
            - "1"
            - "2"
            - "3"
        - name: apps
          mode: User
          type: VirtualMachineScaleSets
          vmSize: Standard_D4ds_v5
          enableAutoScaling: true
          minCount: 3
          maxCount: 10
          osDiskType: Ephemeral
          availabilityZones:
            - "1"
            - "2"
            - "3"
      networkProfile:
        networkPlugin: azure
        networkPluginMode: overlay
        networkDataplane: cilium
        networkPolicy: cilium
      aadProfile:
        managed: true
        enableAzureRBAC: true
      disableLocalAccounts: true
      oidcIssuerProfile:
        enabled: true
      securityProfile:
        workloadIdentity:
          enabled: true
      addonProfiles:
        azurepolicy:
          enabled: true
        azureKeyvaultSecretsProvider:
          enabled: true
          config:
            enableSecretRotation: "true"
    identity:
      type: SystemAssigned
