package azurerm

import (
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
)

const identityType = "Microsoft.ManagedIdentity/userAssignedIdentities"

// address writes one of the resource's addressing keys.
func address(name, key string, resolve func(*Resolver, *plan.Resource) Value) rule {
	return custom{name, key, func(w *writer, root *plan.Node) []Setting {
		return []Setting{{Name: name, Value: resolve(w.Resolver, root.Resource()), Source: root.At(key)}}
	}}
}

func ownName() rule { return address("name", document.KeyName, (*Resolver).Name) }

// nameWithin refuses a name that Azure may take, but that azurerm does not.
func nameWithin(shortest, longest int, marks string) rule {
	return effect(func(w *writer, root *plan.Node) {
		if name, literal := w.Name(root.Resource()).(Text); literal && !isName(string(name), shortest, longest, marks) {
			w.refuse(root.At(document.KeyName), "azurerm takes only %d to %d letters and digits there, with %s between them", shortest, longest, marks)
		}
	})
}

// inGroup places a resource by its group's name, which leaves the subscription to the provider.
func inGroup() rule {
	return under("",
		address("resource_group_name", document.KeyResourceGroup, (*Resolver).groupName),
		effect(checkPlace),
	)
}

// checkPlace refuses a resource group or a subscription in which azurerm cannot create.
func checkPlace(w *writer, root *plan.Node) {
	if !madeOf(root.Resource().Address.ResourceGroup, "-_().") {
		w.refuse(root.At(document.KeyResourceGroup), "azurerm takes no letters beyond ASCII in a resource group's name")
	}
	own, providers := w.subscriptionOf(root.Resource()), w.ProviderSubscription()
	ownText, literal := own.(Text)
	providersText, _ := providers.(Text)
	if own != providers && own != (Subscription{}) && (!literal || !strings.EqualFold(string(ownText), string(providersText))) {
		w.refuse(root.At(document.KeySubscription), "one azurerm provider creates in one subscription, and the file has several")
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

// guest maps the one child that azurerm has as a block. The rule sees that child's root.
func guest(mapped rule) rule {
	return custom{do: func(w *writer, root *plan.Node) []Setting {
		var settings []Setting
		for i, child := range guests(root.Resource()) {
			if i > 0 {
				w.refuse(child.Root(), "azurerm takes only one of these under %s", root.Resource().Title())
			}
			if slices.ContainsFunc(child.Needs, func(needed *plan.Resource) bool { return !w.visited[needed] }) {
				w.refuse(child.Root(), "azurerm creates it with %s, before what it refers to", root.Resource().Title())
			}
			w.include(child)
			settings = mapped.write(w, child.Root())
		}
		return settings
	}}
}

// onlyAsGuest is the counterpart of a child that was not taken as a block of its parent.
func onlyAsGuest(mapped rule, host string) *counterpart {
	return &counterpart{resourceType: host, rules: []rule{refused("", always, "azurerm has it only as a block of "+host), mapped}}
}

// parentSpelled refuses a --ref on the parent, of whose ID azurerm takes only a part.
func parentSpelled() rule {
	return effect(func(w *writer, root *plan.Node) {
		if _, replaced := w.job.AddressExpr(root.Resource(), document.KeyParent); replaced {
			w.refuse(root.At(document.KeyParent), "azurerm takes only a part of the parent's ID, and --ref gives the whole")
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

// identityIDs reads the keys of a map whose values only Azure fills in.
func identityIDs(w *writer, n *plan.Node) Value {
	ids := List{}
	for _, entry := range n.Members() {
		refuseOthers(w, entry)
		ids = append(ids, respelledID(w, entry, entry.Key(), identityType))
	}
	if len(ids) == 0 {
		w.refuse(n, "azurerm requires at least one identity there")
	}
	return ids
}

func resourceGroup() *counterpart {
	return &counterpart{
		resourceType: "azurerm_resource_group",
		rules: []rule{
			ownName(),
			effect(checkPlace),
			arg("location", "location", text).required(),
			arg("managed_by", "managedBy", text),
			tags(),
		},
	}
}
