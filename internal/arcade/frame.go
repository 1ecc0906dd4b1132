package arcade

import (
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"saucerhunt/internal/arcade/scene"
)

// frame draws the screen that is up.
func (p painter) frame(target *ebiten.Image) {
	var draw func()
	horizon := scene.FieldArea().At(0, 1).Y
	switch screen := p.app.Screen.(type) {
	case *scene.Title:
		horizon, draw = titleHorizon, func() { p.title(screen) }
	case *scene.Round:
		draw = func() { p.round(screen) }
	case *scene.Viewer:
		if draw = func() { p.viewer(screen) }; len(screen.Matches) == 1 {
			horizon -= buttonRow
		} else if screen.Range != nil {
			horizon = math.Inf(1)
		}
	case *scene.Lobby:
		horizon, draw = math.Inf(1), func() { p.lobby(screen) }
	case *scene.Online:
		if draw = func() { p.online(screen) }; screen.Match == nil {
			horizon = math.Inf(1)
		}
	case *scene.HowToPlay:
		horizon, draw = math.Inf(1), p.howToPlay
	case *scene.Results:
		horizon, draw = math.Inf(1), func() { p.results(screen) }
	default:
		horizon, draw = math.Inf(1), func() { p.form(strings.ToUpper(screen.Name())) }
	}
	p.Begin(target, func() { p.backdrop(horizon) })
	p.stars(horizon)
	if !math.IsInf(horizon, 1) {
		p.hills(p.sky(horizon))
	}
	draw()
	p.notice()
	p.Flush()
}
