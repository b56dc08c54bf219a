package arcnodepool

import (
	"slices"

	"azwiz/forms/kinds/arcnetwork"
	"azwiz/forms/plan"
)

// Site is a sort of Azure Local site. No field names it, so it is told from what only one sort takes.
type Site int

// The sorts of site.
const (
	EitherSite Site = iota
	// Hyperconverged is the usual sort, and has the maxima on nodes, pools and clusters.
	Hyperconverged
	// MultiRack has no maxima, but fewer features.
	MultiRack
)

// SiteOf tells the sort of site that a cluster instance is at.
func SiteOf(instance *plan.Node) Site { return siteOf(instance, poolsOf(instance)) }

// siteOf also takes pools whose instance is not in the file, and so nil.
func siteOf(instance *plan.Node, pools []pool) Site {
	if instance != nil {
		switch {
		case OnMultiRack(instance):
			return MultiRack
		case arcnetwork.OnSwitch(networkOf(instance)) || hasSmallControlPlane(instance):
			return Hyperconverged
		}
	}
	if slices.ContainsFunc(pools, func(p pool) bool { return p.autoscales() || p.hasOlderGPU() }) {
		return Hyperconverged
	}
	return EitherSite
}

func networkOf(instance *plan.Node) *plan.Resource {
	return instance.At(arcnetwork.ClusterNetworksPath + "[0]").Target()
}

// OnMultiRack reports whether the file puts a cluster instance on the fabric of a multi-rack site.
func OnMultiRack(instance *plan.Node) bool { return arcnetwork.OnFabric(networkOf(instance)) }

// siteOfPool looks at no other pool, so that checking each of many stays cheap.
func siteOfPool(settings *plan.Node) Site {
	var instance *plan.Node
	if owner := settings.Resource(); !owner.Is(Type) {
		instance = owner.Root()
	} else if owner.Parent != nil {
		instance = owner.Parent.Root()
	}
	return siteOf(instance, []pool{{settings: settings}})
}

// OverMaximum reports more of something than a hyperconverged site takes.
func (s Site) OverMaximum(r *plan.Report, at *plan.Node, fix, format string, args ...any) {
	switch s {
	case Hyperconverged:
		r.Error(at, format, args...).Fix("%s", fix)
	case EitherSite:
		r.Warn(at, format+" Only a multi-rack site takes more.", args...).Fix("%s", fix)
	}
}
