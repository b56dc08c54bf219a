package plan

import (
	"errors"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/value"
)

// Link is a value, or a key of a map, that stands for a resource: by {ref: LABEL}, by its ID or by its name.
type Link struct {
	// At is the value. For a key it is the entry under that key, and InKey is set.
	At    *Node
	InKey bool
	// Target is the resource if the document has it, and otherwise nil.
	Target *Resource
	// Address is where the resource is. Its subscription may be unknown.
	Address document.Address
	// Output is the path of the value that is wanted of the resource, or "" for its ID.
	Output string
	Form   LinkForm
}

// LinkForm says how a link is written.
type LinkForm uint8

// The ways to write a link.
const (
	ByLabel LinkForm = iota
	ByID
	ByName
	// BySiblingName is the bare name of another child of the same parent, where Azure takes no ID.
	BySiblingName
)

// ID returns the ID of the link's resource. One that was written out keeps its letter case.
func (l Link) ID() string {
	switch {
	case l.Form != ByID:
		return l.Address.ID()
	case l.InKey:
		return l.At.Key()
	}
	return l.At.value.Text
}

// Link returns the link that n's value is, if it is one. A name counts only where the field wants an ID.
func (n *Node) Link() (Link, bool) {
	switch {
	case n.value.Is(value.Ref):
		link, found := n.linkByLabel(n.value.Text)
		link.Output = n.value.Output
		return link, found
	case !n.value.Is(value.String) || n.isAddressKey():
		return Link{}, false
	case n.fields == nil && n.parent != nil && n.parent.Type().IsMap():
		return n.linkByText(n.value.Text, noField) // what a map refers to, its keys do
	}
	return n.linkByText(n.value.Text, n.Field())
}

// KeyLink returns the link that the key of the map entry n is, if it is one.
func (n *Node) KeyLink() (Link, bool) {
	if n.parent == nil || n.step.InList || !n.parent.Type().IsMap() {
		return Link{}, false
	}
	label, isRef := value.LabelInKey(n.Key())
	link, found := n.linkByLabel(label)
	if !isRef {
		link, found = n.linkByText(n.Key(), n.parent.Field())
	}
	link.InKey = true
	return link, found
}

// Links returns every link in the resource's body. Its parent is no part of that.
func (r *Resource) Links() []Link {
	return r.Root().appendLinks(nil)
}

func (n *Node) appendLinks(links []Link) []Link {
	// Most values are no link, and making a Node for each would be most of the cost of binding.
	visit := func(step value.Step, v *value.Value) {
		if !mayHoldLink(v, n.fields.child(step)) && !mayBeLink(step.Key) && (n.fields == nil || !n.fields.refers) {
			return
		}
		if child := n.child(step, v); !child.isAddressKey() {
			if link, found := child.KeyLink(); found {
				links = append(links, link)
			}
			if link, found := child.Link(); found {
				links = append(links, link)
			}
			links = child.appendLinks(links)
		}
	}
	for i, item := range n.value.Items {
		visit(value.Index(i), item)
	}
	for _, member := range n.value.Members {
		visit(value.Key(member.Key), member.Value)
	}
	return links
}

func mayHoldLink(v *value.Value, fields *fieldTree) bool {
	return v.Len() > 0 || v.Kind == value.Ref || fields != nil && fields.refers || mayBeLink(v.Text)
}

// mayBeLink reports whether text starts as an ID or a reference does.
func mayBeLink(text string) bool { return text != "" && (text[0] == '/' || text[0] == '{') }

// ParentLink returns the link to the resource's parent, or to the ancestor that it names, if the document has that.
func (r *Resource) ParentLink() (Link, bool) {
	at := r.At(document.KeyParent)
	if !at.value.Is(value.String) {
		return at.Link()
	}
	link := Link{At: at, Target: r.Plan.Find(r.namedParent), Address: r.namedParent, Form: ByName}
	if document.LooksLikeID(at.value.Text) {
		link.Form = ByID
	}
	return link, link.Target != nil
}

