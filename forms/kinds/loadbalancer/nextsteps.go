package loadbalancer

import (
	"strings"

	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

const annotation = "service.beta.kubernetes.io/azure-load-balancer-configurations"

func nextSteps(balancer *plan.Resource) []plan.NextStep {
	cluster, _ := balancer.Address.Parent()
	steps := []plan.NextStep{nodepool.GetCredentials(cluster)}
	if labels := matchLabels(balancer, namespaceSelector); len(labels) > 0 {
		steps = append(steps, plan.NextStep{
			Text:    "Label each namespace whose Services may use it.",
			Command: append([]string{"kubectl", "label", "namespace", "NAMESPACE"}, labels...),
		})
	}
	return append(steps,
		plan.NextStep{Text: "To put a Service of type LoadBalancer on it, add this to the Service.", Snippet: serviceMetadata(balancer)},
		plan.NextStep{
			Text:    "Azure builds the load balancer when its first Service arrives. Watch for the address.",
			Command: []string{"kubectl", "get", "services", "--all-namespaces", "--watch"},
		},
	)
}

func matchLabels(balancer *plan.Resource, selector string) []string {
	var labels []string
	for _, label := range balancer.At(selector + ".matchLabels").Items() {
		if label.Text() != "" {
			labels = append(labels, label.Text())
		}
	}
	return labels
}

func serviceMetadata(balancer *plan.Resource) string {
	service := value.NewObject()
	put := func(group, key, text string) {
		_ = service.Set(value.Path{value.Key("metadata"), value.Key(group), value.Key(key)}, value.NewString(text)) // only a list index can fail
	}
	put("annotations", annotation, balancer.Name())
	for _, label := range matchLabels(balancer, serviceSelector) {
		key, text, _ := strings.Cut(label, "=")
		put("labels", key, text)
	}
	text, _ := value.EncodeYAML(service.YAML()) // plain strings always encode
	return strings.TrimSpace(string(text))
}
