package files

import (
	"fmt"
	"strings"

	"azwiz/forms"
	"azwiz/forms/document"
)

// Redact returns a document that may be written down, and a note on each secret
// that was left out of it. Those that were read from the file ownFile stay.
func Redact(engine *forms.Engine, doc *document.Document, ownFile string) (*document.Document, []string, error) {
	bound, err := engine.Bind(doc)
	if err != nil {
		return nil, nil, err
	}
	bound, withheld, err := bound.RedactedFor(ownFile)
	if err != nil {
		return nil, nil, err
	}
	var notes []string
	for _, secret := range withheld {
		notes = append(notes, strings.TrimSpace(fmt.Sprintf("The secret %s of %s is not in the file. Set %s when you create it. %s", secret.Path, secret.Resource, secret.Env, secret.Hint)))
	}
	return bound.Document, notes, nil
}
