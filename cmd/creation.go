package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"al.essio.dev/pkg/shellescape"

	"azwiz/azure/create"
	"azwiz/azure/preflight"
	"azwiz/azure/prices"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

var errNoSubscription = errors.New("no subscription is named; put it in the file, pass --subscription, or set AZURE_SUBSCRIPTION_ID. The one that az has selected is never used")

// creation is one document on its way into a subscription, for `create`, `check --live` and the wizards.
type creation struct {
	*cloud
	bound *plan.Plan
	sites []create.Site
	// assumed names what the sandbox pretends to have, because the document needs it.
	assumed []string
	// displaced names the samples that gave way to resources of the document.
	displaced []string

	// The rest is what review finds.
	findings      plan.Findings
	subscriptions []string
	estimate      *prices.Estimate
}

func lacksSubscription(bound *plan.Plan) bool {
	return slices.ContainsFunc(bound.Resources, func(r *plan.Resource) bool { return r.Address.Subscription == "" })
}

// bind returns a document's plan in the subscription that it names, or else in fallback.
func (c *cloud) bind(doc *document.Document, fallback string) (*plan.Plan, error) {
	placed := *doc
	placed.Subscription = cmp.Or(doc.Subscription, c.Subscription, fallback)
	bound, err := c.engine.Bind(&placed)
	if err == nil && lacksSubscription(bound) {
		err = errNoSubscription
	}
	return bound, err
}

// survey signs in, and reads what is at each resource's address.
func (c *cloud) survey(ctx context.Context, doc *document.Document) (*creation, error) {
	bound, err := c.bind(doc, "")
	if err != nil {
		return nil, err
	}
	// Faults of the file come before any sign-in.
	if _, err := create.Requests(c.Client, bound, create.Inputs{Caller: create.UnknownCaller}); err != nil {
		return nil, err
	}
	caller, err := c.Client.SignIn(ctx)
	if err != nil {
		return nil, refused(err)
	}
	requests, err := create.Requests(c.Client, bound, create.Inputs{Caller: caller.ObjectID, Getenv: os.Getenv})
	if err != nil {
		return nil, refused(err)
	}
	creation := &creation{cloud: c, bound: bound}
	if c.sandbox != nil {
		creation.assume()
	}
	creation.sites, err = (&create.Creator{Client: c.Client, Journal: c.journal}).Survey(ctx, requests)
	return creation, refused(err)
}

// assume puts into the sandbox whatever the document builds on and does not make.
func (c *creation) assume() {
	for _, r := range c.bound.Resources {
		if c.sandbox.MakeRoom(r.Address) {
			c.displaced = append(c.displaced, r.Name())
		}
		base, nested := r.Address.Parent()
		if !nested {
			base = r.Address.Group()
		}
		needed := []document.Address{base}
		r.Values.Each(func(v *value.Value) {
			if address, err := document.ParseID(v.Literal()); err == nil {
				needed = append(needed, address)
			}
		})
		for _, address := range needed {
			if !c.makes(address) && c.sandbox.Assume(address) {
				c.assumed = append(c.assumed, address.Name())
			}
		}
	}
}

// makes reports whether the document creates an address, its group or one of its ancestors.
func (c *creation) makes(address document.Address) bool {
	if c.bound.Find(address.Group()) != nil {
		return true
	}
	for more := true; more; address, more = address.Parent() {
		if c.bound.Find(address) != nil {
			return true
		}
	}
	return false
}

// review gathers what the person needs in order to agree: the subscription's name, the price and the preflight.
func (c *creation) review(ctx context.Context, check bool) {
	var work sync.WaitGroup
	if check {
		work.Go(func() { c.findings = preflight.Run(ctx, c.Client, c.sites) })
	}
	// The price and the name only inform, so neither may hold up a creation.
	const patience = 20 * time.Second
	brief, cancel := c.Client.Impatient(ctx, patience)
	defer cancel()
	if items := prices.Items(c.bound.Resources); c.Prices != nil && len(items) > 0 {
		work.Go(func() {
			if estimate, err := c.Prices.Estimate(brief, c.Client, items); err == nil {
				c.estimate = &estimate
			}
		})
	}
	seen := map[string]bool{}
	for _, r := range c.bound.Resources {
		if id := strings.ToLower(r.Address.Subscription); !seen[id] {
			seen[id] = true
			found, _ := c.Client.Subscription(brief, id) // without its name, its ID will do
			c.subscriptions = append(c.subscriptions, strings.TrimSpace(found.Name+" ("+id+")"))
		}
	}
	work.Wait()
}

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
	text := "In the subscription " + strings.Join(c.subscriptions, " and ") + ":\n"
	for i, step := range c.steps() {
		text += fmt.Sprintf("  %s %s in %s\n", verbs[c.sites[i].Standing], step, c.sites[i].Resource.Address.ResourceGroup)
	}
	if c.estimate != nil {
		text += "Cost " + c.estimate.String() + " at list prices, before disks and traffic.\n"
	}
	return text + c.assumptions()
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

// run creates the resources. The person has agreed to the summary, retries included.
func (c *creation) run(ctx context.Context, noWait bool, progress func(int, string)) create.Results {
	creator := create.Creator{Client: c.Client, Journal: c.journal, NoWait: noWait, Progress: progress}
	return creator.Run(ctx, c.sites)
}

// ids lists each resource with how it ended.
func (c *creation) ids(results create.Results) string {
	var text strings.Builder
	for _, result := range results {
		fmt.Fprintf(&text, "%-9s %s", result.Status, result.ID)
		if c.sandbox != nil {
			text.WriteString(" (sandbox)")
		}
		text.WriteString("\n")
		for _, d := range result.Differences {
			fmt.Fprintf(&text, "  %s: the file has %s, and Azure has %s\n", d.Path, create.Show(d.Want), create.Show(d.Have))
		}
		for _, gap := range result.Gaps {
			fmt.Fprintf(&text, "  %s was not compared: %s\n", gap.Path, gap.Reason)
		}
	}
	return text.String()
}

// epilogue says what to do next, after success or failure.
func (c *creation) epilogue(results create.Results) string {
	var text strings.Builder
	stopped := results.Stopped()
	switch {
	case stopped == nil:
		for _, step := range nextSteps(results) {
			text.WriteString("\n" + step.Text + "\n" + indent(shellescape.QuoteCommand(step.Command)) + indent(step.Snippet))
		}
	case stopped.Overtaken:
		text.WriteString("\nAzure took the request, but what it now has is something else. Another run may have written to the same name, or a policy has changed it.\n")
	case stopped.Status == create.Differs:
		text.WriteString("\nazwiz never changes an existing resource. Choose another name, or make the file agree with it.\n")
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
	if c.sandbox != nil {
		text.WriteString("\n" + sandboxNotice + "\n")
	}
	return text.String()
}

// nextSteps gathers the resources' next steps, each once.
func nextSteps(results create.Results) []plan.NextStep {
	var steps []plan.NextStep
	seen := map[string]bool{}
	for _, result := range results {
		spec := result.Resource.Model.Spec
		if spec.NextSteps == nil || !result.Status.Good() {
			continue
		}
		for _, step := range spec.NextSteps(result.Resource) {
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

// blocked reports whether something exists that creation must leave alone.
func (c *creation) blocked() bool {
	return slices.ContainsFunc(c.sites, func(s create.Site) bool { return s.Standing == create.Different || s.Standing == create.Broken })
}
