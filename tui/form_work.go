package tui

import (
	"context"
	"strconv"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/internal/cloud"
	"azwiz/tui/session"
)

// draftKey holds everything that a draft depends on.
type draftKey struct {
	shown
	tab, key string
}

func (f *formScreen) settle(w *window) action {
	f.followPreflight()
	l := f.layout(w)
	if f.tab == tabReview {
		f.settleReview(w, l.rows)
	} else {
		f.follow()
		f.scrollRows(w, l.rows)
	}
	f.scrollCode(l.code)
	work := all{f.keepDraft(), f.followCode(l.code)}
	// The rest would only be thrown away on the next key.
	if f.editor == nil {
		work = append(work, f.followPrice(w), f.followChecks(), f.lookAhead(w))
	}
	return work
}

func (f *formScreen) keepDraft() action {
	now := draftKey{f.shown(), f.tab, f.here().key}
	if now == f.drafted || f.editor.mayHoldSecret() || f.editor.isUnfollowed() {
		return nil
	}
	f.drafted, f.Tab, f.Position = now, now.tab, now.key
	return keep(f.StageDraft())
}

func (f *formScreen) followPrice(w *window) action {
	return f.pricing.follow(f.Workspace.State(), func() func() func() {
		ctx, azure, doc := w.ctx, f.Cloud, f.Workspace.Document()
		return func() func() {
			price, _ := azure.Price(ctx, doc) // what has no price shows none
			return func() { f.price = price }
		}
	})
}

// isLarge reports whether the workspace is too large to check after every change, or to spell out.
func (f *formScreen) isLarge() bool { return f.Workspace.Len() > mostReviewed }

// followPreflight lets the subscription's answer overrule dated facts. It must come before Review lists its findings.
func (f *formScreen) followPreflight() {
	if live := f.preflight.get(f.revision()); live.done && live.err == nil && live.value.OverrulesDated() && !f.Overruled() {
		f.Overrule(f.Workspace.State())
		f.judged, f.located = nil, memo[shown, []locatedFinding]{}
	}
}

// followChecks checks the whole workspace off the path of a key.
func (f *formScreen) followChecks() action {
	state := f.Workspace.State()
	switch {
	case f.Workspace.Checked() && f.judged != state:
		f.gravest, f.judged = f.Gravest(), state
	case !f.Workspace.Checked() && !f.isLarge():
		// Undo can return to the last state that was checked, after its findings have been dropped.
		if !f.checking.running {
			f.checking.key = nil
		}
		return f.checking.follow(state, f.Workspace.CheckAhead)
	}
	return nil
}

// lookAhead starts the look-up for the current row, or on Review the preflight.
func (f *formScreen) lookAhead(w *window) action {
	if f.tab == tabReview {
		return f.preflight.start(w.ctx, f.preflightJob())
	}
	if row, found := f.current(); found {
		return all{f.choices.start(w.ctx, f.lookUp(row)), f.sizes.start(w.ctx, f.lookUpSizes(row))}
	}
	return nil
}

// preflightJob checks the workspace against the subscription, once it has no error of its own.
func (f *formScreen) preflightJob() cloud.Job[plan.Findings] {
	job := cloud.Job[plan.Findings]{Key: f.revision()}
	// Most of a folder exists already, which a preflight would take for a conflict.
	if f.Folder == nil && !f.isLarge() && f.Workspace.Checked() && f.LiveBlocker() == nil {
		azure, doc := f.Cloud, f.Workspace.Document()
		job.Run = func(ctx context.Context) (plan.Findings, error) { return azure.Preflight(ctx, doc) }
	}
	return job
}

// revision is the key of background work on the workspace as it stands.
func (f *formScreen) revision() string { return strconv.Itoa(f.Workspace.State().Revision) }

// hasChoices reports whether there may be a list of values to offer for a row.
func (f *formScreen) hasChoices(row forms.Row) bool {
	return row.Shape != forms.ShapeGroup && (len(f.Form.Choices(row)) > 0 || session.TakesSize(row) || row.Field.Lookup == plan.Regions || f.lookUp(row).Run != nil || len(f.Form.LinkChoices(row)) > 0 || len(f.Offers(row)) > 0)
}

func (f *formScreen) lookUp(row forms.Row) cloud.Job[[]plan.Choice] {
	if row.Node == nil || row.Shape == forms.ShapeGroup {
		return cloud.Job[[]plan.Choice]{}
	}
	return f.Cloud.Choices(row.Node)
}
