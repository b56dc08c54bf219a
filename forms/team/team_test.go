package team

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"azwiz/forms"
	"azwiz/forms/files"
	"azwiz/forms/kinds"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
)

var engine = forms.NewEngine(schema.NewCatalog(nil), kinds.All()...)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func formWith(t *testing.T, team *Team, kindName string, presetNames ...string) *forms.Form {
	t.Helper()
	team.Engine = engine
	kind, err := engine.Kind(kindName)
	must(t, err)
	presets, err := team.Named(kind, presetNames...)
	must(t, err)
	form, err := engine.NewForm(kind)
	must(t, err)
	must(t, form.Apply(presets...))
	return form
}

// Users have presets like this one. Never change the file: add one for a new format.
func TestAFormat1PresetOpensWhole(t *testing.T) {
	form := formWith(t, &Team{UserPresets: "testdata"}, "node-pool", "format1")
	for key, want := range map[string]string{
		"parent":                                                `"aks-ml"`,
		"properties.orchestratorVersion":                        `"1.30"`,
		"properties.availabilityZones":                          `["1","2"]`,
		"properties.nodeLabels":                                 `{"tier":"010","gpu":"yes"}`,
		"properties.nodeTaints":                                 `["sku=gpu:NoSchedule"]`,
		"properties.messageOfTheDay":                            `""`,
		"properties.networkProfile.allowedHostPorts[0].portEnd": `81`,
	} {
		if got := string(form.At(key).Value().JSON()); got != want {
			t.Errorf("%s is %s, want %s", key, got, want)
		}
	}
	if note := form.Note("properties.vnetSubnetID"); note != "Our GPU pools use this subnet" {
		t.Errorf("the note is %q", note)
	}
}

func TestEveryPresetSurvivesBeingSavedAsATeams(t *testing.T) {
	for _, kind := range kinds.All() {
		for _, builtIn := range kind.Presets {
			t.Run(kind.Name+"/"+builtIn.Name, func(t *testing.T) {
				team := &Team{Dirs: []string{t.TempDir()}}
				original := formWith(t, team, kind.Name, builtIn.Name)
				must(t, original.Assign("name=first"))
				must(t, original.Assign("resourceGroup=rg"))
				path, text, err := team.Preset(original, NewPreset{Name: "ours"})
				must(t, err)
				must(t, files.Write(path, text, files.Options{}))

				saved := formWith(t, team, kind.Name, "ours")
				must(t, saved.Assign("name=second"))
				must(t, original.Assign("name=second"))
				if !saved.Workspace.Document().Equal(original.Workspace.Document()) {
					t.Errorf("the preset\n%s\ngives %s\nwant  %s", text, saved.Workspace.Document().Value(), original.Workspace.Document().Value())
				}
			})
		}
	}
}

func TestTheFolderIsFoundFromBelowButNotPastTheRepository(t *testing.T) {
	root := t.TempDir()
	for _, dir := range []string{Folder, "infra/prod", "vendor/other/.git"} {
		must(t, os.MkdirAll(filepath.Join(root, dir), 0o755))
	}
	for from, want := range map[string]string{"infra/prod": Folder, "vendor/other": "vendor/other/" + Folder} {
		if got := folders(filepath.Join(root, from))[0]; got != filepath.Join(root, want) {
			t.Errorf("from %s it finds %s", from, got)
		}
	}
}

func TestAnUnreadablePresetHidesNoOther(t *testing.T) {
	team := &Team{Engine: engine, UserPresets: t.TempDir()}
	must(t, os.WriteFile(filepath.Join(team.UserPresets, "new.yaml"), []byte("kind: redis\nazwiz: 2\n"), 0o644))
	presets, err := team.Offered(kinds.All()[0])
	if err == nil || !strings.Contains(err.Error(), "new.yaml:2") || len(presets) == 0 {
		t.Errorf("%d presets, and %v", len(presets), err)
	}
}

func tree(t *testing.T, texts map[string]string) string {
	root := t.TempDir()
	for name, text := range texts {
		must(t, files.Write(filepath.Join(root, name), []byte(text), files.Options{}))
	}
	return root
}

func TestConventionsAreFoundFromTheFile(t *testing.T) {
	const rules, preset = "requiredTags: [owner]\n", "kind: redis\n"
	root := tree(t, map[string]string{
		"a/.git/HEAD": "", "a/.azwiz/config.yml": rules, "a/.azwiz/presets/far.yaml": preset, "a/infra/.azwiz/presets/near.yaml": preset, "b/.git/HEAD": "",
	})
	for _, c := range []struct {
		from, file string
		ruled      bool
	}{{"b", "a/infra/pool.yaml", true}, {"a", "b/pool.yaml", true}, {"b", "b/pool.yaml", false}} {
		here, err := Find(engine, filepath.Join(root, c.from), "")
		must(t, err)
		team, err := here.For(filepath.Join(root, c.file))
		must(t, err)
		kind, _ := engine.Kind("redis")
		form, err := team.Engine.NewForm(kind)
		must(t, err)
		if ruled := slices.ContainsFunc(form.Findings(), func(f plan.Finding) bool { return f.Rule == "team-tags" }); ruled != c.ruled {
			t.Errorf("%+v: the rule applies: %t", c, ruled)
		}
		if _, err := team.Named(kind, "near", "far"); err != nil && c.file == "a/infra/pool.yaml" {
			t.Error(err)
		}
	}
}

func TestConventionsThatWouldBePassedOverAreAnError(t *testing.T) {
	for _, names := range [][]string{{"config.yaml", "config.yml"}, {"confg.yaml"}, {"conventions.yaml"}, {"config.yaml.txt"}, {"config"}} {
		texts := map[string]string{}
		for _, name := range names {
			texts[Folder+"/"+name] = ""
		}
		if _, err := Find(engine, tree(t, texts), ""); err == nil || !strings.Contains(err.Error(), names[0]) {
			t.Errorf("%s: got %v", names, err)
		}
	}
}

func TestAPresetThatCannotBeMeantIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		"kind: nodepool\n": `spot.yaml:1: kind: unknown kind "nodepool" (did you mean node-pool?)`,
		"kind: node-pool\nset:\n  properties.tags: {team:data}\n": "spot.yaml:3: a key has no value",
	} {
		team := &Team{Engine: engine, UserPresets: tree(t, map[string]string{"spot.yaml": text})}
		kind, _ := engine.Kind("node-pool")
		if _, err := team.Named(kind, "spot"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
