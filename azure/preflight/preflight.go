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
	"azwiz/azure/prices"
	"azwiz/forms/document"
	"azwiz/forms/kinds/aks"
	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// run is one preflight.
type run struct {
	ctx    context.Context
	client *azure.Client
	prices *prices.Client
	sites  []create.Site
	// fresh holds the sites that are to be created. The others already count against quota and addresses.
	fresh []create.Site
	// coming holds the address keys of fresh.
	coming map[string]bool
	asked  sync.Map
}

// Run checks the sites that a survey found. A check that cannot run gives a warning. With no live prices it uses the built-in ones.
func Run(ctx context.Context, client *azure.Client, live *prices.Client, sites []create.Site) plan.Findings {
	const patience, parallel = 90 * time.Second, 12
	ctx, cancel := client.Impatient(ctx, patience)
	defer cancel()
	p := &run{ctx: ctx, client: client, prices: live, sites: sites, coming: map[string]bool{}}
	for _, site := range sites {
		if site.Standing == create.Absent {
			p.fresh = append(p.fresh, site)
			p.coming[site.Resource.Address.Key()] = true
		}
	}

	var group errgroup.Group
	group.SetLimit(parallel)
	var outcomes []*plan.Findings
	start := func(check Check, about *plan.Resource, ask func(*plan.Report) error) {
		outcome := new(plan.Findings)
		outcomes = append(outcomes, outcome)
		group.Go(func() error {
			report, notRun := plan.NewReport(check.Rule), plan.NewReport(plan.RuleNotRun)
			if err := ask(report); err != nil && !slices.Contains(about.Allow, check.Rule) {
				reported := notRun.Warn(about.Root(), "%s was not checked: %s.", check.subject, azure.Brief(err)).Fix("Azure checks it during creation.")
				if check.overrules {
					reported.Dated()
				}
			}
			*outcome = append(report.Findings(), notRun.Findings()...)
			return nil
		})
	}
	for _, check := range Checks() {
		if check.all != nil {
			start(check, p.main(), func(r *plan.Report) error { return check.all(p, r) })
			continue
		}
		for _, site := range p.fresh {
			start(check, site.Resource, func(r *plan.Report) error { return check.each(p, r, site.Resource) })
		}
	}
	_ = group.Wait() // no task returns an error
	return distinct(outcomes)
}

// main returns the resource to which a check of them all is put down: the first with a pool, or else the first.
func (p *run) main() *plan.Resource {
	if pools := p.freshPools(); len(pools) > 0 {
		return pools[0].Resource()
	}
	return p.sites[0].Resource
}

// distinct drops repeats: ten pools of a missing cluster are one finding.
func distinct(outcomes []*plan.Findings) plan.Findings {
	var findings plan.Findings
	seen := map[string]bool{}
	for _, outcome := range outcomes {
		for _, f := range *outcome {
			key := f.Rule + f.Message
			if !slices.Contains([]string{plan.RuleNotRun, "provider", "feature-flag", "role-permission", "parent-state"}, f.Rule) {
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

// isComing reports whether the run will make a resource, or one that holds it. Azure can say nothing of such a resource yet.
func (p *run) isComing(address document.Address) bool {
	for more := true; more; address, more = address.Parent() {
		if p.coming[address.Key()] {
			return true
		}
	}
	return false
}

// eachSize runs a check on every setting that names the VM size of a pool.
func eachSize(check func(*run, *plan.Report, *plan.Node) error) func(*run, *plan.Report, *plan.Resource) error {
	return func(p *run, r *plan.Report, resource *plan.Resource) error {
		for _, pool := range aks.PoolsOf(resource) {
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
		pools = append(pools, aks.PoolsOf(site.Resource)...)
	}
	return pools
}
