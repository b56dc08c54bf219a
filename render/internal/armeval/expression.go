package armeval

import (
	"slices"
	"strconv"
	"strings"

	"azwiz/forms/value"
)

// evaluate returns v with each expression, in a key or a value, replaced by its result.
func (s *scope) evaluate(v *value.Value) *value.Value {
	switch {
	case v.Len() > 0:
		result := &value.Value{Kind: v.Kind}
		for _, item := range v.Items {
			result.Items = append(result.Items, s.evaluate(item))
		}
		for _, member := range v.Members {
			if strings.EqualFold(member.Key, "copy") {
				s.fail("the key copy starts a loop")
			}
			result.Put(s.evaluate(value.NewString(member.Key)).Text, s.evaluate(member.Value))
		}
		return result
	case !v.Is(value.String) || !strings.HasPrefix(v.Text, "[") || !strings.HasSuffix(v.Text, "]"):
		return v
	case strings.HasPrefix(v.Text, "[["):
		return value.NewString(v.Text[1:])
	}
	p := &parser{s, v.Text[1 : len(v.Text)-1]}
	result := p.expression()
	if p.rest != "" {
		return s.fail("cannot read %s from %q on", v.Text, p.rest)
	}
	return result
}

type parser struct {
	*scope
	rest string
}

func (p *parser) accept(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " "), token)
	return found
}

func (p *parser) word() string {
	end := strings.IndexAny(p.rest+" ", "()[]., '")
	word := p.rest[:end]
	p.rest = p.rest[end:]
	return word
}

func (p *parser) expression() *value.Value {
	result := p.operand()
	var path value.Path
	for {
		if p.accept(".") {
			path = append(path, value.Key(p.word()))
		} else if !p.accept("[") {
			break
		} else if index := p.expression(); p.accept("]") && index.Is(value.String) {
			path = append(path, value.Key(index.Text))
		} else {
			number, _ := index.Int()
			path = append(path, value.Index(int(number)))
		}
	}
	if result.Is(value.Ref) {
		if result.Output != "" {
			path = slices.Insert(path, 0, value.Key(result.Output))
		}
		return p.Returned(result.Text, path)
	}
	if result = result.Get(path); result == nil {
		return p.fail("no such member or item before %q", p.rest)
	}
	return result
}

func (p *parser) operand() *value.Value {
	if p.accept("'") {
		var parts []string
		for more := true; more; p.rest, more = strings.CutPrefix(p.rest, "'") {
			var part string
			part, p.rest, _ = strings.Cut(p.rest, "'")
			parts = append(parts, part)
		}
		return value.NewString(strings.Join(parts, "'"))
	}
	word := p.word()
	if number, err := strconv.ParseInt(word, 10, 64); err == nil {
		return value.NewInt(number)
	}
	if !p.accept("(") {
		return p.fail("%q is neither a number nor a call", word)
	}
	var values []*value.Value
	var arguments []string
	for !p.accept(")") && p.err == nil {
		v := p.expression()
		values, arguments = append(values, v), append(arguments, v.Text)
		p.accept(",")
	}
	if word == "createArray" {
		return value.NewList(values...)
	}
	return p.call(word, arguments)
}

func (s *scope) call(function string, arguments []string) *value.Value {
	object := func(key, text string) *value.Value {
		return value.NewObject(value.Member{Key: key, Value: value.NewString(text)})
	}
	switch function {
	case "subscription":
		return object("subscriptionId", s.Subscription)
	case "resourceGroup":
		group := object("id", scopeID(s.Subscription, s.Group))
		group.Put("name", value.NewString(s.Group))
		return group
	case "deployer":
		return object("objectId", s.Caller)
	case "deployment":
		return object("location", "somewhere")
	case "parameters":
		return s.parameters[arguments[0]]
	case "string":
		return value.NewString(arguments[0])
	case "toLower":
		return value.NewString(strings.ToLower(arguments[0]))
	case "json":
		parsed, _ := value.ParseJSON([]byte(arguments[0])) // the parser reports nil
		return parsed
	case "split":
		list := value.NewList()
		for part := range strings.SplitSeq(arguments[0], arguments[1]) {
			list.Items = append(list.Items, value.NewString(part))
		}
		return list
	case "format":
		var slots []string
		for i, argument := range arguments[1:] {
			slots = append(slots, "{"+strconv.Itoa(i)+"}", argument)
		}
		return value.NewString(strings.NewReplacer(slots...).Replace(arguments[0]))
	case "reference":
		return s.reference(arguments)
	case "extensionResourceId":
		return value.NewString(s.resourceID(arguments[0], arguments[1], arguments[2:]))
	case "tenantResourceId":
		return value.NewString(s.resourceID("", arguments[0], arguments[1:]))
	case "resourceId":
		return s.idFrom([]string{s.Subscription, s.Group}, arguments)
	case "subscriptionResourceId":
		return s.idFrom([]string{s.Subscription}, arguments)
	}
	return s.fail("unknown function %s", function)
}

// reference returns a nested deployment's outputs, or else a value.Ref whose Text is the resource's ID and whose Output is where its members are.
func (s *scope) reference(arguments []string) *value.Value {
	switch e := s.entries[strings.ToLower(arguments[0])]; {
	case e == nil:
		return s.fail("reference names %s, which is not in the template", arguments[0])
	case s.early:
		return s.fail("reference cannot be used outside a resource's properties")
	case s.text(e.resource, "type") == deploymentType:
		return value.NewObject(value.Member{Key: "outputs", Value: s.deploy(e).outputs})
	case len(arguments) > 2 && strings.EqualFold(arguments[2], "full"):
		return value.NewRef(e.id)
	default:
		return value.NewOutput(e.id, "properties")
	}
}

// idFrom lets the arguments before the type replace the last of the defaults: a subscription and any group.
func (s *scope) idFrom(defaults, arguments []string) *value.Value {
	typeAt := slices.IndexFunc(arguments, func(argument string) bool { return strings.Contains(argument, "/") })
	if typeAt < 0 || typeAt > len(defaults) {
		return s.fail("%q names no type where one is due", arguments)
	}
	copy(defaults[len(defaults)-typeAt:], arguments[:typeAt])
	return value.NewString(s.resourceID(scopeID(defaults[0], strings.Join(defaults[1:], "")), arguments[typeAt], arguments[typeAt+1:]))
}
