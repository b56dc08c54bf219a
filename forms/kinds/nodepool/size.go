package nodepool

import (
	"strings"

	"azwiz/forms/kinds/nodepool/vmsize"
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

func sizeFields() []plan.Field {
	return []plan.Field{{
		Path: "vmSize", Label: "VM size", DefaultNote: "chosen by quota and capacity", Example: "Standard_D4ds_v5", Az: "--node-vm-size",
		Fixed: true, Lookup: plan.VMSizes, Format: sizeFormat(), Link: docs + "aks-virtual-machine-sizes",
		Help: "The machine that each node is, and so most of what the pool costs. In Standard_D4ds_v5, D is general purpose (E has more memory, N a GPU), 4 counts the vCPUs, and d means a local disk. The subscription needs quota for that family in the cluster's region.",
		Choices: []plan.Choice{
			{Value: "Standard_D2ds_v5", Meaning: "2 vCPUs, 8 GB. For trials and light work."},
			{Value: "Standard_D4ds_v5", Meaning: "4 vCPUs, 16 GB. A good start for most work."},
			{Value: "Standard_D8ds_v5", Meaning: "8 vCPUs, 32 GB."},
			{Value: "Standard_D16ds_v5", Meaning: "16 vCPUs, 64 GB."},
			{Value: "Standard_D4pds_v6", Meaning: "4 Arm64 vCPUs, 16 GB. Cheaper; needs Arm64 images."},
			{Value: "Standard_E4ds_v5", Meaning: "4 vCPUs, 32 GB. For work that needs memory."},
			{Value: "Standard_E8ds_v5", Meaning: "8 vCPUs, 64 GB."},
			{Value: "Standard_NC4as_T4_v3", Meaning: "One T4 GPU with 16 GB. For inference."},
			{Value: "Standard_NC24ads_A100_v4", Meaning: "One A100 GPU with 80 GB. For training."},
		},
	}}
}

func sizeFormat() *plan.Format {
	return &plan.Format{Rule: "vm-size", Check: func(r *plan.Report, n *plan.Node) {
		text := n.Text()
		if _, ok := vmsize.Parse(text); ok || text == "" {
			return
		}
		const fix = "Write it like Standard_D4ds_v5. `az vm list-skus` lists the sizes."
		prefixed := strings.HasPrefix(strings.ToLower(text), strings.ToLower(vmsize.Prefix))
		if prefixed && !strings.Contains(text, " ") {
			r.Warn(n, "%q does not look like the name of a VM size.", n.Shown()).Fix(fix)
			return
		}
		reported := r.Error(n, "%q is not a VM size, whose name starts with %s and has no spaces.", n.Shown(), vmsize.Prefix).Fix(fix)
		meant := strings.Join(strings.Fields(text), "_")
		if !prefixed {
			meant = vmsize.Prefix + meant
		}
		if _, ok := vmsize.Parse(meant); ok {
			reported.Fix("Did you mean %s?", meant).Offer(n, value.NewString(meant))
		}
	}}
}

func gpuFields() []plan.Field {
	const managed = docs + "aks-managed-gpu-nodes"
	hasGPU := func(s vmsize.Size) bool { return s.GPU != "" }
	return []plan.Field{
		{
			Path: "gpuInstanceProfile", Label: "GPU partitions (MIG)", DefaultNote: "whole GPUs", Az: "--gpu-instance-profile", Fixed: true, Closed: true,
			When: when(plan.Error, "mig-size", "the VM size has an A100, H100 or H200 GPU", func(p pool) bool { return p.mayHaveSize(partitions) }),
			Help: "Cuts each GPU into isolated slices, so that several small models can share one expensive card. A pod can then use no more than one slice's memory.",
			Link: docs + "gpu-multi-instance",
			Choices: []plan.Choice{
				{Value: "MIG1g", Meaning: "Seven slices, each a seventh of the GPU."},
				{Value: "MIG2g", Meaning: "Three slices, each two sevenths."},
				{Value: "MIG3g", Meaning: "Two slices, each three sevenths."},
				{Value: "MIG4g", Meaning: "One slice of four sevenths."},
				{Value: "MIG7g", Meaning: "One slice that is the whole GPU."},
			},
		},
		{
			Path: "gpuProfile", Label: "GPU", Fixed: true, Link: docs + "use-nvidia-gpu",
			When: when(plan.Warning, "gpu-only", "the VM size has a GPU", func(p pool) bool { return p.mayHaveSize(hasGPU) }, "None", "Unmanaged", "false"),
			Help: "Decides how much of the GPU's software AKS installs, and how much you do.",
		},
		{
			Path: "gpuProfile.driver", Label: "GPU driver", Default: "Install", Az: "--gpu-driver",
			Help:    "Has AKS install and update the GPU driver. Choose None if you run NVIDIA's GPU Operator or need one exact driver version; the GPU is idle, yet billed, until you install one.",
			Choices: []plan.Choice{{Value: "Install", Meaning: "AKS installs the driver."}, {Value: "None", Meaning: "You install the driver."}},
		},
		{
			Path: "gpuProfile.installGPUDriver", Label: "Install GPU driver", DefaultNote: "on for GPU sizes",
			Help: "Has AKS install the GPU driver; turn it off to bring your own. Newer API versions say this with gpuProfile.driver.",
		},
		{
			Path: "gpuProfile.driverType", Label: "Windows GPU driver", DefaultNote: "chosen by VM size", Az: "--driver-type", When: windowsOnly(plan.Error), Link: docs + "use-windows-gpu",
			Help:    "Picks between NVIDIA's two Windows drivers. Set it only when the one that AKS picks for the size does not suit your work.",
			Choices: []plan.Choice{{Value: "CUDA", Meaning: "For computing and machine learning."}, {Value: "GRID", Meaning: "For graphics and virtual desktops."}},
		},
		{
			Path: "gpuProfile.nvidia.managementMode", Label: "NVIDIA software", DefaultNote: "driver only", Link: managed,
			Help:    "Lets AKS also run the device plugin and GPU metrics, so that pods can ask for a GPU with nothing more to install. Do not combine it with your own copies of them.",
			Choices: []plan.Choice{{Value: "Unmanaged", Meaning: "You install the device plugin."}, {Value: "Managed", Meaning: "AKS runs the device plugin and metrics."}},
		},
		{
			Path: "gpuProfile.nvidia.migStrategy", Label: "MIG resource names", Default: "None", Link: managed,
			Help: "Decides under which name pods ask for a slice of a partitioned GPU. It matters only when AKS manages the NVIDIA software and the pool has MIG partitions.",
			Choices: []plan.Choice{
				{Value: "None", Meaning: "Slices are not offered to pods."},
				{Value: "Single", Meaning: "Each slice counts as one nvidia.com/gpu."},
				{Value: "Mixed", Meaning: "Each slice size has its own resource name."},
			},
		},
	}
}

// partitions reports whether AKS can cut the size's GPU into MIG slices.
func partitions(s vmsize.Size) bool {
	return s.GPU == "A100" || s.GPU == "H100" || s.GPU == "H200" || s.GPU == vmsize.UnknownGPU
}

func (s size) tooSmall() bool { return s.VCPUs < 2 || s.Under4GB }

func sizeRules() []plan.Rule {
	return []plan.Rule{
		rule("small-size", "AKS may refuse the smallest sizes in any pool.", checkSmallSize),
		rule("windows-size", "Windows runs on neither Arm64 nor confidential sizes.", checkWindowsSize),
	}
}

func checkSmallSize(r *plan.Report, p pool) {
	if s, found := p.findSize(size.tooSmall); found && !p.system() {
		r.Warn(s.at, "%s leaves little room beside the node's own services, and AKS may refuse it.", s.at.Shown()).Fix("Use 2 vCPUs and 4 GB or more, such as Standard_D2ds_v5.")
	}
}

func checkWindowsSize(r *plan.Report, p pool) {
	if !p.windows() {
		return
	}
	for _, s := range p.sizes() {
		switch {
		case s.Arm64:
			r.Error(s.at, "%s has an Arm64 processor, for which AKS has no Windows image.", s.at.Shown()).Fix("Use an x86 size, such as Standard_D4ds_v5, or Linux.")
		case s.Confidential:
			r.Error(s.at, "%s is a confidential VM, for which AKS has no Windows image.", s.at.Shown()).Fix("Use an ordinary size, such as Standard_D4ds_v5, or Linux.")
		}
	}
}
