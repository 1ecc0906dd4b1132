package hunt

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/weapons"
)

// A target is a saucer and the player's shots at it. Its times and ticks count from its appearance.
type target struct {
	*game.Foreseen
	// shots are in the order in which they join the queue.
	shots []boundShot
	// quietUntil is a time before which none of its commands joins the queue.
	quietUntil time.Duration
	// soonestExit is its LastAge, unless it can make a quick exit.
	soonestExit game.Tick
}

type boundShot struct {
	weapon weapons.ID
	fired  game.Tick
	joins  time.Duration
	// These are its luck on the wire.
	jitter time.Duration
	lost   bool
	// points has those of a hit on each tick from firstHit on, at the highest multiplier. It is empty if the command cannot hit.
	firstHit game.Tick
	points   []weapons.Points
}

// tooLate returns the age from which it cannot hit.
func (s *boundShot) tooLate() game.Tick { return s.firstHit + game.Tick(len(s.points)) }

// arrival returns when it arrives, given when it leaves and when it would arrive with no jitter.
func (s *boundShot) arrival(leaves, arrives time.Duration) time.Duration {
	return max(leaves, arrives+s.jitter)
}

// soonestEnd returns an age before which the saucer neither leaves nor is destroyed.
func (t *target) soonestEnd(diesOnHit bool) game.Tick {
	age := t.soonestExit
	for _, shot := range t.shots {
		if diesOnHit && shot.points != nil {
			age = min(age, shot.firstHit)
		}
	}
	return age
}

// target returns a saucer of the present game.
func (b *bounder) target(number int) *target {
	for len(b.targets) <= number {
		b.targets = append(b.targets, b.meet(len(b.targets)))
	}
	return b.targets[number]
}

// meet has the player meet a saucer that nothing destroys.
func (b *bounder) meet(number int) *target {
	r := b.rules
	t := &target{Foreseen: r.Foresee(b.id, number)}
	lastAge := min(t.LastAge(), r.Ticks()-1)
	view := game.View{WeaponCount: b.weapons, Loaded: weapons.Only(weapons.ID(b.weapons)) - 1, InSight: true}
	for ; view.Now <= lastAge && view.Loaded != 0; view.Now++ {
		view.Sighting = t.At(view.Now)
		for _, weapon := range b.player.Act(view) {
			if view.Loaded.Has(weapon) {
				view.Loaded &^= weapons.Only(weapon)
				t.shots = append(t.shots, b.shotAt(t, weapon, view.Now))
			}
		}
	}
	t.quietUntil, t.soonestExit = r.Time(lastAge), t.LastAge()
	if len(t.shots) > 0 {
		t.quietUntil = t.shots[0].joins
	}
	if b.quickExit && len(t.shots) == b.weapons {
		t.soonestExit = t.shots[len(t.shots)-1].fired
	}
	return t
}

func (b *bounder) shotAt(t *target, weapon weapons.ID, age game.Tick) boundShot {
	shot := boundShot{weapon: weapon, fired: age, joins: b.rules.Time(age) + b.pipelineDelay}
	if b.exact {
		if shot.jitter, shot.lost = b.wire.Luck(t.Key(weapon)); shot.lost {
			return shot
		}
	}
	soonest := b.explodes(&shot, shot.arrival(shot.joins, shot.joins+b.leastLatency))
	for explodes := soonest; explodes < b.rules.Ticks(); explodes++ {
		points, hits, passed := t.Blast(weapon, explodes, b.fullStreak)
		if passed {
			break
		}
		if hits && shot.points == nil {
			shot.firstHit = explodes
		}
		if hits {
			shot.points = append(shot.points, points)
		}
	}
	return shot
}

// explodes returns the tick at whose end a shot that arrives at that time explodes.
func (b *bounder) explodes(shot *boundShot, arrives time.Duration) game.Tick {
	return b.rules.NearestTick(arrives) + b.rules.FlightTicks(shot.weapon) - 1
}
