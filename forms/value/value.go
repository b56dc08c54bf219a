// Package value holds the ordered, JSON-like tree that every setting lives in.
//
// A nil *Value means "unset", which is never the same as false, 0 or "". Every
// reading method accepts nil.
package value

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Kind tells what a Value holds.
type Kind uint8

// The kinds of value. Those from Ref on stand for a value not known yet.
const (
	Unset Kind = iota
	Null
	String
	Number
	Bool
	List
	Object
	Ref    // the ID of the resource whose label is Text, or with Output set another of its values
	Caller // the object ID of whoever creates the resource
	Env    // the secret in the environment variable named by Text
	Expr   // the expression Text in an export's own language
)

// Value is one node of the tree.
type Value struct {
	Kind   Kind
	Origin Origin
	Slip   Slip
	// Text is a scalar as written, so that a number keeps every digit.
	Text string
	// Output is the path that a Ref gets from its resource, such as properties.principalId.
	Output  string
	Items   []*Value
	Members []Member
	Range   Range
}

// Member is one key of an object.
type Member struct {
	Key   string
	Value *Value
}

// NewString returns a string value.
func NewString(text string) *Value { return &Value{Kind: String, Text: text} }

// NewInt returns a whole number.
func NewInt(n int64) *Value { return &Value{Kind: Number, Text: strconv.FormatInt(n, 10)} }

// NewBool returns true or false.
func NewBool(b bool) *Value { return &Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewList returns a list of the items.
func NewList(items ...*Value) *Value { return &Value{Kind: List, Items: items} }

// NewObject returns an object of the members, in order.
func NewObject(members ...Member) *Value { return &Value{Kind: Object, Members: members} }

// Is reports whether v is of one of the kinds. A nil value is of kind Unset.
func (v *Value) Is(kinds ...Kind) bool {
	if v == nil {
		return slices.Contains(kinds, Unset)
	}
	return slices.Contains(kinds, v.Kind)
}

// Literal returns the text of a string, number or boolean, and "" for anything else.
func (v *Value) Literal() string {
	if v.Is(String, Number, Bool) {
		return v.Text
	}
	return ""
}

// Int returns a whole number that fits 64 bits.
func (v *Value) Int() (int64, bool) {
	if !v.Is(Number) {
		return 0, false
	}
	number, err := strconv.ParseInt(v.Text, 10, 64)
	if err != nil {
		return 0, false
	}
	return number, true
}

// Len counts the items of a list or the members of an object.
func (v *Value) Len() int {
	if v == nil {
		return 0
	}
	return len(v.Items) + len(v.Members)
}

// Member returns the value under key, or nil.
func (v *Value) Member(key string) *Value {
	if i := v.indexOf(key); i >= 0 {
		return v.Members[i].Value
	}
	return nil
}

// ByKey indexes an object's members. Member searches them in turn, which is too slow to do for each.
func (v *Value) ByKey() map[string]*Value {
	byKey := make(map[string]*Value, v.Len())
	if v != nil {
		for _, member := range v.Members {
			byKey[member.Key] = member.Value
		}
	}
	return byKey
}

// Put sets a key of an object, keeping its place if it has one. A nil member removes the key.
func (v *Value) Put(key string, member *Value) {
	switch i := v.indexOf(key); {
	case i >= 0 && member == nil:
		v.Members = slices.Delete(v.Members, i, i+1)
	case i >= 0:
		v.Members[i].Value = member
	case member != nil:
		v.Members = append(v.Members, Member{key, member})
	}
}

func (v *Value) indexOf(key string) int {
	if v != nil {
		for i := range v.Members {
			if v.Members[i].Key == key {
				return i
			}
		}
	}
	return -1
}

// Clone returns a deep copy.
func (v *Value) Clone() *Value {
	if v == nil {
		return nil
	}
	clone := *v
	clone.Items = slices.Clone(v.Items)
	for i, item := range v.Items {
		clone.Items[i] = item.Clone()
	}
	clone.Members = slices.Clone(v.Members)
	for i, member := range v.Members {
		clone.Members[i].Value = member.Value.Clone()
	}
	return &clone
}

// Each calls visit on v and on everything below it, parents first.
func (v *Value) Each(visit func(*Value)) {
	if v == nil {
		return
	}
	visit(v)
	for _, item := range v.Items {
		item.Each(visit)
	}
	for _, member := range v.Members {
		member.Value.Each(visit)
	}
}

// Equal reports whether two values mean the same. Key order, origins and the
// spelling of numbers do not count.
func (v *Value) Equal(other *Value) bool {
	switch {
	case v == nil || other == nil:
		return v == other
	case v.Kind != other.Kind || v.Len() != other.Len():
		return false
	case v.Kind == Number:
		return v.Text == other.Text || sameNumber(v.Text, other.Text)
	case v.Kind == List:
		return slices.EqualFunc(v.Items, other.Items, (*Value).Equal)
	case v.Kind == Object:
		return v.sameMembers(other)
	}
	return v.Kind == Null || v.Text == other.Text && v.Output == other.Output
}

func (v *Value) sameMembers(other *Value) bool {
	var byKey map[string]*Value
	for i, member := range v.Members {
		counterpart := other.Members[i].Value
		if other.Members[i].Key != member.Key {
			if byKey == nil {
				byKey = other.ByKey()
			}
			counterpart = byKey[member.Key]
		}
		if !member.Value.Equal(counterpart) {
			return false
		}
	}
	return true
}

func sameNumber(a, b string) bool {
	const precision = 256
	x, _, errX := big.ParseFloat(a, 10, precision, big.ToNearestEven)
	y, _, errY := big.ParseFloat(b, 10, precision, big.ToNearestEven)
	return errX == nil && errY == nil && x.Cmp(y) == 0
}

// MemberFold returns the value under key in any letter case, as ARM reads keys.
// An exact match wins, and a null counts as unset.
func (v *Value) MemberFold(key string) *Value {
	if v == nil {
		return nil
	}
	var folded *Value
	for _, member := range v.Members {
		switch {
		case len(member.Key) != len(key), member.Value.Is(Null):
		case member.Key == key:
			return member.Value
		case folded == nil && strings.EqualFold(member.Key, key):
			folded = member.Value
		}
	}
	return folded
}
