package document

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/value"
)

// This file splices what is not laid out with an entry to a line: scalars, and collections in brackets, as all of JSON is.

// inPlace returns lines from to end with only the text of the value old replaced.
func (s *splicer) inPlace(old, changed *yaml.Node, from, end int) ([]string, bool) {
	if old.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 || isEmpty(old) {
		return nil, false
	}
	lines, base := strings.Join(s.lines[from:end], ""), s.text.LineStart(from)
	start, stop := s.start(old)-base, s.end(old)-base
	if start < 0 || stop < start || stop > len(lines) {
		return nil, false
	}
	if changed.Kind == yaml.ScalarNode && !s.isJSON {
		return []string{lines[:start] + s.oneLine(asNew(changed)) + lines[stop:]}, true
	}
	return []string{lines[:start] + s.flow(old, changed, "") + lines[stop:]}, true
}

// flow returns the text for changed, in the place of old. lineBreak is what
// starts a line among its neighbours, or "" if they share one.
func (s *splicer) flow(old, changed *yaml.Node, lineBreak string) string {
	switch {
	case sameTree(old, changed):
		return s.between(s.start(old), s.end(old))
	case changed.Line == 0 || len(changed.Content) == 0 || len(old.Content) == 0 || !s.isBracketed(old):
		return s.fresh(changed, lineBreak)
	}
	entries, places := entriesOf(old), map[value.Pos]int{}
	for i, nodes := range entries {
		places[value.StartOf(nodes[0])] = i
	}
	last := len(entries) - 1
	opening := s.between(s.start(old), s.start(entries[0][0]))
	lineBreak = lastBreak(opening)
	usualGap := "," + cmp.Or(lineBreak, " ")
	if last > 0 {
		gap := s.between(s.entryEnd(entries[last-1]), s.start(entries[last][0]))
		lineBreak = lastBreak(gap)
		if lineBreak == "" {
			usualGap = gap
		} else {
			usualGap = "," + lineBreak
		}
	}

	var out strings.Builder
	gap := opening
	for _, nodes := range entriesOf(changed) {
		out.WriteString(gap)
		place, kept := places[value.StartOf(nodes[0])]
		gap = usualGap
		if !kept {
			out.WriteString(s.freshEntry(nodes, lineBreak))
			continue
		}
		out.WriteString(s.flowEntry(entries[place], nodes, lineBreak))
		if place < last {
			gap = s.between(s.entryEnd(entries[place]), s.start(entries[place+1][0]))
		}
	}
	return out.String() + s.between(s.entryEnd(entries[last]), s.end(old))
}

// flowEntry returns the text of an entry that was in the file, and now holds changed.
func (s *splicer) flowEntry(old, changed []*yaml.Node, lineBreak string) string {
	was, now := old[len(old)-1], changed[len(changed)-1]
	switch {
	case sameTree(was, now):
		return s.between(s.start(old[0]), s.entryEnd(old))
	case isEmpty(was):
		return s.freshEntry(changed, lineBreak)
	}
	return s.between(s.start(old[0]), s.start(was)) + s.flow(was, now, lineBreak)
}

// lastBreak returns the last line break of a gap with the indentation after it, or "".
func lastBreak(gap string) string {
	at := strings.LastIndex(gap, "\n")
	if at < 0 {
		return ""
	}
	if strings.HasSuffix(gap[:at], "\r") {
		at--
	}
	return strings.TrimSuffix(gap[at:], strings.TrimLeft(gap[at:], "\r\n\t "))
}

func (s *splicer) freshEntry(nodes []*yaml.Node, lineBreak string) string {
	if len(nodes) == 1 {
		return s.fresh(nodes[0], lineBreak)
	}
	return s.fresh(nodes[0], "") + ": " + s.fresh(nodes[1], lineBreak)
}

// fresh writes a node anew, for a place inside brackets.
func (s *splicer) fresh(node *yaml.Node, lineBreak string) string {
	list := s.oneLine(&yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: []*yaml.Node{untagMerges(asNew(node))}})
	if !s.isJSON {
		return strings.TrimSuffix(strings.TrimPrefix(list, "["), "]")
	}
	read, err := value.ParseYAML([]byte(list))
	if err != nil {
		s.err = err
		return ""
	}
	if lineBreak == "" {
		return string(read[0].Items[0].JSON())
	}
	var out bytes.Buffer
	_ = json.Indent(&out, read[0].Items[0].JSON(), "", s.indentUnit()) // JSON writes only valid text
	return strings.ReplaceAll(out.String(), "\n", lineBreak)
}

// indentUnit returns the indentation of the first line that has one.
func (s *splicer) indentUnit() string {
	for _, line := range s.lines {
		if rest := strings.TrimLeft(line, " \t"); len(rest) < len(line) {
			return strings.TrimSuffix(line, rest)
		}
	}
	return ""
}

func (s *splicer) oneLine(node *yaml.Node) string {
	text, err := value.EncodeYAML(node)
	if err != nil {
		s.err = err
	}
	return strings.TrimSuffix(string(text), "\n")
}
