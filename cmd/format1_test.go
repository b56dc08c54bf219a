package cmd_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The first release wrote everything under testdata/format1. Never change those files: add a folder for a new format.
// Only the absolute path in a draft has been replaced, by REPOSITORY.

// format1 copies the folder, and returns the repository in it and a way to run a shell command there.
func format1(t *testing.T) (repository string, run func(command string) string) {
	t.Helper()
	root := t.TempDir()
	repository = filepath.Join(root, "repo")
	if err := os.CopyFS(root, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	draft := filepath.Join("state", "azwiz", "drafts", "edited.json")
	if err := os.WriteFile(filepath.Join(root, draft), []byte(strings.Replace(contents(t, root, draft), "REPOSITORY", repository, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	env := append(environment(t), "XDG_DATA_HOME="+filepath.Join(root, "data"), "XDG_STATE_HOME="+filepath.Join(root, "state"))
	return repository, func(command string) string {
		t.Helper()
		var stderr strings.Builder
		shell := exec.Command("sh", "-c", command)
		shell.Dir, shell.Env, shell.Stderr = repository, env, &stderr
		output, err := shell.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, &stderr)
		}
		return string(output)
	}
}

func TestFormat1FilesPresetsAndSchemasOpenWhole(t *testing.T) {
	repository, run := format1(t)
	for command, want := range map[string]string{
		"azwiz export cache.yaml --to yaml":                     "cache.exported",
		"azwiz export cluster.yaml --to yaml":                   "cluster.exported",
		"azwiz export widget.yaml --to yaml":                    "widget.exported",
		"azwiz new redis --preset ours --name other --no-input": "preset.exported",
		"echo 'save -' | azwiz edit cache.yaml":                 "cache.exported",
		"echo 'save -' | azwiz edit widget.yaml":                "widget.exported",
	} {
		if got := run(command); got != contents(t, repository, want) {
			t.Errorf("%s gives:\n%s", command, got)
		}
	}
	if got := run("azwiz export cache.yaml"); !strings.Contains(got, "resource sessions 'Microsoft.Cache") {
		t.Errorf("the team's default target is not Bicep:\n%s", got)
	}
}

func TestFormat1DraftsOpenWhole(t *testing.T) {
	repository, run := format1(t)
	// The newer draft, of a new cache, is offered first.
	got := run(`printf 'resume\n>\nsave -\n' | azwiz`)
	for _, want := range []string{
		"subscription: 11111111-1111-1111-1111-111111111111\nresourceGroup: rg-new\n", "name: scratch", "name: Balanced_B0",
		"objectId: 6f1b2c3d-0000-4a5b-8c7d-9e0f1a2b3c4d", "type: Microsoft.Resources/resourceGroups",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
	before := contents(t, repository, "cluster.yaml")
	run(`printf 'resume\nsave\n\n' | azwiz`)
	const added = "      kubernetesVersion: \"1.34\"\n"
	if after := contents(t, repository, "cluster.yaml"); !strings.Contains(after, added) || strings.Replace(after, added, "", 1) != before {
		t.Errorf("the file becomes:\n%s", after)
	}
}
