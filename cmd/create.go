package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"azwiz/azure/create"
	"azwiz/forms/files"
	"azwiz/forms/plan"
	"azwiz/internal/printable"
	"azwiz/tui/console"
	"azwiz/tui/session"
)

type createOptions struct {
	*app
	yes, dryRun, json, noWait, noCheck bool
}

func newCreateCommand(a *app) *cobra.Command {
	o := createOptions{app: a}
	c := &cobra.Command{
		Use:   "create FILE",
		Short: "Create a file's resources in Azure",
		Long: `Check the file, run the preflight, show what will be made and ask. Then create
each resource in order, and wait until it has succeeded.

A resource that exists is never changed. After an interruption, the same command
picks up where it stopped.`,
		Example: `  azwiz create pool.yaml
  azwiz create pool.yaml --sandbox --yes
  azwiz create pool.yaml --dry-run --json`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: func(c *cobra.Command, args []string) error { return o.run(c.Context(), args[0]) },
	}
	flags := c.Flags()
	flags.BoolVarP(&o.yes, "yes", "y", false, "agree without being asked")
	flags.BoolVar(&o.dryRun, "dry-run", false, "print the requests, with no sign-in and no network")
	flags.BoolVar(&o.json, "json", false, "print the result as JSON")
	flags.BoolVar(&o.noWait, "no-wait", false, "do not wait for the last resource")
	flags.BoolVar(&o.noCheck, "no-check", false, "skip the rules and the preflight; the guard against overwriting stays")
	return c
}

func (o *createOptions) run(ctx context.Context, path string) error {
	bound, err := o.load(path)
	if err != nil {
		return err
	}
	cloud, err := o.cloud()
	if err != nil {
		return err
	}
	if !o.noCheck {
		if err := o.block(bound.Check()); err != nil {
			return err
		}
	}
	if o.dryRun {
		return o.rehearse(cloud, bound)
	}
	if err := o.mayStart(bound, path); err != nil {
		return err
	}
	creation, err := cloud.survey(ctx, bound.Document)
	if err != nil {
		return err
	}
	// With something in the way nothing will be sent, and the run reports the differences in full.
	if !creation.blocked() {
		if err := o.agree(ctx, creation); err != nil {
			return err
		}
	}
	progress := console.NewProgress(o.err, creation.steps(), isTerminal(o.err) && !o.isPlain())
	results := creation.run(ctx, o.noWait, progress.Report)
	progress.Stop()
	return o.report(creation, results)
}

func (o *createOptions) mayStart(bound *plan.Plan, path string) error {
	t, _ := o.teamOf(path) // load has read it
	switch {
	case t.Conventions.ExportOnly && !o.sandbox:
		return refused(fmt.Errorf("your team creates resources only through exported code (exportOnly in %s); use `azwiz export`", t.Config))
	case !o.yes && (path == files.Stdin || !isTerminal(o.in)):
		return errors.New("there is no terminal to ask on; pass --yes to create, or --dry-run to see the requests")
	}
	return create.MissingSecrets(bound, os.Getenv)
}

// block is gate, with the findings also as the result of --json.
func (o *createOptions) block(findings plan.Findings) error {
	err := o.gate(findings, liftHint)
	if err != nil && o.json {
		shown := newFindingWriter(o.out, true)
		for _, finding := range findings {
			shown.write(finding)
		}
		return errors.Join(err, shown.finish(checkResult{Sandbox: o.sandbox}))
	}
	return err
}

func (o *createOptions) agree(ctx context.Context, creation *creation) error {
	creation.review(ctx, !o.noCheck)
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := o.block(creation.findings); err != nil {
		return err
	}
	fmt.Fprint(o.err, printable.Text(creation.summary()))
	if o.yes {
		return nil
	}
	agreed, err := console.New(ctx, o.in, o.err).Confirm("Go ahead?")
	if err == nil && !agreed {
		o.note("Nothing was created.")
		return session.ErrCancelled
	}
	return err
}

func (o *createOptions) rehearse(cloud *cloud, bound *plan.Plan) error {
	const unknown = "SUBSCRIPTION_ID"
	bound, err := cloud.bind(bound.Document, unknown)
	if err != nil {
		return err
	}
	requests, err := create.Requests(cloud.Client, bound, create.Inputs{Caller: create.UnknownCaller})
	if err != nil {
		return err
	}
	if o.sandbox {
		o.note(sandboxNotice)
	}
	if o.json {
		return o.printJSON(struct {
			Requests []create.Request `json:"requests"`
			Sandbox  bool             `json:"sandbox,omitempty"`
		}{requests, o.sandbox})
	}
	for _, request := range requests {
		if err := o.print(request.Method + " " + request.URL + "\n" + request.Body.IndentedJSON() + "\n\n"); err != nil {
			return err
		}
	}
	return nil
}

func (o *createOptions) report(creation *creation, results create.Results) error {
	var err error
	if o.json {
		err = o.printJSON(struct {
			Resources create.Results  `json:"resources"`
			NextSteps []plan.NextStep `json:"nextSteps,omitempty"`
			Sandbox   bool            `json:"sandbox,omitempty"`
		}{results, nextSteps(results), o.sandbox})
	} else {
		err = o.print(creation.ids(results))
	}
	fmt.Fprint(o.err, printable.Text(creation.epilogue(results)))
	if err == nil && results.Stopped() != nil {
		return errRefused
	}
	return err
}
