package cmd

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"azwiz/azure/deploy"
	"azwiz/azure/prices"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/internal/printable"
)

type checkOptions struct {
	*app
	json, live bool
	failOn     string
}

func newCheckCommand(a *app) *cobra.Command {
	o := checkOptions{app: a}
	c := &cobra.Command{
		Use:   "check FILE...",
		Short: "Find what Azure would refuse in a file",
		Long: `Check azwiz files or ARM resource documents against Azure's rules, offline.
With --live it also asks the subscription about names, quota, sizes, versions,
subnets and policy. It changes nothing.`,
		Example: `  azwiz check pool.yaml
  azwiz check --live --fail-on warning infra/*.yaml
  az aks nodepool show -g rg --cluster-name aks -n batch | azwiz check -`,
		Args: arguments(cobra.MinimumNArgs(1)),
		RunE: func(c *cobra.Command, paths []string) error { return o.run(c.Context(), paths) },
	}
	c.Flags().BoolVar(&o.json, "json", false, "print the findings as JSON")
	c.Flags().BoolVar(&o.live, "live", false, "also run the preflight against the subscription")
	c.Flags().StringVar(&o.failOn, "fail-on", string(plan.Error), "the mildest `severity` that fails the check: error, warning or advice")
	complete(c, "fail-on", fixed(string(plan.Error), string(plan.Warning), string(plan.Advice)))
	return c
}

// checkResult is what --json prints after the findings.
type checkResult struct {
	// Estimates holds the monthly cost by file, where --live could find it.
	Estimates map[string]prices.Estimate `json:"estimates,omitempty"`
	Sandbox   bool                       `json:"sandbox,omitempty"`
}

func (o *checkOptions) run(ctx context.Context, paths []string) error {
	threshold := plan.Severity(o.failOn)
	if threshold.Rank() < 0 {
		return fmt.Errorf("--fail-on takes error, warning or advice, not %q", o.failOn)
	}
	if _, err := o.team(); err != nil {
		return err
	}
	result, shown := checkResult{Estimates: map[string]prices.Estimate{}, Sandbox: o.sandbox && o.live}, newFindingWriter(o.out, o.json)
	unreadable := 0
	for _, path := range paths {
		bound, err := o.load(path)
		if err != nil {
			o.note("azwiz: %v", err)
			if unreadable++; o.json {
				shown.write(unreadableFinding(path, err))
			}
			continue
		}
		var live plan.Findings
		if o.live {
			if live, err = o.preflight(ctx, path, bound, &result); err != nil {
				return err
			}
		}
		overruled := o.live && live.OverrulesDated()
		for finding := range bound.EachFinding() {
			if !overruled || !finding.IsDated() {
				shown.write(finding)
			}
		}
		for _, finding := range live {
			shown.write(finding)
		}
	}
	if err := shown.finish(result); err != nil {
		return err
	}
	if !o.json && unreadable < len(paths) {
		o.summarize(result, shown)
	}
	switch {
	case unreadable > 0:
		return errUnreadable
	case shown.reaches(threshold):
		return errRefused
	}
	return nil
}

func (o *checkOptions) summarize(result checkResult, shown *findingWriter) {
	for _, path := range slices.Sorted(maps.Keys(result.Estimates)) {
		o.note("%s: %s", path, result.Estimates[path].WithSource())
	}
	if result.Sandbox {
		o.note(deploy.SandboxNotice)
	}
	o.note("%s.", shown.tally())
}

func unreadableFinding(path string, err error) plan.Finding {
	finding := plan.Finding{File: path, Severity: plan.Error, Rule: "unreadable", Message: err.Error(), Fix: "Correct the file, and check it again."}
	if syntax := new(value.SyntaxError); errors.As(err, &syntax) {
		finding.Line, finding.Path, finding.Message = syntax.Line, syntax.Path, syntax.Message
	}
	return finding
}

// preflight returns a plan's live findings, and adds its price to the result.
func (o *checkOptions) preflight(ctx context.Context, path string, bound *plan.Plan, result *checkResult) (plan.Findings, error) {
	connected, err := o.cloud()
	if err != nil {
		return nil, err
	}
	live, err := connected.Check(ctx, bound)
	fmt.Fprint(o.err, printable.Text(live.Assumptions))
	if live.Estimate != nil {
		result.Estimates[path] = *live.Estimate
	}
	return live.Findings, err
}
