package template

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/internal/bash"
	"azwiz/render/internal/emit"
	"azwiz/render/internal/naming"
)

// A template does not say where it is deployed, so the commands here do.

// deployCommands returns the commands that deploy a snippet. One with an expression is
// for pasting into other code, and has none.
func (l *layout) deployCommands(file string) []string {
	if l.job.Expressions() != nil {
		return nil
	}
	subscription := `"${AZURE_SUBSCRIPTION_ID:?}"`
	if !l.root.subscription.isCode {
		subscription = bash.Quote(l.root.subscription.text)
	}
	var commands []string
	if group := l.groupForAz; group != nil {
		words := []string{"az group create --subscription", subscription, option("name", group.Name()), option("location", group.At("location").Text())}
		for i, tag := range group.At("tags").Members() {
			if i == 0 {
				words = append(words, "--tags")
			}
			words = append(words, bash.Quote(tag.Key()+"="+tag.Text()))
		}
		commands = append(commands, strings.Join(words, " "))
	}
	return append(commands, strings.Join(l.deployWords(file, subscription), " "))
}

func option(name, text string) string {
	if strings.HasPrefix(text, "-") {
		return "--" + name + "=" + bash.Quote(text)
	}
	return "--" + name + " " + bash.Quote(text)
}

func (l *layout) deployWords(file, subscription string) []string {
	// A name of its own keeps a deployment from replacing another's history.
	const longest = 64
	first := l.job.Plan.Resources[0]
	name := naming.Kebab(append([]string{"azwiz"}, l.job.Words(first)...))
	command, where := "az deployment group create", option("resource-group", l.root.group.text)
	if !l.root.hasGroup() {
		command, where = "az deployment sub create", `--location "${AZURE_LOCATION:?set it to a region for the record of the deployment}"`
		if i := slices.IndexFunc(l.job.Plan.Ordered(), hasRegion); i >= 0 {
			where = option("location", l.job.Plan.Ordered()[i].At("location").Text())
		}
	} else if l.root.group == deployedGroup || slices.ContainsFunc(l.root.steps, hasGivenParent) {
		where = `--resource-group "${AZURE_RESOURCE_GROUP:?set it to the group of the parent}"`
	}
	return []string{command, "--subscription " + subscription, where, option("name", name[:min(len(name), longest)]), option("template-file", file)}
}

func hasRegion(r *plan.Resource) bool {
	return r.At("location").Text() != "" && !r.At("location").Is("global")
}

func hasGivenParent(s *step) bool {
	if s.place == nil {
		return false
	}
	_, given := s.place.resource.AddressExpr(document.KeyParent)
	return given
}

// deployScript returns the script of a project, which hands the parameters to az on its input.
func (l *layout) deployScript(file string) (render.File, error) {
	script := bash.New("Deploys "+file+". Arguments go to az: pass --what-if to preview the changes.", "A deployment replaces the settings of a resource that exists under the same name.")
	if l.root.subscription.isCode {
		script.Subscription("")
	} else {
		script.Subscription(l.root.subscription.text)
	}
	if err := script.RequireSecrets(l.job); err != nil {
		return render.File{}, err
	}
	script.Add(`cd "$(dirname "$0")"`)
	words := l.deployWords(file, `"$subscription"`)
	// Those that an expression reads are for the person to pass.
	supplied := slices.DeleteFunc(slices.Clone(l.root.parameters), func(p *parameter) bool { return p.source == fromPerson })
	if len(supplied) == 0 {
		script.Add(strings.Join(append(words, `"$@"`), " \\\n  "))
		return script.File("deploy.sh"), nil
	}

	script.Add(bash.Fill)
	var arguments []string
	for _, p := range supplied {
		if p.source == fromCaller {
			script.Add(bash.ObjectID)
			script.Add(`caller_id=$(object_id "/subscriptions/$subscription")`, "export caller_id")
		}
		arguments = append(arguments, fmt.Sprintf("    %q: {\n      \"value\": $%s\n    }", p.name, cmp.Or(p.text, "caller_id")))
	}
	script.Add("parameters() {", "  fill <<'JSON'", "{", `  "parameters": {`, strings.Join(arguments, ",\n"), "  }", "}", "JSON", "}")
	script.Add("parameters | PYTHONIOENCODING=utf-8 " + strings.Join(append(words, "--parameters @-", `"$@"`), " \\\n  "))
	return script.File("deploy.sh"), nil
}

// groupLeftToAz returns the resource group that a Bicep snippet leaves to az, or
// nil. It must hold all the rest, and have nothing that az group create cannot say.
func groupLeftToAz(job *render.Job) *plan.Resource {
	resources := job.Plan.Ordered()
	if job.Project || job.Expressions() != nil || len(resources) < 2 {
		return nil
	}
	group := resources[0]
	elsewhere := func(r *plan.Resource) bool { return job.Plan.Find(r.Address.Group()) != group }
	beyondAz := func(n *plan.Node) bool { return n.Key() != "location" && n.Key() != "tags" }
	oddTag := func(n *plan.Node) bool {
		// az splits a tag at its first =, and reads a leading - as an option and a leading @ as a file.
		return !n.Value().Is(value.String) || job.Key(n) != nil || n.Key() == "" || strings.ContainsAny(n.Key(), "=@") || n.Key()[0] == '-' ||
			strings.HasPrefix(n.Text(), "@") || strings.ContainsRune(n.Key()+n.Text(), 0)
	}
	if !hasRegion(group) || job.PathsRead(group) != nil || slices.ContainsFunc(resources, elsewhere) ||
		slices.ContainsFunc(emit.Body(group), beyondAz) || slices.ContainsFunc(group.At("tags").Members(), oddTag) {
		return nil
	}
	return group
}
