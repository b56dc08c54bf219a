package tui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"azwiz/forms/files"
	"azwiz/forms/team"
	"azwiz/tui/session"
)

const privateKey = "-----BEGIN OPENSSH PRIVATE KEY-----\nc2VjcmV0c2VjcmV0\n-----END OPENSSH PRIVATE KEY-----\n"

func TestAMistakeShowsWhileTypingAndOneKeyFixesIt(t *testing.T) {
	launch(t, "node-pool", "spot").press("Batch").sees("✗ A pool cannot be called").
		press("ctrl+f").has("name", "batch").doesNotSee("✗")
}

func TestGoingBackWorksFromAnInvalidField(t *testing.T) {
	launch(t, "node-pool", "spot").named().press("enter", "many").sees("must be a number").
		press("shift+tab").sees("▌ VM size").press("Standard_E4ds_v5", "enter").
		has("properties.vmSize", "Standard_E4ds_v5").has("properties.maxCount", "many")
}

func TestEscapeDropsWhatWasTyped(t *testing.T) {
	launch(t, "node-pool", "spot").named().press("enter", "77", "esc").has("properties.maxCount", "10")
}

func TestUndoTakesBackAWholeEdit(t *testing.T) {
	launch(t, "node-pool", "spot").named().press("enter", "250", "up").has("properties.maxCount", "250").
		press("ctrl+z").has("properties.maxCount", "10").press("ctrl+y").has("properties.maxCount", "250")
}

func TestSearchKnowsEveryToolsNameForASetting(t *testing.T) {
	for _, name := range []string{"max_surge", "--max-surge", "maxSurge", "properties.upgradeSettings.maxSurge", "surge"} {
		launch(t, "node-pool", "general").find(name).sees("[Upgrades]").press("33%", "enter").has("properties.upgradeSettings.maxSurge", "33%")
	}
}

func TestAnAnswerThatNoLongerAppliesIsLeftOutVisiblyAndReturns(t *testing.T) {
	u := launch(t, "node-pool", "general").named().find("max_surge").press("33%", "enter")
	u.find("scaleSetPriority").press("S", "enter").has("properties.upgradeSettings", "")
	u.press("ctrl+r").sees("(33%) is left out")
	u.find("scaleSetPriority").press("delete").has("properties.upgradeSettings.maxSurge", "33%")
}

func TestOnlyWhatIsLeftOutIsStruckThrough(t *testing.T) {
	for _, row := range launch(t, "node-pool", "general").named().session.Form.Rows() {
		if row.LeftOut() {
			t.Errorf("%s is shown as left out", row.Key)
		}
	}
}

func TestAToggleHasThreeStates(t *testing.T) {
	const key = "properties.enableEncryptionAtHost"
	launch(t, "node-pool", "general").find("enableEncryptionAtHost").
		press("space").has(key, "true").press("space").has(key, "false").press("space").has(key, "")
}

func TestListsMapsAndListsOfObjects(t *testing.T) {
	u := launch(t, "node-pool", "general")
	u.find("nodeTaints").press("a=b:NoSchedule", "enter", "c=d:NoExecute", "enter").has("properties.nodeTaints", "['a=b:NoSchedule', 'c=d:NoExecute']")
	u.press("home", "delete").has("properties.nodeTaints", "['c=d:NoExecute']")
	u.find("nodeLabels").press("example.com/tier=010", "enter", "on=yes", "enter").has("properties.nodeLabels", `{example.com/tier: "010", "on": "yes"}`)
	u.find("availabilityZones").press("space", "space", "down", "down", "space", "enter").has("properties.availabilityZones", `["1", "3"]`)
	u.find("portStart").press("space", "space").sees("› #1").press("80", "enter", "81", "enter").
		has("properties.networkProfile.allowedHostPorts", "[{portStart: 80, portEnd: 81}]")
}

func TestSeveralItemsCanBeTypedOrPastedAtOnce(t *testing.T) {
	u := launch(t, "redis", "dev").find("tags").press("x=1,y=2", "enter").paste("a=1\r\nb=2\r\n").press("enter", "note=this, and that", "enter")
	u.has("tags", `{x: "1", "y": "2", a: "1", b: "2", note: 'this, and that'}`)
}

func TestSearchStaysInTheItemThatIsOpen(t *testing.T) {
	u := launch(t, "aks-cluster", "dev").find("agentPoolProfiles").press("space", "end", "enter", "work", "enter")
	u.find("nodeTaints").press("a=b:NoSchedule", "enter").
		has("properties.agentPoolProfiles[1].nodeTaints", "['a=b:NoSchedule']").has("properties.agentPoolProfiles[0].nodeTaints", "")
}

