package hunt

import (
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/weapons"
)

// relaxedEndings gives the saucer an idle link, loses nothing, lets each command arrive as late as suits it,
// and gives each hit the highest multiplier. Every real ending is no sooner than one of these, and for no more points.
func (b *bounder) relaxedEndings(t *target) []ending {
	unhurt := ending{age: t.soonestExit}
	var kills []ending
	switch {
	case b.diesOnHit:
		for _, shot := range t.shots {
			for i, points := range shot.points {
				kills = append(kills, ending{age: shot.firstHit + game.Tick(i), points: points})
			}
		}
	case b.oneAPacket && b.weapons <= mostExactWeapons:
		unhurt.points = b.bestSchedule(t.shots)
	default:
		for i := range t.shots {
			unhurt.points += b.bestHit(&t.shots[i], t.shots[i].joins)
		}
	}
	return append(kills, unhurt)
}

// bestHit returns the most that a shot can score if it leaves no sooner than a time.
func (b *bounder) bestHit(shot *boundShot, leaves time.Duration) weapons.Points {
	soonest := max(shot.firstHit, b.explodes(shot, leaves+b.leastLatency))
	if soonest >= shot.tooLate() {
		return 0
	}
	return slices.Max(shot.points[soonest-shot.firstHit:])
}

// A schedule is some shots that have left a gap apart, each as soon as it could.
type schedule struct {
	freeAt time.Duration
	points weapons.Points
}

// bestSchedule returns the highest sum of best hits, over every order of any of the shots.
func (b *bounder) bestSchedule(shots []boundShot) (most weapons.Points) {
	bySet := make([][]schedule, 1<<len(shots))
	bySet[0] = []schedule{{}}
	for set := range bySet {
		for _, before := range bySet[set] {
			most = max(most, before.points)
			for i := range shots {
				leaves := max(before.freeAt, shots[i].joins)
				if points := b.bestHit(&shots[i], leaves); set&(1<<i) == 0 && points > 0 {
					bySet[set|1<<i] = addUnbeaten(bySet[set|1<<i], schedule{leaves + b.gap, before.points + points})
				}
			}
		}
	}
	return most
}

// addUnbeaten adds a schedule, unless another is done as soon for as many points.
func addUnbeaten(all []schedule, s schedule) []schedule {
	if slices.ContainsFunc(all, func(other schedule) bool { return other.freeAt <= s.freeAt && other.points >= s.points }) {
		return all
	}
	return append(all, s)
}
