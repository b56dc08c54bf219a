package pulumi_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"azwiz/azure/sandbox"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/conformance/corpus"
	"azwiz/render/conformance/pulumi/mocks"
	"azwiz/render/internal/exporttest"
	"azwiz/render/pulumi/program"
	"azwiz/render/pulumi/sdk"
)

// verify compares with its job what each program created, given as a stream of mocks.Record.
func verify(t *testing.T, exports []*export, recorded []byte) {
	records := map[string]map[string]mocks.Record{}
	for decoder := json.NewDecoder(bytes.NewReader(recorded)); decoder.More(); {
		var record mocks.Record
		exporttest.Must(t, decoder.Decode(&record))
		if records[record.Program] == nil {
			records[record.Program] = map[string]mocks.Record{}
		}
		records[record.Program][record.Name] = record
	}
	t.Logf("%d programs", len(exports))
	for _, e := range exports {
		t.Run(e.title, func(t *testing.T) {
			run := &run{T: t, export: e, records: records[e.id], named: map[*plan.Resource]string{}}
			run.calls = slices.DeleteFunc(slices.Clone(e.model.Resources), (*program.Resource).IsProvider)
			created := slices.DeleteFunc(slices.Collect(maps.Values(run.records)), func(r mocks.Record) bool { return strings.HasPrefix(r.Type, "pulumi:providers:") })
			if len(created) != len(run.calls) {
				t.Fatalf("%s created %d resources, want %d", e.id, len(created), len(run.calls))
			}
			if e.model.Package == sdk.Native() {
				run.verifyNative()
			} else {
				run.verifyClassic()
			}
		})
	}
}

// run is what one program created.
type run struct {
	*testing.T
	*export
	// calls leaves out the providers.
	calls   []*program.Resource
	records map[string]mocks.Record
	// named gives the name in the stack of each resource of the job.
	named map[*plan.Resource]string
}

// resolve puts real values in place of the mocks' stand-ins.
func (r *run) resolve(text string) string {
	pairs := []string{"<client.objectId>", sandbox.Caller, "<client.subscriptionId>", r.subscription(), "<config.subscriptionId>", r.subscription()}
	for i, name := range r.job.Secrets() {
		pairs = append(pairs, "<config."+r.model.Config[i].Name.Camel()+">", corpus.Secret(name))
	}
	for resource, name := range r.named {
		pairs = append(pairs, "<"+name+".id>", resource.Address.ID(), "<"+name+".name>", resource.Name())
		for _, path := range r.job.PathsRead(resource) {
			pairs = append(pairs, "<"+name+"."+path.String()+">", exporttest.Returned(resource, path).Text)
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// subscription is the one that the stack is taken to be configured with, unless its project says.
func (r *run) subscription() string {
	return cmp.Or(r.model.Subscription, r.job.Plan.Document.Subscription)
}

func (r *run) inputs(record mocks.Record) *value.Value {
	inputs, err := value.ParseJSON(record.Inputs)
	exporttest.Must(r, err)
	inputs.Each(func(v *value.Value) {
		if strings.Contains(v.Text, "<") {
			v.Text = r.resolve(v.Text)
		}
	})
	return inputs
}

// nameIn returns the resource's name in a URN, or in a provider's URN and ID.
func nameIn(urn string) string {
	if parts := strings.Split(urn, "::"); len(parts) > 3 {
		return parts[3]
	}
	return urn
}

// verifyOptions checks all about a resource but its inputs. id is where it must end up.
func (r *run) verifyOptions(call *program.Resource, id string, needs []*plan.Resource) {
	record := r.records[call.Name.Kebab()]
	// The classic package also has the class's file in its tokens: module/file:Class.
	if parts := strings.Split(record.Type, ":"); parts[0] != r.model.Package.Name || strings.Split(parts[1], "/")[0]+"."+parts[2] != string(call.Class.Name) {
		r.Errorf("%s is a %s, want a %s", record.Name, record.Type, call.Class.Name)
	}
	subscription := r.subscription()
	if provider, explicit := r.records[nameIn(record.Provider)]; explicit {
		subscription = cmp.Or(r.inputs(provider).Member("subscriptionId").Literal(), subscription)
	}
	if !strings.HasPrefix(id, "/subscriptions/"+subscription+"/") {
		r.Errorf("%s is created in subscription %s, want %s", record.Name, subscription, id)
	}
	if got := r.resolve(record.Import); r.job.Import && got != id || !r.job.Import && got != "" {
		r.Errorf("%s imports %q, and its ID is %s", record.Name, got, id)
	}
	if !slices.Equal(record.IgnoreChanges, call.IgnoreChanges) {
		r.Errorf("%s ignores changes to %v, want %v", record.Name, record.IgnoreChanges, call.IgnoreChanges)
	}
	for _, needed := range needs {
		if !r.follows(record, r.named[needed]) {
			r.Errorf("%s does not wait for %s", record.Name, needed.Title())
		}
	}
}

// follows reports whether Pulumi would create a resource only after the one of this name.
func (r *run) follows(record mocks.Record, name string) bool {
	inputs, err := value.ParseJSON(record.Inputs)
	exporttest.Must(r, err)
	text := inputs.JSON()
	for _, other := range r.records {
		direct := bytes.Contains(text, []byte("<"+other.Name+".")) || slices.ContainsFunc(record.Needs, func(urn string) bool { return nameIn(urn) == other.Name })
		if direct && (other.Name == name || r.follows(other, name)) {
			return true
		}
	}
	return false
}
