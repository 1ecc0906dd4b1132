package hunt

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/results/exact"
	"saucerhunt/weapons"
)

// A Tally sums the games of one condition.
type Tally struct {
	Points  exact.Sample // in weapons.Points, as all its points are
	Weapons []WeaponTally
	Flows   []FlowTally
	// Worth is that of all flows, and Both that and the points together.
	Worth, Both exact.Sample

	Sends, Contended int64
	MaxDepth         int
	// Rounded counts the launches that rounding to a tick moved, and Lengthened those that it delayed.
	Rounded, Lengthened, RoundingMicros int64

	// Scores has each weapon's part of each game, in order, if the game is to keep them. Merge leaves them out.
	Scores []Outcomes
	// FlowScores takes its place in a game with no weapons.
	FlowScores []FlowScore

	latest weapons.Points
	// A brief tally leaves out the rounding, the hopeless shots and the spread of the waits, and may leave out the MaxDepth.
	brief, scored bool
	// countsWorth makes the Points those of Both.
	countsWorth bool
}

// A WeaponTally is one weapon's part of a Tally.
type WeaponTally struct {
	// Total has no points, since over many games only a Sample can hold their sum.
	Total    Outcomes
	Accuracy exact.Ratio
	Points   exact.Sample
	MeanWait exact.Ratio // in milliseconds; a solo, which never waits, leaves it empty if it has shots
	Waits    exact.Durations

	latest Outcomes
}

// Outcomes sorts a weapon's commands by what became of them.
type Outcomes struct {
	Count    [game.Lost + 1]int64
	Hopeless int64
	Points   weapons.Points
	waited   time.Duration
}

// Shots counts those that are over.
func (o *Outcomes) Shots() int64 {
	return o.Count[game.Hit] + o.Count[game.Miss] + o.Count[game.Beaten] + o.Count[game.Lost]
}

func (o *Outcomes) addCounts(other *Outcomes) {
	for outcome := range o.Count {
		o.Count[outcome] += other.Count[outcome]
	}
	o.Hopeless += other.Hopeless
}

// Latest returns the points of the last game added.
func (t *Tally) Latest() weapons.Points { return t.latest }

// Hits counts those of all weapons, and the messages that arrived if their worth is among the points.
func (t *Tally) Hits() int64 {
	var hits int64
	for i := range t.Weapons {
		hits += t.Weapons[i].Total.Count[game.Hit]
	}
	for i := 0; t.countsWorth && i < len(t.Flows); i++ {
		hits += t.Flows[i].Arrived
	}
	return hits
}

// worth is the mean of a game's points and its background flows' impacts together.
func (t *Tally) worth() float64 {
	worth := t.Points.Mean()
	for i := 0; !t.countsWorth && i < len(t.Flows); i++ {
		worth += t.Flows[i].Worth.Mean()
	}
	return worth
}

// Reset empties the tally and keeps its memory.
func (t *Tally) Reset() {
	*t = Tally{Weapons: t.Weapons, Flows: t.Flows, Scores: t.Scores[:0], FlowScores: t.FlowScores[:0], brief: t.brief, scored: t.scored, countsWorth: t.countsWorth}
	for i := range t.Flows {
		t.Flows[i] = FlowTally{Ages: t.Flows[i].Ages}
		t.Flows[i].Ages.Reset()
	}
	for i := range t.Weapons {
		t.Weapons[i] = WeaponTally{Waits: t.Weapons[i].Waits}
		t.Weapons[i].Waits.Reset()
	}
}

func (t *Tally) add(record *game.Record) {
	for i := range t.Weapons {
		t.Weapons[i].latest = Outcomes{}
	}
	for i := range record.Shots {
		shot := &record.Shots[i]
		latest := &t.Weapons[shot.Weapon].latest
		latest.Count[shot.Outcome]++
		latest.Points += shot.Points
		if shot.Outcome != game.Lost {
			latest.waited += shot.Wait
		}
	}
	if !t.brief {
		t.addDetails(record.Shots)
	}
	t.addLatest()
	points := record.Points
	if len(t.Flows) > 0 {
		worth := t.addFlows(record)
		t.Worth.Add(int64(worth))
		t.Both.Add(int64(points + worth))
		if t.countsWorth {
			points += worth
		}
	}
	t.addPoints(points)
	t.Sends += int64(record.Sends)
	t.Contended += int64(record.Contended)
	t.MaxDepth = max(t.MaxDepth, record.MaxDepth)
}

