package azurerm

import (
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

func clusterFeatures() rule {
	return under("",
		arg("cost_analysis_enabled", "metricsProfile.costAnalysis.enabled", flag),
		arg("ai_toolchain_operator_enabled", "aiToolchainOperatorProfile.enabled", onlyOn),
		block("bootstrap_profile", "bootstrapProfile",
			arg("artifact_source", "artifactSource", oneOf("Cache", "Direct")),
			arg("container_registry_id", "containerRegistryId", idOf("Microsoft.ContainerRegistry/registries")),
		),
		block("http_proxy_config", "httpProxyConfig",
			arg("http_proxy", "httpProxy", text),
			arg("https_proxy", "httpsProxy", text),
			arg("no_proxy", "noProxy", setOf(text)),
			arg("trusted_ca", "trustedCa", text),
		).when(anyStated("httpProxy", "httpsProxy", "noProxy", "trustedCa")),
		block("storage_profile", "storageProfile",
			arg("blob_driver_enabled", "blobCSIDriver.enabled", flag),
			arg("disk_driver_enabled", "diskCSIDriver.enabled", flag),
			arg("file_driver_enabled", "fileCSIDriver.enabled", flag),
			arg("snapshot_controller_enabled", "snapshotController.enabled", flag),
		),
		// azurerm sends neither autoscaler as off, but it does read that back.
		phased{
			creating:  workloadAutoscalers(onlyOn).when(either(on("keda.enabled"), on("verticalPodAutoscaler.enabled"))),
			importing: workloadAutoscalers(flag),
		},
		turnedOn("monitor_metrics", "azureMonitorProfile.metrics",
			arg("annotations_allowed", "kubeStateMetrics.metricAnnotationsAllowList", text),
			arg("labels_allowed", "kubeStateMetrics.metricLabelsAllowlist", text),
		),
		turnedOn("web_app_routing", "ingressProfile.webAppRouting",
			arg("dns_zone_ids", "dnsZoneResourceIds", listOf(idOf("Microsoft.Network/dnsZones", zoneType))).pinned(always, List{}, whyRequired),
			arg("default_nginx_controller", "nginx.defaultIngressControllerType", oneOf("AnnotationControlled", "External", "Internal", "None")),
		),
		block("service_mesh_profile", "serviceMeshProfile",
			arg("mode", "mode", oneOf("Istio")),
			arg("revisions", "istio.revisions", atMost(2, listOf(text))).required(),
			arg("internal_ingress_gateway_enabled", "istio.components.ingressGateways", gateway("Internal")),
			arg("external_ingress_gateway_enabled", "istio.components.ingressGateways", gateway("External")),
			leftToAzure("istio.components.proxyRedirectionMechanism"),
			block("certificate_authority", "istio.certificateAuthority.plugin",
				arg("key_vault_id", "keyVaultId", idOf("Microsoft.KeyVault/vaults")).required(),
				arg("root_cert_object_name", "rootCertObjectName", text).required(),
				arg("cert_chain_object_name", "certChainObjectName", text).required(),
				arg("cert_object_name", "certObjectName", text).required(),
				arg("key_object_name", "keyObjectName", text).required(),
			),
		).when(all(is("mode", "Istio"), anyStated("istio.revisions"))),
	)
}

func workloadAutoscalers(convert converter) nested {
	return block("workload_autoscaler_profile", "workloadAutoScalerProfile",
		arg("keda_enabled", "keda.enabled", convert),
		arg("vertical_pod_autoscaler_enabled", "verticalPodAutoscaler.enabled", convert),
	)
}

// gateway converts the list of Istio's ingress gateways as the flag of the one that has this mode.
func gateway(mode string) converter {
	return known(scalar(value.List, func(m *mapper, n *plan.Node) Value {
		var enabled Value
		for _, item := range n.Items() {
			refuseOthers(m, item, item.At("mode"), item.At("enabled"))
			if known(oneOf("Internal", "External"))(m, item.At("mode")) != Text(mode) {
				continue
			}
			if enabled != nil {
				m.refuse(item, "azurerm takes only one gateway of each mode")
			}
			enabled = flag(m, item.At("enabled"))
		}
		return enabled
	}))
}
