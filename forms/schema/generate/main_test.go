package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"azwiz/forms/schema"
	"azwiz/internal/shared"
)

func committed(t *testing.T, provider string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "catalog", strings.ToLower(provider)+schema.BundleSuffix))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheCatalogIsUpToDate(t *testing.T) {
	dir := shared.Path(t, "azure-types")
	for provider, types := range wanted {
		if bundle, err := compile(dir, provider, types); err != nil || !bytes.Equal(bundle, committed(t, provider)) {
			t.Errorf("%s differs from the type data (%v); run make generate", provider, err)
		}
	}
	if files, _ := os.ReadDir(filepath.Join("..", "catalog")); len(files) != len(wanted) {
		t.Errorf("the catalog has %d files for %d providers", len(files), len(wanted))
	}
}

func TestTheCatalogHoldsNoDescriptions(t *testing.T) {
	catalog, seen := schema.NewCatalog(nil), map[*schema.Type]bool{nil: true}
	var walk func(*schema.Type)
	walk = func(typ *schema.Type) {
		if seen[typ] {
			return
		}
		seen[typ] = true
		walk(typ.Element)
		for _, variant := range typ.Variants {
			walk(variant)
		}
		for _, p := range typ.Properties {
			walk(p.Type)
			if p.Description != "" {
				t.Errorf("%s.%s has a description", typ.Name, p.Name)
			}
		}
	}
	for provider, types := range wanted {
		for _, name := range types {
			found, err := catalog.Lookup(provider + "/" + name)
			if err != nil {
				t.Fatal(err)
			}
			for _, version := range found.Versions {
				body, err := found.Body(version)
				if err != nil {
					t.Fatal(err)
				}
				walk(body)
			}
		}
	}
}
