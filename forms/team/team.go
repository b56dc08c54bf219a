// Package team reads what a team keeps in its repository's .azwiz folder: presets and conventions.
package team

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"azwiz/forms"
	"azwiz/forms/files"
	"azwiz/forms/words"
)

// Folder is the name of a team's folder.
const Folder = ".azwiz"

// Team holds the conventions in force at one place, and says where its presets live.
type Team struct {
	// Engine enforces the conventions.
	Engine *forms.Engine
	// Dirs lists the team's folders, nearest first. New presets go into the first, which need not exist yet.
	Dirs []string
	// UserPresets is the folder of the user's own presets.
	UserPresets string
	// Config is the file that Conventions came from, or "".
	Config      string
	Conventions Conventions
}

// Find returns the team whose folders are in dir and above it, up to the
// repository's root. The nearest folder that has conventions gives them.
func Find(engine *forms.Engine, dir, userPresets string) (*Team, error) {
	t := &Team{Engine: engine.WithRules(), Dirs: folders(dir), UserPresets: userPresets}
	for _, folder := range t.Dirs {
		var err error
		if t.Config, err = configIn(folder); err != nil {
			return nil, err
		} else if t.Config != "" {
			return t, t.readConfig()
		}
	}
	return t, nil
}

// For returns the team of the file or folder at path. A file that is under no conventions of its own is under t's.
func (t *Team) For(path string) (*Team, error) {
	if path == "" || path == files.Stdin {
		return t, nil
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(absolute); err != nil || !info.IsDir() {
		absolute = filepath.Dir(absolute)
	}
	own, err := Find(t.Engine, absolute, t.UserPresets)
	if err == nil && own.Config == "" {
		own.Config, own.Conventions, own.Engine = t.Config, t.Conventions, t.Engine
		if files.Vacant(own.Dirs[0]) == nil {
			return t, nil
		}
	}
	return own, err
}

func (t *Team) readConfig() error {
	root, err := readMapping(t.Config)
	if err != nil {
		return err
	}
	if t.Conventions, err = parseConventions(root); err != nil {
		return files.Locate(t.Config, err)
	}
	rules, err := t.Conventions.Rules(t.Engine)
	t.Engine = t.Engine.WithRules(rules...)
	return files.Locate(t.Config, err)
}

// isSettingsFile reports whether a name ends as a YAML or JSON file's does.
func isSettingsFile(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

func stem(name string) string { return strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)) }

// configIn returns the path of a folder's conventions, or "". A file that was meant to hold them is never passed over in silence.
func configIn(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	var found, misnamed string
	for _, entry := range entries {
		path, name := filepath.Join(folder, entry.Name()), strings.ToLower(entry.Name())
		start, _, _ := strings.Cut(name, ".")
		switch {
		case stem(name) == "config" && isSettingsFile(name) && found != "":
			return "", fmt.Errorf("%s and %s both hold conventions; keep one of them", found, path)
		case stem(name) == "config" && isSettingsFile(name):
			found = path
		case name == "config", start == "config" && filepath.Ext(name) == ".txt",
			isSettingsFile(name) && stem(name) == start && words.Nearest(start, []string{"config", "configuration", "conventions"}) != "":
			misnamed = path
		}
	}
	if found == "" && misnamed != "" {
		return "", fmt.Errorf("%s is not read; conventions go in %s", misnamed, filepath.Join(folder, "config.yaml"))
	}
	return found, nil
}

// folders returns the team folders from start up to the repository's root, or else the place for one.
func folders(start string) []string {
	var found []string
	for dir := start; ; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, Folder)); err == nil && info.IsDir() {
			found = append(found, filepath.Join(dir, Folder))
		}
		isRoot := files.Vacant(filepath.Join(dir, ".git")) != nil
		switch {
		case !isRoot && dir != filepath.Dir(dir):
		case len(found) > 0:
			return found
		case isRoot:
			return []string{filepath.Join(dir, Folder)}
		default:
			return []string{filepath.Join(start, Folder)}
		}
	}
}
