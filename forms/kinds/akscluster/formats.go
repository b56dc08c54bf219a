package akscluster

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"azwiz/forms/document"
	"azwiz/forms/kinds/common"
	"azwiz/forms/plan"
)

// webAddress is the format of an http or https URL. It never repeats the text, which may hold a password.
func webAddress(rule, example string) *plan.Format {
	return common.OrEmpty(&plan.Format{Rule: rule, Check: func(r *plan.Report, n *plan.Node) {
		if parsed, err := url.Parse(n.Text()); err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
			r.Error(n, "%s is not a whole web address.", n.Label()).Fix("Write it like %s.", example)
		}
	}})
}

func isID(n *plan.Node, resourceType string) bool {
	address, found := n.Address()
	return found && document.SameType(address.Type, resourceType)
}

// sourceRange is the format of one entry in the API server's allow-list.
func sourceRange() *plan.Format {
	return &plan.Format{Rule: "source-range", Check: func(r *plan.Report, n *plan.Node) {
		text := n.Text()
		addr, err := netip.ParseAddr(text)
		if prefix, prefixErr := netip.ParsePrefix(text); prefixErr == nil {
			addr, err = prefix.Addr(), nil
		}
		switch first, _ := utf8.DecodeRuneInString(text); {
		case err != nil && unicode.IsUpper(first) && !strings.ContainsAny(text, ":/ ,"):
			r.Warn(n, "%s is no address range, so Azure reads it as a service tag, which is a preview.", n.Shown()).Fix("Register the preview first, or list the ranges themselves.")
		case err != nil:
			r.Error(n, "%q is neither an address nor a range.", n.Shown()).Fix("Write one public address or range for each item, such as 203.0.113.0/24.")
		case addr.IsPrivate():
			r.Warn(n, "%s is private, but the API server sees only the public address that a caller comes from.", n.Shown()).Fix("List the public address of your firewall or NAT gateway.")
		}
	}}
}

func windowsUser() *plan.Format {
	const longest = 20
	const reserved = "1 123 a actuser adm admin admin1 admin2 administrator aspnet backup console david guest john owner root " +
		"server sql support support_388945a0 sys test test1 test2 test3 user user1 user2 user3 user4 user5"
	return common.Parsed("windows-user", "up to 20 characters with no dot at the end, and no common name such as admin, user or test", func(text string) bool {
		return text != "" && utf8.RuneCountInString(text) <= longest && !strings.HasSuffix(text, ".") && !containsFold(strings.Fields(reserved), text)
	})
}

// windowsPassword never repeats the text. The API's own limit is 8 characters, but the AKS guides ask for 14.
func windowsPassword() *plan.Format {
	const shortest, advised, longest, fewestKinds = 8, 14, 123, 3
	const fix = "Use 14 to 123 characters, of three or more kinds among lower case, upper case, digits and symbols."
	return common.OrEmpty(&plan.Format{Rule: "windows-password", Check: func(r *plan.Report, n *plan.Node) {
		isSymbol := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
		kinds := slices.DeleteFunc([]func(rune) bool{unicode.IsLower, unicode.IsUpper, unicode.IsDigit, isSymbol}, func(kind func(rune) bool) bool {
			return !strings.ContainsFunc(n.Text(), kind)
		})
		switch length := utf8.RuneCountInString(n.Text()); {
		case length < shortest || length > longest || len(kinds) < fewestKinds:
			r.Error(n, "The Windows password does not meet Azure's rules for length and variety.").Fix(fix)
		case length < advised:
			r.Warn(n, "The Windows password has under %d characters, which AKS may refuse.", advised).Fix(fix)
		}
	}})
}
