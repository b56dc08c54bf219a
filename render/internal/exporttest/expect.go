package exporttest

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"azwiz/forms/document"
	"azwiz/forms/kinds/supporting/identity"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/internal/armeval"
)

// What the tests supply for the values that a file leaves open.
const (
	Subscription = "44444444-4444-4444-4444-444444444444"
	Caller       = "22222222-2222-2222-2222-222222222222"
)

// Secret returns the value of a secret, which is as awkward as any text.
func Secret(name string) string { return name + ` "'\$(x)&` + "`é\x01\n" }

// Address returns where a resource ends up.
func Address(r *plan.Resource) document.Address {
	address, _ := document.ParseID(strings.Replace(r.Address.ID(), "/subscriptions//", "/subscriptions/"+Subscription+"/", 1))
	return address
}

// Body returns the request body that a resource stands for, with the values above.
func Body(r *plan.Resource) *value.Value {
	return Inputs{Subscription: Subscription, Caller: Caller, Secret: Secret}.Body(r)
}

// Deploy evaluates a template of a plan, as that was before any --ref, where its deploy command would run it.
// It gives each parameter what its description asks for, or else what given has.
func Deploy(tb testing.TB, written *plan.Plan, template string, given map[string]*value.Value) []Put {
	tb.Helper()
	resources := written.Ordered()
	open := slices.IndexFunc(resources, func(r *plan.Resource) bool { return r.Address.Subscription == "" })
	home := Address(resources[max(open, 0)])
	d := armeval.Deployment{Subscription: home.Subscription, Group: home.ResourceGroup, Caller: Caller, Parameters: value.NewObject()}

	byID := map[string]*plan.Resource{}
	for _, r := range resources {
		byID[Address(r).Key()] = r
	}
	d.Returned = func(id string, path value.Path) *value.Value {
		r := byID[strings.ToLower(id)]
		if r == nil {
			tb.Fatalf("the template reads %s, which the file lacks", id)
		}
		return Returned(r, path)
	}

	parsed, err := value.ParseJSON([]byte(template))
	Must(tb, err)
	for _, p := range cmp.Or(parsed.Member("parameters"), value.NewObject()).Members {
		name, isSecret := strings.CutPrefix(p.Value.At("metadata.description").Literal(), "The secret ")
		switch {
		case given[p.Key] != nil:
			d.Parameters.Put(p.Key, given[p.Key])
		case isSecret && strings.EqualFold(p.Value.Member("type").Text, "securestring"):
			d.Parameters.Put(p.Key, value.NewString(Secret(strings.TrimSuffix(name, "."))))
		case p.Key == "callerObjectId" && p.Value.Member("defaultValue") == nil:
			d.Parameters.Put(p.Key, value.NewString(Caller))
		}
	}
	puts, err := Requests(d, parsed)
	Must(tb, err)
	return withFileNames(tb, written, puts)
}

// isHashNamed reports whether r is a role assignment that a template may name by itself.
func isHashNamed(r *plan.Resource) bool {
	name, err := uuid.Parse(r.Name())
	return r.Is(identity.AssignmentType) && err == nil && name.Version() == 5
}

// withFileNames gives each role assignment that the template has named the file's name back. It knows one by its scope and its body.
func withFileNames(tb testing.TB, written *plan.Plan, puts []Put) []Put {
	tb.Helper()
	fileIDs := map[string]string{}
	for _, r := range written.Resources {
		for _, put := range puts {
			if !isHashNamed(r) || !strings.EqualFold(path.Dir(put.ID), path.Dir(Address(r).ID())) || !put.Body.Equal(Body(r)) {
				continue
			}
			if !plan.IsGUID(path.Base(put.ID)) || fileIDs[put.ID] != "" {
				tb.Errorf("%s has no GUID of its own as its name", put.ID)
			}
			fileIDs[put.ID] = Address(r).ID()
		}
	}
	for i, put := range puts {
		puts[i].ID = cmp.Or(fileIDs[put.ID], put.ID)
		for j, id := range put.After {
			put.After[j] = cmp.Or(fileIDs[id], id)
		}
	}
	return puts
}

// ExpectPuts fails unless the requests are exactly the resources, each after
// all that it needs, and one after another with the other children of its cluster, cache, network or identity.
func ExpectPuts(tb testing.TB, resources []*plan.Resource, puts []Put) {
	tb.Helper()
	if len(puts) != len(resources) {
		tb.Errorf("got %d requests for %d resources", len(puts), len(resources))
	}
	byID := map[string]Put{}
	for _, put := range puts {
		byID[strings.ToLower(put.ID)] = put
	}
	latest := map[string]*plan.Resource{}
	for _, r := range resources {
		put, found := byID[Address(r).Key()]
		if want := Body(r); !found || put.Version != r.Model.Version || !put.Body.Equal(want) {
			tb.Errorf("%s:\n got %s %s\nwant %s %s", Address(r).ID(), put.Version, put.Body.JSON(), r.Model.Version, want.JSON())
		}
		awaited := map[string]bool{}
		gatherAwaited(byID, put, awaited)
		if awaited[Address(r).Key()] {
			tb.Errorf("%s waits for itself", r.Title())
		}
		top := r.Address.Key()
		if len(r.Address.Names) > 1 && !strings.Contains(r.Type, "/private") {
			top = topOf(r.Address).Key()
		}
		for _, needed := range append(slices.Clone(r.Needs), latest[top]) {
			if slices.Contains(resources, needed) && !awaited[Address(needed).Key()] {
				tb.Errorf("%s does not wait for %s", r.Title(), needed.Title())
			}
		}
		latest[top] = r
	}
}

func gatherAwaited(byID map[string]Put, put Put, awaited map[string]bool) {
	for _, id := range put.After {
		id = strings.ToLower(id)
		if !awaited[id] {
			awaited[id] = true
			gatherAwaited(byID, byID[id], awaited)
		}
	}
}

func topOf(address document.Address) document.Address {
	if parent, ok := address.Parent(); ok {
		return topOf(parent)
	}
	return address
}
