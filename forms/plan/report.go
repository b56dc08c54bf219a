package plan

import (
	"cmp"
	"fmt"
	"slices"

	"azwiz/forms/value"
)

// Report collects findings under the name of the rule that is running.
type Report struct {
	rule     string
	findings Findings
	guesses  int
	// plan is the one being checked, and unknownReads its count when the running rule began.
	plan         *Plan
	unknownReads int64
	// excusing is the resource whose errors are warnings for now, or nil.
	excusing *Resource
	// repeats counts the latest findings that say the same kind of thing about one resource.
	repeats map[repeat]int
	// dropped takes the completions of a finding that is not kept.
	dropped Finding
}

type repeat struct {
	resource *Resource
	rule     string
	severity Severity
}

// mostRepeats is how often one rule is reported for one resource.
const mostRepeats = 1000

// take returns the findings so far, and starts afresh.
func (r *Report) take() Findings {
	findings := r.Findings()
	r.findings, r.repeats = r.findings[:0], nil
	return findings
}

// mayGuess reports whether to search for what a wrong name meant. A search is
// slow, and nobody reads the thousandth suggestion.
func (r *Report) mayGuess() bool {
	const most = 50
	r.guesses++
	return r.guesses <= most
}

// NewReport returns a report for checks that are no Rule, such as those against a live subscription.
func NewReport(rule string) *Report { return &Report{rule: rule} }

// Findings returns what was reported, less the rules that each resource allows.
func (r *Report) Findings() Findings {
	return r.findings.Without(func(f Finding) bool { return slices.Contains(f.At.resource.Allow, f.Rule) })
}

// Error reports something that Azure refuses.
func (r *Report) Error(at *Node, format string, args ...any) Reported {
	return r.Add(Error, at, format, args...)
}

// Warn reports something that will hurt, or on which sources disagree.
func (r *Report) Warn(at *Node, format string, args ...any) Reported {
	return r.Add(Warning, at, format, args...)
}

// Advise reports a departure from good practice.
func (r *Report) Advise(at *Node, format string, args ...any) Reported {
	return r.Add(Advice, at, format, args...)
}

// Add reports a finding of any severity. Use Node.Shown for a value that may be secret.
func (r *Report) Add(severity Severity, at *Node, format string, args ...any) Reported {
	if r.plan != nil && r.plan.unknownReads.Load() != r.unknownReads {
		r.dropped = Finding{At: at}
		return Reported{r, -1}
	}
	excused := severity == Error && at.resource == r.excusing
	if excused {
		severity = Warning
	}
	if r.repeats == nil {
		r.repeats = map[repeat]int{}
	}
	key := repeat{at.resource, r.rule, severity}
	r.repeats[key]++
	if r.repeats[key] > mostRepeats {
		r.dropped = Finding{At: at}
		return Reported{r, -1}
	} else if r.repeats[key] == mostRepeats {
		format += " Further findings of this rule for this resource are not listed."
	}
	named := at
	if at.parent != nil && at.parent.Type().IsMap() {
		named = at.parent
	}
	r.findings = append(r.findings, Finding{
		File: at.Position().File(), Line: at.Position().Line(), Resource: cmp.Or(at.resource.Label, at.resource.Title()), Path: named.Path().String(),
		Severity: severity, Rule: r.rule, Message: fmt.Sprintf(format, args...), At: at, Excused: excused,
	})
	return Reported{r, len(r.findings) - 1}
}

// as begins a rule, and names the findings that follow.
func (r *Report) as(rule string) *Report {
	r.rule, r.unknownReads = rule, r.plan.unknownReads.Load()
	return r
}

// Reported is a finding that has just been reported, and can be completed.
type Reported struct {
	report *Report
	index  int
}

func (r Reported) finding() *Finding {
	if r.index < 0 {
		return &r.report.dropped
	}
	return &r.report.findings[r.index]
}

// Fix says what to write instead. Every finding needs one.
func (r Reported) Fix(format string, args ...any) Reported {
	r.finding().Fix = fmt.Sprintf(format, args...)
	return r
}

// Offer makes one key set the node to v. Use it only where there is one right fix.
func (r Reported) Offer(at *Node, v *value.Value) Reported {
	r.finding().Repair = &Repair{At: at, Value: v}
	return r
}

// OfferRemoval makes one key remove the value that the finding is about.
func (r Reported) OfferRemoval() Reported { return r.Offer(r.finding().At, nil) }

// Retired marks the finding as one that `export --import` lets pass.
func (r Reported) Retired() Reported {
	r.finding().Retired = true
	return r
}

// Dated marks the finding as one that a live answer overrules.
func (r Reported) Dated() Reported {
	r.finding().Dated = true
	return r
}
