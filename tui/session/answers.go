package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/secrets"
	"azwiz/forms/value"
)

// ErrPrivateKey refuses an answer that holds a private key, without repeating it.
var ErrPrivateKey = errors.New("that is a private key, which must stay on your computer; use the file that ends in .pub")

// Answer gives a row the value that typed text means. Empty text unsets it, and "" is the empty string.
func (s *Session) Answer(row forms.Row, text string) error {
	if secrets.HoldsPrivateKey(text) && !row.Field.Secret {
		return ErrPrivateKey
	}
	if row.Node == nil {
		return s.Form.Assign(row.Key + "=" + text)
	}
	// Spaces at the ends are a slip, unless they are in a secret or were there before.
	if before := row.Value.Literal(); !row.Node.Secret() && strings.TrimSpace(before) == before {
		text = strings.TrimSpace(text)
	}
	switch text {
	case "":
		s.Form.Clear(row)
		return nil
	case `""`:
		text = ""
	}
	v, err := row.Node.Parse(text)
	if err == nil {
		s.Form.Put(row.Key, v)
	}
	return err
}

// Choose answers a row with a choice, and gives the other answers that come with it.
func (s *Session) Choose(row forms.Row, choice plan.Choice) error {
	for key, text := range choice.With {
		s.Form.Put(key, value.NewString(text))
	}
	return s.Answer(row, choice.Value)
}

