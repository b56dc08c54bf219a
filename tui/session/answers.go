package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/internal/cloud"
)

// Choices returns the workspace's own resources that fit a row, and then the live
// choices, or without any the row's own. Those that the team forbids are marked.
func (s *Session) Choices(row forms.Row, live []plan.Choice) []plan.Choice {
	others := s.Form.MarkedChoices(row)
	if len(live) > 0 && row.Field.Refers == "" {
		others = nil
	} else if row.Field.Lookup == plan.Regions {
		others = regionChoices()
	}
	choices := slices.Concat(s.Form.LinkChoices(row), s.Offers(row), others, live)
	for i, choice := range choices {
		if row.Node != nil && s.Team.Conventions.Forbids(row.Node, choice.Value) {
			choices[i].Unavailable = notAllowed
		}
	}
	return choices
}

// Essentials returns the rows that the presets ask, and those that must be answered besides.
func (s *Session) Essentials(also []string) []forms.Row {
	rows := s.Form.Essentials()
	// A question about the resource group, such as whether to make it, is part of the address.
	for _, question := range s.Form.Kind.Questions {
		if question.After != document.KeyResourceGroup {
			continue
		}
		after := slices.IndexFunc(rows, func(r forms.Row) bool { return r.Key == question.After })
		if row, ok := s.Form.Row(question.Key); ok && after >= 0 {
			rows = slices.Insert(rows, after+1, row)
		}
	}
	rows = s.withoutGiven(rows)
	for _, key := range also {
		if row, ok := s.Form.Row(key); ok && !slices.ContainsFunc(rows, func(r forms.Row) bool { return r.Covers(key) || row.Covers(r.Key) }) {
			rows = append(rows, row.Alone())
		}
	}
	return rows
}

// Unanswered returns the keys of the rows that have an error and no answer.
func (s *Session) Unanswered() []string {
	var keys []string
	for _, finding := range s.Form.Findings() {
		if finding.Severity != plan.Error || finding.At.IsSet() || finding.Path == "" {
			continue
		}
		key := s.Form.KeyOf(finding.At)
		switch trail := s.Form.Trail(key); {
		case len(trail) == 0:
		// An entry whose key is known, such as a tag that the team requires, is a question of its own.
		case trail[0].Shape == forms.ShapeMap && finding.At.Parent().Path().String() == trail[0].Node.Path().String():
			keys = append(keys, key)
		default:
			keys = append(keys, trail[0].Key)
		}
	}
	return keys
}

// Findings returns the current form's findings.
func (s *Session) Findings() plan.Findings { return s.judged(s.Form.Findings()) }

// AllFindings returns the findings of the whole workspace.
func (s *Session) AllFindings() plan.Findings { return s.judged(s.Workspace.Findings()) }

// Overrule records that the subscription has answered, for a state of the workspace, all that dated facts do.
func (s *Session) Overrule(state *forms.State) { s.overruled = state }

// Overruled reports whether the subscription has done so for the present state.
func (s *Session) Overruled() bool { return s.overruled == s.Workspace.State() }

// judged leaves out what the subscription has overruled, and lets adopted resources keep what Azure has retired.
func (s *Session) judged(findings plan.Findings) plan.Findings {
	if s.Overruled() {
		findings = findings.Without(plan.Finding.IsDated)
	}
	if s.Adopted {
		return findings.ForImport()
	}
	return findings
}

// Blocker returns why the workspace cannot be exported yet, or nil.
func (s *Session) Blocker() error {
	if s.Folder != nil {
		return s.folderBlocker()
	}
	return s.blockedBy(s.AllFindings())
}

// LiveBlocker returns why the subscription cannot be asked about the workspace yet, or nil. It has the last word on dated facts.
func (s *Session) LiveBlocker() error {
	if s.blockedBy(s.AllFindings().Without(plan.Finding.IsDated)) == nil {
		return nil
	}
	return s.Blocker()
}

func (s *Session) blockedBy(findings plan.Findings) error {
	if findings.Count(plan.Error) == 0 {
		return nil
	}
	return fmt.Errorf("fix %s first, or save to finish later", english.Plural(s.Distinct(findings).Count(plan.Error), "error", ""))
}

// Creation returns the request to create the whole workspace.
func (s *Session) Creation() cloud.Request {
	return cloud.Request{Document: s.Workspace.Document(), Team: s.Team, Consent: cloud.InWizard}
}

// FindingsAt returns the findings about a row and what is inside it, the gravest first.
func (s *Session) FindingsAt(row forms.Row) plan.Findings {
	return s.Findings().Without(func(f plan.Finding) bool { return !Concerns(f, s.Form.KeyOf(f.At), row) }).BySeverity()
}

// Concerns reports whether a finding at a key is about a row. A preset may ask
// for the first item of a list, which then answers for the list being absent.
func Concerns(f plan.Finding, key string, row forms.Row) bool {
	return row.Covers(key) || strings.HasPrefix(row.Key, key) && strings.HasPrefix(row.Key[len(key):], "[") && !f.At.IsSet()
}

// Index returns a search over the form's rows, and the fields inside its lists.
func (s *Session) Index() *forms.Index {
	keys := func(a, b forms.Row) bool { return a.Key == b.Key }
	if s.index != nil && slices.EqualFunc(s.indexed, s.Form.Rows(), keys) {
		return s.index
	}
	s.indexed = s.Form.Rows()
	containers := slices.DeleteFunc(slices.Clone(s.indexed), func(row forms.Row) bool { return !row.Shape.Opens() })
	rows := slices.Clone(s.indexed)
	for _, row := range s.Form.Settings(true) {
		if slices.ContainsFunc(containers, func(c forms.Row) bool { return c.Key != row.Key && c.Covers(row.Key) }) {
			rows = append(rows, row)
		}
	}
	s.index = forms.NewIndex(rows)
	return s.index
}

// RepairQuestion returns what to ask before a finding's fix is applied, or "" if the fix loses nothing.
func RepairQuestion(f plan.Finding) string {
	if f.Rule != plan.RulePlainSecret {
		return ""
	}
	return fmt.Sprintf("Replace the text of %s by %s? Copy it from the file into that variable first: saving then removes it.", f.At.SettingName(), f.Repair.Value)
}
