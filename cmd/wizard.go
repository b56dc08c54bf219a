package cmd

import (
	"cmp"
	"context"
	"os"
	"slices"
	"time"

	"azwiz/azure/deploy"
	"azwiz/docs"
	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/drafts"
	"azwiz/forms/files"
	"azwiz/internal/cloud"
	"azwiz/internal/userdir"
	"azwiz/render"
	"azwiz/render/readers"
	"azwiz/render/source"
	"azwiz/render/targets"
	"azwiz/tui"
	"azwiz/tui/plain"
	"azwiz/tui/session"
)

func (a *app) home(ctx context.Context) error {
	return a.wizard(ctx, func(services *session.Services) (session.Start, error) {
		var start session.Start
		services.Into, start.Notice = a.folderHere(services.Team.Engine)
		return start, nil
	})
}

// screen returns where a wizard draws: standard error, unless only standard output is a terminal.
func (a *app) screen() *os.File {
	if !isTerminal(a.err) && isTerminal(a.out) && isTerminal(a.in) {
		return a.out
	}
	return a.err
}

// isPlain reports whether to ask line by line.
func (a *app) isPlain() bool {
	return a.plain || os.Getenv("TERM") == "dumb" || !isTerminal(a.in) || !isTerminal(a.screen())
}

// openForWizard is open for a wizard. If the file takes standard input, the keys come from the terminal itself.
func (a *app) openForWizard(engine *forms.Engine, path string, use source.Use) (readers.Opened, error) {
	opened, err := a.open(engine, path, use)
	if path == files.Stdin && isTerminal(a.err) {
		if keyboard, err := tui.Keyboard(); err == nil {
			a.in = keyboard
		}
	}
	return opened, err
}

// wizard runs the full-screen wizard or the plain one, from where begin says.
func (a *app) wizard(ctx context.Context, begin func(*session.Services) (session.Start, error)) error {
	services, err := a.services()
	if err != nil {
		return err
	}
	if err := a.connectWizard(ctx, services); err != nil {
		return err
	}
	start, err := begin(services)
	if err != nil {
		return err
	}
	run := tui.Run
	if a.isPlain() {
		run = plain.Run
	}
	ending, err := run(ctx, services, start, a.in, a.screen())
	if _, writeErr := a.out.WriteString(ending.Output); err == nil {
		err = writeErr
	}
	if ending.Report != "" {
		a.note("%s", ending.Report)
	}
	if err == nil && ending.Failed {
		return errRefused
	}
	return err
}

// connectWizard gives a wizard's services their Cloud.
func (a *app) connectWizard(ctx context.Context, services *session.Services) error {
	connected, err := a.cloud()
	if err != nil {
		return err
	}
	services.Cloud = connected
	if a.sandbox && !a.isPlain() {
		connected.Sandbox.Delay = visibleProgress
	}
	services.Simulated = func() (*session.Services, error) { return simulated(*services) }
	// The code must be shown before the screens take the terminal.
	if a.auth == "device-code" && !a.sandbox {
		_, err = connected.Client.SignIn(ctx)
	}
	return cloud.Refused(err)
}

// visibleProgress is how long the sandbox takes over a resource in the full-screen wizard.
const visibleProgress = time.Second

func simulated(services session.Services) (*session.Services, error) {
	sandbox, err := deploy.Simulate(services.Team.Engine.Types, "")
	if err != nil {
		return nil, err
	}
	// Practice must not write into the folder that the wizard was started in.
	services.Cloud, services.Sandbox, services.Into, sandbox.Sandbox.Delay = sandbox, true, nil, visibleProgress
	return &services, nil
}

// services returns all that a session needs, but for its Cloud.
func (a *app) services() (*session.Services, error) {
	t, err := a.team()
	if err != nil {
		return nil, err
	}
	services := &session.Services{
		Team: t, Drafts: drafts.Store(userdir.State("drafts")), Sandbox: a.sandbox, Prefill: a.prefill, Lesson: docs.Lesson, Export: exporter(t.Engine),
		OpenFolder: a.openFolder,
	}
	preferred, err := targets.Find(cmp.Or(t.Conventions.DefaultTarget, targets.All()[0].Name))
	for _, target := range targets.All() {
		offered := session.Target{Name: target.Name, Title: target.Title, FileName: target.FileName}
		if target.Name == preferred.Name {
			services.Targets = slices.Insert(services.Targets, 0, offered)
		} else {
			services.Targets = append(services.Targets, offered)
		}
	}
	return services, err
}

// prefill gives a form the answers of the global flags.
func (a *app) prefill(form *forms.Form) error {
	for key, text := range map[string]string{document.KeySubscription: a.subscription, document.KeyResourceGroup: a.resourceGroup} {
		if text == "" {
			continue
		}
		if err := form.Assign(key + "=" + text); err != nil {
			return err
		}
	}
	return nil
}

func exporter(engine *forms.Engine) func(*document.Document, session.Target, session.ExportOptions) (session.Code, error) {
	return func(doc *document.Document, chosen session.Target, o session.ExportOptions) (session.Code, error) {
		target, err := targets.Find(chosen.Name)
		if err != nil {
			return session.Code{}, err
		}
		bound, err := engine.Bind(doc)
		if err != nil {
			return session.Code{}, err
		}
		job, err := render.NewJob(bound, render.Options{Project: o.Project, Import: o.Import})
		if err != nil {
			return session.Code{}, err
		}
		return runExport(job, target)
	}
}