// addLatest adds each weapon's part of the latest game.
func (t *Tally) addLatest() {
	for i := range t.Weapons {
		weapon := &t.Weapons[i]
		latest := &weapon.latest
		weapon.Accuracy.Add(latest.Count[game.Hit], latest.Shots())
		weapon.Points.Add(int64(latest.Points))
		weapon.Total.addCounts(latest)
		sent := latest.Shots() - latest.Count[game.Lost] + latest.Count[game.Sent]
		weapon.MeanWait.Add(latest.waited.Microseconds(), sent*1000)
		if t.scored {
			t.Scores = append(t.Scores, *latest)
		}
	}
}

// addVolley adds a game that game.Volleys played to a brief tally.
func (t *Tally) addVolley(score game.VolleyScore) {
	var points weapons.Points
	for i := range score.Weapons {
		weapon, latest := &score.Weapons[i], &t.Weapons[i].latest
		latest.Count, latest.Points, latest.waited = weapon.Count, weapon.Points, weapon.Waited
		points += weapon.Points
	}
	t.addLatest()
	t.addPoints(points)
	t.Sends += int64(score.Sends)
	t.Contended += int64(score.Contended)
}

func (t *Tally) addPoints(points weapons.Points) {
	t.latest = points
	t.Points.Add(int64(points))
}

// addSolo adds a game that game.Solos played to a brief tally.
func (t *Tally) addSolo(score game.SoloScore) {
	weapon := &t.Weapons[0]
	weapon.Total.Count[game.Hit] += int64(score.Hits)
	weapon.Total.Count[game.Miss] += int64(score.Shots - score.Hits)
	weapon.Accuracy.Add(int64(score.Hits), int64(score.Shots))
	weapon.Points.Add(int64(score.Points))
	if score.OnlyOpen {
		weapon.MeanWait.Add(0, 1000)
	}
	t.latest, t.Points = score.Points, weapon.Points
}

// addDetails adds what a brief tally leaves out. Which shots are hopeless or lengthened is as good as random, so it counts without branching on that.
func (t *Tally) addDetails(shots []game.Shot) {
	var rounded, lengthened int32
	var roundingMicros int64
	for i := range shots {
		shot := &shots[i]
		weapon := &t.Weapons[shot.Weapon]
		if shot.Outcome.Counts() {
			weapon.latest.Hopeless += int64(numeric.OneIf(shot.Hopeless))
		}
		if shot.Outcome == game.Queued || shot.Outcome == game.Lost {
			continue
		}
		weapon.Waits.Add(shot.Wait)
		rounded += numeric.OneIf(shot.Rounding != 0)
		lengthened += numeric.OneIf(shot.Rounding > 0)
		roundingMicros += max(shot.Rounding, -shot.Rounding).Microseconds()
	}
	t.Rounded, t.Lengthened, t.RoundingMicros = t.Rounded+int64(rounded), t.Lengthened+int64(lengthened), t.RoundingMicros+roundingMicros
}

// Merge adds all of another tally's games.
func (t *Tally) Merge(other *Tally) {
	t.Points.Merge(other.Points)
	t.Worth.Merge(other.Worth)
	t.Both.Merge(other.Both)
	for i := range t.Weapons {
		weapon, otherWeapon := &t.Weapons[i], &other.Weapons[i]
		weapon.Total.addCounts(&otherWeapon.Total)
		weapon.Accuracy.Merge(otherWeapon.Accuracy)
		weapon.Points.Merge(otherWeapon.Points)
		weapon.MeanWait.Merge(otherWeapon.MeanWait)
		weapon.Waits.Merge(otherWeapon.Waits)
	}
	for i := range t.Flows {
		t.Flows[i].merge(&other.Flows[i])
	}
	t.Sends += other.Sends
	t.Contended += other.Contended
	t.Rounded += other.Rounded
	t.Lengthened += other.Lengthened
	t.RoundingMicros += other.RoundingMicros
	t.MaxDepth = max(t.MaxDepth, other.MaxDepth)
}
