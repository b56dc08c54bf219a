package emit

import (
	"fmt"
	"strings"

	"azwiz/forms/plan"
)

// Notes gathers the notes of an export, and makes each once however many resources it is about.
type Notes struct {
	texts []string
	about map[string][]*plan.Resource
}

// Add makes a note about the whole export.
func (n *Notes) Add(format string, args ...any) { n.On(nil, fmt.Sprintf(format, args...)) }

// On makes notes about a resource. They must not name it.
func (n *Notes) On(r *plan.Resource, texts ...string) {
	if n.about == nil {
		n.about = map[string][]*plan.Resource{}
	}
	for _, text := range texts {
		about, made := n.about[text]
		if !made {
			n.texts = append(n.texts, text)
		}
		if r != nil && (len(about) == 0 || about[len(about)-1] != r) {
			about = append(about, r)
		}
		n.about[text] = about
	}
}

// Lines returns the notes in order, each after the first few resources that it is about.
func (n *Notes) Lines() []string {
	const mostTitles = 3
	var lines []string
	for _, text := range n.texts {
		about := n.about[text]
		var titles []string
		for _, r := range about[:min(len(about), mostTitles)] {
			titles = append(titles, r.Title())
		}
		switch subject := strings.Join(titles, ", "); {
		case len(about) > mostTitles:
			text = fmt.Sprintf("%s and %d more: %s", subject, len(about)-mostTitles, text)
		case len(about) > 0:
			text = subject + ": " + text
		}
		lines = append(lines, text)
	}
	return lines
}
