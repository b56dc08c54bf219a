package kinds_test

import (
	"testing"

	"azwiz/forms"
	"azwiz/forms/kinds"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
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
