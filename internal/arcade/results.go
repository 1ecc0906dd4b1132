package arcade

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"saucerhunt/internal/arcade/paint"
	"saucerhunt/internal/arcade/scene"
	"saucerhunt/weapons"
)

func (p painter) results(r *scene.Results) {
	heading, hue := "ROUND OVER", muted
	if r.Place == 0 {
		heading, hue = "NEW BEST", gold
	}
	p.Text(heading, pt(24, 30), display(16, hue.Color(), paint.Left))
	p.Text(scene.Number(r.Player.Points.Float()), pt(22, 68), fitted(display(48, white.Color(), paint.Left), 440))
	p.Text(scene.Describe(r.Config.Network), pt(scene.Width-24, 30), fitted(body(13, muted.Color(), paint.Right), 440))
	p.Text(fmt.Sprintf("Best streak %d  ·  %d early, %d late, %d wasted", r.Player.BestStreak, r.Early, r.Late, r.Beaten),
		pt(scene.Width-24, 68), body(16, white.Color(), paint.Right))

	p.weaponTable(r, box(24, 104, 490, 326))
	p.comparison(r, box(526, 104, 410, 198))
	p.highScores(r, box(526, 312, 410, 118))
	p.Text(r.Advice(), pt(scene.Width/2, 449), fitted(body(14, gold.Color(), paint.Centre), scene.Width-48))
	p.buttons()
	p.help(523)
}

func (p painter) weaponTable(r *scene.Results, area rect) {
	const mostRows = 12
	p.panel(area, steel.Color())
	columns := []float64{area.X + 196, area.X + 262, area.X + 330, area.X + 406, area.X + 474}
	row := func(y float64, style paint.Style, cells ...string) {
		for i, cell := range cells {
			p.Text(cell, pt(columns[i], y), fitted(style, 62))
		}
	}
	p.Text("YOU", pt(columns[1]-22, area.Y+16), display(13, mint.Color(), paint.Centre))
	p.Text("THE AI", pt(columns[3]+12, area.Y+16), display(13, magenta.Color(), paint.Centre))
	row(area.Y+35, body(11, muted.Color(), paint.Right), "hits", "accuracy", "points", "accuracy", "points")
	p.Fill(box(area.X+12, area.Y+46, area.W-24, 1), steel.Color())

	// With more weapons than rows, the ones that scored most are shown.
	shown := make([]int, len(r.Weapons))
	for i := range shown {
		shown[i] = i
	}
	slices.SortStableFunc(shown, func(a, b int) int { return cmp.Compare(r.Player.Weapons[b].Points, r.Player.Weapons[a].Points) })
	shown = shown[:min(len(shown), mostRows)]
	slices.Sort(shown)

	height := min(46, (area.H-56)/float64(len(shown)+1))
	size, y := min(16, height*0.62), area.Y+50+height/2
	figures := func(you, ai scene.WeaponTally) {
		row(y, display(size, white.Color(), paint.Right), fmt.Sprintf("%d/%d", you.Hits, you.Shots),
			accuracy(you), scene.Number(you.Points.Float()), accuracy(ai), scene.Number(ai.Points.Float()))
	}
	for _, i := range shown {
		p.glyph(weapons.ID(i), pt(area.X+22, y), size*0.45, 1)
		p.Text(r.Weapons[i].Name, pt(area.X+38, y), fitted(body(size, white.Color(), paint.Left), 96))
		figures(r.Player.Weapons[i], r.AI.Weapons[i])
		y += height
	}
	p.Fill(box(area.X+12, y-height/2, area.W-24, 1), steel.Color())
	p.Text("Total", pt(area.X+38, y), body(size, muted.Color(), paint.Left))
	figures(r.Player.Total(), r.AI.Total())
}

func accuracy(tally scene.WeaponTally) string {
	if tally.Shots == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", 100*float64(tally.Hits)/float64(tally.Shots))
}

func (p painter) comparison(r *scene.Results, area rect) {
	p.panel(area, steel.Color())
	most := max(r.Player.Points, r.AI.Points, r.NoLag, r.UnderOther, 1)
	grown, _ := progress(r.Shown, 700*time.Millisecond)
	for i, line := range []struct {
		label  string
		points weapons.Points
		hue    paint.Hue
		prefix string
	}{
		{"You", r.Player.Points, mint, ""},
		{"The AI, on the same saucers and network", r.AI.Points, magenta, ""},
		{"Your timing with no lag (estimate)", r.NoLag, muted, "≈ "},
		{"Your timing under " + scene.PolicyLabel(r.Other) + " (estimate)", r.UnderOther, muted, "≈ "},
	} {
		top := pt(area.X+16, area.Y+19+40*float64(i))
		p.Text(line.label, top, body(13, white.Color(), paint.Left))
		p.Text(line.prefix+scene.Number(line.points.Float()), top.Plus(area.W-32, 0), fitted(display(15, white.Color(), paint.Right), 110))
		p.bar(box(top.X, top.Y+12, area.W-32, 7), easeOut(grown)*float64(line.points)/float64(most), line.hue)
	}
	p.Text("Estimates repeat your presses. You would have played differently.", area.At(0, 1).Plus(16, -18), body(11, muted.Color(), paint.Left))
}

func (p painter) highScores(r *scene.Results, area rect) {
	const rows = 5
	p.panel(area, steel.Color())
	p.Text("High scores for these rules and this network", area.At(0, 0).Plus(16, 15), body(11, muted.Color(), paint.Left))
	for i, score := range r.Best[:min(len(r.Best), 2*rows)] {
		at, hue := pt(area.X+16+float64(i/rows)*area.W/2, area.Y+34+17*float64(i%rows)), white
		if i == r.Place {
			hue = gold
			p.chevron(at.Plus(-5, 0), 1, 4, hue.Color())
		}
		p.Text(fmt.Sprint(i+1), at.Plus(16, 0), display(12, muted.Color(), paint.Right))
		p.Text(scene.Number(score.Points), at.Plus(92, 0), fitted(display(13, hue.Color(), paint.Right), 70))
		p.Text(score.Date, at.Plus(104, 0), fitted(body(11, muted.Color(), paint.Left), 70))
	}
}
