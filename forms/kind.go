package forms

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Kind is one guided task. It yields every resource needed for a thing that can be used.
type Kind struct {
	// Name is what the command line calls it: node-pool.
	Name string
	// Title heads its screens: Node pool.
	Title string
	// Summary is its one line on the home screen, at most 55 characters.
	Summary string
	Intro   Intro
	// Sections orders the form's tabs. A section that only a field names comes after these.
	Sections []string
	// Parts lists its resources. The first is the main one, which a bare PATH means.
	Parts     []Part
	Questions []Question
	Presets   []Preset
	// Joins, if set, makes a new form share what its workspace has already.
	Joins func(*Form)
	// Terms are the words of its help that a newcomer may not know.
	Terms []Term
}

// Intro is the screen that opens a kind. It must fit 80x24.
type Intro struct {
	// About says in a few sentences what the thing is.
	About string
	// Needs lists what must exist first.
	Needs []string
	// Diagram draws what will be made, in at most 7 lines of 72 columns.
	Diagram string
}

// Term is a word with its plain definition.
type Term struct {
	Word       string `json:"term"`
	Definition string `json:"definition"`
}

// Part is one resource of a kind.
type Part struct {
	// Label names the part in LABEL:PATH and in the saved file.
	Label string
	Spec  *plan.Spec
	// Supporting parts ask only the fields that their Spec lists.
	Supporting bool
	// Optional parts stay out until a Question includes them.
	Optional bool
	// When, if set, leaves the part out of the result unless it holds. It sees
	// the derived values of earlier parts. A part read from a file always stays.
	When func(*Form) bool
	// Derived supplies the values that follow from other answers.
	Derived []Derived
}

// Derived is a value that the form supplies unless the person chose one.
type Derived struct {
	Path string
	// Value returns nil when there is nothing to derive it from yet.
	Value func(*Form) *value.Value
	// Shown keeps the field in the form, where the person may overrule it.
	Shown bool
	// Stays keeps the value that a file has, where it would otherwise follow a change to the answers.
	Stays bool
}

// Question is a choice that no single field stands for, such as a cache's size
// in gigabytes. It keeps no answer of its own: it is a view of the fields and
// parts, so a saved file needs nothing more to reopen.
type Question struct {
	// Key names it in --set and in presets. It is one word that is no top-level ARM key.
	Key     string
	Label   string
	Help    string
	Link    string
	Section string
	// After is the LABEL:PATH or question that it follows. Empty puts it first in its section.
	After string
	// When, if set, hides the question unless it holds.
	When    func(*Form) bool
	Choices func(*Form) []plan.Choice
	// Read, if set, returns the Value of the choice that typed text means. Without it the text must name one.
	Read func(f *Form, text string) (string, error)
	// Get returns the Value of the current choice, or "".
	Get func(*Form) string
	// Set makes the fields and parts agree with the Value of one of the choices.
	Set func(f *Form, choice string)
}

// Preset is a starting set of answers. Presets stack in the order given.
type Preset struct {
	Name string `json:"name"`
	// Description is one line, at most 60 characters.
	Description string `json:"description"`
	// Set holds the answers that define the preset, written as for --set. A
	// later preset overrules an earlier one, but adds to its lists and maps.
	Set []string `json:"set,omitempty"`
	// Suggest holds answers that yield to any preset's Set, and to an earlier
	// preset's Suggest: spot suggests a VM size, which must not replace gpu's.
	Suggest []string `json:"suggest,omitempty"`
	// Ask lists the essential questions, as LABEL:PATH or a Question's key. The
	// main resource's name and address are always asked first.
	Ask []string `json:"ask,omitempty"`
	// Notes holds a team's remarks on fields, by LABEL:PATH.
	Notes map[string]string `json:"notes,omitempty"`
	// Source is the file of a team's preset. It is empty for a built-in one.
	Source string `json:"source,omitempty"`
}

// Main returns the part that a bare PATH means.
func (k *Kind) Main() *Part { return &k.Parts[0] }

// part returns the index of the part with a label, or -1.
func (k *Kind) part(label string) int {
	return slices.IndexFunc(k.Parts, func(p Part) bool { return strings.EqualFold(p.Label, label) })
}

func (k *Kind) labels() []string {
	labels := make([]string, len(k.Parts))
	for i, part := range k.Parts {
		labels[i] = part.Label
	}
	return labels
}

// mustPart is part, for a label written in the source.
func (k *Kind) mustPart(label string) int {
	part := k.part(label)
	if part < 0 {
		panic("forms: " + k.Name + " has no part " + label)
	}
	return part
}

// labelFor returns the label that a part's resource would like in a document.
func (k *Kind) labelFor(part int) string {
	if p := k.Parts[part]; p.Spec.Fields == nil {
		return strings.TrimSuffix(document.LastLevel(p.Spec.Type), "s")
	}
	return k.Parts[part].Label
}

func (k *Kind) question(key string) *Question {
	for i := range k.Questions {
		if strings.EqualFold(k.Questions[i].Key, key) {
			return &k.Questions[i]
		}
	}
	return nil
}
