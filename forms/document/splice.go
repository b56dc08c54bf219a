package document

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/value"
)

// splice writes only the entries that have changed, and copies all else from the text.
func splice(text []byte, old, changed []*yaml.Node) ([]byte, error) {
	s := newSplicer(text)
	var out strings.Builder
	done := 0
	for i, document := range old {
		end := len(s.lines)
		if i+1 < len(old) {
			end = old[i+1].Content[0].Line - 1
		}
		if end < done || end > len(s.lines) {
			return nil, ErrNotRewritable
		}
		lines, ok := s.document(document.Content[0], changed[i].Content[0], done, end)
		if !ok {
			return nil, ErrNotRewritable
		}
		out.WriteString(strings.Join(lines, ""))
		done = end
	}
	return []byte(strings.TrimSuffix(out.String(), s.added)), s.err
}

type splicer struct {
	text *value.Text
	// lines holds the text's lines with their own endings.
	lines []string
	// added is the ending that was given to a last line without one.
	added string
	// isJSON says that new values must be written as JSON.
	isJSON bool
	err    error
}

func newSplicer(text []byte) *splicer {
	s := &splicer{text: value.NewYAMLText(text), isJSON: meantAsJSON(text)}
	for i := range s.text.Lines() {
		if line := text[s.text.LineStart(i):s.text.LineStart(i+1)]; len(line) > 0 {
			s.lines = append(s.lines, string(line))
		}
	}
	if last := len(s.lines) - 1; last == s.text.Lines()-1 {
		s.added = s.endingOf(max(last-1, 0))
		s.lines[last] += s.added
	}
	return s
}

