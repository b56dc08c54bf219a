package cmd

import (
	"context"

	"github.com/spf13/cobra"

	"azwiz/forms/files"
	"azwiz/tui/session"
)

func newEditCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "edit FILE",
		Short:   "Open a saved file in the wizard",
		Long:    "Open a saved file in the wizard. Saving keeps its comments, its order and its other resources.",
		Example: "  azwiz edit pool.yaml",
		Args:    arguments(cobra.ExactArgs(1)),
		RunE:    func(c *cobra.Command, args []string) error { return a.edit(c.Context(), args[0]) },
	}
}

func (a *app) edit(ctx context.Context, path string) error {
	return a.wizard(ctx, func(services *session.Services) (session.Start, error) {
		file, err := a.open(services.Team.Engine, path)
		if err != nil {
			return session.Start{}, err
		}
		if err := a.place(services.Team.Engine, file.Document); err != nil {
			return session.Start{}, files.Locate(path, err)
		}
		opened, err := services.Open(file)
		return session.Start{Opened: opened}, err
	})
}
