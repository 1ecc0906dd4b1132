package arcade

import (
	"math"

	"saucerhunt/internal/arcade/paint"
	"saucerhunt/internal/arcade/scene"
	"saucerhunt/weapons"
)

func (p painter) howToPlay() {
	p.heading("HOW TO PLAY")
	setup := p.app.Setup()
	choose := "Each weapon fires once at each saucer. A wide blast is safer, and high damage scores more."
	if setup.Config.Arcade.Streaks() {
		choose = "A wide blast is safer, and high damage scores more. Hits in a row multiply your points; a wasted shot ends the streak."
	}
	for i, lesson := range []struct {
		title, text string
		picture     func(rect)
	}{
		{"Fire early", "Your ship stands still and bullets take time to climb. Fire before the saucer is overhead, so that they meet.", p.leadPicture},
		{"Pick the weapon", choose, p.blastPicture},
		{"Mind the lag", "Shots queue for the uplink, then cross the network. The longer that takes, the earlier you must fire.", p.queuePicture},
	} {
		area := box(24, 88, scene.Width-48, 270).Cell(i, 3, 1, 14)
		p.panel(area, steel.Color())
		picture := box(area.X+2, area.Y+8, area.W-4, 140)
		p.Within(picture, func() { lesson.picture(picture) })
		p.Text(lesson.title, area.At(0.5, 0).Plus(0, 170), display(20, mint.Color(), paint.Centre))
		p.Paragraph(lesson.text, area.At(0.5, 0).Plus(0, 198), fitted(body(14, white.Color(), paint.Centre), area.W-30))
	}
	p.Text(p.controls(), pt(scene.Width/2, 379), body(14, muted.Color(), paint.Centre))
	p.buttons()
	p.cards(setup, nil, 0)
}

// loop returns how far a picture is through its animation, from 0 to 1.
func (p painter) loop() float64 { return math.Mod(p.app.Clock.Seconds()/2.6, 1) }

func (p painter) leadPicture(area rect) {
	const fire, meet = 0.35, 0.7
	t, target, muzzle := p.loop(), area.At(0.6, 0.25), area.At(0.6, 0.76)
	saucerAt := func(t float64) point { return pt(mix(area.X-20, target.X, t/meet), target.Y) }
	mark := saucerAt(fire)
	p.Line(mark.Plus(0, -12), mark.Plus(0, 26), 1.5, gold.Color(), gold.Color())
	p.Text("fire here", mark.Plus(0, 38), body(13, gold.Color(), paint.Centre))
	p.Line(muzzle, target, 1, steel.Color(), steel.Color())
	p.ship(muzzle, 22, 0, p.app.Clock)
	if t < meet {
		p.saucer(saucerAt(t), 22, p.app.Clock, magenta, 1)
	} else {
		done := (t - meet) / (1 - meet)
		p.Glow(target, 20+16*done, gold.Light(1-done), paint.Color{})
		p.Outline(paint.Circle(target, 26), 2, gold.At(1-done))
	}
	if t > fire && t < meet {
		p.glyph(1, pt(target.X, mix(muzzle.Y, target.Y, (t-fire)/(meet-fire))), 7, 1)
	}
}

// blastPicture shows the first few weapons' blasts to one scale, with their damage.
func (p painter) blastPicture(area rect) {
	shown := p.app.Setup().Config.Weapons
	shown = shown[:min(len(shown), 4)]
	widest := 1.0
	for _, weapon := range shown {
		widest = max(widest, weapon.AoE)
	}
	for i, weapon := range shown {
		id, cell := weapons.ID(i), box(area.X+10, area.Y, area.W-20, area.H).Cell(i, len(shown), 1, 0)
		at, radius := cell.At(0.5, 0.38), 34*weapon.AoE/widest
		p.Glow(at, radius, hueOf(id).Light(0.05), hueOf(id).Light(0.3))
		p.Outline(paint.Circle(at, max(radius, 1)), 1.5, hueOf(id).Color())
		p.glyph(id, at, 6, 1)
		p.Text(weapon.Name, cell.At(0.5, 0.76), fitted(body(13, muted.Color(), paint.Centre), cell.W-4))
		p.Text("+"+scene.Number(weapon.Damage), cell.At(0.5, 0.9), fitted(display(15, white.Color(), paint.Centre), cell.W-4))
	}
}

func (p painter) queuePicture(area rect) {
	const commands = 3
	gate, end := area.At(0.48, 0.45), area.At(0.9, 0.45)
	sends := p.loop() * (commands + 1)
	p.Line(gate.Plus(20, 0), end.Plus(-16, 0), 1.5, steel.Color(), steel.Color())
	p.Outline(paint.Circle(gate, 14), 3, steel.Color())
	p.Path(paint.Arc(gate, 14, 14, 0, max(math.Mod(sends, 1), 0.02)), 3, amber.Color())
	p.ship(end.Plus(0, -11), 18, 0, p.app.Clock)
	for i := range commands {
		slot := box(gate.X-58-34*float64(i), gate.Y-16, 30, 32)
		p.Outline(plate(slot), 1, steel.Color())
		if since := sends - float64(i+1); since < 0 {
			p.glyph(weapons.ID(i), pt(gate.X-43-34*math.Floor(-since), gate.Y), 8, 1)
		} else if since < 1 {
			p.glyph(weapons.ID(i), pt(mix(gate.X+20, end.X-20, since), gate.Y), 8, 1)
		}
	}
	for i, label := range []string{"queue", "gap", "latency"} {
		p.Text(label, pt([]float64{gate.X - 77, gate.X, (gate.X + end.X) / 2}[i], gate.Y+36), body(13, muted.Color(), paint.Centre))
	}
}
