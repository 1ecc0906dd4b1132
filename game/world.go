// Package game holds the rules of Saucer Hunt: a deterministic world with no
// window, clock or files. Whatever decides a game is integer arithmetic.
//
// A tick has six steps. A saucer appears if one is due; the player fires; the
// uplink sends; commands that have arrived launch; the saucer moves; bullets
// explode. Between calls, a World rests at the second step.
package game

import (
	"slices"
	"time"

	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// A World is a game in progress. It is not safe for concurrent use.
type World struct {
	// What a tick with no event reads comes first, so that it takes few lines of the cache.
	rules *Rules
	tick  Tick
	// The next tick of each kind of event, or never.
	nextSpawn, nextEscape, nextSend Tick

	ready    weapons.Set
	saucer   saucer
	bullets  bullets
	link     *link.Link
	progress Progress
	record   Record

	flights   flights
	unsettled int           // weapons that could still hit the saucer, for its quick exit
	queued    shotIndex     // the shots from this one on are still in the frame pipeline
	launched  []weapons.Set // by saucer, the weapons that Launch has fired at it

	// situation is kept up if the policy observes.
	observes  bool
	situation Situation

	// The policy is these, or they are nil.
	starter  Starter
	failer   Failer
	follower Follower

	// These are for volleys that skip the queue.
	ranked bool
	ranks  []int64
	order  []rankedShot
}

// A shotIndex is a position in Record.Shots.
type shotIndex int32

// NewWorld starts a game whose uplink follows the policy. Weapon i is
// flow i, and the background flows come after the weapons. A nil policy is FIFO.
func NewWorld(rules *Rules, policy uplink.Policy, id ID) *World {
	w := NewBatchWorld()
	w.link.KeepLog()
	w.Switch(rules, policy)
	w.Restart(id)
	return w
}

// NewBatchWorld returns a world for many games, which is quicker since it keeps no Exits. Follow it with Switch.
func NewBatchWorld() *World {
	w := new(World)
	w.link = link.New(w.keyOf)
	w.link.Observe(&w.situation)
	return w
}

// Exits returns the order in which commands have left the queue, from which a replay can stand in for any policy.
func (w *World) Exits() []uplink.Exit { return w.link.Log() }

// Observes reports whether the policy may look at the game.
func (w *World) Observes() bool { return w.observes }

// Switch changes the rules and the policy; follow it with Restart. A world that
// plays one game several times running under the same FlightRules draws each flight only once.
func (w *World) Switch(rules *Rules, policy uplink.Policy) {
	w.rules = rules
	w.link.Configure(&rules.link, policy)
	w.observes = uplink.Observes(policy)
	w.starter, _ = uplink.As[Starter](policy)
	w.failer, _ = uplink.As[Failer](policy)
	w.follower, _ = uplink.As[Follower](policy)
	n := len(rules.weapons)
	w.ranks, w.order = slices.Grow(w.ranks[:0], n)[:n], slices.Grow(w.order[:0], n)[:n]
	w.ranked = true
	for weapon := range rules.weapons {
		rank, fixed := w.link.Rank(uplink.Flow(weapon))
		w.ranks[weapon], w.ranked = rank, w.ranked && fixed
	}
}

// Restart begins another game in the same memory.
func (w *World) Restart(id ID) {
	w.flights.start(&w.rules.flying, id)
	w.link.Restart(uint64(w.flights.stream))
	w.link.StartFlows(0, uint64(w.flights.stream))
	w.tick, w.nextSend, w.queued = 0, never, 0
	w.record = Record{Shots: w.record.Shots[:0], Saucers: w.record.Saucers[:0], Flows: w.link.Flows()}
	if len(w.record.Flows) > 0 {
		w.nextSend = 0
	}
	w.progress = Progress{Open: w.progress.Open[:0], Ended: w.progress.Ended[:0]}
	w.bullets.reset()
	w.launched = w.launched[:0]
	w.spawn()
	if w.starter != nil {
		w.starter.Start(id)
	}
}

// Over reports whether the last tick has been played.
func (w *World) Over() bool { return w.tick >= w.rules.flying.ticks }

// Record returns the game so far. It belongs to the world and changes with it.
func (w *World) Record() *Record { return &w.record }

// Fire gives the command to fire at the present saucer, and reports whether it
// did. Nothing happens if the weapon is not ready.
func (w *World) Fire(id weapons.ID) bool {
	weapon, r := weapons.Only(id), w.rules
	if w.ready&weapon == 0 || w.tick >= r.flying.ticks {
		return false
	}
	w.ready &^= weapon
	w.nextSend = w.tick
	// Filling it in place is much quicker than copying one just built.
	w.record.Shots = append(w.record.Shots, Shot{})
	shot := &w.record.Shots[len(w.record.Shots)-1]
	shot.Weapon, shot.Saucer, shot.Fired = id, w.saucer.number, w.tick

	// It is hopeless if a bullet launched now would find the saucer gone or past its reach.
	f, age := w.saucer.flight, w.tick-w.saucer.appeared+r.flightTicks[id]
	shot.Hopeless = age > f.lastAge || -f.foresee(r.flying.clock, age, w.saucer.leg) > r.reaches[id]
	return true
}

// Step plays one tick. After the last one it does nothing.
func (w *World) Step() {
	if !w.Over() {
		w.playUntil(w.tick + 1)
	}
}

// An Alarm says when a player next needs to look. The zero Alarm waits for the next saucer.
type Alarm struct {
	// Lead, if positive, rings on the first tick on which the saucer's speed
	// would carry it to the ship within this time.
	Lead time.Duration
	// At, if it is a later tick, rings then at the latest.
	At Tick
}

// longestLead keeps weapons.Speed.Over within its range.
const longestLead = 10 * time.Hour

// Skip plays at least one tick, and on until the alarm rings, a saucer appears
// or the game ends. The result is that of as many calls to Step, but it visits
// only the ticks on which something happens.
func (w *World) Skip(alarm Alarm) {
	wake := w.rules.flying.ticks
	if alarm.At > w.tick {
		wake = min(wake, alarm.At)
	}
	if alarm.Lead > 0 && w.saucer.present {
		wake = min(wake, w.saucer.firstWithin(w.rules, min(alarm.Lead, longestLead), w.tick+1))
	}
	w.playUntil(wake)
}

// playUntil plays the steps after the player's, and on to the start of a later
// tick or the next saucer's. A bullet's launch and the saucer's move need no
// work, since both paths are known in advance.
func (w *World) playUntil(end Tick) {
	for {
		end = min(end, w.nextSpawn)
		next := min(w.bullets.next, w.nextEscape)
		switch {
		case w.nextSend < end && w.nextSend <= next && w.observes:
			w.tick = w.nextSend
			w.sendBefore(w.tick + 1)
		case w.nextSend < end && w.nextSend <= next:
			// No command can be given until this saucer has ended and a respawn has passed.
			if quiet := min(end, min(next, w.nextSend+w.rules.soonestEnd)+w.rules.respawn); !w.skipQueue(quiet) {
				w.sendBefore(quiet)
			}
		case next >= end:
			w.tick = end
			if end == w.nextSpawn && !w.Over() {
				w.spawn()
			}
			return
		case next == w.nextEscape:
			w.tick = next
			w.removeSaucer()
		default:
			w.tick = next
			shot := &w.record.Shots[w.bullets.pop()]
			if shot.Outcome != Lost {
				w.explode(shot)
			}
			w.settle(shot)
		}
	}
}

func (w *World) explode(shot *Shot) {
	r, s := w.rules, &w.saucer
	if s.present && shot.Saucer == s.number {
		offset := s.flight.foresee(r.flying.clock, w.tick+1-s.appeared, s.leg)
		if offset.Within(r.Reach(shot.Weapon)) {
			w.hit(shot, offset)
			return
		}
	}
	shot.Outcome, w.record.Streak = Miss, 0
	if w.record.Saucers[shot.Saucer].Destroyed {
		shot.Outcome = Beaten
	}
}

func (w *World) hit(shot *Shot, offset weapons.Distance) {
	shot.Outcome = Hit
	w.score(shot, offset)
	if w.rules.diesOnHit {
		w.record.Saucers[shot.Saucer].Destroyed = true
		w.removeSaucer()
	}
}

// settle notes that a shot is over. With the last one, its saucer may make a quick exit.
func (w *World) settle(shot *Shot) {
	if w.rules.arcade.quickExit && w.saucer.present && shot.Saucer == w.saucer.number {
		w.unsettled--
		if w.unsettled == 0 {
			w.removeSaucer()
		}
	}
}

func (w *World) spawn() {
	number := len(w.record.Saucers)
	w.saucer.appear(number, w.flights.of(number), w.tick)
	w.situation.Sent = w.situation.Sent[:0]
	w.record.Saucers = append(w.record.Saucers, Visit{})
	visit := &w.record.Saucers[number]
	visit.Appeared, visit.FromLeft = w.tick, w.saucer.flight.fromLeft
	w.ready, w.unsettled = w.rules.allWeapons(), len(w.rules.weapons)
	w.nextSpawn, w.nextEscape = never, w.tick+w.saucer.flight.lastAge
}

func (w *World) removeSaucer() {
	w.saucer.present, w.ready = false, 0
	visit := &w.record.Saucers[w.saucer.number]
	visit.Gone, visit.Ended = true, w.tick
	w.nextSpawn, w.nextEscape = w.tick+w.rules.respawn, never
}
