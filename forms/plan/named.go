package plan

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/schema"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// Resolve finds the setting below the root n that a person means: by its path, or by any other name that only it has.
func (n *Node) Resolve(text string) (value.Path, error) {
	path, err := n.ResolvePath(text)
	if err == nil {
		return path, nil
	}
	matches := n.Named(text)
	if len(matches) == 0 {
		return nil, err
	}
	at, err := OnlyMatch(text, matches, func(at *Node) string { return at.Path().String() })
	if err != nil {
		return nil, err
	}
	return at.Path(), nil
}

// Match is a setting that a name may mean.
type Match struct {
	At *Node
	// remote says that the setting is in a list that does not apply, or only in a newer API version.
	remote bool
	// doubt says why the name cannot be trusted to mean this setting.
	doubt string
}

// Named returns the settings below the root n that have a name: the end of their
// path, their label, or what another tool calls them. A path may go on from the
// name, as in nodeLabels.team.
func (n *Node) Named(text string) []Match {
	settings := n.settingsAndGroups()
	for end := len(text); end > 0; end = strings.LastIndexAny(text[:end], ".[") {
		name, rest := text[:end], text[end:]
		wanted := words.Squash(name)
		var matches []Match
		for _, setting := range settings {
			if wanted == "" || !slices.Contains(setting.aliases(), wanted) {
				continue
			}
			if path, err := setting.ResolvePath(rest); err == nil {
				matches = append(matches, setting.matchFor(name, n.Get(path)))
			}
		}
		// What the form calls a setting must mean it, though a group or another tool has the same name for something else.
		if labelled := slices.DeleteFunc(slices.Clone(matches), func(m Match) bool { return !m.At.hasLabel(name) }); len(labelled) > 0 {
			return labelled
		}
		if len(matches) > 0 {
			return matches
		}
	}
	return nil
}

// settingsAndGroups returns each writable leaf below n, and the objects and lists around them.
func (n *Node) settingsAndGroups() []*Node {
	var found []*Node
	seen := map[string]bool{}
	for _, leaf := range n.Leaves(true) {
		if leaf.Field().State {
			continue
		}
		for at := leaf; at.parent != nil && !seen[at.Pattern()]; at = at.parent {
			seen[at.Pattern()] = true
			if !at.IsEntry() && !strings.Contains(at.Pattern(), anyKey) {
				found = append(found, at)
			}
		}
	}
	return found
}

// aliases returns every name of n, squashed: each end of its path, its label, and what other tools call it.
// They are kept, since a table asks for them once for each cell.
func (n *Node) aliases() []string {
	kept, pattern := n.resource.Model.aliases, n.Pattern()
	if known, found := kept.Load(pattern); found {
		return known.([]string)
	}
	var aliases []string
	end := ""
	for at := n; at.parent != nil; at = at.parent {
		end = words.Squash(at.Key()) + end
		aliases = append(aliases, end)
	}
	if !hasSettings(n.Type()) {
		aliases = append(aliases, words.Squash(n.Field().Label))
	}
	for _, other := range n.Names() {
		aliases = append(aliases, words.Squash(other.Name), words.Squash(other.Name[strings.LastIndex(other.Name, ".")+1:]))
	}
	kept.Store(pattern, aliases)
	return aliases
}

// hasLabel is false for a group, whose label is only a heading.
func (n *Node) hasLabel(name string) bool {
	return !hasSettings(n.Type()) && words.Squash(n.Field().Label) == words.Squash(name)
}

func (n *Node) matchFor(name string, at *Node) Match {
	match := Match{At: at, remote: n.resource.Model.Type.At(n.Path(), n.resource.Values) == nil}
	for entry := n.Entry(); entry != nil; entry = entry.Entry() {
		list := entry.parent
		match.remote = match.remote || list.Unmet() != nil
		if list.value.Len() > 1 {
			match.doubt = fmt.Sprintf("%s has %d items", list.Path(), list.value.Len())
		}
	}
	if n.Type().Is(schema.Boolean) && words.Squash(name) != words.Squash(n.Label()) && switchesOff(name) != switchesOff(n.Key()) {
		match.doubt = "that name has the opposite sense"
	}
	return match
}

func switchesOff(name string) bool {
	return slices.ContainsFunc(words.Lower(name), func(word string) bool { return word == "no" || strings.HasPrefix(word, "disable") })
}

// OnlyMatch returns the one setting that a name means, or an error that lists the candidates as spell writes them.
func OnlyMatch(name string, matches []Match, spell func(*Node) string) (*Node, error) {
	if near := slices.DeleteFunc(slices.Clone(matches), func(m Match) bool { return m.remote }); len(near) > 0 {
		matches = near
	}
	if only := matches[0]; len(matches) == 1 && only.doubt != "" {
		return nil, fmt.Errorf("write %s as a path, such as %s, since %s", name, spell(only.At), only.doubt)
	} else if len(matches) == 1 {
		return only.At, nil
	}
	const most = 6
	var keys []string
	for _, match := range matches[:min(len(matches), most)] {
		keys = append(keys, spell(match.At))
	}
	if len(matches) > most {
		keys = append(keys, fmt.Sprintf("one of %d more", len(matches)-most))
	}
	return nil, fmt.Errorf("%s could mean %s; write the one that is meant", name, words.JoinOr(keys))
}
