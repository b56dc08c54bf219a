package terraform

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/text/unicode/norm"

	"azwiz/forms/plan"
	"azwiz/render"
)

// checkWritable refuses what Terraform would not read as it is meant.
func checkWritable(job *render.Job) error {
	for _, ref := range job.Refs {
		key, expr, _ := plan.CutAssignment(ref)
		if err := checkExpression(strings.TrimSpace(expr)); err != nil {
			return fmt.Errorf("--ref %s: %w", key, err)
		}
	}
	var changed *plan.Node
	for _, r := range job.Plan.Resources {
		r.Root().Walk(func(n *plan.Node) bool {
			if changed == nil && (!norm.NFC.IsNormalString(n.Text()) || !norm.NFC.IsNormalString(n.Key())) {
				changed = n
			}
			return changed == nil
		})
	}
	if changed != nil {
		return &render.Unsupported{At: changed, Reason: "Terraform would rewrite this text in Unicode's composed form (NFC)", Instead: "--to arm"}
	}
	return nil
}

// checkExpression accepts one expression that can also stand inside a string, as a trailing comment could not.
func checkExpression(expr string) error {
	for _, source := range []string{expr, `"${` + expr + `}"`} {
		if _, diagnostics := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos); diagnostics.HasErrors() {
			return fmt.Errorf("%s is not a Terraform expression, such as var.name or \"text\": %s", expr, strings.ToLower(diagnostics[0].Summary))
		}
	}
	return nil
}
