// Package referee is the authority of one network game: it steps the world,
// judges each command once, and keeps the log. It knows no network, so playing
// a log's commands again gives the same game.
package referee

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// A world is one game's rules, as a referee needs them.
type world interface {
	state() protocol.State
	step()
	// shoot carries out a command as of a tick, which is not after the present one.
	shoot(command protocol.Command, tick int)
	points() weapons.Points
}

// A Game is a network game in progress. Its times count from its first tick. It is not safe for concurrent use.
type Game struct {
	log    Log
	world  world
	events []protocol.Event
	// logged maps a command's number to its index in the log.
	logged    map[int]int
	journaled journaled
}

// New returns a game on its first tick.
func New(g netplay.Game, id game.ID) *Game {
	r := &Game{log: Log{Game: g, ID: id, updates: make([]protocol.State, 0, g.Ticks+1)}, logged: map[int]int{}}
	if g.Range != nil {
		r.world = newRange(g, id, r.emit)
	} else {
		r.world = newHunt(g, id, r.emit)
	}
	r.log.updates = append(r.log.updates, r.world.state())
	return r
}

func (r *Game) emit(event protocol.Event) {
	r.events = append(r.events, event)
	if event.Kind == protocol.Judged {
		place := r.logged[event.Number]
		r.journaled.changed = append(r.journaled.changed, place)
		shot := &r.log.commands[place]
		shot.Outcome, shot.Points = outcome(event.Outcome), event.Points.Float()
	}
}

// State returns the latest tick.
func (r *Game) State() protocol.State { return r.log.updates[len(r.log.updates)-1] }

// Events returns every event so far, all of which the client must receive.
func (r *Game) Events() []protocol.Event { return r.events }

// NextTick returns when Step is due, or link.Never after the last tick.
func (r *Game) NextTick() time.Duration {
	if next := len(r.log.updates); next <= r.log.Game.Ticks {
		return time.Duration(next) * r.log.Game.Tick
	}
	return link.Never
}

// Step plays one tick.
func (r *Game) Step() {
	r.world.step()
	r.log.updates = append(r.log.updates, r.world.state())
}

// An Arrival says when a command came.
type Arrival struct {
	At time.Duration
	// Queued is how long it waited for a trace's send opportunity, and Allowed how far time warp may go back for it.
	Queued, Allowed time.Duration
}

// Shoot judges a command. Every tick before its arrival must have been played.
// Shoot reports false for a copy of an earlier command, or one beyond the game's limit.
func (r *Game) Shoot(arrival Arrival, command protocol.Command) bool {
	g, at, allowed := &r.log.Game, arrival.At, arrival.Allowed
	if _, repeated := r.logged[command.Number]; repeated || command.Number >= g.MostShots() || r.log.Ending != "" {
		return false
	}
	tick := r.State().Tick
	if g.Netplay.Compensation.Rewinds() {
		tick = min(tick, max(command.Seen, int(max(0, at-allowed)/g.Tick)))
	} else {
		allowed = 0
	}
	r.logged[command.Number] = len(r.log.commands)
	r.journaled.changed = append(r.journaled.changed, len(r.log.commands))
	r.log.commands = append(r.log.commands, loggedCommand{
		AtUS: at.Microseconds(), QueuedUS: arrival.Queued.Microseconds(), AllowedUS: allowed.Microseconds(),
		Command: command, JudgedOn: tick, Outcome: outcome(game.Sent),
	})
	if tick >= g.Ticks {
		r.emit(refusal(command))
		return true
	}
	// Prediction may not reach past the moment of arrival, nor count without time warp.
	if g.Netplay.Compensation == game.Both {
		ahead := command.Ahead - (tick - command.Seen)
		command.Ahead = max(0, min(ahead, r.State().Tick-tick+1))
	} else {
		command.Ahead = 0
	}
	r.world.shoot(command, tick)
	return true
}

func refusal(command protocol.Command) protocol.Event {
	return protocol.Event{Kind: protocol.Judged, Number: command.Number, Outcome: game.Lost}
}

// Measured logs a latency.
func (r *Game) Measured(latency Latency) { r.log.Latencies = append(r.log.Latencies, latency) }

// Peeked logs that the client was sent the true position.
func (r *Game) Peeked() { r.log.Peeked = true }

// End closes the game, and returns its log. Only the end of a game that ran its whole length is announced by an event.
func (r *Game) End(ending Ending) Log {
	r.log.Ending, r.log.Points = ending, r.world.points()
	if ending.ranToTheEnd() {
		r.emit(protocol.Event{Kind: protocol.Over, Points: r.log.Points})
	}
	return r.log
}
