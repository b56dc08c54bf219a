package sizes

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Query is what a person asks of a size, such as 8 cores 64 GB ssd. A number means at least that much.
type Query struct {
	vCPUs, memoryGB, gpus, localGB float64
	traits                         []func(Size) bool
	// names holds the other words, each of which the size's name or its GPU must match.
	names []string
}

// ParseQuery reads any text as a query. A unit may be cut short, since the picker asks on every key.
func ParseQuery(text string) Query {
	var q Query
	tokens := tokenize(text)
	for len(tokens) > 0 {
		word := tokens[0]
		tokens = tokens[1:]
		switch amount, err := strconv.ParseFloat(word, 64); {
		case err == nil && startsWithDigit(word):
			tokens = q.readAmount(amount, tokens)
		case traitCalled(word) != nil:
			q.traits = append(q.traits, traitCalled(word))
		case !slices.Contains(fillers, word):
			q.names = append(q.names, strings.TrimPrefix(word, strings.ToLower(Prefix)))
		}
	}
	return q
}

var fillers = []string{"an", "and", "at", "least", "of", "with", "or", "more", "ram", "memory", "mem", "standard", "nvidia", "x", "vm"}

func startsWithDigit(word string) bool { return word != "" && '0' <= word[0] && word[0] <= '9' }

// tokenize splits text into lower-case words, and a number from a unit that is written against it.
func tokenize(text string) []string {
	var tokens []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;+>=≥×/", r) }) {
		unit := strings.TrimLeft(word, "0123456789.")
		if number := word[:len(word)-len(unit)]; startsWithDigit(number) && unit != "" && unitOf(strings.TrimPrefix(unit, "-")) != noUnit {
			tokens = append(tokens, number, strings.TrimPrefix(unit, "-"))
		} else {
			tokens = append(tokens, word)
		}
	}
	return tokens
}

type unit int

const (
	noUnit unit = iota
	coreUnit
	gigabyteUnit
	terabyteUnit
	gpuUnit
)

func unitOf(word string) unit {
	starts := func(units ...string) bool {
		return slices.ContainsFunc(units, func(u string) bool { return strings.HasPrefix(u, word) })
	}
	switch {
	case starts("cores", "cpus", "vcpus", "vcores"):
		return coreUnit
	case starts("gb", "gib", "gigs", "gigabytes") || word == "ram":
		return gigabyteUnit
	case starts("tb", "tib"):
		return terabyteUnit
	case starts("gpus") || word == "x":
		return gpuUnit
	}
	return noUnit
}

// readAmount takes a number with the unit that follows it, and returns the tokens after that.
func (q *Query) readAmount(amount float64, rest []string) []string {
	u := noUnit
	if len(rest) > 0 {
		u = unitOf(rest[0])
		if u != noUnit {
			rest = rest[1:]
		}
	}
	if u == terabyteUnit {
		u, amount = gigabyteUnit, amount*1024
	}
	switch followedBy := func(words ...string) bool { return len(rest) > 0 && slices.Contains(words, rest[0]) }; {
	case u == gpuUnit, u == noUnit && len(rest) > 0 && isGPUModel(rest[0]):
		q.gpus = amount
	case u == coreUnit, u == noUnit && q.vCPUs == 0:
		q.vCPUs = amount
	// In 64 GB ssd the amount is the memory. It is the disk's if the memory has been given, or in 64 GB disk.
	case q.memoryGB > 0 || followedBy("disk", "local", "temp", "ephemeral"):
		q.localGB = amount
	default:
		q.memoryGB = amount
	}
	return rest
}

func isGPUModel(word string) bool {
	return slices.Contains([]string{"t4", "a10", "a100", "h100", "h200", "v100"}, word)
}

func traitCalled(word string) func(Size) bool {
	switch word {
	case "ssd", "disk", "local", "nvme", "temp":
		return func(s Size) bool { return s.LocalDisk }
	case "ephemeral":
		return func(s Size) bool { return s.LocalDisk && !s.NoEphemeralDisk }
	case "gpu", "gpus":
		return func(s Size) bool { return s.GPU != "" }
	case "arm", "arm64", "aarch64":
		return func(s Size) bool { return s.Arm64 }
	case "x64", "x86", "x86_64", "amd64":
		return func(s Size) bool { return !s.Arm64 }
	case "amd":
		return Size.hasAMDProcessor
	case "intel":
		return func(s Size) bool { return !s.Arm64 && !s.hasAMDProcessor() }
	case "confidential":
		return func(s Size) bool { return s.Confidential }
	case "burstable":
		return Size.Burstable
	}
	return nil
}

func (s Size) hasAMDProcessor() bool { return s.has('a') || s.Family == "HB" || s.Family == "HX" }

// Matches reports whether a size has all that the query asks for.
func (q Query) Matches(s Size) bool {
	gpus := s.GPUs
	if s.GPU != "" {
		gpus = max(gpus, 1)
	}
	if float64(s.VCPUs) < q.vCPUs || s.MemoryGB < q.memoryGB || float64(gpus) < q.gpus || float64(max(s.LocalGB, s.LeastLocalGB())) < q.localGB {
		return false
	}
	return !slices.ContainsFunc(q.traits, func(has func(Size) bool) bool { return !has(s) }) &&
		!slices.ContainsFunc(q.names, func(word string) bool { return !s.isCalled(word) })
}

// isCalled reports whether a lower-case word is the size's GPU, or starts its name, or starts its name's rest after the family or the number.
func (s Size) isCalled(word string) bool {
	if word == "" || strings.EqualFold(word, s.GPU) || strings.HasPrefix(strings.ToLower(Prefix), word) && len(word) > 1 {
		return true
	}
	name := s.Name[min(len(Prefix), len(s.Name)):]
	for start := 0; start+len(word) <= len(name); start++ {
		end := start + len(word)
		// D4 does not mean D48.
		if !strings.EqualFold(name[start:end], word) || startsWithDigit(word[len(word)-1:]) && startsWithDigit(name[end:]) {
			continue
		}
		// One letter is a family.
		if start == 0 || len(word) > 1 && (name[start-1] == '_' || name[start] == '_' || startsWithDigit(name[start-1:]) != startsWithDigit(name[start:])) {
			return true
		}
	}
	return false
}
