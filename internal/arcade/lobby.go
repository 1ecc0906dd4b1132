package arcade

import (
	"fmt"
	"strconv"
	"strings"

	"saucerhunt/game"
	"saucerhunt/internal/arcade/paint"
	"saucerhunt/internal/arcade/scene"
	"saucerhunt/internal/millis"
	"saucerhunt/netplay"
)

func (p painter) lobby(l *scene.Lobby) {
	g := l.Game()
	p.Text(strings.ToUpper(g.Name()), pt(24, 44), display(30, white.Color(), paint.Left))
	p.Text(l.Server.Place, pt(24, 76), fitted(body(13, muted.Color(), paint.Left), 600))
	p.buttons()
	advice, hue := howTo(g, l.Server.Menu.Open()), white
	if warning := l.RewindWarning(); warning != "" {
		advice, hue = warning, amber
	}
	p.Paragraph(advice, pt(24, 396), fitted(body(14, hue.Color(), paint.Left), 380))
	p.played(l.Played, box(428, 104, scene.Width-452, 380))
	if l.Trouble == "" {
		p.help(512)
		return
	}
	p.panel(box(24, 492, scene.Width-48, 40), alarm.Color())
	p.Text("No result: "+l.Trouble+".", pt(scene.Width/2, 512), fitted(body(15, white.Color(), paint.Centre), scene.Width-72))
}

// howTo explains the compensation only to a player who can choose it.
func howTo(g netplay.Game, chosen bool) string {
	switch {
	case !chosen && g.Range != nil:
		return "Click the target, as near to its centre as you can, until time runs out."
	case !chosen:
		return "Fire before the saucer is overhead, so that it and your bullet meet."
	}
	return map[game.Compensation]string{
		game.NoCompensation: "You see the past, and your shots arrive in the future. Aim a whole round trip ahead.",
		game.Prediction:     "The target is drawn where it should be when your shot arrives. That is right until it turns or changes speed.",
		game.TimeWarp:       "The server goes back to judge your shot by what you saw. Only the news of it comes late.",
		game.Both:           "The target is drawn where it should be now, and the server goes back for your shot's way there.",
	}[g.Netplay.Compensation]
}

// played lists the latest games, so that one way of hiding latency can be set against another.
func (p painter) played(games []scene.Played, area rect) {
	const mostRows = 11
	p.panel(area, steel.Color())
	row := func(y float64, style paint.Style, name, compensation string, figures ...string) {
		style.Align = paint.Left
		p.Text(name, pt(area.X+16, y), style)
		p.Text(compensation, pt(area.X+118, y), style)
		style.Align = paint.Right
		for i, figure := range figures {
			p.Text(figure, pt(area.X+[]float64{282, 362, 422, 492}[i], y), fitted(style, 72))
		}
	}
	row(area.Y+22, body(11, muted.Color(), paint.Left), "game", "compensation", "round trip", "score", "hits", "accuracy")
	p.Fill(box(area.X+12, area.Y+36, area.W-24, 1), steel.Color())
	if len(games) == 0 {
		p.Text("Your games will be listed here.", area.At(0.5, 0.5), body(14, muted.Color(), paint.Centre))
	}
	games = games[max(0, len(games)-mostRows):]
	for i, g := range games {
		hue, compensation, roundTrip := white, "-", "-"
		if i == len(games)-1 {
			hue = gold
		}
		if scene.ShowsCondition(g.Game) {
			compensation, roundTrip = scene.CompensationLabel(g.Game.Netplay.Compensation), fmt.Sprintf("%.0f ms", millis.Of(g.RoundTrip))
		}
		row(area.Y+56+30*float64(i), body(14, hue.Color(), paint.Left), g.Game.Name(), compensation, roundTrip,
			scene.Number(g.Score.Points.Float()), strconv.Itoa(g.Score.Hits), accuracy(scene.WeaponTally{Shots: g.Score.Shots, Hits: g.Score.Hits}))
	}
}
