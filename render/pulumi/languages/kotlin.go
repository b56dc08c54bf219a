package languages

import (
	"fmt"
	"strings"

	"azwiz/render"
	"azwiz/render/pulumi/program"
	"azwiz/render/pulumi/sdk"
)

// Kotlin returns the language of VirtusLab's SDK. It prints programs on the classic package only.
func Kotlin() Language {
	return withProject(Language{
		Name: "kotlin", Title: "Kotlin", Syntax: "kotlin", Main: "src/main/kotlin/infra/Main.kt", Snippet: printKotlin,
		Caveat: "The Kotlin SDK is a community's and may lack the newest inputs. This code was not compiled against it.",
	}, runtimeNamed("java"), kotlinBuild)
}

type kotlin struct{ *jvm }

func kotlinQuote(text string) string { return `"` + escape(text, `"$`) + `"` }

func printKotlin(p *program.Program) (string, error) {
	k := kotlin{&jvm{p, map[string]string{}}}
	run := k.use("com.pulumi.kotlin.Pulumi") + ".run { ctx ->"
	setup := each(p.Config, func(c *program.Config) string {
		return fmt.Sprintf("val %s = ctx.config().%s(%[1]q)", c.Name.Camel(), requiring(c))
	})
	if module := p.Package.ClientModule; p.Uses(program.Client) {
		setup = append(setup, "val clientConfig = "+k.useIn(module, "kotlin."+Pascal(module)+"Functions")+".getClientConfig()")
	}
	outputs := each(p.Outputs, func(o program.Output) string {
		return fmt.Sprintf("ctx.export(%q, %s)", o.Name.Camel(), k.expr(o.Value))
	})
	body := paragraphs(joinLines(setup), paragraphs(each(p.Resources, k.resource)...), joinLines(outputs))
	return paragraphs("package infra", k.imports(""), "fun main() {\n"+slashes.indented(run+"\n"+slashes.indented(body)+"\n}")+"\n}\n"), nil
}

func lambda(statements []item) string {
	if len(statements) == 0 {
		return "{}"
	}
	return "{\n" + slashes.lines(statements, "") + "}"
}

func (k kotlin) resource(r *program.Resource) string {
	options := optionSyntax{
		provider: "provider(%s)", dependsOn: "dependsOn(%s)", ignoreChanges: "ignoreChanges(%s)", importID: "importId(%s)",
		quote: kotlinQuote, variable: program.Identifier.Camel,
	}.of(r)
	blocks := []string{"args " + k.expr(r.Args())}
	if len(options) > 0 {
		blocks = append(blocks, "opts "+lambda(uncommented(options...)))
	}
	module, function := r.Class.Name.Module(), r.Class.Name.Base()
	if module == "" {
		function = "Azure" + function
	}
	function = k.useIn(module, "kotlin."+strings.ToLower(function[:1])+function[1:])
	return slashes.comments(r.Comments...) + fmt.Sprintf("val %s = %s(%q) %s", r.Name.Camel(), function, r.Name.Kebab(), lambda(uncommented(blocks...)))
}

func (k kotlin) setter(input program.Entry) string {
	switch e := input.Value; {
	case e.Kind == program.Object:
		return input.Key + " " + k.expr(e)
	case len(e.Entries) > 0 && !holdsOutputs(e):
		return slashes.list(input.Key+"(", k.elements(e), ")")
	default:
		return input.Key + "(" + k.expr(e) + ")"
	}
}

// elements prints the items of a list, or the members of a map as pairs.
func (k kotlin) elements(e *program.Expr) []item {
	return items(e.Entries, func(entry program.Entry) string {
		if e.Kind == program.Map {
			return kotlinQuote(entry.Key) + " to " + k.expr(entry.Value)
		}
		return k.expr(entry.Value)
	})
}

// collection prints a list or a map that setter cannot spread: one that is empty or holds outputs.
func (k kotlin) collection(e *program.Expr) string {
	switch {
	case e.Kind == program.Map && len(e.Entries) == 0:
		return "emptyMap()"
	case e.Kind == program.Map:
		unknown, known := awaited(e)
		return k.all(unknown, k.expr) + ".applyValue " + slashes.list("{ values -> mapOf(", k.elements(known), ") }")
	case len(e.Entries) > 0:
		return k.all(e.Entries, k.expr)
	case e.Type.Element().Kind() == sdk.Int:
		return "emptyList<Int>()"
	}
	return "emptyList<String>()"
}

func (k kotlin) expr(e *program.Expr) string {
	switch e.Kind {
	case program.Text:
		return kotlinQuote(e.Text)
	case program.Number:
		return typedNumber(e)
	case program.List, program.Map:
		return k.collection(e)
	case program.Object:
		return lambda(items(e.Entries, k.setter))
	case program.Attribute:
		return e.Resource.Name.Camel() + "." + e.Text
	case program.Read:
		return k.read(e)
	case program.Setting:
		return e.Config.Name.Camel()
	case program.Client:
		return "clientConfig." + e.Text
	case program.Join:
		return k.output() + ".format(" + sprintf(e, kotlinQuote, k.expr) + ")"
	case program.Segment:
		return fmt.Sprintf(`%s.applyValue { id -> id.split("/")[%d] }`, k.lifted(e.Parts[0], k.expr), e.Index)
	}
	return e.Text
}

func kotlinBuild(p *program.Program) []render.File {
	const version = "2.1.0"
	// The Kotlin SDK is released apart from the provider, and not for each of its versions.
	dependencies := mavenDependency("org.virtuslab", "pulumi-azure-kotlin", "[6.14.0.0,7.0.0.0)") + mavenDependency("org.jetbrains.kotlin", "kotlin-stdlib", version)
	return mavenProject(p, "infra.MainKt", dependencies, `      <plugin>
        <groupId>org.jetbrains.kotlin</groupId>
        <artifactId>kotlin-maven-plugin</artifactId>
        <version>`+version+`</version>
        <executions>
          <execution>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <sourceDirs>
                <sourceDir>src/main/kotlin</sourceDir>
              </sourceDirs>
            </configuration>
          </execution>
        </executions>
      </plugin>
`)
}
