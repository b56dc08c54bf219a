package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"azwiz/forms/plan"
	"azwiz/forms/words"
	"azwiz/render/expr"
)

// Job is one export. In its Plan every secret is a value.Env, and every --ref a value.Expr.
type Job struct {
	Options
	Plan *plan.Plan
	// Resolver says what the values, keys and addresses of Plan stand for.
	*expr.Resolver
	// Withheld lists the secrets whose text was replaced.
	Withheld []plan.Withheld

	// checked is Plan before its secrets were replaced.
	checked         *plan.Plan
	notes           []string
	words           map[*plan.Resource][]string
	earlierSiblings map[*plan.Resource][]*plan.Resource
}

// NewJob prepares a plan for export.
func NewJob(bound *plan.Plan, options Options) (*Job, error) {
	job := &Job{Options: options}
	refs, notes, err := parseRefs(bound, options.Refs)
	if err != nil {
		return nil, err
	}
	edit := &refEdit{written: bound, notes: notes}
	if job.checked, err = edit.apply(refs); err != nil {
		return nil, err
	}
	if job.Plan, job.Withheld, err = job.checked.Redacted(); err != nil {
		return nil, err
	}
	job.notes = edit.notes
	for _, secret := range job.Withheld {
		job.notes = append(job.notes, strings.TrimSpace(fmt.Sprintf("%s: The secret %s is not in the export; it is now the input %s. %s", secret.Resource, secret.Path, secret.Env, secret.Hint)))
	}
	job.Resolver = expr.NewResolver(job.Plan, bound)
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
