package deploy

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"azwiz/azure/create"
	"azwiz/forms/plan"
	"azwiz/internal/cloud"
)

func (c *creation) steps() []string {
	steps := make([]string, len(c.sites))
	for i, site := range c.sites {
		steps[i] = site.Resource.Model.Spec.Noun + " " + site.Resource.Title()
	}
	return steps
}

func (c *creation) summary() string {
	verbs := map[create.Standing]string{
		create.Absent: "create", create.Matching: "keep", create.Different: "in the way:", create.Broken: "in the way:", create.OwnFailure: "retry the failed",
	}
	var text strings.Builder
	text.WriteString("In the subscription " + strings.Join(c.subscriptions, " and ") + ":\n")
	for i, step := range c.steps() {
		fmt.Fprintf(&text, "  %s %s in %s\n", verbs[c.sites[i].Standing], step, c.sites[i].Resource.Address.ResourceGroup)
	}
	if c.estimate != nil {
		text.WriteString("Cost " + c.estimate.WithSource() + ", before disks and traffic.\n")
	}
	return text.String() + c.assumptions()
}

func (c *creation) assumptions() string {
	text := ""
	if len(c.assumed) > 0 {
		text += "The sandbox assumes that these exist: " + strings.Join(c.assumed, ", ") + ".\n"
	}
	if len(c.displaced) > 0 {
		text += "The sandbox has removed its own sample " + strings.Join(c.displaced, ", ") + " to make room.\n"
	}
	return text
}

var changeNotes = map[create.Change]string{create.InPlace: " (can be changed in place)", create.Replacement: " (fixed: only a new resource can have it)"}

// statuses lists each resource with how it ended.
func (c *creation) statuses(results create.Results) string {
	var text strings.Builder
	for _, result := range results {
		fmt.Fprintf(&text, "%-9s %s", result.Status, result.ID)
		if c.Sandbox != nil {
			text.WriteString(" (sandbox)")
		}
		text.WriteString("\n")
		for _, d := range result.Differences {
			fmt.Fprintf(&text, "  %s: the file has %s, and Azure has %s%s\n", d.Path, create.Show(d.Want), create.Show(d.Have), changeNotes[d.Change])
		}
		for _, gap := range result.Gaps {
			fmt.Fprintf(&text, "  %s was not compared: %s\n", gap.Path, gap.Reason)
		}
	}
	return text.String()
}

// advice says what to do next, after success or failure.
func (c *creation) advice(results create.Results) string {
	var text strings.Builder
	stopped := results.Stopped()
	switch {
	case stopped == nil:
		for _, step := range c.nextSteps(results) {
			text.WriteString("\n" + step.Text + "\n" + indent(shellescape.QuoteCommand(step.Command)) + indent(step.Snippet))
		}
	case stopped.Overtaken:
		text.WriteString("\nAzure took the request, but what it now has is something else. Another run may have written to the same name, or a policy has changed it.\n")
	case stopped.Status == create.Differs:
		text.WriteString("\nazwiz never changes an existing resource. Make the file agree with it, or choose another name. `azwiz diff` says which differences could be changed in place.\n")
	case stopped.Status == create.Interrupted:
		text.WriteString("\nStopped waiting. Azure goes on with what it has accepted; run the same command again to pick it up.\n")
	default:
		failure := stopped.Failure
		fmt.Fprintf(&text, "\n%s failed: %s\n", stopped.Resource.Title(), failure)
		if failure.At != nil {
			fmt.Fprintf(&text, "At fault: %s (%s)\n", failure.At.Label(), failure.Path)
		}
		text.WriteString("Next: " + failure.Next + "\n")
	}
	if cleanup := results.Cleanup(); stopped != nil && len(cleanup) > 0 {
		text.WriteString("\nLeft behind. To remove:\n")
		for _, command := range cleanup {
			text.WriteString(indent(shellescape.QuoteCommand(command)))
		}
	}
	if c.Sandbox != nil {
		text.WriteString("\n" + SandboxNotice + "\n")
	}
	return text.String()
}

// nextSteps gathers the resources' next steps, each once.
func (c *creation) nextSteps(results create.Results) []plan.NextStep {
	var steps []plan.NextStep
	seen := map[string]bool{}
	for _, result := range results {
		spec := result.Resource.Model.Spec
		if spec.NextSteps == nil || !result.Status.Good() {
			continue
		}
		for _, step := range spec.NextSteps(result.Resource) {
			if i := slices.Index(step.Command, plan.CallerInCommand); i >= 0 && c.caller != "" {
				step.Command[i] = c.caller
			}
			if key := fmt.Sprint(step); !seen[key] {
				seen[key], steps = true, append(steps, step)
			}
		}
	}
	return steps
}

func indent(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString("  " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return out.String()
}

// result is what `create --json` prints.
type result struct {
	Resources create.Results  `json:"resources"`
	NextSteps []plan.NextStep `json:"nextSteps,omitempty"`
	Sandbox   bool            `json:"sandbox,omitempty"`
}

func (c *creation) outcome(results create.Results) cloud.Outcome {
	stopped := results.Stopped()
	outcome := cloud.Outcome{
		Succeeded: stopped == nil, Statuses: c.statuses(results), Advice: c.advice(results),
		JSON: result{results, c.nextSteps(results), c.Sandbox != nil},
	}
	if stopped != nil && stopped.Failure != nil {
		outcome.Culprit, outcome.Cause = stopped.Failure.At, stopped.Failure.String()
	}
	return outcome
}
