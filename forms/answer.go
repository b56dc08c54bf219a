package forms

import (
	"cmp"
	"errors"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/secrets"
	"azwiz/forms/value"
)

// ErrPrivateKey refuses an answer that holds a private key, without repeating it.
var ErrPrivateKey = errors.New("that is a private key, which must stay on your computer; use the file that ends in .pub")

// Answer gives a row the value that typed text means. Empty text unsets it, and "" is the empty string.
func (f *Form) Answer(row Row, text string) error {
	if secrets.HoldsPrivateKey(text) && !row.Field.Secret {
		return ErrPrivateKey
	}
	if row.Node == nil {
		return f.Assign(row.Key + "=" + text)
	}
	if row.question != nil {
		var err error
		if text, err = f.interpret(row.question, text); err != nil {
			return err
		}
	}
	// Spaces at the ends are a slip, unless they are in a secret or were there before.
	if before := row.Value.Literal(); !row.Node.Secret() && strings.TrimSpace(before) == before {
		text = strings.TrimSpace(text)
	}
	switch text {
	case "":
		f.Clear(row)
		return nil
	case `""`:
		text = ""
	}
	v, err := row.Node.Parse(text)
	if err == nil {
		f.Set(row.Key, v)
	}
	return err
}

// AnswerWith is Answer for a choice from a list. It also gives the other answers that come with it.
func (f *Form) AnswerWith(row Row, choice plan.Choice) error {
	for key, text := range choice.With {
		f.Set(key, value.NewString(text))
	}
	return f.Answer(row, choice.Value)
}

// NewItem returns the row of the next item of a list, or of a map's entry with this key.
func (f *Form) NewItem(container Row, key string) Row {
	step := value.Key(key)
	if container.Shape == ShapeList {
		step = value.Index(0)
		if container.Value.Is(value.List) {
			step = value.Index(container.Value.Len())
		}
	}
	item, _ := f.Row(f.ChildKey(container, step)) // every list and map has a type of item
	return item
}

// Duplicate adds a copy of a list's item after the last, without its name, and returns the copy's key.
func (f *Form) Duplicate(list, item Row) string {
	copied := item.Value.Clone()
	copied.SetOrigin(value.Chosen)
	if copied.Is(value.Object) {
		copied.Put(document.KeyName, nil)
	}
	key := f.NewItem(list, "").Key
	f.Set(key, copied)
	// What a preset or a derived value gave the original by its place in the list, such as its zones, does not come by itself.
	for _, n := range item.Node.Members() {
		if given := f.At(key).Child(value.Key(n.Key())); !given.IsSet() && n.Key() != document.KeyName {
			own := n.Value().Clone()
			own.SetOrigin(value.Chosen)
			f.Set(f.KeyOf(given), own)
		}
	}
	return key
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
func (f *Form) Add(container Row, text string) (key string, err error) {
	if secrets.HoldsPrivateKey(text) {
		return "", ErrPrivateKey
	}
	entries, err := parseEntries(container, strings.TrimSpace(text))
	if err != nil || entries == nil {
		return "", err
	}
	for _, item := range entries.Items {
		container, _ = f.Row(container.Key)
		key = f.NewItem(container, "").Key
		f.Set(key, item)
	}
	if entries.Deferred() {
		f.Set(container.Key, entries)
		return container.Key, nil
	}
	f.Workspace.claimLabels(entries)
	for _, member := range entries.Members {
		item := f.NewItem(container, member.Key)
		key = item.Key
		if !item.Shape.Opens() || item.Value == nil {
			f.Set(key, member.Value)
		}
	}
	return key, nil
}

// parseEntries reads text as what to add to a list or a map.
func parseEntries(container Row, text string) (*value.Value, error) {
	entries, element := value.NewObject(), container.Node.Type().Element
	switch isMap := container.Shape == ShapeMap; {
	case text == "":
		return nil, nil
	case isMap && element.Is(schema.Object, schema.Array) && !strings.HasPrefix(text, "{"):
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
		key = strings.TrimSpace(key)
		if key == "" || !found {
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

// Meant returns the Value of the one choice of a row that typed text means, or "" if it names none.
func (f *Form) Meant(row Row, text string) string {
	if row.Node == nil {
		choice, _ := f.interpret(row.question, text) // what it refuses names no choice
		return choice
	}
	text = strings.TrimSpace(text)
	if short, found := map[string]string{"y": "true", "yes": "true", "n": "false", "no": "false"}[strings.ToLower(text)]; found && row.Shape == ShapeToggle {
		return short
	}
	for _, choice := range f.Choices(row) {
		if choice.Is(text) {
			return choice.Value
		}
	}
	return ""
}
