package tui

import (
	"strings"
	"testing"
)

func poolsOfACluster(t *testing.T) *user {
	return launch(t, "aks-cluster", "production").press("shop", "enter", "rg", "enter", "enter", "westeurope", "enter").find("agentPoolProfiles").press("space")
}

func TestPoolsAreATableWhoseRowsCanBeDuplicated(t *testing.T) {
	const pools = "properties.agentPoolProfiles"
	u := poolsOfACluster(t).sees("Pool name  Pool mode", "system     System", "apps       User")
	u.press("down", "+").sees("copy of apps").press("jobs", "enter", "esc").sees("jobs       User")
	original := u.session.Form.At(pools + "[1]").Ordered().String()
	if copied := u.session.Form.At(pools + "[2]").Ordered().String(); copied != strings.Replace(original, "apps", "jobs", 1) || !strings.Contains(copied, "availabilityZones") {
		t.Errorf("the copy of %s is %s", original, copied)
	}
}

func TestHelpNamesTheDefaultPoolOnlyForTheFirst(t *testing.T) {
	poolsOfACluster(t).wide().press("space").find("maxCount").sees("default_node_pool.max_count")
	poolsOfACluster(t).wide().press("down", "space").find("maxCount").sees("Terraform max_count").doesNotSee("default_node_pool.max_count")
}

func TestTheCodeMarksTheLineOfThePoolThatIsOpen(t *testing.T) {
	u := poolsOfACluster(t).press("down", "space").find("maxCount").press("5", "enter", "up", "ctrl+p").sees("▌  max_count = 5")
	above := u.form.preview.lines[:u.form.preview.marked]
	if owner := lineOfOwner(above, u.session.Form.At("properties.agentPoolProfiles[1].name")); owner == 0 {
		t.Errorf("it marks the system pool, which has the same value:\n%s", u.screen())
	}
}
