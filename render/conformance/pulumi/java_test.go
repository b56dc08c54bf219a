package pulumi_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-java/pkg/codegen/java"
	"golang.org/x/tools/txtar"

	"azwiz/forms/value"
	"azwiz/render/conformance/pulumi/mocks"
	"azwiz/render/internal/exporttest"
)

// TestJava compiles the programs against the SDKs that Pulumi's generator
// makes of the tables, and runs them on a stand-in for Pulumi's runtime.
func TestJava(t *testing.T) {
	t.Parallel()
	exports := language{"pulumi-java", value.QuoteJSON}.exports(t)
	w := newWorkspace(t, "java")
	writeJavaRuntime(w)
	for _, p := range packages() {
		files, err := java.GeneratePackage("conformance", packageSchema(t, p), nil, nil, false, false)
		exporttest.Must(t, err)
		maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasSuffix(name, "/Utilities.java") })
		w.writeAll("", files, ".java")
	}
	for _, e := range exports {
		w.write(e.id+"/App.java", replace(t, e.code, "package infra;", "package "+e.id+";"))
	}
	compileJava(w)
	verify(t, exports, w.run(installed(t, "bin/java"), slices.Concat([]string{"-cp", "classes", "com.pulumi.Pulumi", "App"}, ids(exports))...))
}

func writeJavaRuntime(w *workspace) {
	archive, err := txtar.ParseFile("testdata/java/runtime.txtar")
	exporttest.Must(w.tb, err)
	for _, file := range archive.Files {
		w.write(file.Name, string(file.Data))
	}
	outputs, err := value.ParseJSON([]byte(mocks.Outputs))
	exporttest.Must(w.tb, err)
	w.write("com/pulumi/Outputs.java", "package com.pulumi;\nimport java.util.*;\n"+
		"public class Outputs { public static Map<String, Object> of(String name) { return "+javaValue(outputs)+"; } }\n")
}

// javaValue writes JSON as Java, which has no parser for it, with the variable name for each @. Pulumi holds every number as a double.
func javaValue(v *value.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, javaValue(item))
	}
	for _, member := range v.Members {
		parts = append(parts, "Map.entry("+value.QuoteJSON(member.Key)+", "+javaValue(member.Value)+")")
	}
	switch v.Kind {
	case value.List:
		return "List.<Object>of(" + strings.Join(parts, ", ") + ")"
	case value.Object:
		return "Map.<String, Object>ofEntries(" + strings.Join(parts, ", ") + ")"
	case value.Number:
		return v.Text + "d"
	}
	return strings.ReplaceAll(string(v.JSON()), "@", `" + name + "`)
}

// compileJava compiles for the release that the projects name.
func compileJava(w *workspace) {
	w.run(installed(w.tb, "bin/javac"), append([]string{"--release", "17", "-encoding", "UTF-8", "-d", "classes"}, w.sources(".java")...)...)
}
