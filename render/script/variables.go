package script

import (
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/value"
	"azwiz/render/expr"
	"azwiz/render/internal/bash"
	"azwiz/render/internal/naming"
)

// rawVariable returns the variable that holds an expression, which is thus evaluated once, before any request.
func (w *writer) rawVariable(raw expr.Raw, about string) string {
	if w.raws[raw] == "" {
		w.raws[raw] = w.names.Take("ref", about)
		w.assignments = append(w.assignments, assignment(w.raws[raw], string(raw))...)
	}
	return w.raws[raw]
}

// idVariable returns the variable that holds the ID of a resource that is not created before this body.
func (b *body) idVariable(id expr.ID) string {
	if own := b.ids[id.Place.Resource]; own != "" {
		return own
	}
	about := []string{"id"}
	for place := id.Place; place != nil; place = place.Parent() {
		name, _ := place.Name.(expr.Text)
		about = slices.Insert(about, 0, string(name))
	}
	return b.variable(`"`+b.quotedID(id)+`"`, about...)
}

// outputVariable returns the variable that holds, as JSON, a value of a resource that the script has created.
func (b *body) outputVariable(output expr.Output) string {
	b.usesReadValue = true
	read := fmt.Sprintf(`$(read_value "$%s" %s %s)`, b.ids[output.Of], bash.Quote(output.Of.Model.Version), bash.Quote(query(output.Path)))
	return b.variable(read, append(b.job.Words(output.Of), output.Path[len(output.Path)-1].Key)...)
}

// variable returns the variable that holds a shell word. It is set before the first body that takes it.
func (b *body) variable(word string, about ...string) string {
	if b.variables[word] == "" {
		b.variables[word] = b.names.Take(about...)
		b.setup = append(b.setup, assignment(b.variables[word], word)...)
	}
	return b.variables[word]
}

// assignment exports the variable, since ShellCheck cannot see that fill reads it.
func assignment(name, word string) []string { return []string{name + "=" + word, "export " + name} }

// query spells a path in JMESPath.
func query(path value.Path) string {
	var code strings.Builder
	for _, step := range path {
		switch {
		case step.InList:
			fmt.Fprintf(&code, "[%d]", step.Index)
		case naming.IsIdentifier(step.Key):
			code.WriteString("." + step.Key)
		default:
			code.WriteString("." + value.QuoteJSON(step.Key))
		}
	}
	return strings.TrimPrefix(code.String(), ".")
}
