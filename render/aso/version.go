package aso

import (
	"cmp"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/render/aso/crd"
	"azwiz/render/internal/emit"
)

// settings writes a resource's body in the first version that can say all of it.
// If none can, the error is about the version nearest to the file's.
func (w *writer) settings(r *plan.Resource) (crd.Version, *yaml.Node, error) {
	kind := w.objects[r].kind
	var refusal error
	for _, version := range preferredVersions(kind, r.Model.Version) {
		s := &spec{writer: w, kind: kind, version: version}
		settings := mapping()
		s.checkName(r)
		s.members(settings, r.Root(), "", emit.Body(r))
		if s.err != nil {
			refusal = cmp.Or(refusal, s.err)
			continue
		}
		if api := kind.Versions[version].API; api != r.Model.Version {
			w.notes.On(r, fmt.Sprintf("The operator will call API version %s, not %s. It has every setting that is set, but Azure's defaults for the rest may differ.", api, r.Model.Version))
		}
		return kind.Versions[version], settings, nil
	}
	return crd.Version{}, nil, refusal
}

// preferredVersions returns indices of kind's versions: the wanted API version,
// then the newer ones and then the older, each nearest first. A stable version
// never gives way to a preview.
func preferredVersions(kind *crd.Kind, wanted string) []int {
	var newer, older []int
	for i, version := range kind.Versions {
		switch {
		case schema.IsPreview(version.API) && !schema.IsPreview(wanted):
		case schema.CompareVersions(version.API, wanted) >= 0:
			newer = append(newer, i)
		default:
			older = slices.Insert(older, 0, i)
		}
	}
	return append(newer, older...)
}
