// Package armeval works out, for tests, which requests an ARM template stands
// for. It knows the functions that azwiz and the Bicep compiler write, no more.
package armeval

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/value"
)

// Deployment is where a template is deployed, and with what.
type Deployment struct {
	// Group is empty for a deployment to a subscription.
	Subscription, Group string
	// Caller is the object ID of whoever deploys.
	Caller     string
	Parameters map[string]*value.Value
	// Returned gives the value that Azure has at a path of a resource that is deployed.
	Returned func(id string, path value.Path) *value.Value
}

// Put is one resource of a template.
type Put struct {
	ID, Version string
	Body        *value.Value
	// After holds the IDs of the resources that it waits for directly.
	After []string
}

// Run returns the resources of a template and of those nested in it.
func (d Deployment) Run(text string) ([]Put, error) {
	template, err := value.ParseJSON([]byte(text))
	if err != nil {
		return nil, err
	}
	puts, _, err := d.run(template)
	return puts, err
}

// scope evaluates the expressions of one template, and keeps the errors.
type scope struct {
	Deployment
	parameters map[string]*value.Value
	// entries holds each item of the template's resources by its ID in lower case.
	entries map[string]*entry
	// early is set while evaluating what ARM needs when the deployment starts.
	early bool
	err   error
}

// entry is a resource or a nested deployment. It is evaluated on first need, since an earlier entry may read it.
type entry struct {
	id       string
	resource *value.Value
	started  bool
	puts     []Put
	// outputs are a nested deployment's.
	outputs *value.Value
}

func (s *scope) fail(format string, args ...any) *value.Value {
	s.err = errors.Join(s.err, fmt.Errorf(format, args...))
	return value.NewString("")
}

func (d Deployment) run(template *value.Value) (all []Put, outputs *value.Value, err error) {
	s := &scope{Deployment: d, parameters: map[string]*value.Value{}, entries: map[string]*entry{}}
	if forSubscription := strings.Contains(template.Member("$schema").Literal(), "subscriptionDeployment"); forSubscription != (d.Group == "") {
		s.fail("the template's schema is for another kind of scope")
	}
	s.bind(cmp.Or(template.Member("parameters"), value.NewObject()))
	var entries []*entry
	for _, resource := range template.Member("resources").Items {
		e := &entry{id: s.idOf(resource), resource: resource}
		entries, s.entries[strings.ToLower(e.id)] = append(entries, e), e
	}
	for _, e := range entries {
		after := s.awaited(cmp.Or(e.resource.Member("dependsOn"), value.NewList()))
		for _, put := range s.deploy(e).puts {
			put.After = slices.Concat(put.After, after)
			all = append(all, put)
		}
	}
	outputs = s.evaluate(template.Member("outputs"))
	for _, output := range cmp.Or(outputs, value.NewObject()).Members {
		s.checkType("the output "+output.Key, output.Value.Member("type").Text, output.Value.Member("value"))
	}
	return all, outputs, s.err
}

// checkType fails, as ARM does, on a parameter or an output whose value is not of its declared type.
func (s *scope) checkType(what, declared string, v *value.Value) {
	kind, checked := map[string]value.Kind{"string": value.String, "int": value.Number, "bool": value.Bool, "array": value.List}[declared]
	if _, whole := v.Int(); checked && (!v.Is(kind) || kind == value.Number && !whole) {
		s.fail("%s is no %s: %s", what, declared, v)
	}
}

func (s *scope) bind(declarations *value.Value) {
	for _, declared := range declarations.Members {
		given := s.Parameters[declared.Key]
		if given == nil {
			given = s.evaluate(declared.Value.Member("defaultValue"))
		}
		if given == nil {
			given = s.fail("the parameter %s has no value", declared.Key)
		}
		s.checkType("the parameter "+declared.Key, declared.Value.Member("type").Text, given)
		s.parameters[declared.Key] = given
	}
	for name := range s.Parameters {
		if declarations.Member(name) == nil {
			s.fail("the template has no parameter %s", name)
		}
	}
}

