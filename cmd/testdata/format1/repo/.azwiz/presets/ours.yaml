azwiz: 1
kind: redis
description: Our sessions cache
set:
  resourceGroup: rg-demo
  location: westeurope
  purpose: general
  size: "1"
  tags:
    expr: a+b
  endpoint:properties.subnet.id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg-demo/providers/Microsoft.Network/virtualNetworks/vnet-demo/subnets/endpoints
  persistence: log
  database:properties.evictionPolicy: VolatileLRU
ask:
  - size
notes:
  size: Ask the data team.
