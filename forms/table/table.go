// Package table reads a table of answers as a spreadsheet saves it: one row for each resource, under headings that are what --set takes.
package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/value"
)

// MostRows bounds a table. A row can make a dozen resources, and a file has its own limit.
const MostRows = 1000

// Row is the answers for one resource.
type Row struct {
	// Line is where it starts in the file. It is the spreadsheet's row number, unless a cell above has a line break.
	Line int
	// Cells holds those that are not empty.
	Cells []Cell
}

// Cell is one answer.
type Cell struct{ Heading, Text string }

// Read returns the rows under a table's headings. It passes over empty rows and columns. An error is a *value.SyntaxError.
func Read(text []byte) ([]Row, error) {
	if err := document.CheckUTF8(text); err != nil {
		return nil, err
	}
	// Excel for the Mac can end lines with a carriage return alone.
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	records, err := readRecords(string(text))
	if err != nil {
		return nil, err
	}
	if len(records) < 2 {
		return nil, value.Errorf(1, "the table needs a row of headings, such as name,location, and a row for each resource")
	}
	headings := records[0].fields
	for i, heading := range headings {
		if heading != "" && slices.ContainsFunc(headings[:i], func(earlier string) bool { return strings.EqualFold(earlier, heading) }) {
			return nil, value.Errorf(records[0].line, "two columns have the heading %q", heading)
		}
	}
	var rows []Row
	for _, record := range records[1:] {
		row := Row{Line: record.line}
		for i, field := range record.fields {
			switch {
			case field == "":
			case i >= len(headings) || headings[i] == "":
				return nil, value.Errorf(record.line, "row %d, column %d has a value but no heading; the first row must be the headings, and a value with the separator in it needs quotes", record.line, i+1)
			default:
				row.Cells = append(row.Cells, Cell{headings[i], field})
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

type record struct {
	line   int
	fields []string
}

// readRecords returns the records that are not empty, with no space around their fields.
func readRecords(text string) ([]record, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separatorOf(text), -1
	// With tabs, trimming would swallow empty cells.
	reader.TrimLeadingSpace = reader.Comma != '\t'
	var records []record
	for {
		fields, err := reader.Read()
		if malformed := new(csv.ParseError); errors.As(err, &malformed) {
			return nil, value.Errorf(malformed.StartLine, "%v; put the whole cell in quotes, and double each quote inside it", malformed.Err)
		} else if errors.Is(err, io.EOF) {
			return records, nil
		}
		for i := range fields {
			fields[i] = strings.TrimSpace(fields[i])
		}
		line, _ := reader.FieldPos(0)
		// Excel's sep= line only names the separator.
		if strings.Join(fields, "") == "" || len(records) == 0 && strings.EqualFold(fields[0], "sep=") {
			continue
		}
		records = append(records, record{line, fields})
		if len(records) > 1+MostRows {
			return nil, value.Errorf(line, "the table has more than %d rows; split it", MostRows)
		}
	}
}

// separatorOf returns the first comma, semicolon or tab on the line of the headings, none of which has one of its own.
func separatorOf(text string) rune {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if i := strings.IndexAny(line, ",;\t"); i >= 0 {
			return rune(line[i])
		}
		break
	}
	// A table of one column has none, so a comma in a cell is the cell's own.
	return ';'
}

// Place names a cell for people. With no heading it names the row.
func (r Row) Place(heading string) string {
	if heading == "" {
		return fmt.Sprintf("row %d", r.Line)
	}
	return fmt.Sprintf("row %d, column %s", r.Line, heading)
}
