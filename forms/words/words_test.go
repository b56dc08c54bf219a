package words_test

import (
	"testing"

	"azwiz/forms/words"
)

func TestNearestPrefersTheNameThatWasCutShort(t *testing.T) {
	regions := []string{"westus", "westus2", "westeurope", "eastus", "eastasia", "japaneast"}
	for text, want := range map[string]string{
		"westeur": "westeurope",
		"westeu":  "westeurope",
		"westu":   "westus",
		"eastuss": "eastus",
		"westuss": "westus",
		"japan":   "",
	} {
		if got := words.Nearest(text, regions); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", text, got, want)
		}
	}
}
