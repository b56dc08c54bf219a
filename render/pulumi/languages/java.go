package languages

import (
	"fmt"
	"strings"

	"azwiz/render"
	"azwiz/render/pulumi/program"
	"azwiz/render/pulumi/sdk"
)

// Java returns the language in which inputs are set on builders.
func Java() Language {
	return withProject(Language{Name: "java", Title: "Java", Syntax: "java", Main: "src/main/java/infra/App.java", Snippet: printJava},
		runtimeNamed("java"), javaBuild)
}

type java struct{ *jvm }

func printJava(p *program.Program) (string, error) {
	j := java{&jvm{p, map[string]string{}}}
	run := j.use("com.pulumi.Pulumi") + ".run(ctx -> {"
	setup := each(p.Config, func(c *program.Config) string {
		return fmt.Sprintf("var %s = ctx.config().%s(%[1]q);", c.Name.Camel(), requiring(c))
	})
	if module := p.Package.ClientModule; p.Uses(program.Client) {
		setup = append(setup, "var clientConfig = "+j.useIn(module, Pascal(module)+"Functions")+".getClientConfig();")
	}
	outputs := each(p.Outputs, func(o program.Output) string {
		return fmt.Sprintf("ctx.export(%q, %s);", o.Name.Camel(), j.expr(o.Value))
	})
	body := paragraphs(joinLines(setup), paragraphs(each(p.Resources, j.resource)...), joinLines(outputs))
	main := "public static void main(String[] args) {\n" + slashes.indented(run+"\n"+slashes.indented(body)+"\n});") + "\n}"
	return paragraphs("package infra;", j.imports(";"), "public class App {\n"+slashes.indented(main)+"\n}\n"), nil
}

func (j java) resource(r *program.Resource) string {
	options := optionSyntax{
		provider: ".provider(%s)", dependsOn: ".dependsOn(%s)", ignoreChanges: ".ignoreChanges(%s)", importID: ".importId(%s)",
		quote: quote, variable: program.Identifier.Camel,
	}.of(r)
	module, class := r.Class.Name.Module(), r.Class.Name.Base()
	args := builder(j.useIn(module, class+"Args"), items(r.Inputs, j.setter))
	if len(options) > 0 {
		args += ", " + builder(j.use("com.pulumi.resources.CustomResourceOptions"), uncommented(options...))
	}
	return slashes.comments(r.Comments...) + fmt.Sprintf("var %s = new %s(%q, %s);", r.Name.Camel(), j.useIn(module, class), r.Name.Kebab(), args)
}

func builder(class string, calls []item) string {
	if len(calls) == 0 {
		return class + ".builder().build()"
	}
	return class + ".builder()\n" + slashes.lines(calls, "") + slashes.indent + ".build()"
}

func (j java) setter(input program.Entry) string {
	method, e := "."+input.Key, input.Value
	if e.Kind == program.List && e.Type.Kind() == sdk.List && len(e.Entries) > 0 && !holdsOutputs(e) {
		return arguments(method, j.elements(e))
	}
	return method + "(" + j.expr(e) + ")"
}

func (j java) elements(list *program.Expr) []item {
	return items(list.Entries, func(entry program.Entry) string {
		if list.Type.Element().Kind() == sdk.OpenEnum {
			return j.use("com.pulumi.core.Either") + ".ofLeft(" + j.expr(entry.Value) + ")"
		}
		return j.expr(entry.Value)
	})
}

func (j java) mapOf(e *program.Expr) string {
	if holdsOutputs(e) {
		unknown, known := awaited(e)
		return j.all(unknown, j.expr) + ".applyValue(values -> " + j.mapOf(known) + ")"
	}
	class := j.use("java.util.Map")
	if len(e.Entries) == 0 {
		return class + ".of()"
	}
	return class + "." + typeArguments(e, "<String, Object>") + "ofEntries(\n" + strings.TrimSuffix(slashes.lines(items(e.Entries, func(entry program.Entry) string {
		return class + ".entry(" + quote(entry.Key) + ", " + j.expr(entry.Value) + ")"
	}), ","), ",\n") + ")"
}

// typeArguments spells them out for untyped values. Inferring them for a cluster's nested maps takes javac many minutes.
func typeArguments(e *program.Expr, untyped string) string {
	if e.Type.Kind() == sdk.Any {
		return untyped
	}
	return ""
}

func (j java) expr(e *program.Expr) string {
	switch e.Kind {
	case program.Text:
		return quote(e.Text)
	case program.Number:
		return typedNumber(e)
	case program.Constant:
		return j.useIn(e.Type.Name().Module(), "enums."+e.Type.Name().Base()) + "." + j.ConstantName(e)
	case program.List:
		if holdsOutputs(e) {
			return j.all(e.Entries, j.expr)
		}
		return arguments(j.use("java.util.List")+"."+typeArguments(e, "<Object>")+"of", j.elements(e))
	case program.Map:
		return j.mapOf(e)
	case program.Object:
		return builder(j.useIn(e.Type.Name().Module(), "inputs."+e.Type.Name().Base()+"Args"), items(e.Entries, j.setter))
	case program.Attribute:
		return e.Resource.Name.Camel() + "." + e.Text + "()"
	case program.Read:
		return j.read(e)
	case program.Setting:
		return e.Config.Name.Camel()
	case program.Client:
		return "clientConfig.applyValue(client -> client." + e.Text + "())"
	case program.Join:
		return j.output() + ".format(" + sprintf(e, quote, j.expr) + ")"
	case program.Segment:
		return fmt.Sprintf(`%s.applyValue(id -> id.split("/")[%d])`, j.lifted(e.Parts[0], j.expr), e.Index)
	}
	return e.Text
}

func javaBuild(p *program.Program) []render.File {
	return mavenProject(p, "infra.App", mavenDependency("com.pulumi", "pulumi", "[1.30.0,2.0.0)")+mavenDependency("com.pulumi", p.Package.Name, p.Package.Version), "")
}
