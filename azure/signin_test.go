//go:build unix

package azure_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"azwiz/azure"
	"azwiz/azure/azuretest"
	"azwiz/azure/sandbox"
)

const signedOut = `echo "ERROR: Please run 'az login' to setup account." >&2; exit 1`

func signedIn(token string) string {
	return `echo '{"accessToken": "` + token + `", "expires_on": 4102444800}'`
}

// withAz returns a client whose only way to sign in is a script called az, and a function that reads the script's calls.
func withAz(t *testing.T, s *azuretest.Server, script, auth string) (*azure.Client, func() string) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AZURE_") {
			t.Setenv(name, "") // restores it afterwards
			azuretest.Must(t, os.Unsetenv(name))
		}
	}
	tools := t.TempDir()
	t.Setenv("PATH", tools)
	calls := filepath.Join(tools, "calls")
	azuretest.Must(t, os.WriteFile(filepath.Join(tools, "az"), []byte("#!/bin/sh\necho \"$@\" >> '"+calls+"'\n"+script+"\n"), 0o700))
	options := s.Options()
	options.Credential, options.Tenant, options.Auth = nil, "contoso.example", auth
	client, err := azure.NewClient(options)
	azuretest.Must(t, err)
	return client, func() string {
		text, _ := os.ReadFile(calls)
		return string(text)
	}
}

func TestAzSignsInOnceAndOnlyWhenNeeded(t *testing.T) {
	s := azuretest.NewServer(t)
	client, calls := withAz(t, s, signedIn(sandbox.Token()), "")
	if calls() != "" {
		t.Error("making a client signed in")
	}
	var requests sync.WaitGroup
	for range 5 {
		requests.Go(func() {
			if _, err := client.Clusters(t.Context(), sandbox.Subscription); err != nil {
				t.Error(err)
			}
		})
	}
	requests.Wait()
	if caller, err := client.SignIn(t.Context()); err != nil || caller != (azure.Caller{ObjectID: sandbox.Caller, Tenant: sandbox.Tenant}) {
		t.Errorf("got %v and %v", caller, err)
	}
	if got := calls(); strings.Count(got, "\n") != 1 || !strings.Contains(got, "get-access-token") || !strings.Contains(got, "--tenant contoso.example") {
		t.Errorf("az was called as %q", got)
	}
	if got := s.Requests()[0].Header.Get("Authorization"); got != "Bearer "+sandbox.Token() {
		t.Errorf("Azure received %q", got)
	}
}

func TestAnOpaqueTokenNamesOnlyTheTenantAskedFor(t *testing.T) {
	client, _ := withAz(t, azuretest.NewServer(t), signedIn("opaque"), "cli")
	if caller, err := client.SignIn(t.Context()); err != nil || caller != (azure.Caller{Tenant: "contoso.example"}) {
		t.Errorf("got %v and %v", caller, err)
	}
}

func TestSignedOutSaysWhatToRunAndSendsNothing(t *testing.T) {
	s := azuretest.NewServer(t)
	client, calls := withAz(t, s, signedOut, "")
	for range 3 {
		_, err := client.Get(t.Context(), azuretest.Cluster, "1")
		if !azure.SignedOut(err) || !strings.Contains(err.Error(), "`az login --tenant contoso.example`") {
			t.Fatal(err)
		}
	}
	if s.Count("") != 0 || strings.Count(calls(), "\n") != 1 {
		t.Errorf("%d requests, and az was called as %q", s.Count(""), calls())
	}
}

func TestANamedMethodNeverFallsBackToAz(t *testing.T) {
	client, calls := withAz(t, azuretest.NewServer(t), signedIn(sandbox.Token()), "environment")
	if _, err := client.SignIn(t.Context()); !azure.SignedOut(err) || !strings.Contains(err.Error(), "AZURE_TENANT_ID") || calls() != "" {
		t.Errorf("got %v, and az was called as %q", err, calls())
	}
}

func TestADemandForMFALeadsWithTheCommandThatMeetsIt(t *testing.T) {
	const login = "az login --tenant t --claims-challenge eyJ9"
	err := &azure.SignInError{Reasons: []string{"cli: AzureCLICredential.GetToken(): Azure CLI requires multifactor authentication or additional claims. Run this command then retry the operation: " + login}}
	if !strings.Contains(err.Error(), "Run `"+login+"`") || strings.Contains(err.Error(), "not signed in") {
		t.Error(err)
	}
}
