package kinds_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/kinds"
	"azwiz/forms/kinds/kindtest"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
)

// `make race` runs this. Loading and indexing each use two goroutines.
func TestSettingsAreLoadedAndIndexedSideBySide(t *testing.T) {
	for _, kind := range kinds.All() {
		engine := forms.NewEngine(schema.NewCatalog(nil), kind)
		engine.Names = func(string, string) []plan.Name { return nil }
		form, err := engine.NewForm(kind)
		if err != nil {
			t.Fatal(err)
		}
		if rows := append(form.Settings(true), form.Rows()...); len(forms.NewIndex(rows).Search("name")) == 0 {
			t.Errorf("%s has no name", kind.Name)
		}
	}
}

// `make race` runs this too. A large file's resources are checked on two goroutines.
func TestALargeFileCheckedSideBySideGetsTheSameFindings(t *testing.T) {
	suite, all := kindtest.Suite{Kinds: kinds.All()}, &document.Document{}
	for _, folder := range []string{"cases", "cases-from-reports", "azurerm-requests"} {
		eachShared(t, folder, func(t *testing.T, text []byte) {
			ownGroup := strings.ReplaceAll(string(text), "/resourceGroups/", fmt.Sprintf("/resourceGroups/n%d-", len(all.Resources)))
			all.Resources = append(all.Resources, suite.Bind(t, ownGroup).Document.Resources...)
		})
	}
	// A plan shares work from 200 resources on.
	if len(all.Resources) < 200 {
		t.Fatalf("%d resources are too few", len(all.Resources))
	}
	compare := func() {
		bound, err := suite.Engine().Bind(all)
		if err != nil {
			t.Fatal(err)
		}
		got, want := slices.Collect(bound.EachFinding()), bound.Check()
		if len(got) != len(want) || want.Count(plan.Error) == 0 {
			t.Fatalf("got %d findings, want %d, of which %d are errors", len(got), len(want), want.Count(plan.Error))
		}
		for i := range want {
			if !cmp.Equal(want[i], got[i], cmp.Comparer(samePlace)) {
				t.Fatalf("finding %d is %q, want %q, at the same place and with the same repair", i, got[i].Message, want[i].Message)
			}
		}
		for range bound.EachFinding() {
			break // the second goroutine must end too
		}
	}
	compare()

	count := 0
	for _, r := range all.Resources {
		r.Values.Member("properties").Each(func(v *value.Value) {
			if count++; count%7 == 0 && v.Is(value.String, value.Number, value.Bool) {
				*v = *value.NewExpr("var.unknown")
			}
		})
	}
	compare()
}

func samePlace(a, b *plan.Node) bool {
	return a.Resource() == b.Resource() && a.Value() == b.Value() && a.Path().String() == b.Path().String()
}
