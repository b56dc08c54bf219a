package cmd

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"azwiz/azure/typedata"
	"azwiz/forms/files"
	"azwiz/forms/schema/store"
)

func newSchemaCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use: "schema", Short: "Add other Azure resource types, or print the file format's schema",
		Args: arguments(cobra.NoArgs),
		RunE: func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	var index string
	add := &cobra.Command{
		Use:   "add FILE|URL|TYPE[@VERSION]",
		Short: "Teach azwiz the resource types of a types.json",
		Long: `Compile a types.json from Azure/bicep-types-az and keep it. Its resource types
then serve as a KIND. Given a type's name, find the file through that
repository's index and download it.`,
		Example: "  azwiz schema add Microsoft.Storage/storageAccounts\n  azwiz new Microsoft.Storage/storageAccounts",
		Args:    arguments(cobra.ExactArgs(1)),
		RunE:    func(c *cobra.Command, args []string) error { return a.addSchema(c.Context(), args[0], index) },
	}
	add.Flags().StringVar(&index, "index", "", "the `URL` of a mirror's index.json; also AZWIZ_TYPES_INDEX")

	var asJSON bool
	list := &cobra.Command{
		Use: "list", Short: "List the added resource types", Args: arguments(cobra.NoArgs),
		RunE: func(*cobra.Command, []string) error {
			if asJSON {
				return a.printJSON(map[string][]store.Schema{"schemas": a.schemas.List()})
			}
			return a.printSchemas(a.schemas.List())
		},
	}
	list.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")

	c.AddCommand(add, list, &cobra.Command{
		Use: "remove PROVIDER|TYPE[@VERSION]", Short: "Remove an added types.json", Args: arguments(cobra.ExactArgs(1)),
		RunE: func(_ *cobra.Command, args []string) error {
			removed, err := a.schemas.Remove(args[0])
			for _, schema := range removed {
				a.note("Removed %s, with %d resource type(s).", schema.Name, len(schema.Types))
			}
			return err
		},
	}, &cobra.Command{
		Use: "json", Short: "Print the JSON Schema of the file format, for editors", Args: arguments(cobra.NoArgs),
		RunE: func(*cobra.Command, []string) error {
			t, err := a.team()
			if err != nil {
				return err
			}
			schema, err := t.Engine.JSONSchema()
			if err != nil {
				return err
			}
			return a.printJSON(schema)
		},
	})
	return c
}

func (a *app) addSchema(ctx context.Context, source, index string) error {
	data, err := a.readTypes(ctx, source, index)
	if err != nil {
		return err
	}
	added, err := a.schemas.Add(data)
	if err != nil {
		return files.Locate(source, err)
	}
	example := added[0].Types[0]
	if isTypeName(source) {
		example, _, _ = strings.Cut(source, "@")
	}
	a.note("Added. Try: azwiz new %s", example)
	return a.printSchemas(added)
}

// isTypeName reports whether source is no file, and reads like Microsoft.Storage/storageAccounts[@VERSION].
func isTypeName(source string) bool {
	return files.Vacant(source) == nil && regexp.MustCompile(`^\w+(\.\w+)+(/[\w-]+)+(@[\w.-]+)?$`).MatchString(source)
}

func (a *app) readTypes(ctx context.Context, source, index string) ([]byte, error) {
	if isTypeName(source) {
		var err error
		if source, err = typedata.Locate(ctx, cmp.Or(index, os.Getenv("AZWIZ_TYPES_INDEX"), typedata.Index), source); err != nil {
			return nil, err
		}
	}
	if strings.HasPrefix(source, "https://") || strings.HasPrefix(source, "http://") {
		return typedata.Download(ctx, source)
	}
	return files.ReadText(source, a.in)
}

func (a *app) printSchemas(schemas []store.Schema) error {
	var text strings.Builder
	for _, schema := range schemas {
		if len(schema.Types) == 0 {
			fmt.Fprintf(&text, "%s (damaged; remove it)\n", schema.Name)
		}
		for _, resourceType := range schema.Types {
			fmt.Fprintf(&text, "%s@%s\n", resourceType, schema.Version)
		}
	}
	return a.print(text.String())
}
