package plan

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"azwiz/forms/document"
)

// NextStep is one thing to do after creation.
type NextStep struct {
	Text string `json:"text"`
	// Command holds the words of a shell command, unquoted.
	Command []string `json:"command,omitempty"`
	// Snippet is text to paste, such as a pod's tolerations.
	Snippet string `json:"snippet,omitempty"`
}

// CallerInCommand stands in a NextStep's Command for the object ID of whoever created the resource.
const CallerInCommand = "YOUR_OBJECT_ID"

// NextSteps says how to use resources once they exist, each step once. It passes over a resource whose address is an expression.
func NextSteps(resources []*Resource) iter.Seq[NextStep] {
	return func(yield func(NextStep) bool) {
		said := map[string]bool{}
		for _, r := range resources {
			if r.Model.Spec.NextSteps == nil || r.HasStandIn() {
				continue
			}
			for _, step := range r.Model.Spec.NextSteps(r) {
				key := fmt.Sprint(step)
				step.Command = withSubscription(step.Command)
				if !said[key] && !yield(step) {
					return
				}
				said[key] = true
			}
		}
	}
}

// Removal returns the az commands that delete resources, which are given in the order of their creation.
func Removal(resources []*Resource) [][]string {
	removed := make(map[*Resource]bool, len(resources))
	for _, r := range resources {
		removed[r] = true
	}
	var commands [][]string
	for _, r := range slices.Backward(resources) {
		switch group := r.Plan.Find(r.Address.Group()); {
		case r == group:
			commands = append(commands, groupRemoval(r.Address))
		case removed[group], r.goesWithAncestor(removed), r.HasStandIn():
		default:
			commands = append(commands, withSubscription([]string{"az", "resource", "delete", "--ids", r.Address.ID(), "--api-version", r.APIVersion}))
		}
	}
	return commands
}

func (r *Resource) goesWithAncestor(removed map[*Resource]bool) bool {
	parent := r.Parent
	return parent != nil && len(r.Address.Names) > 1 && (removed[parent] && parent.Model.Spec.TakesChildren || parent.goesWithAncestor(removed))
}

func groupRemoval(group document.Address) []string {
	command := []string{"az", "group", "delete", "--name", group.ResourceGroup}
	if group.Subscription != "" {
		command = append(command, "--subscription", group.Subscription)
	}
	return command
}

// withSubscription marks the gap in each ID of a document that names no subscription.
func withSubscription(command []string) []string {
	for i, word := range command {
		command[i] = strings.Replace(word, "/subscriptions//", "/subscriptions/SUBSCRIPTION_ID/", 1)
	}
	return command
}
