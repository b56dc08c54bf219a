package session

import (
	"fmt"
	"slices"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/forms/table"
	"azwiz/forms/value"
)

// Copies remembers which row of a table each form was made from.
type Copies map[*forms.Form]table.Row

// MakeEach is Make, once for each row of a table, whose cells come after the recipe's own answers. An error about a cell is a *value.SyntaxError.
func (s *Services) MakeEach(open *Session, recipe Recipe, rows []table.Row) (*Session, Copies, []string, error) {
	copies, notes := Copies{}, []string{}
	// Where a row names no region or parent, that of the row before is no answer.
	recipe.Apart = open == nil
	for _, row := range rows {
		own := recipe
		own.Prefill = func(form *forms.Form) error {
			if err := recipe.Prefill(form); err != nil {
				return err
			}
			// The row's forms are the newest: its own, and the copies of what belongs to the original.
			all := form.Workspace.Forms()
			for _, member := range all[slices.Index(all, form):] {
				copies[member] = row
			}
			return assignRow(form, row)
		}
		made, noted, err := s.Make(open, own)
		if err != nil {
			return nil, nil, nil, err
		}
		open, notes = made, append(notes, slices.DeleteFunc(noted, func(note string) bool { return slices.Contains(notes, note) })...)
	}
	return open, copies, notes, nil
}

func assignRow(form *forms.Form, row table.Row) error {
	headings := map[string]string{}
	for _, cell := range row.Cells {
		key, err := form.Resolve(cell.Heading)
		if other, taken := headings[key]; err == nil && taken {
			err = fmt.Errorf("the column %s is for the same setting", other)
		} else if err == nil {
			headings[key], err = cell.Heading, form.Assign(key+"="+cell.Text)
		}
		if err != nil {
			return value.Errorf(row.Line, "%s: %v", row.Place(cell.Heading), err)
		}
	}
	return nil
}

// Place gives each finding about a copy its row in the table at a path, and its column if one answers it.
func (c Copies) Place(w *forms.Workspace, path string, findings plan.Findings) {
	for i, f := range findings {
		form, key := w.Locate(f.At)
		row, copied := c[form]
		if !copied {
			continue
		}
		heading := ""
		for _, cell := range row.Cells {
			if answered, err := form.Resolve(cell.Heading); err == nil && (forms.Row{Key: answered}).Covers(key) {
				heading = cell.Heading
			}
		}
		findings[i].File, findings[i].Line, findings[i].Message = path, row.Line, "In "+row.Place(heading)+": "+f.Message
	}
}
