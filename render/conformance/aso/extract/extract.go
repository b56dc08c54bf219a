// Package extract reads the tables of render/aso/crd from Azure Service
// Operator's source. Only there do its types carry their enums and bounds.
package extract

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"azwiz/forms/schema"
	"azwiz/render/aso/crd"
)

const module = "github.com/Azure/azure-service-operator/v2"

// packages lists the operator's API packages that exports use, oldest first within a group.
var packages = []string{
	"authorization/v20220401",
	"cache/v20250401", "cache/v20250701",
	"containerservice/v1api20240901", "containerservice/v1api20250801", "containerservice/v20251002preview", "containerservice/v20260501",
	"insights/v1api20210501preview", "insights/v1api20240311",
	"managedidentity/v1api20230131",
	"monitor/v1api20230403",
	"network/v1api20240601", "network/v20250301",
	"operationalinsights/v20250701",
	"resources/v1api20200601",
}

// Tables returns the files of render/aso/crd/kinds by name: one for each built-in type that the operator has.
func Tables() (map[string][]byte, error) {
	listing, err := exec.Command("go", "mod", "download", "-json", module).Output()
	if err != nil {
		return nil, fmt.Errorf("finding the source of %s: %w", module, err)
	}
	var operator struct{ Dir, Version string }
	if err := json.Unmarshal(listing, &operator); err != nil {
		return nil, err
	}
	kinds := map[string]*crd.Kind{}
	for _, name := range packages {
		if err := addPackage(kinds, filepath.Join(operator.Dir, "api", name)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	tables := map[string][]byte{}
	for file, kind := range kinds {
		kind.Release = operator.Version
		if tables[file], err = marshal(*kind); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

func addPackage(kinds map[string]*crd.Kind, dir string) error {
	spec, err := readSource(dir)
	if err != nil {
		return err
	}
	arm, err := readSource(filepath.Join(dir, "arm"))
	if err != nil {
		return err
	}
	catalog := schema.NewCatalog(nil)
	for _, name := range slices.Sorted(maps.Keys(spec.types)) {
		if _, err := catalog.Lookup(spec.texts[name]); err != nil {
			continue
		}
		w := &walker{spec: spec, arm: arm}
		w.object("", name+"_Spec", name+"_Spec")
		if w.err != nil {
			return w.err
		}
		file := crd.FileName(spec.texts[name])
		if kinds[file] == nil {
			kinds[file] = &crd.Kind{Group: filepath.Base(filepath.Dir(dir)) + ".azure.com", Name: name}
		}
		addVersion(kinds[file], crd.Version{Name: filepath.Base(dir), API: spec.texts["APIVersion_Value"]}, w.fields)
	}
	return nil
}

// addVersion lets versions that agree on a field share its row.
func addVersion(kind *crd.Kind, version crd.Version, fields []crd.Field) {
	for _, field := range fields {
		i := slices.IndexFunc(kind.Fields, func(known crd.Field) bool {
			known.In = nil
			return reflect.DeepEqual(known, field)
		})
		if i < 0 {
			i, kind.Fields = len(kind.Fields), append(kind.Fields, field)
		}
		kind.Fields[i].In = append(kind.Fields[i].In, len(kind.Versions))
	}
	kind.Versions = append(kind.Versions, version)
}

// marshal writes one field on each line, so that a new release makes a readable diff.
func marshal(kind crd.Kind) ([]byte, error) {
	slices.SortStableFunc(kind.Fields, func(a, b crd.Field) int { return strings.Compare(a.Path, b.Path) })
	for i, field := range kind.Fields {
		if len(field.In) == len(kind.Versions) {
			kind.Fields[i].In = nil
		}
	}
	data, err := json.Marshal(kind)
	return append(bytes.ReplaceAll(data, []byte(`{"path":`), []byte("\n"+`{"path":`)), '\n'), err
}
