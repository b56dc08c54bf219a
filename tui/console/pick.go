package console

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Option is one entry of a numbered list.
type Option struct{ Name, About string }

// Pick asks for one option, by its number or its name. An empty answer takes the first.
func (c *Console) Pick(question string, options []Option) (int, error) {
	for i, o := range options {
		c.Say("  %d. %s", i+1, strings.TrimSuffix(o.Name+": "+o.About, ": "))
	}
	for {
		answer, err := c.Ask(fmt.Sprintf("%s [%s]", question, options[0].Name))
		if err != nil {
			return 0, err
		}
		if i := FindOption(options, cmp.Or(strings.TrimSpace(answer), "1")); i >= 0 {
			return i, nil
		}
		c.Say("Type a number from 1 to %d, or a name from the list.", len(options))
	}
}

// PickName is Pick among bare names.
func (c *Console) PickName(question string, names []string) (int, error) {
	options := make([]Option, len(names))
	for i, name := range names {
		options[i].Name = name
	}
	return c.Pick(question, options)
}

// FindOption returns the index of the option that a name or a number means, or -1.
func FindOption(options []Option, answer string) int {
	if i := slices.IndexFunc(options, func(o Option) bool { return strings.EqualFold(o.Name, answer) }); i >= 0 {
		return i
	}
	if number, err := strconv.Atoi(answer); err == nil && number >= 1 && number <= len(options) {
		return number - 1
	}
	return -1
}
