package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"azwiz/azure"
	"azwiz/azure/create"
	"azwiz/azure/lookup"
	"azwiz/azure/prices"
	"azwiz/azure/sandbox"
	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/sshkeys"
	"azwiz/internal/userdir"
	"azwiz/tui/session"
)

const sandboxNotice = "Sandbox: a simulated subscription with sample data. Nothing reached Azure."

// cloud is Azure or the sandbox, wired up. It is the wizards' session.Cloud.
type cloud struct {
	lookup.Finder
	engine  *forms.Engine
	journal create.Journal
	// sandbox is nil for the real Azure.
	sandbox *sandbox.Sandbox
}

// connect prepares the clients. It signs in to nothing and sends nothing.
func (a *app) connect() (*cloud, error) {
	t, err := a.team()
	if err != nil {
		return nil, err
	}
	c := &cloud{engine: t.Engine}
	if a.sandbox {
		c.sandbox, c.Subscription = sandbox.New(), cmp.Or(a.subscription, sandbox.Subscription)
		c.Prices = prices.NewClient(sandbox.Endpoint, c.sandbox, "")
		c.Client, err = azure.NewClient(c.sandbox.Options())
		return c, err
	}
	endpoint := os.Getenv("AZWIZ_ARM_ENDPOINT")
	c.Subscription = cmp.Or(a.subscription, os.Getenv("AZURE_SUBSCRIPTION_ID"))
	c.journal, c.Cache = create.Journal(userdir.State("operations")), azure.Cache(userdir.Cache("lookups"))
	c.Client, err = azure.NewClient(azure.Options{
		Cloud: a.cloudName, Endpoint: endpoint, Tenant: a.tenant, Auth: a.auth, Prompt: func(message string) { a.note("%s", message) },
	})
	if err != nil {
		return nil, err
	}
	if own := os.Getenv("AZWIZ_PRICES_ENDPOINT"); own != "" || endpoint == "" && c.Client.Public() {
		c.Prices = prices.NewClient(cmp.Or(own, prices.Endpoint), nil, c.Cache)
	}
	return c, nil
}

// Choices implements session.Cloud.
func (c *cloud) Choices(n *plan.Node) session.Job[[]plan.Choice] {
	if n.Field().Lookup == plan.SSHKeys {
		return session.Job[[]plan.Choice]{Key: string(plan.SSHKeys), Run: func(context.Context) ([]plan.Choice, error) {
			home, err := os.UserHomeDir()
			return sshkeys.List(filepath.Join(home, ".ssh")), err
		}}
	}
	query, ok := lookup.For(n)
	if !ok {
		return session.Job[[]plan.Choice]{}
	}
	return session.Job[[]plan.Choice]{Key: fmt.Sprintf("%+v", query), Run: func(ctx context.Context) ([]plan.Choice, error) {
		choices, err := c.Finder.Choices(ctx, query)
		for _, choice := range choices {
			// A file made for practice must not be tied to the sandbox.
			if c.sandbox != nil {
				delete(choice.With, document.KeySubscription)
			}
		}
		return choices, brief(err)
	}}
}

// Price implements session.Cloud. Until someone is signed in, azwiz asks no host for anything.
func (c *cloud) Price(resources []*plan.Resource) session.Job[string] {
	items := prices.Items(resources)
	if c.Prices == nil || len(items) == 0 {
		return session.Job[string]{}
	}
	named := resources[0].Address.Subscription
	return session.Job[string]{Key: fmt.Sprintf("%+v", items), Run: func(ctx context.Context) (string, error) {
		if _, err := c.Client.SignIn(ctx); err != nil {
			return "", err
		}
		items := slices.Clone(items)
		for i, item := range items {
			if item.Place.ID == "" {
				continue
			}
			subscription, err := c.Settle(ctx, named)
			if err != nil {
				return "", err
			}
			items[i].Place.ID = lookup.Fill(item.Place.ID, subscription)
		}
		estimate, err := c.Prices.Estimate(ctx, c.Client, items)
		return estimate.String(), err
	}}
}

// Propose implements session.Cloud.
func (c *cloud) Propose(ctx context.Context, doc *document.Document) (*session.Proposal, error) {
	bound, err := c.engine.Bind(doc)
	if err != nil {
		return nil, err
	}
	if err := create.MissingSecrets(bound, os.Getenv); err != nil {
		return nil, err
	}
	if doc = doc.Clone(); lacksSubscription(bound) {
		if _, err := c.Client.SignIn(ctx); err != nil {
			return nil, err
		}
		// Someone is there to see its name and agree, so the caller's only subscription will do.
		if doc.Subscription, err = c.Settle(ctx, ""); err != nil {
			return nil, session.ErrNoSubscription
		}
	}
	creation, err := c.survey(ctx, doc)
	if err != nil {
		return nil, err
	}
	creation.review(ctx, true)
	return &session.Proposal{
		Summary: creation.summary(), Findings: creation.findings, Steps: creation.steps(),
		Run: func(ctx context.Context, progress func(int, string)) session.Outcome {
			results := creation.run(ctx, false, progress)
			outcome := session.Outcome{Succeeded: results.Stopped() == nil, Report: creation.ids(results) + creation.epilogue(results)}
			if stopped := results.Stopped(); stopped != nil && stopped.Failure != nil {
				outcome.Culprit, outcome.Cause = stopped.Failure.At, stopped.Failure.String()
			}
			return outcome
		},
	}, nil
}

// brief shortens an error to what fits beside a field.
func brief(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, lookup.ErrNoSubscription):
		return session.ErrNoSubscription
	case azure.SignedOut(err):
		return errors.New("not signed in; `az login` brings live choices")
	}
	return errors.New(azure.Brief(err))
}
