package forms

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"azwiz/forms/dated"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
)

// Shape says which editor a row needs.
type Shape uint8

// The shapes. The last three open as a page of their own rows.
const (
	ShapeText Shape = iota
	ShapeNumber
	ShapeToggle
	ShapeChoice
	ShapeFree // any YAML or JSON value
	ShapeList
	ShapeMap
	ShapeGroup // an item of a list or map, or an object that opens on demand
)

// Opens reports whether the shape is a page of rows.
func (s Shape) Opens() bool { return s >= ShapeList }

// Row is one line of the form.
type Row struct {
	// Key is LABEL:PATH, or a Question's key.
	Key     string
	Section string
	// Group heads the row and its neighbours. It may be empty.
	Group string
	Label string
	Shape Shape
	Field *plan.Field
	// Node is the row's place in the result. It is nil for a Question.
	Node *plan.Node
	// Value is the answer, even if it is left out of the result, or else the derived value.
	Value   *value.Value
	Derived bool
	// Unmet is the condition that keeps the row from applying, or nil.
	Unmet *plan.Condition

	question *Question
	slot     *slot
	// asked is set where an empty answer stands in until the person gives one. See Form.Ask.
	asked bool
}

// Visible reports whether the row belongs on screen: it applies, or it has an answer.
func (r Row) Visible() bool { return r.Unmet == nil || r.Value != nil }

// LeftOut reports whether the row has an answer that is not in the result.
func (r Row) LeftOut() bool {
	// The result has the subscription and the group at its top, not in the resource.
	return r.Node != nil && r.Value != nil && !r.Node.IsSet() && !slices.Contains(sharedKeys, r.Key)
}

// Help returns our help for the row, or else what an added schema says.
func (r Row) Help() string {
	if r.Node == nil {
		return r.Field.Help
	}
	return r.Node.Help()
}

// Shown returns the row's value with secrets masked.
func (r Row) Shown() *value.Value {
	if r.Node == nil {
		return r.Value
	}
	return r.Node.Holding(r.Value).Masked()
}

// Covers reports whether key is the row's own or lies below it.
func (r Row) Covers(key string) bool { return keyCovers(r.Key, key) }

