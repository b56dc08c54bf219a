package sizes

import (
	"slices"
	"strconv"
	"strings"
)

// Prefix starts the name of every size. The family, the vCPUs and feature letters follow,
// and then an optional accelerator and version: Standard_NC24ads_A100_v4.
const Prefix = "Standard_"

// UnknownGPU stands for the GPU of a size whose name gives no model.
const UnknownGPU = "GPU"

// parseName reads what a name, in any letter case, tells.
func parseName(name string) (Size, bool) {
	rest, ok := strings.CutPrefix(strings.ToUpper(name), strings.ToUpper(Prefix))
	if !ok {
		return Size{}, false
	}
	parts := strings.Split(rest, "_")
	family, rest := cutRun(parts[0], 'A', 'Z')
	number, rest, numbered := cutNumber(rest)
	usable := 0
	if after, constrained := strings.CutPrefix(rest, "-"); constrained {
		usable, rest, ok = cutNumber(after)
	}
	features, rest := cutRun(rest, 'A', 'Z')
	if family == "" || !numbered || !ok || rest != "" || slices.Contains(parts, "") {
		return Size{}, false
	}

	s := Size{Name: name, Family: family, Features: strings.ToLower(features), Version: 1}
	if family == "DS" || family == "GS" {
		s.Family, s.Features = family[:1], s.Features+"s"
	}
	accelerator := s.readSuffixes(parts[1:])
	whole := s.wholeVCPUs(number)
	s.VCPUs, s.QuotaVCPUs = whole, whole
	if usable > 0 {
		s.VCPUs = usable
	}
	s.GPU = s.gpu(accelerator)
	s.Arm64 = s.has('p') || strings.HasPrefix(s.GPU, "GB")
	// A cc size is not confidential itself: it hosts VMs that are.
	s.Confidential = family == "NCC" || (family == "DC" || family == "EC") && s.Version >= 5 && !slices.Contains(parts, "CC")
	s.LocalDisk = s.hasLocalDisk()
	s.LocalGB = s.localGB(number, whole)
	return s, true
}

// Series returns the first letter of the family, which says what the size is built for.
func (s Size) Series() string { return s.Family[:1] }

func (s Size) has(feature rune) bool { return strings.ContainsRune(s.Features, feature) }

func cutRun(text string, first, last byte) (run, rest string) {
	i := 0
	for i < len(text) && first <= text[i] && text[i] <= last {
		i++
	}
	return text[:i], text[i:]
}

func cutNumber(text string) (number int, rest string, ok bool) {
	digits, rest := cutRun(text, '0', '9')
	parsed, err := strconv.ParseUint(digits, 10, 16)
	return int(parsed), rest, err == nil
}

// readSuffixes sets the version, and returns the accelerator if the name has one.
func (s *Size) readSuffixes(suffixes []string) (accelerator string) {
	for _, suffix := range suffixes {
		letters, rest := cutRun(suffix, 'A', 'Z')
		number, rest, numbered := cutNumber(rest)
		switch {
		case letters == "V" && numbered && rest == "" && number < 100: // V620 and V710 are GPUs
			s.Version = number
		case letters != "" && numbered:
			accelerator = suffix
		}
	}
	return accelerator
}

// wholeVCPUs counts the vCPUs before any constraint. The oldest series number their sizes instead.
func (s Size) wholeVCPUs(number int) int {
	var byNumber []int
	switch {
	case s.Family == "A" && s.Version == 1:
		byNumber = []int{1, 1, 2, 4, 8, 2, 4, 8, 8, 16, 8, 16}
	case s.Family == "D" && s.Version <= 2:
		byNumber = []int{1: 1, 2, 4, 8, 16, 11: 2, 4, 8, 16, 20}
	case s.Family == "G":
		byNumber = []int{1: 2, 4, 8, 16, 32}
	}
	if number < len(byNumber) && byNumber[number] > 0 {
		return byNumber[number]
	}
	return number
}

func (s Size) gpu(accelerator string) string {
	// NP has FPGAs and NM has video encoders.
	if s.Series() != "N" || s.Family == "NP" || s.Family == "NM" {
		return ""
	}
	if accelerator != "" {
		return accelerator
	}
	// Names have carried the model only since 2020.
	switch s.Family + strconv.Itoa(s.Version) {
	case "NC1":
		return "K80"
	case "NC2":
		return "P100"
	case "NC3", "ND2":
		return "V100"
	case "ND1":
		return "P40"
	case "ND4":
		return "A100"
	case "NV1", "NV2", "NV3":
		return "M60"
	case "NV4":
		return "MI25"
	}
	return UnknownGPU
}

// hasLocalDisk knows the version from which each family marks a local disk with d.
func (s Size) hasLocalDisk() bool {
	if s.has('d') {
		return true
	}
	switch s.Family {
	case "B", "FX":
		return s.Version < 2
	case "DC", "EC", "F", "M":
		return s.Version < 3
	case "D", "E":
		return s.Version < 4 || s.Version == 4 && s.has('a')
	}
	return true
}

// localGB knows the common series in which the cache or temporary disk grows in step with the vCPUs.
func (s Size) localGB(number, vCPUs int) int {
	general := s.Family == "D" || s.Family == "E"
	switch {
	case general && s.has('d') && (s.Version == 4 || s.Version == 5) && vCPUs <= 64:
		return vCPUs * 75 / 2
	case !s.LocalDisk || !s.has('s') || vCPUs > 16:
		return 0
	case general && s.has('d') && s.Version == 6:
		return vCPUs * 55
	case general && (s.Version == 3 || s.Version == 4):
		return vCPUs * 25
	case s.Family == "D" && s.Version <= 2 && number <= 5:
		return vCPUs * 43
	case s.Family == "F" && s.Version == 2:
		return vCPUs * 16
	}
	return 0
}

// LeastLocalGB is LocalGB, or else a floor that the large general sizes and the T4 sizes are known to clear.
func (s Size) LeastLocalGB() int {
	const floor = 128
	large := s.VCPUs > 16 && (s.Family == "D" || s.Family == "E") && s.has('s')
	if s.NoEphemeralDisk {
		return 0
	}
	if s.LocalGB == 0 && s.LocalDisk && (large || s.GPU == "T4") {
		return floor
	}
	return s.LocalGB
}
