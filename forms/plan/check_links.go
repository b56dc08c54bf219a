package plan

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

func validEnvName(name string) bool {
	return name != "" && (name[0] < '0' || name[0] > '9') && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'A' || r > 'Z') && (r < 'a' || r > 'z')
	})
}

// checkKeys checks the keys of a map that stand for resources.
func checkKeys(r *Report, n *Node) {
	if !n.Type().IsMap() {
		return
	}
	for entry := range n.children() {
		link, found := entry.KeyLink()
		if label, isRef := value.LabelInKey(entry.Key()); isRef && !found {
			reportUnknownLabel(r, entry, label)
		} else if n.Field().Refers != "" {
			checkID(r, entry, entry.Key(), n.Field(), link)
		}
	}
}

func checkDeferred(r *Report, n *Node) {
	if n.isAddressKey() {
		return
	}
	link, found := n.Link()
	switch text := n.value.Text; {
	case n.value.Is(value.Caller) && text != value.NewCaller().Text:
		r.as("caller").Error(n, "Of the caller only objectId is known, not %q.", text).Fix("Write {caller: objectId}.").Offer(n, value.NewCaller())
	case n.value.Is(value.Env) && !validEnvName(text):
		// The text may be the secret itself, put where its name belongs.
		r.as("env-name").Error(n, "%s does not name an environment variable.", n.Label()).Fix("Write {env: NAME} with letters, digits and _, not starting with a digit.")
	case !n.value.Is(value.Ref):
	case !found:
		reportUnknownLabel(r, n, text)
	case link.Output != "":
		checkOutput(r, n, link)
	case !n.Field().mayRefer(link.Target.Type):
		r.as("resource-id").Error(n, "%s must be a %s, but %s is a %s.", n.Label(), n.Field().Refers, text, link.Target.Type).Fix("Refer to a %s.", n.Field().Refers)
	default:
		checkWantsGUID(r, n, link)
	}
}

func reportUnknownLabel(r *Report, n *Node, label string) {
	var labels []string
	if r.mayGuess() {
		labels = slices.Sorted(maps.Keys(n.resource.Plan.byLabel))
	}
	r.as("unknown-ref").Error(n, "No resource in the file has the label %q%s.", label, words.DidYouMean(label, labels)).Fix("Give the resource that label, or write its ID.")
}

// checkOutput checks the path of a {ref, get}. Of a field that only Azure sets the catalog has just the name, so what is below one passes.
func checkOutput(r *Report, n *Node, link Link) {
	r.as("unknown-output")
	path, err := value.ParsePath(link.Output)
	if err != nil {
		r.Error(n, "%s.", words.Capitalize(err.Error())).Fix("Write the path as Azure returns it, such as properties.principalId.")
		return
	}
	if link.Target == n.resource {
		r.Error(n, "The resource cannot be created from a value that it has only afterwards.").Fix("Write the value itself.")
		return
	}
	spelled, at := slices.Clone(path), link.Target.Root()
	for i, step := range path {
		if p := at.Type().Property(step.Key); p != nil && !step.InList {
			spelled[i].Key = p.Name
		}
		at = at.Child(spelled[i])
		if at.Property() != nil && at.Property().ReadOnly() {
			break
		}
		if at.Type() == nil {
			reported := r.Error(n, "%s has no %s.", link.Target.Title(), path[:i+1]).Fix("Write the path as Azure returns it, such as properties.principalId.")
			if meant := link.Target.outputNamed(path[len(path)-1].Key); meant != "" {
				reported.Fix("Did you mean %s?", meant).Offer(n, value.NewOutput(n.value.Text, meant))
			}
			return
		}
	}
	// ARM ignores letter case in a request, but the languages that read a reply do not.
	if !slices.Equal(spelled, path) {
		r.Error(n, "Azure spells that %s.", spelled).Fix("Write %s.", spelled).Offer(n, value.NewOutput(n.value.Text, spelled.String()))
	}
}

// outputNamed returns the path of a value of the resource that goes by a name, in the places where Azure puts such values, or "".
func (r *Resource) outputNamed(name string) string {
	for _, holder := range []string{"properties", "identity"} {
		var names []string
		if t := r.At(holder).Type(); t != nil {
			for _, p := range t.Properties {
				names = append(names, p.Name)
			}
		}
		if nearest := words.Nearest(name, names); nearest != "" {
			return holder + "." + nearest
		}
	}
	return ""
}

// wantedGUID returns what an identity calls the GUID that the field at n holds, or "".
func (n *Node) wantedGUID() string {
	switch strings.ToLower(n.Key()) {
	case "principalid", "objectid":
		return "principalId"
	case "clientid":
		return "clientId"
	}
	return ""
}

