package arcade

import (
	"fmt"
	"strconv"
	"strings"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/profile"
	"saucerhunt/arcade/internal/scene"
)

func (p painter) lobby(l *scene.Lobby) {
	g, layout := l.Game(), l.Layout()
	p.space()
	p.Text(strings.ToUpper(g.Name()), layout.Heading.TakeTop(22, 0).At(0, 0.5), displayStyle(22, white.Color(), paint.Left))
	p.Paragraph(l.Server.Place, layout.Heading, 0.2, bodyStyle(13, muted.Color(), paint.Left))
	p.buttons()
	message, hue := l.Hint(), white
	if l.Failure != "" {
		message, hue = "No result: "+l.Failure+".", alarm
	} else if warning := l.RewindWarning(); warning != "" {
		message, hue = warning, amber
	}
	p.Paragraph(message, layout.Message, 0.5, bodyStyle(14, hue.Color(), paint.Left))
	p.played(l.Played, layout.Played)
	p.help(layout.Help)
}

// played lists the latest games, so that the player can compare the compensations.
func (p painter) played(games []profile.Played, area rect) {
	const rowHeight = 26
	p.panel(area, steel.Color())
	room := area.Inset(10, 2)
	columns := table{{74, paint.Left}, {80, paint.Left}, {58, paint.Right}, {52, paint.Right}, {54, paint.Right}, {32, paint.Right}}.within(room.W)
	p.row(columns, room.TakeTop(rowHeight, 0), bodyStyle(12, muted.Color(), paint.Left), "game", "compensation", "round trip", "score", "accuracy", "hits")
	p.rule(room)
	if len(games) == 0 {
		p.Text("Your games will be listed here.", room.At(0.5, 0.5), bodyStyle(14, muted.Color(), paint.Centre))
	}
	games = games[max(0, len(games)-int(room.H/rowHeight)):]
	for i, g := range games {
		hue, compensation, roundTrip := white, "-", "-"
		if i == len(games)-1 {
			hue = gold
		}
		if !g.Hidden {
			compensation, roundTrip = scene.CompensationLabel(g.Compensation), fmt.Sprintf("%.0f ms", g.RoundTripMS)
		}
		p.row(columns, room.TakeTop(rowHeight, 0), bodyStyle(min(14, room.W/30), hue.Color(), paint.Left), g.Game, compensation, roundTrip,
			scene.FormatNumber(g.Points), accuracy(scene.WeaponTally{Shots: g.Shots, Hits: g.Hits}), strconv.Itoa(g.Hits))
	}
}
