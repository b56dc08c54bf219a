package script

import (
	"fmt"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/render/expr"
	"azwiz/render/internal/bash"
)

// ownID returns a resource's ID as it stands between double quotes, built on the IDs before it.
func (w *writer) ownID(r *plan.Resource) string {
	place := w.job.Place(r)
	return w.quotedID(expr.Join(place.Within.ReferencedID(), place.Below()))
}

// quotedID returns an ID as it stands between double quotes.
func (w *writer) quotedID(id expr.Expr) string {
	var code strings.Builder
	// before is the text ahead of a part, which tells what the part is.
	before := ""
	for i, part := range expr.Parts(id) {
		switch part := part.(type) {
		case expr.Text:
			before = string(part)
			if rest, usual := strings.CutPrefix(before, "/subscriptions/"+w.job.Plan.Document.Subscription+"/"); usual && i == 0 {
				code.WriteString("/subscriptions/" + w.subscription() + "/" + bash.Escape(rest))
			} else {
				code.WriteString(bash.Escape(before))
			}
		case expr.CurrentSubscription:
			code.WriteString(w.subscription())
		case expr.Reference:
			code.WriteString("${" + w.ids[part.To] + "}")
		case expr.Raw:
			code.WriteString("${" + w.rawVariable(part, keyAfter(before)) + "}")
		case expr.Trimmed:
			code.WriteString("${" + w.rawVariable(part.ID, document.KeyParent) + "%" + bash.Escape(part.Suffix) + "}")
		case expr.Segment:
			fmt.Fprintf(&code, `$(cut -d/ -f%d <<<"$%s")`, part.Index+1, w.rawVariable(part.ID, document.KeyParent))
		}
	}
	return code.String()
}

func (w *writer) subscription() string {
	w.usesSubscription = true
	return "${subscription}"
}

// keyAfter returns the addressing key whose value follows this much of an ID.
func keyAfter(before string) string {
	switch {
	case before == "":
		return document.KeyParent
	case before == "/subscriptions/":
		return document.KeySubscription
	case strings.HasSuffix(before, "/resourceGroups/"):
		return document.KeyResourceGroup
	}
	return document.KeyName
}