func TestAnItemLeftEmptyIsNotAdded(t *testing.T) {
	launch(t, "node-pool", "general").find("allowedHostPorts").press("space", "enter").sees("› #1").press("esc").has("properties.networkProfile", "")
}

func TestAPasswordMayStartWithAKeyThatIsACommand(t *testing.T) {
	for _, password := range []string{"/Hunter2", "]Hunter2", "?Hunter2"} {
		launch(t, "aks-cluster", "dev").find("adminPassword").press(password).doesNotSee("Hunter2").has("properties.windowsProfile.adminPassword", password)
	}
}

func TestAResourceIDCanBeTypedThoughItStartsWithASlash(t *testing.T) {
	const id = "/subscriptions/s/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/v/subnets/n"
	launch(t, "node-pool", "general").find("vnetSubnetID").press(id, "enter").has("properties.vnetSubnetID", id)
}

func TestAPreviewFieldSaysThatItMovesTheVersion(t *testing.T) {
	launch(t, "node-pool", "general").named().find("seccompDefault").sees("API").
		press("right", "ctrl+r").sees("now uses API version 2026-05-02-preview")
}

func TestPickingAClusterFillsInItsGroup(t *testing.T) {
	u := launch(t, "node-pool", "spot").press("batch", "enter", "space").sees(`\x1b]0;owned\a`).press("enter").has("parent", "aks-live")
	if group := u.session.Form.Workspace.Document().ResourceGroup; group != "rg-live" {
		t.Errorf("the resource group is %q", group)
	}
}

func TestWithSeveralSubscriptionsAPickerAsksWhichFirst(t *testing.T) {
	u := launch(t, "node-pool", "spot")
	u.cloud.severalSubscriptions = true
	u.press("batch", "enter", "space").sees("Choose a subscription").press("enter").sees("Production").
		press("enter", "space", "enter").has("parent", "aks-live")
}

func TestSignedOutAValueCanStillBeTypedInAPicker(t *testing.T) {
	u := launch(t, "node-pool", "spot")
	u.cloud.signedOut = true
	u.press("batch", "enter", "space").sees("not signed in").press("mine", "enter").has("parent", "mine")
}

func TestThePreviewFollowsTheTypingAndMarksTheLine(t *testing.T) {
	launch(t, "node-pool", "spot").named().press("enter", "ctrl+p", "42").sees("▌  max_count = 42")
}

func TestAPrivateKeyIsNeverShownOrKept(t *testing.T) {
	for _, key := range []string{privateKey, strings.ReplaceAll(privateKey, "\n", " ")} {
		u := launch(t, "node-pool", "spot").paste(key).sees("private key").doesNotSee("c2VjcmV0").has("name", "")
		u.press("esc", "/").paste(key).doesNotSee("c2VjcmV0")
	}
}

func TestASecretIsNeverShownOrDrafted(t *testing.T) {
	u := launch(t)
	u.keepDrafts()
	u.press("down", "enter", "enter", "enter").find("adminPassword").press("Hunter2-Hunter2!").doesNotSee("Hunter2")
	u.press("enter", "ctrl+p", "ctrl+r").doesNotSee("Hunter2").has("properties.windowsProfile.adminPassword", "Hunter2-Hunter2!")
	written, _ := filepath.Glob(filepath.Join(u.dir, "drafts", "*.json"))
	if len(written) != 1 {
		t.Fatalf("%d drafts", len(written))
	}
	if draft, _ := os.ReadFile(written[0]); strings.Contains(string(draft), "Hunter2") || !strings.Contains(string(draft), "ADMIN_PASSWORD") {
		t.Errorf("the draft is %s", draft)
	}
}

func TestErrorsBlockExportAndLeadToTheirField(t *testing.T) {
	launch(t, "node-pool", "spot").press("ctrl+r", "e").sees("Fix 3 errors").press("enter").sees("[Basics")
}

func TestAFailureLeadsBackToTheFieldWithEveryAnswerKept(t *testing.T) {
	u := launch(t, "node-pool", "spot").named()
	u.cloud.refuse = "properties.vmSize"
	u.press("ctrl+r", "c", "y").sees("Creation failed").press("enter").sees("▌ VM size", "Azure said: QuotaExceeded").has("name", "batch")
	if ending, err := u.end(nil); !ending.Failed || err != nil {
		t.Errorf("it ends with %+v, %v", ending, err)
	}
}

