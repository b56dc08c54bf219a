package create

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"azwiz/azure"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Creator sends requests, one at a time.
type Creator struct {
	Client  *azure.Client
	Journal Journal
	// NoWait skips the wait for the last resource.
	NoWait bool
	// Progress, if set, is told each change of a resource's state.
	Progress func(index int, state string)
}

// longestWait is past the two hours that an Arc cluster may take.
const longestWait = 3 * time.Hour

// Run creates what is absent, in order, and stops at the first failure. If
// anything that exists is in the way, it creates nothing. It sends a failed
// attempt again only for a site surveyed as OwnFailure, so the caller must have
// the person's agreement to those.
func (c *Creator) Run(ctx context.Context, sites []Site) Results {
	results := make(Results, len(sites))
	for i, site := range sites {
		results[i] = site.result(Skipped)
		if obstacle := site.obstacle(); obstacle != nil {
			results[i] = *obstacle
		}
	}
	if results.Stopped() != nil {
		return results
	}
	readBack := map[*plan.Resource]*value.Value{}
	for i, site := range sites {
		job := job{Creator: c, Site: site, index: i, wait: !c.NoWait || i < len(sites)-1}
		if err := site.receive(readBack); err != nil {
			results[i] = site.failure(err)
			results[i].Failure.At, results[i].Failure.Next = site.awaited[0].At, "Check the path after get, or turn on the feature that gives the value."
		} else {
			results[i] = job.run(ctx)
		}
		readBack[site.Resource] = job.existing
		job.report(string(results[i].Status))
		if !results[i].Status.Good() {
			return results
		}
	}
	// What was only accepted may yet fail, and the next run then needs the records.
	settled := !slices.ContainsFunc(results, func(r Result) bool { return r.Status == Accepted })
	for i, site := range sites {
		if results[i].LeftBehind = false; settled {
			_ = c.Journal.remove(site.URL) // it still expires
		}
	}
	return results
}

// obstacle returns the result for a site that must be left alone, or nil.
func (s Site) obstacle() *Result {
	if !s.InTheWay() {
		return nil
	}
	result := s.result(Differs)
	if s.Standing == Broken {
		result = s.failure(fmt.Errorf("it exists, in the state %s, and no attempt from this computer left it so", s.State()))
		result.Failure.Next = "Choose another name, or delete it if it is yours and run the same command when it has gone."
	}
	return &result
}

// job creates one resource.
type job struct {
	*Creator
	Site
	index int
	wait  bool
	// sent is the latest PUT that may have reached Azure without a clear refusal, in this run or an earlier one.
	sent *attempt
}

func (j *job) report(state string) {
	if j.Progress != nil {
		j.Progress(j.index, state)
	}
}

func (j *job) run(ctx context.Context) Result {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	const tries = 7
	j.sent = j.own
	mayRetry := j.Standing == OwnFailure
	var refusal error
	for try := 0; ; try++ {
		// The survey ran before the person was asked, perhaps long ago, so every PUT follows a fresh GET.
		site, err := j.look(ctx, j.Request)
		if err != nil {
			return j.stopped(ctx, err)
		}
		j.judge(ctx, &site, j.sent)
		j.Site = site
		switch obstacle := site.obstacle(); {
		case obstacle != nil:
			return *obstacle
		case site.Standing == OwnFailure && !mayRetry:
			return j.failed(errors.New("it ended in a failed state, and the reply that said why was lost"))
		case site.Standing == Matching:
			return j.adopt(ctx, try > 0)
		case try >= tries:
			j.Journal.forgetIfAbsent(site)
			return j.failure(refusal)
		}
		var result Result
		if result, refusal = j.put(ctx); refusal == nil {
			return result
		}
		j.report("waiting to retry (" + j.Scrub(azure.Brief(refusal)) + ")")
		if err := j.Client.Sleep(ctx, try, azure.AsError(refusal)); err != nil {
			return j.stopped(ctx, err)
		}
		// An upgrade of the cluster can outlast any fixed number of tries.
		if try == tries-1 && j.parentBusy(ctx) {
			try--
		}
	}
}

// put sends the request once. It returns a result, or else a refusal that is worth another try.
func (j *job) put(ctx context.Context) (Result, error) {
	earlier, intent := j.sent, &attempt{URL: j.URL, Body: j.masked, SentAt: time.Now()}
	header := http.Header{"If-None-Match": {"*"}}
	if j.Standing == OwnFailure {
		intent.CreatedAt, intent.Replaces, header = createdAt(j.existing), j.own, http.Header{}
		if tag := etag(j.existing); tag != "" {
			header.Set("If-Match", tag)
		}
	}
	if err := j.Journal.write(intent); err != nil {
		return j.failure(err), nil
	}
	j.report("sending")
	j.sent = intent
	response, err := j.Client.Send(ctx, http.MethodPut, j.URL, j.Body, header) //nolint:bodyclose // the pipeline has read and closed it
	refused := azure.AsError(err)
	switch {
	case err == nil:
		return j.accepted(ctx, response), nil
	case ctx.Err() != nil:
		return j.stopped(ctx, err), nil
	case refused == nil && !azure.SignedOut(err), refused != nil && refused.Transient():
		return Result{}, err // it may have worked: the next GET settles it
	}

	// This PUT made nothing, so it must not count as proof that the resource is ours.
	if j.sent = earlier; earlier == nil {
		err = errors.Join(err, j.Journal.remove(j.URL))
	} else {
		err = errors.Join(err, j.Journal.write(earlier))
	}
	if refused != nil && (refused.Status == http.StatusTooManyRequests || refused.Status == http.StatusPreconditionFailed && j.appeared(ctx) || refused.Busy()) {
		return Result{}, refused
	}
	return j.failure(err), nil
}

// appeared reports whether a resource that was absent exists now, as a 412 claims.
func (j *job) appeared(ctx context.Context) bool {
	_, err := j.read(ctx, j.Request)
	return err == nil && j.Standing == Absent
}

func etag(resource *value.Value) string {
	for _, path := range []string{"etag", "eTag", "properties.eTag"} {
		if tag := resource.At(path).Literal(); tag != "" {
			return tag
		}
	}
	return ""
}

func (j *job) parentBusy(ctx context.Context) bool {
	parent, nested := j.Resource.Address.Parent()
	if !nested || len(j.Resource.Address.Names) == 1 {
		return false
	}
	existing, err := j.Client.Get(ctx, azure.Path(parent), j.Resource.APIVersion)
	state, _ := azure.StateOf(existing)
	return err == nil && state == azure.Running
}
