package common

import (
	"fmt"
	"strings"

	"azwiz/forms/plan"
)

// TolerationSteps says what a pod needs in order to run on nodes with these taints, if there are any.
func TolerationSteps(taints []Taint) []plan.NextStep {
	if len(taints) == 0 {
		return nil
	}
	var snippet strings.Builder
	snippet.WriteString("tolerations:\n")
	for _, t := range taints {
		fmt.Fprintf(&snippet, "  - {key: %q, operator: Equal, value: %q, effect: %q}\n", t.Key, t.Value, t.Effect)
	}
	return []plan.NextStep{{Text: "The nodes are tainted, so add this to each pod that should run on them.", Snippet: snippet.String()}}
}
