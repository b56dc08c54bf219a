package arcnodepool

import (
	"strings"

	"azwiz/forms/plan"
	"azwiz/forms/value"
)

// ControlSizePath holds the VM size of a cluster instance's control plane.
const ControlSizePath = "properties.controlPlane.vmSize"

// hasSmallControlPlane counts only a size that is written, since each sort of site has its own default.
func hasSmallControlPlane(instance *plan.Node) bool {
	size := instance.At(ControlSizePath)
	return size.IsSet() && size.Is("Standard_K8S3_v1", "Standard_A4_v2")
}

func (p pool) autoscales() bool { return p.settings.At("enableAutoScaling").On() }

func (p pool) hasOlderGPU() bool {
	gpus := sizeOf(p.settings.At("vmSize")).gpus
	return gpus != "" && !strings.Contains(gpus, "RTX")
}

// CheckMultiRack reports the nodes of a cluster instance that a multi-rack site does not offer.
func CheckMultiRack(r *plan.Report, instance *plan.Node) {
	const controlSize, useGPU = "Standard_D4s_v3", "Use Standard_NC16_RTX6000Pro_1 or Standard_NC32_RTX6000Pro_1."
	if at := instance.At(ControlSizePath); hasSmallControlPlane(instance) {
		r.Error(at, "%s is too small for the control plane at a multi-rack site.", at.Text()).Fix("Use %s or Standard_D8s_v3.", controlSize).Offer(at, value.NewString(controlSize))
	}
	for _, p := range poolsOf(instance) {
		if p.autoscales() {
			r.Error(p.settings.At("enableAutoScaling"), "A multi-rack site has no autoscaler.").Fix("Turn it off, and set the node count yourself.").OfferRemoval()
		}
		switch size, system := p.settings.At("vmSize"), p.settings.At("osType"); {
		case p.hasOlderGPU():
			r.Error(size, "A multi-rack site has only RTX Pro 6000 GPUs, and %s has another model.", size.Text()).Fix(useGPU)
		case strings.HasPrefix(sizeOf(size).gpus, "2"):
			r.Warn(size, "Multi-rack sites list sizes with two GPUs, but had not released them in September 2026.").Fix(useGPU)
		case system.Is("Windows"):
			// The quickstart's template allows the value.
			r.Warn(system, "Microsoft describes only Linux pools for multi-rack sites.").Fix("Use Linux, unless the site offers Windows.")
		}
	}
}
