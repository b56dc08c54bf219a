package terraform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"azwiz/forms/plan"
	"azwiz/render"
	"azwiz/render/azurerm"
	"azwiz/render/internal/emit"
	"azwiz/render/internal/naming"
)

// The providers, by their local names.
const (
	azurermProvider = "azurerm"
	azapiProvider   = "azapi"
)

// module is the configuration being written.
type module struct {
	job      *render.Job
	resolver *azurerm.Resolver
	// addresses gives the type and name of each ARM resource's Terraform resource.
	addresses map[*plan.Resource][]string
	// variables names the variable of each secret.
	variables map[string]string
	// providers lists those in use, the one that tells who is signed in first.
	providers []string
	// lockers counts, for each parent, the children whose changes lock it.
	lockers map[string]int

	resources, imports, outputs section
	outputNames                 *naming.Namer
	usesClientConfig            bool
	// leansOnProvider says that some resource is in whichever subscription the provider has.
	leansOnProvider bool
}

func newModule(job *render.Job, resolver *azurerm.Resolver, results []azurerm.Result) *module {
	m := &module{
		job: job, resolver: resolver, addresses: make(map[*plan.Resource][]string, len(results)),
		variables: map[string]string{}, lockers: map[string]int{}, outputNames: naming.NewNamer(naming.Snake),
	}
	used := map[string]bool{}
	for _, result := range results {
		resourceType, provider := azapiResource, azapiProvider
		if result.Resources != nil {
			resourceType, provider = result.Resources[0].Type, azurermProvider
		}
		m.addresses[result.Source], used[provider] = []string{resourceType, naming.Snake(job.Words(result.Source))}, true
		if parent, locks := lockedParent(result.Source); locks {
			m.lockers[parent]++
		}
	}
	m.providers = slices.DeleteFunc([]string{azurermProvider, azapiProvider}, func(provider string) bool { return !used[provider] })

	// Terraform keeps these names for a module block's own arguments.
	names := naming.NewNamer(naming.Snake, "source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals")
	for _, secret := range job.Secrets() {
		m.variables[secret] = names.Take(secret)
	}
	return m
}

func (m *module) attribute(r *plan.Resource, path ...string) tokens {
	return traversal(slices.Concat(m.addresses[r], path)...)
}

func (m *module) clientConfig(attribute string) tokens {
	m.usesClientConfig = true
	return traversal("data", m.providers[0]+"_client_config", "current", attribute)
}

func (m *module) help(n *plan.Node) string { return emit.Help(m.job, n) }

// expression writes a value of the mapping.
func (m *module) expression(v azurerm.Value) tokens {
	switch v := v.(type) {
	case azurerm.Text:
		return quoted(string(v))
	case azurerm.Int:
		return number(strconv.FormatInt(int64(v), 10))
	case azurerm.Float:
		return number(strconv.FormatFloat(float64(v), 'f', -1, 64))
	case azurerm.Bool:
		return hclwrite.TokensForIdentifier(strconv.FormatBool(bool(v)))
	case azurerm.List:
		items := make([]tokens, len(v))
		for i, item := range v {
			items[i] = m.expression(item)
		}
		return tuple(items)
	case azurerm.Map:
		fields := make([]field, len(v))
		for i, entry := range v {
			fields[i] = field{key: entry.Key, value: m.expression(entry.Value)}
		}
		return object(fields)
	case azurerm.Template:
		return m.template(v)
	case azurerm.Secret:
		return traversal("var", m.variables[string(v)])
	case azurerm.Expr:
		return raw(string(v))
	case azurerm.Caller:
		return m.clientConfig("object_id")
	case azurerm.Subscription:
		return m.clientConfig("subscription_id")
	case azurerm.Reference:
		return m.attribute(v.To, v.Attribute)
	}
	panic("terraform: the mapping has a new type of value")
}

func number(digits string) tokens { return token(hclsyntax.TokenNumberLit, digits) }

func (m *module) template(joined azurerm.Template) tokens {
	parts := make([]tokens, len(joined))
	for i, part := range joined {
		if text, ok := part.(azurerm.Text); ok {
			parts[i] = literal(string(text), i+1 < len(joined))
		} else {
			parts[i] = interpolation(m.expression(part))
		}
	}
	return template(parts...)
}

// finish writes the meta-arguments that end a resource.
func (m *module) finish(b *body, dependsOn []*plan.Resource, ignored []tokens) {
	if len(dependsOn) > 0 {
		addresses := make([]tokens, len(dependsOn))
		for i, r := range dependsOn {
			addresses[i] = m.attribute(r)
		}
		b.gap()
		b.set("depends_on", tuple(addresses))
	}
	if len(ignored) > 0 {
		b.block("lifecycle", nil).set("ignore_changes", tuple(ignored), "Azure decides this, and an apply must not undo that.")
	}
}

func (m *module) addImport(address []string, id azurerm.Value) {
	if m.job.Import {
		m.imports.add("import", nil, "", func(b *body) {
			b.set("to", traversal(address...))
			b.set("id", m.expression(id))
		})
	}
}

// addOutput names an output after its resource and its attribute.
func (m *module) addOutput(address []string, description string, path ...string) {
	name := m.outputNames.Take(address[1], path[len(path)-1])
	m.outputs.add("output", []string{name}, "", func(b *body) {
		b.set("description", quoted(description))
		b.set("value", traversal(slices.Concat(address, path)...))
	})
}

// inputNotes says how to give each secret.
func (m *module) inputNotes() []string {
	var settings []string
	for _, secret := range m.job.Secrets() {
		settings = append(settings, "TF_VAR_"+m.variables[secret])
	}
	if settings == nil {
		return nil
	}
	return []string{"Each secret is a sensitive variable: set " + strings.Join(settings, ", ") + ". Terraform keeps their values in its state, so protect that."}
}