// Choices returns the live choices, or without any the row's own, with those that the team forbids marked.
func (s *Session) Choices(row forms.Row, live []plan.Choice) []plan.Choice {
	choices := s.Form.Choices(row)
	if len(live) > 0 {
		choices = slices.Clone(live)
	}
	for i, choice := range choices {
		if row.Node != nil && s.Team.Conventions.Forbids(row.Node, choice.Value) {
			choices[i].Unavailable = "not allowed by your team"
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
	for _, key := range also {
		if row, ok := s.Form.Row(key); ok && !slices.ContainsFunc(rows, func(r forms.Row) bool { return r.Covers(key) || row.Covers(r.Key) }) {
			row.Group, rows = "", append(rows, row)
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
		if trail := s.Form.Trail(s.Form.KeyOf(finding.At)); len(trail) > 0 {
			keys = append(keys, trail[0].Key)
		}
	}
	return keys
}

// Findings returns the form's findings. An adopted resource may keep what Azure has retired.
func (s *Session) Findings() plan.Findings {
	if s.Adopted {
		return s.Form.Findings().ForImport()
	}
	return s.Form.Findings()
}

// FindingsAt returns the findings about a row and what is inside it, the gravest first.
func (s *Session) FindingsAt(row forms.Row) plan.Findings {
	return s.Findings().Without(func(f plan.Finding) bool { return !Concerns(f, s.Form.KeyOf(f.At), row) }).BySeverity()
}

// Concerns reports whether a finding at a key is about a row. A preset may ask
// for the first item of a list, which then answers for the list being absent.
func Concerns(f plan.Finding, key string, row forms.Row) bool {
	return row.Covers(key) || !f.At.IsSet() && strings.HasPrefix(row.Key, key+"[")
}

// NewItem returns the row of the next item of a list, or of a map's entry with this key.
func (s *Session) NewItem(container forms.Row, key string) forms.Row {
	step := value.Key(key)
	if container.Shape == forms.ShapeList {
		step = value.Index(0)
		if container.Value.Is(value.List) {
			step = value.Index(container.Value.Len())
		}
	}
	item, _ := s.Form.Row(s.Form.ChildKey(container, step)) // every list and map has a type of item
	return item
}

// Empty returns the value of an item that has a page of its own, with nothing on it yet.
func Empty(item *plan.Node) *value.Value {
	if item.Type().Is(schema.Array) {
		return value.NewList()
	}
	return value.NewObject()
}

// Add adds typed text to a list or a map, and returns the last new row's key. It
// takes what --set does, but a map of objects takes keys alone.
func (s *Session) Add(container forms.Row, text string) (key string, err error) {
	if secrets.HoldsPrivateKey(text) {
		return "", ErrPrivateKey
	}
	entries, err := parseEntries(container, strings.TrimSpace(text))
	if err != nil || entries == nil {
		return "", err
	}
	for _, item := range entries.Items {
		container, _ = s.Form.Row(container.Key)
		key = s.NewItem(container, "").Key
		s.Form.Put(key, item)
	}
	for _, member := range entries.Members {
		item := s.NewItem(container, member.Key)
		if key = item.Key; !item.Shape.Opens() || item.Value == nil {
			s.Form.Put(key, member.Value)
		}
	}
	return key, nil
}

// parseEntries reads text as what to add to a list or a map.
func parseEntries(container forms.Row, text string) (*value.Value, error) {
	entries, element := value.NewObject(), container.Node.Type().Element
	switch isMap := container.Shape == forms.ShapeMap; {
	case text == "":
		return nil, nil
	case isMap && element.Is(schema.Object, schema.Array):
		for _, key := range plan.SplitItems(text) {
			entries.Put(key, Empty(container.Node.Child(value.Key(key))))
		}
		return entries, nil
	case !isMap && (strings.HasPrefix(text, "{") || !element.IsScalar()):
		item, err := container.Node.Child(value.Index(0)).Parse(text)
		if item == nil {
			return nil, err
		}
		return value.NewList(item), err
	}
	if element.IsScalar() || strings.HasPrefix(text, "{") {
		if all, err := container.Node.Parse(text); !errors.Is(err, plan.ErrNoKey) {
			return all, err
		}
	}
	// The person sees the result at once, so here a value may hold a comma.
	for line := range strings.Lines(text) {
		key, entry, found := strings.Cut(line, "=")
		if key = strings.TrimSpace(key); key == "" || !found {
			return nil, errors.New("write it as key=value")
		}
		v, err := container.Node.Child(value.Key(key)).Parse(strings.TrimSpace(entry))
		if err != nil {
			return nil, err
		}
		entries.Put(key, cmp.Or(v, value.NewString("")))
	}
	return entries, nil
}

// SwitchPresets puts other presets under the answers that the person has given.
func (s *Session) SwitchPresets(presets []*forms.Preset) error {
	blank, err := s.New(s.Form.Kind, s.Form.Presets...)
	if err != nil {
		return err
	}
	next, err := s.New(s.Form.Kind, presets...)
	if err != nil {
		return err
	}
	state, untouched, own := next.Form.State(), blank.Form.State(), s.Form.State()
	for i, part := range own.Parts {
		carry(part.Answers, untouched.Parts[i].Answers, state.Parts[i].Answers)
		if part.Included != untouched.Parts[i].Included {
			state.Parts[i].Included = part.Included
		}
	}
	s.Change(func() { s.Revert(state) })
	s.Position = ""
	return nil
}

// carry makes in target the changes that led from base to answers.
func carry(answers, base, target *value.Value) {
	for i := range base.Len() {
		if key := base.Members[i].Key; answers.Member(key) == nil {
			target.Put(key, nil)
		}
	}
	for _, member := range answers.Members {
		switch was := base.Member(member.Key); {
		case member.Value.Equal(was):
		case member.Value.Is(value.Object) && was.Is(value.Unset, value.Object) && target.Member(member.Key).Is(value.Object):
			carry(member.Value, was, target.Member(member.Key))
		default:
			target.Put(member.Key, member.Value)
		}
	}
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

// Blocker returns why the answers cannot be exported yet, or nil.
func (s *Session) Blocker() error {
	if count := s.Findings().Count(plan.Error); count > 0 {
		return fmt.Errorf("fix %s first, or save to finish later", english.Plural(count, "error", ""))
	}
	return nil
}

// CreateBlocker returns why the answers cannot be created, or nil.
func (s *Session) CreateBlocker() error {
	if s.Team.Conventions.ExportOnly && !s.Sandbox {
		return errors.New("your team creates resources only through exported code")
	}
	return s.Blocker()
}

// RepairQuestion returns what to ask before a finding's fix is applied, or "" if the fix loses nothing.
func RepairQuestion(f plan.Finding) string {
	if f.Rule != plan.RulePlainSecret {
		return ""
	}
	return fmt.Sprintf("Replace the text of %s by %s? Copy it from the file into that variable first: saving then removes it.", f.At.SettingName(), f.Repair.Value)
}
