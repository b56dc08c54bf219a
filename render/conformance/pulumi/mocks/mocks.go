// Package mocks stands in for Pulumi's engine under the Go and YAML programs.
// The runners in testdata do the same for the other languages.
package mocks

import (
	_ "embed"
	"encoding/json"
	"strings"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

// Record is one resource that a program created.
type Record struct {
	Program string          `json:"program"`
	Type    string          `json:"type"`
	Name    string          `json:"name"`
	Inputs  json.RawMessage `json:"inputs"`
	// Provider and Needs hold the names of other resources, alone or at the end of a URN.
	Provider      string   `json:"provider"`
	Needs         []string `json:"needs"`
	IgnoreChanges []string `json:"ignoreChanges"`
	Import        string   `json:"import"`
}

// Outputs is what every mock gives as the outputs of every resource, in JSON. A text in it
// is <@.PATH>, with the ARM path of the value that the output has, and @ for the resource's name.
// Its other values are those of the linked samples.
//
//go:embed outputs.json
var Outputs string

// Recorder writes a Record for each resource. It answers with Outputs, and for the client's properties with <client.PROPERTY>.
type Recorder struct {
	Program string
	Out     *json.Encoder
	mu      sync.Mutex
}

// NewResource implements pulumi.MockResourceMonitor.
func (r *Recorder) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	inputs, err := json.Marshal(args.Inputs.MapRepl(nil, revealed))
	if err != nil {
		return "", nil, err
	}
	var outputs map[string]any
	if err := json.Unmarshal([]byte(strings.ReplaceAll(Outputs, "@", args.Name)), &outputs); err != nil {
		return "", nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	rpc := args.RegisterRPC
	err = r.Out.Encode(Record{r.Program, args.TypeToken, args.Name, inputs, rpc.Provider, rpc.Dependencies, rpc.IgnoreChanges, rpc.ImportId})
	return "<" + args.Name + ".id>", resource.NewPropertyMapFromMap(outputs), err
}

// Call implements pulumi.MockResourceMonitor.
func (*Recorder) Call(pulumi.MockCallArgs) (resource.PropertyMap, error) {
	return standIns("client", "objectId", "subscriptionId"), nil
}

func standIns(owner string, names ...resource.PropertyKey) resource.PropertyMap {
	outputs := resource.PropertyMap{}
	for _, name := range names {
		outputs[name] = resource.NewProperty("<" + owner + "." + string(name) + ">")
	}
	return outputs
}

func revealed(v resource.PropertyValue) (any, bool) {
	if v.IsSecret() {
		return v.SecretValue().Element.MapRepl(nil, revealed), true
	}
	return nil, false
}
