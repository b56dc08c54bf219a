package dated

import (
	"path"
	"testing"
)

func TestEveryPatternOfTheTableIsWellFormed(t *testing.T) {
	for _, r := range retirements {
		if _, err := path.Match(r.Values, ""); err != nil {
			t.Errorf("%s: %q: %v", r.Path, r.Values, err)
		}
	}
}

func TestARetirementCoversWholeValuesInAnyLetterCase(t *testing.T) {
	for _, c := range []struct {
		resourceType, path, value string
		retired                   bool
	}{
		{aks, "osSKU", "mariner", true},
		{aks, "osSKU", "CBLMariner", true},
		{aks, "osSKU", "Mariner2", false},
		{aks, "istio.revisions", "asm-1-9", true},
		{aks, "istio.revisions", "asm-1-27", true},
		{aks, "istio.revisions", "asm-1-30", false},
		{aks, APIVersion, "2019-08-01-preview", true},
		{aks, APIVersion, "2024-09-02-preview", true},
		{aks, APIVersion, "2024-10-02-preview", false},
		{aks, APIVersion, "2023-01-01", false},
		{redis, APIVersion, "2025-05-01-preview", true},
		{redis, APIVersion, "2025-07-01", false},
		{redis, "sku.name", "EnterpriseFlash_F300", true},
		{redis, "sku.name", "Balanced_B10", false},
		{redis, "minimumTlsVersion", "1.1", true},
		{redis, "minimumTlsVersion", "1.2", false},
	} {
		retired := false
		for _, r := range Retirements(c.resourceType, c.path) {
			retired = retired || r.Covers(c.value)
		}
		if retired != c.retired {
			t.Errorf("%s %s: retired is %v", c.path, c.value, retired)
		}
	}
}
