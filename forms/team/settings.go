package team

import (
	"errors"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/files"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// readMapping reads a file of settings. An empty file has none.
func readMapping(path string) (*value.Value, error) {
	text, err := files.ReadText(path, nil)
	if err != nil {
		return nil, err
	}
	roots, err := document.ParseValues(text)
	switch {
	case err != nil:
		return nil, files.Locate(path, err)
	case len(roots) == 0:
		return value.NewObject(), nil
	case len(roots) > 1 || !roots[0].Is(value.Object):
		return nil, files.Locate(path, errors.New("it must be one mapping of key: value lines"))
	}
	return roots[0], files.Locate(path, roots[0].CheckSlips())
}

// readKeys calls the reader of each key that a mapping has, and refuses any other key.
func readKeys(root *value.Value, readers map[string]func(*value.Value) error) error {
	known := []string{"azwiz"}
	for key := range readers {
		known = append(known, key)
	}
	slices.Sort(known)
	for _, member := range root.Members {
		i := slices.IndexFunc(known, func(key string) bool { return strings.EqualFold(key, member.Key) })
		switch {
		case i < 0:
			return value.Errorf(member.Value.Line(), "unknown key %q%s; the keys are %s", member.Key, words.DidYouMean(member.Key, known), strings.Join(known, ", "))
		case known[i] == "azwiz":
			if err := document.CheckFormat(member.Value, root.Line()); err != nil {
				return err
			}
		case !member.Value.Is(value.Null):
			if err := readers[known[i]](member.Value); err != nil {
				return value.Errorf(member.Value.Line(), "%s: %v", member.Key, err)
			}
		}
	}
	return nil
}

func textInto(target *string) func(*value.Value) error {
	return func(v *value.Value) error {
		*target = v.Literal()
		if v.Is(value.List, value.Object) {
			return errors.New("it must be plain text")
		}
		return nil
	}
}

// wordsInto reads a list of words, or one word alone.
func wordsInto(target *[]string) func(*value.Value) error {
	return func(v *value.Value) error {
		if !v.Is(value.List) {
			v = value.NewList(v)
		}
		for _, item := range v.Items {
			if item.Literal() == "" {
				return errors.New("it must be a list of plain text")
			}
			*target = append(*target, item.Literal())
		}
		return nil
	}
}

func eachEntry(read func(key string, v *value.Value) error) func(*value.Value) error {
	return func(v *value.Value) error {
		if !v.Is(value.Object) {
			return errors.New("it must be a mapping of key: value lines")
		}
		for _, member := range v.Members {
			if err := read(member.Key, member.Value); err != nil {
				return err
			}
		}
		return nil
	}
}
