package tui

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"azwiz/tui/session"
)

// write runs a write, asks before it overwrites anything, and then calls done.
func write(files session.Write, overwrite bool, done func(session.Written) action) action {
	return await(func() then {
		written, err := files(overwrite)
		return func(*window) action {
			switch {
			case session.NeedsConsent(err) && !overwrite:
				return confirmation(err.Error()+". Overwrite it? If not, go back and choose another name.", "overwrite", always(write(files, true, done)))
			case err != nil:
				return failure(err)
			}
			return done(written)
		}
	})
}

// record notes that the answers have been put to use.
func (f *formScreen) record(written session.Written) report {
	story := f.Finish(written)
	f.drafted = draftKey{}
	return report{story: story, finished: f.Workspace.State(), output: written.Output}
}

// finish shows the last screen. What it says is printed again on leaving, where it can be copied.
func (f *formScreen) finish(written session.Written) action {
	done := f.record(written)
	return all{done, lastScreen(guide(done.story))}
}

func lastScreen(told content) action {
	return all{backToForm{}, open{&page{title: glyphDone + " Done", content: told, buttons: []button{{keys.Accept.as("quit, and print this in full"), always(quit)}}}}}
}

// save saves the answers. From Review it ends on the last screen; elsewhere the person goes on.
func (f *formScreen) save(w *window, last bool) action {
	if f.Folder != nil {
		return f.land(w)
	}
	done := f.finish
	if !last {
		done = func(written session.Written) action {
			return all{f.record(written), backToForm{}, notice(written.Story())}
		}
	}
	if f.File != nil && f.SavePath() == f.File.Path && !last {
		return write(f.Save(f.File.Path), false, done)
	}
	return askForPath("Save as", "The file holds only what you chose, and no secret. It reopens here, and exports to any target.", f.SavePath(),
		func(path string) action { return write(f.Save(path), false, done) })
}

func askForPath(title, about, suggestion string, submit func(path string) action) action {
	return ask(title, about, suggestion, func(_ *window, path string) action {
		path = session.ExpandHome(path)
		if path == "" {
			return failure(errors.New("type a path"))
		}
		return submit(path)
	})
}

// chooseTarget asks for a target, unless an error stands in the way, in which case it points at that.
func (f *formScreen) chooseTarget(title string, chosen func(session.Target, session.Code) action) action {
	if err := f.Blocker(); err != nil {
		return f.pointAtErrors(err)
	}
	targets := &menu{title: title, filter: newFilter("type to filter"), cursor: f.preview.target}
	for i, target := range f.Targets {
		targets.items = append(targets.items, item{name: target.Title, about: target.Name, choose: func(*window) action {
			code, err := f.Code(target, false)
			if err != nil {
				return failure(err)
			}
			f.preview.target = i
			return chosen(target, code)
		}})
	}
	targets.find = filtering(targets.items)
	return open{targets}
}

func (f *formScreen) copyCode(*window) action { return f.chooseTarget("Copy as", f.toClipboard) }

// toClipboard copies through the terminal itself (OSC 52), which works over SSH too.
func (f *formScreen) toClipboard(target session.Target, code session.Code) action {
	told := "Sent the " + target.Title + " to your terminal's clipboard. If pasting gives nothing, the terminal does not allow that: in tmux, `set -g set-clipboard on`."
	written := session.Written{Report: told, Notes: code.Notes, Guide: code.Guide(), Command: f.ExportCommand(target), Unconfirmed: true}
	return all{f.finish(written), command(tea.SetClipboard(code.Files[0].Text))}
}

func (f *formScreen) export(*window) action {
	return f.chooseTarget("Export as", func(target session.Target, code session.Code) action { return open{f.codePage(target, code)} })
}

func (f *formScreen) codePage(target session.Target, code session.Code) *page {
	notes, lines := code.Notes, codeLines(code.Files[0].Text)
	// The page has told these notes, so what follows does not.
	told := func(code session.Code) session.Code {
		code.Notes = slices.DeleteFunc(slices.Clone(code.Notes), func(note string) bool { return slices.Contains(notes, note) })
		return code
	}
	saveProject := func(*window) action {
		project, err := f.Code(target, true)
		if err != nil {
			return failure(err)
		}
		return askForPath("Folder for the project", "Every file that it needs to run as it is.", f.ProjectPath(target), func(path string) action {
			return write(f.WriteCode(told(project), target, true, path), false, f.finish)
		})
	}
	return &page{title: target.Title, content: notedCode(notes, lines, (*theme).highlight), buttons: []button{
		{keys.Accept.as("save"), always(askForPath("Save the "+target.Title+" as", "A snippet to put into your own project.", f.SnippetPath(target), func(path string) action {
			return write(f.WriteCode(told(code), target, false, path), false, f.finish)
		}))},
		{keys.Project, saveProject},
		{keys.Copy.as("copy"), func(*window) action { return f.toClipboard(target, told(code)) }},
		{keys.Print, func(*window) action { return all{f.record(f.Print(told(code), target)), quit} }},
	}}
}

// notedCode is the content of a page of code, under some notes on it.
func notedCode(notes, code []string, colour func(*theme, string) string) content {
	var coloured memo[*theme, []string]
	return func(w *window, width int) []string {
		lines := coloured.get(w.theme, func() (lines []string) {
			for _, line := range code {
				lines = append(lines, colour(w.theme, line))
			}
			return lines
		})
		if len(notes) == 0 {
			return lines
		}
		var noted []string
		for _, note := range notes {
			noted = append(noted, paragraph(w.warning, glyphAdvice+" ", note, width)...)
		}
		return slices.Concat(noted, []string{""}, lines)
	}
}
