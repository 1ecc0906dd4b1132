package referee

import (
	"time"

	"saucerhunt/game/targetrange"
	"saucerhunt/weapons"
)

// A Shot is a command of a log, and what came of it.
type Shot struct {
	// At is its arrival, from the first tick. Time warp judged it Rewound before that.
	At, Rewound time.Duration
	// Outcome is the log's word for it.
	Outcome string
	Points  float64
	// Weapon and Saucer are set for Saucer Hunt, and Click for the range.
	Weapon weapons.ID
	Saucer int
	Click  targetrange.Point
}

// Shots returns the commands in order of arrival.
func (l Log) Shots() []Shot {
	shots := make([]Shot, len(l.commands))
	for i, c := range l.commands {
		arrival := min(int(micros(c.AtUS)/l.Game.Tick), l.Ticks())
		shots[i] = Shot{
			At: micros(c.AtUS), Rewound: time.Duration(max(0, arrival-c.JudgedOn)) * l.Game.Tick,
			Outcome: c.Outcome.String(), Points: c.Points, Weapon: c.Weapon, Saucer: c.Saucer, Click: c.Click(),
		}
	}
	return shots
}
