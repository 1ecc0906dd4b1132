package arcade

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/weapons"
)

func (p painter) results(r *scene.Results) {
	heading, hue := "ROUND OVER", muted
	if r.Place == 0 {
		heading, hue = "NEW BEST", gold
	}
	layout := r.Layout()
	p.space()
	var right rect
	left, style := layout.Heading, bodyStyle(15, white.Color(), paint.Left)
	if p.page().Portrait() {
		right = left.TakeBottom(34, 0)
	} else {
		right, style.Align = left.TakeRight(0.66*left.W, 8), paint.Right
	}
	p.Text(heading, left.TakeTop(16, 0).At(0, 0.5), displayStyle(14, hue.Color(), paint.Left))
	p.Text(scene.FormatNumber(r.Player.Points.Float()), left.At(0, 0.5), fitted(displayStyle(0.85*left.H, white.Color(), paint.Left), left.W))
	across := float64(style.Align) / 2
	p.Text(fmt.Sprintf("Best streak %d  ·  %d early, %d late, %d wasted", r.Player.BestStreak, r.Early, r.Late, r.Beaten), right.At(across, 0.26), fitted(style, right.W))
	p.clauses(scene.DescribeNetwork(r.Config.Network), right.At(across, 0.74), fitted(bodyStyle(13, muted.Color(), style.Align), right.W))

	if layout.Weapons.H > 0 {
		p.weaponTable(r, layout.Weapons)
	}
	if layout.Comparison.H > 0 {
		p.comparison(r, layout.Comparison)
	}
	if layout.Scores.H > 0 {
		p.highScores(r, layout.Scores)
	}
	p.Paragraph(r.Advice(), layout.Advice, 0.5, bodyStyle(14, gold.Color(), paint.Centre))
	p.buttons()
	p.help(layout.Help)
}

func (p painter) weaponTable(r *scene.Results, area rect) {
	const lowestRow, glyphWidth = 17, 20
	p.panel(area, steel.Color())
	room := area.Inset(8, 4)
	columns := table{{70, paint.Left}, {40, paint.Right}, {52, paint.Right}, {50, paint.Right}, {52, paint.Right}, {50, paint.Right}}
	// A narrow table drops the player's accuracy, which can be worked out from the hits.
	cells := func(cells ...string) []string { return cells }
	if len(columns.within(room.W-glyphWidth)) < len(columns) {
		columns = slices.Delete(columns, 2, 3)
		cells = func(cells ...string) []string { return slices.Delete(cells, 2, 3) }
	}
	row := func(height float64, style paint.Style, texts ...string) point {
		line := room.TakeTop(height, 0)
		start := line.TakeLeft(glyphWidth, 0).At(0.4, 0.5)
		p.row(columns, line, style, cells(texts...)...)
		return start
	}
	top := room
	row(17, displayStyle(12, mint.Color(), paint.Left), "", "YOU", "", "", "", "")
	row(19, bodyStyle(12, mint.Alpha(0.8), paint.Left), "", "hits", "accuracy", "points", "", "")
	room = top
	row(17, displayStyle(12, magenta.Color(), paint.Left), "", "", "", "", "THE AI", "")
	row(19, bodyStyle(12, magenta.Color(), paint.Left), "", "", "", "", "accuracy", "points")
	p.rule(room)

	// With more weapons than rows, the ones that scored most are shown.
	shown := make([]int, len(r.Weapons))
	for i := range shown {
		shown[i] = i
	}
	slices.SortStableFunc(shown, func(a, b int) int { return cmp.Compare(r.Player.Weapons[b].Points, r.Player.Weapons[a].Points) })
	shown = shown[:min(len(shown), int(room.H/lowestRow)-1)]
	slices.Sort(shown)

	height := min(46, room.H/float64(len(shown)+1))
	size := math.Floor(min(16, height*0.62, room.W/28))
	figures := func(name string, you, ai scene.WeaponTally) point {
		return row(height, bodyStyle(size, white.Color(), paint.Left), name, fmt.Sprintf("%d/%d", you.Hits, you.Shots),
			accuracy(you), scene.FormatNumber(you.Points.Float()), accuracy(ai), scene.FormatNumber(ai.Points.Float()))
	}
	for _, i := range shown {
		p.glyph(weapons.ID(i), figures(r.Weapons[i].Name, r.Player.Weapons[i], r.AI.Weapons[i]), 6, 1)
	}
	p.rule(room)
	figures("Total", r.Player.Total(), r.AI.Total())
}

func accuracy(tally scene.WeaponTally) string {
	if tally.Shots == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", 100*float64(tally.Hits)/float64(tally.Shots))
}

func (p painter) comparison(r *scene.Results, area rect) {
	p.panel(area, steel.Color())
	room := area.Inset(12, 5)
	note := room.TakeBottom(32, 0)
	p.Paragraph("≈ is an estimate that repeats your presses. You would have played differently.", note, 0.5, bodyStyle(12, muted.Color(), paint.Left))
	most := max(r.Player.Points, r.AI.Points, r.NoLag, r.UnderOther, 1)
	grown, _ := progress(r.Shown, 700*time.Millisecond)
	for i, line := range []struct {
		label  string
		points weapons.Points
		hue    paint.Hue
		prefix string
	}{
		{"You", r.Player.Points, mint, ""},
		{"The AI, on the same saucers", r.AI.Points, magenta, ""},
		{"Your timing with no lag", r.NoLag, muted, "≈ "},
		{"Your timing under " + scene.PolicyLabel(r.Other), r.UnderOther, muted, "≈ "},
	} {
		row := room.Cell(i, 1, 4, 0).Centred(room.W, 28)
		width := p.Text(line.prefix+scene.FormatNumber(line.points.Float()), row.At(1, 0.3), fitted(displayStyle(15, white.Color(), paint.Right), row.W/3))
		p.Text(line.label, row.At(0, 0.3), fitted(bodyStyle(14, white.Color(), paint.Left), row.W-width-8))
		p.bar(row.TakeBottom(7, 0), easeOut(grown)*float64(line.points)/float64(most), line.hue)
	}
}

// highScores lists the best ten, in two columns if one would be too long.
func (p painter) highScores(r *scene.Results, area rect) {
	const most, lowestRow = 10, 17
	p.panel(area, steel.Color())
	room := area.Inset(10, 4)
	p.Text("High scores for these rules and this network", room.TakeTop(20, 0).At(0, 0.5), bodyStyle(12, muted.Color(), paint.Left))
	if len(r.Best) == 0 {
		p.Text("None yet", room.At(0.5, 0.5), bodyStyle(14, muted.Color(), paint.Centre))
	}
	columns := 1
	if room.H < most*lowestRow {
		columns = 2
	}
	for i, score := range r.Best[:min(len(r.Best), most)] {
		rows, hue := most/columns, white
		if i == r.Place {
			hue = gold
		}
		line := room.Cell(i%rows*columns+i/rows, columns, rows, 0)
		p.row(table{{16, paint.Right}, {52, paint.Right}, {74, paint.Right}}, line.Centred(min(260, line.W-2), line.H),
			bodyStyle(min(16, line.H*0.6), hue.Color(), paint.Left), fmt.Sprint(i+1), scene.FormatNumber(score.Points), score.Date)
	}
}
