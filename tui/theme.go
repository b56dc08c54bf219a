package tui

import (
	"charm.land/bubbles/v2/textinput"
	"charm.land/lipgloss/v2"

	"azwiz/forms/plan"
)

// Each meaning has a glyph as well as a colour, so that nothing depends on colour alone.
const (
	glyphCursor   = "▸"
	glyphError    = "✗"
	glyphWarning  = "!"
	glyphAdvice   = "·"
	glyphDone     = "✓"
	glyphChosen   = "●"
	glyphUnchosen = "○"
)

// theme holds every style, by meaning.
type theme struct {
	plain, strong, dim, accent, good, warning, bad, badge lipgloss.Style
	// The parts of highlighted code. Comments are dim.
	keyword, literal, name lipgloss.Style
	input                  textinput.Styles
}

func newTheme(dark bool) *theme {
	pick := lipgloss.LightDark(dark)
	colour := func(onLight, onDark string) lipgloss.Style {
		return lipgloss.NewStyle().Foreground(pick(lipgloss.Color(onLight), lipgloss.Color(onDark)))
	}
	t := &theme{
		strong:  lipgloss.NewStyle().Bold(true),
		dim:     colour("242", "246"),
		accent:  colour("25", "75").Bold(true),
		good:    colour("28", "114"),
		warning: colour("130", "215"),
		bad:     colour("160", "210"),
		badge:   colour("130", "215").Bold(true).Reverse(true),
		keyword: colour("90", "176"),
		literal: colour("28", "150"),
		name:    colour("25", "111"),
	}
	t.input.Focused.Placeholder, t.input.Cursor.Color = t.dim, t.accent.GetForeground()
	return t
}

// severity returns the style and the glyph of a finding.
func (t *theme) severity(s plan.Severity) (lipgloss.Style, string) {
	switch s {
	case plan.Error:
		return t.bad, glyphError
	case plan.Warning:
		return t.warning, glyphWarning
	default:
		return t.dim, glyphAdvice
	}
}
