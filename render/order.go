package render

import (
	"slices"

	"azwiz/forms/plan"
)

const balancerType = "Microsoft.ContainerService/managedClusters/loadBalancers"

// After returns what must exist before r, for a tool that would otherwise create
// everything at once. Each comes before r in Plan.Ordered.
func (j *Job) After(r *plan.Resource) []*plan.Resource {
	return slices.Concat(r.Needs, j.earlierSiblings[r])
}

// orderBalancers keeps each load balancer after whatever the file puts before it
// on the same cluster. It refers to its pool only by name, and Azure wants the
// one called kubernetes first.
func (j *Job) orderBalancers() {
	j.earlierSiblings = map[*plan.Resource][]*plan.Resource{}
	if !slices.ContainsFunc(j.Plan.Resources, func(r *plan.Resource) bool { return r.Is(balancerType) }) {
		return
	}
	waiting := map[string][]*plan.Resource{}
	for _, r := range j.Plan.Ordered() {
		parent, nested := r.Address.Parent()
		if !nested {
			continue
		}
		cluster := parent.Key()
		if r.Is(balancerType) {
			j.earlierSiblings[r], waiting[cluster] = waiting[cluster], nil
		}
		waiting[cluster] = append(waiting[cluster], r)
	}
}