func TestNothingIsCreatedWithoutAYes(t *testing.T) {
	u := launch(t, "node-pool", "spot").named().press("ctrl+r", "c", "enter", "enter", "esc")
	if len(u.cloud.created) != 0 {
		t.Fatal("it was created")
	}
	u.press("c", "y").sees("Done", "| azwiz create")
	if len(u.cloud.created) != 1 {
		t.Fatal("it was not created")
	}
}

func TestAFileIsOverwrittenOnlyAfterAsking(t *testing.T) {
	u := launch(t, "node-pool", "spot").named()
	path := filepath.Join(u.dir, "main.tf")
	u.must(os.WriteFile(path, []byte("mine"), 0o644))
	u.press("ctrl+r", "e", "enter", "enter", path, "enter").sees("Overwrite").press("enter")
	if text, _ := os.ReadFile(path); string(text) != "mine" {
		t.Fatalf("it now holds %s", text)
	}
	u.press("enter", "y").sees("Done")
	if text, _ := os.ReadFile(path); !strings.Contains(string(text), `"Spot"`) {
		t.Fatalf("it now holds %s", text)
	}
}

const poolFile = `# Our pools
azwiz: 1
resourceGroup: rg
resources:
  - type: Microsoft.ContainerService/managedClusters/agentPools
    apiVersion: 2026-05-01
    parent: aks
    name: one
    properties:
      count: 3 # enough for now
      mode: User

  - type: Microsoft.ContainerService/managedClusters/agentPools
    apiVersion: 2026-05-01
    parent: aks
    name: two
    properties: {count: 1, mode: User}
`

func editing(t *testing.T) (*user, string) {
	u := launch(t)
	u.keepDrafts()
	path := filepath.Join(u.dir, "pools.yaml")
	u.must(os.WriteFile(path, []byte(poolFile), 0o644))
	file, err := files.Open(u.services.Team.Engine, path, nil)
	u.must(err)
	opened, err := u.services.Open(file)
	u.must(err)
	u.begin(u.services, session.Start{Session: opened})
	return u.press("enter"), path
}

func TestEditingChangesOnlyWhatWasChanged(t *testing.T) {
	u, path := editing(t)
	u.find("node_count").press("5", "ctrl+s").sees("Saved")
	u.press("esc", "down", "enter").find("node_count").press("2", "ctrl+s").sees("Saved")
	want := strings.NewReplacer("count: 3", "count: 5", "count: 1", "count: 2").Replace(poolFile)
	if text, _ := os.ReadFile(path); string(text) != want {
		t.Errorf("it now holds:\n%s", text)
	}
}

func TestComingBackToAResourceKeepsItsChanges(t *testing.T) {
	u, _ := editing(t)
	u.find("node_count").press("5", "enter", "esc", "enter").has("properties.count", "5")
}

func TestADraftStaysWithItsFileAfterARenameIsSaved(t *testing.T) {
	u, path := editing(t)
	u.press("esc", "down", "enter", "renamed", "ctrl+s").find("node_count").press("9", "ctrl+c")
	_, _ = u.end(nil)
	u.begin(u.services, session.Start{})
	u.press("enter", "ctrl+s").sees("Saved")
	if text, _ := os.ReadFile(path); string(text) != strings.NewReplacer("two", "renamed", "count: 1", "count: 9").Replace(poolFile) {
		t.Errorf("it now holds:\n%s", text)
	}
}

func TestCopyKeepsTheDraftSinceTheTerminalMayIgnoreIt(t *testing.T) {
	u := launch(t, "node-pool", "spot").named().press("ctrl+r", "y", "enter", "enter")
	if ending, err := u.end(nil); err != nil || !strings.Contains(ending.Report, "draft") {
		t.Errorf("it ends with %+v, %v", ending, err)
	}
}

func TestEditingNoticesAChangeMadeOutside(t *testing.T) {
	u, path := editing(t)
	u.must(os.WriteFile(path, []byte(poolFile+"# a colleague was here\n"), 0o644))
	u.find("node_count").press("5", "ctrl+s").sees("changed since").press("n")
	if text, _ := os.ReadFile(path); !strings.Contains(string(text), "colleague") {
		t.Errorf("it now holds:\n%s", text)
	}
}

func TestLeavingAnUnchangedFileIsNoCancellation(t *testing.T) {
	u, _ := editing(t)
	if _, err := u.press("ctrl+s", "ctrl+c").end(nil); err != nil {
		t.Error(err)
	}
}