func (s *scope) awaited(dependsOn *value.Value) []string {
	var ids []string
	for _, id := range s.evaluate(dependsOn).Items {
		e := s.entries[strings.ToLower(id.Text)]
		if e == nil {
			s.fail("dependsOn names %s, which is not in the template", id.Text)
			continue
		}
		for _, put := range s.deploy(e).puts {
			ids = append(ids, put.ID)
		}
	}
	return ids
}

const deploymentType = "Microsoft.Resources/deployments"

func (s *scope) text(resource *value.Value, key string) string {
	return s.evaluate(resource.Member(key)).Literal()
}

// inner returns where a nested deployment runs. With no group and no location of its own, that is its parent's group.
func (s *scope) inner(resource *value.Value) Deployment {
	inner := s.Deployment
	inner.Subscription, inner.Group = cmp.Or(s.text(resource, "subscriptionId"), s.Subscription), s.text(resource, "resourceGroup")
	if inner.Group == "" && s.text(resource, "location") == "" {
		if inner.Group = s.Group; s.Group == "" {
			s.fail("a deployment to a subscription needs a location")
		}
	}
	return inner
}

func (s *scope) idOf(resource *value.Value) string {
	resourceType, names := s.text(resource, "type"), strings.Split(s.text(resource, "name"), "/")
	if resourceType == deploymentType {
		inner := s.inner(resource)
		return s.resourceID(scopeID(inner.Subscription, inner.Group), resourceType, names)
	}
	above := scopeID(s.Subscription, s.Group)
	if (s.Group == "") != document.SameType(resourceType, document.ResourceGroupType) {
		s.fail("a %s cannot be deployed to %s", resourceType, above)
	}
	if extended := s.text(resource, "scope"); strings.HasPrefix(extended, "/") {
		above = extended
	} else if extended != "" {
		above += "/providers/" + extended
	}
	return s.resourceID(above, resourceType, names)
}

func (s *scope) deploy(e *entry) *entry {
	if e.started {
		return e
	}
	e.started = true
	if s.text(e.resource, "type") == deploymentType {
		e.puts, e.outputs = s.nested(s.inner(e.resource), e.resource.Member("properties"))
		return e
	}
	body := value.NewObject()
	for _, member := range e.resource.Members {
		if !slices.Contains([]string{"type", "apiVersion", "name", "scope", "dependsOn", "metadata"}, member.Key) {
			s.early = member.Key != "properties"
			body.Members = append(body.Members, s.evaluate(value.NewObject(member)).Members...)
		}
	}
	s.early = false
	e.puts = []Put{{ID: e.id, Version: s.text(e.resource, "apiVersion"), Body: body}}
	return e
}

func (s *scope) nested(inner Deployment, properties *value.Value) ([]Put, *value.Value) {
	if properties.At("expressionEvaluationOptions.scope").Literal() != "inner" {
		s.fail("a nested template in the outer scope shows its secrets in the deployment history")
	}
	inner.Parameters = map[string]*value.Value{}
	for _, argument := range cmp.Or(properties.Member("parameters"), value.NewObject()).Members {
		inner.Parameters[argument.Key] = s.evaluate(argument.Value.Member("value"))
	}
	puts, outputs, err := inner.run(properties.Member("template"))
	s.err = errors.Join(s.err, err)
	return puts, outputs
}

func scopeID(subscription, group string) string {
	if group == "" {
		return "/subscriptions/" + subscription
	}
	return "/subscriptions/" + subscription + "/resourceGroups/" + group
}

func (s *scope) resourceID(above, resourceType string, names []string) string {
	levels := strings.Split(resourceType, "/")
	if len(levels) != len(names)+1 {
		return s.fail("%s does not take the names %q", resourceType, names).Text
	}
	if document.SameType(resourceType, document.ResourceGroupType) {
		return above + "/resourceGroups/" + names[0]
	}
	id := above + "/providers/" + levels[0]
	for i, name := range names {
		id += "/" + levels[i+1] + "/" + name
	}
	return id
}
