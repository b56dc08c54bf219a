requiredTags: []
allowedRegions: [West Europe, northeurope]
defaultTarget: bicep
