azwiz: 1
resourceGroup: rg-demo
resources:
  - type: Microsoft.Cache/redisEnterprise
    apiVersion: 2025-07-01
    label: cache
    name: sessions
    location: westeurope
    sku:
      name: Balanced_B1
    properties:
      publicNetworkAccess: Disabled
    tags:
      expr: a+b
  - type: Microsoft.Cache/redisEnterprise/databases
    apiVersion: 2025-07-01
    label: database
    parent: {ref: cache}
    name: default
    properties:
      accessKeysAuthentication: Disabled
      evictionPolicy: VolatileLRU
      persistence:
        aofEnabled: true
        aofFrequency: 1s
  - type: Microsoft.Cache/redisEnterprise/databases/accessPolicyAssignments
    apiVersion: 2025-07-01
    label: access
    parent: {ref: database}
    name: creator
    properties:
      user:
        objectId: {caller: objectId}
      accessPolicyName: default
  - type: Microsoft.Network/privateEndpoints
    apiVersion: 2025-05-01
    label: endpoint
    name: pe-sessions
    properties:
      subnet:
        id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg-demo/providers/Microsoft.Network/virtualNetworks/vnet-demo/subnets/endpoints
      privateLinkServiceConnections:
        - name: redis
          properties:
            privateLinkServiceId: {ref: cache}
            groupIds:
              - redisEnterprise
    location: westeurope
    tags:
      expr: a+b
  - type: Microsoft.Network/privateDnsZones
    apiVersion: 2024-06-01
    label: zone
    name: privatelink.redis.azure.net
    location: global
    tags:
      expr: a+b
  - type: Microsoft.Network/privateDnsZones/virtualNetworkLinks
    apiVersion: 2024-06-01
    label: link
    parent: {ref: zone}
    name: vnet-demo
    properties:
      virtualNetwork:
        id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg-demo/providers/Microsoft.Network/virtualNetworks/vnet-demo
      registrationEnabled: false
    location: global
    tags:
      expr: a+b
  - type: Microsoft.Network/privateEndpoints/privateDnsZoneGroups
    apiVersion: 2025-05-01
    label: dns
    parent: {ref: endpoint}
    name: default
    properties:
      privateDnsZoneConfigs:
        - properties:
            privateDnsZoneId: {ref: zone}
          name: privatelink.redis.azure.net
