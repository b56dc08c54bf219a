package sandbox

import (
	"context"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"azwiz/azure"
)

// Options returns what a client needs to use the sandbox with no network and no sign-in.
func (s *Sandbox) Options() azure.Options {
	// Polling costs nothing here, so the waits between polls are short.
	return azure.Options{Endpoint: Endpoint, Transport: s, Credential: Credential{}, Pause: 2 * time.Millisecond, Offers: listedOffers}
}

// Credential signs in as Caller.
type Credential struct{}

// GetToken implements azcore.TokenCredential.
func (Credential) GetToken(context.Context, policy.TokenRequestOptions) (azcore.AccessToken, error) {
	return azcore.AccessToken{Token: Token(), ExpiresOn: time.Now().Add(time.Hour)}, nil
}
