package reader

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render/terraform/config"
)

// Resource implements source.Dialect.
func (r *reading) Resource(resource *plan.Resource) string {
	if b := r.blockOf(resource.Resource); b != nil {
		return b.address
	}
	return resource.Title()
}

// Setting implements source.Dialect.
func (r *reading) Setting(n *plan.Node) string {
	switch b := r.blockOf(n.Resource().Resource); {
	case b == nil:
		return ""
	case b.resourceType == AzapiResource:
		return azapiArgument(b, n.Path()).String()
	}
	return r.Azurerm.Argument(n)
}

// Value implements source.Dialect.
func (r *reading) Value(n *plan.Node, text string) string {
	if b := r.blockOf(n.Resource().Resource); b == nil || b.resourceType == AzapiResource {
		return text
	}
	return r.Azurerm.Spelled(n, text)
}

// Finish implements source.Dialect.
func (r *reading) Finish(f *plan.Finding) bool {
	b := r.blockOf(f.At.Resource().Resource)
	if b == nil {
		return true
	}
	// Of two blocks with opposite conditions, only one is ever made.
	if b.neighbour || f.Rule == "duplicate-resource" && len(r.Undecided) > 0 {
		return false
	}
	r.weigh(f, b)
	written, _ := b.written(f.At)
	if f.Rule == plan.RulePlainSecret {
		f.Fix = "Take it from a variable with sensitive = true, or from a key vault."
		// A variable file is the place for it, and a plan holds every value anyway.
		if b.instance == nil || config.IsVarFile(written.From.File()) {
			return false
		}
	}
	// azurerm has no argument for failSwapOn.
	if b.resourceType != AzapiResource && f.Rule == "swap" {
		f.Fix = "Add a kubelet_config block, with which azurerm lets the kubelet run with swap, or do without a swap file."
	}
	switch v, argument := f.At.Value(), b.argumentNear(f); {
	case argument != nil:
		f.File, f.Line = argument.Range.File(), argument.Line()
	case v != nil && v.Origin == value.Derived && v.Literal() != "":
		f.Message += fmt.Sprintf(" azurerm sends %s unless %s is set.", r.Value(f.At, v.Text), f.Path)
	case written.From.Line() > 0:
		f.Fix += fmt.Sprintf(" The value comes from %s:%d.", written.From.File(), written.From.Line())
	}
	return true
}

// argumentNear returns the argument that a finding names, if the finding is at the head of a block that has it.
// That is where a value stands which the provider derives from the argument.
func (b *block) argumentNear(f *plan.Finding) *value.Value {
	holder, atHeader := b.arguments, b.arguments.Range == f.At.Position()
	for name := range strings.SplitSeq(f.Path, ".") {
		if holder.Is(value.List) && holder.Len() > 0 {
			item := slices.IndexFunc(holder.Items, func(item *value.Value) bool { return item.Range == f.At.Position() })
			holder, atHeader = holder.Items[max(item, 0)], item >= 0 || atHeader && holder.Len() == 1
		}
		holder = holder.Member(name)
	}
	if !atHeader {
		return nil
	}
	return holder
}

// weigh makes a finding milder where Terraform leaves a doubt that an azwiz file would not.
func (r *reading) weigh(f *plan.Finding, b *block) {
	switch {
	case f.Rule == "unknown-api-version":
		f.Severity = plan.Advice // azapi checks the body against its own schemas
	case f.Severity != plan.Error:
	case f.Retired && b.exists:
		f.Severity = plan.Warning
	case f.Rule == "duplicate-resource" && (f.At.Resource().Model.Generic() || f.At.Resource().Is(document.ResourceGroupType)):
		f.Severity = plan.Warning // two blocks that say the same group or network do get applied
	case b.hasStrangeArgument && !f.At.IsSet():
		f.Severity = plan.Warning
		f.Message += " An argument that azwiz does not know may set it."
	case b.instance != nil && !f.At.IsSet() && b.instance.LeavesToCaller(argumentPath(b, f)):
		f.Severity = plan.Warning
		f.Message += " The module leaves that to its caller."
	case b.instance != nil && b.instance.LacksInputs():
		f.Severity = plan.Warning
		f.Message += " A precondition of the resource fails too, as it may while variables have no values."
	}
}

// argumentPath returns the way to the argument that a finding names, through the first of any blocks.
func argumentPath(b *block, f *plan.Finding) value.Path {
	if b.resourceType == AzapiResource {
		return azapiArgument(b, f.At.Path())
	}
	path, _ := value.ParsePath(strings.ReplaceAll(f.Path, ".", "[0].")) // a finding about the whole resource has none
	return path
}

// written returns how the value at n is written, if it is set in a configuration.
func (b *block) written(n *plan.Node) (config.Written, bool) {
	if b.instance == nil || !n.IsSet() || n.Value().Origin != value.Read {
		return config.Written{}, false
	}
	return b.instance.Written(n.Value().Range)
}
