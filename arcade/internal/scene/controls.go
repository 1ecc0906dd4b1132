package scene

import (
	"fmt"
	"math"
	"slices"

	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/internal/lists"
	"saucerhunt/weapons"
)

// controls turn the input of frames into that of Invasion's ticks. No press is lost between two ticks.
type controls struct {
	app  *App
	view *invasion.View
	next invasion.Input
	// lean is from −1 to 1 while a key or a stick steers. nudge is that of a key that went down since the last tick.
	lean, nudge float64
	// leaning counts the ticks for which the lean has had one sign, which is its own.
	leaning int
}

// These keys work unless the player has bound them to something else.
func leftKeys() []Key   { return []Key{keyLeft, "A", PadLeft} }
func rightKeys() []Key  { return []Key{keyRight, "D", PadRight} }
func weaponKeys() []Key { return []Key{"J", "K", "L", "Semicolon"} }
func shieldKeys() []Key { return []Key{keyUp, "W", PadLB, PadRB, PadLT, PadRT} }

func (c *controls) read(in Input) {
	const deadZone = 0.25
	a, count := c.app, len(c.view.Rules.Weapons)
	if c.lean = c.direction(in.Held); c.lean == 0 && math.Abs(in.Stick) > deadZone {
		c.lean = min(max(in.Stick, -1), 1)
	}
	if pressed := c.direction(in.Keys); pressed != 0 {
		c.nudge = pressed
	}
	for _, key := range in.Keys {
		for id := range weapons.ID(count) {
			if key == a.keyFor(FireAction(id)) || key == padButtonFor(FireAction(id)) || key == weaponKeys()[id] && !a.isBound(key) {
				c.next.Fire |= weapons.Only(id)
			}
		}
		c.next.Shield = c.next.Shield || key == a.keyFor(fireAllAction) || slices.Contains(shieldKeys(), key) && !a.isBound(key)
	}
	c.next.Shield = c.next.Shield || in.RightClick
	c.readPointers(in, a.Page.Invasion(count+1, 0))
}

func (c *controls) direction(keys []Key) (direction float64) {
	free := lists.Where(keys, func(key Key) bool { return !c.app.isBound(key) })
	if slices.ContainsFunc(leftKeys(), func(key Key) bool { return slices.Contains(free, key) }) {
		direction--
	}
	if slices.ContainsFunc(rightKeys(), func(key Key) bool { return slices.Contains(free, key) }) {
		direction++
	}
	return direction
}

func (c *controls) readPointers(in Input, layout InvasionLayout) {
	cardAt := func(at Point) int {
		return slices.IndexFunc(layout.Cards, func(card Rect) bool { return card.Inset(-buttonGap/2, -buttonGap/2).Contains(at) })
	}
	steers := in.Fingers
	if in.Hover != nil && in.Fingers == nil && c.app.Device != Touch {
		steers = []Point{*in.Hover}
	}
	for _, tap := range in.Taps {
		switch card := cardAt(tap); {
		case card == len(layout.Cards)-1:
			c.next.Shield = true
		case card >= 0:
			c.next.Fire |= weapons.Only(weapons.ID(card))
		case in.Touched:
			steers = append([]Point{tap}, steers...)
		default:
			c.next.Fire |= weapons.Only(c.bestWeapon())
		}
	}
	for _, at := range steers {
		if cardAt(at) < 0 {
			cells := (at.X - layout.Field.X) / layout.Field.W * invasion.Width.Cells()
			c.next.Aim = weapons.Cells(math.Round(10*cells) / 10)
		}
	}
}

// bestWeapon returns the loaded one that would score most for its reload, or else the first.
func (c *controls) bestWeapon() (best weapons.ID) {
	const overhead = 30
	v := c.view
	var most weapons.Points
	for id := range weapons.ID(len(v.Rules.Weapons)) {
		points, _ := v.Appraise(invasion.Action(id), v.Ghost, v.Delay[id])
		if points /= weapons.Points(v.Rules.Weapons[id].Reload + overhead); points > most && v.Now >= v.LoadedAt[id] {
			best, most = id, points
		}
	}
	return best
}

// take returns the next tick's input.
func (c *controls) take(game.Tick) invasion.Input {
	lean := c.lean
	if lean == 0 {
		lean = c.nudge
	}
	if lean*float64(c.leaning) <= 0 {
		c.leaning = 0
	}
	if lean != 0 {
		// It starts slowly, so that a tap can place the ghost finely.
		c.leaning += int(math.Copysign(1, lean))
		ramp := []float64{0.3, 0.3, 0.5, 0.8, 1}[min(max(c.leaning, -c.leaning), 5)-1]
		c.next.Aim = c.view.Ghost + weapons.Distance(math.Round(10*lean*ramp))*invasion.GhostSpeed/10
	}
	in := c.next
	c.next, c.nudge = invasion.Input{Aim: in.Aim}, 0
	return in
}

// ShieldPrompt returns the label of the shield's key or button, or "" on a touch screen.
func (a *App) ShieldPrompt() string { return a.Prompt(fireAllAction) }

// InvasionHint says how to play Invasion.
func (a *App) InvasionHint() string {
	return a.Device.pick(
		fmt.Sprintf("Steer with ← → or the mouse. Fire with a card's key, or click. %s or a right click shields.", a.ShieldPrompt()),
		"Drag in the sky to steer. Tap a card to fire or to shield.",
		"Steer with the stick. Fire with a card's button. A trigger shields.")
}
