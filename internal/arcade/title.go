package arcade

import (
	"saucerhunt/internal/arcade/paint"
	"saucerhunt/internal/arcade/scene"
)

const titleHorizon = 446

func (p painter) title(title *scene.Title) {
	p.fieldOf(title.Attract, box(0, -8, scene.Width, titleHorizon+8)).draw()
	p.uplink(title.Attract, box(12, titleHorizon+2, scene.Width-24, 67))

	p.logo("SAUCER", pt(48, 160), 10, white)
	p.logo("HUNT", pt(36, 238), 10, mint)
	p.Text("Every shot has to cross the network.", pt(36, 332), body(18, white.Color(), paint.Left))
	p.Text(scene.Describe(p.app.Setup().Config.Network), pt(36, 358), fitted(body(13, muted.Color(), paint.Left), 400))
	if len(title.Best) > 0 {
		p.Text("BEST "+scene.Number(title.Best[0].Points), pt(36, 382), display(14, gold.Color(), paint.Left))
	}
	p.buttons()
	p.help(528)
}
