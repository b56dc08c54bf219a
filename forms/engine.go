package forms

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"azwiz/forms/document"
	"azwiz/forms/schema"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// Engine joins the kinds to a catalog of schemas. Set its exported fields
// before the first use; after that it is safe for concurrent use.
type Engine struct {
	Catalog *schema.Catalog
	// Names, if set, returns what the export targets call the field at a path
	// pattern, for search and for "did you mean".
	Names func(resourceType, pattern string) []Name

	kinds []*Kind
	// rules run on every resource, beside its own.
	rules []Rule
	*loaded
}

// loaded holds the models that have been used so far.
type loaded struct {
	mu     sync.Mutex
	models map[modelKey]*Model
	// fields holds one tree for each resource type, which serves all its versions.
	fields map[string]*fieldTree
}

// Name is what one tool calls a field.
type Name struct {
	Tool string `json:"tool"`
	Name string `json:"name"`
}

type modelKey struct{ resourceType, version string }

// NewEngine returns an engine for the kinds.
func NewEngine(catalog *schema.Catalog, kinds ...*Kind) *Engine {
	return &Engine{Catalog: catalog, kinds: kinds, loaded: &loaded{models: map[modelKey]*Model{}, fields: map[string]*fieldTree{}}}
}

// WithRules returns an engine that also runs these rules, such as a team's conventions, on every resource.
func (e *Engine) WithRules(rules ...Rule) *Engine {
	with := *e
	with.rules = rules
	return &with
}

// Kinds lists the built-in kinds.
func (e *Engine) Kinds() []*Kind { return e.kinds }

// Kind finds a kind by its name. An ARM type gives the kind whose main resource
// it is, or else a kind made from its schema alone.
func (e *Engine) Kind(name string) (*Kind, error) {
	var names []string
	for _, kind := range e.kinds {
		if strings.EqualFold(kind.Name, name) || document.SameType(kind.Main().Spec.Type, name) {
			return kind, nil
		}
		names = append(names, kind.Name)
	}
	if !strings.Contains(name, "/") {
		return nil, fmt.Errorf("unknown kind %q%s; the kinds are %s", name, words.DidYouMean(name, names), strings.Join(names, ", "))
	}
	resourceType, err := e.Catalog.Lookup(name)
	if errors.Is(err, schema.ErrUnknownType) {
		return nil, fmt.Errorf("%w; add it with `azwiz schema add %s`", err, name)
	} else if err != nil {
		return nil, err
	}
	if err := addressable(resourceType); err != nil {
		return nil, err
	}
	main := Part{Label: "main", Spec: e.spec(resourceType.Name)}
	if model, err := e.Model(resourceType.Name, ""); err != nil {
		return nil, err
	} else if name := model.onlyName(); name != "" {
		main.Derived = []Derived{{Path: document.KeyName, Shown: true, Value: func(*Form) *value.Value { return value.NewString(name) }}}
	}
	return &Kind{
		Name:     resourceType.Name,
		Title:    words.Humanize(lastLevel(resourceType.Name)),
		Summary:  resourceType.Name,
		Sections: []string{sectionBasics, sectionRequired},
		Parts:    []Part{main},
	}, nil
}

func addressable(t *schema.ResourceType) error {
	if t.Scopes&(schema.ResourceGroup|schema.Extension) != 0 || t.Name == document.ResourceGroupType {
		return nil
	}
	return fmt.Errorf("%s is created in a subscription, a management group or a tenant; azwiz addresses only resource groups and what is in them", t.Name)
}

func lastLevel(resourceType string) string {
	return resourceType[strings.LastIndex(resourceType, "/")+1:]
}

// spec returns what the kinds know about a resource type, which may be nothing.
func (e *Engine) spec(resourceType string) *Spec {
	for _, kind := range e.kinds {
		for _, part := range kind.Parts {
			if document.SameType(part.Spec.Type, resourceType) {
				return part.Spec
			}
		}
	}
	return &Spec{Type: resourceType, Noun: "resource"}
}

// Model returns a resource type in one API version. An empty version means the default.
func (e *Engine) Model(resourceType, version string) (*Model, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	key := modelKey{resourceType, version}
	if e.models[key] == nil {
		model, err := e.newModel(resourceType, version)
		if err != nil {
			return nil, err
		}
		// The default version is one model, whether it is named or not.
		exact := modelKey{model.Schema.Name, model.Version}
		e.models[exact] = cmp.Or(e.models[exact], model)
		e.models[key] = e.models[exact]
	}
	return e.models[key], nil
}

// Parse reads a file. Of a resource that Azure printed, it leaves out the live
// state that would change the resource if it were sent back.
func (e *Engine) Parse(text []byte) (*document.Document, error) {
	doc, err := document.Parse(text, e.Catalog)
	if err != nil || !slices.ContainsFunc(doc.Resources, func(r *document.Resource) bool { return r.Live }) {
		return doc, err
	}
	plan, err := e.Bind(doc)
	if err != nil {
		return nil, err
	}
	for _, r := range plan.Resources {
		if r.Live {
			r.remove(func(n *Node) bool { return n.Field().State })
		}
	}
	return doc, nil
}
