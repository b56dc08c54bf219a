package session

import (
	"strings"

	"al.essio.dev/pkg/shellescape"

	"azwiz/forms/document"
	"azwiz/forms/plan"
)

// intoFile returns the flags that replace a file only once the whole result is there, as > does not.
func intoFile(path string) string { return "--force --output " + shellescape.Quote(path) }

// ExportCommand is the Written.Command of a snippet.
func (s *Session) ExportCommand(target Target) string {
	if s.Adopted {
		return "| azwiz export - --import --to " + target.Name
	}
	return "| azwiz export - --to " + target.Name
}

// CreateCommand is the Written.Command of a creation.
func (s *Session) CreateCommand() string {
	if s.Sandbox {
		return "| azwiz create - --yes --sandbox"
	}
	return "| azwiz create - --yes"
}

// repeat returns the one command that gives the same result, ending in the Written.Command of that result.
func (s *Session) repeat(ending string) string {
	if alone := s.Workspace.Len() == 1; s.File != nil && (s.opened || !alone) && !s.Workspace.Differs(s.saved) {
		if rest, piped := strings.CutPrefix(ending, "| "); piped {
			return strings.Replace(rest, " - ", " "+shellescape.Quote(s.File.Path)+" ", 1)
		}
		return ""
	}
	// No one command makes several kinds.
	if s.Workspace.Len() > 1 {
		return ""
	}
	arguments := []string{"azwiz", "new", s.Form.Kind.Name, "--no-input"}
	for _, preset := range s.Form.Presets() {
		arguments = append(arguments, "--preset", preset.Name)
	}
	if version := s.Form.Version(); version != s.Form.Main().Model.Schema.Default {
		arguments = append(arguments, "--api-version", version)
	}
	assignments, err := s.Form.Assignments(s.Form.Presets())
	if err != nil {
		return ""
	}
	for _, assignment := range assignments {
		key, text, _ := plan.CutAssignment(assignment)
		flag := map[string]string{
			document.KeyName: "--name", document.KeyParent: "--parent", "location": "--location",
			document.KeyResourceGroup: "--resource-group", document.KeySubscription: "--subscription",
		}[key]
		if flag == "" || text == plan.Unset || text == "" {
			flag, text = "--set", assignment
		}
		arguments = append(arguments, flag, text)
	}
	return strings.TrimSpace(shellescape.QuoteCommand(arguments) + " " + ending)
}