// AllLinks returns the resource's ParentLink, its Links and its SiblingLinks.
func (r *Resource) AllLinks() []Link {
	var links []Link
	if parent, found := r.ParentLink(); found {
		links = append(links, parent)
	}
	return slices.Concat(links, r.Links(), r.SiblingLinks())
}

// IsParent reports whether the link is a resource's parent.
func (l Link) IsParent() bool { return l.At.isAddressKey() }

// SiblingLinks returns the fields that name another child of the resource's parent which the document has.
func (r *Resource) SiblingLinks() []Link {
	var links []Link
	parent, _ := r.Address.Parent()
	for _, field := range r.Model.fields.siblingNames {
		at := r.At(field.Path)
		if address, err := parent.Place(field.NamesSibling, at.value.Literal()); err == nil && r.Plan.Find(address) != nil {
			links = append(links, Link{At: at, Target: r.Plan.Find(address), Address: address, Form: BySiblingName})
		}
	}
	return links
}

// HasID reports whether every step of the resource's ID is known.
func (r *Resource) HasID() bool {
	return r.Located() == nil && !r.HasStandIn() && r.Address.Subscription != ""
}

func (n *Node) isAddressKey() bool {
	return n.parent != nil && n.parent.parent == nil && slices.Contains(document.AddressKeys, n.Key())
}

func (n *Node) linkByLabel(label string) (Link, bool) {
	target := n.resource.Plan.byLabel[label]
	if target == nil {
		return Link{}, false
	}
	return Link{At: n, Target: target, Address: target.Address, Form: ByLabel}, true
}

func (n *Node) linkByText(text string, field *Field) (Link, bool) {
	if !strings.HasPrefix(text, "/") {
		link, found := n.resource.linkByName(text, field)
		if found {
			link.At = n
		}
		return link, found
	}
	if target := n.resource.Plan.byID[strings.ToLower(text)]; target != nil {
		return Link{At: n, Target: target, Address: target.Address, Form: ByID}, true
	}
	address, err := document.ParseID(text)
	return Link{At: n, Address: address, Form: ByID}, err == nil
}

// nameUse is all that the meaning of a name depends on in one plan.
type nameUse struct {
	text, subscription, resourceGroup string
	field                             *Field
}

// linkByName returns the link that a name is in one of r's fields, but for its place.
func (r *Resource) linkByName(text string, field *Field) (Link, bool) {
	if field.Refers == "" || r.Verbatim {
		return Link{}, false
	}
	use := nameUse{text, r.Address.Subscription, r.Address.ResourceGroup, field}
	if known, found := r.Plan.named[use]; found {
		return known, true
	}
	address, err := r.findByName(text, field)
	if err != nil {
		return Link{}, false
	}
	link := Link{Target: r.Plan.Find(address), Address: address, Form: ByName}
	if r.Plan.linking {
		r.Plan.named[use] = link
	}
	return link, true
}

var (
	errNoName    = errors.New("it is no name")
	errAmbiguous = errors.New("the file has that name in several resource groups")
)

// findByName returns the address that a name means in one of r's fields: that of
// a resource in the document, or else of one in r's own group.
func (r *Resource) findByName(text string, field *Field) (document.Address, error) {
	if field.Refers == "" || r.Verbatim || !isNamePath(text) || field.isKeyword(text) {
		return document.Address{}, errNoName
	}
	for _, resourceType := range append([]string{field.Refers}, field.AlsoRefers...) {
		switch groups := r.Plan.groupsWith(resourceType, text, r.Address.Group()); len(groups) {
		case 0:
		case 1:
			return groups[0].Resolve(resourceType, text)
		default:
			return document.Address{}, errAmbiguous
		}
	}
	return r.Address.Group().Resolve(field.Refers, text)
}

