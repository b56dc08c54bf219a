package cmd

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"azwiz/azure"
	"azwiz/azure/lookup"
	"azwiz/forms/document"
	"azwiz/forms/sizes"
	"azwiz/internal/cloud"
	"azwiz/internal/printable"
)

type sizesOptions struct {
	*app
	region string
	sizes.Purchase
	json, live bool
}

func newSizesCommand(a *app) *cobra.Command {
	o := sizesOptions{app: a}
	c := &cobra.Command{
		Use:   "sizes [WORDS...]",
		Short: "List the VM sizes that fit, the cheapest first",
		Long: `List VM sizes with their zones and list prices, from a built-in table. The words are
what the wizard's picker takes: amounts, each meaning at least that much, and ssd, gpu,
arm, amd, intel, a GPU's model, or the start of a name.`,
		Example: `  azwiz sizes 8 cores 64 GB ssd -l westeurope
  azwiz sizes a100 --spot
  azwiz sizes D4 v5 --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(c *cobra.Command, words []string) error { return o.run(c.Context(), strings.Join(words, " ")) },
	}
	c.Flags().StringVarP(&o.region, "location", "l", "", "the `region`; without it, prices are those of "+sizes.StandInRegion)
	c.Flags().BoolVar(&o.Spot, "spot", false, "price Spot machines")
	c.Flags().BoolVar(&o.Windows, "windows", false, "price Windows machines")
	c.Flags().BoolVar(&o.live, "live", false, "ask the subscription, which adds its quota")
	c.Flags().BoolVar(&o.json, "json", false, "print the sizes as JSON")
	complete(c, "location", regionNames)
	return c
}

func (o *sizesOptions) run(ctx context.Context, description string) error {
	o.region = document.RegionName(o.region)
	catalog, err := o.catalog(ctx)
	if err != nil {
		return err
	}
	list := catalog.Matching(description).For(sizes.Use{Purchase: o.Purchase})
	// A retired size is shown only to someone who asks for nothing else.
	if current := slices.DeleteFunc(slices.Clone(list.Rows), sizes.Row.Retired); len(current) > 0 {
		list.Rows = current
	}
	if o.json {
		return o.printJSON(list)
	}
	if len(list.Rows) == 0 {
		o.note("No size has all of that.")
	} else if err := o.printTable(list); err != nil {
		return err
	}
	o.note("%s", list.Source())
	return nil
}

func (o *sizesOptions) catalog(ctx context.Context) (sizes.Catalog, error) {
	if o.live || o.sandbox {
		connected, err := o.cloud()
		if err != nil {
			return sizes.Catalog{}, err
		}
		catalog, err := connected.Finder.Sizes(ctx, lookup.SizeQuery{Place: azure.Place{Region: cmp.Or(o.region, sizes.StandInRegion)}, Purchase: o.Purchase})
		if err == nil && len(catalog.Offers) == 0 {
			err = errors.New("the subscription lists no sizes in " + catalog.Region)
		}
		return catalog, cloud.Refused(err)
	}
	if _, known := sizes.FindRegion(o.region); !known && o.region != "" && !sizes.InOtherCloud(o.region) {
		if doubt := sizes.JudgeRegion(o.region); doubt.Mistake {
			return sizes.Catalog{}, fmt.Errorf("--location: Azure has no region %q; did you mean %s?", o.region, cmp.Or(doubt.Meant, "one such as westeurope"))
		}
	}
	return sizes.In(o.region), nil
}

func (o *sizesOptions) printTable(list sizes.List) error {
	out, columns, width := bufio.NewWriterSize(o.out, 1<<16), list.Columns(), 0
	for _, row := range list.Rows {
		width = max(width, len(row.Name))
	}
	fmt.Fprintf(out, "%-*s%s\n", width, "Size", sizes.Heading(columns))
	for _, row := range list.Rows {
		line := row.Name + strings.Repeat(" ", width-len(row.Name)) + row.Line(columns)
		if row.Unavailable != "" {
			line += "  " + row.Unavailable
		}
		fmt.Fprintln(out, printable.Text(line))
	}
	return out.Flush()
}

// listedSize is one size in the JSON. What is not known is left out.
type listedSize struct {
	Name             string   `json:"name"`
	VCPUs            int      `json:"vCPUs"`
	MemoryGB         float64  `json:"memoryGB"`
	GPUs             *int     `json:"gpus"`
	GPUModel         string   `json:"gpuModel,omitempty"`
	Zones            []string `json:"zones"`
	HourlyUSD        float64  `json:"hourlyUSD,omitempty"`
	Arm64            bool     `json:"arm64"`
	LocalDisk        bool     `json:"localDisk"`
	LocalDiskGB      int      `json:"localDiskGB,omitempty"`
	EphemeralOSDisk  bool     `json:"ephemeralOSDisk"`
	EncryptionAtHost bool     `json:"encryptionAtHost"`
	QuotaFamily      string   `json:"quotaFamily"`
	QuotaVCPUs       int      `json:"quotaVCPUs"`
	QuotaLeft        *int     `json:"quotaLeft,omitempty"`
	Unavailable      string   `json:"unavailable,omitempty"`
}

func (o *sizesOptions) printJSON(list sizes.List) error {
	result := struct {
		AsOf    string       `json:"asOf"`
		Region  string       `json:"region"`
		Live    bool         `json:"live,omitempty"`
		Sandbox bool         `json:"sandbox,omitempty"`
		Sizes   []listedSize `json:"sizes"`
	}{sizes.AsOf(), list.Region, list.Live, o.sandbox, make([]listedSize, len(list.Rows))}
	for i, r := range list.Rows {
		result.Sizes[i] = listedSize{
			Name: r.Name, VCPUs: r.VCPUs, MemoryGB: r.MemoryGB, GPUModel: r.GPU, Zones: append([]string{}, r.Zones...), HourlyUSD: r.Hourly, Arm64: r.Arm64,
			LocalDisk: r.LocalDisk, LocalDiskGB: r.LocalGB, EphemeralOSDisk: !r.NoEphemeralDisk, EncryptionAtHost: !r.NoEncryptionAtHost,
			QuotaFamily: r.QuotaFamily, QuotaVCPUs: r.QuotaVCPUs, Unavailable: r.Unavailable,
		}
		if r.GPUs > 0 || r.GPU == "" {
			result.Sizes[i].GPUs = &r.GPUs
		}
		if r.HasQuota {
			result.Sizes[i].QuotaLeft = &r.QuotaLeft
		}
	}
	return json.NewEncoder(o.out).Encode(result)
}
