package document

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"azwiz/forms/value"
)

// MaxSize is the largest file that is read, in bytes. 10,000 node pools take 3 MiB.
const MaxSize = 32 << 20

// MaxSeparators bounds the keys and values of a file before they take any memory.
// Each needs a comma, a colon, an opening bracket or a line break. A node pool has about 25.
const MaxSeparators = 4_000_000

// CheckDensity refuses a text that has more than MaxSeparators.
func CheckDensity(text []byte) error {
	count := 0
	for _, separator := range []string{",", ":", "[", "{", "\n"} {
		count += bytes.Count(text, []byte(separator))
	}
	if count > MaxSeparators {
		for _, pair := range []string{",\n", ":\n", "{\n", "[\n", ": {", ": [", ":{", ":["} {
			count -= bytes.Count(text, []byte(pair)) // the two stand for one value
		}
	}
	if count > MaxSeparators {
		return fmt.Errorf("the file has more than the limit of about %d million keys and values; split it", MaxSeparators/1_000_000)
	}
	return nil
}

// ReadText returns the UTF-8 text of a file, which may start with a byte order
// mark for UTF-8 or UTF-16.
func ReadText(r io.Reader) ([]byte, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, MaxSize+1))
	if err == nil && len(text) > MaxSize {
		err = fmt.Errorf("the file is larger than the limit of %d MiB", MaxSize>>20)
	}
	return text, err
}

// ParseValues parses JSON or a YAML stream, without reading it against a schema.
func ParseValues(text []byte) ([]*value.Value, error) {
	if err := cmp.Or(CheckDensity(text), CheckUTF8(text)); err != nil {
		return nil, err
	}
	// YAML parsers refuse some valid JSON, such as escaped surrogate pairs.
	if json.Valid(text) {
		v, err := value.ParseJSON(text)
		return []*value.Value{v}, err
	}
	values, err := value.ParseYAML(text)
	if err != nil && meantAsJSON(text) {
		_, err = value.ParseJSON(text)
	}
	return values, err
}

// CheckUTF8 refuses what the JSON decoder would silently turn into other characters.
func CheckUTF8(text []byte) error {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return value.Errorf(number, "the text is not UTF-8; save the file as UTF-8, or as UTF-16 with a byte order mark")
		}
	}
	return nil
}

// CheckLineEnds refuses lines that end in a carriage return alone, for a language to which that is one long line.
func CheckLineEnds(text []byte) error {
	if first, _, _ := bytes.Cut(text, []byte("\n")); bytes.Contains(bytes.TrimRight(first, "\r"), []byte("\r")) {
		return value.Errorf(1, "the lines end in a carriage return alone; save the file with Unix or Windows line endings")
	}
	return nil
}

// meantAsJSON reports whether text opens with a bracket and then a quoted key.
func meantAsJSON(text []byte) bool {
	text = bytes.TrimLeft(text, whiteSpace)
	inner := bytes.TrimLeft(text, "[{"+whiteSpace)
	return len(inner) < len(text) && bytes.HasPrefix(inner, []byte(`"`))
}

// InTemplate returns text as an ARM template must hold it, where text in brackets would be read as an expression.
func InTemplate(text string) string {
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		return "[" + text
	}
	return text
}
