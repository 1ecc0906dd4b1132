package headless

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/results"
	"saucerhunt/weapons"
)

// A tally sums the games of one condition.
type tally struct {
	latest  weapons.Points // of the last game added
	points  results.Sample
	weapons []weaponTally
	flows   []flowTally

	sends, contended int64
	maxDepth         int

	// A brief tally leaves out the rounding, the hopeless shots and the spread of the waits.
	brief                               bool
	rounded, lengthened, roundingMicros int64
}

type weaponTally struct {
	total    outcomes
	accuracy results.Ratio
	points   results.Sample
	latest   outcomes      // of the last game added
	meanWait results.Ratio // in milliseconds; a solo, which never waits, leaves it empty if it has shots
	waits    results.Durations
}

// outcomes sorts a weapon's commands by what became of them.
type outcomes struct {
	byOutcome [game.Lost + 1]int64
	hopeless  int64
	points    weapons.Points
	waited    time.Duration
}

func (o *outcomes) counts() results.Counts {
	hits, misses, beaten, lost := o.byOutcome[game.Hit], o.byOutcome[game.Miss], o.byOutcome[game.Beaten], o.byOutcome[game.Lost]
	return results.Counts{Shots: hits + misses + beaten + lost, Hits: hits, Misses: misses, Beaten: beaten, Lost: lost}
}

// mergeCounts leaves points and waits out: over many games only a Sample can hold their sum.
func (o *outcomes) mergeCounts(other *outcomes) {
	for outcome := range o.byOutcome {
		o.byOutcome[outcome] += other.byOutcome[outcome]
	}
	o.hopeless += other.hopeless
}

func (t *tally) reset(of *condition, brief bool) {
	if t.weapons == nil {
		t.weapons, t.flows = make([]weaponTally, of.weapons), make([]flowTally, of.flows)
	}
	*t = tally{weapons: t.weapons, flows: t.flows, brief: brief}
	clear(t.flows)
	for i := range t.weapons {
		t.weapons[i] = weaponTally{waits: t.weapons[i].waits}
		t.weapons[i].waits.Reset()
	}
}

func (t *tally) add(record *game.Record) {
	for i := range t.weapons {
		t.weapons[i].latest = outcomes{}
	}
	for i := range record.Shots {
		shot := &record.Shots[i]
		latest := &t.weapons[shot.Weapon].latest
		latest.byOutcome[shot.Outcome]++
		latest.points += shot.Points
		if shot.Outcome != game.Lost {
			latest.waited += shot.Wait
		}
	}
	for i := 0; !t.brief && i < len(record.Shots); i++ {
		t.addDetails(&record.Shots[i])
	}
	for i := range t.weapons {
		weapon := &t.weapons[i]
		counts := weapon.latest.counts()
		weapon.accuracy.Add(counts.Hits, counts.Shots)
		weapon.points.Add(int64(weapon.latest.points))
		weapon.total.mergeCounts(&weapon.latest)
		sent := counts.Shots - counts.Lost + weapon.latest.byOutcome[game.Sent]
		weapon.meanWait.Add(weapon.latest.waited.Microseconds(), sent*1000)
	}
	for i := range t.flows {
		t.flows[i].add(&record.Flows[i])
	}
	t.latest = record.Points
	t.points.Add(int64(record.Points))
	t.sends += int64(record.Sends)
	t.contended += int64(record.Contended)
	t.maxDepth = max(t.maxDepth, record.MaxDepth)
}

// addSolo is add for a brief tally.
func (t *tally) addSolo(score game.SoloScore) {
	weapon := &t.weapons[0]
	weapon.total.byOutcome[game.Hit] += int64(score.Hits)
	weapon.total.byOutcome[game.Miss] += int64(score.Shots - score.Hits)
	weapon.accuracy.Add(int64(score.Hits), int64(score.Shots))
	weapon.points.Add(int64(score.Points))
	if score.OnlyOpen {
		weapon.meanWait.Add(0, 1000)
	}
	t.latest, t.points = score.Points, weapon.points
}

func (t *tally) addDetails(shot *game.Shot) {
	weapon := &t.weapons[shot.Weapon]
	if shot.Outcome == game.Queued {
		return
	}
	if shot.Outcome.Counts() && shot.Hopeless {
		weapon.latest.hopeless++
	}
	if shot.Outcome != game.Lost {
		weapon.waits.Add(shot.Wait)
	}
	if shot.Rounding != 0 && shot.Outcome != game.Lost {
		t.rounded++
		t.roundingMicros += int64(shot.Rounding.Abs() / time.Microsecond)
		if shot.Rounding > 0 {
			t.lengthened++
		}
	}
}

func (t *tally) merge(other *tally) {
	t.points.Merge(other.points)
	for i := range t.weapons {
		weapon, otherWeapon := &t.weapons[i], &other.weapons[i]
		weapon.total.mergeCounts(&otherWeapon.total)
		weapon.accuracy.Merge(otherWeapon.accuracy)
		weapon.points.Merge(otherWeapon.points)
		weapon.meanWait.Merge(otherWeapon.meanWait)
		weapon.waits.Merge(otherWeapon.waits)
	}
	for i := range t.flows {
		t.flows[i].merge(&other.flows[i])
	}
	t.sends += other.sends
	t.contended += other.contended
	t.rounded += other.rounded
	t.lengthened += other.lengthened
	t.roundingMicros += other.roundingMicros
	t.maxDepth = max(t.maxDepth, other.maxDepth)
}

func (t *tally) hits() int64 {
	var hits int64
	for i := range t.weapons {
		hits += t.weapons[i].total.byOutcome[game.Hit]
	}
	return hits
}

func (t *tally) totalPoints() results.Estimate { return inPoints(&t.points).RestingOn(t.hits()) }

func (t *tally) uplink() results.Uplink {
	return results.Uplink{
		Sends:           t.sends,
		ContendedShare:  results.Number(t.contended) / results.Number(t.sends),
		MaxDepth:        t.maxDepth,
		RoundedShare:    results.Number(t.rounded) / results.Number(t.sends),
		LengthenedShare: results.Number(t.lengthened) / results.Number(t.sends),
		RoundingMS:      results.Number(t.roundingMicros) / results.Number(t.rounded) / 1000,
	}
}

func (w *weaponTally) result(name string) results.Weapon {
	counts := w.total.counts()
	return results.Weapon{
		Name:     name,
		Counts:   counts,
		Hopeless: w.total.hopeless,
		Open:     w.total.byOutcome[game.Queued] + w.total.byOutcome[game.Sent],
		Accuracy: w.accuracy.Estimate().RestingOn(min(counts.Hits, counts.Shots-counts.Hits)),
		Points:   inPoints(&w.points).RestingOn(counts.Hits),
		WaitMS:   w.waits.Milliseconds(),
	}
}

func inPoints(sample *results.Sample) results.Estimate {
	return sample.Mean().Per(float64(weapons.Point))
}
