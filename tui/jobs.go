package tui

import (
	"context"
	"time"

	"azwiz/internal/cloud"

	tea "charm.land/bubbletea/v2"
)

// jobs remembers the results of background work by key, so that each runs once.
type jobs[T any] map[string]*result[T]

type result[T any] struct {
	done  bool
	value T
	err   error
}

// start runs a job unless it has run or is running.
func (j *jobs[T]) start(ctx context.Context, job cloud.Job[T]) tea.Cmd {
	if job.Run == nil || (*j)[job.Key] != nil {
		return nil
	}
	if *j == nil {
		*j = jobs[T]{}
	}
	pending := &result[T]{}
	(*j)[job.Key] = pending
	return func() tea.Msg {
		const patience = 2 * time.Minute
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		value, err := job.Run(ctx)
		return apply(func(*model) tea.Cmd {
			*pending = result[T]{true, value, err}
			return nil
		})
	}
}

// retry is start, but forgets a failure first: the person may have signed in since.
func (j *jobs[T]) retry(ctx context.Context, job cloud.Job[T]) tea.Cmd {
	if j.get(job.Key).err != nil {
		delete(*j, job.Key)
	}
	return j.start(ctx, job)
}

// get returns a job's result so far.
func (j *jobs[T]) get(key string) result[T] {
	if r := (*j)[key]; r != nil {
		return *r
	}
	return result[T]{}
}
