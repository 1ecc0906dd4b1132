// Package game holds the rules of Saucer Hunt: a deterministic world with no
// window, clock or files. Whatever decides a game is integer arithmetic.
//
// A tick has six steps. A saucer appears if one is due; the player fires; the
// uplink sends; commands that have arrived launch; the saucer moves; bullets
// explode. Between calls, a World rests at the second step.
package game

import (
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// A World is a game in progress. It is not safe for concurrent use.
type World struct {
	rules  *Rules
	stream chance.Stream
	tick   Tick
	record Record

	saucer    saucer
	destroyed []bool // by saucer number
	ready     weapons.Set

	queue   *uplink.Queue[shotIndex]
	bullets bullets

	// The next tick of each kind of event, or never.
	nextSpawn, nextEscape, nextSend Tick
}

// A shotIndex is a position in Record.Shots.
type shotIndex int32

// NewWorld starts a game whose uplink follows the policy. Weapon i is flow i.
func NewWorld(rules *Rules, policy uplink.Policy, id ID) *World {
	w := &World{rules: rules, queue: uplink.New[shotIndex](uplink.Options{Gap: rules.gap, Policy: policy})}
	w.Restart(id)
	return w
}

// Restart begins another game in the same memory.
func (w *World) Restart(id ID) {
	w.stream = chance.OfGame(id.Seed, id.Number)
	w.tick, w.nextSend = 0, never
	w.record = Record{Shots: w.record.Shots[:0]}
	w.destroyed = w.destroyed[:0]
	w.queue.Reset()
	w.bullets.reset()
	w.spawn()
}

// Over reports whether the last tick has been played.
func (w *World) Over() bool { return w.tick >= w.rules.ticks }

// Record returns the game so far. It belongs to the world and changes with it.
func (w *World) Record() *Record { return &w.record }

// Fire queues a command to fire at the present saucer, and reports whether it
// did. Nothing happens if the weapon is not ready.
func (w *World) Fire(id weapons.ID) bool {
	if !w.ready.Has(id) || w.Over() {
		return false
	}
	w.ready &^= weapons.Only(id)
	index := shotIndex(len(w.record.Shots))
	w.record.Shots = append(w.record.Shots, Shot{Weapon: id, Hopeless: w.hopeless(id), Saucer: w.saucer.number, Fired: w.tick})
	w.queue.Enqueue(w.rules.Time(w.tick), uplink.Command[shotIndex]{Flow: uplink.Flow(id), Payload: index})
	w.record.MaxDepth = max(w.record.MaxDepth, w.queue.Len())
	w.nextSend = w.tick
	return true
}

// Step plays one tick. After the last one it does nothing.
func (w *World) Step() {
	if !w.Over() {
		w.finishTick()
		w.beginTick(w.tick + 1)
	}
}

// An Alarm says when a player next needs to look. The zero Alarm waits for the next saucer.
type Alarm struct {
	// Lead, if positive, rings on the first tick on which the saucer's speed
	// would carry it to the ship within this time.
	Lead time.Duration
}

// longestLead keeps weapons.Speed.Over within its range.
const longestLead = 10 * time.Hour

// Skip plays at least one tick, and on until the alarm rings, a saucer appears
// or the game ends. The result is that of as many calls to Step, but it visits
// only the ticks on which something happens.
func (w *World) Skip(alarm Alarm) {
	wake := w.rules.ticks
	if alarm.Lead > 0 && w.saucer.present {
		wake = min(wake, w.saucer.firstWithin(w.rules, min(alarm.Lead, longestLead), w.tick+1))
	}
	for number := w.saucer.number; w.tick < wake && w.saucer.number == number; {
		w.finishTick()
		w.beginTick(min(wake, w.nextSpawn, w.nextEscape, w.nextSend, w.bullets.next))
	}
}

func (w *World) beginTick(tick Tick) {
	w.tick = tick
	if tick == w.nextSpawn && !w.Over() {
		w.spawn()
	}
}

// finishTick plays the steps after the player's. A bullet's launch and the
// saucer's move need no work, since both paths are known in advance.
func (w *World) finishTick() {
	if w.tick == w.nextSend {
		w.send()
	}
	if w.tick == w.nextEscape {
		w.removeSaucer()
	}
	for w.tick == w.bullets.next {
		w.explode(&w.record.Shots[w.bullets.pop()])
	}
}

// send makes every send that falls within this tick, each at its exact time.
func (w *World) send() {
	tickEnd := w.rules.Time(w.tick + 1)
	for {
		at, waiting := w.queue.Due()
		if !waiting {
			w.nextSend = never
			return
		}
		if at >= tickEnd {
			w.nextSend = w.rules.tickOf(at)
			return
		}
		departure, _ := w.queue.Send(at)
		shot := &w.record.Shots[departure.Payload]
		if departure.Dropped {
			shot.Outcome = Lost
			continue
		}
		w.record.Sends++
		if w.queue.Len() > 0 {
			w.record.Contended++
		}
		arrival := at + w.rules.latency
		shot.Outcome, shot.Wait, shot.Launch = Sent, departure.Wait, w.rules.nearestTick(arrival)
		shot.Rounding = w.rules.Time(shot.Launch) - arrival
		w.bullets.push(departure.Payload, shot.Launch+w.rules.flightTicks[shot.Weapon]-1)
	}
}

func (w *World) explode(shot *Shot) {
	weapon := &w.rules.weapons[shot.Weapon]
	switch {
	case w.destroyed[shot.Saucer]:
		shot.Outcome = Beaten
	case w.saucer.present && shot.Saucer == w.saucer.number &&
		weapon.Hits(w.saucer.shortOfShip(w.rules, w.tick+1), w.rules.radius):
		shot.Outcome, shot.Points = Hit, weapon.Damage
		w.record.Points += shot.Points
		if w.rules.diesOnHit {
			w.destroyed[shot.Saucer] = true
			w.removeSaucer()
		}
	default:
		shot.Outcome = Miss
	}
}

// hopeless reports whether a bullet launched now would find the saucer past its reach or gone.
func (w *World) hopeless(id weapons.ID) bool {
	explodes := w.tick + w.rules.flightTicks[id] - 1
	return explodes >= w.nextEscape ||
		-w.saucer.willBeShort(w.rules, explodes+1) > w.rules.weapons[id].Reach(w.rules.radius)
}

func (w *World) spawn() {
	number := len(w.destroyed)
	w.destroyed = append(w.destroyed, false)
	w.saucer.appear(w.rules, w.stream, number, w.tick)
	w.ready = weapons.Only(weapons.ID(len(w.rules.weapons))) - 1
	w.nextSpawn, w.nextEscape = never, w.tick+w.saucer.flight.lastAge
}

func (w *World) removeSaucer() {
	w.saucer.present, w.ready = false, 0
	w.nextSpawn, w.nextEscape = w.tick+w.rules.respawn, never
}
