package arcnodepool

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/plan"
	cloudsizes "azwiz/forms/sizes"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// size is a VM size of Azure Local. Some share a name with an Azure size, but the two lists are separate.
type size struct {
	name         string
	vCPUs, gb    int
	gpus         string
	controlPlane bool
}

var sizes = []size{
	{"Standard_A2_v2", 2, 4, "", false},
	{"Standard_K8S3_v1", 4, 6, "", true},
	{"Standard_A4_v2", 4, 8, "", true},
	{"Standard_D4s_v3", 4, 16, "", true},
	{"Standard_D8s_v3", 8, 32, "", true},
	{"Standard_D16s_v3", 16, 64, "", false},
	{"Standard_D32s_v3", 32, 128, "", false},
	{"Standard_NK6", 6, 12, "1 × T4", false},
	{"Standard_NK12", 12, 24, "2 × T4", false},
	{"Standard_NC4_A2", 4, 8, "1 × A2", false},
	{"Standard_NC8_A2", 8, 16, "1 × A2", false},
	{"Standard_NC16_A2", 16, 64, "2 × A2", false},
	{"Standard_NC32_A2", 32, 128, "2 × A2", false},
	{"Standard_NC4_A16", 4, 8, "1 × A16", false},
	{"Standard_NC8_A16", 8, 16, "1 × A16", false},
	{"Standard_NC16_A16", 16, 64, "2 × A16", false},
	{"Standard_NC32_A16", 32, 128, "2 × A16", false},
}

func (s size) choice() plan.Choice {
	meaning := fmt.Sprintf("%d vCPUs, %d GB", s.vCPUs, s.gb)
	if s.gpus != "" {
		meaning += ", " + s.gpus + " GPU"
	}
	return plan.Choice{Value: s.name, Meaning: meaning}
}

const listSizes = "Use a size that `az aksarc vmsize list` shows for the site, such as Standard_D4s_v3."

// cloudOnly reports whether a name is of a later generation of Azure's hardware than any that Azure Local borrows a name from.
func cloudOnly(name string) bool {
	const lastBorrowed = 3
	parsed, ok := cloudsizes.Find(name)
	return ok && parsed.Version > lastBorrowed
}

// SizeField completes the field for the VM size of a worker, or of the control plane.
func SizeField(field plan.Field, controlPlane bool) plan.Field {
	var names []string
	for _, s := range sizes {
		if s.controlPlane || !controlPlane {
			names, field.Choices = append(names, s.name), append(field.Choices, s.choice())
		}
	}
	field.Lookup, field.Link = plan.ArcVMSizes, docs+"scale-requirements"
	field.Format = &plan.Format{Rule: "arc-vm-size", Check: func(r *plan.Report, n *plan.Node) {
		switch {
		case n.Is(names...) || n.Text() == "":
		case slices.ContainsFunc(sizes, func(s size) bool { return strings.EqualFold(s.name, n.Text()) }):
			r.Error(n, "%s is for worker nodes only.", n.Text()).Fix("Use %s.", words.JoinOr(names))
		case cloudOnly(n.Text()):
			r.Error(n, "%s is a size of Azure's own data centres. Azure Local has a short list of its own.", n.Text()).Fix(listSizes)
		default:
			// New releases add sizes, so an unknown one may be right.
			reported := r.Warn(n, "%q is not a known size on Azure Local, which has a short list of its own rather than Azure's.", n.Shown()).Fix(listSizes)
			if meant := words.Nearest(n.Text(), names); meant != "" {
				reported.Fix("Did you mean %s?", meant).Offer(n, value.NewString(meant))
			}
		}
	}}
	return field
}
