package tui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// placeOf returns where a text first stands on the screen.
func (u *user) placeOf(text string) tea.Mouse {
	u.Helper()
	for y, line := range strings.Split(u.sees(text).screen(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return tea.Mouse{X: ansi.StringWidth(before), Y: y, Button: tea.MouseLeft}
		}
	}
	return tea.Mouse{}
}

func (u *user) clicks(texts ...string) *user {
	u.Helper()
	for _, text := range texts {
		u.send(tea.MouseClickMsg(u.placeOf(text)))
	}
	return u
}

func (u *user) scrollsOver(text string, turns int) *user {
	u.Helper()
	at := u.placeOf(text)
	at.Button = tea.MouseWheelDown
	for range turns {
		u.send(tea.MouseWheelMsg(at))
	}
	return u
}

func (u *user) wide() *user {
	u.send(tea.WindowSizeMsg{Width: 140, Height: 40})
	return u
}

func TestTheMouseLeadsFromHomeToAnAnswerAndOnToExport(t *testing.T) {
	u := launch(t).clicks("Node pool").press("enter").clicks("general").named()
	u.clicks("Size", "  Priority", "○ Spot").has("properties.scaleSetPriority", "Spot")
	u.clicks("Start").press("ctrl+r").clicks("Export (e)").sees("Export as")
}

func TestAClickElsewhereAcceptsWhatWasTyped(t *testing.T) {
	launch(t, "node-pool", "spot").press("batch").clicks("Resource group").has("name", "batch").sees("▌ Resource group")
}

func TestAClickBesideAPickerClosesIt(t *testing.T) {
	u := launch(t, "node-pool", "spot").named().press("space").sees("$/month")
	u.clicks("azwiz").doesNotSee("$/month").has("properties.vmSize", "Standard_D4ds_v5")
}

func TestTheWheelScrollsThePaneThatItIsOver(t *testing.T) {
	u := launch(t, "aks-cluster", "production").wide().press("shop", "enter", "rg", "enter", "enter", "westeurope", "enter")
	row := u.form.here().key
	u.scrollsOver("temporary_name_for_rotation", 4).doesNotSee("systemtmp")
	if u.form.here().key != row {
		t.Errorf("the cursor has moved to %s", u.form.here().key)
	}
	u.scrollsOver("Region", 1)
	if u.form.here().key == row {
		t.Error("over the rows, the cursor stays")
	}
}

func TestAClickInThePaneOfResourcesGoesToOne(t *testing.T) {
	u, _ := opening(t, clusterAndPools, 0o644)
	u.wide().press("enter").clicks("web").sees("web on aks").has("properties.count", "2")
}

func TestAClickOnTheFooterOrOnAnArrowOfTheTabsDoesWhatItSays(t *testing.T) {
	launch(t, "node-pool", "spot").named().clicks("ctrl+r review").sees("[Review]")
	launch(t, "aks-cluster", "platform").doesNotSee("Review\n").clicks("›").sees("‹")
}
