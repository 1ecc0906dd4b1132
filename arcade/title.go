package arcade

import (
	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
)

func (p painter) title(title *scene.Title) {
	layout := title.Layout()
	p.landscape(layout.Field)
	p.fieldOf(title.Attract, layout.Field).draw()
	if layout.Uplink.H > 0 {
		p.uplink(title.Attract, layout.Uplink)
	}

	// The logo's size is in the units of its letters. The text below it is in page units.
	const logoWidth, logoHeight, textHeight = 37, 15.5, 66
	unit := min(10, layout.Logo.W/logoWidth, (layout.Logo.H-textHeight)/logoHeight)
	room := layout.Logo.Centred(max(logoWidth*unit, 300), logoHeight*unit+textHeight)
	p.Reserve(room)
	letters := room.TakeTop(logoHeight*unit, 0).At(0, 0)
	p.logo("SAUCER", letters.Plus(2.2*unit, 0.4*unit), unit, white)
	p.logo("HUNT", letters.Plus(unit, 8.2*unit), unit, mint)
	p.Text("Every shot has to cross the network.", room.TakeTop(26, 0).At(0, 0.5), fitted(bodyStyle(18, white.Color(), paint.Left), room.W))
	p.clauses(scene.DescribeNetwork(p.app.Setup().Config.Network), room.TakeTop(20, 0).At(0, 0.5), fitted(bodyStyle(13, muted.Color(), paint.Left), room.W))
	if len(title.Best) > 0 {
		p.Text("BEST "+scene.FormatNumber(title.Best[0].Points), room.At(0, 0.5), displayStyle(14, gold.Color(), paint.Left))
	}
	p.buttons()
	p.help(layout.Help)
}
