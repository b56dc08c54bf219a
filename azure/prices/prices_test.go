package prices

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"azwiz/azure"
	"azwiz/azure/azuretest"
	"azwiz/azure/sandbox"
)

const route = "GET " + sandbox.PricesPath

func estimate(t *testing.T, s *azuretest.Server, cache azure.Cache, recipe, settings string) (Estimate, error) {
	return Sources{Live: NewClient(s.URL, s.Options().Transport, cache), ARM: s.Client()}.Estimate(t.Context(), Items(azuretest.Plan(t, recipe, settings).Resources))
}

func rowJSON(product, sku, kind string, price float64) string {
	size := "Standard_D4s_v5"
	if strings.Contains(product, "Redis") {
		size = "Azure_Managed_Redis_Balanced_" + sku
	}
	return fmt.Sprintf(`{"productName":%q,"skuName":%q,"meterName":%[2]q,"type":%q,"retailPrice":%g,"armSkuName":%q,"unitOfMeasure":"1 Hour"}`, product, sku, kind, price, size)
}

func TestEstimatesPickTheRightRow(t *testing.T) {
	const series, paid, size = "Virtual Machines Dsv5 Series", "Consumption", "properties.vmSize=Standard_D4s_v5; "
	s := azuretest.NewServer(t)
	s.On("GET /second", azuretest.Always, azuretest.Reply(200, `{"NextPageLink":null,"Items":[`+strings.Join([]string{
		rowJSON(series, "D4s v5 Spot", paid, 0.1), rowJSON(series+" Windows", "D4s v5", paid, 2), rowJSON(series+" Windows", "D4s v5 Spot", paid, 0.2),
		rowJSON(series, "D4s v5 Low Priority", paid, 99), rowJSON(series, "D4s v5", "Reservation", 99), rowJSON(series+" Windows", "D4s v5", "DevTestConsumption", 99),
		rowJSON("Dsv5 Series Cloud Services", "D4s v5", paid, 99), rowJSON(series, "D4s v5", paid, 0),
		rowJSON("Azure Redis Cache Basic", "B1", paid, 99), rowJSON("Azure Managed Redis - Balanced", "B1", paid, 0.5),
	}, ",")+`]}`))
	s.On(route, azuretest.Always, azuretest.Reply(200, `{"NextPageLink":"`+s.URL+`/second","Items":[`+rowJSON(series, "D4s v5", paid, 1)+`]}`))
	for _, c := range []struct{ recipe, settings, want string }{
		{"node-pool", size, "≈ $730 / month"},
		{"node-pool", size + "properties.count=3", "≈ $2,190 / month"},
		{"node-pool", size + "properties.osType=Windows", "≈ $1,460 / month"},
		{"node-pool", size + "properties.osType=Windows; properties.scaleSetPriority=Spot", "≈ $146 / month"},
		{"node-pool", size + "properties.scaleSetPriority=Spot; properties.enableAutoScaling=true; properties.minCount=0; properties.maxCount=10", "≈ $0–730 / month"},
		{"aks-cluster", "properties.agentPoolProfiles=[{name: a, vmSize: Standard_D4s_v5, count: 1}, {name: b, vmSize: Standard_D4s_v5, count: 2}]", "≈ $2,190 / month"},
		{"redis dev", "sku.name=Balanced_B1; properties.highAvailability=Enabled", "≈ $730 / month"},
		{"redis dev", "sku.name=Balanced_B1; properties.highAvailability=Disabled", "≈ $365 / month"},
	} {
		if got, err := estimate(t, s, "", c.recipe, c.settings); err != nil || got.String() != c.want {
			t.Errorf("%s: got %s and %v, want %s", c.settings, got, err, c.want)
		}
	}
}

func TestThereIsNoEstimateWithoutEveryPrice(t *testing.T) {
	s := azuretest.NewServer(t)
	for _, settings := range []string{"", "properties.vmSize=Standard_X1", "properties.vmSize=Standard_D4s_v5; properties.enableAutoScaling=true"} {
		if got, err := estimate(t, s, "", "node-pool", settings); err == nil {
			t.Errorf("%q: got %s", settings, got)
		}
	}
	other := azuretest.NewBystander(t).URL
	for _, reply := range []http.HandlerFunc{azuretest.Reply(500, ""), azuretest.Reply(200, "<html>"), azuretest.Reply(302, "", "Location", other), azuretest.Reply(200, `{"NextPageLink":"`+other+`"}`)} {
		s.On(route, 1, reply)
		if got, err := estimate(t, s, "", "redis dev", ""); err == nil {
			t.Errorf("got %s", got)
		}
	}
}

func TestPricesAreAskedOnceWithoutATokenAndInAzuresSpelling(t *testing.T) {
	s, cache := azuretest.NewServer(t), azure.Cache(t.TempDir())
	var filters []string
	s.On(route, azuretest.Always, func(w http.ResponseWriter, r *http.Request) {
		filters = append(filters, r.Header.Get("Authorization")+r.URL.Query().Get("$filter"))
		s.ServeHTTP(w, r)
	})
	for range 2 {
		_, err := estimate(t, s, cache, "aks-cluster", "location=West Europe; properties.agentPoolProfiles=[{name: a, vmSize: Standard_D4s_v5}]")
		azuretest.Must(t, err)
	}
	const want = "serviceName eq 'Virtual Machines' and armRegionName eq 'westeurope' and armSkuName eq 'Standard_D4s_v5' and priceType eq 'Consumption'"
	if len(filters) != 1 || filters[0] != want {
		t.Errorf("got %q", filters)
	}
}

func TestASizeIsPricedInAnyLetterCase(t *testing.T) {
	if got, err := estimate(t, azuretest.NewServer(t), "", "node-pool", "properties.vmSize=standard_d4s_v5"); err != nil || got.String() != "≈ $168 / month" {
		t.Errorf("got %s and %v", got, err)
	}
}

func TestWithNoHostToAskTheTableGivesThePrice(t *testing.T) {
	const pool = "properties.agentPoolProfiles=[{name: a, vmSize: Standard_D4s_v5, count: 1}]; location="
	for _, c := range []struct{ recipe, settings, want string }{
		{"aks-cluster", pool + "westeurope", "≈ $168 / month, at the list prices of 2026-08-01"},
		{"aks-cluster", pool + "belgiumcentral", "≈ $140 / month in eastus, at the list prices of 2026-08-01"},
		{"node-pool", "properties.vmSize=Standard_D4s_v5", "≈ $140 / month in eastus, at the list prices of 2026-08-01"},
		{"aks-cluster", pool + "usgovvirginia", ""},
		{"redis dev", "", ""},
	} {
		got, err := Sources{}.Estimate(t.Context(), Items(azuretest.Plan(t, c.recipe, c.settings).Resources))
		if (err != nil) != (c.want == "") || err == nil && got.WithSource() != c.want {
			t.Errorf("%s %s: got %s and %v", c.recipe, c.settings, got.WithSource(), err)
		}
	}
	both := Items(slices.Concat(azuretest.Plan(t, "aks-cluster", pool+"westeurope").Resources, azuretest.Plan(t, "redis dev", "").Resources))
	if got, err := (Sources{}).Estimate(t.Context(), both); err != nil || got.String() != "≈ $168 / month + Redis" {
		t.Errorf("got %s and %v", got, err)
	}
}