// isNamePath reports whether text can be names joined by /. A GUID is an object ID given by mistake.
func isNamePath(text string) bool {
	return text != "" && !IsGUID(text) && !slices.ContainsFunc(strings.Split(text, "/"), func(name string) bool { return !validGroupName(name) })
}

// nameKey indexes the resources of a plan by type and name.
type nameKey struct{ resourceType, name string }

func keyOfName(resourceType, name string) nameKey {
	return nameKey{strings.ToLower(resourceType), strings.ToLower(name)}
}

// groupsWith returns the resource groups in which the document has the resource
// that a path of names means, or its outermost ancestor. If near is one, it returns only that, and otherwise at most two.
func (p *Plan) groupsWith(resourceType, text string, near document.Address) []document.Address {
	names := strings.Split(text, "/")
	candidates := p.byName[keyOfName(document.Lineage(resourceType)[0], names[0])]
	if last := names[len(names)-1]; len(names) > 1 && len(candidates) == 0 && last != document.Singleton {
		candidates = p.byName[keyOfName(resourceType, last)]
	}
	var groups []document.Address
	for _, candidate := range candidates {
		candidate.place()
		if candidate.placed != finished || !strings.EqualFold(candidate.Address.NamePath(), text) && len(candidate.Address.Names) > 1 {
			continue
		}
		if group := candidate.Address.Group(); strings.EqualFold(group.Subscription, near.Subscription) && strings.EqualFold(group.ResourceGroup, near.ResourceGroup) {
			return []document.Address{near}
		} else if len(groups) < 2 && !slices.ContainsFunc(groups, group.MayBe) {
			groups = append(groups, group)
		}
	}
	return groups
}

// Target returns the resource in the same document whose ID n stands for, or nil.
func (n *Node) Target() *Resource {
	link, _ := n.idLink()
	return link.Target
}

// Address returns the address of the resource whose ID n stands for, however that is written.
func (n *Node) Address() (document.Address, bool) {
	link, found := n.idLink()
	return link.Address, found
}

// ID returns the resource ID that n stands for, or else its text.
func (n *Node) ID() string {
	if link, found := n.idLink(); found {
		return link.ID()
	}
	return n.Text()
}

func (n *Node) idLink() (Link, bool) {
	link, found := n.Link()
	if !found || link.Output != "" {
		n.readText()
		return Link{}, false
	}
	if isStandIn(link.Address.ResourceGroup) || slices.ContainsFunc(link.Address.Names, isStandIn) {
		n.resource.Plan.unknownReads.Add(1)
	}
	return link, true
}

// NameFor returns the name, or path of names, by which the field at n can mean a resource of the document, if there is one.
func (n *Node) NameFor(target *Resource) (string, bool) {
	text := target.Address.NamePath()
	if target.Located() != nil || target.HasStandIn() {
		return "", false
	}
	field := n.Field()
	if n.parent.Type().IsMap() {
		field = n.parent.Field()
	}
	address, err := n.resource.findByName(text, field)
	if n.isAddressKey() {
		address, err = n.resource.parentByText(text)
	}
	return text, err == nil && n.resource.Plan.Find(address) == target
}

// TakesLink reports whether the field at n is one for another resource's ID, or for the GUID of its identity.
func (n *Node) TakesLink() bool {
	return n.Field().Refers != "" || n.wantedGUID() != "" || n.isAddressKey() && n.Key() == document.KeyParent
}

// Wants reports whether the field at n takes a link to a resource of this type.
func (n *Node) Wants(resourceType string) bool {
	if n.isAddressKey() && n.Key() == document.KeyParent {
		parent := document.ParentType(n.resource.Type)
		return document.SameType(parent, resourceType) || parent == "" && n.resource.Model.Extends() && resourceType != document.ResourceGroupType
	}
	return n.Field().Refers != "" && n.Field().mayRefer(resourceType)
}
