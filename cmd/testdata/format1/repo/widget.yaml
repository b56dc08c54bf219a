azwiz: 1
resourceGroup: rg-demo
resources:
  - type: Contoso.Works/widgets
    apiVersion: 2024-01-01
    name: abc
    location: westeurope
    properties:
      tier: Free
      pin: {env: ABC_PIN}
      extra:
        env: prod
