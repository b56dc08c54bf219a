package tui

import (
	"slices"

	"azwiz/forms"
	"azwiz/forms/plan"
	"azwiz/forms/sizes"
	"azwiz/internal/cloud"
	"azwiz/tui/session"
)

// The tabs that are not sections of a kind.
const (
	tabEssentials = "Start"
	tabReview     = "Review"
)

// formScreen is the current form: a tab for each section, and Review of the whole workspace.
type formScreen struct {
	*session.Session
	*position
	// positions holds where the person is in each form that they have been to.
	positions map[*forms.Form]*position
	// editor is set while a value is being typed.
	editor *editor
	// added is the state in which an item was last typed into a list.
	added *forms.State

	review  reviewPane
	preview previewPane

	// These come from the background.
	choices   jobs[[]plan.Choice]
	sizes     jobs[sizes.Catalog]
	preflight jobs[plan.Findings]
	pricing   latest[*forms.State]
	price     cloud.Price
	checking  latest[*forms.State]
	// gravest is how each form stood when the workspace was last checked, in the state judged.
	gravest map[*forms.Form]plan.Severity
	judged  *forms.State
	// drafted is what the draft was last written for.
	drafted draftKey

	// These are worked out once for each state, since one key asks for them many times.
	located memo[shown, []locatedFinding]
	page    memo[pageKey, []forms.Row]
	listed  memo[reviewKey, []entry]
	outline memo[*forms.State, []session.Entry]
}

// position is where the person is in one form.
type position struct {
	tab string
	// places is the way from the tab's own rows down through the lists and groups that are open.
	places []place
	// also holds the rows that the Start tab asks besides the presets' own, because they are required.
	also []string
	// seen holds the rows and tabs that the person has left.
	seen map[string]bool
	// failure is Azure's word on the row that made the last creation fail.
	failure struct{ key, cause string }
}

// shown is a form in one state of its workspace.
type shown struct {
	form  *forms.Form
	state *forms.State
}

func (f *formScreen) shown() shown { return shown{f.Form, f.Workspace.State()} }

// pageKey holds everything that the rows of a page depend on.
type pageKey struct {
	shown
	tab, container, key string
	also                int
}

// place is the position on one page of rows.
type place struct {
	// container is the key of the row that was opened. It is empty for the tab itself.
	container string
	// key is the current row, and cursor its index, which serves when the row goes away.
	key            string
	cursor, offset int
}

func newFormScreen(s *session.Session) *formScreen {
	f := &formScreen{Session: s, positions: map[*forms.Form]*position{}}
	f.sync()
	f.returnTo(s.Tab, s.Position)
	return f
}

// returnTo goes to where the person was when they left a draft. An older draft does not say the tab.
func (f *formScreen) returnTo(tab, key string) {
	switch {
	case tab == tabReview:
		f.show(tabReview)
	case key == "":
	case (tab == "" || tab == f.tab) && slices.ContainsFunc(f.rows(), func(row forms.Row) bool { return row.Key == key }):
		f.here().key = key
	default:
		f.jump(key)
	}
}

// sync goes to where the person was in the session's current form, or else to its start.
func (f *formScreen) sync() {
	f.position = f.positions[f.Form]
	if f.position == nil {
		f.position = &position{seen: map[string]bool{tabReview: !f.IsNew()}, also: f.Unanswered()}
		f.positions[f.Form], f.review = f.position, reviewPane{button: f.likeliestButton()}
		f.show(f.tabs()[0])
	}
}

// goTo shows a form. Review belongs to the whole workspace, so a form that was left there starts again.
func (f *formScreen) goTo(form *forms.Form) {
	f.Show(form)
	f.sync()
	if f.tab == tabReview {
		f.show(f.tabs()[0])
	}
}

func (f *formScreen) tabs() []string {
	tabs := append(f.Form.Sections(), tabReview)
	if len(f.Form.Presets()) > 0 {
		return slices.Insert(tabs, 0, tabEssentials)
	}
	return tabs
}

func (f *formScreen) show(tab string) {
	f.seen[f.tab] = true
	f.tab, f.places, f.review = tab, []place{{}}, reviewPane{button: f.review.button, everything: f.review.everything}
	f.seen[tabReview] = f.seen[tabReview] || tab == tabReview
}

func (f *formScreen) here() *place { return &f.places[len(f.places)-1] }

