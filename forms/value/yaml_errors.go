package value

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// explainYAML separates the line from the parser's message, and names the
// cause where the parser only saw an unexpected character.
func explainYAML(err error, data []byte) error {
	line, message := 0, strings.TrimPrefix(err.Error(), "yaml: ")
	if match := regexp.MustCompile(`^line (\d+): (.*)`).FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1])
		message = match[2]
	}
	if strings.HasPrefix(message, "exceeded max depth") {
		return tooDeep(max(line, 1))
	}
	lines := bytes.Split(data, []byte("\n"))
	// The parser gives no line for an alias that it does not know.
	if name, found := strings.CutPrefix(message, "unknown anchor '"); found {
		alias := "*" + strings.TrimSuffix(name, "' referenced")
		line = 1 + slices.IndexFunc(lines, func(text []byte) bool { return bytes.Contains(text, []byte(alias)) })
		return Errorf(line, "YAML reads the * here as an alias, and no anchor before it has that name; if it is text, put it in quotes")
	}
	// The parser may name a line just before or after the fault.
	for i := max(line-2, 0); i < min(line+2, len(lines)); i++ {
		if cause := commonFault(string(lines[i])); cause != "" {
			return Errorf(i+1, "%s", cause)
		}
	}
	return Errorf(max(line, 1), "not valid YAML: %s", message)
}

// commonFault names what editors and pasting put into a line that YAML cannot read.
func commonFault(line string) string {
	switch rest := strings.TrimLeft(line, " "); {
	case strings.HasPrefix(rest, "\t"):
		return "a tab indents this line; YAML takes only spaces there"
	case strings.HasPrefix(rest, "\u00a0"), strings.Contains(rest, ":\u00a0"):
		return "this line has a no-break space, as text from a web page may; type a plain space there"
	case strings.HasPrefix(rest, "```"):
		return "this line is a Markdown fence; remove it"
	case strings.HasPrefix(rest, "//"):
		return "JSON has no comments, and YAML's start with #"
	}
	return ""
}
