package kinds_test

import (
	"reflect"
	"sync"
	"testing"

	"azwiz/forms"
	"azwiz/forms/kinds"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
)

// `make race` runs this. Loading, indexing and explain's JSON each use two goroutines.
func TestSettingsAreLoadedIndexedAndExplainedSideBySide(t *testing.T) {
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
		rows := form.Settings(true)
		var explained [2][]forms.Explanation
		var both sync.WaitGroup
		for i := range explained {
			both.Go(func() {
				for _, row := range rows {
					explained[i] = append(explained[i], form.Explain(row))
				}
			})
		}
		both.Wait()
		if !reflect.DeepEqual(explained[0], explained[1]) {
			t.Errorf("two goroutines explain %s differently", kind.Name)
		}
	}
}
