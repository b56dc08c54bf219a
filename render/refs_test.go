package render_test

import (
	"slices"
	"strings"
	"testing"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/internal/exporttest"
)

// replaced lists the places that hold an expression, as NAME:PATH.
func replaced(job *render.Job) []string {
	var places []string
	for _, r := range job.Plan.Resources {
		for _, key := range document.AddressKeys {
			if _, ok := job.AddressExpr(r, key); ok {
				places = append(places, r.Name()+":"+key)
			}
		}
		r.Root().Walk(func(n *plan.Node) bool {
			if n.Value().Is(value.Expr) {
				places = append(places, r.Name()+":"+n.Path().String())
			}
			return true
		})
	}
	return places
}

func TestWhereARefGoes(t *testing.T) {
	pools := []string{
		pool + "parent: aks, name: a, properties: {vmSize: small}}",
		pool + "parent: AKS, name: b, properties: {vmSize: large}}",
		pool + "parent: other, name: c, label: last, properties: {vmSize: small}}",
	}
	caches := []string{cache + "name: a}", zone + "name: z.example, resourceGroup: hub}", cache + "name: b}"}
	for name, test := range map[string]struct {
		resources []string
		ref       string
		want      []string
		// left is what a note must offer for the value that stays.
		left string
	}{
		"the same value":         {pools, "properties.vmSize", []string{"a:properties.vmSize", "c:properties.vmSize"}, "--ref b:properties.vmSize=EXPR"},
		"the same parent":        {pools, "parent", []string{"a:parent", "b:parent"}, "--ref last:parent=EXPR"},
		"a zone stays global":    {caches, "location", []string{"a:location", "b:location"}, "--ref z.example:location=EXPR"},
		"another group stays":    {caches, "resourceGroup", []string{"a:resourceGroup", "b:resourceGroup"}, "--ref z.example:resourceGroup=EXPR"},
		"an open subscription":   {caches, "subscription", []string{"a:subscription", "z.example:subscription", "b:subscription"}, ""},
		"one name":               {pools, "name", []string{"a:name"}, ""},
		"an unset field":         {pools, "properties.vnetsubnetid", []string{"a:properties.vnetSubnetID"}, ""},
		"a label":                {pools, "last:properties.vmSize", []string{"c:properties.vmSize"}, ""},
		"a name with dots":       {caches, "z.example:location", []string{"z.example:location"}, ""},
		"a parent in the file":   {append(pools, cluster+"name: aks}"), "parent", []string{"c:parent"}, ""},
		"a key that has a colon": {caches, "tags.a:b", []string{`a:tags["a:b"]`}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			job, out := exporttest.Export(t, blank, bound(t, test.resources...), render.Options{Refs: []string{test.ref + "=x"}})
			if got := replaced(job); !slices.Equal(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
			if notes := strings.Join(out.Notes, "\n"); !strings.Contains(notes, test.left) || test.left == "" && notes != "" {
				t.Errorf("the notes are %q, want %q", notes, test.left)
			}
		})
	}
}

func TestBadRefs(t *testing.T) {
	for ref, want := range map[string]string{
		"location":          "write it as PATH=EXPR",
		"location=":         "write it as PATH=EXPR",
		"=x":                "write it as PATH=EXPR",
		"locaton=x":         "did you mean location",
		"nobody:location=x": `no resource has the label or name "nobody"`,
		"parent=x":          "parent",
	} {
		t.Run(ref, func(t *testing.T) {
			_, err := render.NewJob(bound(t, cache+"name: a}"), render.Options{Refs: []string{ref}})
			expectError(t, err, want)
		})
	}
}

func TestRefStandsInForAMissingAddress(t *testing.T) {
	options := render.Options{Refs: []string{"parent=prod.id"}}
	for file, want := range map[string]bool{
		"azwiz: 1\nresources:\n" + pool + "name: a}": true,
		head + pool + "parent: aks, name: a}":        false,
	} {
		job, _ := exporttest.Export(t, blank, exporttest.Parse(t, file), options)
		if got := job.HasStandIn(job.Plan.Resources[0]); got != want {
			t.Errorf("HasStandIn is %t for:\n%s", got, file)
		}
		if got := job.RefNames(); !slices.Equal(got, []string{"prod", "id"}) {
			t.Errorf("the names in the expression are %v", got)
		}
	}
}
