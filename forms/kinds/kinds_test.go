package kinds_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"azwiz/forms"
	"azwiz/forms/kinds"
	"azwiz/forms/kinds/kindtest"
	"azwiz/forms/plan"
)

const examples = "../../examples/"

func TestExamplesAreClean(t *testing.T) {
	files, err := filepath.Glob(examples + "*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	suite := kindtest.Suite{Kinds: kinds.All()}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			kindtest.Expect(t, suite.Check(t, string(text)), "")
		})
	}
}

func TestEveryKindHasAnExample(t *testing.T) {
	for _, kind := range kinds.All() {
		if files, _ := filepath.Glob(examples + kind.Name + "*.yaml"); len(files) == 0 {
			t.Errorf("examples/ has no file for %s", kind.Name)
		}
	}
}

// Each kind's own test runs its cases without the other kinds, which the binary never does.
func TestCasesWithEveryKindRegistered(t *testing.T) {
	kindtest.Suite{Kinds: kinds.All()}.Cases(t, "")
}

func specs() []*plan.Spec {
	var all []*plan.Spec
	for _, kind := range kinds.All() {
		for _, part := range kind.Parts {
			all = append(all, part.Spec)
		}
	}
	return all
}

// People type these names in `allow`, and scripts match them in `check --json`.
func TestRuleNamesAreKebabCase(t *testing.T) {
	kebab := regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+){0,4}$`)
	for _, spec := range specs() {
		for _, statement := range spec.Rulebook() {
			if !kebab.MatchString(statement.Rule) {
				t.Errorf("%s names its findings %q: %s", spec.Type, statement.Rule, statement.Text)
			}
		}
	}
}

func TestARuleNameMeansOneThing(t *testing.T) {
	about := map[string]string{}
	for _, spec := range specs() {
		for _, rule := range spec.AllRules() {
			if rule.Table != nil {
				continue
			}
			if earlier, seen := about[rule.Name]; seen && earlier != rule.About {
				t.Errorf("%s is both %q and %q", rule.Name, earlier, rule.About)
			}
			about[rule.Name] = rule.About
			if !strings.HasSuffix(rule.About, ".") || (rule.Check == nil) == (rule.Across == nil) {
				t.Errorf("%s needs a whole sentence for About, and one of Check and Across", rule.Name)
			}
		}
	}
}

// An assignment finds its type from the answers alone.
func TestNoDerivedValueChoosesAVariant(t *testing.T) {
	engine := kindtest.Suite{Kinds: kinds.All()}.Engine()
	for _, kind := range kinds.All() {
		for _, part := range kind.Parts {
			model, err := engine.Model(part.Spec.Type, "")
			if err != nil {
				t.Fatal(err)
			}
			for _, leaf := range model.Blank().RootIn(model.Offered()).Leaves(true) {
				derives := func(d forms.Derived) bool { return strings.HasPrefix(leaf.Pattern(), d.Path) }
				if leaf.Parent().Type().Discriminator == leaf.Key() && (part.Like != "" || slices.ContainsFunc(part.Derived, derives)) {
					t.Errorf("%s derives %s:%s", kind.Name, part.Label, leaf.Pattern())
				}
			}
		}
	}
}
