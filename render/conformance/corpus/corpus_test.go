package corpus

import (
	"fmt"
	"slices"
	"testing"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/internal/exporttest"
)

func TestPresetsPassTheChecks(t *testing.T) {
	cases := Presets(t)
	if len(cases) == 0 {
		t.Fatal("no presets")
	}
	for _, c := range cases {
		for _, f := range c.Plan.Check() {
			if f.Severity == plan.Error {
				t.Errorf("%s: %s: %s", c.Name, f.Path, f.Message)
			}
		}
	}
}

func TestFieldsSetEveryWritableField(t *testing.T) {
	set := map[string]bool{}
	for _, c := range Fields(t) {
		for _, r := range c.Plan.Resources {
			r.Root().Walk(func(n *plan.Node) bool {
				set[r.Type+" "+n.Pattern()] = true
				return true
			})
		}
	}
	for _, kind := range exporttest.Engine().Kinds() {
		form, err := exporttest.Engine().NewForm(kind)
		exporttest.Must(t, err)
		for _, row := range form.Settings(true) {
			if !set[row.Node.Resource().Type+" "+row.Node.Pattern()] {
				t.Errorf("%s: no document sets %s", kind.Name, row.Key)
			}
		}
	}
}

func TestCasesShareNoNameOrID(t *testing.T) {
	owners := map[string]string{}
	for _, c := range slices.Concat(All(t), Singles(t), Accepted(t)) {
		keys := []string{c.Name}
		for _, r := range c.Plan.Resources {
			exporttest.Must(t, r.Located())
			keys = append(keys, r.Address.Key())
		}
		for _, key := range keys {
			if owners[key] != "" {
				t.Errorf("%s and %s share %s", owners[key], c.Name, key)
			}
			owners[key] = c.Name
		}
	}
}

func TestDiff(t *testing.T) {
	want, err := value.ParseJSON([]byte(`{"same":1.0,"changed":"a","lost":{"deep":[false]},"list":[1],"empty":{}}`))
	exporttest.Must(t, err)
	got, err := value.ParseJSON([]byte(`{"same":1,"changed":"A","list":[1,2],"extra":null}`))
	exporttest.Must(t, err)
	const expected = `[changed: want "a", got "A" lost.deep[0]: want false, got nothing list[1]: want nothing, got 2 ` +
		`empty: want {}, got nothing extra: want nothing, got null]`
	if shown := fmt.Sprint(Diff(want, got)); shown != expected {
		t.Errorf("got %s", shown)
	}
}
