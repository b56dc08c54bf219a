package team

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// Conventions are a team's own rules, from .azwiz/config.yaml.
type Conventions struct {
	RequiredTags []string
	// NamePatterns holds, by kind or resource type, what a whole name must match.
	NamePatterns   map[string]*regexp.Regexp
	AllowedRegions []string
	// AllowedSizes holds VM sizes, in which * stands for any text.
	AllowedSizes  []string
	DefaultTarget string
	// ExportOnly says that the team creates resources only through exported code.
	ExportOnly bool
}

func parseConventions(root *value.Value) (Conventions, error) {
	c := Conventions{NamePatterns: map[string]*regexp.Regexp{}}
	err := readKeys(root, map[string]func(*value.Value) error{
		"requiredTags":   wordsInto(&c.RequiredTags),
		"allowedRegions": wordsInto(&c.AllowedRegions),
		"allowedSizes":   wordsInto(&c.AllowedSizes),
		"defaultTarget":  textInto(&c.DefaultTarget),
		"exportOnly": func(v *value.Value) error {
			word := strings.ToLower(v.Literal())
			c.ExportOnly = word == "true" || word == "yes"
			if !c.ExportOnly && word != "false" && word != "no" {
				return errors.New("it must be true or false")
			}
			return nil
		},
		"namePatterns": eachEntry(func(kind string, v *value.Value) error {
			pattern, err := regexp.Compile(`^(?:` + v.Literal() + `)$`)
			if err != nil || v.Literal() == "" {
				return fmt.Errorf("the pattern for %s is not a regular expression in quotes", kind)
			}
			c.NamePatterns[kind] = pattern
			return nil
		}),
	})
	for i, region := range c.AllowedRegions {
		c.AllowedRegions[i] = document.RegionName(region)
	}
	return c, err
}

// Rules returns the conventions as rules for an engine.
func (c Conventions) Rules(engine *forms.Engine) ([]plan.Rule, error) {
	patterns := map[string]*regexp.Regexp{}
	for name, pattern := range c.NamePatterns {
		kind, err := engine.Kind(name)
		if err != nil {
			return nil, fmt.Errorf("namePatterns: %w", err)
		}
		patterns[kind.Main().Spec.Type] = pattern
	}
	return []plan.Rule{
		{Name: "team-tags", About: "Every resource that takes tags has the team's requiredTags.", Check: c.checkTags},
		{Name: "team-name", About: "A name matches the team's namePatterns.", Check: func(r *plan.Report, root *plan.Node) {
			name := root.At(document.KeyName)
			if pattern := patterns[root.Resource().Type]; pattern != nil && name.Text() != "" && !pattern.MatchString(name.Text()) {
				own := strings.TrimSuffix(strings.TrimPrefix(pattern.String(), "^(?:"), ")$")
				r.Error(name, "The name %s is against your team's convention.", name.Text()).Fix("Make it match %s.", own)
			}
		}},
		{Name: "team-region", About: "A region is one of the team's allowedRegions.", Check: func(r *plan.Report, root *plan.Node) {
			if region := root.At("location"); c.Forbids(region, region.Text()) {
				r.Error(region, "Your team does not use the region %s.", region.Text()).Fix("Use %s.", words.JoinOr(c.AllowedRegions))
			}
		}},
		{Name: "team-size", About: "A VM size is one of the team's allowedSizes.", Check: c.checkSizes},
	}, nil
}

// Forbids reports whether the conventions rule a value out for a field.
func (c Conventions) Forbids(n *plan.Node, text string) bool {
	switch {
	case text == "":
		return false
	case n.Pattern() == "location":
		// A private DNS zone is in no region.
		return len(c.AllowedRegions) > 0 && text != "global" && !slices.Contains(c.AllowedRegions, text)
	case isSize(n):
		return len(c.AllowedSizes) > 0 && !slices.ContainsFunc(c.AllowedSizes, func(allowed string) bool {
			matched, _ := path.Match(strings.ToLower(allowed), strings.ToLower(text)) // a malformed pattern allows nothing
			return matched
		})
	}
	return false
}

func isSize(n *plan.Node) bool {
	return n.Field().SizeUse != nil || n.Key() == "vmSize" || n.Key() == "vmSkuName"
}

func (c Conventions) checkSizes(r *plan.Report, root *plan.Node) {
	root.Walk(func(n *plan.Node) bool {
		if isSize(n) && c.Forbids(n, n.Text()) {
			r.Error(n, "Your team does not use the size %s.", n.Text()).Fix("Use %s.", words.JoinOr(c.AllowedSizes))
		}
		return len(c.AllowedSizes) > 0
	})
}

// TagsOf returns where a resource keeps its Azure tags, or nil if it takes none.
func TagsOf(r *plan.Resource) *plan.Node {
	for _, at := range []string{"tags", "properties.tags"} {
		if tags := r.At(at); tags.Type().IsMap() {
			return tags
		}
	}
	return nil
}

func (c Conventions) checkTags(r *plan.Report, root *plan.Node) {
	tags := TagsOf(root.Resource())
	if tags == nil {
		return
	}
	for _, required := range c.RequiredTags {
		if !slices.ContainsFunc(tags.Members(), func(tag *plan.Node) bool { return strings.EqualFold(tag.Key(), required) && tag.Filled() }) {
			tag := tags.Child(value.Key(required))
			r.Error(tag, "Your team requires the tag %s.", required).Fix("Set %s.", tag.Path())
		}
	}
}
