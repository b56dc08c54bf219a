// Package script runs the exported shell scripts, with the real az against the sandbox.
package script

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"azwiz/azure/sandbox"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/conformance/corpus"
	"azwiz/render/internal/exporttest"
	"azwiz/render/script"
)

var az = script.Target()

// expectCreated runs a plan's script, which must send exactly the resources of want.
func expectCreated(t *testing.T, c *cloud, bound *plan.Plan, options render.Options, env ...string) string {
	t.Helper()
	job, out := exporttest.Export(t, az, bound, options)
	want, _, err := bound.Redacted()
	exporttest.Must(t, err)
	c.prepare(want)
	stdout, stderr, err := c.run(t, job, out, env...)
	if err != nil {
		t.Fatalf("%v\n%s", err, stderr)
	}
	puts := c.puts()
	if len(puts) != len(want.Resources) {
		t.Fatalf("got %d PUTs for %d resources", len(puts), len(want.Resources))
	}
	for i, r := range want.Ordered() {
		if id := exporttest.Address(r).ID(); !strings.EqualFold(puts[i].Path, id) || puts[i].APIVersion != r.APIVersion {
			t.Errorf("got PUT %s at %s, want %s at %s", puts[i].Path, puts[i].APIVersion, id, r.APIVersion)
		}
		for _, difference := range corpus.Diff(exporttest.Body(r), puts[i].Body) {
			t.Errorf("%s: %s", r.Title(), difference)
		}
	}
	return stdout
}

func TestEveryValueArrives(t *testing.T) {
	cases, sent := corpus.Presets(t), map[string]bool{}
	for _, name := range exporttest.Names() {
		cases = append(cases, corpus.Case{Name: "sample-" + name, Plan: exporttest.Sample(t, name)})
	}
	for _, c := range slices.Concat(corpus.Fields(t), corpus.Hostile(t)) {
		c.Plan = unsent(t, c.Plan, sent)
		if len(c.Plan.Resources) > 0 {
			cases = append(cases, c)
		}
	}
	// The script treats all types alike, so a spread of them serves.
	for i, bound := range exporttest.AddedTypes(t) {
		if i%20 == 0 {
			cases = append(cases, corpus.Case{Name: bound.Resources[0].Type, Plan: bound})
		}
	}
	for i, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			expectCreated(t, newCloud(t), c.Plan, render.Options{Comments: i%2 == 0})
		})
	}
}

// unsent returns the plan without the bodies that an earlier one had, since each costs three runs of az.
func unsent(t *testing.T, bound *plan.Plan, sent map[string]bool) *plan.Plan {
	doc := &document.Document{Subscription: bound.Document.Subscription, ResourceGroup: bound.Document.ResourceGroup}
	for _, r := range bound.Resources {
		if key := r.Type + r.APIVersion + string(r.Body().JSON()); !sent[key] {
			sent[key] = true
			alone := r.Clone()
			r.Root().Walk(func(n *plan.Node) bool {
				if n.Value().Is(value.Ref) {
					*alone.Values.Get(n.Path()) = *value.NewString(n.ID())
				}
				return true
			})
			spellKeys(r, alone.Values)
			// Some types let a body set this, and the sandbox would then stay in that state.
			alone.Values.Delete(value.MustPath("properties.provisioningState"))
			doc.Resources = append(doc.Resources, alone)
		}
	}
	rest, err := bound.Types.Bind(doc)
	exporttest.Must(t, err)
	return rest
}

// spellKeys replaces each key that is a link with its ID, in a copy of a resource's values.
func spellKeys(r *plan.Resource, values *value.Value) {
	for _, link := range slices.Backward(r.Links()) {
		if link.InKey {
			members := values.Get(link.At.Parent().Path()).Members
			i := slices.IndexFunc(members, func(member value.Member) bool { return member.Key == link.At.Key() })
			members[i].Key = link.ID()
		}
	}
}

func TestLinksArrive(t *testing.T) {
	cases := append(corpus.Linked(t), corpus.Case{Name: "open", Plan: exporttest.WithoutSubscription(t, exporttest.Linked(t, "shop"))})
	cases = append(cases, corpus.Case{Name: "everything", Plan: exporttest.Composed(t, "everything")})
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			expectCreated(t, newCloud(t), c.Plan, render.Options{})
		})
	}
}

func TestAValueThatAzureLacksStopsTheScript(t *testing.T) {
	t.Parallel()
	c, bound := newCloud(t), exporttest.Parse(t, `{azwiz: 1, resourceGroup: rg, resources: [
		{type: Microsoft.Network/privateDnsZones, label: first, name: a.example, location: global},
		{type: Microsoft.Network/privateDnsZones, name: b.example, location: global, tags: {a: {ref: first, get: tags.absent}}}]}`)
	c.Seed(exporttest.Address(bound.Resources[0]).Group().ID(), nil)
	job, out := exporttest.Export(t, az, bound, render.Options{})
	if _, stderr, err := c.run(t, job, out); err == nil || len(c.puts()) != 1 || !strings.Contains(stderr, "has no tags.absent") {
		t.Errorf("got %v after %d PUTs: %s", err, len(c.puts()), stderr)
	}
}

func TestRefs(t *testing.T) {
	t.Parallel()
	const connected = "/subscriptions/" + sandbox.Subscription + "/resourceGroups/rg-edge/providers/Microsoft.Kubernetes/connectedClusters/store-7"
	options := render.Options{Refs: []string{"parent=$PARENT", "tills:properties.count=$((1 + 1))", `location="$(echo westeurope)"`}}
	for _, parent := range []string{connected, connected + "/providers/Microsoft.HybridContainerService/provisionedClusterInstances/default"} {
		expectCreated(t, newCloud(t), exporttest.Sample(t, "arc"), options, "PARENT="+parent)
	}
}

