package value

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Step is one key or one list index of a Path.
type Step struct {
	Key    string
	Index  int
	InList bool
}

// Key returns the step to a member of an object.
func Key(key string) Step { return Step{Key: key} }

// Index returns the step to an item of a list.
func Index(i int) Step { return Step{Index: i, InList: true} }

// Path locates a value: properties.agentPoolProfiles[0].count, or tags["a.b"]
// where a key is not a plain word.
type Path []Step

// ParsePath reads the form that Path.String writes.
func ParsePath(text string) (Path, error) {
	var path Path
	for rest := text; rest != "" || len(path) == 0; {
		step, after, ok := CutStep(rest)
		if !ok {
			return nil, fmt.Errorf("%q is not a path; write it like properties.agentPoolProfiles[0].count", text)
		}
		path, rest = append(path, step), after
	}
	return path, nil
}

// MustPath is ParsePath for a path written in the source.
func MustPath(text string) Path {
	path, err := ParsePath(text)
	if err != nil {
		panic(err)
	}
	return path
}

// CutStep takes the first step off a written path.
func CutStep(text string) (step Step, rest string, ok bool) {
	inner, bracketed := strings.CutPrefix(text, "[")
	if !bracketed {
		text = strings.TrimPrefix(text, ".")
		// Rules follow many paths, and IndexAny is slow on such short text.
		end := 0
		for end < len(text) && text[end] != '.' && text[end] != '[' {
			end++
		}
		return Key(text[:end]), text[end:], end > 0
	}
	if quoted, err := strconv.QuotedPrefix(inner); err == nil {
		key, err := strconv.Unquote(quoted)
		rest, closed := strings.CutPrefix(inner[len(quoted):], "]")
		return Key(key), rest, closed && err == nil
	}
	digits, rest, closed := strings.Cut(inner, "]")
	index, err := strconv.Atoi(digits)
	return Index(index), rest, closed && err == nil && index >= 0
}

func (p Path) String() string {
	text := make([]byte, 0, 128)
	for i, step := range p {
		switch {
		case step.InList:
			text = append(strconv.AppendInt(append(text, '['), int64(step.Index), 10), ']')
		case step.Key == "" || strings.ContainsFunc(step.Key, needsQuotes):
			text = append(strconv.AppendQuote(append(text, '['), step.Key), ']')
		case i > 0:
			text = append(append(text, '.'), step.Key...)
		default:
			text = append(text, step.Key...)
		}
	}
	return string(text)
}

func needsQuotes(r rune) bool {
	return r == '.' || r == '[' || r == ']' || r == '"' || r == ':' || r == '=' || r == ' '
}

// Then returns a new path that goes on from p.
func (p Path) Then(steps ...Step) Path { return slices.Concat(p, steps) }

// HasPrefix reports whether p is prefix or lies below it.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// Child returns the value one step below v, or nil.
func (v *Value) Child(step Step) *Value {
	if !step.InList {
		return v.Member(step.Key)
	}
	if v != nil && step.Index < len(v.Items) {
		return v.Items[step.Index]
	}
	return nil
}

// Get returns the value at path, or nil.
func (v *Value) Get(path Path) *Value {
	for _, step := range path {
		v = v.Child(step)
	}
	return v
}

// CloneAlong returns a copy in which only the values on a path are copied, so that those can be changed. It shares the rest.
func (v *Value) CloneAlong(path Path) *Value {
	clone := *v
	clone.Items, clone.Members = slices.Clone(v.Items), slices.Clone(v.Members)
	switch {
	case len(path) == 0 || v.Child(path[0]) == nil:
	case path[0].InList:
		clone.Items[path[0].Index] = v.Child(path[0]).CloneAlong(path[1:])
	default:
		clone.Put(path[0].Key, v.Child(path[0]).CloneAlong(path[1:]))
	}
	return &clone
}

// At is Get for a path written in the source.
func (v *Value) At(path string) *Value { return v.Get(MustPath(path)) }

// Set stores leaf at path, making the objects and lists on the way. An index
// may name an item or the end of a list; one that leaves a gap changes nothing
// and is an error.
func (v *Value) Set(path Path, leaf *Value) error {
	probe := v
	for i, step := range path {
		size := 0
		if probe.Is(List) {
			size = len(probe.Items)
		}
		if step.InList && step.Index > size {
			return fmt.Errorf("%s skips an item; the next free one is %s", path[:i+1], path[:i].Then(Index(size)))
		}
		probe = probe.Child(step)
	}
	*v = *v.with(path, leaf)
	return nil
}

func (v *Value) with(path Path, leaf *Value) *Value {
	if len(path) == 0 {
		return leaf
	}
	step := path[0]
	child := v.Child(step).with(path[1:], leaf)
	switch {
	case !step.InList:
		if !v.Is(Object) {
			v = NewObject()
		}
		v.Put(step.Key, child)
	case !v.Is(List):
		v = NewList(child)
	case step.Index == len(v.Items):
		v.Items = append(v.Items, child)
	default:
		v.Items[step.Index] = child
	}
	return v
}

// Delete removes the value at path, and the containers that this leaves empty.
// An emptied list item stays, so that its neighbours keep their places.
func (v *Value) Delete(path Path) {
	if len(path) == 0 {
		return
	}
	step := path[0]
	child := v.Child(step)
	if child.Get(path[1:]) == nil {
		return
	}
	if len(path) > 1 {
		child.Delete(path[1:])
		if child.Len() > 0 || step.InList {
			return
		}
	}
	if step.InList {
		v.Items = slices.Delete(v.Items, step.Index, step.Index+1)
	} else {
		v.Put(step.Key, nil)
	}
}
