package tui

import (
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"azwiz/forms/kinds"
)

var walkKeys = strings.Fields(`enter enter enter enter down down down down up up tab shift+tab left right right space space space
	esc esc backspace delete home end pgup pgdown ] ] [ / ? ctrl+r ctrl+p ctrl+n ctrl+z ctrl+y ctrl+f ctrl+t ctrl+s ctrl+o ctrl+u ctrl+l +
	a c e n o v p s y 1 3 0 = : . - { " 界 é`)

var walkPastes = []string{"\x1b[2J\x07\u009b", "two\nlines", "{ref: nowhere}", "[1, {a: b}]", "日本語🙂", privateKey, strings.Repeat("long ", 80)}

var hyperlink = regexp.MustCompile("\x1b]8;;(https://[!-~]+)?\a")

var walkSizes = [][2]int{{80, 24}, {80, 24}, {140, 40}, {72, 15}, {60, 20}, {40, 12}, {24, 9}, {10, 3}}

func TestARandomWalkNeverPanicsOverdrawsOrGetsStuck(t *testing.T) {
	const keys = 3000
	for seed, kind := range kinds.All() {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			u := launch(t, kind.Name, kind.Presets[0].Name)
			for step := range keys {
				switch chance := random.IntN(200); {
				case chance == 0:
					size := walkSizes[random.IntN(len(walkSizes))]
					u.send(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
				case chance < 4:
					u.paste(walkPastes[random.IntN(len(walkPastes))])
				case chance < 16:
					u.clickOrScroll(random)
				default:
					u.pressInTempDir(walkKeys[random.IntN(len(walkKeys))], step)
				}
				u.staysInTheWindow(step)
				if step%500 == 499 {
					u.canReachReviewAndQuit(step)
				}
			}
		})
	}
}

// pressInTempDir presses a key, but lets no random path be written to.
func (u *user) pressInTempDir(key string, step int) {
	if asked, asking := u.top().(*prompt); asking && key == "enter" && !strings.HasPrefix(asked.title, "Name") {
		asked.box.text = filepath.Join(u.dir, strconv.Itoa(step%3))
	}
	u.send(keysOf(key)[0])
}

// The walks above start in a form. This one also goes through the screens before it, with drafts on.
func TestARandomWalkFromHomeNeverPanicsOrOverdraws(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	u := launch(t)
	u.keepDrafts()
	for step := range 3000 {
		key := walkKeys[random.IntN(len(walkKeys))]
		if step%50 > 44 {
			key = "esc"
		}
		u.pressInTempDir(key, step)
		u.staysInTheWindow(step)
	}
}

func (u *user) staysInTheWindow(step int) {
	lines := strings.Split(u.View().Content, "\n")
	// Drawing changes nothing, so a second drawing is the same.
	if step%10 == 0 && u.View().Content != strings.Join(lines, "\n") {
		u.Fatalf("step %d: drawn again, it is another screen:\n%s", step, u.screen())
	}
	if len(lines) > u.height {
		u.Fatalf("step %d: %d lines in a window of %d:\n%s", step, len(lines), u.height, u.screen())
	}
	for _, line := range lines {
		line = hyperlink.ReplaceAllString(line, "")
		raw := strings.Contains(line, "\x1b[2J") || strings.ContainsFunc(line, func(r rune) bool { return r != '\x1b' && unicode.IsControl(r) })
		if raw || ansi.StringWidth(line) > u.width || strings.Contains(line, "c2VjcmV0") {
			u.Fatalf("step %d: in a window %d wide it draws %q", step, u.width, line)
		}
	}
}

func (u *user) canReachReviewAndQuit(step int) {
	for range len(u.stack) + 1 {
		u.press("esc")
	}
	form, isForm := u.press("ctrl+r").top().(*formScreen)
	u.quit = false
	u.press("ctrl+c")
	if !isForm || form.tab != tabReview || !u.quit {
		u.Fatalf("step %d: stuck at\n%s", step, u.screen())
	}
}

// clickOrScroll spares the footer, whose Enter could write to a random path.
func (u *user) clickOrScroll(random *rand.Rand) {
	at := tea.Mouse{X: random.IntN(u.width), Y: random.IntN(u.height - 1), Button: tea.MouseLeft}
	if random.IntN(3) > 0 {
		u.send(tea.MouseClickMsg(at))
		return
	}
	at.Button = []tea.MouseButton{tea.MouseWheelUp, tea.MouseWheelDown}[random.IntN(2)]
	u.send(tea.MouseWheelMsg(at))
}
