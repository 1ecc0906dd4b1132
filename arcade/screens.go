package arcade

import (
	"strings"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
)

// screens is the table that says how each type of screen is drawn. A screen with no row is drawn as a form of its buttons.
func screens() []screenRow {
	return []screenRow{
		drawnBy(painter.title),
		drawnBy(painter.howToPlay),
		drawnBy(painter.round),
		drawnBy(painter.results),
		drawnBy(painter.huntViewer),
		drawnBy(painter.rangeViewer),
		drawnBy(painter.lobby),
		drawnBy(painter.onlineHunt),
		drawnBy(painter.onlineRange),
		drawnBy(painter.stages),
		drawnBy(painter.briefing),
		drawnBy(painter.defence),
		drawnBy(painter.debrief),
		drawnBy(painter.invasionViewer),
	}
}

// A screenRow draws a screen, if it is of the row's type, and reports whether it did.
type screenRow func(painter, scene.Screen) bool

func drawnBy[S scene.Screen](draw func(painter, S)) screenRow {
	return func(p painter, screen scene.Screen) bool {
		own, matches := screen.(S)
		if matches {
			draw(p, own)
		}
		return matches
	}
}

// frame draws the current screen.
func (p painter) frame(surface paint.Surface) {
	p.Begin(surface, p.page())
	p.screen(p.app.Screen)
	p.notice()
	p.Flush()
}

func (p painter) screen(screen scene.Screen) {
	for _, draw := range screens() {
		if draw(p, screen) {
			return
		}
	}
	p.form(strings.ToUpper(screen.Name()))
}
