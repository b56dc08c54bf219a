package terraform

import (
	"slices"
	"strings"
	"testing"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/azurerm"
	"azwiz/render/conformance/corpus"
	"azwiz/render/internal/exporttest"
)

func azurermRequests(t *testing.T) []corpus.Case {
	t.Helper()
	var cases []corpus.Case
	for _, request := range exporttest.AzurermRequests(t) {
		// Redacted, a secret has the value that a batch passes for it.
		redacted, _, err := request.Plan.Redacted()
		exporttest.Must(t, err)
		cases = append(cases, corpus.Case{Name: strings.ReplaceAll(strings.ToLower(request.Name), "_", "-"), Plan: redacted})
	}
	return cases
}

func TestAzurermsOwnRequestsValidate(t *testing.T) {
	t.Parallel()
	w := newBatch(t, newServer(t), azurermRequests(t), withAzurerm, render.Options{})
	w.tofu("init", "-input=false")
	w.tofu("validate")
}

// Only a request that has a field, or a state of a switch, that no earlier one has is applied.
func TestAzurermsOwnRequestsArriveAgain(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	sample := slices.DeleteFunc(azurermRequests(t), func(c corpus.Case) bool {
		before := len(seen)
		for _, r := range c.Plan.Resources {
			r.Root().Walk(func(n *plan.Node) bool {
				field := r.Type + n.Pattern()
				switch {
				case strings.Contains(field, "addonProfiles"):
					field = n.Path().String()
				case !n.Filled():
					field += " empty"
				}
				if n.Value().Is(value.Bool) {
					field += n.Text()
				}
				seen[field] = true
				return true
			})
		}
		return len(seen) == before
	})
	createAll(t, newServer(t), sample)
}

// A reply that needs azapi takes part less the values that azurerm cannot say.
func TestAzuresRepliesImportUnchanged(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	var cases []corpus.Case
	for _, reply := range exporttest.AzureReplies(t) {
		// The recordings share IDs, so each gets a group of its own.
		text := strings.ReplaceAll(string(reply.JSON.JSON()), reply.Plan.Resources[0].Address.Group().Name(), reply.Name)
		c, fits := corpus.Case{Name: reply.Name, Plan: exporttest.ParseWithKinds(t, text)}.Narrow(t, func(c corpus.Case) *plan.Node {
			if refusal := azurerm.NewMapping(c.Job(t, render.Options{Import: true})).Results[0].Unsupported; refusal != nil {
				return refusal.At
			}
			return nil
		})
		if !fits {
			continue
		}
		address := c.Plan.Resources[0].Address
		s.Assume(address.Group())
		if parent, nested := address.Parent(); nested {
			s.Assume(parent)
		}
		s.Seed(address.ID(), mustJSON(t, text))
		cases = append(cases, c)
	}
	t.Logf("%d replies", len(cases))
	expectAdopted(t, s, cases)
}
