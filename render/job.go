package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
	"azwiz/render/internal/naming"
)

// Job is one export. In its Plan every secret is a value.Env, and every --ref
// into a body is a value.Expr; for those on addressing keys see AddressExpr.
type Job struct {
	Options
	Plan *plan.Plan
	// Withheld lists the secrets whose text was replaced.
	Withheld []plan.Withheld

	// checked is Plan before its secrets were replaced.
	checked         *plan.Plan
	notes           []string
	addressExprs    map[addressKey]string
	standIns        map[*plan.Resource]bool
	words           map[*plan.Resource][]string
	earlierSiblings map[*plan.Resource][]*plan.Resource
}

type addressKey struct {
	resource *plan.Resource
	key      string
}

// NewJob prepares a plan for export.
func NewJob(bound *plan.Plan, options Options) (*Job, error) {
	job := &Job{Options: options, addressExprs: map[addressKey]string{}, standIns: map[*plan.Resource]bool{}}
	refs, notes, err := parseRefs(bound, options.Refs)
	if err != nil {
		return nil, err
	}
	if job.checked, err = withRefs(bound, refs); err != nil {
		return nil, err
	}
	if job.Plan, job.Withheld, err = job.checked.Redacted(); err != nil {
		return nil, err
	}
	for _, secret := range job.Withheld {
		notes = append(notes, strings.TrimSpace(fmt.Sprintf("%s: The secret %s is not in the export; it is now the input %s. %s", secret.Resource, secret.Path, secret.Env, secret.Hint)))
	}
	job.notes = notes
	for _, ref := range refs {
		if ref.onAddress() {
			r := job.Plan.Resources[ref.resource]
			job.addressExprs[addressKey{r, ref.path[0].Key}] = ref.expr
			job.standIns[r] = r.Address.Key() != bound.Resources[ref.resource].Address.Key()
		}
	}
	job.nameResources()
	job.orderSiblings()
	return job, nil
}

// Findings checks the plan as it will be exported.
func (j *Job) Findings() plan.Findings {
	if j.Import {
		return j.checked.Check().ForImport()
	}
	return j.checked.Check()
}

// Run renders the job for a target, after refusing what no target could write.
func (j *Job) Run(target Target) (*Output, error) {
	switch {
	case j.Provider == "" && len(target.Providers) > 0:
		j.Provider = target.Providers[0]
	case j.Provider != "" && len(target.Providers) == 0:
		return nil, fmt.Errorf("%s takes no --provider; only the Pulumi targets do", target.Name)
	case j.Provider != "" && !slices.Contains(target.Providers, j.Provider):
		return nil, fmt.Errorf("%s takes --provider %s, not %s", target.Name, words.JoinOr(target.Providers), j.Provider)
	}
	for _, r := range j.Plan.Resources {
		if err := checkExportable(r); err != nil {
			return nil, err
		}
	}
	out, err := target.Render(j)
	if err != nil {
		return nil, err
	}
	out.Notes = slices.Concat(j.notes, out.Notes)
	return out, nil
}

// checkExportable refuses what --no-check lets through but no target could write.
func checkExportable(r *plan.Resource) error {
	err := r.Located()
	r.Root().Walk(func(n *plan.Node) bool {
		switch v := n.Value(); {
		case err != nil:
		case v.Is(value.Ref) && n.Target() == nil:
			err = fmt.Errorf("%s: %s refers to %q, which no resource has as its label", r.Title(), n.Path(), v.Text)
		case v.Is(value.Env) && !naming.IsIdentifier(v.Text):
			// The text is not shown, since it may be the secret itself.
			err = fmt.Errorf("%s: %s: {env: NAME} takes the name of an environment variable, of letters, digits and underscores", r.Title(), n.Path())
		}
		return err == nil
	})
	return err
}

// RefNames returns the names that occur in the --ref expressions, which the code must not declare again.
func (j *Job) RefNames() []string {
	var names []string
	for _, ref := range j.Refs {
		_, expr, _ := plan.CutAssignment(ref)
		names = append(names, naming.Identifiers(expr)...)
	}
	return names
}

// AddressExpr returns the expression that --ref puts in place of a resource's
// parent (its ID), name, resourceGroup (its name) or subscription.
func (j *Job) AddressExpr(r *plan.Resource, key string) (string, bool) {
	expr, ok := j.addressExprs[addressKey{r, key}]
	return expr, ok
}

// HasStandIn reports whether part of a resource's address was made up because
// --ref replaces it. Such an address does not name the real resource.
func (j *Job) HasStandIn(r *plan.Resource) bool {
	return j.standIns[r] || r.Parent != nil && j.HasStandIn(r.Parent)
}

// Secrets returns the names of the plan's secret inputs, in order of first use.
func (j *Job) Secrets() []string {
	var names []string
	seen := map[string]bool{}
	for _, r := range j.Plan.Ordered() {
		r.Values.Each(func(v *value.Value) {
			if v.Is(value.Env) && !seen[v.Text] {
				seen[v.Text], names = true, append(names, v.Text)
			}
		})
	}
	return names
}

// Comment returns the one line of help that --comments puts on a setting, or "".
func (j *Job) Comment(n *plan.Node) string {
	if !j.Comments || n.Key() == "" || n.Parent().Type().IsMap() {
		return ""
	}
	help := strings.Join(strings.FieldsFunc(n.Help(), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if first, _, found := strings.Cut(help, ". "); found {
		return first + "."
	}
	return help
}

// Words returns the lower-case ASCII words from which to spell a resource's
// identifier. They start with a letter, and no two resources join to the same text.
// A target must still keep clear of its own keywords.
func (j *Job) Words(r *plan.Resource) []string { return slices.Clone(j.words[r]) }

func (j *Job) nameResources() {
	j.words = make(map[*plan.Resource][]string, len(j.Plan.Resources))
	scope := naming.Scope{}
	for _, r := range j.Plan.Ordered() {
		nouns := naming.Words(r.Model.Spec.Noun)
		noun, words := nouns[len(nouns)-1], naming.Words(r.Name())
		if parent, ok := r.Address.Parent(); ok && strings.EqualFold(r.Name(), document.Singleton) {
			words = naming.Words(parent.Names[0], noun)
		}
		j.words[r] = scope.Claim(words, noun)
	}
}
