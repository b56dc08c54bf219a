package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/tui/console"
	"azwiz/tui/session"
)

// drawHelp fills the pane about a row. Blocks are added in order of need while there is room.
func (f *formScreen) drawHelp(w *window, at rect, row forms.Row) []string {
	if at.height > 0 && row.Key != "" && f.showsTable() {
		return f.drawItem(w, at, row)
	}
	if row.Key == "" {
		row, _ = f.container()
	}
	if at.height == 0 {
		return nil
	} else if row.Field == nil {
		return w.box(pane{}, at)
	}
	e, width := f.Form.Explain(row), min(at.textWidth(), 76)
	var lines []string
	for _, remark := range []struct {
		style ink
		text  string
	}{
		{w.good, prefixed("Team note: ", f.Form.Note(row.Key))}, {w.warning, f.CodeNote(row)},
		{w.warning, onlyIf(e.Newer, "Setting this moves it to API version "+e.APIVersion+".")}, {w.plain, e.Help},
		{w.warning, onlyIf(e.Fixed, "Cannot be changed later.")},
	} {
		if remark.text != "" {
			lines = append(lines, paragraph(remark.style, "", remark.text, width)...)
		}
	}
	room := func() int { return at.inside().height - len(lines) - 1 }
	add := func(blocks ...[]string) {
		if i := slices.IndexFunc(blocks, func(block []string) bool { return len(block) > 0 && len(block) <= room() }); i >= 0 {
			lines = append(append(lines, ""), blocks[i]...)
		}
	}
	add(f.drawLiveValue(w, row, width))
	add(f.drawChoices(w, row, width, false), f.drawChoices(w, row, width, true))
	var facts []string
	for _, fact := range f.facts(e, row, width-len("Terraform ")) {
		if drawn := hang(pad(w.dim.on(fact[0]), len("Terraform ")), w.name, fact[1], width); fact[1] != "" && len(facts)+len(drawn) <= room() {
			facts = append(facts, drawn...)
		}
	}
	add(facts)
	box := pane{title: w.strong.on(e.Label), lines: lines, padded: true}
	if len(lines) > at.inside().height || len(f.Form.Kind.TermsIn(e.Label+" "+e.Help)) > 0 {
		box.tag = w.dim.around(keys.Explain.Help().Key)
	}
	return w.box(box, at)
}

func onlyIf(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func prefixed(prefix, text string) string { return onlyIf(text != "", prefix+text) }

// drawChoices says what each choice means or why it is unavailable, or with only set, what the present one does.
func (f *formScreen) drawChoices(w *window, row forms.Row, width int, only bool) []string {
	const most = 12
	if row.Shape != forms.ShapeChoice && row.Shape != forms.ShapeToggle {
		return nil
	}
	choices := f.Form.MarkedChoices(row)
	only = only || len(choices) > most
	var lines []string
	for _, choice := range choices {
		present := choice.Value == cmp.Or(row.Value.Literal(), row.Default())
		name, mark := cmp.Or(choice.Title, choice.Value), glyphChosen
		if present && row.Value == nil {
			name, mark = name+" (default)", glyphUnchosen
		}
		text := strings.TrimSuffix(name+": "+choice.Meaning, ": ")
		switch {
		case choice.Unavailable != "" && !present && !only:
			lines = append(lines, paragraph(w.dim, glyphError+" ", name+": "+choice.Unavailable+".", width)...)
		case row.Shape == forms.ShapeToggle: // on and off need no meaning
		case present:
			lines = append(lines, paragraph(w.value, mark+" ", text, width)...)
		case !only:
			lines = append(lines, paragraph(w.dim, glyphUnchosen+" ", text, width)...)
		}
	}
	return lines
}

// drawLiveValue says what Azure knows of the present value, or how many values it offers.
func (f *formScreen) drawLiveValue(w *window, row forms.Row, width int) []string {
	text := row.Value.Literal()
	if f.editor != nil {
		text = f.editor.box.text
	}
	if session.TakesSize(row) {
		return f.drawSize(w, row, text, width)
	}
	live := f.choices.get(f.lookUp(row).Key).value
	if row.Field.Lookup == plan.Regions {
		live = f.Choices(row, live)
	}
	if len(live) == 0 {
		return nil
	}
	i := slices.IndexFunc(live, func(c plan.Choice) bool { return strings.EqualFold(c.Value, text) })
	switch {
	case i < 0 && f.editor == nil:
		return paragraph(w.good, "", fmt.Sprintf("%s lists %d to choose from", keys.Open.Help().Key, len(live)), width)
	case i < 0:
		return nil
	case live[i].Unavailable != "":
		return paragraph(w.bad, glyphError+" ", live[i].Unavailable, width)
	}
	return paragraph(w.good, glyphDone+" ", cmp.Or(strings.Join(strings.Fields(live[i].Meaning), " "), "offered here"), width)
}

// facts returns the name and the text of each fact about a field, the most useful first. A text may be empty.
func (f *formScreen) facts(e forms.Explanation, row forms.Row, width int) [][2]string {
	// Where the row shows its choices, or has cut the default short, this is the only place for it.
	usual := cmp.Or(e.DefaultNote, onlyIf(e.Type == "boolean", map[string]string{"true": "on", "false": "off"}[e.Default]))
	// The row shows an ID by its name.
	address, _ := document.ParseID(row.Shown().Literal())
	inCode := [2]string{"ARM", strings.TrimPrefix(e.Path, "properties.")}
	if i := slices.IndexFunc(e.Names, func(name plan.Name) bool { return name.Tool == f.toolInUse() }); i >= 0 {
		tool, _, _ := strings.Cut(e.Names[i].Tool, " ")
		inCode = [2]string{tool, withinItem(e.Names[i].Name, row.Node)}
	}
	inCode[1] = lastSteps(inCode[1], width)
	return [][2]string{
		{"In group", address.ResourceGroup}, {"Default", usual}, {"Range", e.Range}, {"Secret", onlyIf(e.Secret, "never saved; or type {env: NAME}")}, inCode, {"More", e.Link},
	}
}

// withinItem drops the outermost block from the name of a field in a later item of a list, which may be a resource of its own in the code.
func withinItem(name string, n *plan.Node) string {
	if _, inner, nested := strings.Cut(name, "."); nested && slices.ContainsFunc(n.Path(), func(step value.Step) bool { return step.Index > 0 }) {
		return inner
	}
	return name
}

// toolInUse returns the tool whose names for fields the code pane has, or "" if that has ARM's.
func (f *formScreen) toolInUse() string {
	switch target := f.Targets[f.preview.target].Name; {
	case f.Folder != nil || target == "terraform":
		return "Terraform"
	case target == "pulumi-python":
		return "Pulumi Python"
	case strings.HasPrefix(target, "pulumi"):
		return "Pulumi"
	default:
		return map[string]string{"aso": "ASO", "az": "az"}[target]
	}
}

func (f *formScreen) explanationPage(row forms.Row) *page {
	if row.Key == "" {
		row, _ = f.container()
	}
	explanation := f.Form.Explain(row)
	terms := f.Form.Kind.TermsIn(row.Label + " " + explanation.Help)
	return &page{title: explanation.Label, floats: true, content: func(w *window, width int) []string {
		lines := definitions(terms)(w, width)
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		return append(lines, prose(strings.TrimSpace(console.Explanation(explanation, width)))(w, width)...)
	}}
}
