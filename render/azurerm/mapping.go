package azurerm

import (
	"slices"
	"sync"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/render"
	"azwiz/render/expr"
	"azwiz/render/internal/naming"
)

// Mapping is a job in azurerm's terms.
type Mapping struct {
	// Results has one item for each ARM resource, each after those that it
	// needs. A resource that became a block of another, as a cache's database
	// does, has none, and no Value or DependsOn names it.
	Results []Result
	// Subscription is the Text or Raw that the provider must be configured
	// with, or nil if the file leaves the subscription of any resource open.
	Subscription expr.Expr

	job *render.Job
	// holders gives, for a resource that became a block, the resource that has the block.
	holders map[*plan.Resource]*plan.Resource
	// mapped holds the ARM resources that azurerm creates, as a resource or as a block.
	mapped  map[*plan.Resource]bool
	visited map[*plan.Resource]bool
	// identifiers holds the Words that are in use. It is filled on first need.
	identifiers naming.Scope
}

// Result is what became of one ARM resource.
type Result struct {
	Source *plan.Resource
	// Resources starts with Source's counterpart. A cluster's further pools follow it.
	Resources []*Resource
	// Notes tell the person what was decided for them. They do not name the resource.
	Notes []string
	// Unsupported is set, in place of the above, if azurerm cannot say the
	// resource. Its Instead is --to terraform-azapi.
	Unsupported *render.Unsupported
}

// counterpart describes the azurerm resource for one ARM type.
type counterpart struct {
	resourceType string
	// rules see the resource's root.
	rules   []rule
	outputs []Output
	// attributes gives, for the path of a value that Azure returns, the Attribute.Path that has it, joined by dots.
	attributes map[string]string
	// blockType is the ARM type of a child that azurerm has only as a block of this resource.
	blockType string
}

// counterparts caches the *counterpart of each ARM type that has been used.
var counterparts sync.Map

// counterpartOf returns the counterpart of an ARM type, or nil.
func counterpartOf(armType string) *counterpart {
	cached, ok := counterparts.Load(armType)
	if !ok {
		cached, _ = counterparts.LoadOrStore(armType, newCounterpart(armType))
	}
	return cached.(*counterpart)
}

func newCounterpart(armType string) *counterpart {
	for mapped, build := range builders() {
		if document.SameType(mapped, armType) {
			return build()
		}
	}
	return nil
}

func builders() map[string]func() *counterpart {
	return map[string]func() *counterpart{
		document.ResourceGroupType: resourceGroup,
		clusterType:                cluster,
		poolType:                   nodePool,
		cacheType:                  cache,
		databaseType:               database,
		assignmentType:             accessAssignment,
		endpointType:               privateEndpoint,
		zoneGroupType:              zoneGroup,
		zoneType:                   privateZone,
		linkType:                   zoneLink,
		connectedClusterType:       connectedCluster,
		logicalNetworkType:         logicalNetwork,
	}
}

// NewMapping maps every resource of a job.
func NewMapping(job *render.Job) *Mapping {
	m := newMapping(job)
	for _, r := range job.Plan.Ordered() {
		m.visit(r)
	}
	return m
}

// Unmapped returns the mapping that leaves every resource of a job to azapi.
func Unmapped(job *render.Job) *Mapping {
	m := newMapping(job)
	for _, r := range job.Plan.Ordered() {
		m.Results = append(m.Results, Result{Source: r})
	}
	return m
}

func newMapping(job *render.Job) *Mapping {
	return &Mapping{
		Subscription: providerSubscription(job), job: job,
		holders: map[*plan.Resource]*plan.Resource{}, mapped: map[*plan.Resource]bool{}, visited: map[*plan.Resource]bool{},
	}
}

// providerSubscription prefers the document's own subscription, and else takes the first resource's.
func providerSubscription(job *render.Job) expr.Expr {
	var chosen expr.Expr
	for _, r := range job.Plan.Resources {
		switch subscription := job.Place(r).Subscription(); {
		case subscription == expr.CurrentSubscription{}:
			return nil
		case chosen == nil, subscription == expr.Text(job.Plan.Document.Subscription):
			chosen = subscription
		}
	}
	return chosen
}

func (m *Mapping) visit(r *plan.Resource) {
	if m.visited[r] || m.holders[r] != nil {
		return
	}
	m.visited[r] = true
	// A child that becomes a block is created with r, so what it needs must come before r.
	// Only a resource that needs no more than a group is moved up, since any other might need r.
	for _, child := range blockChildren(r) {
		for _, needed := range child.Needs {
			if !slices.ContainsFunc(needed.Needs, func(other *plan.Resource) bool { return !other.Is(document.ResourceGroupType) }) {
				for _, group := range needed.Needs {
					m.visit(group)
				}
				m.visit(needed)
			}
		}
	}
	m.Results = append(m.Results, m.result(r))
}

// blockChildren returns the children of r that azurerm has only as a block of r.
func blockChildren(r *plan.Resource) []*plan.Resource {
	c := counterpartOf(r.Type)
	if c == nil || c.blockType == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Children), func(child *plan.Resource) bool { return !child.Is(c.blockType) })
}

func (m *Mapping) result(r *plan.Resource) Result {
	c := counterpartOf(r.Type)
	if c == nil {
		return Result{Source: r, Unsupported: refusal(r.Root(), "azwiz has no azurerm mapping for this type")}
	}
	one := newMapper(m, r)
	one.resource(c, one.roots[0], m.job.Words(r), "")
	if one.refuseLeftovers(); one.refusal != nil {
		return Result{Source: r, Unsupported: one.refusal}
	}
	m.mapped[r] = true
	for _, child := range one.roots[1:] {
		m.holders[child.Resource()], m.mapped[child.Resource()] = r, true
	}
	one.resources[0].DependsOn = m.Unreferenced(r, one.resources[0].Body.referenced())
	return Result{Source: r, Resources: one.resources, Notes: one.notes}
}

// freeWords returns the words, numbered if another resource is already spelled so.
func (m *Mapping) freeWords(words []string) []string {
	if m.identifiers == nil {
		m.identifiers = naming.Scope{}
		for _, r := range m.job.Plan.Resources {
			m.identifiers.Claim(m.job.Words(r), "")
		}
	}
	return m.identifiers.Claim(words, "")
}
