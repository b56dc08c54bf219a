package aso

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
	"azwiz/render"
	"azwiz/render/aso/crd"
	"azwiz/render/expr"
)

// spec writes an ARM body as the spec of one version of a custom resource. It
// refuses what the cluster would prune or reject, and keeps the first refusal.
type spec struct {
	*writer
	kind    *crd.Kind
	version int
	err     error
}

// refuse records why n cannot be said, and returns a node to go on with.
func (s *spec) refuse(n *plan.Node, format string, args ...any) *yaml.Node {
	if s.err == nil {
		subject := fmt.Sprintf("Azure Service Operator's %s (%s) ", s.kind.Name, s.kind.Versions[s.version].Name)
		s.err = &render.Unsupported{At: n, Reason: subject + fmt.Sprintf(format, args...), Instead: instead}
	}
	return mapping()
}

func (s *spec) checkName(r *plan.Resource) {
	if _, given := r.AddressExpr(document.KeyName); !given {
		s.text(r.At(document.KeyName), s.kind.Field(s.version, document.KeyName))
	}
}

// members adds to a mapping the members of the object n, which is at path.
func (s *spec) members(to *yaml.Node, n *plan.Node, path string, members []*plan.Node) {
	for _, member := range members {
		field := s.kind.Field(s.version, join(path, member.Key()))
		switch {
		case field == nil || strings.ContainsAny(member.Key(), ".["):
			s.refuse(member, "has no field for it")
		case field.Shape == crd.Flattened && !member.Value().Is(value.Object):
			s.refuse(member, "takes its members one by one")
		case field.Shape == crd.Flattened:
			s.members(to, member, field.Path, member.Members())
		default:
			entry := s.member(member, field)
			entry[0].HeadComment = s.job.Comment(member)
			to.Content = append(to.Content, entry...)
		}
	}
	for _, field := range s.kind.Required(s.version, path) {
		if _, name := field.Split(); !n.Child(value.Key(name)).IsSet() {
			s.refuse(n.Child(value.Key(name)), "requires it, and it is not set")
		}
	}
	if flattened := n.At("properties"); !flattened.IsSet() && s.kind.Field(s.version, join(path, "properties")) != nil {
		s.members(to, flattened, join(path, "properties"), nil)
	}
}