func keyCovers(outer, inner string) bool {
	rest, below := strings.CutPrefix(inner, outer)
	return below && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Choices returns what may be chosen for a row, or for its items.
func (f *Form) Choices(row Row) []plan.Choice {
	switch {
	case row.question != nil:
		return row.question.Choices(f)
	case row.Shape == ShapeToggle:
		return []plan.Choice{{Value: "true", Title: "on"}, {Value: "false", Title: "off"}}
	}
	return row.Node.Choices()
}

// Sections returns the names of the sections that have a visible row, in order.
func (f *Form) Sections() []string {
	var sections []string
	for _, row := range f.Rows() {
		if row.Visible() && !slices.Contains(sections, row.Section) {
			sections = append(sections, row.Section)
		}
	}
	return sections
}

// Rows returns every row of the form in order, those that do not apply included.
func (f *Form) Rows() []Row {
	if f.Plan(); f.rows != nil {
		return f.rows
	}
	var rows []Row
	for _, s := range f.slots {
		if s.result == nil {
			continue
		}
		for _, n := range f.offeredRoot(s).Leaves(false) {
			if row := f.row(s, n); f.asks(s, row) {
				rows = append(rows, row)
			}
		}
	}
	for i := range f.Kind.Questions {
		rows = f.withQuestion(rows, &f.Kind.Questions[i])
	}
	for _, section := range f.Kind.SectionsOf(rows) {
		for _, row := range rows {
			if row.Section == section {
				f.rows = append(f.rows, row)
			}
		}
	}
	return f.rows
}

// SectionsOf returns the sections that the rows are in, in the kind's order.
func (k *Kind) SectionsOf(rows []Row) []string {
	var sections []string
	for _, row := range rows {
		if !slices.Contains(sections, row.Section) {
			sections = append(sections, row.Section)
		}
	}
	rank := func(section string) int { return slices.Index(append(slices.Clip(k.Sections), section), section) }
	slices.SortStableFunc(sections, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return sections
}

// offeredRoot returns a part's result, seen through every field that it could move to.
func (f *Form) offeredRoot(s *slot) *plan.Node {
	return f.resultOf(s).RootIn(s.model.Offered())
}

func (f *Form) row(s *slot, n *plan.Node) Row { return f.answeredRow(s, n, s.answers.Get(n.Path())) }

func (f *Form) answeredRow(s *slot, n *plan.Node, answer *value.Value) Row {
	row := Row{
		Key: f.key(s, n.Path()), Section: n.Section(), Group: n.Group(), Label: n.Label(), Shape: shapeOf(n),
		Field: n.Field(), Node: n, Value: answer, Unmet: n.Unmet(), slot: s,
	}
	if row.Value == nil && n.IsSet() {
		row.Value, row.Derived = n.Value(), true
	}
	if answer.Is(value.String) && answer.Text == "" && row.Field.Required {
		row.Value, row.asked = nil, true
	}
	return row
}

// asks reports whether the form has a row at all. Plumbing has none, unless a file set it.
func (f *Form) asks(s *slot, row Row) bool {
	n, answered := row.Node, row.Value != nil && !row.Derived || row.asked
	key := n.Path().String()
	if i := slices.IndexFunc(s.part.Derived, func(d Derived) bool { return keyCovers(d.Path, key) || keyCovers(key, d.Path) }); i >= 0 {
		if slices.ContainsFunc(s.part.Derived, func(d Derived) bool { return d.Shown && (keyCovers(d.Path, key) || keyCovers(key, d.Path)) }) {
			return true
		}
		return answered || slices.Contains(s.omitted, s.part.Derived[i].Path) && s == f.main()
	}
	switch {
	case answered:
		return true
	case key == document.KeyNotSecret:
		return s.result.GuessesSecrets()
	case key == document.KeyParent:
		return s.model.HasParent() && s == f.main()
	case slices.Contains(sharedKeys, key):
		return s == f.main() && (key == document.KeySubscription || !s.result.Is(document.ResourceGroupType))
	case s.part.Supporting && !n.Described(), n.Field().State:
		return false
	}
	return !slices.ContainsFunc(n.Retirements(), func(r *dated.Retirement) bool { return r.InForce() && (r.Values == "" || r.Values == "true") })
}

func (f *Form) withQuestion(rows []Row, q *Question) []Row {
	if q.When != nil && !q.When(f) {
		return rows
	}
	row := Row{
		Key: q.Key, Section: q.Section, Label: q.Label, Shape: ShapeChoice, question: q,
		Field: &plan.Field{Label: q.Label, Help: q.Help, Link: q.Link, Closed: true},
	}
	if answer := q.Get(f); answer != "" {
		row.Value = value.NewString(answer)
	}
	after := slices.IndexFunc(rows, func(r Row) bool { return r.Key == q.After })
	if after >= 0 {
		row.Group = rows[after].Group
	}
	return slices.Insert(rows, after+1, row)
}

// Children returns the rows of the page that a list, a map or a group opens as.
func (f *Form) Children(row Row) []Row {
	var rows []Row
	switch row.Shape {
	case ShapeList:
		for i := range row.Value.Len() {
			if row.Value.Is(value.List) {
				item := f.row(row.slot, row.Node.Child(value.Index(i)))
				item.Label = cmp.Or(item.Value.Member(document.KeyName).Literal(), "#"+strconv.Itoa(i+1))
				rows = append(rows, item)
			}
		}
	case ShapeMap:
		if row.Value.Is(value.Object) {
			answers, results := row.slot.answers.Get(row.Node.Path()).ByKey(), row.Node.Value().ByKey()
			for _, member := range row.Value.Members {
				entry := f.answeredRow(row.slot, row.Node.ChildHolding(value.Key(member.Key), results[member.Key]), answers[member.Key])
				entry.Label = member.Key
				rows = append(rows, entry)
			}
		}
	case ShapeGroup:
		for _, n := range row.Node.Leaves(false) {
			if child := f.row(row.slot, n); child.Value != nil || f.asks(row.slot, child) {
				rows = append(rows, child)
			}
		}
		return rows
	default:
	}
	for i := range rows {
		rows[i].Group = ""
	}
	return rows
}

// Row returns the row for a key, which may be inside a list or a map, and need not exist yet.
func (f *Form) Row(key string) (Row, bool) {
	if i := slices.IndexFunc(f.Rows(), func(r Row) bool { return r.Key == key }); i >= 0 {
		return f.Rows()[i], true
	}
	s, text := f.split(key)
	path, err := value.ParsePath(text)
	if err != nil || s.result == nil {
		return Row{}, false
	}
	n := f.offeredRoot(s).Get(path)
	if n.Type() == nil {
		return Row{}, false
	}
	return f.row(s, n), true
}

// ChildKey returns the key one step below a row.
func (f *Form) ChildKey(row Row, step value.Step) string {
	return f.key(row.slot, row.Node.Path().Then(step))
}

// Trail returns the rows that lead to a key: the one in a section, then one
// for each page that opens on the way. It ends early where the key's item does not exist.
func (f *Form) Trail(key string) []Row {
	var trail []Row
	for rows := f.Rows(); ; {
		i := slices.IndexFunc(rows, func(r Row) bool { return r.Covers(key) })
		if i < 0 {
			// A finding may be about a whole object, which has no row of its own.
			if i = slices.IndexFunc(rows, func(r Row) bool { return keyCovers(key, r.Key) && r.Value != nil }); i < 0 {
				i = slices.IndexFunc(rows, func(r Row) bool { return keyCovers(key, r.Key) })
			}
			if i >= 0 {
				trail = append(trail, rows[i])
			}
			return trail
		}
		if trail = append(trail, rows[i]); rows[i].Key == key {
			return trail
		}
		rows = f.Children(rows[i])
	}
}

// Essentials returns the few rows that the applied presets ask, after the name and address.
func (f *Form) Essentials() []Row {
	keys := []string{document.KeyName, document.KeyParent, document.KeyResourceGroup, "location"}
	for _, preset := range f.Presets {
		keys = append(keys, preset.Ask...)
	}
	var rows []Row
	for i, key := range keys {
		trail := f.Trail(key)
		if len(trail) == 0 || slices.Contains(keys[:i], key) {
			continue
		}
		row, ok := f.Row(key)
		if ok && row.Visible() {
			row.Group = ""
			rows = append(rows, row)
		}
	}
	return rows
}

// Since returns the API version that answering a row would move its resource to, or "".
func (f *Form) Since(row Row) string {
	if row.Node == nil || row.slot.model.Type.At(row.Node.Path(), row.slot.answers) != nil {
		return ""
	}
	for _, newer := range row.slot.model.Newer() {
		if newer.Type.At(row.Node.Path(), row.slot.answers) != nil {
			return newer.Version
		}
	}
	return ""
}

func shapeOf(n *plan.Node) Shape {
	switch t := n.Type(); {
	case t == nil || t.Is(schema.Any):
		return ShapeFree
	case t.Is(schema.Boolean):
		return ShapeToggle
	case len(t.Enum) > 0 || t.IsScalar() && n.Field().Closed:
		return ShapeChoice
	case t.Is(schema.Integer):
		return ShapeNumber
	case t.Is(schema.String):
		return ShapeText
	case t.Is(schema.Array):
		return ShapeList
	case t.IsMap():
		return ShapeMap
	}
	return ShapeGroup
}
