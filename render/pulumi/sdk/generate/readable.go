package main

import (
	"regexp"
	"strings"

	"azwiz/render/pulumi/sdk"
)

// readableOf follows each of a class's selected paths through the types of its outputs.
func (e *extractor) readableOf(class sdk.Name, declaration string) [][]sdk.Step {
	members := between(declaration, "\nexport declare class ", "\n}")
	paths := e.readable[class]
	if outputType(members, "name") != "" {
		paths = append([]string{"name"}, paths...)
	}
	var readable [][]sdk.Step
	for _, path := range paths {
		var steps []sdk.Step
		// element is the type of a map's values, after a step to a map.
		holder, element := members, ""
		for name := range strings.SplitSeq(path, ".") {
			text := element
			if name != sdk.AnyKey {
				text = outputType(holder, name)
			}
			step := sdk.Step{Name: name}
			text, step.Optional = strings.CutSuffix(text, "|undefined")
			if inner, isMap := strings.CutPrefix(text, "{[key:string]:"); isMap {
				step.Kind, element = sdk.Map, strings.TrimSuffix(inner, ";}")
			} else if object, isObject := strings.CutPrefix(text, "outputs."); isObject && !strings.HasSuffix(object, "]") {
				step.Kind, holder = sdk.Struct, between(e.outputs[class.Module()], "\n    interface "+sdk.Name(object).Base()+" {", "\n    }")
			} else {
				step.Kind = scalarKinds[text]
			}
			if step.Kind == "" {
				e.fail("%s has no output %s of a type that the tables can hold", class, path)
			}
			steps = append(steps, step)
		}
		readable = append(readable, steps)
	}
	return readable
}

// outputType returns the type of a member without white space or an Output around it, or "". An optional one ends in |undefined.
func outputType(members, name string) string {
	found := regexp.MustCompile(`(?m)^ +(?:readonly )?` + regexp.QuoteMeta(name) + `(\??): ((?:[^{;]|\{[^}]*\})+);`).FindStringSubmatch(members)
	if found == nil {
		return ""
	}
	text := regexp.MustCompile(`\s+|pulumi\.Output|[<>]`).ReplaceAllString(found[2], "")
	if found[1] != "" {
		text += "|undefined"
	}
	return text
}
