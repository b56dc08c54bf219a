package plan

import (
	"slices"
	"strconv"
	"strings"

	"azwiz/forms/value"
	"azwiz/forms/words"
)

// Withheld is a secret whose text was replaced by {env: NAME}.
type Withheld struct {
	Resource string
	Path     string
	Env      string
	// Hint says how to overrule it, if it is only guessed to be a secret.
	Hint string
}

// Redacted returns the plan with each secret's text replaced by {env: NAME}.
// Everything that is written anywhere must come from it, or from RedactedFor.
func (p *Plan) Redacted() (*Plan, []Withheld, error) { return p.RedactedFor("") }

// RedactedFor is Redacted, but leaves the secrets that were read from the named file, for saving to that file.
func (p *Plan) RedactedFor(file string) (*Plan, []Withheld, error) {
	if found, _ := nameSecrets(p.roots()); len(found) == 0 {
		return p, nil, nil
	}
	redacted, err := p.Types.Bind(p.Document.Clone())
	if err != nil {
		return nil, nil, err
	}
	return redacted, Withhold(redacted.roots(), file), nil
}

func (p *Plan) roots() []*Node {
	roots := make([]*Node, len(p.Resources))
	for i, r := range p.Resources {
		roots[i] = r.Root()
	}
	return roots
}

// nameSecrets returns the nodes that hold a secret's text, and a variable of its own for each one's value.
func nameSecrets(roots []*Node) (found []*Node, variables map[*value.Value]string) {
	taken := map[string]bool{}
	for _, root := range roots {
		root.Walk(func(n *Node) bool {
			if n.value.Is(value.Env) {
				taken[n.value.Text] = true
			} else if n.HoldsSecret() {
				found = append(found, n)
				return false
			}
			return true
		})
	}
	variables = make(map[*value.Value]string, len(found))
	uses := map[string]int{}
	for _, n := range found {
		base := envName(n)
		name := base
		for taken[name] {
			uses[base]++
			name = base + "_" + strconv.Itoa(uses[base]+1)
		}
		taken[name], variables[n.value] = true, name
	}
	return found, variables
}

// Withhold replaces in place each secret's text by its variable, unless the text was read from the named file.
func Withhold(roots []*Node, file string) []Withheld {
	found, variables := nameSecrets(roots)
	found = slices.DeleteFunc(found, func(n *Node) bool { return file != "" && n.value.Range.File() == file })
	withheld := make([]Withheld, len(found))
	for i, n := range found {
		withheld[i] = Withheld{Resource: n.resource.Title(), Path: n.Path().String(), Env: variables[n.value]}
		if n.GuessedSecret() {
			withheld[i].Hint = notSecretHint(n)
		}
	}
	for _, n := range found {
		*n.value = value.Value{Kind: value.Env, Text: variables[n.value], Origin: n.value.Origin, Range: n.value.Range}
	}
	return withheld
}

// envName names a secret after its resource and its setting: AKS_DEMO_ADMIN_PASSWORD.
func envName(n *Node) string {
	name := strings.ToUpper(strings.Join(slices.Concat(words.Split(n.resource.Title()), words.Split(n.SettingName())), "_"))
	// In a field that takes any value, only a name with _ in it is read back as a secret.
	if !validEnvName(name) || !strings.Contains(name, "_") {
		return "SECRET_" + name
	}
	return name
}
