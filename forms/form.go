package forms

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// Form holds a person's answers for one kind, and works out the document that they mean.
//
// Answers and result are separate. The result adds derived values and leaves
// out what does not apply, while the answers keep it in case it applies again.
// A Form is not safe for concurrent use, but a Plan that it returned never changes.
type Form struct {
	Engine *Engine
	Kind   *Kind
	// Presets are the presets that were applied, in order.
	Presets []*Preset

	slots []*slot
	// base is the document being edited, and context its other resources that the rules may need.
	base    *document.Document
	context []*document.Resource

	// The rest is worked out from the answers, and dropped when they change.
	bound    *plan.Plan
	building bool
	findings plan.Findings
	rows     []Row
}

// slot holds the answers for one Part.
type slot struct {
	part  *Part
	model *plan.Model
	// answers always holds subscription and resourceGroup if the part has them, wherever the file does.
	answers  *value.Value
	included bool
	// source is the resource that was read from a file, if any.
	source *document.Resource
	// omitted holds the derived paths that source lacks, and must go on lacking.
	omitted []string
	// under is the slot that source names as its parent, which a rename must not lose.
	under *slot

	// result is the part in the result, or nil if it is left out.
	result *plan.Resource
}

// NewForm returns an empty form for a kind.
func (e *Engine) NewForm(kind *Kind) (*Form, error) {
	f := &Form{Engine: e, Kind: kind}
	for i := range kind.Parts {
		part := &kind.Parts[i]
		model, err := e.Model(part.Spec.Type, "")
		if err != nil {
			return nil, err
		}
		f.slots = append(f.slots, &slot{part: part, model: model, answers: value.NewObject(), included: !part.Optional})
	}
	return f, nil
}

// Pin sets the API version of the main resource.
func (f *Form) Pin(version string) error {
	model, err := f.Engine.Model(f.main().model.Schema.Name, version)
	if err == nil {
		f.main().model = model
		f.changed()
	}
	return err
}

func (f *Form) main() *slot { return f.slots[0] }

func (f *Form) slot(label string) *slot {
	for _, s := range f.slots {
		if strings.EqualFold(s.part.Label, label) {
			return s
		}
	}
	return nil
}

func (f *Form) mustSlot(label string) *slot {
	s := f.slot(label)
	if s == nil {
		panic("forms: " + f.Kind.Name + " has no part " + label)
	}
	return s
}

// split separates LABEL:PATH. A key with no label is in the main part.
func (f *Form) split(key string) (*slot, string) {
	if label, path, found := strings.Cut(key, ":"); found && f.slot(label) != nil {
		return f.slot(label), path
	}
	return f.main(), key
}

func (f *Form) key(s *slot, path value.Path) string {
	if s == f.main() {
		return path.String()
	}
	return s.part.Label + ":" + path.String()
}

// KeyOf returns the LABEL:PATH of a node of the form's Plan, or "" if it is in another resource.
func (f *Form) KeyOf(n *plan.Node) string {
	f.Plan()
	for _, s := range f.slots {
		if s.result != nil && (s.result == n.Resource() || s.result.Type == n.Resource().Type && s.result.Address.Key() == n.Resource().Address.Key()) {
			return f.key(s, n.Path())
		}
	}
	return ""
}

// At returns the node at LABEL:PATH in the result. In a part that is left out, nothing is set.
func (f *Form) At(key string) *plan.Node {
	s, path := f.split(key)
	return f.resultOf(s).At(path)
}

func (f *Form) resultOf(s *slot) *plan.Resource {
	if !f.building {
		f.Plan()
	}
	if s.result == nil {
		return s.model.Blank()
	}
	return s.result
}

// Main returns the main resource of the result.
func (f *Form) Main() *plan.Resource { return f.resultOf(f.main()) }

// Includes reports whether a part is in the result.
func (f *Form) Includes(label string) bool {
	s := f.mustSlot(label)
	return f.resultOf(s) == s.result
}

// Include puts a part in or takes it out. Its answers are kept either way.
func (f *Form) Include(label string, included bool) {
	f.mustSlot(label).included = included
	f.changed()
}

// Ref returns a reference to a part, for a Derived value. It is nil if the part is left out.
func (f *Form) Ref(label string) *value.Value {
	if !f.Includes(label) {
		return nil
	}
	target := f.mustSlot(label).result
	if target.Label == "" {
		target.Label = f.freeLabel(label)
	}
	return value.NewRef(target.Label)
}

