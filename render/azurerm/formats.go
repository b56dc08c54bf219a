package azurerm

import (
	"encoding/base64"
	"net/netip"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"
)

// These converters make the checks that azurerm makes on the form of a string.

func guid() converter {
	return textThat("a GUID", func(text string) bool { return len(text) == len(uuid.Nil.String()) && uuid.Validate(text) == nil })
}

func ipv4Address() converter { return textThat("an IPv4 address", isIPv4) }

func ipv4Range() converter { return textThat("an IPv4 range with its /length", isIPv4Range) }

func ipv4RangeOrAddress() converter {
	return textThat("an IPv4 address or range", func(text string) bool { return isIPv4(text) || isIPv4Range(text) })
}

func isIPv4(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Is4()
}

func isIPv4Range(text string) bool {
	prefix, err := netip.ParsePrefix(text)
	return err == nil && prefix.Addr().Is4()
}

func duration() converter {
	return textThat("a duration such as 10m", func(text string) bool {
		length, err := time.ParseDuration(text)
		return err == nil && length >= 0
	})
}

func timestamp() converter {
	return textThat("an RFC 3339 time", func(text string) bool {
		_, err := time.Parse(time.RFC3339, text)
		return err == nil
	})
}

func base64Text() converter {
	return textThat("Base64 text", func(text string) bool {
		decoded, err := base64.StdEncoding.DecodeString(text)
		return err == nil && len(decoded) > 0
	})
}

func versionedKey() converter {
	return textThat("the URL of one version of a key", func(text string) bool {
		address, err := url.Parse(text)
		if err != nil {
			return false
		}
		steps := strings.Split(strings.Trim(address.Path, "/"), "/")
		return address.Host != "" && len(steps) == 3 && steps[0] == "keys"
	})
}

// madeOf reports whether text has only ASCII letters, digits and the given marks.
func madeOf(text, marks string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !strings.ContainsRune(marks, r) && (r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r))
	})
}

// isName reports whether text has a length in the range, starts and ends with a letter or digit, and has only those and the marks between.
func isName(text string, shortest, longest int, marks string) bool {
	return shortest <= len(text) && len(text) <= longest && madeOf(text, marks) && strings.Trim(text, marks) == text
}
