package main

import (
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"azwiz/forms/sizes"
	"azwiz/internal/shared"
)

func TestTheTablesAreUpToDate(t *testing.T) {
	tables, err := compile(shared.Path(t, "azure-sizes"), sizes.AsOf())
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range tables {
		if committed, _ := os.ReadFile(filepath.Join("..", "table", name)); string(committed) != text {
			t.Errorf("%s differs from the snapshot; run make generate", name)
		}
	}
}

func TestEveryOfferOfTheSnapshotReadsBack(t *testing.T) {
	offers, err := readRows(shared.Path(t, "azure-sizes"), "offers.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range offers {
		offer, listed := sizes.OfferOf(want["size"], want["region"])
		got := row{
			"region": offer.Region, "size": offer.Name, "zones": strings.Join(offer.Zones, ","), "lowPriorityCapable": strconv.FormatBool(!offer.DoubtfulSpot),
			"linuxUSD": price(offer.Linux), "windowsUSD": price(offer.Windows), "spotUSD": price(offer.Spot),
		}
		for _, heading := range []string{"linuxUSD", "windowsUSD", "spotUSD"} {
			number, _ := strconv.ParseFloat(want[heading], 64)
			want[heading] = price(number)
		}
		if !listed || !maps.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func price(hourly float64) string { return strconv.FormatFloat(hourly, 'f', -1, 64) }
