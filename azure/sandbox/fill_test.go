package sandbox

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestFillAddsWhatAzureWouldAndKeepsWhatWasSent(t *testing.T) {
	const (
		clusters = inGroup + "Microsoft.ContainerService/managedClusters/"
		pool     = clusters + "aks-demo/agentPools/new"
	)
	for name, c := range map[string]struct{ put, properties, get, path, want string }{
		"the Spot taint comes last": {pool, `{"scaleSetPriority":"Spot","nodeTaints":["a=b:NoSchedule"]}`, pool, "properties.nodeTaints",
			`["a=b:NoSchedule","kubernetes.azure.com/scalesetpriority=spot:NoSchedule"]`},
		"inside an object that was sent": {pool, `{"upgradeSettings":{"maxSurge":"2"}}`, pool, "properties.upgradeSettings", `{"maxSurge":"2","maxUnavailable":"0"}`},
		"a GPU driver":                   {pool, `{"vmSize":"Standard_NC4as_T4_v3"}`, pool, "properties.gpuProfile.driver", `"Install"`},
		"a disk that fits the size":      {pool, `{"vmSize":"Standard_D4ds_v5"}`, pool, "properties.osDiskType", `"Ephemeral"`},
		"the autoscaler's first count":   {pool, `{"minCount":0}`, pool, "properties.count", `0`},
		"an inline pool is a resource": {clusters + "new", `{"agentPoolProfiles":[7,{"name":"first","mode":"System"}]}`,
			clusters + "new/agentPools/first", "properties.mode", `"System"`},
	} {
		t.Run(name, func(t *testing.T) {
			s := New()
			s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPut, c.put+"?api-version=2026-05-01", strings.NewReader(`{"properties":`+c.properties+`}`)))
			if got := s.Resource(c.get).At(c.path); got == nil || string(got.JSON()) != c.want {
				t.Errorf("got %v, want %s", got, c.want)
			}
		})
	}
}