// WantedOutput returns the path of the value of a resource that the field at n would take, or "".
func (n *Node) WantedOutput(of *Resource) string {
	if n.wantedGUID() == "" || of == n.resource {
		return ""
	}
	path := of.outputNamed(n.wantedGUID())
	if strings.HasPrefix(path, "identity.") && !strings.Contains(strings.ToLower(of.Values.At("identity.type").Literal()), "system") {
		return ""
	}
	return path
}

// checkWantsGUID reports a resource's ID in a field that wants the GUID of its identity.
func checkWantsGUID(r *Report, n *Node, link Link) {
	if n.wantedGUID() == "" {
		return
	}
	reported := r.as("resource-id").Error(n, "%s is a GUID, but {ref: %s} stands for a resource ID.", n.Label(), n.value.Text).Fix("Write the GUID itself.")
	if path := n.WantedOutput(link.Target); path != "" {
		output := value.NewOutput(n.value.Text, path)
		reported.Fix("Write %s.", output).Offer(n, output)
	}
}

// checkID checks text that must stand for a resource. The link is the zero Link if it stands for none.
func checkID(r *Report, n *Node, text string, field *Field, link Link) {
	wanted := field.Refers
	names := slices.Repeat([]string{"NAME"}, strings.Count(wanted, "/"))
	shape := document.Address{Subscription: "ID", ResourceGroup: "GROUP", Type: wanted, Names: names}
	fix := fmt.Sprintf("Write it as %s, or as %s in the same resource group.", shape.ID(), shape.NamePath())
	if n.resource.Verbatim {
		fix = fmt.Sprintf("Write it as %s.", shape.ID())
	}
	_, err := n.resource.findByName(text, field)
	r.as("resource-id")
	switch start := strings.Index(text, "/subscriptions/"); {
	case start > 0 && text[1] == ':':
		reported := r.Error(n, "%s has a Windows path before its ID, as Git Bash adds to any argument that starts with /.", n.Label()).
			Fix("Remove %s, and set MSYS_NO_PATHCONV=1 in Git Bash.", text[:start])
		if n.value.Is(value.String) {
			reported.Offer(n, value.NewString(text[start:]))
		}
	case errors.Is(err, errAmbiguous):
		r.Error(n, "%s is %q, and %v.", n.Label(), text, err).Fix("Give the one that is meant a label, and write {ref: LABEL}.")
	case link.At == nil && field.SlashOptional && strings.HasPrefix(text, "subscriptions/"):
		r.Warn(n, "%s lacks the / that starts an ID. Azure takes it, but azwiz cannot follow it.", n.Label()).Fix("Put / before it.").Offer(n, value.NewString("/"+text))
	case link.At == nil:
		r.Error(n, "%s must be a whole resource ID, not %q.", n.Label(), text).Fix("%s", fix)
	case !field.mayRefer(link.Address.Type):
		r.Error(n, "%s must be the ID of a %s, not of a %s.", n.Label(), wanted, link.Address.Type).Fix("%s", fix)
	case link.Form == ByName && link.Target == nil:
		checkNearMiss(r, n, link)
	}
}

// checkEmptyID reports "" in a field that takes an ID. Resource Manager reads such a field before the service
// does, and does not take "" for unset. It is how tools clear one that does not apply, or that also takes words.
func checkEmptyID(r *Report, n *Node) {
	// A form has "" in place of an answer that it still awaits.
	awaited := n.value.Origin == value.Chosen || n.value.Origin == value.Derived
	if field := n.Field(); awaited || field.MayBeEmpty || len(field.Choices) > 0 || !n.surelyApplies() || n.isAddressKey() {
		return
	}
	r.as("empty-id").Error(n, "%s is empty, and Azure takes only a whole resource ID there.", n.Label()).Fix("Leave it out, or name the resource.").OfferRemoval()
}

// checkNearMiss warns of a name that is not in the document, and so means a resource in Azure, where the document has one much like it.
func checkNearMiss(r *Report, n *Node, link Link) {
	if !r.mayGuess() {
		return
	}
	var names []string
	for _, other := range n.resource.Plan.Resources {
		if other.Is(link.Address.Type) {
			names = append(names, other.Address.NamePath())
		}
	}
	if meant := words.Nearest(link.Address.NamePath(), names); meant != "" {
		r.as("name-elsewhere").Warn(n, "The file has no %s, so that must exist in the resource group already.", link.Address.NamePath()).Fix("Did you mean %s?", meant)
	}
}
