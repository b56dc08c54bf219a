package template_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"azwiz/forms/value"
	"azwiz/internal/shared"
	"azwiz/render"
	"azwiz/render/internal/exporttest"
	"azwiz/render/targets"
	"azwiz/render/template"
)

// The examples are compared as plain JSON, so that a loss in reading them shows too.
func TestAzuresExamplesSurviveYAMLAndARM(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(shared.Path(t, "azure-examples"), "*.json"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	yaml, err := targets.Find("yaml")
	exporttest.Must(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			exporttest.Must(t, err)
			example, err := value.ParseJSON(text)
			exporttest.Must(t, err)

			job, out := exporttest.Export(t, template.Targets()[1], exporttest.Parse(t, string(text)), render.Options{})
			put := exporttest.Deploy(t, job.Plan, out.Files[0].Text, nil)[0]
			expectExample(t, job, example, put.ID, put.Version, put.Body)

			job, out = exporttest.Export(t, yaml, exporttest.Parse(t, string(text)), render.Options{})
			reread := exporttest.Parse(t, out.Files[0].Text).Resources[0]
			expectExample(t, job, example, reread.Address.ID(), reread.APIVersion, exporttest.Body(reread))
		})
	}
}

func expectExample(t *testing.T, job *render.Job, example *value.Value, id, version string, body *value.Value) {
	t.Helper()
	want := example.Clone()
	if !strings.EqualFold(id, want.Member("id").Text) || version != want.Member("apiVersion").Text {
		t.Errorf("got %s at %s", id, version)
	}
	want.Put("id", nil)
	want.Put("apiVersion", nil)
	// West US and westus are one region.
	if location := want.Member("location"); location != nil {
		location.Text = strings.ToLower(strings.ReplaceAll(location.Text, " ", ""))
	}
	for _, secret := range job.Withheld {
		want.At(secret.Path).Text = exporttest.Secret(secret.Env)
	}
	if !body.Equal(want) {
		t.Errorf("got  %s\nwant %s", body.JSON(), want.JSON())
	}
}
