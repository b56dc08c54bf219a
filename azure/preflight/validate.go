package preflight

import (
	"errors"
	"net/http"
	"path"
	"slices"
	"strings"

	"azwiz/azure"
	"azwiz/azure/create"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

const (
	deploymentsAPI = "2022-09-01"
	deploymentName = "azwiz-preflight"
	// mostPerTemplate is ARM's limit on the resources in one template.
	mostPerTemplate = 800
)

// validate asks ARM to validate, for each resource group, a template of what is to be created there.
func (p *run) validate(r *plan.Report) error {
	var order []string
	groups := map[string][]create.Site{}
	// ARM would judge the placeholder of an awaited value, so such a resource is left out, with all that needs it.
	leftOut := map[*plan.Resource]bool{}
	for _, site := range p.fresh {
		if site.Awaits() || slices.ContainsFunc(site.Resource.Needs, func(needed *plan.Resource) bool { return leftOut[needed] }) {
			leftOut[site.Resource] = true
			continue
		}
		key := site.Resource.Address.Group().Key()
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], site)
	}
	var failures []error
	for _, key := range order {
		for sites := range slices.Chunk(groups[key], mostPerTemplate) {
			failures = append(failures, p.validateGroup(r, sites))
		}
	}
	return errors.Join(failures...)
}

func (p *run) validateGroup(r *plan.Report, sites []create.Site) error {
	for _, site := range sites {
		if site.LacksSecret() {
			return errors.New("a secret is not set")
		}
	}
	err := p.submit(deployment(sites))
	refusal := azure.AsError(err)
	if refusal == nil {
		return err
	}
	site := blamed(sites, refusal)
	failure := site.Explain(err)
	// The message may quote any part of the template.
	for _, other := range sites {
		failure.Message = other.Scrub(failure.Message)
	}
	if !isVerdict(refusal) {
		return errors.New(failure.String())
	}
	at := failure.At
	if at == nil {
		at = site.Resource.Root()
	}
	r.Error(at, "Azure refuses it: %s", failure).Fix("%s", failure.Next)
	return nil
}

// submit returns nil if ARM finds a deployment valid. It deploys nothing.
func (p *run) submit(scope string, body *value.Value) error {
	address := p.client.URL(scope+azure.Escape("providers", "Microsoft.Resources", "deployments", deploymentName, "validate"), deploymentsAPI)
	response, err := p.client.Send(p.ctx, http.MethodPost, address, body, nil) //nolint:bodyclose // the pipeline has read and closed it
	if err != nil {
		return err
	}
	if reply := azure.Body(response); response.StatusCode != http.StatusAccepted && reply.Member("properties") == nil && reply.Member("error") == nil {
		return errors.New("the reply holds no verdict")
	}
	operation, err := p.client.Follow(response)
	if err == nil {
		_, err = operation.Wait(p.ctx)
	}
	return err
}

// isVerdict tells a refusal of the resources from a failure of the validation
// itself. Someone who may create a pool may still lack the right to deploy
// templates, and a template that ARM cannot read is our fault.
func isVerdict(e *azure.Error) bool {
	if e.Bare() || e.Busy() || e.Has("InternalServerError", "InternalOperationError", "TooManyRequests") {
		return false
	}
	if e.Has("InvalidTemplateDeployment", "RequestDisallowedByPolicy") {
		return true
	}
	if e.Status == http.StatusForbidden {
		return e.Has("AuthorizationFailed", "LinkedAuthorizationFailed") && strings.Contains(e.Message, "/write") && !strings.Contains(e.Message, "Microsoft.Resources/deployments")
	}
	return (e.Status == http.StatusBadRequest || e.Status == http.StatusOK) && !e.Has("InvalidTemplate", "InvalidRequestContent", "InvalidApiVersionParameter")
}

// blamed returns the site that an error names, or else the first.
func blamed(sites []create.Site, e *azure.Error) create.Site {
	cause := e.Cause()
	for _, site := range sites {
		// Only a whole name counts, since pool is the end of gpupool.
		name := site.Resource.Name()
		quoted := strings.Contains(cause.Message, "'"+name+"'") || strings.Contains(cause.Message, "/"+name+"'")
		if quoted || path.Base(cause.Target) == name {
			return site
		}
	}
	return sites[0]
}

// deployment returns the scope and the body of a deployment of one group's
// sites. If the group itself is among them, it comes first, and the deployment
// is at the subscription, with the rest nested.
func deployment(sites []create.Site) (string, *value.Value) {
	first := sites[0].Resource
	var resources []*value.Value
	for _, site := range sites {
		resources = append(resources, templateResource(site, sites))
	}
	if !first.Is(document.ResourceGroupType) {
		return azure.Path(first.Address.Group()), value.NewObject(properties("deploymentTemplate", resources))
	}
	nested := value.NewObject(
		text("type", "Microsoft.Resources/deployments"), text("apiVersion", deploymentsAPI), text("name", deploymentName), text("resourceGroup", first.Name()),
		value.Member{Key: "dependsOn", Value: value.NewList(value.NewString(first.Address.ID()))},
		properties("deploymentTemplate", resources[1:]),
	)
	// With an inner scope the outer template leaves the nested one's text alone.
	nested.Member("properties").Put("expressionEvaluationOptions", value.NewObject(text("scope", "inner")))
	return azure.Escape("subscriptions", first.Address.Subscription),
		value.NewObject(text("location", first.At("location").Text()), properties("subscriptionDeploymentTemplate", []*value.Value{resources[0], nested}))
}

func properties(schema string, resources []*value.Value) value.Member {
	date := map[string]string{"deploymentTemplate": "2019-04-01", "subscriptionDeploymentTemplate": "2018-05-01"}[schema]
	template := value.NewObject(
		text("$schema", "https://schema.management.azure.com/schemas/"+date+"/"+schema+".json#"), text("contentVersion", "1.0.0.0"),
		value.Member{Key: "resources", Value: value.NewList(resources...)},
	)
	return value.Member{Key: "properties", Value: value.NewObject(text("mode", "Incremental"), value.Member{Key: "template", Value: template})}
}

func templateResource(site create.Site, all []create.Site) *value.Value {
	r := site.Resource
	entry := value.NewObject(text("type", r.Type), text("apiVersion", r.APIVersion), text("name", strings.Join(r.Address.Names, "/")))
	if scope := r.Address.Scope; scope != nil {
		entry.Put("scope", value.NewString(strings.TrimPrefix(scope.ID(), scope.Group().ID()+"/providers/")))
	}
	needs := value.NewList()
	for _, needed := range r.Needs {
		if !needed.Is(document.ResourceGroupType) && slices.ContainsFunc(all, func(s create.Site) bool { return s.Resource == needed }) {
			needs.Items = append(needs.Items, value.NewString(needed.Address.ID()))
		}
	}
	if needs.Len() > 0 {
		entry.Put("dependsOn", needs)
	}
	entry.Members = append(entry.Members, site.Body.Clone().Members...)
	entry.Each(func(v *value.Value) {
		v.Text = document.InTemplate(v.Text)
		for i := range v.Members {
			v.Members[i].Key = document.InTemplate(v.Members[i].Key)
		}
	})
	return entry
}

func text(key, content string) value.Member {
	return value.Member{Key: key, Value: value.NewString(content)}
}
