package terraform

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/text/unicode/norm"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
)

// checkWritable refuses what Terraform would not read as it is meant.
func checkWritable(job *render.Job) error {
	var err error
	for _, r := range job.Plan.Resources {
		r.Root().Walk(func(n *plan.Node) bool {
			switch v := n.Value(); {
			case err != nil:
			case !norm.NFC.IsNormalString(n.Text()) || !norm.NFC.IsNormalString(n.Key()):
				err = &render.Unsupported{At: n, Reason: "Terraform would rewrite this text in Unicode's composed form (NFC)", Instead: "--to arm"}
			case v.Is(value.Expr):
				if err = checkExpression(v.Text); err != nil {
					err = fmt.Errorf("%s: %s: %w", r.Title(), n.Path(), err)
				}
			}
			return err == nil
		})
	}
	return err
}

// checkExpression accepts exactly one expression. It may end up inside a string, so it must not end in a comment.
func checkExpression(expr string) error {
	for _, source := range []string{expr, `"${` + expr + `}"`} {
		if _, diagnostics := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos); diagnostics.HasErrors() {
			return fmt.Errorf("%s is not a Terraform expression, such as var.name or \"text\": %s", expr, strings.ToLower(diagnostics[0].Summary))
		}
	}
	return nil
}
