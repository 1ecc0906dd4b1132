package protocol

import (
	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/weapons"
)

// A State is the target on one tick.
type State struct {
	Tick int `json:"tick"`
	// Target is its number, or NoTarget.
	Target int `json:"target"`
	// On the range, X and Y are its centre. For a saucer, X is the distance left to the ship and Y its tell.
	X int64 `json:"x"`
	Y int64 `json:"y"`
}

// NoTarget is the Target between two saucers.
const NoTarget = -1

func (s *State) fields(c *coder) {
	c.count(&s.Tick)
	number(c, &s.Target, NoTarget, mostCount)
	number(c, &s.X, -mostLength, mostLength)
	number(c, &s.Y, -mostLength, mostLength)
}

func pointOf[N int32 | int64](x, y N) targetrange.Point {
	return targetrange.Point{X: targetrange.Length(x), Y: targetrange.Length(y)}
}

// StateOf returns the range's state on a tick.
func StateOf(tick int, s targetrange.Sighting) State {
	return State{Tick: tick, Target: s.Target, X: int64(s.At.X), Y: int64(s.At.Y)}
}

// Sighting returns a state of the range.
func (s State) Sighting() targetrange.Sighting {
	return targetrange.Sighting{Target: s.Target, At: pointOf(s.X, s.Y)}
}

// An EventKind says which fields of an Event count.
type EventKind uint8

// The kinds of event.
const (
	// Appeared means that saucer Number appeared on Tick. Flag means that it came from the left.
	Appeared EventKind = iota
	// Gone means that saucer Number left at the end of Tick. Flag means that it was destroyed.
	Gone
	// Launched means that the bullet of command Number launched on Tick.
	Launched
	// Judged gives command Number its Outcome and Points; Lost means that it was refused.
	// On the range, X and Y are where the target was taken to be. For a saucer,
	// Flag means the centre bonus, and X is how many microseconds too late a miss was.
	Judged
	// Over gives the game's Points.
	Over
)

// An Event is delivered to the client reliably: once, and in order.
type Event struct {
	Kind         EventKind
	Number, Tick int
	Flag         bool
	Outcome      game.Outcome
	Points       weapons.Points
	X, Y         int64
}

func (e *Event) fields(c *coder) {
	number(c, &e.Kind, 0, int64(Over))
	c.count(&e.Number)
	c.count(&e.Tick)
	c.flag(&e.Flag)
	if e.Kind >= Judged {
		number(c, &e.Outcome, 0, int64(game.Lost))
		number(c, &e.Points, -mostPoints, mostPoints)
		number(c, &e.X, -mostLength, mostLength)
		number(c, &e.Y, -mostLength, mostLength)
	}
}

// Verdict returns a shot's result, or false if the event does not judge a shot that counts.
func (e Event) Verdict() (targetrange.Verdict, bool) {
	return targetrange.Verdict{Hit: e.Outcome == game.Hit, Points: e.Points, Target: pointOf(e.X, e.Y)}, e.Kind == Judged && e.Outcome != game.Lost
}

// These limit the events and the commands in one packet, so that it fits whatever their values.
const (
	MostEvents   = 32
	MostCommands = 32
)

// Update gives the latest tick, and the events that the client has not
// acknowledged. First is the sequence number of Events[0].
type Update struct {
	State
	First  int
	Events []Event
}

func (*Update) kind() kind { return update }
func (m *Update) fields(c *coder) {
	m.State.fields(c)
	c.count(&m.First)
	list(c, &m.Events, MostEvents, (*Event).fields)
}

// Truth is a State that the server sends with no added delay, for the overlay.
type Truth struct{ State }

func (*Truth) kind() kind { return truth }

// Move is sent by the range's bot. It says where the target is to be after that tick.
type Move struct{ State }

func (*Move) kind() kind { return move }

// A Command is a shot. It says what the player did and saw, and nothing of the result.
type Command struct {
	// Number counts the client's commands from 0.
	Number int `json:"number"`
	// Seen is the tick that was on show, and for a saucer also the ticks spent in the client's uplink.
	Seen int `json:"seen"`
	// These are for a saucer.
	Weapon weapons.ID `json:"weapon,omitzero"`
	Saucer int        `json:"saucer,omitzero"`
	// These are for the range: the rest of a targetrange.Sight, and the click.
	Earlier int   `json:"earlier,omitzero"`
	Ahead   int   `json:"ahead,omitzero"`
	X       int32 `json:"x,omitzero"`
	Y       int32 `json:"y,omitzero"`
}

// MostClick bounds a click's X and Y.
const MostClick = 1 << 24

func (m *Command) fields(c *coder) {
	c.count(&m.Number)
	c.count(&m.Seen)
	number(c, &m.Weapon, 0, weapons.Limit-1)
	c.count(&m.Saucer)
	c.count(&m.Earlier)
	c.count(&m.Ahead)
	number(c, &m.X, -MostClick, MostClick)
	number(c, &m.Y, -MostClick, MostClick)
}

// Click returns where a command of the range was aimed.
func (m Command) Click() targetrange.Point { return pointOf(m.X, m.Y) }

// Valid reports whether a packet could carry the command.
func (m Command) Valid() bool {
	var c coder
	m.fields(&c)
	return !c.failed
}

// Input acknowledges the first Heard events, and carries commands. A command is resent until an event confirms it.
type Input struct {
	Heard    int
	Commands []Command
}

func (*Input) kind() kind { return input }
func (m *Input) fields(c *coder) {
	c.count(&m.Heard)
	list(c, &m.Commands, MostCommands, (*Command).fields)
}
