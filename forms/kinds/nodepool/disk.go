package nodepool

import (
	"azwiz/forms/plan"
	"azwiz/forms/value"
)

const (
	smallestDiskGB = 30
	largestDiskGB  = 2048
	// defaultDiskGB is the least that AKS gives an OS disk of no stated size.
	defaultDiskGB = 128
)

func diskFields() []plan.Field {
	const link = docs + "concepts-storage"
	return []plan.Field{
		{
			Path: "osDiskType", Label: "OS disk type", DefaultNote: "Ephemeral if it fits, else Managed", Az: "--node-osdisk-type", Fixed: true, Link: link,
			Help: "Where each node keeps its OS, container images and logs. An ephemeral disk is free and faster, but needs a VM size with a large enough local disk, and is lost when the node stops. A managed disk works with every size and is billed for each node.",
			Choices: []plan.Choice{
				{Value: "Ephemeral", Meaning: "On the VM's local disk: fast and free."},
				{Value: "Managed", Meaning: "In Azure Storage: fits any size, and is billed."},
			},
		},
		{
			Path: "osDiskSizeGB", Label: "OS disk size (GB)", DefaultNote: "128 or more, by VM size", Example: "128", Az: "--node-osdisk-size", Fixed: true, Link: link,
			Format: &plan.Format{Rule: "disk-size", Check: checkDiskSize},
			Help:   "The room on each node for images, logs and emptyDir volumes: 30 to 2048, or 0 to let Azure choose. Raise it for very large images, since a full disk evicts pods. A larger managed disk is also faster, and costs more.",
		},
		{
			Path: "kubeletDiskType", Label: "Disk for pod data", Default: "OS", Fixed: true, Link: link,
			Help: "Which disk holds container images and emptyDir volumes. Moving them to the VM's temporary disk takes load off a managed OS disk, and needs a size that has one.",
			Choices: []plan.Choice{
				{Value: "OS", Meaning: "Share the OS disk."},
				{Value: "Temporary", Meaning: "Use the VM's local temporary disk."},
			},
		},
		{
			Path: "enableOSDiskFullCaching", Label: "Cache whole OS disk", Default: "false", Fixed: true, Link: link,
			When: when(plan.Warning, "ephemeral-only", "the OS disk is ephemeral", func(p pool) bool { return !p.At("osDiskType").Is("Managed") }, "false"),
			Help: "Copies all of the OS image to the node's local disk, so that the node keeps running through a storage outage. It uses more of that disk.",
		},
		{
			Path: "enableUltraSSD", Label: "Ultra Disks", Default: "false", Az: "--enable-ultra-ssd", Fixed: true, Link: docs + "use-ultra-disks",
			Help: "Readies the nodes for Ultra Disks, Azure's fastest volumes, which answer a busy database in under a millisecond. The pool must be in a zone, and a node that mounts none is charged for being able to.",
		},
		{
			Path: "enableEncryptionAtHost", Label: "Encryption at host", Default: "false", Az: "--enable-encryption-at-host", Fixed: true, Link: docs + "enable-host-encryption",
			Help: "Encrypts temporary disks and disk caches too, before any data leaves the VM's host. It is free, but creation fails unless the subscription has registered the EncryptionAtHost feature and the size supports it.",
		},
	}
}

func checkDiskSize(r *plan.Report, n *plan.Node) {
	if gb, _ := n.Float(); gb != 0 && (gb < smallestDiskGB || gb > largestDiskGB) {
		r.Error(n, "AKS makes no OS disk of %s GB.", n.Shown()).Fix("Use %d to %d, or 0 to let Azure choose.", smallestDiskGB, largestDiskGB)
	}
}

func diskRules() []plan.Rule {
	return []plan.Rule{
		rule("ephemeral-fit", "An ephemeral OS disk must fit on the VM size's local disk.", checkEphemeralFit),
		rule("ephemeral-deallocate", "A node with an ephemeral OS disk cannot be deallocated, on scale-down or on eviction.", checkEphemeralDeallocate),
		rule("temporary-disk", "Pod data can go on the temporary disk only if the VM size has one.", checkTemporaryDisk),
	}
}

