package value

import "slices"

// Origin says who supplied a value.
type Origin uint8

// The origins.
const (
	// Chosen is an answer in the wizard or from a preset. A form leaves it out where it does not apply.
	Chosen Origin = iota
	// Derived follows from other answers.
	Derived
	// Passed came with the command line, or was copied from another resource.
	Passed
	// Read stands in the file that was opened.
	Read
)

// SetOrigin gives v and everything below it an origin. Only a value that was Read keeps its place in a text.
func (v *Value) SetOrigin(origin Origin) {
	v.Each(func(inner *Value) {
		inner.Origin = origin
		if origin != Read {
			inner.Range = Range{}
		}
	})
}

// Stated reports whether v, or anything below it, was Passed or Read. Nobody
// watched such a value being given, so a form flags it and never leaves it out.
func (v *Value) Stated() bool {
	if v == nil {
		return false
	}
	return v.Origin >= Passed || slices.ContainsFunc(v.Items, (*Value).Stated) ||
		slices.ContainsFunc(v.Members, func(member Member) bool { return member.Value.Stated() })
}

// Slip marks a value that YAML has probably not read as its writer meant it.
type Slip uint8

// The slips.
const (
	NoSlip Slip = iota
	// NoColon is the null after a key that stands alone in braces: John in {owner: Smith, John}.
	NoColon
	// UnusedAnchor is a value that started with &, and so lost its first word.
	UnusedAnchor
	// GluedComment is the null left by a value that started with #.
	GluedComment
)

// CheckSlips returns an error for the first value in v of which YAML's reading has left nothing.
func (v *Value) CheckSlips() (err error) {
	v.Each(func(inner *Value) {
		switch {
		case err != nil || inner.Kind != Null:
		case inner.Slip == NoColon:
			err = Errorf(inner.Line(), "a key has no value; write {key: value} with a space after each colon, and quotes around a value that has a comma")
		case inner.Slip != NoSlip:
			err = Errorf(inner.Line(), "YAML drops a value that starts with & or #; put it in quotes")
		}
	})
	return err
}
