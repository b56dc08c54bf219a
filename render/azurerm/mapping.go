package azurerm

import (
	"slices"
	"sync"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/render"
	"azwiz/render/internal/naming"
)

// Mapping is a job in azurerm's terms.
type Mapping struct {
	*Resolver
	// Results has one item for each ARM resource, each after those that it
	// needs. A resource that became a block of another, as a cache's database
	// does, has none, and no Reference or DependsOn names it.
	Results []Result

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
	// guestType is the ARM type of a child that azurerm has only as a block of this resource.
	guestType string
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
	m := &Mapping{Resolver: NewResolver(job), visited: map[*plan.Resource]bool{}}
	for _, r := range job.Plan.Ordered() {
		m.visit(r)
	}
	return m
}

func (m *Mapping) visit(r *plan.Resource) {
	if m.visited[r] || m.hosts[r] != nil {
		return
	}
	m.visited[r] = true
	// What a block of r refers to must come before r. What itself needs more than a group could need r.
	for _, guest := range guests(r) {
		for _, needed := range guest.Needs {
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

// guests returns the children of r that azurerm has only as a block of r.
func guests(r *plan.Resource) []*plan.Resource {
	c := counterpartOf(r.Type)
	if c == nil || c.guestType == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Children), func(child *plan.Resource) bool { return !child.Is(c.guestType) })
}

func (m *Mapping) result(r *plan.Resource) Result {
	w := newWriter(m, r)
	if c := counterpartOf(r.Type); c == nil {
		w.refuse(r.Root(), "azwiz has no azurerm mapping for this type")
	} else {
		w.resource(c, r.Root(), m.job.Words(r), m.ID(r))
		w.refuseLeftovers()
	}
	if w.refusal != nil {
		return Result{Source: r, Unsupported: w.refusal}
	}
	for _, guest := range w.sources[1:] {
		m.hosts[guest] = r
	}
	w.resources[0].DependsOn = m.Unreferenced(r, w.resources[0].Body.references())
	return Result{Source: r, Resources: w.resources, Notes: w.notes}
}

// Unreferenced returns what r needs to exist first, beyond the resources that its code refers to.
func (s *Resolver) Unreferenced(r *plan.Resource, referenced []*plan.Resource) []*plan.Resource {
	var missing []*plan.Resource
	for _, needed := range s.job.After(r) {
		if host := s.hosts[needed]; host != nil {
			needed = host
		}
		implied := func(other *plan.Resource) bool { return other == needed || slices.Contains(other.Needs, needed) }
		if !slices.ContainsFunc(referenced, implied) && !slices.Contains(missing, needed) {
			missing = append(missing, needed)
		}
	}
	return missing
}

// References returns the resources that a value refers to.
func References(v Value) []*plan.Resource { return Block{{Value: v}}.references() }

func (b Block) references() []*plan.Resource {
	var found []*plan.Resource
	b.Each(func(v Value) {
		if reference, ok := v.(Reference); ok {
			found = append(found, reference.To)
		}
	})
	return found
}

// Each calls visit on every value in the block, those inside lists, maps, templates and nested blocks included.
func (b Block) Each(visit func(Value)) {
	for _, setting := range b {
		each(setting.Value, visit)
		for _, block := range setting.Blocks {
			block.Each(visit)
		}
	}
}

func each(v Value, visit func(Value)) {
	var inner []Value
	switch v := v.(type) {
	case nil:
		return
	case List:
		inner = v
	case Template:
		inner = v
	case Map:
		for _, entry := range v {
			inner = append(inner, entry.Value)
		}
	}
	visit(v)
	for _, part := range inner {
		each(part, visit)
	}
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
