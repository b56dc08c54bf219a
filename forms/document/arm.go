package document

import (
	"slices"
	"strings"

	"azwiz/forms/value"
)

// armResources reads an ARM resource document, a list of them, or a page of such a list.
func (r reader) armResources(root *value.Value) ([]*Resource, error) {
	items := []*value.Value{root}
	if root.Is(value.List) {
		items = root.Items
	} else if page := root.Member("value"); page.Is(value.List) && root.MemberFold("id") == nil {
		items = page.Items
	}
	var resources []*Resource
	for _, item := range items {
		family, err := r.armFamily(item)
		if err != nil {
			return nil, err
		}
		resources = append(resources, family...)
	}
	return resources, nil
}

// armFamily reads one resource, and after it the children that az printed inside it.
func (r reader) armFamily(item *value.Value) ([]*Resource, error) {
	keys := envelope{rest: item}
	id := keys.take("id")
	if id == nil {
		return nil, value.Errorf(item.Line(), "this is neither an azwiz file, which starts with `azwiz: %d`, nor an ARM resource, which has an id", Format)
	}
	address, err := ParseID(strings.TrimSpace(id.Literal()))
	if err != nil {
		return nil, value.Errorf(id.Line(), "%v", err)
	}
	live := isLive(item) || r.reportsState(address.Type, item)
	// The ID is the authority: Azure prints a child's name as parent/child, and a singleton's as its parent's.
	name := keys.text(KeyName)
	if name != "" && !strings.EqualFold(name[strings.LastIndex(name, "/")+1:], address.Name()) && !strings.EqualFold(address.Name(), Singleton) {
		return nil, value.Errorf(id.Line(), "the id names %q but name says %q; make them agree, or remove name", address.Name(), name)
	}
	keys.take(KeyResourceGroup)
	for _, key := range []string{KeyParent, KeySubscription} {
		if stray := keys.take(key); stray != nil {
			keys.fail(stray.Line(), "%s has no place beside id, which already says it; remove it", key)
		}
	}
	// A type with no slash is a flattened properties.type, and stays in the body.
	if strings.Contains(item.MemberFold("type").Literal(), "/") {
		keys.take("type")
	}
	version := keys.take("apiVersion")
	if keys.err != nil {
		return nil, keys.err
	}

	var children []*Resource
	if key := r.childrenKey(address.Type, keys.rest); key != "" {
		if children, err = r.armResources(keys.take(key)); err != nil {
			return nil, err
		}
	}
	resource := &Resource{Type: address.Type, Live: live, Verbatim: true}
	c := conformer{wire: true, printed: live || isFlattened(item), live: live, id: strings.ToLower(address.ID())}
	if err := r.body(resource, keys.rest, value.NewString(address.Name()), version, c); err != nil {
		return nil, err
	}
	address.Type = resource.Type
	resource.placeAt(address, id.Range)
	return append([]*Resource{resource}, children...), nil
}

// childrenKey finds a list of child resources that is no part of the body,
// such as the databases that `az redisenterprise show` adds.
func (r reader) childrenKey(resourceType string, raw *value.Value) string {
	for _, member := range raw.Members {
		if !member.Value.Is(value.List) {
			continue
		}
		if _, err := r.catalog.Lookup(resourceType + "/" + member.Key); err == nil && !r.hasProperty(resourceType, member.Key) {
			return member.Key
		}
	}
	return ""
}

func (r reader) hasProperty(resourceType, key string) bool {
	found, err := r.catalog.Lookup(resourceType)
	if err != nil {
		return false
	}
	body, _ := found.Body(found.Default) // a damaged one is reported when the resource is read
	return body.Child(value.Key("properties")).Property(key) != nil
}

// isLive reports whether a document has the marks of a reply from Azure or az.
func isLive(item *value.Value) bool {
	return item.MemberFold("provisioningState") != nil || item.MemberFold("properties").MemberFold("provisioningState") != nil ||
		item.MemberFold("systemData") != nil || item.MemberFold("etag") != nil ||
		item.MemberFold(KeyResourceGroup) != nil
}

// reportsState reports whether a document names its type, as a reply does, and has a value that only Azure sets. An identity has no other mark.
func (r reader) reportsState(resourceType string, item *value.Value) bool {
	found, err := r.catalog.Lookup(resourceType)
	properties := item.Member("properties")
	if err != nil || !SameType(item.Member("type").Literal(), resourceType) || !properties.Is(value.Object) {
		return false
	}
	body, _ := found.Body(found.Default) // a damaged one is reported when the resource is read
	return slices.ContainsFunc(properties.Members, func(member value.Member) bool {
		p := body.Child(value.Key("properties")).Property(member.Key)
		return p != nil && p.ReadOnly() && member.Value.Literal() != ""
	})
}

func isFlattened(item *value.Value) bool { return item.MemberFold("properties") == nil }

// placeAt puts an address in front of the resource's body, as addressing keys.
func (r *Resource) placeAt(address Address, at value.Range) {
	body := r.Values.Members
	r.Values.Members, r.Values.Range = nil, at
	r.fill(KeySubscription, address.Subscription)
	r.fill(KeyResourceGroup, address.ResourceGroup)
	r.fill(KeyParent, address.ParentText())
	r.fill(KeyName, address.Name())
	r.Values.Members = append(r.Values.Members, body...)
}
