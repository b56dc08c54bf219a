package armeval

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"azwiz/forms/value"
)

const schema = `"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#"`

func evaluate(t testing.TB, d Deployment, sections string) *Evaluation {
	t.Helper()
	template, err := Parse(nil, []byte("{"+schema+", "+sections+"}"))
	if err != nil {
		t.Fatal(err)
	}
	return d.Evaluate(template)
}

func result(t testing.TB, expression string) (string, *Evaluation) {
	e := evaluate(t, Deployment{Subscription: "sub"}, `"parameters": {"u": {"type": "string"}, "b": {"type": "bool"}, "none": {"type": "int", "nullable": true}},
		"variables": {"O": {"b": 1, "A": {"x": 1}}, "cycle": "[variables('cycle')]", "copy": [{"name": "loop", "count": 2, "input": "[copyIndex('loop', 5)]"}]},
		"functions": [{"namespace": "my", "members": {"twice": {"parameters": [{"name": "u"}], "output": {"value": "[mul(2, parameters('u'))]"}}}}],
		"outputs": {"out": {"value": `+value.QuoteJSON("["+expression+"]")+`}}`)
	out := e.Outputs().Member("out")
	e.inspect(out)
	if e.Err() != nil {
		return "", e
	}
	return Code(out), e
}

func TestFunctions(t *testing.T) {
	for expression, want := range map[string]string{
		"CONCAT( 'it''s ', 1, true() )":                                    "'it''s 1True'",
		"concat(array('a'), createArray(1))":                               "createArray('a', 1)",
		"format('{{{1}}}-{0}', 'a', 2)":                                    "'{2}-a'",
		"variables('o').a['X']":                                            "1",
		"variables('loop')":                                                "createArray(5, 6)",
		"my.twice(4)":                                                      "8",
		"coalesce(parameters('none'), '', 'x')":                            "''",
		"tryGet(variables('o'), 'a', 'y', 'z')":                            "null()",
		"if(greater(2, 1), 'a', variables('absent'))":                      "'a'",
		"split('a,b;c', createArray(',', ';'))":                            "createArray('a', 'b', 'c')",
		"join(range(1, 3), '-')":                                           "'1-2-3'",
		"take(skip('héllo', 1), 9)":                                        "'éllo'",
		"substring(padLeft(7, 3, '0'), 1)":                                 "'07'",
		"last(flatten(json('[[1], [2, 3]]')))":                             "3",
		"replace(toUpper(trim(' ab ')), 'B', 'c')":                         "'Ac'",
		"indexOf('éAb', 'a')":                                              "1",
		"lastIndexOf(createArray(1, 2, 1), 1)":                             "2",
		"indexFromEnd(createArray(1, 2), 2)":                               "1",
		"and(startsWith('Ab', 'a'), contains('Ab', 'a'))":                  "false()",
		"contains(variables('o'), 'a')":                                    "true()",
		"base64ToString(base64('é'))":                                      "'é'",
		"string(variables('o'))":                                           `'{"b":1,"A":{"x":1}}'`,
		"add(int('7'), max(mod(7, 4), div(7, 4), min(createArray(0))))":    "10",
		"objectKeys(variables('o'))":                                       "createArray('A', 'b')",
		"items(variables('o'))[1].value":                                   "1",
		"union(variables('o'), json('{\"a\": {\"y\": 2}}')).a":             "createObject('x', 1, 'y', 2)",
		"shallowMerge(createArray(variables('o'), json('{\"a\": {}}'))).a": "createObject()",
		"union(createArray(1, 2), createArray(2, 3))":                      "createArray(1, 2, 3)",
		"intersection(createArray(1, 2), createArray(2, 3))":               "createArray(2)",
		"map(filter(range(0, 4), lambda('n', less(1, lambdaVariables('n')))), lambda('n', 'i', mul(lambdaVariables('n'), lambdaVariables('i'))))": "createArray(0, 3)",
		"reduce(range(1, 3), 10, lambda('sum', 'n', add(lambdaVariables('sum'), lambdaVariables('n'))))":                                          "16",
		"toObject(createArray('k'), lambda('k', lambdaVariables('k')), lambda('k', 1))":                                                           "createObject('k', 1)",
		"cidrSubnet('10.144.0.0/20', 24, 3)":        "'10.144.3.0/24'",
		"resourceId('s', 'g', 'A.B/c/d', 'x', 'y')": "'/subscriptions/s/resourceGroups/g/providers/A.B/c/x/d/y'",
		"resourceId('g', 'A.B/c/', 'x')":            "'/subscriptions/sub/resourceGroups/g/providers/A.B/c/x'",
		"subscriptionResourceId('A.B/c', 'x')":      "'/subscriptions/sub/providers/A.B/c/x'",
		"extensionResourceId('/id', 'A.B/c', 'x')":  "'/id/providers/A.B/c/x'",
		// Python's uuid5 gives this for a-b in ARM's namespace.
		"guid('a', 'b')": "'2d796349-8c7e-55ec-9624-54ece82ed031'",

		"format('a-{0}', parameters('u'))":                            "concat('a-', parameters('u'))",
		"empty(concat('a', parameters('u')))":                         "false()",
		"empty(parameters('u'))":                                      "empty(parameters('u'))",
		"or(parameters('b'), true())":                                 "true()",
		"and(parameters('b'), true())":                                "parameters('b')",
		"if(parameters('b'), 1, variables('o').absent)":               "if(parameters('b'), 1, fail('line 4'))",
		"length(createArray(parameters('u')))":                        "1",
		"contains(createArray(parameters('u')), 'a')":                 "contains(createArray(parameters('u')), 'a')",
		"coalesce(parameters('u'), 'a')":                              "coalesce(parameters('u'), 'a')",
		"union(variables('o'), createObject('a', parameters('u'))).a": "union(createObject('x', 1), parameters('u'))",
		"resourceGroup().location":                                    "resourceGroup().location",
		"split(resourceId('A.B/c', 'x'), '/')[8]":                     "'x'",
		"uniqueString('a')":                                           "uniqueString('a')",
	} {
		if got, e := result(t, expression); got != want || len(e.Faults) > 0 {
			t.Errorf("%s:\n got %s %v\nwant %s", expression, got, e.Faults, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for expression, want := range map[string]string{
		"concat('a'":            "not a valid expression",
		"parameters('absent')":  `no parameter "absent"`,
		"variables('cycle')":    "depends on itself",
		"variables('o').absent": "lacks",
		"div(1, 0)":             "div() does not take",
		"substring('a', 0, 2)":  "substring() does not take",
		"copyIndex()":           "outside its loop",
	} {
		if _, e := result(t, expression); len(e.Faults) != 1 || !strings.Contains(e.Faults[0].Message, want) {
			t.Errorf("%s: got %v, want %q", expression, e.Faults, want)
		}
	}
}

func TestLimits(t *testing.T) {
	doubled := func(start, twice string) string {
		return fmt.Sprintf("reduce(range(0, 99), %s, lambda('x', 'i', %s(lambdaVariables('x'), lambdaVariables('x'))))", start, twice)
	}
	for _, expression := range []string{doubled("'text'", "concat"), doubled("array(1)", "concat"), doubled("1", "createArray"), "padLeft('', 999999999999)"} {
		if _, e := result(t, expression); e.Err() == nil {
			t.Errorf("%s met no limit", expression)
		}
	}
	e := evaluate(t, Deployment{}, `"resources": [{"type": "Microsoft.Resources/deployments", "name": "d", "copy": {"name": "outer", "count": 800},
		"properties": {"template": {"resources": [{"type": "A.B/c", "name": "x", "copy": {"name": "inner", "count": 800}}]}}}]`)
	if e.Err() == nil || !strings.Contains(e.Err().Error(), "20000 resources") {
		t.Errorf("got %v", e.Err())
	}
}

func TestResources(t *testing.T) {
	for name, test := range map[string]struct{ sections, want string }{
		"loop with a condition": {
			`"resources": [{"type": "A.B/c", "name": "[concat('x', copyIndex(1))]", "condition": "[equals(copyIndex(), 1)]", "copy": {"name": "l", "count": 2},
				"properties": {"copy": [{"name": "list", "count": 2, "input": "[add(copyIndex(), copyIndex('list'))]"}]}}]`,
			`g/providers/A.B/c/x2 {"properties":{"list":[1,2]}}`,
		},
		"children and extensions": {
			`"resources": [{"type": "A.B/c", "name": "x", "resources": [{"type": "d", "name": "y"}, {"type": "A.B/c/d", "name": "x/z"}]},
				{"type": "E.F/g", "name": "r", "scope": "A.B/c/x"}, {"type": "A.B/c/providers/g", "name": "x/E.F/s"}]`,
			"g/providers/A.B/c/x {}; g/providers/A.B/c/x/d/y {}; g/providers/A.B/c/x/d/z {}; g/providers/A.B/c/x/providers/E.F/g/r {}; g/providers/A.B/c/x/providers/E.F/g/s {}",
		},
		"outer scope": {
			`"variables": {"v": "outer"}, "resources": [{"type": "Microsoft.Resources/deployments", "name": "d", "resourceGroup": "other",
				"properties": {"template": {"variables": {"v": "inner"}, "resources": [{"type": "A.B/c", "name": "[variables('v')]", "tags": {"a": "[resourceGroup().name]"}}]}}}]`,
			`other/providers/A.B/c/outer {"tags":{"a":"g"}}`,
		},
		"symbolic names": {
			`"languageVersion": "2.0", "resources": {"old": {"existing": true, "type": "A.B/c", "name": "old"},
				"user": {"type": "A.B/c", "name": "x", "properties": {"a": "[reference('module[1]').outputs.out.value]", "b": "[resourceInfo('old').name]"}},
				"module": {"type": "Microsoft.Resources/deployments", "name": "[string(copyIndex())]", "copy": {"name": "module", "count": 2}, "properties": {
					"parameters": {"p": "[createObject('value', copyIndex())]"},
					"template": {"parameters": {"p": {"type": "int"}}, "resources": {}, "outputs": {"out": {"type": "int", "value": "[parameters('p')]"}}}}}}`,
			`g/providers/A.B/c/x {"properties":{"a":1,"b":"old"}}`,
		},
		"loose JSON": {
			"/* a\n*/ \"resources\": [{\"type\": \"A.B/c\", // b \"\n \"name\": \"[concat('x',\r\n\t'y')]\", \"kind\": 1, \"kind\": \"a//b\n\",},],",
			`g/providers/A.B/c/xy {"kind":"a//b\n"}`,
		},
	} {
		e := evaluate(t, Deployment{Subscription: "s", Group: "g"}, test.sections)
		var shown []string
		for _, r := range e.Resources {
			if !r.Skipped() {
				shown = append(shown, strings.TrimPrefix(r.ID().Text, "/subscriptions/s/resourceGroups/")+" "+string(r.Body().JSON()))
			}
		}
		if got := strings.Join(shown, "; "); got != test.want || len(e.Faults) > 0 {
			t.Errorf("%s:\n got %s %v\nwant %s", name, got, e.Faults, test.want)
		}
	}
}

func FuzzExpression(f *testing.F) {
	f.Add("format('{0}', take(split(resourceId('g', 'A.B/c/providers/d', parameters('u')), '/'), 3)[0], toObject(items(variables('o')), lambda('k', cidrSubnet('::/0', 3, 1))))")
	f.Add("union(tryIndexFromEnd(json('[1]'), 1, 'a'), reference('x', '1', 'Full').a[0], substring('abc', 1, -1), indexFromEnd(1), split('a'), bool(1), not(1))")
	f.Fuzz(func(t *testing.T, expression string) { result(t, strings.ToValidUTF8(expression, "")) })
}

func TestNoFunctionPanicsOnAnyArguments(t *testing.T) {
	names := strings.Fields(`if and map reduce toObject mapValues copyIndex reference resourceInfo parameters my.twice
		resourceId extensionResourceId subscriptionResourceId tenantResourceId`)
	for name := range functions() {
		names = append(names, name)
	}
	samples := []string{"", "'A.B/c'", "-1", "null()", "parameters('u')", "createArray(1)", "variables('o')", "lambda('x', 1)"}
	for _, name := range names {
		var calls []string
		for i := range len(samples) * len(samples) * len(samples) {
			size := len(samples)
			arguments := []string{samples[i%size], samples[i/size%size], samples[i/size/size]}
			calls = append(calls, Call(name, slices.DeleteFunc(arguments, func(argument string) bool { return argument == "" })...))
		}
		if got, e := result(t, "length("+Call("createArray", calls...)+")"); got != strconv.Itoa(len(calls)) {
			t.Errorf("%s: got %s and %v", name, got, e.Err())
		}
	}
}
