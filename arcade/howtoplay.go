package arcade

import (
	"math"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/weapons"
)

func (p painter) howToPlay(h *scene.HowToPlay) {
	layout := h.Layout()
	p.space()
	p.heading("HOW TO PLAY", layout.Heading)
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
		area := layout.Lessons.Centred(1100, 270).Cell(i, 3, 1, 10)
		if p.page().Portrait() {
			area = layout.Lessons.Cell(i, 1, 3, 6)
		}
		p.lesson(lesson.title, lesson.text, lesson.picture, area)
	}
	p.Paragraph(p.controls(), layout.Hint, 0.5, bodyStyle(14, muted.Color(), paint.Centre))
	p.buttons()
	p.cards(setup, nil, layout.Cards)
}

// lesson draws a title and a text, and a picture above them if there is room.
func (p painter) lesson(title, text string, picture func(rect), area rect) {
	const leastPicture = 64
	p.panel(area, steel.Color())
	room, size := area.Inset(8, 4), min(14, 11+area.W*area.H/22000)
	style := fitted(bodyStyle(math.Floor(size), white.Color(), paint.Centre), room.W)
	// Every lesson leaves room for the longest text, so that their pictures line up.
	words := room.TakeBottom(math.Ceil(64*style.Size/room.W+0.3)*style.LineHeight()+1, 0)
	heading := room.TakeBottom(2*style.Size, 0)
	if room.H < leastPicture {
		words.Y, heading.Y = words.Y-room.H/2, heading.Y-room.H/2
	}
	p.Paragraph(text, words, 0, style)
	p.Text(title, heading.At(0.5, 0.5), displayStyle(1.3*style.Size, mint.Color(), paint.Centre))
	if room = room.Centred(300, 140); room.H >= leastPicture {
		p.Clip(room, func() { picture(room) })
	}
}

// loop returns how far a picture is through its animation, from 0 to 1.
func (p painter) loop() float64 { return math.Mod(p.app.Clock.Seconds()/2.6, 1) }

func (p painter) leadPicture(area rect) {
	const fire, meet = 0.35, 0.7
	t, target, muzzle := p.loop(), area.At(0.6, 0.25), area.At(0.6, 0.72)
	size := min(22, area.H/6)
	saucerAt := func(t float64) point { return pt(lerp(area.X-20, target.X, t/meet), target.Y) }
	mark := saucerAt(fire)
	p.Line(mark.Plus(0, -size/2), mark.Plus(0, size), 1.5, gold.Color(), gold.Color())
	p.Text("fire here", mark.Plus(0, size+10), bodyStyle(13, gold.Color(), paint.Centre))
	p.Line(muzzle, target, 1, steel.Color(), steel.Color())
	p.ship(muzzle, size, 0, p.app.Clock)
	if t < meet {
		p.saucer(saucerAt(t), size, p.app.Clock, magenta, 1)
	} else {
		done := (t - meet) / (1 - meet)
		p.Glow(target, size*(1+0.7*done), gold.Additive(1-done), paint.Color{})
		p.Outline(paint.Circle(target, 1.2*size), 2, gold.Alpha(1-done))
	}
	if t > fire && t < meet {
		p.glyph(1, pt(target.X, lerp(muzzle.Y, target.Y, (t-fire)/(meet-fire))), 7, 1)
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
		id, cell := weapons.ID(i), area.Cell(i, len(shown), 1, 0)
		damage, name := cell.TakeBottom(17, 0), cell.TakeBottom(15, 0)
		at, radius := cell.At(0.5, 0.5), min(34, cell.H/2-2, cell.W/2)*weapon.AoE/widest
		p.Glow(at, radius, hueOf(id).Additive(0.05), hueOf(id).Additive(0.3))
		p.Outline(paint.Circle(at, max(radius, 1)), 1.5, hueOf(id).Color())
		p.glyph(id, at, 6, 1)
		p.Text(weapon.Name, name.At(0.5, 0.5), fitted(bodyStyle(13, muted.Color(), paint.Centre), cell.W))
		p.Text("+"+scene.FormatNumber(weapon.Damage), damage.At(0.5, 0.5), fitted(displayStyle(15, white.Color(), paint.Centre), cell.W-4))
	}
}

func (p painter) queuePicture(area rect) {
	const commands = 3
	gate, end := area.At(0.52, 0.36), area.At(0.9, 0.36)
	step := min(34, (gate.X-area.X-22)/commands)
	slotAt := func(place float64) point { return gate.Plus(-20-step*(place+0.5), 0) }
	sends := p.loop() * (commands + 1)
	p.Line(gate.Plus(20, 0), end.Plus(-16, 0), 1.5, steel.Color(), steel.Color())
	p.Outline(paint.Circle(gate, 14), 3, steel.Color())
	p.Path(paint.Arc(gate, 14, 14, 0, max(math.Mod(sends, 1), 0.02)), 3, amber.Color())
	p.ship(end.Plus(0, -11), 18, 0, p.app.Clock)
	for i := range commands {
		slot := box(slotAt(float64(i)).X-step/2+2, gate.Y-16, step-4, 32)
		p.Outline(panelShape(slot), 1, steel.Color())
		if since := sends - float64(i+1); since < 0 {
			p.glyph(weapons.ID(i), slotAt(math.Floor(-since)), 8, 1)
		} else if since < 1 {
			p.glyph(weapons.ID(i), pt(lerp(gate.X+20, end.X-20, since), gate.Y), 8, 1)
		}
	}
	style := bodyStyle(13, muted.Color(), paint.Centre)
	p.Text("queue", pt(slotAt(1).X, gate.Y+30), style)
	p.Text("gap", pt(gate.X, gate.Y+30), style)
	p.Text("latency", pt((gate.X+end.X)/2+12, gate.Y+30), style)
}
