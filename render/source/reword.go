package source

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// token matches quoted text, which is the person's own, or else a word or a path.
var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|[^\\s,;()]*[^\\s,;().:?]")
})

// sentenceWord is a token of a sentence.
type sentenceWord struct {
	start, end int
	// path is set if the word reads as the name of a setting.
	path value.Path
}

// wordsOf splits a sentence. Most sentences come again for each resource.
func (s *Source) wordsOf(sentence string) []sentenceWord {
	const mostKept = 10_000
	words, known := s.words[sentence]
	if known {
		return words
	}
	previous := ""
	for _, span := range token().FindAllStringIndex(sentence, -1) {
		w, text := sentenceWord{start: span[0], end: span[1]}, sentence[span[0]:span[1]]
		if readsAsName(text, previous, sentence[w.end:]) {
			if path, err := value.ParsePath(text); err == nil {
				w.path = path
			}
		}
		words, previous = append(words, w), text
	}
	if s.words == nil || len(s.words) == mostKept {
		s.words = map[string][]sentenceWord{}
	}
	s.words[sentence] = words
	return words
}

// reword replaces ARM's names of settings in a sentence about the node at, and the choices that follow them.
func (s *Source) reword(sentence string, at *plan.Node) string {
	var out strings.Builder
	subject, done := at, 0
	for _, w := range s.wordsOf(sentence) {
		text, replacement := sentence[w.start:w.end], ""
		if n := s.settingNamed(w.path, at); n != nil {
			subject, replacement = n, s.nameOf(n)
		} else if isChoice(subject, text) {
			replacement = s.Dialect.Value(subject, text)
		}
		if replacement != "" {
			out.WriteString(sentence[done:w.start])
			out.WriteString(replacement)
			done = w.end
		}
	}
	return out.String() + sentence[done:]
}

func isChoice(n *plan.Node, word string) bool {
	if word == "true" || word == "false" {
		return true
	}
	if n.Type() != nil && slices.Contains(n.Type().Enum, word) {
		return true
	}
	return slices.ContainsFunc(n.Field().Choices, func(choice plan.Choice) bool { return choice.Value == word })
}

// settingNamed returns the setting that a path in a sentence names, or nil. It may be in the resource's parent or children.
func (s *Source) settingNamed(path value.Path, at *plan.Node) *plan.Node {
	if len(path) == 0 {
		return nil
	}
	own := at.Resource()
	if n := s.indexOf(own).nearest(own, path, at.Path()); n != nil {
		return n
	}
	relatives := append([]*plan.Resource{own.Parent}, own.Children[:min(len(own.Children), 1)]...)
	for _, r := range relatives {
		if r == nil {
			continue
		}
		if n := s.indexOf(r).nearest(r, path, nil); n != nil {
			return n
		}
	}
	return nil
}

// readsAsName tells a setting from an English word. Where it is spelled as one, such as count, only its place in the sentence does.
func readsAsName(word, previous, after string) bool {
	if word[0] < 'a' || word[0] > 'z' {
		return false
	}
	if strings.ContainsAny(word, ".[") || strings.ToLower(word) != word {
		return true
	}
	switch strings.ToLower(previous) {
	case "set", "remove", "raise", "lower":
		return true
	case "or", "and":
		return strings.HasPrefix(after, " to ")
	}
	return false
}

// settingIndex lists the paths of a resource type's settings by their last key.
type settingIndex map[string][]value.Path

func (s *Source) indexOf(r *plan.Resource) settingIndex {
	if index := s.settings[r.Model]; index != nil {
		return index
	}
	index, seen := settingIndex{}, map[string]bool{}
	for _, leaf := range r.With(value.NewObject()).Root().Leaves(true) {
		for n := leaf; n.Parent() != nil && !seen[n.Pattern()]; n = n.Parent() {
			seen[n.Pattern()] = true
			index[n.Key()] = append(index[n.Key()], n.Path())
		}
	}
	if s.settings == nil {
		s.settings = map[*plan.Model]settingIndex{}
	}
	s.settings[r.Model] = index
	return index
}

// nearest returns the setting whose path ends as written, and of several the one closest to the path near.
func (index settingIndex) nearest(r *plan.Resource, written, near value.Path) *plan.Node {
	var best value.Path
	bestShared := -1
	for _, path := range index[written[len(written)-1].Key] {
		start := len(path) - len(written)
		if start < 0 || sharedSteps(path[start:], written) < len(written) {
			continue
		}
		shared := min(sharedSteps(path, near), start)
		if shared > bestShared || shared == bestShared && len(path) < len(best) {
			best, bestShared = slices.Concat(near[:shared], path[shared:start], written), shared
		}
	}
	if best == nil {
		return nil
	}
	return r.Root().Get(best)
}

// sharedSteps counts the steps with which two paths start alike. Any item of a list is like any other.
func sharedSteps(a, b value.Path) int {
	count := 0
	for count < min(len(a), len(b)) && a[count].Key == b[count].Key && a[count].InList == b[count].InList {
		count++
	}
	return count
}
