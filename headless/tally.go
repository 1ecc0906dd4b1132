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

	sends, contended                    int64
	rounded, lengthened, roundingMicros int64
	maxDepth                            int
}

type weaponTally struct {
	latest   outcomes // of the last game added
	total    outcomes
	accuracy results.Ratio
	points   results.Sample
	waits    results.Durations
}

// outcomes sorts a weapon's commands by what became of them.
type outcomes struct {
	byOutcome [game.Lost + 1]int64
	hopeless  int64
	points    weapons.Points
}

func (o *outcomes) counts() results.Counts {
	hits, misses, beaten, lost := o.byOutcome[game.Hit], o.byOutcome[game.Miss], o.byOutcome[game.Beaten], o.byOutcome[game.Lost]
	return results.Counts{Shots: hits + misses + beaten + lost, Hits: hits, Misses: misses, Beaten: beaten, Lost: lost}
}

// mergeCounts leaves points out: over many games only a Sample can hold their sum.
func (o *outcomes) mergeCounts(other *outcomes) {
	for outcome := range o.byOutcome {
		o.byOutcome[outcome] += other.byOutcome[outcome]
	}
	o.hopeless += other.hopeless
}

func (t *tally) reset(weaponCount int) {
	if t.weapons == nil {
		t.weapons = make([]weaponTally, weaponCount)
	}
	*t = tally{weapons: t.weapons}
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
		t.addShot(&record.Shots[i])
	}
	for i := range t.weapons {
		weapon := &t.weapons[i]
		counts := weapon.latest.counts()
		weapon.accuracy.Add(counts.Hits, counts.Shots)
		weapon.points.Add(int64(weapon.latest.points))
		weapon.total.mergeCounts(&weapon.latest)
	}
	t.latest = record.Points
	t.points.Add(int64(record.Points))
	t.sends += int64(record.Sends)
	t.contended += int64(record.Contended)
	t.maxDepth = max(t.maxDepth, record.MaxDepth)
}

func (t *tally) addShot(shot *game.Shot) {
	weapon := &t.weapons[shot.Weapon]
	weapon.latest.byOutcome[shot.Outcome]++
	weapon.latest.points += shot.Points
	if shot.Outcome == game.Queued {
		return
	}
	if shot.Outcome.Counts() && shot.Hopeless {
		weapon.latest.hopeless++
	}
	if shot.Outcome != game.Lost {
		weapon.waits.Add(shot.Wait)
	}
	if shot.Rounding != 0 {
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
		weapon.waits.Merge(otherWeapon.waits)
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