func join(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

func (s *spec) member(n *plan.Node, field *crd.Field) []*yaml.Node {
	if field.ConfigKey != "" {
		switch e := s.job.Value(n).(type) {
		case expr.Caller:
			s.usesCaller = true
			return pair(field.ConfigKey, mapping(text("name", s.callerName()), text("key", callerKey)))
		case expr.Output:
			return pair(field.ConfigKey, s.fromConfigMap(e, n))
		}
	}
	return pair(field.SpecKey(), s.value(n, field))
}

func (s *spec) value(n *plan.Node, field *crd.Field) *yaml.Node {
	v, e := n.Value(), s.job.Value(n)
	switch raw, isRaw := e.(expr.Raw); {
	case field.Shape == crd.Reference:
		return s.reference(n, e, v.Literal())
	case isRaw:
		return s.raw.node(raw)
	case field.Shape == crd.Secret && v.Is(value.Env):
		return mapping(text("name", s.secretName()), text("key", v.Text))
	case field.Shape == crd.Secret:
		return s.refuse(n, "reads it only from a Secret")
	case v.Is(value.Env):
		return s.refuse(n, "takes it only as plain text, and it is a secret")
	case field.Shape == crd.Text && s.linked(e) != nil:
		return value.YAMLString(s.id(s.linked(e), n))
	case v.Deferred():
		return s.refuse(n, "takes it only as plain text, which is not known yet")
	case field.Shape == crd.Anything:
		return s.anything(n)
	case v.Is(value.Object, value.List):
		return s.container(n, field)
	}
	return s.scalar(n, field)
}

// key returns the key of a map entry, with a link as its ID.
func (s *spec) key(entry *plan.Node) string {
	if place := s.linked(s.job.Key(entry)); place != nil {
		return s.id(place, entry)
	}
	return entry.Key()
}

// linked returns the place whose ID e is, or nil.
func (s *spec) linked(e expr.Expr) *expr.Place {
	switch e := e.(type) {
	case expr.Reference:
		return s.job.Place(e.To)
	case expr.ID:
		return e.Place
	}
	return nil
}

func (s *spec) id(place *expr.Place, n *plan.Node) string {
	id, refusal := s.spellID(place, n)
	if refusal != nil && s.err == nil {
		s.err = refusal
	}
	return id
}

func (s *spec) container(n *plan.Node, field *crd.Field) *yaml.Node {
	node := mapping()
	switch isList := n.Value().Is(value.List); {
	case isList && field.Shape == crd.List:
		node.Kind = yaml.SequenceNode
		s.checkBounds(n, field, float64(n.Len()))
		for _, item := range n.Items() {
			node.Content = append(node.Content, s.value(item, s.kind.Field(s.version, field.Path+"[]")))
		}
	case !isList && field.Shape == crd.Object:
		s.members(node, n, field.Path, n.Members())
	case !isList && field.Shape == crd.Map:
		for _, entry := range n.Members() {
			node.Content = append(node.Content, pair(s.key(entry), s.value(entry, s.kind.Field(s.version, field.Path+".*")))...)
		}
	case !isList && field.Shape == crd.Identities:
		node.Kind = yaml.SequenceNode
		for _, entry := range n.Members() {
			if entry.Filled() {
				s.refuse(entry, "takes only the ID of an identity")
			}
			node.Content = append(node.Content, mapping(pair("reference", s.reference(entry, s.job.Key(entry), entry.Key()))))
		}
	default:
		return s.refuse(n, "takes another type of value there: %s", field.Shape)
	}
	return node
}

func (s *spec) anything(n *plan.Node) *yaml.Node {
	n.Walk(func(inner *plan.Node) bool {
		if link, found := inner.KeyLink(); found && link.Form != plan.ByID || inner.Value().Deferred() {
			s.refuse(inner, "takes only plain data there")
		}
		return true
	})
	return n.Value().YAML()
}

// reference writes n's value or its key, which stands for e, or else is the text id.
func (s *spec) reference(n *plan.Node, e expr.Expr, id string) *yaml.Node {
	switch e := e.(type) {
	case expr.Reference:
		return s.objectReference(e.To)
	case expr.ID:
		if e.Place.Resource == n.Resource() {
			return s.objectReference(n.Resource())
		}
		return mapping(text("armId", s.id(e.Place, n)))
	case expr.Raw:
		return s.rawReference(e)
	case expr.Output:
		return s.refuse(n, "takes only an object or a resource ID there, and no value of another resource")
	}
	if id == "" || !matches(`(?i)^(/subscriptions/[^/]+(/resourcegroups/[^/]+)?)?(/providers/[^/]+(/[^/]+/[^/]+)+)?$`, id) {
		return s.refuse(n, "takes only a resource ID there")
	}
	return mapping(text("armId", id))
}

func (s *spec) scalar(n *plan.Node, field *crd.Field) *yaml.Node {
	_, whole := n.Int()
	switch number, isNumber := n.Float(); {
	case field.Shape == crd.Text && n.Value().Is(value.String):
		return value.YAMLString(s.text(n, field))
	case field.Shape == crd.Decimal && isNumber, field.Shape == crd.Integer && whole:
		s.checkBounds(n, field, number)
	case field.Shape != crd.Boolean || !n.Value().Is(value.Bool):
		return s.refuse(n, "takes another type of value there: %s", field.Shape)
	}
	return n.Value().YAML()
}

// text returns n's text. Azure reads an enum in any letter case, and Kubernetes only in its own.
func (s *spec) text(n *plan.Node, field *crd.Field) string {
	s.checkBounds(n, field, float64(utf8.RuneCountInString(n.Text())))
	if field.Pattern != "" && !matches(field.Pattern, n.Text()) {
		s.refuse(n, "takes only text that matches %s", field.Pattern)
	}
	if len(field.Enum) == 0 || slices.Contains(field.Enum, n.Text()) {
		return n.Text()
	}
	if i := slices.IndexFunc(field.Enum, func(known string) bool { return strings.EqualFold(known, n.Text()) }); i >= 0 {
		return field.Enum[i]
	}
	s.refuse(n, "takes only %s", words.JoinOr(field.Enum))
	return ""
}

func (s *spec) checkBounds(n *plan.Node, field *crd.Field, size float64) {
	if field.Min != nil && size < *field.Min {
		s.refuse(n, "has a lower limit of %v for it", *field.Min)
	} else if field.Max != nil && size > *field.Max {
		s.refuse(n, "has an upper limit of %v for it", *field.Max)
	}
}

var patterns sync.Map

// matches uses Go's regular expressions, as the Kubernetes API server does.
func matches(pattern, text string) bool {
	compiled, ok := patterns.Load(pattern)
	if !ok {
		compiled = regexp.MustCompile(pattern)
		patterns.Store(pattern, compiled)
	}
	return compiled.(*regexp.Regexp).MatchString(text)
}
