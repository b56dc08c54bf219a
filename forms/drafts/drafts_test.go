package drafts

import (
	"os"
	"testing"

	"azwiz/forms"
	"azwiz/forms/kinds/nodepool"
	"azwiz/forms/schema"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Users have drafts like this one. Never change the file: add one for a new format.
func TestAFormat1DraftOpensWhole(t *testing.T) {
	store := Store(t.TempDir())
	must(t, os.CopyFS(string(store), os.DirFS("testdata")))
	listed := store.List()
	if len(listed) != 1 || listed[0].Position != "properties.maxCount" {
		t.Fatalf("listed %+v", listed)
	}
	form, err := listed[0].Resume(forms.NewEngine(schema.NewCatalog(nil), nodepool.Kind()).NewWorkspace())
	must(t, err)
	surge, _ := form.Row("properties.upgradeSettings.maxSurge")
	if form.At("properties.maxCount").Text() != "7" || form.At("properties.nodeLabels.tier").Text() != "010" || !surge.LeftOut() || form.Workspace.Document().ResourceGroup != "rg" {
		t.Errorf("it resumed as %s", form.Main().Values)
	}
}

func TestASlowWriteNeverUndoesALaterOne(t *testing.T) {
	store := Store(t.TempDir())
	keeper := store.Keep("")
	earlier, later := keeper.Stage(titled("earlier")), keeper.Stage(titled("later"))
	must(t, later())
	must(t, earlier())
	if held := store.List(); len(held) != 0 {
		t.Errorf("a draft in use is offered: %+v", held)
	}
	keeper.Release()
	if listed := store.List(); len(listed) != 1 || listed[0].Title != "later" {
		t.Errorf("listed %+v", listed)
	}
}

func TestTwoWizardsThatResumeOneDraftKeepTwo(t *testing.T) {
	store := Store(t.TempDir())
	first, second := store.Keep("same"), store.Keep("same")
	must(t, first.Stage(titled("first"))())
	must(t, second.Stage(titled("second"))())
	must(t, store.Keep("same").Stage(nil)())
	first.Release()
	second.Release()
	if listed := store.List(); len(listed) != 2 {
		t.Errorf("listed %+v", listed)
	}
}

func TestADraftOfANewerFormatIsLeftAlone(t *testing.T) {
	store := Store(t.TempDir())
	must(t, os.WriteFile(store.path("new", ".json"), []byte(`{"format": 3}`), 0o600))
	if listed := store.List(); len(listed) != 0 {
		t.Errorf("listed %+v", listed)
	}
	_, err := os.Stat(store.path("new", ".json"))
	must(t, err)
}

func titled(title string) func() Draft { return func() Draft { return Draft{Title: title} } }
