package akscluster

import (
	"slices"

	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/plan"
)

func nextSteps(resource *plan.Resource) []plan.NextStep {
	c, address := cluster{resource.Root()}, resource.Address
	az := func(verb ...string) []string {
		command := slices.Concat([]string{"az", "aks"}, verb, []string{"--resource-group", address.ResourceGroup, "--name", address.Name()})
		if address.Subscription != "" {
			command = append(command, "--subscription", address.Subscription)
		}
		return command
	}
	var steps []plan.NextStep
	if c.azureRBAC() && !c.hasAdminGroup() && !c.hasAdminRole() {
		steps = append(steps, plan.NextStep{
			Text:    "Give yourself rights inside the cluster, with your sign-in name for YOU. It can take five minutes to work.",
			Command: []string{"az", "role", "assignment", "create", "--role", adminRole, "--scope", address.ID(), "--assignee", "YOU"},
		})
	}
	if c.managedEntra() {
		steps = append(steps, plan.NextStep{Text: "Install kubectl and kubelogin, which signs you in with Entra ID.", Command: []string{"az", "aks", "install-cli"}})
	}
	steps = append(steps, nodepool.GetCredentials(address))
	if c.network("networkPlugin").Is("none") {
		steps = append(steps, plan.NextStep{Text: "Install your network plugin. Until then no node is ready: " + docs + "use-byo-cni"})
	}
	list := plan.NextStep{Text: "List the nodes.", Command: []string{"kubectl", "get", "nodes"}}
	if !c.private() {
		return append(steps, list)
	}
	list.Text = "List the nodes, from a computer that can reach the cluster's network."
	steps = append(steps, list)
	if c.At(pathAPIServer).At("disableRunCommand").On() {
		return steps
	}
	return append(steps, plan.NextStep{Text: "From anywhere else, run kubectl through Azure.", Command: append(az("command", "invoke"), "--command", "kubectl get nodes")})
}
