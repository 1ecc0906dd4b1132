// Package defender has the model players of Invasion. They have a person's reaction time, errors and
// rate of presses, and have not been validated against people.
package defender

import (
	"fmt"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// Good is the name of the most skilled model.
const Good = "good"

// A skill is how well a model sees and presses.
type skill struct {
	// It notices a saucer or a bomb after its reaction, and starts to steer for a new target after its dither.
	reaction, dither game.Tick
	// betweenPresses is the least time from one press to the next.
	betweenPresses game.Tick
	// These are the standard deviations of its errors in timing and in place.
	timing time.Duration
	aim    weapons.Distance
	// allowance is the percentage of the usual delay by which it leads.
	allowance game.Tick
}

// A habit is a fault that a model plays with, to show that the game punishes it.
type habit struct {
	still, unshielded, mashes bool
	// avoids has the weapons that it never fires.
	avoids weapons.Set
}

type row struct {
	name string
	skill
	habit
}

// models lists three skills, and then the good player with each habit.
func models() []row {
	const ms, tenth = time.Millisecond, weapons.Cell / 10
	good := skill{reaction: 8, dither: 3, betweenPresses: 5, timing: 30 * ms, aim: 3 * tenth, allowance: 100}
	rows := []row{
		{name: Good, skill: good},
		{name: "fair", skill: skill{reaction: 10, dither: 7, betweenPresses: 7, timing: 60 * ms, aim: 7 * tenth, allowance: 85}},
		{name: "weak", skill: skill{reaction: 13, dither: 12, betweenPresses: 10, timing: 100 * ms, aim: 12 * tenth, allowance: 60}},
		{"still", good, habit{still: true}},
		{"unshielded", good, habit{unshielded: true}},
		{"masher", good, habit{mashes: true}},
	}
	for id := range weapons.ID(invasion.MostWeapons) {
		rows = append(rows, row{fmt.Sprint("only-", id+1), good, habit{avoids: ^weapons.Only(id)}})
	}
	return rows
}

// Names lists the models for a game of so many weapons.
func Names(weaponCount int) (names []string) {
	all := models()
	for _, m := range all[:len(all)-max(0, invasion.MostWeapons-weaponCount)] {
		names = append(names, m.name)
	}
	return names
}

// New returns a model, or nil if none has that name.
func New(name string) invasion.Player {
	all := models()
	if i := slices.IndexFunc(all, func(m row) bool { return m.name == name }); i >= 0 {
		return &player{row: all[i]}
	}
	return nil
}

type player struct {
	row
	stream chance.Stream
	aim    weapons.Distance
	plan   plan
	// freeAt is when it can press again, and thinksAt when it next looks for a target.
	freeAt, thinksAt game.Tick
	// shielded is the number of the first bomb that it has not dealt with.
	shielded int
	hopes    []hope
}

func (p *player) Start(id game.ID) {
	*p = player{row: p.row, stream: chance.OfGame(id.Seed, id.Number), aim: invasion.Width / 2, hopes: p.hopes[:0]}
}

func (p *player) Act(v *invasion.View) invasion.Input {
	var in invasion.Input
	if due := p.shieldDue(v); v.Now >= due && v.Now >= p.freeAt {
		in.Shield, p.freeAt = true, v.Now+p.betweenPresses
		p.shielded++
	} else if p.follow(v) && v.Now+p.betweenPresses/2 <= due {
		in.Fire, p.freeAt = p.fire(v), v.Now+p.betweenPresses
	}
	if p.mashes {
		in.Fire, in.Shield = ^weapons.Set(0), true
	}
	in.Aim = p.aim
	return in
}

// lead returns the delay that it allows for.
func (p *player) lead(v *invasion.View, action invasion.Action) game.Tick {
	return (v.Delay[action]*p.allowance + 50) / 100
}

// mistiming returns its error, in ticks, in a press for some saucer or bomb.
func (p *player) mistiming(purpose chance.Purpose, number int, attempt game.Tick) game.Tick {
	micros := p.stream.OfSaucer(number, purpose).Normal(uint64(attempt), p.timing.Microseconds())
	const offset = 100 // which makes the rounding even for early and late
	return invasion.TickOf(time.Duration(micros)*time.Microsecond+invasion.TimeOf(offset)) - offset
}

// shieldDue returns the tick on which it means to press for the next bomb.
func (p *player) shieldDue(v *invasion.View) game.Tick {
	const margin = 6
	for i := range v.Bombs {
		bomb := &v.Bombs[i]
		if bomb.Number < p.shielded || p.unshielded || v.Lives[bomb.City] == 0 {
			continue
		}
		p.shielded = bomb.Number
		due := bomb.Lands - p.lead(v, v.Rules.Shield()) - margin + p.mistiming(chance.SpeedError, bomb.Number, 0)
		return max(due, bomb.Dropped+p.reaction)
	}
	return v.Rules.Ticks + p.betweenPresses
}
