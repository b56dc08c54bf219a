package sandbox

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"azwiz/forms/document"
	"azwiz/forms/value"
)

type resource struct {
	address document.Address
	body    *value.Value
	ready   time.Time
}

// Seed puts a finished resource at an ID, replacing any that is there. It
// panics on a malformed ID. A nil body is an empty one.
func (s *Sandbox) Seed(id string, body *value.Value) {
	address, err := document.ParseID(id)
	if err != nil {
		panic("sandbox: " + err.Error())
	}
	if body == nil {
		body = value.NewObject()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.store(address, body.Clone(), time.Time{})
}

// Resource returns a copy of the resource at an ID as a GET would, or nil.
func (s *Sandbox) Resource(id string) *value.Value {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.resources[strings.ToLower(id)]; r != nil {
		return r.view()
	}
	return nil
}

func (s *Sandbox) store(address document.Address, body *value.Value, ready time.Time) *resource {
	identity := object("id", address.ID(), "name", address.Name(), "type", address.Type)
	for _, member := range body.Members {
		if identity.Member(member.Key) == nil {
			identity.Put(member.Key, member.Value)
		}
	}
	if identity.Member("properties").Is(value.Unset, value.Null) {
		identity.Put("properties", value.NewObject())
	}
	r := &resource{address, identity, ready}
	s.resources[address.Key()] = r
	return r
}

// view returns a resource as it stands now.
func (r *resource) view() *value.Value {
	body := r.body.Clone()
	properties := body.Member("properties")
	switch {
	case !properties.Is(value.Object):
	case time.Now().Before(r.ready):
		properties.Put("provisioningState", value.NewString("Creating"))
	case properties.Member("provisioningState") == nil:
		properties.Put("provisioningState", value.NewString("Succeeded"))
	}
	return body
}

func (s *Sandbox) get(c *call) {
	address, err := document.ParseID(c.URL.Path)
	if r := s.resources[address.Key()]; err == nil && r != nil {
		c.reply(http.StatusOK, r.view())
	} else if err != nil || s.placeExists(c, address) {
		c.refuseMissing(address)
	}
}

func (c *call) refuseMissing(address document.Address) {
	if document.SameType(address.Type, document.ResourceGroupType) {
		c.refuse(http.StatusNotFound, "ResourceGroupNotFound", "The sandbox has no resource group %s.", address.ResourceGroup)
		return
	}
	c.refuse(http.StatusNotFound, "ResourceNotFound", "The sandbox has no %s.", c.URL.Path)
}

// placeExists refuses the call unless the resource's group and parent exist.
func (s *Sandbox) placeExists(c *call, address document.Address) bool {
	parent, nested := address.Parent()
	switch {
	case document.SameType(address.Type, document.ResourceGroupType):
		return true
	case s.resources[address.Group().Key()] == nil:
		c.refuseMissing(address.Group())
	case nested && s.resources[parent.Key()] == nil:
		c.refuse(http.StatusNotFound, "ParentResourceNotFound", "The sandbox has no %s named %s.", parent.Type, parent.Name())
	default:
		return true
	}
	return false
}

func (s *Sandbox) put(c *call) {
	address, err := document.ParseID(c.URL.Path)
	if err != nil || !c.body.Is(value.Object) {
		c.refuse(http.StatusBadRequest, "InvalidRequestContent", "A PUT needs a resource ID and a JSON object.")
		return
	}
	if !s.placeExists(c, address) || !s.offered(c, address) {
		return
	}
	existing := s.resources[address.Key()]
	parent, _ := address.Parent()
	switch owner := s.resources[parent.Key()]; {
	case existing != nil && c.Header.Get("If-None-Match") == "*":
		c.refuse(http.StatusPreconditionFailed, "PreconditionFailed", "%s exists already.", address.Name())
		return
	case owner != nil && time.Now().Before(owner.ready):
		c.writer.Header().Set("Retry-After", "1")
		c.refuse(http.StatusConflict, "OperationNotAllowed", "Another operation is in progress on %s.", parent.Name())
		return
	}
	// Some schemas call the state writable, but only Azure sets it.
	c.body.Delete(value.MustPath("properties.provisioningState"))
	r := s.store(address, c.body, time.Now().Add(s.Delay))
	s.fill(r, c.URL.Query().Get("api-version"))
	status := http.StatusCreated
	if existing != nil {
		status = http.StatusOK
	}
	if document.SameType(address.Type, document.ResourceGroupType) {
		r.ready = time.Time{}
		c.reply(status, r.view())
		return
	}
	s.operations = append(s.operations, r)
	namespace, _, _ := strings.Cut(address.Type, "/")
	c.writer.Header().Set("Azure-AsyncOperation", fmt.Sprintf("%s/subscriptions/%s/providers/%s/locations/%s/operations/%d?%s",
		c.origin(), address.Subscription, namespace, sampleRegion, len(s.operations)-1, c.URL.RawQuery))
	c.writer.Header().Set("Retry-After", "0")
	accepted := r.view()
	if properties := accepted.Member("properties"); properties.Is(value.Object) {
		properties.Put("provisioningState", value.NewString("Creating"))
	}
	c.reply(status, accepted)
}

func (s *Sandbox) poll(c *call) {
	i, err := strconv.Atoi(c.segments[len(c.segments)-1])
	if err != nil || i < 0 || i >= len(s.operations) {
		c.refuse(http.StatusNotFound, "NotFound", "The sandbox has no such operation.")
		return
	}
	status := "Succeeded"
	if time.Now().Before(s.operations[i].ready) {
		status = "InProgress"
	}
	c.writer.Header().Set("Retry-After", "0")
	c.reply(http.StatusOK, object("name", strconv.Itoa(i), "status", status))
}

func (s *Sandbox) delete(c *call) {
	s.remove(strings.ToLower(c.URL.Path))
	c.writer.WriteHeader(http.StatusNoContent)
}

func (s *Sandbox) remove(key string) {
	maps.DeleteFunc(s.resources, func(id string, _ *resource) bool { return id == key || strings.HasPrefix(id, key+"/") })
}

// list serves a collection: a type in a subscription or a group, or a resource's children.
func (s *Sandbox) list(c *call) {
	path := strings.ToLower(c.URL.Path) + "/"
	wantedType := c.filterValue("resourceType")
	if c.is("subscriptions/*/providers/*/*") {
		wantedType = c.segments[3] + "/" + c.segments[4]
	}
	c.page(s.matching(func(r *resource) bool {
		if wantedType != "" {
			return strings.EqualFold(r.address.Subscription, c.segments[1]) && document.SameType(r.address.Type, wantedType)
		}
		name, below := strings.CutPrefix(r.address.Key(), path)
		return below && !strings.Contains(name, "/")
	})...)
}

func (s *Sandbox) matching(matches func(*resource) bool) []*value.Value {
	var found []*value.Value
	for _, key := range slices.Sorted(maps.Keys(s.resources)) {
		if r := s.resources[key]; matches(r) {
			found = append(found, r.view())
		}
	}
	return found
}

// validate accepts any template, unless the sample policy forbids one of its regions.
func validate(c *call) {
	forbidden := false
	c.body.Each(func(v *value.Value) { forbidden = forbidden || v.Member("location").Literal() == ForbiddenRegion })
	if !forbidden {
		c.reply(http.StatusOK, object("properties", object("provisioningState", "Succeeded")))
		return
	}
	c.reply(http.StatusBadRequest, object("error", object(
		"code", "InvalidTemplateDeployment", "message", "The deployment breaks a policy.",
		"details", list(object("code", "RequestDisallowedByPolicy", "target", "location",
			"message", "The sample policy 'Allowed locations' forbids "+ForbiddenRegion+".")),
	)))
}
