package azurerm

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/render/expr"
)

const identityType = "Microsoft.ManagedIdentity/userAssignedIdentities"

// address writes one of the resource's addressing keys.
func address(name, key string, pick func(*Mapping, *expr.Place) Value) rule {
	return custom{name, key, func(m *mapper, root *plan.Node) []Setting {
		return []Setting{{Name: name, Value: pick(m.Mapping, m.job.Place(root.Resource())), Source: root.At(key)}}
	}}
}

func ownName() rule {
	return address("name", document.KeyName, func(m *Mapping, own *expr.Place) Value { return m.Value(own.Name) })
}

// nameOf returns the name of a group or a parent: as an attribute, if the export creates it.
func (m *Mapping) nameOf(p *expr.Place) Value {
	if p.Resource != nil {
		return Attribute{Of: p.Resource, Path: []string{"name"}}
	}
	return m.Value(p.Name)
}

// nameWithin refuses a name that Azure may take, but that azurerm does not.
func nameWithin(shortest, longest int, marks string) rule {
	return effect(func(m *mapper, root *plan.Node) {
		if name, literal := m.job.Place(root.Resource()).Name.(expr.Text); literal && !isName(string(name), shortest, longest, marks) {
			m.refuse(root.At(document.KeyName), "azurerm takes only %d to %d letters and digits there, with %s between them", shortest, longest, marks)
		}
	})
}

// inGroup places a resource by its group's name, which leaves the subscription to the provider.
func inGroup() rule {
	return under("",
		address("resource_group_name", document.KeyResourceGroup, func(m *Mapping, own *expr.Place) Value { return m.nameOf(own.Group()) }),
		effect(checkPlace),
	)
}

// checkPlace refuses a resource group or a subscription in which azurerm cannot create.
func checkPlace(m *mapper, root *plan.Node) {
	place := m.job.Place(root.Resource())
	if group, _ := place.Group().Name.(expr.Text); !madeOf(string(group), "-_().") {
		m.refuse(root.At(document.KeyResourceGroup), "azurerm takes no letters beyond ASCII in a resource group's name")
	}
	own := place.Subscription()
	ownText, literal := own.(expr.Text)
	providers, _ := m.Subscription.(expr.Text)
	if own != m.Subscription && own != (expr.CurrentSubscription{}) && (!literal || !strings.EqualFold(string(ownText), string(providers))) {
		m.refuse(root.At(document.KeySubscription), "one azurerm provider creates in one subscription, and the file has several")
	}
}

// placed is the name, group and region of a resource that stands in a resource group.
func placed() rule {
	return under("", ownName(), inGroup(), arg("location", "location", text).required())
}

func tags() rule { return arg("tags", "tags", textMap) }

func idOutput(noun string) Output {
	return Output{Path: []string{"id"}, Description: "Resource ID of the " + noun + "."}
}

// childBlock maps the one child that azurerm has as a block. The rule sees that child's root.
func childBlock(mapped rule) rule {
	return custom{do: func(m *mapper, root *plan.Node) []Setting {
		var settings []Setting
		for i, child := range blockChildren(root.Resource()) {
			if i > 0 {
				m.refuse(child.Root(), "azurerm takes only one of these under %s", root.Resource().Title())
			}
			if slices.ContainsFunc(child.Needs, func(needed *plan.Resource) bool { return !m.visited[needed] }) {
				m.refuse(child.Root(), "azurerm creates it with %s, before what it refers to", root.Resource().Title())
			}
			for _, link := range child.Links() {
				if link.Target == root.Resource() {
					m.refuse(link.At, "azurerm creates it with %s, which it refers to", root.Resource().Title())
				}
			}
			settings = mapped.write(m, m.include(child))
		}
		return settings
	}}
}

// onlyAsBlock is the counterpart of a child that was not taken as a block of its parent.
func onlyAsBlock(mapped rule, holder string, attributes map[string]string) *counterpart {
	return &counterpart{resourceType: holder, attributes: attributes, rules: []rule{refused("", always, "azurerm has it only as a block of "+holder), mapped}}
}

// parentSpelled refuses an expression as the parent, of whose ID azurerm takes only a part.
func parentSpelled() rule {
	return effect(func(m *mapper, root *plan.Node) {
		if _, replaced := root.Resource().AddressExpr(document.KeyParent); replaced {
			m.refuse(root.At(document.KeyParent), "azurerm takes only a part of the parent's ID, and the expression gives the whole")
		}
	})
}

// identity maps a managed identity of one of the types.
func identity(types ...string) nested {
	const usersPath = "userAssignedIdentities"
	forUsers := func(identity *plan.Node) bool {
		return strings.Contains(strings.ToLower(identity.At("type").Text()), "userassigned")
	}
	return block("identity", "identity",
		arg("type", "type", known(oneOf(types...))).required(),
		where(forUsers, arg("identity_ids", usersPath, known(identityIDs)).required()),
	)
}

// identityIDs converts the keys of a map whose values only Azure fills in.
func identityIDs(m *mapper, n *plan.Node) Value {
	ids := List{}
	for _, entry := range n.Members() {
		refuseOthers(m, entry)
		ids = append(ids, respelledKey(m, entry))
	}
	if len(ids) == 0 {
		m.refuse(n, "azurerm requires at least one identity there")
	}
	return ids
}

func respelledKey(m *mapper, entry *plan.Node) Value {
	key := m.key(entry)
	if id, literal := key.(Text); literal {
		return respelledID(m, entry, string(id), identityType)
	}
	return key
}

func resourceGroup() *counterpart {
	return &counterpart{
		resourceType: "azurerm_resource_group",
		attributes:   withCommon(map[string]string{}),
		rules: []rule{
			ownName(),
			effect(checkPlace),
			arg("location", "location", text).required(),
			arg("managed_by", "managedBy", text),
			tags(),
		},
	}
}
