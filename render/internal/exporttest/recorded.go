package exporttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/internal/shared"
)

// Recorded is a file of the shared data, as azwiz reads it.
type Recorded struct {
	// Name is the file's, less its extension.
	Name string
	// JSON is the list of requests, or the one reply.
	JSON *value.Value
	Plan *plan.Plan
}

// AzurermRequests returns the requests that azurerm sent for each configuration of its acceptance tests.
func AzurermRequests(tb testing.TB) []Recorded {
	tb.Helper()
	requests := readShared(tb, "azurerm-requests")
	for i := range requests {
		requests[i].Plan = ParseWithKinds(tb, string(requests[i].JSON.JSON()))
	}
	return requests
}

// AzureReplies returns what the real Azure replied.
func AzureReplies(tb testing.TB) []Recorded {
	tb.Helper()
	replies := readShared(tb, "azure-recordings")
	for i := range replies {
		reply := replies[i].JSON.Member("reply")
		if reply.Member("id") == nil {
			reply.Put("id", replies[i].JSON.Member("id"))
		}
		replies[i].JSON, replies[i].Plan = reply, ParseWithKinds(tb, string(reply.JSON()))
	}
	return replies
}

func readShared(tb testing.TB, folder string) []Recorded {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(shared.Path(tb, folder), "*.json"))
	Must(tb, err)
	var files []Recorded
	for _, path := range paths {
		text, err := os.ReadFile(path)
		Must(tb, err)
		parsed, err := value.ParseJSON(text)
		Must(tb, err)
		files = append(files, Recorded{Name: strings.TrimSuffix(filepath.Base(path), ".json"), JSON: parsed})
	}
	return files
}
