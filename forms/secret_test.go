package forms_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/internal/shared"
)

func TestSecretsAreWithheld(t *testing.T) {
	engine := withWidgets(t)
	for assignment, want := range map[string]string{
		"pin=hunter2":                                                             "{env: ABC_PIN}",
		"adminPassword=hunter2":                                                   "{env: ABC_ADMIN_PASSWORD}",
		"vault={door: hunter2}":                                                   "{door: {env: ABC_DOOR}}",
		"protectedSettings={run: [hunter2]}":                                      "{run: [{env: ABC_RUN}]}",
		"extra={API_KEY: hunter2, user: me}":                                      "{API_KEY: {env: ABC_API_KEY}, user: me}",
		"extra={type: SecureString, value: hunter2}":                              "{type: SecureString, value: {env: ABC_VALUE}}",
		"extra=Server=db;User=me;Password=hunter2":                                "{env: ABC_EXTRA}",
		"extra=https://a.example/b?sv=1&sig=hunter2":                              "{env: ABC_EXTRA}",
		"extra={secret: true, value: hunter2}":                                    "{secret: true, value: {env: ABC_VALUE}}",
		"extra={configurationProtectedSettings: {pem: hunter2}}":                  "{configurationProtectedSettings: {pem: {env: ABC_PEM}}}",
		"extra={protectedParameters: [{name: a, value: hunter2}]}":                "{protectedParameters: [{name: a, value: {env: ABC_A}}]}",
		"env=[{name: OPENAI_KEY, value: hunter2}]":                                "[{name: OPENAI_KEY, value: {env: ABC_OPENAI_KEY}}]",
		"extra=https://me:hunter2@a.example":                                      "{env: ABC_EXTRA}",
		"env=[{name: DB_PASSWORD, value: hunter2}, {name: A, value: b}]":          "[{name: DB_PASSWORD, value: {env: ABC_DB_PASSWORD}}, {name: A, value: b}]",
		"secrets=[{value: hunter2}, {value: hunter2}, {value: {env: ABC_VALUE}}]": "[{value: {env: ABC_VALUE_2}}, {value: {env: ABC_VALUE_3}}, {value: {env: ABC_VALUE}}]",
	} {
		form := newForm(t, engine, "Contoso.Works/widgets", "name=abc", "properties."+assignment)
		key, _, _ := plan.CutAssignment("properties." + assignment)
		redacted, withheld, err := form.Workspace.Plan().Redacted()
		must(t, err)
		expect(t, redacted.Resources[0].At(key).Value(), want)
		expect(t, form.Workspace.Store(nil, form)().Forms[0].Parts[0].Answers.At(key), want)

		file, err := redacted.Document.Marshal()
		must(t, err)
		if !bind(t, engine, string(file)).Document.Equal(redacted.Document) {
			t.Errorf("it does not read back:\n%s", file)
		}
		assignments, err := form.Assignments(nil)
		must(t, err)
		shown, _ := json.Marshal([]any{withheld, assignments, form.Findings(), form.At(key).Shown()})
		if strings.Contains(string(shown), "hunter2") || !strings.Contains(form.At(key).Value().String(), "hunter2") {
			t.Errorf("%s is shown, or lost from the form: %s", assignment, shown)
		}
	}
}

func TestPlainValuesAreNoSecrets(t *testing.T) {
	form := newForm(t, withWidgets(t), "Contoso.Works/widgets", "tags.secret=no", "properties.extra={secretName: a, url: 'https://a.example:8443/@me?x=1', keys: a;b=c}")
	if _, withheld, err := form.Workspace.Plan().Redacted(); err != nil || len(withheld) > 0 {
		t.Errorf("got %v, %v", withheld, err)
	}
}

func TestAWrongGuessCanBeOverruledAndAKnownSecretCannot(t *testing.T) {
	form := newForm(t, withWidgets(t), "Contoso.Works/widgets", "name=abc", "properties.pin=1", "properties.env=[{name: A_TOKEN, value: a}, {name: B_TOKEN, value: b}]", "notSecret=a_token,pin")
	redacted, withheld, err := form.Workspace.Plan().Redacted()
	must(t, err)
	expect(t, redacted.Resources[0].Body().Member("properties"), "{pin: {env: ABC_PIN}, env: [{name: A_TOKEN, value: a}, {name: B_TOKEN, value: {env: ABC_B_TOKEN}}]}")
	if withheld[0].Hint != "" || !strings.Contains(withheld[1].Hint, "notSecret: [B_TOKEN]") || redacted.Resources[0].Body().Member("notSecret") != nil {
		t.Errorf("got %+v in %s", withheld, redacted.Resources[0].Body())
	}
	file, err := redacted.Document.Marshal()
	must(t, err)
	if _, again, _ := bind(t, form.Workspace.Engine, string(file)).Redacted(); len(again) > 0 {
		t.Errorf("the file forgets what is no secret:\n%s", file)
	}
}

// In the shared files, a value with LEAK in it is a secret, and one with HARM is harmless.
func TestTheSharedSecretsGoAndTheirHarmlessNeighboursStay(t *testing.T) {
	for _, name := range []string{"app-settings.yaml", "named-value.yaml", "protected-settings.yaml", "cluster-and-pools.yaml"} {
		text, err := os.ReadFile(shared.Path(t, "faults", name))
		must(t, err)
		roots, err := document.ParseValues(text)
		must(t, err)
		// The types of these files are not built in, so their settings go into a field that takes anything.
		form := newForm(t, withWidgets(t), "Contoso.Works/widgets", "name=abc")
		form.Set("properties.extra", roots[0].At("resources[0].properties"))
		redacted, _, err := form.Workspace.Plan().Redacted()
		must(t, err)
		if got := redacted.Document.Value().String(); strings.Contains(got, "LEAK") || strings.Count(got, "HARM") != bytes.Count(text, []byte("HARM")) {
			t.Errorf("%s: %s", name, got)
		}
	}
}
