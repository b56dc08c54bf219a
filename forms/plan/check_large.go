package plan

import (
	"iter"
	"sync"
)

// manyResources is the size from which a second core saves more time than binding again costs.
const manyResources = 200

// EachFinding is Check for a command. It keeps no findings, of which a large file can have
// millions, and it gives every other resource of a large file to a second goroutine.
func (p *Plan) EachFinding() iter.Seq[Finding] {
	if len(p.Resources) < manyResources {
		return p.FindingsOf(p.Resources)
	}
	return func(yield func(Finding) bool) {
		const mostAhead = 64
		odd, done := make(chan Findings, mostAhead), make(chan struct{})
		var second sync.WaitGroup
		second.Go(func() { p.checkOdd(odd, done) })
		defer second.Wait()
		defer close(done)
		p.findingsBy(p.Resources, func(report *Report, i int) Findings {
			if i%2 == 1 {
				return <-odd
			}
			return checkResource(report, p.Resources[i])
		})(yield)
	}
}

// checkOdd sends the findings of the resources at odd indexes, until done is closed.
// It works on a plan of its own, since a plan counts the looks at unknown values for one rule at a time.
func (p *Plan) checkOdd(odd chan<- Findings, done <-chan struct{}) {
	twin, _ := p.Types.Bind(p.Document) // it has been bound before
	original := make(map[*Resource]*Resource, len(p.Resources))
	for i, r := range twin.Resources {
		original[r] = p.Resources[i]
	}
	report := Report{plan: twin}
	for i := 1; i < len(twin.Resources); i += 2 {
		found := checkResource(&report, twin.Resources[i])
		for j := range found {
			f := &found[j]
			f.At = f.At.copyTo(original[f.At.resource])
			if f.Repair != nil {
				f.Repair.At = f.Repair.At.copyTo(original[f.Repair.At.resource])
			}
		}
		select {
		case odd <- found:
		case <-done:
			return
		}
	}
}

// copyTo returns the same place in the same resource of another plan.
func (n *Node) copyTo(r *Resource) *Node {
	if n == nil {
		return nil
	}
	copied := *n
	copied.resource, copied.parent = r, n.parent.copyTo(r)
	return &copied
}