func TestADraftResumesWhereItWasLeft(t *testing.T) {
	u := launch(t)
	u.keepDrafts()
	u.press("enter", "enter", "enter").named().find("max_surge").press("33%", "enter").find("scaleSetPriority").press("S", "enter", "up", "ctrl+c")
	if ending, err := u.end(nil); !errors.Is(err, session.ErrCancelled) || !strings.Contains(ending.Report, "draft") {
		t.Fatalf("it ends with %+v, %v", ending, err)
	}
	u.begin(u.services, session.Start{})
	u.sees("Resume", "batch on aks-demo").press("enter").sees("▌ Priority").has("properties.osDiskType", "Ephemeral")
	u.press("delete").has("properties.upgradeSettings.maxSurge", "33%")
}

func TestGoingBackHomeOffersTheDraftAndCanDiscardIt(t *testing.T) {
	u := launch(t)
	u.keepDrafts()
	u.press("enter", "enter", "enter").named().press("esc", "esc", "esc").sees("▌ Resume", "batch on aks-demo")
	u.press("enter").has("name", "batch").press("esc").sees("▌ Resume")
	u.press("delete", "y").doesNotSee("Resume")
}

func TestAnotherPresetKeepsTheAnswersGiven(t *testing.T) {
	launch(t).press("enter", "enter", "enter").named().press("delete", "esc", "down", "down", "enter").
		has("properties.scaleSetPriority", "Spot").has("name", "batch").has("properties.vmSize", "")
}

func TestPresetsStack(t *testing.T) {
	launch(t).press("enter", "enter", "down", "down", "space", "down", "enter").
		has("properties.scaleSetPriority", "Spot").has("properties.vmSize", "Standard_NC4as_T4_v3")
}

func TestASavedPresetComesFirstWithItsNotes(t *testing.T) {
	u := launch(t, "node-pool", "gpu").named()
	u.press("ctrl+r", "p", "ours", "enter", "Training", "enter", "down", "down", "enter", "Use the ML cluster", "enter", "home", "enter").sees("Saved the preset")
	u.begin(u.services, session.Start{})
	u.press("enter", "enter").sees("▌   ours", "(team) Training").press("enter", "down").sees("Team note: Use the ML cluster")
	u.has("name", "").has("parent", "aks-demo").has("properties.maxCount", "2")
}

func TestKeysTypedDuringAReadAreNotLost(t *testing.T) {
	u := launch(t).press("enter")
	_, reading := u.Update(tea.KeyPressMsg{Code: tea.KeyEnter})
	u.press("down", "down", "enter", "batch")
	u.run(reading)
	u.has("name", "batch").has("properties.scaleSetPriority", "Spot")
}

func TestPresetsAreFoundByTypingAndTheFormNamesThem(t *testing.T) {
	launch(t).press("enter", "enter", "gpu", "space", "spot", "enter").sees("Start: gpu + spot")
}

func TestGoingBackToThePresetsAfterAnExportKeepsTheAnswers(t *testing.T) {
	u := launch(t).press("enter", "enter", "spot", "enter").named().press("ctrl+r", "e", "enter", "enter")
	u.paste(filepath.Join(u.dir, "batch.tf")).press("enter").sees("Done").press("esc", "esc", "esc", "enter").has("name", "batch")
}

func TestEnterGoesOnAfterATypedChoiceAndAfterAnItem(t *testing.T) {
	launch(t, "redis", "sessions").press("down", "down", "down", "down", "down", "12", "enter").sees("▌ Who connects")
	launch(t, "node-pool", "general").find("nodeLabels").press("a=b", "enter", "enter").sees("▌ Node taints")
}

func TestAPasteAtAnEmptyListOfObjectsStartsItsFirstItem(t *testing.T) {
	launch(t, "arc-cluster", "none").find("SSH public keys").paste("ssh-rsa AAAA").press("enter").has("instance:properties.linuxProfile.ssh.publicKeys[0].keyData", "ssh-rsa AAAA")
}

func TestTheFixReachesAMistakeThatWasLeftBehind(t *testing.T) {
	launch(t, "node-pool", "spot").press("Batch", "enter", "ctrl+f").has("name", "batch")
}

func TestATagThatTheTeamRequiresIsAskedByItsName(t *testing.T) {
	u := launch(t)
	u.must(os.MkdirAll(filepath.Join(u.dir, team.Folder), 0o755))
	u.must(os.WriteFile(filepath.Join(u.dir, team.Folder, "config.yaml"), []byte("requiredTags: [owner]\n"), 0o644))
	var err error
	u.services.Team, err = u.services.Team.For(filepath.Join(u.dir, "new.yaml"))
	u.must(err)
	u.press("redis", "enter", "enter", "dev", "enter").sees("Tag owner").press("end", "data", "enter").has("tags", "{owner: data}")
}
