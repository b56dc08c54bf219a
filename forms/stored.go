package forms

import (
	"errors"
	"fmt"
	"slices"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Stored is the unsaved work of a workspace, in a form that may be written down: it holds no secret.
type Stored struct {
	Subscription  string `json:"subscription,omitempty"`
	ResourceGroup string `json:"resourceGroup,omitempty"`
	// Forms holds the forms that are not as the file has them, and the current one.
	Forms []StoredForm `json:"forms"`
	// Removed holds the place in the file of the main resource of each form that has been removed.
	Removed []int `json:"removed,omitempty"`
}

// StoredForm holds the answers of one form.
type StoredForm struct {
	Kind string `json:"kind"`
	// InFile is the place of its main resource in the file, counted from 1, or 0 for a new form.
	InFile  int          `json:"inFile,omitempty"`
	Current bool         `json:"current,omitempty"`
	Presets []*Preset    `json:"presets,omitempty"`
	Parts   []StoredPart `json:"parts"`
}

// StoredPart holds the answers for one resource of a form.
type StoredPart struct {
	// Label is the part's in its kind, and Called the resource's in the document.
	Label      string       `json:"label"`
	Called     string       `json:"called,omitempty"`
	Labelled   bool         `json:"labelled,omitempty"`
	APIVersion string       `json:"apiVersion"`
	Included   bool         `json:"included"`
	Allow      []string     `json:"allow,omitempty"`
	Answers    *value.Value `json:"answers"`
	Fitted     []Fitted     `json:"fitted,omitempty"`
	// Secrets gives, for the path of each answer that is a secret of the file, its path in the file.
	Secrets map[string]string `json:"secrets,omitempty"`
}

// Store returns the work that gives what has changed since the state that the
// file holds, or everything if that is nil. The work may run on any goroutine.
func (w *Workspace) Store(saved *State, current *Form) func() Stored {
	stored := Stored{Subscription: w.state.top.subscription, ResourceGroup: w.state.top.resourceGroup}
	if saved == nil {
		return w.storeAll(stored, current)
	}
	var unfinished []func() StoredForm
	for _, f := range w.forms {
		switch was, now := saved.of(f), w.state.of(f); {
		case now == was && f != current:
		case now == nil:
			stored.Removed = append(stored.Removed, f.placeIn(saved))
		default:
			unfinished = append(unfinished, f.store(saved, f == current))
		}
	}
	return func() Stored {
		for _, finish := range unfinished {
			stored.Forms = append(stored.Forms, finish())
		}
		return stored
	}
}

// storeAll is Store with no file. There may be thousands of forms, so all but reading their answers is left to the work.
func (w *Workspace) storeAll(stored Stored, current *Form) func() Stored {
	state, all := w.state, w.forms
	for id, a := range state.answers {
		if a != nil {
			all[id].partsOf(a)
		}
	}
	return func() Stored {
		for id, a := range state.answers {
			if f := all[id]; a != nil {
				parts := storeParts(f.Kind, a.parts, make([]*document.Resource, len(a.parts)))
				stored.Forms = append(stored.Forms, StoredForm{Kind: f.Kind.Name, Current: f == current, Presets: a.presets, Parts: parts})
			}
		}
		return stored
	}
}

// placeIn returns the place of the form's main resource in a state's document, counted from 1, or 0.
func (f *Form) placeIn(s *State) int {
	if s.of(f) == nil {
		return 0
	}
	return 1 + slices.Index(f.Workspace.documentOf(s).Resources, f.Workspace.inDocument(s, partOf{f, 0}))
}

func (f *Form) store(saved *State, current bool) func() StoredForm {
	stored := StoredForm{Kind: f.Kind.Name, InFile: f.placeIn(saved), Current: current, Presets: f.Presets()}
	parts, sources := f.parts(), make([]*document.Resource, len(f.sources))
	for part := range sources {
		sources[part] = saved.resource(partOf{f, part})
	}
	return func() StoredForm {
		stored.Parts = storeParts(f.Kind, parts, sources)
		return stored
	}
}

func storeParts(kind *Kind, parts []partAnswers, sources []*document.Resource) []StoredPart {
	stored := make([]StoredPart, len(parts))
	for i, safe := range withheld(parts) {
		stored[i] = StoredPart{
			Label: kind.Parts[i].Label, Called: safe.label, Labelled: safe.labelled, APIVersion: safe.model.Version,
			Included: safe.included, Allow: safe.allow, Answers: safe.values, Fitted: safe.fitted, Secrets: map[string]string{},
		}
		if sources[i] == nil {
			continue
		}
		inFile := map[string]string{}
		eachSecret(safe.model, sources[i].Values, func(n *plan.Node) { inFile[n.Value().String()] = n.Path().String() })
		// A secret of the file stays out of the draft even once its setting has a harmless name.
		offeredRootOf(safe.model, parts[i].values).Walk(func(n *plan.Node) bool {
			if n.Len() > 0 && !n.HoldsSecret() || n.Value().Origin != value.Read {
				return true
			}
			if path, found := inFile[n.Value().String()]; found && (n.HoldsSecret() || n.Value().Range == sources[i].Values.At(path).Range) {
				stored[i].Secrets[n.Path().String()] = path
				if kept := safe.values.Get(n.Path()); kept.Equal(n.Value()) {
					kept.Text = ""
				}
			}
			return true
		})
	}
	return stored
}

func offeredRootOf(model *plan.Model, values *value.Value) *plan.Node {
	r := model.Offered().Blank()
	r.Values = values
	return r.Root()
}

func eachSecret(model *plan.Model, values *value.Value, visit func(*plan.Node)) {
	offeredRootOf(model, values).Walk(func(n *plan.Node) bool {
		if n.HoldsSecret() {
			visit(n)
		}
		return true
	})
}

// withheld returns a copy of answers in which each secret's text is replaced by {env: NAME}.
func withheld(parts []partAnswers) []partAnswers {
	safe, roots := slices.Clone(parts), make([]*plan.Node, len(parts))
	for i := range safe {
		safe[i].values = safe[i].values.Clone()
		roots[i] = offeredRootOf(safe[i].model, safe[i].values)
	}
	plan.Withhold(roots, "")
	return safe
}

// Resume takes up stored work, and returns its current form. The workspace must be
// just opened on the file that the work was stored against, or else be empty, when every form is new.
func (w *Workspace) Resume(stored Stored) (*Form, error) {
	if err := w.separate(stored.Forms); err != nil {
		return nil, err
	}
	w.putTop(document.KeySubscription, stored.Subscription)
	w.putTop(document.KeyResourceGroup, stored.ResourceGroup)
	for _, place := range stored.Removed {
		if f := w.formAt(place); f != nil {
			w.put(f, nil)
		}
	}
	// A form of the file must not take a label that the stored answers refer to.
	for _, form := range stored.Forms {
		for _, part := range form.Parts {
			if _, taken := w.labels.owners[part.Called]; !taken && part.Called != "" {
				w.labels.owners[part.Called] = partOf{}
			}
		}
	}
	var current *Form
	for _, form := range stored.Forms {
		f, err := w.resumeForm(form)
		if err != nil {
			return nil, err
		}
		if current == nil || form.Current {
			current = f
		}
	}
	if current == nil {
		return nil, errors.New("the draft holds no answers")
	}
	return current, nil
}

// separate gives a form of its own to each resource that the stored work has one for, but that Open made a part of another form.
func (w *Workspace) separate(stored []StoredForm) error {
	var apart []*plan.Resource
	for _, form := range stored {
		if f := w.formAt(form.InFile); f != nil && f.sources[0] != w.file.Resources[form.InFile-1] {
			apart = append(apart, w.file.Resources[form.InFile-1])
		}
	}
	if len(apart) == 0 {
		return nil
	}
	return w.open(w.file.Plan, apart)
}

// formAt returns the form whose main resource is at a place in the file, counted from 1, or nil.
func (w *Workspace) formAt(place int) *Form {
	if w.file == nil || place < 1 || place > len(w.file.Resources) {
		return nil
	}
	return w.file.owners[w.file.Resources[place-1].Resource].form
}

func (w *Workspace) resumeForm(stored StoredForm) (*Form, error) {
	f := w.formAt(stored.InFile)
	if f == nil || !w.Has(f) {
		kind, err := w.Engine.Kind(stored.Kind)
		if err != nil {
			return nil, err
		}
		if f, err = w.Add(kind); err != nil {
			return nil, err
		}
	}
	resumed := &answers{presets: stored.Presets, parts: slices.Clone(f.parts())}
	for _, part := range stored.Parts {
		if i := f.Kind.part(part.Label); i >= 0 && part.Answers.Is(value.Object) {
			if err := f.resumePart(i, &resumed.parts[i], part); err != nil {
				return nil, err
			}
		}
	}
	resumed.parts[0].included = true
	w.put(f, resumed)
	return f, nil
}

func (f *Form) resumePart(i int, part *partAnswers, stored StoredPart) (err error) {
	if part.model, err = f.Workspace.Engine.Model(part.model.Schema.Name, stored.APIVersion); err != nil {
		return err
	}
	if part.values, err = document.Conform(stored.Answers, part.model.Offered().Type); err != nil {
		return err
	}
	part.included, part.labelled = stored.Included, part.labelled || stored.Labelled
	if stored.Called != "" {
		part.label = stored.Called
		f.Workspace.labels.owners[stored.Called] = partOf{f, i}
	}
	part.values.SetOrigin(value.Chosen)
	for _, fitted := range stored.Fitted {
		if _, err := value.ParsePath(fitted.Path); err != nil || !fitted.Value.Is(value.List) {
			return fmt.Errorf("the draft's value for %q cannot be read", fitted.Path)
		}
	}
	part.fitted = stored.Fitted
	if f.sources[i] == nil {
		part.allow = stored.Allow
		return nil
	}
	source := f.sources[i].Values
	takeFromFile(part.values, source)
	for answer, inFile := range stored.Secrets {
		to, errTo := value.ParsePath(answer)
		from, errFrom := value.ParsePath(inFile)
		if errTo == nil && errFrom == nil && part.values.Get(to) != nil && offeredRootOf(part.model, source).Get(from).HoldsSecret() {
			*part.values.Get(to) = *source.Get(from).Clone()
		}
	}
	return nil
}

// takeFromFile replaces each answer that the file has too by the file's own value, with its origin and its place.
func takeFromFile(answer, source *value.Value) {
	if source == nil {
		return
	}
	// JSON keeps no trace of a slip, which is then read as empty text.
	if answer.Len() == 0 && (answer.Equal(source) || source.Slip != value.NoSlip && source.Is(value.Null) && answer.Text == "") {
		*answer = *source.Clone()
		return
	}
	answer.Range = source.Range
	for i, item := range answer.Items {
		takeFromFile(item, source.Child(value.Index(i)))
	}
	inFile := source.ByKey()
	for _, member := range answer.Members {
		takeFromFile(member.Value, inFile[member.Key])
	}
}
