package languages

import (
	"fmt"
	"strconv"
	"strings"

	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/pulumi/program"
)

// Python returns the language that writes nested inputs as dictionaries.
func Python() Language {
	return withProject(Language{Name: "python", Title: "Python", Syntax: "python", Main: "__main__.py", Snippet: printPython},
		pythonRuntime, pythonBuild)
}

type python struct {
	*program.Program
	// alias is the name under which the package is imported.
	alias string
}

func printPython(p *program.Program) (string, error) {
	y := python{p, Snake(p.Package.Name)}
	var setup []string
	if len(p.Config) > 0 {
		setup = append(setup, "config = pulumi.Config()")
	}
	for _, c := range p.Config {
		setup = append(setup, fmt.Sprintf("%s = config.%s(%q)", c.Name.Snake(), Snake(requiring(c)), c.Name.Camel()))
	}
	if p.Uses(program.Client) {
		setup = append(setup, fmt.Sprintf("client_config = %s.%s.get_client_config_output()", y.alias, p.Package.ClientModule))
	}
	outputs := each(p.Outputs, func(o program.Output) string {
		return fmt.Sprintf("pulumi.export(%q, %s)", o.Name.Camel(), y.expr(o.Value))
	})
	imports := fmt.Sprintf("import pulumi\nimport pulumi_%s as %[1]s", y.alias)
	return paragraphs(imports, joinLines(setup), paragraphs(each(p.Resources, y.resource)...), joinLines(outputs)) + "\n", nil
}

// PythonArgument spells an input of a resource, keeping clear of the constructor's own first parameter.
func PythonArgument(input string) string {
	if input == "resourceName" {
		return "resource_name_"
	}
	return Snake(input)
}

func (y python) resource(r *program.Resource) string {
	args := append(uncommented(strconv.Quote(r.Name.Kebab())), items(r.Inputs, func(input program.Entry) string {
		return PythonArgument(input.Key) + "=" + y.expr(input.Value)
	})...)
	options := optionSyntax{
		provider: "provider=%s", dependsOn: "depends_on=[%s]", ignoreChanges: "ignore_changes=[%s]", importID: "import_=%s",
		quote: strconv.Quote, variable: program.Identifier.Snake,
	}.of(r)
	if len(options) > 0 {
		args = append(args, item{code: hashes.list("opts=pulumi.ResourceOptions(", uncommented(options...), ")")})
	}
	return hashes.comments(r.Comments...) + hashes.block(fmt.Sprintf("%s = %s.%s(", r.Name.Snake(), y.alias, r.Class.Name), args, ")")
}

func (y python) expr(e *program.Expr) string {
	switch e.Kind {
	case program.Text:
		return strconv.Quote(e.Text) // Python reads each of Go's escapes alike
	case program.Bool:
		return Pascal(e.Text)
	case program.Constant:
		return fmt.Sprintf("%s.%s.%s", y.alias, e.Type.Name(), strings.ToUpper(Snake(y.ConstantName(e))))
	case program.List:
		return hashes.list("[", items(e.Entries, func(entry program.Entry) string { return y.expr(entry.Value) }), "]")
	case program.Map, program.Object:
		return hashes.block("{", items(e.Entries, func(entry program.Entry) string {
			if e.Kind == program.Object {
				entry.Key = Snake(entry.Key)
			}
			return strconv.Quote(entry.Key) + ": " + y.expr(entry.Value)
		}), "}")
	case program.Attribute:
		return e.Resource.Name.Snake() + "." + Snake(e.Text)
	case program.Read:
		return y.read(e)
	case program.Setting:
		return e.Config.Name.Snake()
	case program.Client:
		return "client_config." + Snake(e.Text)
	case program.Join:
		return hashes.list("pulumi.Output.concat(", uncommented(each(e.Parts, y.expr)...), ")")
	case program.Segment:
		return fmt.Sprintf(`pulumi.Output.from_input(%s).apply(lambda id: id.split("/")[%d])`, y.expr(e.Parts[0]), e.Index)
	}
	return e.Text
}

func pythonRuntime() *value.Value {
	options := value.NewObject(value.Member{Key: "virtualenv", Value: value.NewString("venv")})
	return value.NewObject(value.Member{Key: "name", Value: value.NewString("python")}, value.Member{Key: "options", Value: options})
}

func pythonBuild(p *program.Program) []render.File {
	return []render.File{{Name: "requirements.txt", Text: fmt.Sprintf("pulumi>=3.248.0,<4\npulumi-%s==%s\n", p.Package.Name, p.Package.Version)}}
}
