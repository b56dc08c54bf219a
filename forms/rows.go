package forms

import (
	"cmp"
	"slices"
	"strconv"

	"azwiz/forms/dated"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Choices returns what may be chosen for a row, or for its items.
func (f *Form) Choices(row Row) []plan.Choice {
	switch {
	case row.Node == nil:
		return row.question.Choices(f)
	case row.Shape == ShapeToggle:
		return []plan.Choice{{Value: "true", Title: "on"}, {Value: "false", Title: "off"}}
	}
	return row.Node.Choices()
}

// MarkedChoices is Choices, with the reason on each that the other answers rule out.
func (f *Form) MarkedChoices(row Row) []plan.Choice {
	choices := f.Choices(row)
	if row.Node != nil {
		row.Node.MarkUnavailable(choices)
	}
	return choices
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
	view := f.current()
	if view.rows != nil {
		return view.rows
	}
	leaves, most := make([][]*plan.Node, len(f.Kind.Parts)), len(f.Kind.Questions)
	for part := range leaves {
		if f.resource(part) != nil {
			leaves[part] = f.leaves(part, f.offeredRoot(part), false)
			most += len(leaves[part])
		}
	}
	rows := make([]Row, 0, most)
	for part := range leaves {
		for _, n := range leaves[part] {
			if row := f.row(part, n); f.asks(part, row) {
				rows = append(rows, row)
			}
		}
	}
	for i := range f.Kind.Questions {
		rows = f.withQuestion(rows, &f.Kind.Questions[i])
	}
	view.rows = make([]Row, 0, len(rows))
	for _, section := range f.Kind.SectionsOf(rows) {
		for i := range rows {
			if rows[i].Section == section {
				view.rows = append(view.rows, rows[i])
			}
		}
	}
	return view.rows
}

// leaves returns the places of a part that may have a row. Spelling out all of a network's schema would be slow.
func (f *Form) leaves(part int, root *plan.Node, deep bool) []*plan.Node {
	if f.Kind.Parts[part].Supporting {
		return root.DescribedOrSetLeaves(deep)
	}
	return root.Leaves(deep)
}

// SectionsOf returns the sections that the rows are in, in the kind's order.
func (k *Kind) SectionsOf(rows []Row) []string {
	var sections []string
	for _, row := range rows {
		if !slices.Contains(sections, row.Section) {
			sections = append(sections, row.Section)
		}
	}
	rank := func(section string) int {
		if i := slices.Index(k.Sections, section); i >= 0 {
			return i
		}
		return len(k.Sections)
	}
	slices.SortStableFunc(sections, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return sections
}

// offeredRoot returns a part's result, seen through every field that it could move to.
func (f *Form) offeredRoot(part int) *plan.Node {
	return f.resourceOrBlank(part).RootIn(f.parts()[part].model.Offered())
}

func (f *Form) row(part int, n *plan.Node) Row {
	path := n.Path()
	return f.answeredRow(part, n, path, f.answerAt(part, path))
}

func (f *Form) answeredRow(part int, n *plan.Node, path value.Path, answer *value.Value) Row {
	row := Row{
		Key: f.key(part, path), Section: n.Section(), Group: n.Group(), Label: n.Label(), Shape: shapeOf(n),
		Field: n.Field(), Node: n, Value: answer, Unmet: n.Unmet(), part: part,
	}
	if title := f.Kind.Parts[part].Title; title != "" && n.Entry() == nil {
		row.Section, row.Group = SectionPlumbing, title
	}
	if row.Value == nil && n.IsSet() {
		row.Value, row.Derived = n.Value(), true
	}
	// A parent in the document says where the resource is, whatever the top of the document does.
	if r := n.Resource(); row.Key == document.KeyResourceGroup && r.Parent != nil && !n.IsSet() && !r.HasStandIn() && r.Address.ResourceGroup != "" {
		row.Value, row.Derived = value.NewString(r.Address.ResourceGroup), true
	}
	if row.Value.Deferred() && row.Shape != ShapeText {
		row.Shape = ShapeFree
	}
	if answer.Is(value.String) && answer.Text == "" && row.Field.Required {
		row.Value, row.asked = nil, true
	}
	return row
}

// asks reports whether the form has a row at all. Plumbing has none, unless a file set it.
func (f *Form) asks(part int, row Row) bool {
	n, answered := row.Node, row.Value != nil && !row.Derived || row.asked
	_, key := f.split(row.Key)
	hidden := false
	for _, d := range f.Kind.Parts[part].Derived {
		if !d.touches(key) {
			continue
		}
		if d.Shown || answered || part == 0 && f.lacks(part, d.Path) {
			return true
		}
		hidden = true
	}
	switch {
	case answered:
		return true
	case hidden, f.Kind.Parts[part].Like != "":
		return false
	case key == document.KeyNotSecret:
		return n.Resource().GuessesSecrets()
	case key == document.KeyParent:
		return n.Resource().Model.HasParent() && part == 0
	case slices.Contains(sharedKeys, key):
		return part == 0 && (key == document.KeySubscription || !n.Resource().Is(document.ResourceGroupType))
	case f.Kind.Parts[part].Supporting && !n.Described(), n.Field().State:
		return false
	}
	return !slices.ContainsFunc(n.Retirements(), func(r *dated.Retirement) bool { return r.InForce() && r.WholeField() })
}

// Children returns the rows of the page that a list, a map or a group opens as.
func (f *Form) Children(row Row) []Row {
	var rows []Row
	switch row.Shape {
	case ShapeList:
		for i := range row.Value.Len() {
			if row.Value.Is(value.List) {
				item := f.row(row.part, row.Node.Child(value.Index(i)))
				item.Label = cmp.Or(item.Value.Member(document.KeyName).Literal(), "#"+strconv.Itoa(i+1))
				rows = append(rows, item)
			}
		}
	case ShapeMap:
		if row.Value.Is(value.Object) {
			answers, results := f.parts()[row.part].values.Get(row.Node.Path()).ByKey(), row.Node.Value().ByKey()
			for _, member := range row.Value.Members {
				n := row.Node.ChildHolding(value.Key(member.Key), results[member.Key])
				entry := f.answeredRow(row.part, n, n.Path(), answers[member.Key])
				entry.Label = member.Key
				rows = append(rows, entry)
			}
		}
	case ShapeGroup:
		for _, n := range row.Node.Leaves(false) {
			if child := f.row(row.part, n); child.Value != nil || f.asks(row.part, child) {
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
	if i := slices.IndexFunc(f.Rows(), func(r Row) bool { return r.goesBy(key) }); i >= 0 {
		return f.Rows()[i], true
	}
	if question := f.Kind.question(key); question != nil {
		return f.questionRow(question), true
	}
	part, text := f.split(key)
	path, err := value.ParsePath(text)
	if err != nil || f.resource(part) == nil {
		return Row{}, false
	}
	n := f.offeredRoot(part).Get(path)
	if n.Type() == nil {
		return Row{}, false
	}
	return f.row(part, n), true
}

// ChildKey returns the key one step below a row.
func (f *Form) ChildKey(row Row, step value.Step) string {
	return f.key(row.part, row.Node.Path().Then(step))
}

// Trail returns the rows that lead to a key: the one in a section, then one
// for each page that opens on the way. It ends early where the key's item does not exist.
func (f *Form) Trail(key string) []Row {
	var trail []Row
	for rows := f.Rows(); ; {
		if i := slices.IndexFunc(rows, func(r Row) bool { return r.goesBy(key) }); i >= 0 {
			return append(trail, rows[i])
		}
		i := slices.IndexFunc(rows, func(r Row) bool { return r.Covers(key) })
		if i < 0 {
			// A finding may be about a whole object, which has no row of its own.
			i = slices.IndexFunc(rows, func(r Row) bool { return keyCovers(key, r.Key) && r.Value != nil })
			if i < 0 {
				i = slices.IndexFunc(rows, func(r Row) bool { return keyCovers(key, r.Key) })
			}
			if i >= 0 {
				trail = append(trail, rows[i])
			}
			return trail
		}
		trail = append(trail, rows[i])
		rows = f.Children(rows[i])
	}
}

var alwaysAsked = []string{document.KeyName, document.KeyParent, document.KeyResourceGroup, "location"}

// AlwaysAsked reports whether a key is among the Essentials whatever the presets are.
func AlwaysAsked(key string) bool { return slices.Contains(alwaysAsked, key) }

// Essentials returns the few rows that the applied presets ask, after the name and address.
func (f *Form) Essentials() []Row {
	keys := slices.Clone(alwaysAsked)
	for _, preset := range f.Presets() {
		for _, key := range preset.Ask {
			keys = append(append(keys, key), f.Kind.questionsUnder(key)...)
		}
	}
	var rows []Row
	for i, key := range keys {
		trail := f.Trail(key)
		row, ok := f.Row(key)
		if len(trail) == 0 || slices.ContainsFunc(keys[:i], row.goesBy) {
			continue
		}
		if ok && row.Visible() && (!row.Derived || key != document.KeyResourceGroup && !row.Value.Is(value.Ref)) {
			rows = append(rows, row.Alone())
		}
	}
	return rows
}

// Since returns the API version that answering a row would move its resource to, or "".
func (f *Form) Since(row Row) string {
	if row.Node == nil || f.parts()[row.part].model.Type.At(row.Node.Path(), f.parts()[row.part].values) != nil {
		return ""
	}
	for _, newer := range f.parts()[row.part].model.Newer() {
		if newer.Type.At(row.Node.Path(), f.parts()[row.part].values) != nil {
			return newer.Version
		}
	}
	return ""
}