// container returns the row whose page is open.
func (f *formScreen) container() (forms.Row, bool) {
	if f.here().container == "" {
		return forms.Row{}, false
	}
	return f.Form.Row(f.here().container)
}

// rows returns the current page. That of a list or a map ends in the row that adds to it, which has no key.
func (f *formScreen) rows() []forms.Row {
	return f.page.get(pageKey{f.shown(), f.tab, f.here().container, f.here().key, len(f.also)}, f.listRows)
}

func (f *formScreen) listRows() []forms.Row {
	hidden := func(row forms.Row) bool { return !row.Visible() }
	if container, opened := f.container(); opened {
		rows := slices.DeleteFunc(f.Form.Children(container), hidden)
		if container.Shape == forms.ShapeGroup {
			return rows
		}
		adder := container
		adder.Key, adder.Group, adder.Label, adder.Value, adder.Unmet = "", "", "+ Add", nil, nil
		return append(rows, adder)
	}
	if f.tab == tabEssentials {
		return f.Essentials(f.also)
	}
	var rows []forms.Row
	for _, row := range f.Form.Rows() {
		// A row that a search led to stays in view, to say why it does not apply.
		if row.Section == f.tab && (!hidden(row) || row.Key == f.here().key) {
			rows = append(rows, row)
		}
	}
	return rows
}

// current returns the row at the cursor, if the page has any.
func (f *formScreen) current() (forms.Row, bool) {
	if rows := f.rows(); f.here().cursor < len(rows) {
		return rows[f.here().cursor], true
	}
	return forms.Row{}, false
}

// follow keeps the cursor on its row, wherever a change has moved that, and closes the pages that are gone.
func (f *formScreen) follow() {
	for _, exists := f.container(); !exists && len(f.places) > 1; _, exists = f.container() {
		f.places = f.places[:len(f.places)-1]
	}
	rows, here := f.rows(), f.here()
	if len(rows) == 0 {
		return
	}
	if i := slices.IndexFunc(rows, func(row forms.Row) bool { return row.Key == here.key }); i >= 0 && here.key != "" && f.editor == nil {
		here.cursor = i
	}
	here.cursor = min(here.cursor, len(rows)-1)
	here.key = rows[here.cursor].Key
}

func (f *formScreen) moveTo(cursor int) {
	f.follow()
	if len(f.rows()) > 0 {
		rows, here := f.rows(), f.here()
		f.seen[here.key] = true
		here.cursor = max(min(cursor, len(rows)-1), 0)
		here.key = rows[here.cursor].Key
	}
}

// step goes to the next or previous row, on out of an open page, and on to the neighbouring tab.
func (f *formScreen) step(by int) {
	if f.tab == tabEssentials {
		f.also = append(f.also, f.Unanswered()...)
		slices.Sort(f.also)
		f.also = slices.Compact(f.also)
	}
	f.follow()
	f.seen[f.here().key] = true
	switch next := f.here().cursor + by; {
	case next >= 0 && next < len(f.rows()):
		f.moveTo(next)
	case len(f.places) > 1:
		f.closePage()
		if by > 0 {
			f.step(by)
		}
	case f.tab == tabEssentials && by > 0:
		f.show(tabReview)
	default:
		if f.switchTab(by) && by < 0 {
			f.moveTo(len(f.rows()))
		}
	}
}

// closePage goes up a page. A new list item that was left empty is removed again.
func (f *formScreen) closePage() {
	item, _ := f.container()
	f.places = f.places[:len(f.places)-1]
	if list, _ := f.container(); list.Shape == forms.ShapeList && item.Value != nil && item.Value.Len() == 0 && !item.Value.Stated() {
		f.Change(func() { f.Form.Set(item.Key, nil) })
	}
}

func (f *formScreen) switchTab(by int) bool {
	tabs := f.tabs()
	next := max(slices.Index(tabs, f.tab), 0) + by
	if next < 0 || next >= len(tabs) {
		return false
	}
	f.show(tabs[next])
	return true
}

// jump goes to the row for a key, opening the pages on the way, and reports whether there is one.
func (f *formScreen) jump(key string) bool {
	trail := f.Form.Trail(key)
	if len(trail) == 0 {
		return false
	}
	f.show(trail[0].Section)
	f.here().key = trail[0].Key
	for i, row := range trail[1:] {
		f.places = append(f.places, place{container: trail[i].Key, key: row.Key})
	}
	return true
}