func (f *Form) freeLabel(wanted string) string {
	label := wanted
	for i := 2; f.base != nil && slices.ContainsFunc(f.base.Resources, func(r *document.Resource) bool { return r.Label == label }); i++ {
		label = wanted + strconv.Itoa(i)
	}
	return label
}

// Put answers LABEL:PATH, or unsets it if v is nil. It is for keys that the
// program wrote, in a Row or in a kind; Assign takes a person's.
func (f *Form) Put(key string, v *value.Value) {
	if question := f.Kind.question(key); question != nil {
		if v != nil {
			question.Set(f, v.Literal())
		}
		return
	}
	s, path := f.split(key)
	if err := f.put(s, value.MustPath(path), v); err != nil {
		panic(fmt.Sprintf("forms: %s: %v", key, err))
	}
}

func (f *Form) put(s *slot, path value.Path, v *value.Value) error {
	// A change inside a derived list starts from what the person sees there.
	for i, step := range path {
		if !step.InList || s.answers.Get(path[:i+1]) != nil {
			continue
		}
		if shown := f.resultOf(s).Values.Get(path[:i]); shown.Is(value.List) && s.answers.Get(path[:i]) == nil {
			if err := s.answers.Set(path[:i], shown.Clone()); err != nil {
				return err
			}
		}
	}
	defer f.changed()
	if v == nil {
		s.answers.Delete(path)
		return nil
	}
	if path.String() == "location" && v.Is(value.String) {
		v.Text = document.RegionName(v.Text)
	}
	return s.answers.Set(path, v)
}

// CanRepair reports whether a finding has one right fix, in one of the form's own resources.
func (f *Form) CanRepair(finding plan.Finding) bool {
	return finding.Repair != nil && f.KeyOf(finding.Repair.At) != ""
}

// Repair applies the one right fix of a finding, and reports whether it had one.
func (f *Form) Repair(finding plan.Finding) bool {
	if !f.CanRepair(finding) {
		return false
	}
	f.Put(f.KeyOf(finding.Repair.At), finding.Repair.Value.Clone())
	return true
}

func (f *Form) changed() { f.bound, f.findings, f.rows = nil, nil, nil }

// Findings returns the findings about the form's own resources.
func (f *Form) Findings() plan.Findings {
	if bound := f.Plan(); f.findings == nil {
		f.findings = slices.AppendSeq(plan.Findings{}, bound.FindingsOf(f.Resources()))
		if causes := f.findings.Without(f.followsFromAnother); causes.Count(plan.Error) > 0 {
			f.findings = causes
		}
	}
	return f.findings
}

// followsFromAnother reports whether a finding only says that a supporting value has nothing to be derived from yet.
func (f *Form) followsFromAnother(finding plan.Finding) bool {
	i := slices.IndexFunc(f.slots, func(s *slot) bool { return s.result == finding.At.Resource() })
	if i <= 0 || finding.Severity != plan.Error || finding.At.IsSet() {
		return false
	}
	key := finding.At.Path().String()
	return key == document.KeyResourceGroup || key == document.KeyParent ||
		slices.ContainsFunc(f.slots[i].part.Derived, func(d Derived) bool { return keyCovers(d.Path, key) })
}

// Resources returns the form's own resources in the result, the main one first.
func (f *Form) Resources() []*plan.Resource {
	f.Plan()
	var resources []*plan.Resource
	for _, s := range f.slots {
		if s.result != nil {
			resources = append(resources, s.result)
		}
	}
	return resources
}

// Moves says which resources a choice has moved to a newer API version.
func (f *Form) Moves() []string {
	f.Plan()
	var moves []string
	for _, s := range f.slots {
		if s.result != nil && s.result.APIVersion != s.model.Version {
			moves = append(moves, fmt.Sprintf("The %s now uses API version %s, since %s lacks a setting that you chose.",
				s.part.Spec.Noun, s.result.APIVersion, s.model.Version))
		}
	}
	return moves
}

// Note returns what the applied presets remark on LABEL:PATH.
func (f *Form) Note(key string) string {
	var note string
	for _, preset := range f.Presets {
		note = cmp.Or(preset.Notes[key], note)
	}
	return note
}

// Ask gives a required field an empty answer, which displaces its derived value and brings its row on screen, unanswered.
func (f *Form) Ask(key string) { f.Put(key, value.NewString("")) }

// Clear takes a row's answer away. A required row that is only there because it has an answer stays, and is asked again.
func (f *Form) Clear(row Row) {
	if f.Put(row.Key, nil); row.Node == nil || !row.Field.Required || row.Node.IsEntry() {
		return
	}
	if trail := f.Trail(row.Key); len(trail) == 0 {
		f.Ask(row.Key)
	}
}
