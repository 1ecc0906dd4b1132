package invasion

import (
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// This file is the player's side of the link. It turns input into commands, gives each a worth and a deadline from what it can see, and sends them.

type client struct {
	// queued and sent are the places in the last move that joined the queue, and in the last that left it.
	queued, sent weapons.Distance
	// move is the last, and movedAt when that one left.
	move    int
	movedAt game.Tick
	presses int
	// waits is a running mean for each weapon and the shield.
	waits [MostWeapons + 1]time.Duration
}

// ImpactsPerPoint converts the game's Points to the link's impacts.
const ImpactsPerPoint = link.ImpactsPerPoint / uplink.Impact(weapons.Point)

// ShieldWorth is what a client expects of a shield that is in time.
const ShieldWorth = ShieldPoints + LifePoints

func (w *World) press(in Input) {
	v := &w.view
	v.Ghost += min(max(in.Aim-v.Ghost, -GhostSpeed), GhostSpeed)

	// A move goes first, so that a shot of the same tick can leave from its place.
	var shots [MostWeapons]Command
	fired := shots[:0]
	for weapon := range Action(len(w.rules.Weapons)) {
		switch {
		case !in.Fire.Has(weapons.ID(weapon)):
		case v.Now < v.LoadedAt[weapon]:
			w.note(Event{Kind: Refused})
		default:
			v.LoadedAt[weapon] = v.Now + w.rules.Weapons[weapon].Reload
			fired = append(fired, v.shot(weapon))
		}
	}
	w.queueMove(fired)
	for _, shot := range fired {
		w.queuePress(shot)
	}
	switch {
	case !in.Shield:
	case v.Charges == 0:
		w.note(Event{Kind: Refused})
	default:
		v.Charges--
		w.queuePress(w.shield())
	}
}

// shot returns a command that is meant for the saucer that it would hit after the delay nearest to the usual one.
func (v *View) shot(weapon Action) Command {
	const searched, longest = 12, 30
	c, usual := Command{Action: weapon, Target: -1, Slack: v.Delay[weapon]}, v.Delay[weapon]
	var target *Sighting
	for step := game.Tick(0); step <= 2*searched && c.Worth == 0; step++ {
		if c.Slack = usual + (step+1)/2*(1-step%2*2); c.Slack >= 0 {
			c.Worth, target = v.Appraise(weapon, v.Ghost, c.Slack)
		}
	}
	if c.Worth == 0 {
		c.Slack = usual
		return c
	}
	c.Target = target.Number
	for range longest {
		later, _ := v.Appraise(weapon, v.Ghost, c.Slack+1)
		if 2*later <= c.Worth {
			break
		}
		c.Slack++
	}
	return c
}

// shield returns a command for the bomb that needs it most: the first to land that it can still stop and that has none, or else the first to land.
// One that would be down again before that bomb lands is meant for none.
func (w *World) shield() Command {
	v := &w.view
	c := Command{Action: w.rules.Shield(), Target: -1, City: v.nearestCity(v.Ghost), Slack: v.Delay[w.rules.Shield()]}
	tooEarly := func(b *Bomb) bool { return b.Lands-v.Now >= c.Slack+ShieldTicks }
	i := slices.IndexFunc(v.Bombs, func(b Bomb) bool {
		return v.Lives[b.City] > 0 && !b.Shielded && b.Lands-v.Now >= w.rules.Latency && !tooEarly(&b)
	})
	if i < 0 {
		i = slices.IndexFunc(v.Bombs, func(b Bomb) bool { return v.Lives[b.City] > 0 })
	}
	if i < 0 {
		return c
	}
	bomb := &v.Bombs[i]
	if c.City = bomb.City; !tooEarly(bomb) {
		bomb.shield, bomb.Shielded = len(w.record.Commands), true
		c.Target, c.Worth, c.Slack = bomb.Number, ShieldWorth, bomb.Lands-v.Now
	}
	return c
}

func (w *World) queuePress(c Command) {
	w.client.presses++
	deadline := TimeOf(w.view.Now+c.Slack) + TickLength/2 - w.rules.spec.Latency()
	w.note(Event{Kind: Pressed, X: w.view.Ghost, Command: len(w.record.Commands)})
	// One that is late already still goes if the link is idle, since the client may have misjudged it.
	w.queue(c, max(c.Worth, 1), max(deadline, TimeOf(w.view.Now+1)))
}

// queueMove sends the ghost's place if it has changed, or seems to have been lost. A move is worth more
// the further the ship would otherwise be left behind, and as much as the shots that cannot hit without it.
func (w *World) queueMove(fired []Command) {
	const patience = 4
	c, v := &w.client, &w.view
	waits := c.move > 0 && w.record.Commands[c.move].State == Queued
	lost := !waits && v.Ship != v.Ghost && v.Now > c.movedAt+w.rules.Latency+patience
	if v.Ghost == c.queued && !lost && (!waits || len(fired) == 0) {
		return
	}
	behind := max(v.Ghost-c.sent, c.sent-v.Ghost)
	worth := w.rules.MoveWorth * weapons.Points(weapons.Cell+behind) / weapons.Points(weapons.Cell)
	if behind > Swivel {
		for _, shot := range fired {
			worth += shot.Worth
		}
	}
	c.queued, c.move = v.Ghost, len(w.record.Commands)
	w.queue(Command{Action: w.rules.Move(), Target: -1, Worth: worth}, worth, 0)
}

func (w *World) queue(c Command, worth weapons.Points, deadline time.Duration) {
	c.Pressed, c.Aim, c.arrives, c.copies = w.view.Now, w.view.Ghost, link.Never, 1+w.rules.spec.Repeats()
	w.record.Commands = append(w.record.Commands, c)
	number := len(w.record.Commands) - 1
	command := uplink.Command[int]{Flow: c.Action, Payload: number, Worth: uplink.Impact(worth) * ImpactsPerPoint, Deadline: deadline}
	dropped, wait, displaced := w.link.Offer(TimeOf(w.view.Now), command)
	if !displaced {
		return
	}
	if other := &w.record.Commands[dropped]; dropped != number && other.Action == w.rules.Move() && c.Action == other.Action {
		other.State = Replaced
		return
	}
	w.drop(dropped, wait)
}

// drop gives back the charge or the reload of a command that never left, unless it was meant for nothing.
func (w *World) drop(number int, wait time.Duration) {
	c, v := &w.record.Commands[number], &w.view
	c.Wait = wait
	w.getUsedTo(c)
	switch {
	case c.Target < 0:
	case c.Action == w.rules.Shield():
		v.Charges = min(v.Charges+1, MostCharges)
	default:
		if v.LoadedAt[c.Action] == c.Pressed+w.rules.Weapons[c.Action].Reload {
			v.LoadedAt[c.Action] = v.Now + 1
		}
	}
	w.fail(number, Dropped)
}

// send makes every send that falls within this tick, each at its exact time.
func (w *World) send() {
	start, end := TimeOf(w.view.Now), TimeOf(w.view.Now+1)
	w.record.MaxDepth = max(w.record.MaxDepth, w.link.Len())
	for due := w.link.Due(); due < end; due = w.link.Due() {
		packet := w.link.Step(max(due, start))
		for i := range packet.Commands {
			w.depart(&packet.Commands[i], packet)
		}
	}
	w.view.Waiting = w.link.Len()
	for _, voice := range w.link.Flows() {
		points := weapons.Points(voice.Worth / ImpactsPerPoint)
		w.view.Points += points - w.record.Voice
		w.record.Voice = points
	}
}

func (w *World) depart(d *link.Departure, packet *link.Packet) {
	if d.Dropped {
		w.drop(d.Payload, d.Wait)
		return
	}
	c := &w.record.Commands[d.Payload]
	c.copies, c.lastLeft = c.copies-1, packet.Leaves
	if !packet.Lost {
		c.arrives = min(c.arrives, packet.Arrives)
	}
	if d.Repeat > 0 {
		return
	}
	c.State, c.Wait = Sent, d.Wait
	w.open = append(w.open, d.Payload)
	w.record.Sends++
	if d.Contended {
		w.record.Contended++
	}
	if c.Action == w.rules.Move() {
		w.client.sent, w.client.movedAt = c.Aim, w.view.Now
	}
	w.getUsedTo(c)
}

// getUsedTo adds the wait of a shot or a shield to the usual one. A freak wait counts only in part.
func (w *World) getUsedTo(c *Command) {
	const longest, memory = 600 * time.Millisecond, 6
	if c.Action == w.rules.Move() {
		return
	}
	usual := &w.client.waits[c.Action]
	*usual += (min(c.Wait, longest) - *usual) / memory
	w.view.Delay[c.Action] = TickOf(w.rules.spec.Latency() + *usual)
}
