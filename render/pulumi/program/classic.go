package program

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/azurerm"
	"azwiz/render/internal/emit"
	"azwiz/render/pulumi/sdk"
)

// UseNative is what can say all that the classic package cannot.
const UseNative = "--provider native"

// Classic builds the program on the classic package, which has azurerm's resources under other names.
func Classic(job *render.Job) (*Program, error) {
	b := newBuilder(job, sdk.Classic())
	mapping := azurerm.NewMapping(job)
	var provider *Resource
	switch subscription := mapping.ProviderSubscription().(type) {
	case azurerm.Text:
		b.Subscription = string(subscription)
	case azurerm.Expr:
		provider = b.provider(&Expr{Kind: Raw, Text: string(subscription)})
	}
	for _, result := range mapping.Results {
		if result.Unsupported != nil {
			return nil, &render.Unsupported{At: result.Unsupported.At, Reason: result.Unsupported.Reason, Instead: UseNative}
		}
		for _, r := range result.Resources {
			call, err := b.classicCall(r)
			if err != nil {
				return nil, err
			}
			call.Provider = provider
			b.declare(call, r.Words, r.Source)
		}
		b.Notes.On(result.Source, result.Notes...)
	}
	return b.Program, nil
}

func (b *builder) classicCall(r *azurerm.Resource) (*Resource, error) {
	class := b.Package.Class(r.Type)
	if class == nil {
		return nil, &render.Unsupported{At: r.Source.Root(), Reason: "azwiz has no mapping from " + r.Type + " to the classic package", Instead: UseNative}
	}
	inputs, err := b.block(r.Body, &class.Object)
	if err != nil {
		return nil, err
	}
	call := &Resource{Class: class, Inputs: inputs}
	for _, needed := range r.DependsOn {
		call.DependsOn = append(call.DependsOn, b.declared[needed])
	}
	for _, names := range r.IgnoreChanges {
		if path := ClassicPath(class, names); path != "" {
			call.IgnoreChanges = append(call.IgnoreChanges, path)
		}
	}
	if b.job.Import {
		call.Import, err = b.classicImport(r)
	}
	return call, err
}

// classicImport returns azurerm's ID to import as plain text.
func (b *builder) classicImport(r *azurerm.Resource) (*Expr, error) {
	id := b.classicText(r.ImportID)
	for part := range id.All() {
		switch {
		case part.Kind == Text, part.Kind == Join:
		case part.Kind == Client && part.Text == ownSubscription().Text:
			*part = *b.subscriptionSetting()
		case part.Kind == Raw && b.declared[r.Source] == nil: // the file may say what --ref replaced
			return b.importID(r.Source)
		default:
			return nil, noImportID(r.Source)
		}
	}
	return id, nil
}

// classicInput finds the input for one of azurerm's names. Pulumi puts the name of a list in the plural.
func classicInput(object *sdk.Object, name string) *sdk.Input {
	if input := object.Input(name); input != nil {
		return input
	}
	return cmp.Or(object.Input(name+"s"), object.Input(name+"es"), object.Input(strings.TrimSuffix(name, "y")+"ies"))
}

// ClassicPath spells the way to an argument of azurerm in the class's names, or returns "" if it has none.
func ClassicPath(class *sdk.Class, names []string) string {
	var spelled []string
	object := &class.Object
	for _, name := range names {
		if object == nil {
			return ""
		}
		input := classicInput(object, name)
		if input == nil {
			return ""
		}
		spelled, object = append(spelled, input.Name), sdk.Classic().ObjectIn(input.Type)
	}
	return strings.Join(spelled, ".")
}

func (b *builder) block(block azurerm.Block, object *sdk.Object) ([]Entry, error) {
	var inputs []Entry
	for _, setting := range block {
		input := classicInput(object, setting.Name)
		if input == nil || (setting.Value == nil) != (b.Package.ObjectIn(input.Type) != nil) {
			return nil, b.noInput(setting.Source, setting.Name)
		}
		e, err := b.setting(setting, input.Type)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, Entry{Key: input.Name, Value: e, Comment: strings.TrimSpace(emit.Help(b.job, setting.Source) + " " + setting.Why)})
	}
	return inputs, nil
}

