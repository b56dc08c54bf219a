package plan

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/schema"
	"azwiz/forms/secrets"
	"azwiz/forms/value"
)

// Mask stands in for a secret on screens and in dry runs.
const Mask = "********"

// Secret reports whether the text at n must be kept out of files, screens and exports.
func (n *Node) Secret() bool {
	return n.parent != nil && (n.knownSecret() || n.GuessedSecret())
}

// knownSecret reports whether the kind, the type data or the text itself leaves no doubt.
func (n *Node) knownSecret() bool {
	if secrets.HoldsPrivateKey(n.Text()) {
		return true
	}
	for outer := n; outer.parent != nil; outer = outer.parent {
		if t := outer.Type(); outer.Field().Secret || t != nil && t.Sensitive {
			return !secrets.IsReference(n.Text())
		}
	}
	return false
}

// GuessedSecret reports whether n is a secret only by the look of its name or
// its text. Listing its SettingName under notSecret overrules that.
func (n *Node) GuessedSecret() bool {
	if n.parent == nil || !n.looksSecret() || n.knownSecret() {
		return false
	}
	return !slices.ContainsFunc(n.resource.At(document.KeyNotSecret).Items(), func(listed *Node) bool {
		return listed.Is(n.SettingName(), n.Path().String())
	})
}

// SettingName returns what a person calls n: its key, or in {name: DB_HOST, value: db} the name.
func (n *Node) SettingName() string {
	for n.step.InList {
		n = n.parent
	}
	if name := n.parent.value.MemberFold(document.KeyName).Literal(); name != "" && n.parent.parent != nil && strings.EqualFold(n.Key(), "value") {
		return name
	}
	return n.Key()
}

func (n *Node) looksSecret() bool {
	text, t := n.Text(), n.Type()
	described := n.Field() != noField
	switch {
	case t != nil && len(t.Enum) > 0, t.Is(schema.Boolean, schema.Integer), n.value.Is(value.Bool):
		return false
	case len(secrets.URLPasswords(text)) > 0, strings.HasSuffix(n.Key(), "Proxy") && secrets.AddressPassword(text) != "":
		return true
	// In a field that a kind describes, a lone pair is a taint or a label.
	case len(secrets.PairSecrets(text)) > 0 && (!described || strings.ContainsFunc(text, secrets.IsPairSeparator)):
		return true
	case described || secrets.IsReference(text):
		return false
	case len(secrets.Credentials(text)) > 0:
		return true
	}
	for outer := n.parent; outer.parent != nil; outer = outer.parent {
		if secrets.IsProtectedField(outer.Key()) {
			// In a list of parameters, the names are no secret.
			return n.Key() != document.KeyName || n.parent.value.MemberFold("value") == nil
		}
	}
	return n.namedAsSecret(text)
}

// namedAsSecret reports whether the names at and around n say that this text is a secret there.
func (n *Node) namedAsSecret(text string) bool {
	switch holder := n.parent; {
	case holder == nil:
		return false
	case n.step.InList:
		return holder.namedAsSecret(text)
	case holder.Key() == "tags":
		return false
	case strings.EqualFold(n.Key(), "value"):
		return holder.marksItsValueSecret() || holder.namesItsValueSecret(text) || secrets.IsSecretSetting(n.SettingName(), text)
	case n.Property() == nil:
		return secrets.IsSecretSetting(n.Key(), text) || holder.Type().IsMap() && secrets.IsSecretField(strings.TrimSuffix(holder.Key(), "s"))
	}
	return secrets.IsSecretField(n.Key()) && !secrets.IsHarmless(text)
}

// marksItsValueSecret reports whether an object says outright that its member called value is a secret.
func (n *Node) marksItsValueSecret() bool {
	return strings.EqualFold(n.value.MemberFold("type").Literal(), "SecureString") || slices.ContainsFunc(n.Members(), func(member *Node) bool {
		return member.On() && secrets.IsSecrecyFlag(member.Key())
	})
}

// namesItsValueSecret reports whether an object stands for one secret: an item of secrets, or a resource of such a type.
func (n *Node) namesItsValueSecret(text string) bool {
	switch {
	case n.step.InList:
		return secrets.IsSecretField(strings.TrimSuffix(n.parent.Key(), "s"))
	case n.Depth() == 1 && n.Key() == "properties":
		return secrets.IsSecretField(strings.TrimSuffix(document.LastLevel(n.resource.Type), "s"))
	}
	return n.namedAsSecret(text)
}

// HoldsSecret reports whether n holds a secret's own text, as opposed to {env: NAME}.
func (n *Node) HoldsSecret() bool {
	if n.value.Is(value.List, value.Object) {
		// A password in brackets is read as a collection.
		return n.Type().Is(schema.String) && n.Secret()
	}
	return n.value.Is(value.String, value.Number) && n.Text() != "" && n.Secret()
}

// Masked returns a copy of n's value with each secret's text replaced by Mask.
func (n *Node) Masked() *value.Value {
	masked := *n
	masked.value = n.value.Clone()
	// Whether one value is a secret may depend on its neighbours, so none changes before all are judged.
	var found []*value.Value
	masked.Walk(func(inner *Node) bool {
		secret := inner.HoldsSecret() || inner.value.Is(value.Env) && !validEnvName(inner.value.Text)
		if secret {
			found = append(found, inner.value)
		}
		return !secret
	})
	for _, v := range found {
		*v = *value.NewString(Mask)
	}
	return masked.value
}

// checkPlainSecret reports a secret whose text stands in a file. Saving leaves it there until the person moves it.
func checkPlainSecret(r *Report, n *Node) {
	if n.value.Origin != value.Read || n.resource.Live || !n.HoldsSecret() {
		return
	}
	variable := n.resource.Plan.secretVariables()[n.value]
	fix := fmt.Sprintf("Put it in the environment variable %s, and write {env: %[1]s} in its place.", variable)
	if n.GuessedSecret() {
		fix += " " + notSecretHint(n)
	}
	r.as(RulePlainSecret).Warn(n, "%s is a secret in plain text, which anyone who can read the file has too.", n.SettingName()).
		Fix("%s", fix).Offer(n, value.NewEnv(variable))
}

// RulePlainSecret names the finding whose repair takes a secret's text out of its file.
const RulePlainSecret = "plain-secret"

func notSecretHint(n *Node) string {
	return fmt.Sprintf("If it is no secret, give the resource %s: %s.", document.KeyNotSecret, value.NewList(value.NewString(n.SettingName())))
}

// GuessesSecrets reports whether any of the resource's values is a secret only by a guess.
func (r *Resource) GuessesSecrets() bool {
	guessed := false
	r.Root().Walk(func(n *Node) bool {
		guessed = guessed || n.HoldsSecret() && n.GuessedSecret()
		return !guessed
	})
	return guessed
}
