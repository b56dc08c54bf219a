// Package preflight finds, before any PUT, the failures that depend on the subscription.
package preflight

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"azwiz/azure"
	"azwiz/azure/create"
	"azwiz/forms/document"
	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Check is one question to the subscription.
type Check struct {
	// Rule names its findings, and About is its line in the rule reference.
	Rule, About string
	// subject completes "… was not checked".
	subject string
	// overrules says that the check answers, for this subscription, what offline rules judge from dated facts.
	overrules bool
	// One of these is set: each runs on each resource that is to be created, and all once on them together.
	each func(*run, *plan.Report, *plan.Resource) error
	all  func(*run, *plan.Report) error
}

// Checks lists the checks.
func Checks() []Check {
	return []Check{
		{Rule: "name-taken", About: "No other resource has the name.", all: (*run).names},
		{Rule: "parent-state", About: "The parent and the resource group exist, and the parent is not stopped, failed or busy.", subject: "The parent", each: (*run).parent},
		{Rule: "provider", About: "The resource provider is registered in the subscription.", subject: "The provider's registration", each: (*run).provider},
		{Rule: plan.RuleRegion, About: "The subscription has the region. It is asked only about one that azwiz does not know.", subject: "The region", overrules: true, each: (*run).knownRegion},
		{Rule: nodepool.RuleSizeOffered, About: "The region offers the VM size to the subscription, in the zones and with the features chosen.", subject: "The VM size", overrules: true, each: eachSize((*run).size)},
		{Rule: nodepool.RuleEphemeralFit, About: "An ephemeral OS disk fits the size's local storage.", subject: "The ephemeral disk's fit", overrules: true, each: eachSize((*run).ephemeralDisk)},
		{Rule: "quota", About: "Family, regional and Spot quota cover the nodes. It is a warning where only surge or the autoscaler's maximum would pass it.", subject: "Quota", all: (*run).quota},
		{Rule: "version-offered", About: "The region, the cluster or the site offers the Kubernetes version.", subject: "The Kubernetes version", each: (*run).version},
		{Rule: "cluster-fit", About: "A pool or load balancer fits the cluster as it is now: version skew, network, identity and limits.", subject: "The fit with the cluster", each: (*run).clusterFit},
		{Rule: "subnet-capacity", About: "Each subnet has addresses for its nodes and pods.", subject: "The subnet's capacity", all: (*run).subnets},
		{Rule: "subnet-region", About: "A pool or a private endpoint is in the region of its subnet.", subject: "The subnet's region", each: (*run).subnetRegion},
		{Rule: "arc-network", About: "An Arc cluster's logical network is static, has an IP pool with room, and holds hostIP.", subject: "The logical network", each: (*run).arcNetwork},
		{Rule: "arm-validation", About: "Azure's own validation accepts the resources, which covers Azure Policy and permissions.", subject: "Azure's own validation", all: (*run).validate},
	}
}

// run is one preflight.
type run struct {
	ctx    context.Context
	client *azure.Client
	sites  []create.Site
	// fresh holds the sites that are to be created. The others already count against quota and addresses.
	fresh []create.Site
	// coming holds the address keys of fresh.
	coming map[string]bool
	asked  sync.Map
}

// Run checks the sites that a survey found. A check that cannot run gives a warning.
func Run(ctx context.Context, client *azure.Client, sites []create.Site) plan.Findings {
	const patience, parallel = 90 * time.Second, 12
	ctx, cancel := client.Impatient(ctx, patience)
	defer cancel()
	p := &run{ctx: ctx, client: client, sites: sites, coming: map[string]bool{}}
	for _, site := range sites {
		if site.Standing == create.Absent {
			p.fresh, p.coming[site.Resource.Address.Key()] = append(p.fresh, site), true
		}
	}

	var group errgroup.Group
	group.SetLimit(parallel)
	var outcomes []*plan.Findings
	start := func(check Check, about *plan.Resource, ask func(*plan.Report) error) {
		outcome := new(plan.Findings)
		outcomes = append(outcomes, outcome)
		group.Go(func() error {
			report, excuse := plan.NewReport(check.Rule), plan.NewReport(plan.RuleNotRun)
			if err := ask(report); err != nil && !slices.Contains(about.Allow, check.Rule) {
				reported := excuse.Warn(about.Root(), "%s was not checked: %s.", check.subject, azure.Brief(err)).Fix("Azure checks it during creation.")
				if check.overrules {
					reported.Dated()
				}
			}
			*outcome = append(report.Findings(), excuse.Findings()...)
			return nil
		})
	}
	for _, check := range Checks() {
		if check.all != nil {
			start(check, sites[0].Resource, func(r *plan.Report) error { return check.all(p, r) })
			continue
		}
		for _, site := range p.fresh {
			start(check, site.Resource, func(r *plan.Report) error { return check.each(p, r, site.Resource) })
		}
	}
	_ = group.Wait() // no task returns an error
	return distinct(outcomes)
}

// distinct drops repeats: ten pools of a missing cluster are one finding.
func distinct(outcomes []*plan.Findings) plan.Findings {
	var findings plan.Findings
	seen := map[string]bool{}
	for _, outcome := range outcomes {
		for _, f := range *outcome {
			key := f.Rule + f.Message
			if f.Rule != plan.RuleNotRun && f.Rule != "provider" && f.Rule != "parent-state" {
				key += f.Resource + f.Path
			}
			if !seen[key] {
				seen[key], findings = true, append(findings, f)
			}
		}
	}
	return findings
}

// once shares one request among all the checks that need it.
func once[T any](p *run, fetch func() (T, error), key ...string) (T, error) {
	shared, _ := p.asked.LoadOrStore(fmt.Sprintf("%q", key), sync.OnceValues(fetch))
	return shared.(func() (T, error))()
}

func (p *run) get(address document.Address, apiVersion string) (*value.Value, error) {
	return once(p, func() (*value.Value, error) { return p.client.Get(p.ctx, azure.Path(address), apiVersion) }, "get", address.Key(), apiVersion)
}

// eachSize runs a check on every setting that names the VM size of a pool.
func eachSize(check func(*run, *plan.Report, *plan.Node) error) func(*run, *plan.Report, *plan.Resource) error {
	return func(p *run, r *plan.Report, resource *plan.Resource) error {
		for _, pool := range azure.PlannedPools(resource) {
			for _, setting := range nodepool.SizeSettings(pool) {
				if err := check(p, r, setting); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

// freshPools returns every pool that is to be created.
func (p *run) freshPools() []*plan.Node {
	var pools []*plan.Node
	for _, site := range p.fresh {
		pools = append(pools, azure.PlannedPools(site.Resource)...)
	}
	return pools
}
