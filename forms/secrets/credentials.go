package secrets

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// Each pattern has two groups: the name that says whether it is a secret, which is empty if it always is, and the secret.
var credentialPatterns = sync.OnceValue(func() []*regexp.Regexp {
	var patterns []*regexp.Regexp
	for _, pattern := range []string{
		`"([\w.-]+)"\s*:\s*"([^"]+)"`,                       // JSON inside a text
		`(?:^|\s)--?([A-Za-z][\w-]*)\s+([^\s-]\S*)`,         // a flag with its value
		`^()(?:Bearer|Basic) (\S+)$`,                        // an Authorization header
		`://()([\w.~-]{20,})@`,                              // a token as a URL's user
		`^[^\s:/@]+:()([^\s/]\S*)@(?:tcp|unix)\(`,           // the address of a MySQL server, as Go writes it
		`\b()((?:gh[pousr]_|github_pat_|glpat-)[\w-]{20,})`, // the tokens of GitHub and GitLab
	} {
		patterns = append(patterns, regexp.MustCompile(pattern))
	}
	return patterns
})

// Credentials returns the secrets that text holds in a header, a flag, JSON or a well-known form of token.
func Credentials(text string) []string {
	// Most values are one plain word, and must not pay for compiling the patterns.
	if !strings.ContainsAny(text, " \"@") && !strings.HasPrefix(text, "g") {
		return nil
	}
	var found []string
	for _, pattern := range credentialPatterns() {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			name, secret := match[1], match[2]
			// Basic plan is prose: a credential is not just letters.
			if name == "" && !IsHarmless(secret) && strings.ContainsFunc(secret, isNotLetter) || name != "" && IsSecretSetting(name, secret) {
				found = append(found, secret)
			}
		}
	}
	return found
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }
