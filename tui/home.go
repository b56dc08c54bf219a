package tui

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"azwiz/forms"
	"azwiz/forms/drafts"
	"azwiz/internal/cloud"
	"azwiz/tui/session"
)

// home lists what there is to do, and shows the chosen kind.
type home struct {
	menu
	account jobs[string]
}

func newHome(w *window, unfinished []drafts.Draft) *home {
	h := &home{menu: menu{title: "What would you like to make?", filter: newFilter("type to filter")}}
	var items []item
	for _, draft := range unfinished {
		items = append(items, draftItem(w, draft))
	}
	if len(unfinished) > 0 {
		h.buttons = []button{{keys.Remove.as("discard a draft"), h.discard}}
	}
	items = append(items, kindItems(w, func(kind *forms.Kind) then { return always(open{introPage(kind, nil)}) })...)
	items = append(items, item{group: "More", name: "Open a file…", about: "Change a saved file, or one that az printed", choose: always(
		ask("Open a file", "An azwiz file, an ARM resource as az prints it, or a folder of Terraform.", "", openPath))})
	if folder := w.services.Into; folder != nil {
		h.title, items = "What would you like to add to the Terraform here?", append(items, leaveFolderItem(folder))
		items = slices.Insert(items, len(unfinished), editFolderItem(folder))
		if len(unfinished) == 0 {
			h.cursor = 1
		}
	}
	h.find = filtering(append(items, learningItems(w)...))
	h.reload()
	return h
}

// filtering returns a menu's find for a fixed list. Those that a query names come before those that only mention it.
func filtering(items []item) func(query string) []item {
	return func(query string) []item {
		var named, others []item
		for _, it := range items {
			if name := strings.ToLower(it.name); matchesAll(name, query) {
				named = append(named, it)
			} else if matchesAll(strings.ToLower(name+" "+it.group+" "+it.about+" "+it.id), query) {
				others = append(others, it)
			}
		}
		return append(named, others...)
	}
}

func kindItems(w *window, chosen func(*forms.Kind) then) []item {
	var items []item
	for _, kind := range w.services.Team.Engine.Kinds() {
		about, _, _ := strings.Cut(kind.Intro.About, ". ")
		items = append(items, item{group: kind.Family, id: kind.Name, name: kind.Title, about: kind.Summary, detail: strings.TrimSuffix(about, ".") + ".", choose: chosen(kind)})
	}
	return append(items, item{
		group: "More", name: "Another type…", about: "Any resource type whose schema azwiz has",
		detail: "`azwiz schema add TYPE` adds any type that Azure publishes.", choose: chooseType,
	})
}

func learningItems(w *window) []item {
	var items []item
	if !w.services.Sandbox && w.services.Simulated != nil {
		items = append(items, item{
			group: "Learn", name: "Try the sandbox", about: "A simulated subscription; no account needed", choose: openSandbox,
			detail: "Everything works there as it does in Azure, from the lists of sizes to creating, and nothing leaves this computer or costs anything.",
		})
	}
	if w.services.Lesson != "" {
		items = append(items, item{
			group: "Learn", name: "Take the lesson", about: "Ten minutes in the sandbox", choose: func(w *window) action { return open{lessonPage(w)} },
			detail: "You build a cluster with all that it needs, turn it into Terraform, add cheap machines to that, and have a mistake caught.",
		})
	}
	return items
}

func openSandbox(w *window) action {
	simulated := w.services.Simulated
	return await(func() then {
		services, err := simulated()
		if err != nil {
			return always(failure(err))
		}
		return always(homeWith(services))
	})
}

// homeWith shows the home screen of other services.
func homeWith(services *session.Services) action {
	return then(func(w *window) action {
		return all{startOver{w.stack[0], services}, goHome(func() error { return nil })}
	})
}

const draftGroup = "Resume"

func draftItem(w *window, draft drafts.Draft) item {
	about := draft.Kind + ", " + humanize.RelTime(draft.Updated, w.clock(), "ago", "ago")
	if draft.Sandbox {
		about += " (sandbox)"
	}
	services := w.services
	return item{group: draftGroup, name: cmp.Or(draft.Title, "(no name yet)"), about: about, id: draft.ID, detail: "You left these answers unfinished, and go on at the same row.", choose: always(await(func() then {
		resumed, err := services.Resume(draft)
		if err != nil {
			return always(failure(err))
		}
		return always(all{notice(resumed.Caveat(draft)), edit{resumed}})
	}))}
}

func (h *home) discard(w *window) action {
	draft := h.current()
	if draft.group != draftGroup {
		return nil
	}
	return confirmation("Discard the draft "+draft.name+" ("+draft.about+")?", "discard", always(goHome(w.services.Drafts.Keep(draft.id).Stage(nil))))
}

// goHome does some I/O, then shows the home screen with the drafts as they now are.
func goHome(first func() error) action {
	return then(func(w *window) action {
		store := w.services.Drafts
		return await(func() then {
			err := first()
			unfinished := store.List()
			return func(w *window) action { return all{startOver{screen: newHome(w, unfinished)}, failure(err)} }
		})
	})
}

