// Package naming makes the identifiers of generated code, in any language.
package naming

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"azwiz/forms/words"
)

// Words returns the ASCII words in the texts, in lower case.
func Words(texts ...string) []string {
	words := words.Split(strings.Join(texts, " "))
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// Scope hands out identifiers that stay apart however their words are joined.
// It maps each one that is taken to the last number that was added to it.
type Scope map[string]int

// Reserve takes names as they are spelled: keywords, and what the code around declares.
func (s Scope) Reserve(names ...string) Scope {
	for _, name := range names {
		s[words.Squash(name)] = 1
	}
	return s
}

// Claim returns lower-case words that start with a letter and are free. To
// make them so it adds noun, unless that is empty or among them, and then a number.
func (s Scope) Claim(words []string, noun string) []string {
	if len(words) == 0 || words[0][0] <= '9' {
		words = slices.Concat([]string{cmp.Or(noun, "the")}, words)
	}
	if s[strings.Join(words, "")] > 0 && noun != "" && !slices.Contains(words, noun) {
		words = slices.Concat(words, []string{noun})
	}
	stem := strings.Join(words, "")
	if s[stem] == 0 {
		s[stem] = 1
		return words
	}
	for {
		s[stem]++
		if number := strconv.Itoa(s[stem]); s[stem+number] == 0 {
			s[stem+number] = 1
			return slices.Concat(words, []string{number})
		}
	}
}

// Namer is a Scope for a language that spells all its identifiers one way.
type Namer struct {
	scope Scope
	spell func(words []string) string
}

// NewNamer returns a Namer that joins words with spell and keeps clear of the reserved names.
func NewNamer(spell func(words []string) string, reserved ...string) *Namer {
	return &Namer{Scope{}.Reserve(reserved...), spell}
}

// Take returns a new identifier made of the words in the texts, numbered if it is taken.
func (n *Namer) Take(texts ...string) string { return n.spell(n.scope.Claim(Words(texts...), "")) }

// Camel spells words as aksDemo.
func Camel(words []string) string {
	name := words[0]
	for _, word := range words[1:] {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

// Snake spells words as aks_demo.
func Snake(words []string) string { return strings.Join(words, "_") }

// Kebab spells words as aks-demo.
func Kebab(words []string) string { return strings.Join(words, "-") }

// Identifiers returns the names that occur in code, which a declaration must not shadow.
func Identifiers(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return !IsWordCharacter(r) })
}

// IsIdentifier reports whether text is a plain name in Bicep and in a shell alike.
func IsIdentifier(text string) bool {
	return text != "" && (text[0] < '0' || text[0] > '9') && !strings.ContainsFunc(text, func(r rune) bool { return !IsWordCharacter(r) })
}

// IsWordCharacter reports whether r is an ASCII letter, a digit or an underscore.
func IsWordCharacter(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}
