package armeval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"azwiz/forms/value"
)

// function is one whose result depends only on its arguments. It returns nil for an unknown result.
type function func(a *arguments) *value.Value

// functions holds them by their names in lower case.
var functions = sync.OnceValue(func() map[string]function {
	return map[string]function{
		"true":  func(*arguments) *value.Value { return value.NewBool(true) },
		"false": func(*arguments) *value.Value { return value.NewBool(false) },
		"null":  func(*arguments) *value.Value { return null() },
		"not":   func(a *arguments) *value.Value { return value.NewBool(a.want(a.at(0), value.Bool).Text == "false") },
		"bool":  toBool, "int": toInt, "string": toString, "json": fromJSON, "array": toArray,

		"equals": equals, "coalesce": coalesce,
		"less":            comparison(func(order int) bool { return order < 0 }),
		"lessorequals":    comparison(func(order int) bool { return order <= 0 }),
		"greater":         comparison(func(order int) bool { return order > 0 }),
		"greaterorequals": comparison(func(order int) bool { return order >= 0 }),

		"add": func(a *arguments) *value.Value { return value.NewInt(a.number(0) + a.number(1)) },
		"sub": func(a *arguments) *value.Value { return value.NewInt(a.number(0) - a.number(1)) },
		"mul": func(a *arguments) *value.Value { return value.NewInt(a.number(0) * a.number(1)) },
		"div": func(a *arguments) *value.Value { return value.NewInt(a.number(0) / divisor(a)) },
		"mod": func(a *arguments) *value.Value { return value.NewInt(a.number(0) % divisor(a)) },
		"min": extreme(slices.Min[[]int64]), "max": extreme(slices.Max[[]int64]),

		"createarray":  func(a *arguments) *value.Value { return value.NewList(a.values...) },
		"createobject": createObject, "range": numberRange, "concat": concat, "flatten": flatten,
		"length": length, "empty": empty, "contains": contains, "first": first, "last": last, "take": take, "skip": skip,
		"union": union, "intersection": intersection, "shallowmerge": shallowMerge, "items": items, "objectkeys": objectKeys,
		"tryget": tryGet, "indexfromend": indexFromEnd, "tryindexfromend": indexFromEnd,
		"indexof": indexOf, "lastindexof": lastIndexOf,

		"format": format, "join": join, "split": split, "replace": replace, "substring": substring, "padleft": padLeft,
		"tolower": textChange(strings.ToLower), "toupper": textChange(strings.ToUpper), "trim": textChange(strings.TrimSpace),
		"startswith": textTest(strings.HasPrefix), "endswith": textTest(strings.HasSuffix),
		"base64": textChange(toBase64), "base64tostring": fromBase64, "guid": guid, "cidrsubnet": cidrSubnet,
	}
})

func toBool(a *arguments) *value.Value {
	switch v := a.want(a.at(0), value.Bool, value.String, value.Number); {
	case v.Is(value.Number):
		return value.NewBool(v.Text != "0")
	case strings.EqualFold(v.Text, "true"), strings.EqualFold(v.Text, "false"):
		return value.NewBool(strings.EqualFold(v.Text, "true"))
	}
	a.misused = true
	return nil
}

func toInt(a *arguments) *value.Value {
	number, err := strconv.ParseInt(strings.TrimSpace(a.text(0)), 10, 64)
	a.misused = a.misused || err != nil
	return value.NewInt(number)
}

func toString(a *arguments) *value.Value {
	v := a.at(0)
	if _, isReference := a.ReferenceIn(v); isReference || isUnknown(v) && hasKnownText(v.Text) {
		// A field of text that takes a resource's value makes text of it anyway.
		return v
	}
	v = a.known(v)
	if v.Is(value.List, value.Object) {
		return value.NewString(string(v.JSON()))
	}
	return value.NewString(asText(v))
}

func fromJSON(a *arguments) *value.Value {
	// ARM takes more than this does, such as single quotes, so a failure proves nothing.
	parsed, err := value.ParseJSON(strictJSON([]byte(a.text(0))))
	if err != nil {
		return nil
	}
	parsed.Each(func(v *value.Value) { v.Range = value.Range{} })
	return parsed
}

func toArray(a *arguments) *value.Value {
	switch v := a.at(0); {
	case v.Is(value.List):
		return v
	case isUnknown(v) && !hasKnownText(v.Text):
		return nil
	default:
		return value.NewList(v)
	}
}

func equals(a *arguments) *value.Value {
	x, y := a.at(0), a.at(1)
	// Whatever is unknown about them, neither a list, an object nor text is null.
	if x.Is(value.Null) || y.Is(value.Null) {
		x, y = sameKind(x), sameKind(y)
	}
	return value.NewBool(a.known(x).Equal(a.known(y)))
}

// sameKind returns an empty value of v's kind, or v if even that is unknown.
func sameKind(v *value.Value) *value.Value {
	switch {
	case !isUnknown(v):
		return &value.Value{Kind: v.Kind}
	case hasKnownText(v.Text):
		return value.NewString("")
	}
	return v
}

func coalesce(a *arguments) *value.Value {
	for _, v := range a.values {
		if !a.known(sameKind(v)).Is(value.Null) {
			return v
		}
	}
	return null()
}

func comparison(holds func(order int) bool) function {
	return func(a *arguments) *value.Value {
		if a.at(0).Is(value.String) {
			// ARM orders text by the rules of a culture.
			return nil
		}
		return value.NewBool(holds(cmp.Compare(a.number(0), a.number(1))))
	}
}

func divisor(a *arguments) int64 {
	number := a.number(1)
	a.misused = a.misused || number == 0
	return cmp.Or(number, 1)
}

func extreme(pick func([]int64) int64) function {
	return func(a *arguments) *value.Value {
		if a.at(0).Is(value.List) {
			a.values = a.firstList()
		}
		numbers := []int64{a.number(0)}
		for i := range a.values {
			numbers = append(numbers, a.number(i))
		}
		a.spend(len(numbers))
		return value.NewInt(pick(numbers))
	}
}
