package session

import (
	"slices"
	"strings"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// Setting is one line of Review: something that will be sent.
type Setting struct {
	// Resource heads the lines of one resource.
	Resource *plan.Resource
	// Form and Key lead to the row that it is changed in.
	Form              *forms.Form
	Key, Label, Value string
}

// Review lists everything that a form's resources hold, in the form's order.
func (s *Session) Review(form *forms.Form) []Setting {
	var settings []Setting
	for i, r := range s.Workspace.ResourcesOf(form) {
		add := func(n *plan.Node, label, text string) {
			_, key := s.Workspace.Locate(n)
			settings = append(settings, Setting{r, form, key, label, text})
		}
		for _, member := range r.Root().Members() {
			listSettings(member, add)
			if member.Key() == document.KeyName && i == 0 {
				listPlace(r, add)
			}
		}
	}
	return settings
}

func listSettings(n *plan.Node, add func(n *plan.Node, label, text string)) {
	inside := slices.Concat(n.Items(), n.Members())
	nested := slices.ContainsFunc(inside, func(child *plan.Node) bool { return child.Len() > 0 })
	if n.Len() > 0 && !n.HoldsSecret() && n.Field().Syntax == nil && (nested || len(n.Items()) == 0 && !n.Type().IsMap()) {
		for _, child := range inside {
			listSettings(child, add)
		}
		return
	}
	label, text := n.Label(), forms.Display(n.Masked())
	if owner := forms.OwnerOf(n); owner != "" {
		label = owner + " › " + label
	}
	// An ID is listed in full, since this is where it is reviewed.
	if link, isLink := n.Link(); n.Field().Syntax != nil || isLink && link.Form == plan.ByLabel || strings.Contains(text, "{ref: ") {
		text = forms.Say(n)
	}
	add(n, label, text)
}

// listPlace lists the group and the subscription of a resource that inherits them from the top of the file.
func listPlace(r *plan.Resource, add func(n *plan.Node, label, text string)) {
	if r.Parent != nil || r.PlacedByParent() {
		return
	}
	for _, inherited := range [][2]string{{document.KeyResourceGroup, r.Plan.Document.ResourceGroup}, {document.KeySubscription, r.Plan.Document.Subscription}} {
		if n := r.At(inherited[0]); !n.IsSet() && inherited[1] != "" {
			add(n, n.Label(), inherited[1])
		}
	}
}

// Heading names a resource above its settings.
func Heading(r *plan.Resource) string {
	noun := r.Model.Spec.Noun
	if r.Model.Spec.Fields == nil {
		noun = document.LastLevel(r.Type)
	}
	return strings.TrimSpace(words.Capitalize(noun)+" "+r.Name()) + ", API " + r.APIVersion
}

// Placeholder says what an unset row amounts to. It may be empty.
func Placeholder(row forms.Row) string {
	switch usual := row.Default(); {
	case usual == "":
		return row.Field.DefaultNote
	case row.Shape == forms.ShapeToggle:
		return forms.Display(&value.Value{Kind: value.Bool, Text: usual}) + " (Azure default)"
	default:
		return usual + " (Azure default)"
	}
}

// Notices says what the result does that the answers alone do not show.
func (s *Session) Notices() []string {
	var notices []string
	all := s.Workspace.Forms()
	for _, form := range all {
		for _, notice := range form.Notices() {
			if len(all) > 1 {
				notice = s.Workspace.MainOf(form).Title() + ": " + notice
			}
			notices = append(notices, notice)
		}
	}
	return notices
}

// Wording returns a finding in full. In a form a missing answer needs no path or flag, only the field.
func Wording(f plan.Finding) string {
	switch example := f.At.Field().Example; {
	case f.Rule != "required" || f.At.IsSet():
		return f.Message + " " + f.Fix
	case example != "" && f.At.Field().Refers == "":
		return f.Message + " For example: " + example
	}
	return f.Message
}

// Distinct leaves out the errors and warnings that read like an earlier one about the same setting,
// as when several resources inherit one answer.
func (s *Session) Distinct(findings plan.Findings) plan.Findings {
	type telling struct{ whose, path, message string }
	told := map[telling]bool{}
	return findings.Without(func(f plan.Finding) bool {
		if f.Severity == plan.Advice {
			return false
		}
		this := telling{s.Whose(f), f.Path, f.Message}
		repeated := told[this]
		told[this] = true
		return repeated
	})
}

// Whose returns what goes before a finding to say which resource it is about, where there are several kinds.
func (s *Session) Whose(f plan.Finding) string {
	if s.Workspace.Len() == 1 {
		return ""
	}
	return f.At.Resource().Title() + ": "
}
