package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
)

// Place applies --subscription and --resource-group to a document. A flag must agree with the
// file: it has to be what some resource says, or fill in for one that says nothing.
func (t *Types) Place(doc *document.Document, subscription, group string) error {
	if subscription == "" && group == "" {
		return nil
	}
	stated := *doc
	doc.Subscription, doc.ResourceGroup = cmp.Or(doc.Subscription, subscription), cmp.Or(doc.ResourceGroup, group)
	plan, err := t.Bind(doc)
	if err != nil {
		return err
	}
	agrees := func(flag, given, top string, of func(document.Address) string) error {
		used := slices.ContainsFunc(plan.Resources, func(r *Resource) bool { return strings.EqualFold(of(r.Address), given) })
		if given == "" || used && (top == "" || strings.EqualFold(top, given)) {
			return nil
		}
		return fmt.Errorf("--%s %s contradicts the file, which says %s; remove one of them", flag, given, cmp.Or(of(plan.Resources[0].Address), top))
	}
	return cmp.Or(
		agrees("subscription", subscription, stated.Subscription, func(at document.Address) string { return at.Subscription }),
		agrees("resource-group", group, stated.ResourceGroup, func(at document.Address) string { return at.ResourceGroup }),
	)
}
