// Command generate compiles a snapshot of Azure's VM sizes, regions and prices into the tables of package sizes.
//
//	go run ./forms/sizes/generate SNAPSHOT DATE forms/sizes/table
//
// SNAPSHOT is a folder with sizes.tsv, offers.tsv and regions.tsv, whose columns docs/sizes.md lists.
package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: generate SNAPSHOT DATE OUTPUT")
	}
	tables, err := compile(os.Args[1], os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range tables {
		if err := os.WriteFile(filepath.Join(os.Args[3], name), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// row holds one line of a snapshot's file by its headings.
type row map[string]string

func readRows(dir, name string) ([]row, error) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	records, err := reader.ReadAll()
	if err != nil || len(records) < 2 {
		return nil, fmt.Errorf("%s has no rows that can be read: %w", name, err)
	}
	var rows []row
	for _, record := range records[1:] {
		r := row{}
		for i, heading := range records[0] {
			r[heading] = record[i]
		}
		rows = append(rows, r)
	}
	return rows, nil
}

// compile returns the text of each table by its file name. table.go describes their layout.
func compile(dir, date string) (map[string]string, error) {
	sizes, errSizes := readRows(dir, "sizes.tsv")
	offers, errOffers := readRows(dir, "offers.tsv")
	regions, errRegions := readRows(dir, "regions.tsv")
	if err := cmp.Or(errSizes, errOffers, errRegions); err != nil {
		return nil, err
	}
	cells := map[string]map[string]string{}
	for _, offer := range offers {
		if cells[offer["region"]] == nil {
			cells[offer["region"]] = map[string]string{}
		}
		cells[offer["region"]][offer["size"]] = offerCell(offer)
	}
	return map[string]string{"sizes.tsv": sizeTable(date, sizes, cells), "regions.tsv": regionTable(regions, cells)}, nil
}

func offerCell(offer row) string {
	fields := []string{strings.ReplaceAll(offer["zones"], ",", "") + flag(offer["lowPriorityCapable"] == "false", "!")}
	for _, heading := range []string{"linuxUSD", "windowsUSD", "spotUSD"} {
		fields = append(fields, strings.TrimPrefix(offer[heading], "0"))
	}
	return strings.Join(fields, ",")
}

func flag(set bool, letter string) string {
	if set {
		return letter
	}
	return ""
}

func sizeTable(date string, sizes []row, cells map[string]map[string]string) string {
	regions := slices.Sorted(maps.Keys(cells))
	lines := []string{date + "\t" + strings.Join(regions, "\t")}
	slices.SortFunc(sizes, func(a, b row) int { return strings.Compare(strings.ToLower(a["name"]), strings.ToLower(b["name"])) })
	for _, size := range sizes {
		flags := flag(size["cpuArchitecture"] == "Arm64", "a") + flag(size["hyperVGenerations"] == "V1", "1") + flag(size["hyperVGenerations"] == "V2", "2") +
			flag(size["ephemeralOSDisk"] == "false", "e") + flag(size["encryptionAtHost"] == "false", "h")
		line := []string{strings.TrimPrefix(size["name"], "Standard_"), size["family"], size["vCPUs"], cmp.Or(size["usableVCPUs"], size["vCPUs"]), size["memoryGB"], size["gpus"], flags}
		for _, region := range regions {
			line = append(line, cells[region][size["name"]])
		}
		lines = append(lines, strings.Join(line, "\t"))
	}
	return strings.Join(lines, "\n") + "\n"
}

func regionTable(regions []row, offered map[string]map[string]string) string {
	lines := map[string]string{}
	// A region may be known only from its offers, or as the pair of another.
	for name := range offered {
		lines[name] = name + "\t\t\t"
	}
	for _, region := range regions {
		if pair := region["pair"]; pair != "" {
			lines[pair] = pair + "\t\t\t"
		}
	}
	for _, region := range regions {
		lines[region["name"]] = strings.Join([]string{region["name"], region["displayName"], region["geography"], region["zones"]}, "\t")
	}
	return strings.Join(slices.Sorted(maps.Values(lines)), "\n") + "\n"
}