// endingOf returns the line ending for text that is written beside a line.
func (s *splicer) endingOf(line int) string {
	if strings.HasSuffix(s.lines[line], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// document returns lines from to end, which hold one document of the text. A document with no resource left goes.
func (s *splicer) document(old, changed *yaml.Node, from, end int) ([]string, bool) {
	if list := entryOf(changed, "resources"); list != nil && len(list.Content) == 0 {
		return s.lines[s.leadOf(end, from):end], true
	}
	if isBlock(old) {
		return s.block(old, changed, from, end)
	}
	return s.inPlace(old, changed, from, end)
}

// entry is a key and its value, or an item of a list.
type entry struct {
	nodes []*yaml.Node
	// It has lines start to end. The comments and blank lines before it begin at lead.
	lead, start, end int
	column           int
}

func (e entry) value() *yaml.Node { return e.nodes[len(e.nodes)-1] }

func (e entry) isItem() bool { return len(e.nodes) == 1 }

func entriesOf(node *yaml.Node) [][]*yaml.Node {
	if node.Kind == yaml.MappingNode {
		return slices.Collect(slices.Chunk(node.Content, 2))
	}
	return slices.Collect(slices.Chunk(node.Content, 1))
}

func isBlock(node *yaml.Node) bool { return len(node.Content) > 0 && node.Style&yaml.FlowStyle == 0 }

// block returns lines from to end, in which the collection old stands, with changed in its place.
// It fails if either is not laid out with an entry to a line.
func (s *splicer) block(old, changed *yaml.Node, from, end int) ([]string, bool) {
	if !isBlock(old) || !isBlock(changed) || changed.Line == 0 {
		return nil, false
	}
	entries := s.locate(old, from, end)
	if entries == nil {
		return nil, false
	}
	places := make(map[int]int, len(entries))
	for i, e := range entries {
		places[e.nodes[0].Line] = i
	}
	out := slices.Clone(s.lines[from:entries[0].lead])
	next := 0
	// The comments of a removed item go with it. Those of a key may be about more, and stay.
	skipTo := func(place int) {
		for ; next < place; next++ {
			if e := entries[next]; !e.isItem() {
				out = append(out, s.lines[e.lead:e.start]...)
			}
		}
	}
	for _, nodes := range entriesOf(changed) {
		place, kept := places[nodes[0].Line]
		if !kept || place < next {
			out = append(out, s.encode(nodes, entries[0].column, entries[max(next-1, 0)].start)...)
			continue
		}
		skipTo(place)
		e := entries[place]
		out = append(out, s.lines[e.lead:e.start]...)
		out = append(out, s.entry(e, nodes)...)
		next = place + 1
	}
	skipTo(len(entries))
	return append(out, s.lines[entries[len(entries)-1].end:end]...), true
}

// locate finds the lines of each entry of a collection that stands between from and end.
func (s *splicer) locate(node *yaml.Node, from, end int) []entry {
	var entries []entry
	floor := from
	for _, nodes := range entriesOf(node) {
		e := entry{nodes: nodes, start: nodes[0].Line - 1, column: nodes[0].Column - 1}
		if e.start >= end {
			return nil
		}
		// An item may begin on a line below its dash.
		for e.isItem() && e.start >= floor && !strings.HasPrefix(strings.TrimLeft(s.lines[e.start], " "), "-") {
			e.start--
		}
		if e.start < floor {
			return nil
		}
		if e.isItem() {
			e.column = strings.Index(s.lines[e.start], "-")
		}
		e.lead, floor = s.leadOf(e.start, floor), e.start+1
		if len(entries) > 0 {
			entries[len(entries)-1].end = e.lead
		}
		entries = append(entries, e)
	}
	entries[len(entries)-1].end = s.leadOf(end, floor)
	return entries
}

// leadOf goes back from a line over those that hold no value, but not past floor.
func (s *splicer) leadOf(line, floor int) int {
	for ; line > floor; line-- {
		text := s.lines[line-1]
		marker := strings.HasPrefix(text, "---") || strings.HasPrefix(text, "...")
		text = strings.TrimSpace(text)
		if text != "" && text[0] != '#' && !marker {
			break
		}
	}
	return line
}

// entry returns the lines of an entry that was in the file, and now holds nodes.
func (s *splicer) entry(e entry, nodes []*yaml.Node) []string {
	if slices.EqualFunc(e.nodes, nodes, sameTree) {
		return s.lines[e.start:e.end]
	}
	if !e.isItem() && e.nodes[0].Value != nodes[0].Value {
		return s.encode(nodes, e.column, e.start)
	}
	// The dash belongs to whichever key comes first afterwards.
	first := s.lines[e.start]
	if e.isItem() {
		s.lines[e.start] = first[:e.column] + " " + first[e.column+1:]
	}
	lines, ok := s.block(e.value(), nodes[len(nodes)-1], e.start, e.end)
	if !ok && !isBlock(e.value()) && !isBlock(nodes[len(nodes)-1]) {
		lines, ok = s.inPlace(e.value(), nodes[len(nodes)-1], e.start, e.end)
	}
	s.lines[e.start] = first
	switch indent := strings.Repeat(" ", e.column); {
	case !ok:
		return s.encode(nodes, e.column, e.start)
	case e.isItem() && strings.HasPrefix(lines[0], indent+" "):
		lines[0] = indent + "-" + lines[0][e.column+1:]
	case e.isItem():
		lines = slices.Insert(lines, 0, indent+"-"+s.endingOf(e.start))
	}
	return lines
}

// encode writes an entry afresh, at a column, beside a line.
func (s *splicer) encode(nodes []*yaml.Node, column, beside int) []string {
	holder := &yaml.Node{Kind: yaml.MappingNode}
	if len(nodes) == 1 {
		holder.Kind = yaml.SequenceNode
	}
	for _, node := range nodes {
		// The comments above and below are copied with the lines around it.
		own := untagMerges(copyTree(node))
		own.HeadComment, own.FootComment = "", ""
		holder.Content = append(holder.Content, own)
	}
	text, err := value.EncodeYAML(holder)
	if err != nil {
		s.err = err
	}
	var lines []string
	for line := range strings.Lines(string(text)) {
		lines = append(lines, strings.Repeat(" ", column)+strings.TrimSuffix(line, "\n")+s.endingOf(beside))
	}
	return lines
}
