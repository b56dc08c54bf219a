package value

import (
	"bytes"
	"sort"
	"unicode/utf8"
)

// Pos is a place in a text. Lines and columns count from 1, and a column counts characters.
type Pos struct{ Line, Column int32 }

// Source is a text that values were read from.
type Source struct {
	// Name is the file's path as the person gave it.
	Name string
}

// Range is the stretch of a text that holds a value, from Start up to but not
// including End. A member of an object starts at its key. The zero Range
// belongs to a value that was not read from a text.
type Range struct {
	// Source is nil where the text has no name, as for a reply from Azure.
	Source     *Source
	Start, End Pos
}

// Line returns the line on which the range starts, or 0 for the zero Range.
func (r Range) Line() int { return int(r.Start.Line) }

// File returns the name of the range's source, or "".
func (r Range) File() string {
	if r.Source == nil {
		return ""
	}
	return r.Source.Name
}

// Line returns the line on which v starts, or 0 if it was not read from a text.
func (v *Value) Line() int { return v.Range.Line() }

// Text converts between the positions and the byte offsets of one text.
type Text struct {
	Bytes []byte
	// starts holds the offset of each line.
	starts []int
	// last is the latest position that was converted. Going on from it keeps the cost linear on a long line.
	last       Pos
	lastOffset int
}

// NewYAMLText indexes a text whose lines end as YAML's do, which takes in a lone CR and Unicode's own line breaks.
func NewYAMLText(data []byte) *Text {
	t := &Text{Bytes: data, starts: []int{0}}
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		i += size
		if r == '\n' || r == '\r' && !bytes.HasPrefix(data[i:], []byte("\n")) || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			t.starts = append(t.starts, i)
		}
	}
	return t
}

// Lines returns the number of lines. A text that ends in a line break has an empty line after it.
func (t *Text) Lines() int { return len(t.starts) }

// LineStart returns the offset of a line, counted from 0. Past the last line it returns the end of the text.
func (t *Text) LineStart(line int) int {
	if line >= len(t.starts) {
		return len(t.Bytes)
	}
	return t.starts[line]
}

// Offset returns the byte offset of a position.
func (t *Text) Offset(p Pos) int {
	if p.Line != t.last.Line {
		t.last, t.lastOffset = Pos{p.Line, 1}, t.LineStart(int(p.Line)-1)
	}
	for ; t.last.Column > p.Column; t.last.Column-- {
		_, size := utf8.DecodeLastRune(t.Bytes[:t.lastOffset])
		t.lastOffset -= size
	}
	for ; t.last.Column < p.Column && t.lastOffset < len(t.Bytes); t.last.Column++ {
		_, size := utf8.DecodeRune(t.Bytes[t.lastOffset:])
		t.lastOffset += size
	}
	return t.lastOffset
}

// Pos returns the position of a byte offset.
func (t *Text) Pos(offset int) Pos {
	line := sort.SearchInts(t.starts, offset+1)
	if int32(line) != t.last.Line || offset < t.lastOffset {
		t.last, t.lastOffset = Pos{int32(line), 1}, t.starts[line-1]
	}
	t.last.Column += int32(utf8.RuneCount(t.Bytes[t.lastOffset:offset]))
	t.lastOffset = offset
	return t.last
}