func (p pool) diskGB() int {
	if gb, ok := p.At("osDiskSizeGB").Int(); ok && gb > 0 {
		return int(gb)
	}
	return defaultDiskGB
}

func (s size) lacksLocalDisk() bool { return !s.LocalDisk }

// deallocation returns the setting that stops nodes instead of deleting them, or nil.
func (p pool) deallocation() *plan.Node {
	if eviction := p.At("scaleSetEvictionPolicy"); p.spot() && eviction.Is("Deallocate") {
		return eviction
	}
	if scaleDown := p.At("scaleDownMode"); scaleDown.Is("Deallocate") {
		return scaleDown
	}
	return nil
}

// hasRoomForEphemeralDisk reports whether every size is known to hold the OS disk.
func (p pool) hasRoomForEphemeralDisk() bool {
	_, cramped := p.findSize(func(s size) bool { return s.LeastLocalGB() < p.diskGB() })
	sizes := len(p.sizes())
	return !cramped && sizes > 0 && sizes == len(p.sizeNodes())
}

func (p pool) suitsEphemeralDisk() bool {
	return p.hasRoomForEphemeralDisk() && p.deallocation() == nil && !p.At("kubeletDiskType").Is("Temporary")
}

func checkEphemeralFit(r *plan.Report, p pool) {
	if s, found := p.findSize(size.lacksLocalDisk); found {
		CheckEphemeralFit(r, p.Node, s.at.Shown(), 0, plan.Error)
	} else if s, found := p.findSize(func(s size) bool { return s.LocalGB > 0 && s.LocalGB < p.diskGB() }); found {
		// The name gives only an estimate of the local disk.
		CheckEphemeralFit(r, p.Node, s.at.Shown(), int64(s.LocalGB), plan.Warning)
	}
}

// CheckEphemeralFit reports a pool whose ephemeral OS disk does not fit the local storage of a size.
func CheckEphemeralFit(r *plan.Report, poolNode *plan.Node, sizeName string, localGB int64, severity plan.Severity) {
	const smallestGB = 30
	diskType, diskSize, wanted := poolNode.At("osDiskType"), poolNode.At("osDiskSizeGB"), int64(pool{poolNode}.diskGB())
	switch {
	case !diskType.Is("Ephemeral"):
	case localGB < smallestGB:
		r.Add(severity, diskType, "%s has no local disk to hold an ephemeral OS disk.", sizeName).
			Fix("Set osDiskType to Managed, or use a size with d in its name, such as Standard_D4ds_v5.").Offer(diskType, value.NewString("Managed"))
	case wanted > localGB:
		at := diskSize
		if stated, _ := diskSize.Int(); stated == 0 {
			at, severity = diskType, plan.Warning // Azure may choose a smaller disk by itself
		}
		r.Add(severity, at, "%s has %d GB of local disk, too little for an ephemeral OS disk of %d GB.", sizeName, localGB, wanted).
			Fix("Set osDiskSizeGB to %d or less, or osDiskType to Managed.", localGB).Offer(diskSize, value.NewInt(localGB))
	}
}

func checkEphemeralDeallocate(r *plan.Report, p pool) {
	switch at, diskType := p.deallocation(), p.At("osDiskType"); {
	case at == nil:
	case diskType.Is("Ephemeral"):
		r.Error(at, "A node with an ephemeral OS disk cannot be deallocated, since stopping it wipes the disk.").Fix("Set %s to Delete, or osDiskType to Managed.", at.Key())
	case !diskType.Filled() && p.hasRoomForEphemeralDisk():
		r.Warn(diskType, "Deallocating needs a managed OS disk, but for this size Azure picks an ephemeral one.").
			Fix("Set osDiskType to Managed.").Offer(diskType, value.NewString("Managed"))
	}
}

func checkTemporaryDisk(r *plan.Report, p pool) {
	if at := p.At("kubeletDiskType"); at.Is("Temporary") {
		if s, found := p.findSize(size.lacksLocalDisk); found {
			r.Warn(at, "%s has no temporary disk for pod data.", s.at.Shown()).Fix("Use OS, or a size with d in its name, such as Standard_D4ds_v5.")
		}
	}
}
