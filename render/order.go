package render

import (
	"slices"

	"azwiz/forms/plan"
)

// After returns what must exist before r, for a tool that would otherwise create
// everything at once. Each comes before r in Plan.Ordered.
func (j *Job) After(r *plan.Resource) []*plan.Resource {
	return slices.Concat(r.Needs, j.earlierSiblings[r])
}

// orderSiblings keeps a resource whose Spec says FollowsSiblings after the children of its parent that come before it.
func (j *Job) orderSiblings() {
	j.earlierSiblings = map[*plan.Resource][]*plan.Resource{}
	if !slices.ContainsFunc(j.Plan.Resources, func(r *plan.Resource) bool { return r.Model.Spec.FollowsSiblings }) {
		return
	}
	// unfollowed holds, for each parent, the children that nothing follows yet.
	unfollowed := map[string][]*plan.Resource{}
	for _, r := range j.Plan.Ordered() {
		parent, nested := r.Address.Parent()
		if !nested {
			continue
		}
		key := parent.Key()
		if r.Model.Spec.FollowsSiblings {
			j.earlierSiblings[r], unfollowed[key] = unfollowed[key], nil
		}
		unfollowed[key] = append(unfollowed[key], r)
	}
}