func zone(t *testing.T, name string) *plan.Plan {
	return exporttest.Parse(t, fmt.Sprintf("{azwiz: 1, resourceGroup: rg, resources: [{type: Microsoft.Network/privateDnsZones, name: %q, location: global}]}", name))
}

func TestNameStaysOneStepOfTheURL(t *testing.T) {
	t.Parallel()
	expectCreated(t, newCloud(t), zone(t, "a?b#c%41 {subscriptionId} $(x) `y` \"z\" \\ é’\n."), render.Options{})
}

func TestWaitsForEachResourceAndPrintsOutputs(t *testing.T) {
	t.Parallel()
	c := newCloud(t)
	// The sandbox refuses a child while its parent is being created.
	c.Delay = 2 * time.Second
	stdout := expectCreated(t, c, exporttest.Sample(t, "cache"), render.Options{})
	if !strings.Contains(stdout, "\norders_host_name=orders.westeurope.redis.azure.net\n") {
		t.Errorf("no host name in %q", stdout)
	}
}

func TestExistingResourceIsNeverOverwritten(t *testing.T) {
	t.Parallel()
	for _, adopt := range []bool{false, true} {
		c, bound := newCloud(t), exporttest.Sample(t, "pools")
		c.prepare(bound)
		c.Seed(exporttest.Address(bound.Resources[0]).ID(), nil)
		job, out := exporttest.Export(t, az, bound, render.Options{Import: adopt})
		_, stderr, err := c.run(t, job, out)
		switch puts := c.puts(); {
		case !adopt && (err == nil || len(puts) > 0 || !strings.Contains(stderr, "exists already")):
			t.Errorf("got %v and %d PUTs, want a refusal: %s", err, len(puts), stderr)
		case adopt && (err != nil || len(puts) != 1 || !strings.HasSuffix(puts[0].Path, "/module")):
			t.Errorf("got %v and %d PUTs, want only the second pool created: %s", err, len(puts), stderr)
		}
	}
}

// reply is what a test answers in the sandbox's place. With no status it lets the request through.
type reply struct {
	status int
	body   string
}

func state(properties string) reply {
	return reply{http.StatusOK, `{"properties": {` + properties + `}}`}
}

func TestReplies(t *testing.T) {
	var through reply
	notFound := reply{http.StatusNotFound, `{"error": {"code": "ResourceNotFound"}}`}
	for _, test := range []struct {
		name string
		// replies answers the requests in turn, the first being the GET and the second the PUT.
		replies []reply
		env     string
		failure string
	}{
		{name: "forbidden", replies: []reply{{http.StatusForbidden, `{"error": {"message": "ERROR: Not Found 404"}}`}}, failure: "Cannot tell"},
		{name: "server error", replies: []reply{{http.StatusInternalServerError, ""}}, failure: "Cannot tell"},
		{name: "refused", replies: []reply{through, {http.StatusBadRequest, `{"error": {"code": "QuotaExceeded"}}`}}, failure: "QuotaExceeded"},
		{name: "failed", replies: []reply{through, through, state(`"provisioningState": "Accepted"`), state(`"provisioningState": "Failed"`)}, failure: "ended as Failed"},
		{name: "canceled", replies: []reply{through, through, state(`"provisioningState": "Canceled"`)}, failure: "ended as Canceled"},
		{name: "cache failed", replies: []reply{
			through, through, state(`"provisioningState": "Succeeded", "resourceState": "Creating"`),
			state(`"provisioningState": "Succeeded", "resourceState": "CreateFailed"`),
		}, failure: "CreateFailed"},
		{name: "too slow", replies: []reply{through, through, state(`"provisioningState": "Creating"`)}, env: "AZWIZ_TIMEOUT_SECONDS=0", failure: "Gave up"},
		{name: "late to appear", replies: []reply{through, through, notFound, {http.StatusServiceUnavailable, ""}, through}},
		{name: "no state", replies: []reply{through, through, {http.StatusOK, "{}"}}},
		{name: "no subscription", env: "AZURE_SUBSCRIPTION_ID=", failure: "AZURE_SUBSCRIPTION_ID"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			c, bound := newCloud(t), zone(t, "a.example")
			c.prepare(bound)
			var requests atomic.Int32
			c.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
				i := int(requests.Add(1)) - 1
				if i >= len(test.replies) || test.replies[i] == through {
					return false
				}
				w.WriteHeader(test.replies[i].status)
				fmt.Fprint(w, test.replies[i].body)
				return true
			}
			job, out := exporttest.Export(t, az, bound, render.Options{})
			_, stderr, err := c.run(t, job, out, strings.Fields(test.env)...)
			if (err != nil) != (test.failure != "") || !strings.Contains(stderr, test.failure) || int(requests.Load()) != len(test.replies) {
				t.Errorf("got %v after %d requests, want %q after %d: %s", err, requests.Load(), test.failure, len(test.replies), stderr)
			}
		})
	}
}

func TestUnsetSecretStopsBeforeAnyRequest(t *testing.T) {
	c := newCloud(t)
	job, out := exporttest.Export(t, az, exporttest.Sample(t, "cluster"), render.Options{})
	if _, stderr, err := c.run(t, job, out, "AKS_DEMO_ADMIN_PASSWORD="); err == nil || len(c.Requests()) > 0 || !strings.Contains(stderr, "AKS_DEMO_ADMIN_PASSWORD") {
		t.Errorf("got %v after %d requests: %s", err, len(c.Requests()), stderr)
	}
}
