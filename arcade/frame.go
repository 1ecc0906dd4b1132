package arcade

import (
	"strings"

	"saucerhunt/arcade/paint"
	"saucerhunt/arcade/scene"
)

// frame draws the screen that is up.
func (p painter) frame(surface paint.Surface) {
	p.Begin(surface, p.page())
	switch screen := p.app.Screen.(type) {
	case *scene.Title:
		p.title(screen)
	case *scene.Round:
		p.round(screen)
	case *scene.Viewer:
		p.viewer(screen)
	case *scene.Lobby:
		p.lobby(screen)
	case *scene.Online:
		p.online(screen)
	case *scene.HowToPlay:
		p.howToPlay(screen)
	case *scene.Results:
		p.results(screen)
	default:
		p.form(strings.ToUpper(screen.Name()))
	}
	p.notice()
	p.Flush()
}
