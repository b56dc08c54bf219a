package sizes

import (
	_ "embed"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
)

// The table is text that is searched where it lies, so a command pays only for the lines that it reads.
//
// Its first line is the date and the regions. Every other line is one size, in the order of their
// lower-case names: the name without its prefix, the quota family, the vCPUs for quota, the usable
// vCPUs, the memory, the GPUs, the flags, and then a cell for each region. A cell is empty if the
// region does not list the size. Otherwise it is the zones, with a ! if Spot is doubtful, and the
// Linux, Windows and Spot prices, with commas between.
//
//go:embed table/sizes.tsv
var table string

// The flags of a size.
const (
	flagArm64              = "a"
	flagOnlyGeneration1    = "1"
	flagOnlyGeneration2    = "2"
	flagNoEphemeralDisk    = "e"
	flagNoEncryptionAtHost = "h"
)

// AsOf returns the day on which the table was true.
func AsOf() string { return table[:strings.IndexByte(table, '\t')] }

func splitTable() (header, lines string) {
	header, lines, _ = strings.Cut(table, "\n")
	return header, lines
}

// offerRegions returns the regions whose offers the table has, in the order of its cells.
var offerRegions = sync.OnceValue(func() []string {
	header, _ := splitTable()
	return strings.Split(header, "\t")[1:]
})

// linesFrom returns the table from the first size whose name, less its prefix, does not sort before a lower-case text.
func linesFrom(text string) string {
	_, lines := splitTable()
	lineAround := func(offset int) string { return lines[strings.LastIndexByte(lines[:offset], '\n')+1:] }
	return lines[sort.Search(len(lines), func(offset int) bool { return strings.ToLower(nameIn(lineAround(offset))) >= text }):]
}

// namesUnder returns the names of the sizes whose family starts with a letter.
func namesUnder(letter string) []string {
	var names []string
	for line := range strings.Lines(linesFrom(strings.ToLower(letter))) {
		if !strings.EqualFold(line[:1], letter) {
			break
		}
		names = append(names, Prefix+nameIn(line))
	}
	return names
}

func nameIn(line string) string {
	name, _, _ := strings.Cut(line, "\t")
	return name
}

// lineOf returns the line of a size, named in any letter case, or "".
func lineOf(name string) string {
	short, prefixed := strings.CutPrefix(strings.ToLower(name), strings.ToLower(Prefix))
	line, _, _ := strings.Cut(linesFrom(short), "\n")
	if !prefixed || !strings.EqualFold(nameIn(line), short) {
		return ""
	}
	return line
}

// readLine returns the size on a line, and the cells of its offers.
func readLine(line string) (s Size, cells string) {
	next := func() (field string) {
		field, line, _ = strings.Cut(line, "\t")
		return field
	}
	s, _ = parseName(Prefix + next())
	s.Listed, s.QuotaFamily = true, next()
	// A number that the snapshot lacks is 0.
	s.QuotaVCPUs, _ = strconv.Atoi(next())
	s.VCPUs, _ = strconv.Atoi(next())
	s.MemoryGB, _ = strconv.ParseFloat(next(), 64)
	s.GPUs, _ = strconv.Atoi(next())
	flags := next()
	s.Arm64, s.NoEncryptionAtHost = strings.Contains(flags, flagArm64), strings.Contains(flags, flagNoEncryptionAtHost)
	if strings.Contains(flags, flagOnlyGeneration1) {
		s.OnlyGeneration = 1
	} else if strings.Contains(flags, flagOnlyGeneration2) {
		s.OnlyGeneration = 2
	}
	s.NoEphemeralDisk = strings.Contains(flags, flagNoEphemeralDisk)
	s.LocalDisk = s.LocalDisk || !s.NoEphemeralDisk
	return s, line
}

// cellOf returns the cell for the region at an index of offerRegions.
func cellOf(cells string, index int) (cell string) {
	for range index + 1 {
		cell, cells, _ = strings.Cut(cells, "\t")
	}
	return cell
}

func readOffer(s Size, region, cell string) Offer {
	zones, prices, _ := strings.Cut(cell, ",")
	offer := Offer{Size: s, Region: region}
	zones, offer.DoubtfulSpot = strings.CutSuffix(zones, "!")
	offer.Zones = strings.Split(zones, "")
	for _, price := range []*float64{&offer.Linux, &offer.Windows, &offer.Spot} {
		var text string
		text, prices, _ = strings.Cut(prices, ",")
		if text != "" {
			*price, _ = strconv.ParseFloat(text, 64) // the generator's test reads back every one
		}
	}
	return offer
}

// entry is a size, with the cells of its offers if the table has it.
type entry struct {
	size  Size
	cells string
}

// entries holds the entry for each name so far, since every rule of every pool asks.
var entries sync.Map

func entryOf(name string) *entry {
	known, cached := entries.Load(name)
	if !cached {
		e := &entry{}
		if line := lineOf(name); line != "" {
			e.size, e.cells = readLine(line)
		} else {
			e.size, _ = parseName(name)
		}
		known, _ = entries.LoadOrStore(name, e)
	}
	return known.(*entry)
}

// Find returns the size with a name, in any letter case. For one that the table
// lacks it returns what the name tells, and false only if that is no name of a size.
func Find(name string) (Size, bool) {
	s := entryOf(name).size
	return s, s.Name != ""
}

// OfferOf returns how a region sells a size, if the table says that it does.
func OfferOf(name, region string) (Offer, bool) {
	index, e := slices.Index(offerRegions(), region), entryOf(name)
	if index < 0 || !e.size.Listed {
		return Offer{}, false
	}
	cell := cellOf(e.cells, index)
	return readOffer(e.size, region, cell), cell != ""
}

// In returns the sizes that a region lists, or else those of the StandInRegion.
// Callers share the offers, and must not change them.
func In(region string) Catalog {
	wanted := catalogKey{PricedIn(region), PricedIn(region) != region}
	read, _ := catalogs.LoadOrStore(wanted, sync.OnceValue(wanted.read))
	return read.(func() Catalog)()
}

// Only is In, with just the size of a name, if the region has that.
func Only(name, region string) Catalog {
	c := Catalog{Region: PricedIn(region), StandsIn: PricedIn(region) != region}
	if offer, listed := OfferOf(name, c.Region); listed || c.StandsIn && offer.Listed {
		c.Offers = []Offer{offer}
	}
	return c
}

// catalogs holds a function that returns the catalog for each catalogKey so far.
var catalogs sync.Map

type catalogKey struct {
	region   string
	standsIn bool
}

func (key catalogKey) read() Catalog {
	c := Catalog{Region: key.region, StandsIn: key.standsIn}
	index := slices.Index(offerRegions(), c.Region)
	_, lines := splitTable()
	c.Offers = make([]Offer, 0, strings.Count(lines, "\n"))
	for line := range strings.Lines(lines) {
		s, cells := readLine(line[:len(line)-1])
		// With no region of its own to go by, a size is listed even if it has no price.
		if cell := cellOf(cells, index); cell != "" || c.StandsIn {
			c.Offers = append(c.Offers, readOffer(s, c.Region, cell))
		}
	}
	return c
}