func (b *builder) noInput(n *plan.Node, name string) error {
	return &render.Unsupported{At: n, Reason: "version " + b.Package.Version + " of the classic package has no input like azurerm's " + name, Instead: UseNative}
}

func (b *builder) setting(setting azurerm.Setting, t sdk.Type) (*Expr, error) {
	if setting.Value != nil {
		e := b.classicValue(setting.Value, t)
		if e == nil {
			return nil, b.noInput(setting.Source, setting.Name)
		}
		for i, entry := range e.Entries {
			e.Entries[i].Source = setting.Source.Child(value.Key(entry.Key))
		}
		return e, nil
	}
	list, element := &Expr{Kind: List, Type: t}, t
	if t.Kind() == sdk.List {
		element = t.Element()
	}
	for _, block := range setting.Blocks {
		inputs, err := b.block(block, b.Package.ObjectIn(t))
		if err != nil {
			return nil, err
		}
		list.Entries = append(list.Entries, Entry{Value: &Expr{Kind: Object, Type: element, Entries: inputs}})
	}
	switch {
	case t.Kind() == sdk.List:
		return list, nil
	case len(list.Entries) == 1:
		return list.Entries[0].Value, nil
	}
	return nil, b.noInput(setting.Source, setting.Name)
}

// classicValue returns v as an input of the given type, or nil if it does not fit.
func (b *builder) classicValue(v azurerm.Value, t sdk.Type) *Expr {
	var literal *value.Value
	switch v := v.(type) {
	case azurerm.Text:
		literal = value.NewString(string(v))
	case azurerm.Int:
		literal = value.NewInt(int64(v))
	case azurerm.Float:
		literal = &value.Value{Kind: value.Number, Text: strconv.FormatFloat(float64(v), 'f', -1, 64)}
	case azurerm.Bool:
		literal = value.NewBool(bool(v))
	case azurerm.List:
		entries := make([]azurerm.Entry, len(v))
		for i, element := range v {
			entries[i].Value = element
		}
		// Pulumi makes a single value of a list that takes at most one.
		if t.Kind() != sdk.List && len(v) == 1 {
			return b.classicValue(v[0], t)
		}
		return b.classicCollection(&Expr{Kind: List, Type: t}, sdk.List, entries)
	case azurerm.Map:
		return b.classicCollection(&Expr{Kind: Map, Type: t}, sdk.Map, v)
	default:
		return b.classicText(v)
	}
	e, _ := scalar(b.Package, literal, t)
	return e
}

func (b *builder) classicCollection(e *Expr, kind sdk.Kind, entries []azurerm.Entry) *Expr {
	for _, entry := range entries {
		e.Entries = append(e.Entries, Entry{Key: entry.Key, Value: b.classicValue(entry.Value, e.Type.Element())})
	}
	if e.Type.Kind() != kind || slices.ContainsFunc(e.Entries, func(entry Entry) bool { return entry.Value == nil }) {
		return nil
	}
	return e
}

// classicText returns a string, or a part of one, that may not be known yet.
func (b *builder) classicText(v azurerm.Value) *Expr {
	switch v := v.(type) {
	case azurerm.Text:
		return text(string(v))
	case azurerm.Template:
		joined := &Expr{Kind: Join}
		for _, part := range v {
			joined.Parts = append(joined.Parts, b.classicText(part))
		}
		return joined
	case azurerm.Secret:
		return b.deferred(value.NewEnv(string(v)))
	case azurerm.Expr:
		return &Expr{Kind: Raw, Text: string(v)}
	case azurerm.Caller:
		return b.deferred(value.NewCaller())
	case azurerm.Subscription:
		return ownSubscription()
	case azurerm.Reference:
		return attribute(b.declared[v.To], v.Attribute)
	}
	return nil
}
