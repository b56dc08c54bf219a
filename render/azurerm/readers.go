package azurerm

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/forms/words"
)

// reader turns a field's value into an argument's. It returns nil if there is
// nothing to write, or if it has refused the value.
type reader func(w *writer, n *plan.Node) Value

const unbounded = math.MaxInt32

// scalar reads a literal of one kind. A value that is not known yet passes as it is.
func scalar(kind value.Kind, read reader) reader {
	return func(w *writer, n *plan.Node) Value {
		switch v := n.Value(); {
		case v.Is(value.Expr), kind == value.String && (v.Deferred() || n.Target() != nil):
			return w.String(n)
		case !v.Is(kind):
			w.refuse(n, "azurerm takes another type of value there")
			return nil
		}
		return read(w, n)
	}
}

// known refuses a value that is not known yet, for a field that is translated or that decides other arguments.
func known(read reader) reader {
	return func(w *writer, n *plan.Node) Value {
		if n.Value().Deferred() {
			w.refuse(n, "azurerm's arguments depend on its value, which is not known yet")
			return nil
		}
		return read(w, n)
	}
}

// anyText reads a string, which may be empty.
func anyText(w *writer, n *plan.Node) Value {
	return scalar(value.String, func(_ *writer, n *plan.Node) Value { return Text(n.Canonical()) })(w, n)
}

// text reads a string. azurerm takes an empty one for none.
func text(w *writer, n *plan.Node) Value {
	return textThat("text that is not empty", func(text string) bool { return text != "" })(w, n)
}

// textThat reads a string that passes one of azurerm's own checks.
func textThat(wanted string, passes func(string) bool) reader {
	return scalar(value.String, func(w *writer, n *plan.Node) Value {
		if !passes(n.Text()) {
			w.refuse(n, "azurerm takes only %s there", wanted)
		}
		return Text(n.Canonical())
	})
}

// oneOf reads one of the choices, and spells it as azurerm does.
func oneOf(choices ...string) reader {
	return scalar(value.String, func(w *writer, n *plan.Node) Value {
		i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, n.Text()) })
		if i < 0 {
			w.cannotSend(n, "azurerm takes only "+words.JoinOr(choices)+" there")
			return nil
		}
		return Text(choices[i])
	})
}

// unless writes nothing for the value that azurerm sends when the argument is left out.
func unless(sent string, read reader) reader {
	return func(w *writer, n *plan.Node) Value {
		if n.Value().Is(value.String) && strings.EqualFold(n.Text(), sent) {
			return nil
		}
		return read(w, n)
	}
}

// idOf reads the ID of a resource of one of the types.
func idOf(armTypes ...string) reader {
	return scalar(value.String, func(w *writer, n *plan.Node) Value {
		id := respelledID(w, n, n.Text(), armTypes...)
		if w.job.Import && id != Text(n.Text()) {
			w.refuse(n, "azurerm takes the ID only in another letter case, and could replace the imported resource over the difference")
		}
		return id
	})
}

// respelledID suits an ID to azurerm's parser, which, unlike Azure's, minds the letter case of everything but the names.
func respelledID(w *writer, n *plan.Node, id string, armTypes ...string) Value {
	address, err := document.ParseID(id)
	i := slices.IndexFunc(armTypes, func(armType string) bool { return document.SameType(address.Type, armType) })
	if err != nil || address.Scope != nil || i < 0 {
		w.refuse(n, "azurerm takes only the ID of a %s there", words.JoinOr(armTypes))
		return nil
	}
	address.Type = armTypes[i]
	return Text(address.ID())
}

// whole reads a whole number in the range that azurerm accepts and sends.
func whole(low, high int64) reader {
	return scalar(value.Number, func(w *writer, n *plan.Node) Value { return wholeIn(w, n, n.Text(), low, high) })
}

func wholeIn(w *writer, n *plan.Node, digits string, low, high int64) Value {
	number, err := strconv.ParseInt(digits, 10, 64)
	switch {
	case err == nil && low <= number && number <= high:
		return Int(number)
	case high == unbounded:
		w.cannotSend(n, "azurerm takes only whole numbers from "+strconv.FormatInt(low, 10)+" there")
	default:
		w.cannotSend(n, "azurerm takes only "+strconv.FormatInt(low, 10)+" to "+strconv.FormatInt(high, 10)+" there")
	}
	return nil
}

