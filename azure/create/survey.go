package create

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"azwiz/azure"
	"azwiz/forms/value"
)

// Standing is what is at a request's address now.
type Standing uint8

// The standings.
const (
	// Absent: a GET answered 404.
	Absent Standing = iota
	// Matching: it exists and is what the plan says. It may still be starting.
	Matching
	// Different: it exists and is something else.
	Different
	// Broken: it matches, but is being deleted, or has failed through no attempt of ours.
	Broken
	// OwnFailure: our earlier attempt left it in a failed state.
	OwnFailure
)

// Site is a request, and what is at its address.
type Site struct {
	*Request
	Standing Standing
	Comparison

	existing *value.Value
	// own is our open attempt, if what exists came from it.
	own *attempt
}

// State returns Azure's word for the state of what exists.
func (s Site) State() string {
	_, word := azure.StateOf(s.existing)
	return word
}

// Survey reads what is at each request's address. It fails unless it can tell for all.
func (c *Creator) Survey(ctx context.Context, requests []Request) ([]Site, error) {
	const parallel = 8
	sites := make([]Site, len(requests))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	for i := range requests {
		group.Go(func() (err error) {
			sites[i], err = c.inspect(ctx, &requests[i], c.Journal.read(requests[i].URL))
			if err == nil {
				c.Journal.forgetIfAbsent(sites[i])
			}
			return err
		})
	}
	return sites, group.Wait()
}

func (c *Creator) read(ctx context.Context, q *Request) (*value.Value, error) {
	return c.Client.Get(ctx, azure.Path(q.Resource.Address), q.Resource.APIVersion)
}

func (c *Creator) inspect(ctx context.Context, q *Request, open *attempt) (Site, error) {
	site := Site{Request: q}
	var err error
	if site.existing, err = c.read(ctx, q); azure.NotFound(err) {
		return site, nil
	} else if err != nil {
		return site, fmt.Errorf("cannot tell whether %s exists: %w", q.Resource.Title(), err)
	}
	state, _ := azure.StateOf(site.existing)
	site.Comparison, site.own = compare(q.Resource, q.Body, site.existing), open.behind(q.Resource, site.existing)
	if state == azure.Deleting || state == azure.Failed && c.succeededOnce(ctx, site.own) {
		site.own = nil
	}
	switch {
	case state == azure.Failed && site.own != nil:
		site.Standing = OwnFailure
	case len(site.Differences) > 0:
		site.Standing, site.own = Different, nil
	case state == azure.Failed, state == azure.Deleting:
		site.Standing = Broken
	default:
		site.Standing = Matching
	}
	return site, nil
}

// succeededOnce reports whether an attempt that nobody waited for ended well.
// The resource may have been in use since, and what failed then is not ours to retry.
func (c *Creator) succeededOnce(ctx context.Context, a *attempt) bool {
	if a == nil || a.Succeeded {
		return a != nil
	}
	operation, err := c.Client.Resume(a.Operation)
	if err != nil {
		return false
	}
	done, err := operation.Poll(ctx)
	return done && err == nil
}
