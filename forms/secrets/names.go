// Package secrets guesses, from a setting's name and text alone, whether it holds a secret.
// Azure's type data marks only a few of the fields that do.
package secrets

import (
	"slices"
	"strings"

	"azwiz/forms/words"
)

// fieldEndings end the names that Azure's APIs give to secrets.
var fieldEndings = []string{
	"password", "passwd", "passphrase", "pwd", "secret", "connectionstring", "token", "sasuri", "sasurl", "credential",
	"accesskey", "accountkey", "adminkey", "apikey", "authenticationkey", "authkey", "authorizationkey", "functionkey",
	"licensekey", "masterkey", "primarykey", "privatekey", "privatekeycontent", "secondarykey", "secretkey",
	"securevalue", "secretvalue", "serviceprincipalkey", "sharedkey", "subscriptionkey", "workspacekey",
}

// IsSecretField reports whether a name from an API, such as adminPassword, says that the field holds a secret.
func IsSecretField(name string) bool {
	name = words.Squash(strings.TrimRight(name, "0123456789"))
	return slices.ContainsFunc(fieldEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// IsProtectedField reports whether a name, such as configurationProtectedSettings, says that all inside the field is secret.
func IsProtectedField(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"protectedsettings", "protectedparameters", "secureparameters", "securesettings"},
		func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// IsSecrecyFlag reports whether a switch of this name, when on, makes the value beside it a secret.
func IsSecrecyFlag(name string) bool {
	return slices.Contains([]string{"secret", "secure", "sensitive", "encrypted"}, strings.TrimPrefix(words.Squash(name), "is"))
}

var (
	passwordWords = []string{"password", "passwd", "passphrase", "pass", "pwd", "pw", "pin"}
	secretWords   = []string{"secret", "secrets", "token", "credential", "credentials", "creds", "salt", "pepper", "pat", "sas", "dsn", "connstr"}
	// A name that starts with one of these is a switch, such as USE_TOKEN.
	switchWords = []string{"use", "enable", "disable", "is", "has", "require", "allow", "skip", "automount", "validate", "verify", "rotate", "max", "min"}
	// A name that ends in one of these says something about a secret, as DB_PASSWORD_FILE does.
	aboutWords = []string{
		"name", "names", "id", "ids", "uri", "url", "endpoint", "host", "path", "file", "dir", "ref", "reference", "version", "type", "kind", "mode",
		"format", "algorithm", "header", "prefix", "issuer", "audience", "scope", "provider", "source", "store", "vault", "policy", "class",
		"enabled", "disabled", "required", "length", "size", "count", "limit", "ttl", "lifetime", "timeout", "interval", "expiry", "expiration",
		"seconds", "minutes", "hours", "days", "namespace", "user", "username", "thumbprint", "through",
	}
	// After one of these, a key finds or sorts something, and opens nothing.
	lookupWords = []string{
		"public", "pub", "partition", "row", "sort", "cache", "routing", "topology", "label", "tag", "taint", "annotation", "selector",
		"foreign", "shard", "idempotency", "lookup", "object", "blob", "project", "instrumentation",
	}
	// After one of these, a secret is the name of a Kubernetes Secret.
	kubernetesWords = []string{"ssl", "tls", "pull", "cert", "certificate"}
)

// IsSecretSetting reports whether a setting that someone named themselves, such as OPENAI_KEY, holds a secret in this text.
func IsSecretSetting(name, text string) bool {
	parts := words.Lower(name)
	if !namesSecret(name, parts) || IsHarmless(text) {
		return false
	}
	isPassword := slices.ContainsFunc(parts, func(word string) bool { return slices.Contains(passwordWords, word) })
	// PWD is also the shell's working folder, and a key or a token is often given as the file that holds it.
	if isPath(text) && (!isPassword || strings.EqualFold(name, "pwd")) {
		return false
	}
	const shortestDigitPassword = 6
	return !isNumber(text) || isPassword && len(text) >= shortestDigitPassword
}

func namesSecret(name string, parts []string) bool {
	// Azure Functions' CONNECTION__credential names a way to sign in.
	if len(parts) == 0 || strings.HasSuffix(name, "__credential") {
		return false
	}
	// In a dotted name, such as serviceAccount.automountToken, the last step says what the setting is.
	step := words.Lower(name[strings.LastIndexAny(name, ".:/")+1:])
	if len(step) > 1 && slices.Contains(switchWords, step[0]) || slices.Contains(parts, "existing") {
		return false
	}
	parts = parts[:len(parts)-trailingNumbers(parts)]
	if len(parts) == 0 {
		return false
	}
	last, before := parts[len(parts)-1], ""
	if len(parts) > 1 {
		before = parts[len(parts)-2]
	}
	switch {
	case strings.HasPrefix(last, "secret") && slices.Contains(kubernetesWords, before):
		return false
	case IsSecretField(name):
		return true
	case slices.Contains(aboutWords, last):
		return false
	}
	for i, word := range parts {
		word = strings.TrimRight(word, "0123456789")
		opens := word == "key" && i > 0 && !slices.Contains(lookupWords, parts[i-1]) && (i+1 == len(parts) || parts[i+1] != "vault")
		if opens || slices.Contains(passwordWords, word) || slices.Contains(secretWords, word) || IsSecretField(word) {
			return true
		}
	}
	return false
}

func trailingNumbers(parts []string) int {
	count := 0
	for count < len(parts) && isNumber(parts[len(parts)-1-count]) {
		count++
	}
	return count
}
