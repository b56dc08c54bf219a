azwiz: 1
subscription: 00000000-0000-0000-0000-000000000000
resourceGroup: rg-cluster-features
resources:
  - type: Microsoft.ContainerService/managedClusters
    apiVersion: 2026-05-01
    name: features
    location: westeurope
    identity: {type: SystemAssigned}
    properties:
      dnsPrefix: features
      agentPoolProfiles:
        - {name: system, mode: System, vmSize: "", count: 2}
        - {name: any, mode: User, vmSize: "", count: 1}
      kubernetesVersion: ""
      aadProfile:
        managed: true
        tenantID: 11111111-1111-1111-1111-111111111111
        adminGroupObjectIDs: [55555555-5555-5555-5555-555555555555]
      windowsProfile:
        adminUsername: operator
        adminPassword: {env: WINDOWS_PASSWORD}
        gmsaProfile: {enabled: true, dnsServer: 10.0.0.4, rootDomainName: corp.example}
      networkProfile:
        networkPlugin: azure
        networkPluginMode: overlay
        networkDataplane: cilium
        advancedNetworking: {enabled: true, observability: {enabled: false}, security: {enabled: true}}
      securityProfile:
        customCATrustCertificates: [Y2VydGlmaWNhdGU=]
        imageCleaner: {enabled: true, intervalHours: 48}
        azureKeyVaultKms:
          enabled: true
          keyId: https://vault.vault.azure.net/keys/etcd/0123456789abcdef0123456789abcdef
          keyVaultNetworkAccess: Public
      ingressProfile:
        webAppRouting:
          enabled: true
          nginx: {defaultIngressControllerType: Internal}
          dnsZoneResourceIds:
            - /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg-shared/providers/Microsoft.Network/dnszones/apps.example
      serviceMeshProfile:
        mode: Istio
        istio:
          revisions: [asm-1-28]
          components:
            ingressGateways: [{mode: Internal, enabled: true}, {mode: External, enabled: false}]
          certificateAuthority:
            plugin:
              keyVaultId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg-shared/providers/Microsoft.KeyVault/vaults/vault
              certObjectName: cert
              keyObjectName: key
              rootCertObjectName: root
              certChainObjectName: chain
  - type: Microsoft.Kubernetes/connectedClusters
    apiVersion: 2024-01-01
    name: connected
    location: westeurope
    kind: ProvisionedCluster
    identity: {type: SystemAssigned}
    properties:
      agentPublicKeyCertificate: ""
      aadProfile: {tenantID: 11111111-1111-1111-1111-111111111111}
