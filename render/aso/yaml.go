package aso

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/expr"
)

func mapping(pairs ...[]*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: slices.Concat(pairs...)}
}

func pair(key string, node *yaml.Node) []*yaml.Node { return []*yaml.Node{value.YAMLString(key), node} }

func text(key, text string) []*yaml.Node { return pair(key, value.YAMLString(text)) }

// rawText carries expressions past the YAML encoder, which would quote a
// flow mapping or a Helm template. A token stands for each until the text is final.
type rawText struct {
	prefix       string
	replacements []string
}

func newRawText(job *render.Job) *rawText {
	if job.Expressions() == nil {
		return &rawText{}
	}
	return &rawText{prefix: unusedWord(job, "azwizref")}
}

// unusedWord lengthens a word until no text of the document has it, so that replacing it changes nothing else.
func unusedWord(job *render.Job, word string) string {
	for all := strings.ToLower(string(job.Plan.Document.Value().JSON())); strings.Contains(all, strings.ToLower(word)); {
		word += "x"
	}
	return word
}

func (r *rawText) token(raw expr.Raw) string {
	token := r.prefix + strconv.Itoa(len(r.replacements)) + "z"
	r.replacements = append(r.replacements, token, string(raw))
	return token
}

func (r *rawText) node(raw expr.Raw) *yaml.Node { return value.YAMLString(r.token(raw)) }

func (r *rawText) restore(text string) string {
	return strings.NewReplacer(r.replacements...).Replace(text)
}
