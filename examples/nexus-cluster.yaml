# A dual-stack cluster on Operator Nexus, whose service addresses are announced by BGP.
azwiz: 1
resourceGroup: rg-core
resources:
  - type: Microsoft.NetworkCloud/kubernetesClusters
    apiVersion: 2026-07-01
    name: packet-core
    location: eastus
    extendedLocation:
      name: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg-site-managed/providers/Microsoft.ExtendedLocation/customLocations/metro-east
      type: CustomLocation
    properties:
      kubernetesVersion: 1.36.2 # one that your site lists
      aadConfiguration:
        adminGroupObjectIds: [6f1b2c3d-0000-4a5b-8c7d-9e0f1a2b3c4d]
      administratorConfiguration:
        adminUsername: operator1
        sshPublicKeys: # replace this with your own
          - keyData: ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQDIFS+nZSHi0RoVgOwVaWPJ4MrDNMdpA5GMuKMVpkQxfHZYcHljuv3HuGSVu4pD6mq30BjizTHym60eXJlEU0XxTrwPevPi+XzhyGtAUoTmllFm/mpLSl4H0Vu/e50n9raeC/C1Dk0yuyIcXT7UBsUKoa6ZRuYCZXoSwuAj5kUctMa0Nr45H8FSWwyDc5b2HQe7Wx7fsLIhjvWMtB0oJEMaxrdTRip7cBh6pzzIQsjpcW5I64PmKCfKRsl5naABjXxO63g8yEYFJAbbkVpLA7yOdMT1MZ0oKPxFTKM/JubUZVHVTSDGsJHYjFKv2J6LRKwSKXYshqB+m73F95dC0vZ3 example
      controlPlaneNodeConfiguration:
        count: 3
        vmSkuName: NC_G6_28_v1
      initialAgentPoolConfigurations:
        - name: system
          mode: System
          vmSkuName: NC_P10_56_v1
          count: 3
      networkConfiguration: # none of this can change later
        cloudServicesNetworkId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg-core/providers/Microsoft.NetworkCloud/cloudServicesNetworks/csn-core
        cniNetworkId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg-core/providers/Microsoft.NetworkCloud/l3Networks/nodes
        podCidrs: [10.244.0.0/16, "fd00:10:244::/64"]
        serviceCidrs: [10.96.0.0/16, "fd00:10:96::/108"] # IPv6: /108 or narrower
        dnsServiceIp: 10.96.0.10
        bgpServiceLoadBalancerConfiguration:
          ipAddressPools:
            - name: services
              addresses: [10.30.0.0/27, "fd00:10:30::/123"]
              autoAssign: "True" # text, not a boolean
