package terraform

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"azwiz/render/azurerm"
	"azwiz/render/expr"
)

func TestAnyTextReadsBackTheSame(t *testing.T) {
	pieces := []string{"$", "$", "%", "%", "{", "{", "}", "~", `"`, `\`, "\n", "\r", "\t", "\x00", "\u2028", "\U000e0001", "\ufeff", "é", "🙂", "u", " ", "#", "for"}
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() string {
		var text strings.Builder
		for range random.IntN(6) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	scope := &hcl.EvalContext{Variables: map[string]cty.Value{"x": cty.StringVal("X")}}
	for range 5000 {
		key, before, after := draw(), draw(), draw()
		joined := expr.Concat{expr.Text(before), expr.Raw("x"), expr.Text(after)}
		source := hclwrite.Format(new(module).value(azurerm.Map{{Key: azurerm.Text(key), Value: azurerm.Deferred{Expr: joined}}}).Bytes())
		parsed, diagnostics := hclsyntax.ParseExpression(source, "", hcl.InitialPos)
		if diagnostics.HasErrors() {
			t.Fatalf("%s: %v", source, diagnostics)
		}
		got, diagnostics := parsed.Value(scope)
		if want := cty.ObjectVal(map[string]cty.Value{key: cty.StringVal(before + "X" + after)}); diagnostics.HasErrors() || !got.RawEquals(want) {
			t.Fatalf("%s reads as %#v, want %#v (%v)", source, got, want, diagnostics)
		}
	}
}
