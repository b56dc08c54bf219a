// Package source holds what the readers of other tools' languages share. A
// Reader turns a file or a folder into a Source: a document, and a Dialect in
// which to talk about it. render/readers lists them.
//
// A reader gives each value the Range at which the person would change it, and
// the origin value.Read. What it cannot work out is a value.Expr, whose text
// is the source's own expression; no finding depends on one.
package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/words"
)

// Use is what a command does with a source. Uses combine with |.
type Use uint8

// The uses. No Reader has Create: a source is deployed by its own tool.
const (
	Check Use = 1 << iota
	Export
	Diff
	Copy
	Edit
	Create
)

// Input is a file or a folder, and what the command line adds to it.
type Input struct {
	// Path is as the person gave it, and "-" for standard input.
	Path  string
	IsDir bool
	// Text is the file's content in UTF-8, with no byte order mark. It is nil for a folder.
	Text  []byte
	Types *plan.Types
	Use   Use
	Options
}

// Options are the flags that bear on reading.
type Options struct {
	// VarFiles are Terraform's variable files, and Parameters a template's parameter file.
	VarFiles   []string
	Parameters string
	// Subscription and ResourceGroup become the document's own once it is read. A reader
	// needs them only to work out values, and to know that a group is not unknown.
	Subscription, ResourceGroup string
}

// Reader reads one language.
type Reader struct {
	// Language completes "FILE is …": Terraform, an ARM template.
	Language string
	// Tool is the command that deploys such a source.
	Tool string
	Uses Use
	// TakesVarFiles and TakesParameters say which of the Options it reads.
	TakesVarFiles, TakesParameters bool
	// Targets names the export targets in which its expressions keep their meaning.
	Targets []string
	// LiftHint says how to lift a rule in this language. It completes "If a rule is out of date, …".
	LiftHint string
	// Claims reports whether the input is in this language. It is asked about every file, so it must be quick.
	Claims func(Input) bool
	// Read returns the input's resources. An error names its file and line, as files.Locate does.
	Read func(Input) (*Source, error)
}

// Source is what was read from one file or folder.
type Source struct {
	// Document may have no resources. Their labels are unique.
	Document *document.Document
	// Dialect is nil for azwiz's own format and for ARM resource documents.
	Dialect Dialect
	// PassedOver counts, by the source's name for their type, the resources that are not in the document.
	PassedOver map[string]int
	// Findings are the reader's own, already in its language, such as an argument that does not exist. Their At is nil.
	Findings plan.Findings
	// Notes say what else was not read, such as a remote module, and how to have it checked.
	Notes []string
	// Undecided holds the labels of the resources that stand for any number, or none, each with the reason as Place writes it.
	// No export takes them, and they are not compared.
	Undecided map[string]string
	// Dropped lists, as Place writes them, what the source sets that is in no resource of the document, so that an export would lose it.
	Dropped []string
	// PlaceBound, if set, reports whether the text of an unknown means nothing outside the module or the loop that it stands in.
	PlaceBound func(text string) bool

	// Path and Reader are filled in by render/readers. Reader is nil where Dialect is.
	Path   string
	Reader *Reader

	settings map[*plan.Model]settingIndex
	words    map[string][]sentenceWord
}

// PassOver counts a resource of a type that azwiz does not read.
func (s *Source) PassOver(resourceType string) {
	if s.PassedOver == nil {
		s.PassedOver = map[string]int{}
	}
	s.PassedOver[resourceType]++
}

func (s *Source) passedOverCount() int {
	total := 0
	for _, count := range s.PassedOver {
		total += count
	}
	return total
}

// Summary says how much was read: "read 3 resources, and passed over 2 of other types (random_id, tls_private_key)".
func (s *Source) Summary() string {
	text := "read " + english.Plural(len(s.Document.Resources), "resource", "")
	if len(s.Document.Resources) == 0 {
		text = "found no resource that azwiz knows"
	}
	if len(s.PassedOver) == 0 {
		return text
	}
	const mostNamed = 3
	types := slices.Sorted(maps.Keys(s.PassedOver))
	if len(types) > mostNamed {
		types = append(types[:mostNamed], "…")
	}
	kinds := english.PluralWord(len(s.PassedOver), "another type", "other types")
	return fmt.Sprintf("%s, and passed over %d of %s (%s)", text, s.passedOverCount(), kinds, strings.Join(types, ", "))
}

// Coverage says how much of a source was read.
type Coverage struct {
	File       string   `json:"file"`
	Read       int      `json:"read"`
	PassedOver int      `json:"passedOver"`
	Notes      []string `json:"notes,omitempty"`
	Summary    string   `json:"-"`
}

// Coverage returns how much of the source was read.
func (s *Source) Coverage() Coverage {
	return Coverage{File: s.Path, Read: len(s.Document.Resources), PassedOver: s.passedOverCount(), Notes: s.Notes, Summary: s.Summary()}
}

// UnusedFlags names the options that were given and that the source's language has no use for.
func (s *Source) UnusedFlags(given Options) []string {
	var flags []string
	if len(given.VarFiles) > 0 && (s.Reader == nil || !s.Reader.TakesVarFiles) {
		flags = append(flags, "--var-file")
	}
	if given.Parameters != "" && (s.Reader == nil || !s.Reader.TakesParameters) {
		flags = append(flags, "--parameters")
	}
	return flags
}

// Refuses returns why a source in the reader's language cannot be used so, or nil.
func (r *Reader) Refuses(use Use) error {
	if r.Uses&use != 0 {
		return nil
	}
	if use == Create {
		return fmt.Errorf("this is %s, which its own tool deploys; use `%s`, or make an azwiz file of it with `azwiz export --to yaml`", r.Language, r.Tool)
	}
	var commands []string
	names := map[Use]string{Check: "check", Export: "export", Diff: "diff", Copy: "new --from", Edit: "edit"}
	for _, other := range slices.Sorted(maps.Keys(names)) {
		if r.Uses&other != 0 {
			commands = append(commands, "`"+names[other]+"`")
		}
	}
	return fmt.Errorf("this is %s, which this command does not take; use %s, or make an azwiz file of it with `azwiz export --to yaml`", r.Language, words.JoinOr(commands))
}
