package cmd

import (
	"cmp"
	"os"

	"azwiz/azure"
	"azwiz/azure/create"
	"azwiz/azure/deploy"
	"azwiz/internal/userdir"
)

// connect prepares the clients that the flags and the environment ask for.
func (a *app) connect() (*deploy.Cloud, error) {
	t, err := a.team()
	if err != nil {
		return nil, err
	}
	if a.sandbox {
		return deploy.Simulate(t.Engine.Types, a.subscription)
	}
	return deploy.Connect(t.Engine.Types, deploy.Options{
		Options: azure.Options{
			Cloud: a.cloudName, Endpoint: os.Getenv("AZWIZ_ARM_ENDPOINT"), Tenant: a.tenant, Auth: a.auth,
			Prompt: func(message string) { a.note("%s", message) },
		},
		Subscription:   cmp.Or(a.subscription, os.Getenv("AZURE_SUBSCRIPTION_ID")),
		PricesEndpoint: os.Getenv("AZWIZ_PRICES_ENDPOINT"),
		Journal:        create.Journal(userdir.State("operations")),
		Cache:          azure.Cache(userdir.Cache("lookups")),
	})
}
