package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"azwiz/azure/lookup"
	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/files"
	"azwiz/tui/console"
	"azwiz/tui/session"
)

type newOptions struct {
	*app
	presets, sets          []string
	from, output, version  string
	name, parent, location string
	noInput, adopt, force  bool
}

func newNewCommand(a *app) *cobra.Command {
	o := newOptions{app: a}
	c := &cobra.Command{
		Use:   "new KIND",
		Short: "Start the wizard on a new resource",
		Long: `Start the wizard on a kind, or on any ARM type that ` + "`azwiz schema add`" + ` has added.
` + "`azwiz explain`" + ` lists the kinds. With --no-input, ask nothing and print the file.`,
		Example: `  azwiz new node-pool
  azwiz new node-pool --preset gpu --preset spot --name train --parent aks-demo -g rg-demo --no-input
  azwiz new redis --set properties.highAvailability=Disabled -o cache.yaml`,
		Args:              arguments(cobra.ExactArgs(1)),
		ValidArgsFunction: a.kindThen(fixed()).completion(cobra.ShellCompDirectiveDefault),
		RunE:              func(c *cobra.Command, args []string) error { return o.run(c.Context(), args[0]) },
	}
	flags := c.Flags()
	flags.StringArrayVar(&o.presets, "preset", nil, "start from this `preset`; several stack")
	flags.StringVar(&o.from, "from", "", "start from a copy of a `FILE|RESOURCE_ID`")
	flags.BoolVar(&o.adopt, "adopt", false, "with --from, describe the original itself, for export --import")
	flags.StringArrayVar(&o.sets, "set", nil, "answer one field, as `[LABEL:]PATH=VALUE`")
	flags.StringVar(&o.name, "name", "", "the resource's `name`")
	flags.StringVar(&o.parent, "parent", "", "the `name` or ID of its parent, such as the cluster")
	flags.StringVarP(&o.location, "location", "l", "", "its `region`")
	flags.StringVar(&o.version, "api-version", "", "pin the main resource to this API `version`")
	flags.BoolVar(&o.noInput, "no-input", false, "ask nothing, and print the file")
	flags.StringVarP(&o.output, "output", "o", "", "save to this `file`")
	flags.BoolVar(&o.force, "force", false, "with --no-input, overwrite the file if it exists")
	complete(c, "preset", a.ofKind(presetNames))
	complete(c, "set", a.ofKind(paths("=")))
	return c
}

func (o *newOptions) run(ctx context.Context, kindName string) error {
	t, err := o.teamOf(o.output)
	if err != nil {
		return err
	}
	form, err := blankForm(t.Engine, kindName, o.version)
	if err != nil {
		return err
	}
	if o.adopt && o.from == "" {
		return errors.New("--adopt needs --from, to say which resource to adopt")
	}
	if o.from != "" {
		if form, err = o.startFrom(ctx, t.Engine, form); err != nil {
			return err
		}
	}
	presets, err := t.Named(form.Kind, o.presets...)
	if err != nil {
		return err
	}
	if err := form.Apply(presets...); err != nil {
		return err
	}
	if err := o.prefill(form); err != nil {
		return err
	}
	if o.location != "" && form.At("location").Type() == nil {
		o.note("note: a %s is in its parent's region, so --location is not used.", form.Kind.Main().Spec.Noun)
	}
	if o.noInput {
		return o.finish(t.Engine, form)
	}
	return o.wizard(ctx, func(services *session.Services) (session.Start, error) {
		services.Team, services.Prefill, services.Output = t, o.prefill, o.output
		if o.from == "" && len(o.presets) == 0 {
			return session.Start{Kind: form.Kind}, nil
		}
		started := services.Start(form)
		started.Adopted = o.adopt
		return session.Start{Session: started}, nil
	})
}

// prefill gives a form the answers of the command line.
func (o *newOptions) prefill(form *forms.Form) error {
	if o.version != "" {
		if err := form.Pin(o.version); err != nil {
			return err
		}
	}
	if err := o.app.prefill(form); err != nil {
		return err
	}
	for _, flag := range [][2]string{{document.KeyName, o.name}, {document.KeyParent, o.parent}, {"location", o.location}} {
		if key, text := flag[0], flag[1]; text != "" && form.At(key).Type() != nil {
			if err := form.Assign(key + "=" + text); err != nil {
				return fmt.Errorf("--%s: %w", key, err)
			}
		}
	}
	for _, assignment := range o.sets {
		if err := form.Assign(assignment); err != nil {
			return fmt.Errorf("--set: %w", err)
		}
	}
	return nil
}

// startFrom returns a form with the settings of an existing resource or of a file.
func (o *newOptions) startFrom(ctx context.Context, engine *forms.Engine, blank *forms.Form) (*forms.Form, error) {
	doc, err := o.original(ctx, engine, blank)
	if err != nil {
		return nil, err
	}
	bound, err := engine.Bind(doc)
	if err != nil {
		return nil, err
	}
	tasks, err := engine.Tasks(bound)
	if err != nil {
		return nil, err
	}
	for _, task := range tasks {
		if task.Kind.Name != blank.Kind.Name {
			continue
		}
		if !o.adopt && !o.noInput && o.name == "" && isTerminal(o.in) {
			if o.adopt, err = console.New(ctx, o.in, o.err).Confirm("Adopt " + task.Resources[0].Title() + " itself, for export with import? No makes a copy under a new name."); err != nil {
				return nil, err
			}
		}
		if o.adopt {
			return engine.Edit(task)
		}
		return engine.Copy(task)
	}
	return nil, fmt.Errorf("%s holds no %s; it has a %s", o.from, blank.Kind.Name, tasks[0].Kind.Name)
}

func (o *newOptions) original(ctx context.Context, engine *forms.Engine, blank *forms.Form) (*document.Document, error) {
	if !strings.HasPrefix(strings.ToLower(o.from), "/subscriptions/") {
		file, err := o.open(engine, o.from)
		if err != nil {
			return nil, err
		}
		return file.Document, nil
	}
	address, err := document.ParseID(o.from)
	if err != nil {
		return nil, err
	}
	cloud, err := o.cloud()
	if err != nil {
		return nil, err
	}
	existing, err := lookup.Existing(ctx, cloud.Client, blank, address)
	if errors.Is(err, lookup.ErrOtherType) {
		return nil, err
	} else if err != nil {
		return nil, refused(err)
	}
	return engine.Parse(existing.JSON())
}

// finish checks the answers, and prints or saves the file.
func (o *newOptions) finish(engine *forms.Engine, form *forms.Form) error {
	findings := form.Findings()
	if o.adopt {
		findings = findings.ForImport()
	}
	if err := o.gate(findings, "Answer with --set PATH=VALUE, or leave out --no-input to be asked."); err != nil {
		return err
	}
	doc, notes, err := files.Redact(engine, form.Document(), "")
	if err != nil {
		return err
	}
	for _, note := range append(form.Moves(), notes...) {
		o.note("note: %s", note)
	}
	text, err := doc.Marshal()
	if err != nil {
		return err
	}
	if cmp.Or(o.output, files.Stdin) == files.Stdin {
		_, err = o.out.Write(text)
		return err
	}
	return files.Write(o.output, text, files.Options{Overwrite: o.force})
}
