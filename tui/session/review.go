package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Choice is one line of Review: a setting that will be sent.
type Choice struct {
	// Resource heads the lines of one resource.
	Resource *plan.Resource
	// Key leads to the row that it is changed in.
	Key, Label, Value string
}

// Review lists everything that the result holds, resource by resource, in the form's order.
func (s *Session) Review() []Choice {
	var choices []Choice
	for _, r := range s.Form.Resources() {
		add := func(key, label, text string) { choices = append(choices, Choice{r, key, label, text}) }
		var visit func(n *plan.Node, prefix string)
		visit = func(n *plan.Node, prefix string) {
			nested := slices.ContainsFunc(slices.Concat(n.Items(), n.Members()), func(child *plan.Node) bool { return child.Len() > 0 })
			if n.Len() == 0 || !nested && (len(n.Items()) > 0 || n.Type().IsMap()) {
				add(s.Form.KeyOf(n), prefix+n.Label(), Display(n.Masked()))
				return
			}
			for i, item := range n.Items() {
				visit(item, fmt.Sprintf("%s%s › ", prefix, cmp.Or(item.At(document.KeyName).Text(), fmt.Sprintf("%s %d", n.Label(), i+1))))
			}
			for _, member := range n.Members() {
				if n.Type().IsMap() {
					visit(member, prefix+member.Key()+" › ")
				} else {
					visit(member, prefix)
				}
			}
		}
		for _, member := range r.Root().Members() {
			visit(member, "")
			if member.Key() == document.KeyName && r == s.Form.Main() {
				s.addShared(add)
			}
		}
	}
	return choices
}

// addShared adds the keys that the file states once, for all its resources.
func (s *Session) addShared(add func(key, label, text string)) {
	doc := s.Form.Plan().Document
	if doc.ResourceGroup != "" {
		add(document.KeyResourceGroup, "Resource group", doc.ResourceGroup)
	}
	if doc.Subscription != "" {
		add(document.KeySubscription, "Subscription", doc.Subscription)
	}
}

// Display returns a value on one line, in the form's words.
func Display(v *value.Value) string {
	var parts []string
	switch {
	case v.Is(value.Bool):
		return map[string]string{"true": "on", "false": "off"}[v.Text]
	case v.Is(value.String) && v.Text == "":
		return `""`
	case v.Is(value.Ref):
		return "the " + v.Text + " made here"
	case v.Is(value.Caller):
		return "you"
	case v.Is(value.Env):
		return "secret from $" + v.Text
	case v.Len() == 0:
		return v.String()
	}
	for _, item := range v.Items {
		parts = append(parts, Display(cmp.Or(item.Member(document.KeyName), item)))
	}
	for _, member := range v.Members {
		if member.Value.Is(value.Object) && member.Value.Len() == 0 {
			parts = append(parts, member.Key)
		} else {
			parts = append(parts, member.Key+"="+Display(member.Value))
		}
	}
	return strings.Join(parts, ", ")
}

// Placeholder says what an unset row amounts to. It may be empty.
func Placeholder(row forms.Row) string {
	switch field := row.Field; {
	case field.Default != "" && row.Shape == forms.ShapeToggle:
		return Display(&value.Value{Kind: value.Bool, Text: field.Default}) + " (Azure default)"
	case field.Default != "":
		return field.Default + " (Azure default)"
	default:
		return field.DefaultNote
	}
}

// Notices says what the result does that the answers alone do not show.
func (s *Session) Notices() []string {
	notices := s.Form.Moves()
	for _, row := range s.Form.Rows() {
		if row.LeftOut() && row.Unmet != nil {
			notices = append(notices, fmt.Sprintf("%s (%s) is left out: it applies only when %s.", row.Label, Display(row.Shown()), row.Unmet.Needs))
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