// nonZero refuses 0, which azurerm takes for unset.
func nonZero(read reader) reader {
	return func(w *writer, n *plan.Node) Value {
		if number, ok := n.Int(); ok && number == 0 {
			w.cannotSend(n, "azurerm leaves out a 0 there")
			return nil
		}
		return read(w, n)
	}
}

func flag(w *writer, n *plan.Node) Value {
	return scalar(value.Bool, func(_ *writer, n *plan.Node) Value { return Bool(n.On()) })(w, n)
}

// inverse reads a flag for an argument that means its opposite.
func inverse(w *writer, n *plan.Node) Value {
	if on, ok := known(flag)(w, n).(Bool); ok {
		return !on
	}
	return nil
}

// onlyOn reads a flag that azurerm leaves out of its request when it is off.
func onlyOn(w *writer, n *plan.Node) Value {
	v := known(flag)(w, n)
	if v == Bool(false) {
		w.cannotSend(n, "azurerm sends it only when it is on")
		return nil
	}
	return v
}

// switched reads one of two words for an argument that is a flag.
func switched(on, off string) reader {
	return func(w *writer, n *plan.Node) Value {
		if word := known(oneOf(on, off))(w, n); word != nil {
			return Bool(word == Text(on))
		}
		return nil
	}
}

// listOf reads a list of strings.
func listOf(item reader) reader {
	return scalar(value.List, func(w *writer, n *plan.Node) Value {
		list := List{}
		for _, inner := range n.Items() {
			list = append(list, item(w, inner))
		}
		return list
	})
}

// atMost refuses a list that is longer than azurerm takes.
func atMost(most int, read reader) reader {
	return func(w *writer, n *plan.Node) Value {
		if items := n.Items(); len(items) > most {
			w.refuse(items[most], "azurerm takes at most %d items there", most)
		}
		return read(w, n)
	}
}

// setOf is listOf, for an argument that holds each item once.
func setOf(item reader) reader {
	return func(w *writer, n *plan.Node) Value {
		seen := map[string]bool{}
		for _, inner := range n.Items() {
			spelled := string(inner.Value().JSON())
			if seen[spelled] {
				w.refuse(inner, "azurerm would drop the repeated item")
			}
			seen[spelled] = true
		}
		return listOf(item)(w, n)
	}
}

// member reads the one member of an object, as in {id: …}, and refuses any other.
func member(path string, read reader) reader {
	return func(w *writer, n *plan.Node) Value {
		inner := n.At(path)
		if !isSet(inner) {
			w.refuse(inner, "it is unset, and azurerm requires it")
			return nil
		}
		refuseOthers(w, n, inner)
		return read(w, inner)
	}
}

// refuseOthers refuses what is said below n outside the wanted nodes, for a reader that takes all of n.
func refuseOthers(w *writer, n *plan.Node, wanted ...*plan.Node) {
	n.Walk(func(inner *plan.Node) bool {
		if slices.ContainsFunc(wanted, func(other *plan.Node) bool { return other.Value() == inner.Value() }) {
			return false
		}
		if inner.Value() != n.Value() && inner.Len() == 0 && says(inner) {
			w.cannotSend(inner, noMapping)
		}
		return true
	})
}

// textMap reads a map of strings.
func textMap(w *writer, n *plan.Node) Value {
	return scalar(value.Object, func(w *writer, n *plan.Node) Value {
		entries := Map{}
		for _, inner := range n.Members() {
			entries = append(entries, Entry{mapKey(w, inner, inner.Key()), anyText(w, inner)})
		}
		return entries
	})(w, n)
}

// mapKey refuses a key that the provider's SDK takes for the length of a map or a list, and drops without a word.
func mapKey(w *writer, n *plan.Node, key string) string {
	if last := key[strings.LastIndex(key, ".")+1:]; key == "" || strings.HasPrefix(key, "%") || last == "%" || last == "#" {
		w.refuse(n, "azurerm loses a key that is empty, starts with %% or ends in a lone %% or #")
	}
	return key
}
