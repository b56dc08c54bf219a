// Package session holds what the full-screen wizard and the plain one share:
// the services that they are given, and one person's work on one form.
package session

import (
	"context"
	"errors"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/drafts"
	"azwiz/forms/files"
	"azwiz/forms/plan"
	"azwiz/forms/team"
)

// ErrCancelled says that the person left before finishing.
var ErrCancelled = errors.New("cancelled")

// ErrNoSubscription says that creation or a look-up needs the person to choose a subscription.
var ErrNoSubscription = errors.New("choose a subscription first")

// Services is everything that a wizard needs from outside.
type Services struct {
	Team   *team.Team
	Drafts drafts.Store
	// Sandbox says that Cloud is the simulated one.
	Sandbox bool
	// Prefill gives a new form the answers that came with the command line.
	Prefill func(*forms.Form) error
	// Output is the file that the command line asked to save to, if any.
	Output string
	// Targets lists the export targets, the default first.
	Targets []Target
	Export  func(*document.Document, Target, ExportOptions) (Code, error)
	Cloud   Cloud
}

// Start says where a wizard begins. The zero value is the home screen.
type Start struct {
	// Kind begins at a kind's introduction and presets.
	Kind *forms.Kind
	// Opened begins with a file's tasks.
	Opened Opened
	// Session begins in a form.
	Session *Session
}

// Ending is what a wizard leaves on the terminal.
type Ending struct {
	// Output is code that the person asked to have printed.
	Output string
	Report string
	// Failed says that the last attempt to create did not succeed.
	Failed bool
}

// Target is one thing to export to.
type Target struct{ Name, Title, FileName string }

// ExportOptions are the choices of one export.
type ExportOptions struct{ Project, Import bool }

// Code is an export: one snippet, or the files of a project.
type Code struct {
	Files []files.Entry
	Notes []string
}

// Job is slow work, prepared on the wizard's goroutine and run on any other.
// Two jobs with the same Key give the same result. A job with no Run has nothing to do.
type Job[T any] struct {
	Key string
	Run func(context.Context) (T, error)
}

// Cloud is Azure, or the sandbox, as a wizard sees it.
type Cloud interface {
	// Choices finds the live values for a field.
	Choices(*plan.Node) Job[[]plan.Choice]
	// Price gives a line on what the resources cost.
	Price([]*plan.Resource) Job[string]
	// Propose signs in and runs the preflight. It changes nothing.
	Propose(context.Context, *document.Document) (*Proposal, error)
}

// Proposal is a creation that is ready to start.
type Proposal struct {
	// Summary says where and what, for the person to agree to.
	Summary string
	// Findings are those of the preflight. Any error among them blocks.
	Findings plan.Findings
	// Steps names each resource, in the order in which Run reports on them.
	Steps []string
	Run   func(ctx context.Context, progress func(step int, state string)) Outcome
}

// Outcome is how a creation ended.
type Outcome struct {
	Succeeded bool
	// Report is the whole story: IDs and next steps, or the error and what was left behind.
	Report string
	// Culprit is the field at fault, and Cause is Azure's word on it. Culprit may be nil.
	Culprit *plan.Node
	Cause   string
}
