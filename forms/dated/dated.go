// Package dated holds the facts about Azure that change with the calendar:
// retirements and version ranges. Keeping azwiz current means editing table.go.
package dated

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

// AsOf is the day for which the table is true. The clock plays no part, so a
// file gets the same verdict on any day, and Azure's dates often slip.
const AsOf = "2027-01-01"

// Retirement is a field, a value or an API version that Azure has withdrawn or will.
type Retirement struct {
	// Type is a prefix of the resource types concerned.
	Type string
	// Path is the end of the field's path, or APIVersion.
	Path string
	// Values holds patterns of path.Match for the value, in any letter case, with | between them. Empty means any.
	Values string
	// Series, if set, lists series of VM sizes in place of Values, as SeriesOf writes them.
	Series []string
	// Date is when new resources stop being accepted: 2026-03 or 2026-03-31.
	Date string
	// Contested says that Azure no longer supports it but may still accept it.
	Contested bool
	// Instead is a sentence that names the replacement.
	Instead string
	// Successor is the value to write instead, where there is exactly one.
	Successor string
}

// APIVersion is the Path of a retired API version.
const APIVersion = "apiVersion"

// InForce reports whether the date has passed.
func (r *Retirement) InForce() bool { return r.Date <= AsOf }

// Covers reports whether the retirement is about this value.
func (r *Retirement) Covers(text string) bool {
	if r.Series != nil {
		series := SeriesOf(text)
		return slices.ContainsFunc(r.Series, func(own string) bool { return strings.EqualFold(own, series) })
	}
	if r.Values == "" {
		return true
	}
	text = strings.ToLower(text)
	for pattern := range strings.SplitSeq(strings.ToLower(r.Values), "|") {
		if matched, _ := path.Match(pattern, text); matched {
			return true
		}
	}
	return false
}

// Retirements returns the entries for one field of one resource type.
func Retirements(resourceType, path string) []*Retirement {
	var found []*Retirement
	for i := range retirements {
		r := &retirements[i]
		before, matches := strings.CutSuffix(path, r.Path)
		if matches && (before == "" || strings.HasSuffix(before, ".")) && strings.HasPrefix(resourceType, r.Type) {
			found = append(found, r)
		}
	}
	return found
}

// RetiredVersion returns the retirement in force for an API version, or nil.
func RetiredVersion(resourceType, version string) *Retirement {
	for _, r := range Retirements(resourceType, APIVersion) {
		if r.InForce() && r.Covers(version) {
			return r
		}
	}
	return nil
}

// Minor is the minor number of a Kubernetes 1.x version.
type Minor int

func (m Minor) String() string { return fmt.Sprintf("1.%d", int(m)) }

// Span is a range of Kubernetes versions. A zero end is open.
type Span struct{ First, Last Minor }

// Contains reports whether the version is in the span.
func (s Span) Contains(m Minor) bool { return m >= s.First && m <= cmp.Or(s.Last, m) }

// Calendar says which Kubernetes versions a service supports.
type Calendar struct{ Regular, LongTerm Span }

// SeriesOf returns a VM size's name without its prefix, and with # for its number: E#ds_v5 for Standard_E8-2ds_v5.
func SeriesOf(size string) string {
	_, name, _ := strings.Cut(size, "_")
	start := strings.IndexAny(name, "0123456789")
	if start < 0 {
		return name
	}
	return name[:start] + "#" + strings.TrimLeft(name[start:], "0123456789-")
}

// RetiredSize returns the retirement in force for a VM size, or nil.
func RetiredSize(size string) *Retirement {
	for i := range sizeRetirements {
		if r := &sizeRetirements[i]; r.InForce() && r.Covers(size) {
			return r
		}
	}
	return nil
}

// WholeField reports whether the setting itself is withdrawn, and not only some of its values.
func (r *Retirement) WholeField() bool {
	return r.Series == nil && (r.Values == "" || r.Values == "true")
}