func chooseType(w *window) action {
	engine := w.services.Team.Engine
	return await(func() then {
		names, err := engine.Catalog.Names()
		var items []item
		for _, name := range names {
			items = append(items, item{name: name, choose: func(*window) action {
				kind, err := engine.Kind(name)
				if err != nil {
					return failure(err)
				}
				return open{introPage(kind, nil)}
			}})
		}
		return always(all{open{&menu{title: "Resource type", filter: newFilter("type to filter"), find: filtering(items), items: items}}, failure(err)})
	})
}

func openPath(w *window, path string) action {
	services := w.services
	return await(func() then {
		opened, err := services.OpenPath(path)
		if err != nil {
			return always(failure(err))
		}
		return always(all{edit{opened}, then(offerResources)})
	})
}

// homeLayout is where the panes of the home screen go. Those at the side have no width in a narrow window.
type homeLayout struct{ status, menu, items, kind, presets rect }

func (h *home) layout(w *window) (l homeLayout) {
	const diagramHeight, sideWidth = 9, 50
	var rest rect
	l.status, rest = w.body().cutTop(1)
	height := rest.height - diagramHeight
	switch {
	case w.width < twoPaneWidth || height < 8:
		height = rest.height
	case height > 15:
		height = min(height, max(h.most+3, rest.height*2/5))
	}
	l.menu, l.kind = rest.cutTop(height)
	if w.width >= wideWidth+8 {
		l.kind, l.presets = l.kind.cutLeft(max(w.width-sideWidth-w.width/16, 78))
	}
	l.items = l.menu.inside().line(1, l.menu.inside().height-1)
	return l
}

func (h *home) handle(w *window, in input) action {
	switch {
	case in.is(keys.Keys):
		return open{keysPage(w)}
	case in.is(keys.Back) && h.filter.text != "":
		h.filter, h.cursor = newFilter("type to filter"), 0
		h.reload()
		return nil
	}
	return h.handleIn(h.layout(w).items, in)
}

func (h *home) settle(w *window) action {
	h.most = max(h.most, len(h.items))
	h.settleIn(h.layout(w).items)
	azure := w.services.Cloud
	return h.account.start(w.ctx, cloud.Job[string]{Run: func(ctx context.Context) (string, error) { return azure.Account(ctx) }})
}

func (h *home) draw(w *window) frame {
	l := h.layout(w)
	items, zones := h.drawItems(w, l.items)
	list := pane{
		title: w.accent.on(h.title), lines: append([]string{h.drawFilter(w, l.items.width)}, items...), focused: true,
		above: h.offset, below: len(h.items) - h.offset - len(items),
	}
	lines := append([]string{fit(" "+h.drawStatus(w), w.width)}, w.box(list, l.menu)...)
	return frame{area: w.body(), lines: append(lines, h.drawChosen(w, l)...), zones: zones, hints: append(h.hints(), keys.Keys, keys.Quit)}
}

func (h *home) drawStatus(w *window) string {
	if folder := w.services.Into; folder != nil {
		return w.good.around(glyphChosen) + w.plain.on(" In "+session.FolderName(folder)+", azwiz "+folder.Summary()+".")
	}
	var status string
	switch account := h.account.get(""); {
	case w.services.Sandbox:
		status = w.warning.around(glyphChosen) + " In the sandbox, where nothing reaches Azure."
	case !account.done:
		status = w.dim.around(glyphUnchosen + " Looking for a sign-in…")
	case account.err != nil:
		status = w.dim.around(glyphUnchosen) + " Not signed in. With no account, type " + w.accent.around("sandbox") + " or " + w.accent.around("lesson") + "."
	case account.value != "":
		status = w.good.around(glyphChosen) + " Signed in as " + w.value.on(account.value) + "."
	default:
		status = w.good.around(glyphChosen) + " Signed in."
	}
	return status
}

// drawChosen shows the current item. A small pane has room only for a kind's diagram.
func (h *home) drawChosen(w *window, l homeLayout) []string {
	chosen, kinds := h.current(), w.services.Team.Engine.Kinds()
	about := pane{title: w.strong.on(chosen.name), padded: true, lines: paragraph(w.plain, "", cmp.Or(chosen.detail, chosen.about), l.kind.textWidth())}
	presets := pane{padded: true}
	if i := slices.IndexFunc(kinds, func(kind *forms.Kind) bool { return kind.Name == chosen.id }); i >= 0 {
		about.lines = introduction(kinds[i])(w, l.kind.textWidth())
		if len(about.lines) > l.kind.inside().height {
			about.lines = drawKindDiagram(w, kinds[i])
		}
		presets.title = w.strong.around("Presets")
		for _, preset := range kinds[i].Presets {
			presets.lines = append(presets.lines, hang(pad(w.value.on(preset.Name), 12), w.dim, preset.Description, l.presets.textWidth())...)
		}
	}
	if l.presets.width == 0 {
		return w.box(about, l.kind)
	}
	return beside(w.box(about, l.kind), w.box(presets, l.presets))
}
