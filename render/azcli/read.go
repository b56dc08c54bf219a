package azcli

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/files"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/source"
)

// Reader returns the reader of shell scripts that add node pools.
func Reader() *source.Reader {
	return &source.Reader{
		Language: "a shell script", Tool: "bash", Uses: source.Check | source.Export | source.Copy,
		LiftHint: "write `# " + source.AllowMarker + " RULE` above the command",
		Claims:   claims, Read: read,
	}
}

var (
	commandLine = lazyRegexp(`(?m)^[^#\n]*\baz(\.cmd)?[\s\\]+aks[\s\\]+nodepool[\s\\]+add\b`)
	// documentKey matches a key that starts an azwiz file, an ARM resource or a template.
	documentKey = lazyRegexp(`(?im)^[\s\[{-]*["']?(azwiz|id|resources)["']?\s*:`)
)

func claims(in source.Input) bool {
	switch strings.ToLower(filepath.Ext(in.Path)) {
	case ".sh", ".bash", ".azcli":
		return !in.IsDir
	case ".yaml", ".yml", ".json":
		return false
	}
	if !bytes.Contains(in.Text, []byte("nodepool")) {
		return false
	}
	// A document may quote the command, and a transcript may show a document after it.
	command := commandLine().FindIndex(in.Text)
	return command != nil && !documentKey().Match(in.Text[:command[1]])
}

// reading is one script being turned into a document.
type reading struct {
	*source.Source
	in    source.Input
	table *table
	// labels counts the pools by name.
	labels map[string]int
}

func read(in source.Input) (*source.Source, error) {
	if err := cmp.Or(document.CheckUTF8(in.Text), document.CheckLineEnds(in.Text)); err != nil {
		return nil, files.Locate(in.Path, err)
	}
	script, looseEnds := asScript(in.Text)
	followed, err := follow(&value.Source{Name: in.Path}, in.Text, script)
	if err != nil {
		return nil, files.Locate(in.Path, err)
	}
	r := &reading{Source: &source.Source{Document: &document.Document{}}, in: in, table: newTable(in.Types), labels: map[string]int{}}
	r.Dialect = dialect{r.table}
	for _, title := range followed.others {
		r.PassOver(title)
	}
	for _, c := range followed.calls {
		if err := r.addPool(c, looseEnds); err != nil {
			return nil, err
		}
	}
	r.Document.Hoist()
	return r.Source, nil
}

func (r *reading) addPool(c call, looseEnds []int) error {
	a := parseArguments(r.table, c.arguments)
	if _, asksForHelp := a.given[r.table.byName[helpFlag]]; asksForHelp {
		r.PassOver(commandName + " " + helpFlag)
		return nil
	}
	pool, err := r.pool(a, c.at)
	if err != nil {
		return err
	}
	pool.Label, pool.Allow = r.label(pool), c.allowed
	r.Document.Resources = append(r.Document.Resources, pool)

	onLine := func(line int) word {
		return word{at: value.Range{Source: c.at.Source, Start: value.Pos{Line: int32(line)}}}
	}
	if c.cutAt > 0 {
		a.report(plan.Error, ruleSyntax, onLine(c.cutAt), "", "End the line with a backslash.", "The command ends here, so az does not get the flags on the next line.")
	}
	if i, _ := slices.BinarySearch(looseEnds, c.at.Line()); i < len(looseEnds) && looseEnds[i] < int(c.at.End.Line) {
		a.report(plan.Warning, ruleSyntax, onLine(looseEnds[i]), "", "Remove the space.", "A space follows the character that continues the line, so a shell ends the command there.")
	}
	for _, f := range a.findings {
		f.Resource = pool.Label
		if !slices.Contains(c.allowed, f.Rule) {
			r.Findings = append(r.Findings, f)
		}
	}
	if a.open != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("line %d: %s may hold more flags, so every setting that the command lacks is unknown", a.open.at.Line(), a.open.quoted()))
	}
	return nil
}

func (r *reading) label(pool *document.Resource) string {
	name := cmp.Or(pool.Name(), "pool")
	r.labels[name]++
	if count := r.labels[name]; count > 1 {
		return fmt.Sprintf("%s#%d", name, count)
	}
	return name
}
