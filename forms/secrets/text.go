package secrets

import (
	"slices"
	"strings"
)

// HoldsPrivateKey reports whether text is, or contains, a private key in PEM or PuTTY form.
func HoldsPrivateKey(text string) bool {
	return strings.Contains(text, "PRIVATE KEY--") || strings.Contains(text, "PRIVATE KEY --") || strings.Contains(text, "PuTTY-User-Key-File")
}

// IsReference reports whether text only says where a secret is kept.
func IsReference(text string) bool {
	lower := strings.ToLower(text)
	for _, form := range [][2]string{
		{"@microsoft.keyvault(", ")"}, {"@microsoft.appconfiguration(", ")"}, {"${", "}"}, {"$(", ")"}, {"{{", "}}"},
		{"secretref:", ""}, {"keyvaultref:", ""}, {"/subscriptions/", ""},
	} {
		if strings.HasPrefix(lower, form[0]) && strings.HasSuffix(lower, form[1]) {
			return true
		}
	}
	rest, isURL := strings.CutPrefix(lower, "https://")
	host, path, _ := strings.Cut(rest, "/")
	return isURL && strings.Contains(host, ".vault.") && !strings.ContainsAny(host, "@") && !strings.Contains(path, "?")
}

// IsHarmless reports whether text gives nothing away, whatever its setting is called.
func IsHarmless(text string) bool {
	const longestWord = len("managedidentity")
	plainWords := []string{"true", "false", "yes", "no", "on", "off", "enabled", "disabled", "none", "null", "managedidentity"}
	return len(text) <= longestWord && slices.Contains(plainWords, strings.ToLower(text)) || IsReference(text) ||
		strings.HasPrefix(text, "ssh-") && strings.Contains(text, " AAAA")
}

func isNumber(text string) bool {
	return text != "" && strings.Trim(strings.Replace(strings.TrimPrefix(text, "-"), ".", "", 1), "0123456789") == ""
}

// isPath reports whether text reads as a file's path. A key in base 64 may start with a slash too, but has capitals.
func isPath(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, ".~"), "/") && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789/._-~") == ""
}

// Inside returns the secrets within a longer text: the passwords of URLs, the values of secret pairs, and Credentials.
func Inside(text string) []string {
	return slices.Concat(URLPasswords(text), PairSecrets(text), Credentials(text))
}

// URLPasswords returns the password of each URL in text, even if the URL stops in the middle of it.
func URLPasswords(text string) []string {
	var passwords []string
	for _, rest, found := strings.Cut(text, "://"); found; _, rest, found = strings.Cut(rest, "://") {
		address, _, _ := strings.Cut(rest, "://")
		if password := AddressPassword(address); password != "" {
			passwords = append(passwords, password)
		}
	}
	return passwords
}

// AddressPassword returns the password in a URL that lacks its scheme, or "".
// People do not escape what they put there, so the user may have an @ and the password anything.
func AddressPassword(address string) string {
	user, rest, _ := strings.Cut(address, ":")
	if rest == "" || strings.HasPrefix(rest, "//") || strings.ContainsAny(user, "/ ?#[") {
		return ""
	}
	// The colon starts a port if only digits follow it up to the end of the host.
	if after := strings.TrimLeft(rest, "0123456789"); after == "" || len(after) < len(rest) && strings.ContainsRune("/?#,; \n\"'", rune(after[0])) {
		return ""
	}
	at := strings.LastIndex(rest, "@")
	switch {
	case at >= 0 && !IsReference(rest[:at]):
		return rest[:at]
	case at >= 0 || strings.ContainsRune("$*{<%", rune(rest[0])):
		return "" // a template's placeholder for the password or the port
	}
	return rest
}

// PairSecrets returns the secret of each NAME=VALUE in text, as connection strings, signed URLs and command lines have them.
func PairSecrets(text string) []string {
	if !strings.Contains(text, "=") {
		return nil
	}
	var found []string
	inURL := strings.ContainsAny(text, "?&")
	for pair := range strings.FieldsFuncSeq(text, IsPairSeparator) {
		name, secret, _ := strings.Cut(pair, "=")
		secret = strings.Trim(secret, `"'`)
		if secret == "" || strings.Contains(name, "/") {
			continue
		}
		signs := inURL && slices.Contains([]string{"sig", "signature", "code", "key"}, strings.ToLower(name)) && !IsHarmless(secret)
		if signs || IsSecretSetting(name, secret) {
			found = append(found, secret)
		}
	}
	return found
}

// IsPairSeparator reports whether a character stands between one NAME=VALUE and the next.
func IsPairSeparator(r rune) bool { return strings.ContainsRune(";&?, \t\n", r) }
