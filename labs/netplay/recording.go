package netplay

import (
	"saucerhunt/game"
	"saucerhunt/game/targetrange"
)

// A Recording is a game as its server saw it, for watching again.
type Recording struct {
	Game Game
	ID   game.ID
	// Ticks is how many ticks were played.
	Ticks int
	// Arrivals are Saucer Hunt's commands, in order.
	Arrivals []Arrival
	// Targets has the range's target on each tick, and Marks its shots, each at its arrival.
	Targets []targetrange.Sighting
	Marks   []Mark
}

// An Arrival is a command, and the tick on which it reached the server.
type Arrival struct {
	Tick game.Tick
	game.Command
}
