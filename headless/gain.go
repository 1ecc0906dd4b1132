package headless

import (
	"saucerhunt/results"
	"saucerhunt/weapons"
)

// A pairTally sums the differences between two conditions, game by game.
type pairTally struct {
	difference results.Sample
	relative   results.Ratio // of the difference to the baseline's points
	differing  int64
}

func (p *pairTally) add(baseline, rival weapons.Points) {
	p.difference.Add(int64(rival - baseline))
	p.relative.Add(int64(rival-baseline), int64(baseline))
	if rival != baseline {
		p.differing++
	}
}

func (p *pairTally) merge(other pairTally) {
	p.difference.Merge(other.difference)
	p.relative.Merge(other.relative)
	p.differing += other.differing
}

// gain estimates the difference. mustTie means that the policies had no way to differ.
func (p *pairTally) gain(games int, baselineHits int64, mustTie bool) results.Gain {
	gain := results.Gain{
		Points:         inPoints(&p.difference),
		Percent:        p.relative.Estimate().Per(0.01).RestingOn(baselineHits),
		P:              p.difference.P(),
		GamesDiffering: p.differing,
	}
	// A few differences among many ties are too lopsided for Student's test, and
	// none at all do not show that there never is one.
	sparse := p.differing < results.FewestEvents && 2*p.differing < int64(games) && (!mustTie || p.differing > 0)
	if sparse && p.differing > 0 {
		gain.P = results.Undefined()
	}
	// A few games that happen to be in one proportion do not show that all are.
	if gain.Percent.CI95 == 0 && p.differing > 0 && games < results.FewestEvents {
		gain.Percent.CI95 = results.Undefined()
	}
	if sparse || !gain.P.Defined() {
		gain.Points.CI95, gain.Percent.CI95 = results.Undefined(), results.Undefined()
	}
	return gain
}

// gain estimates the difference of the i-th pair, whose baseline has that config.
func (t *totals) gain(i int, of pair, config Config) results.Gain {
	baseline := &t.conditions[of.baseline]
	mustTie := of.rival == of.baseline || baseline.contended == 0 || !config.Network.Limited() && !config.Saucer.DiesOnHit && !config.Arcade.Streaks()
	return t.pairs[i].gain(t.games, baseline.hits(), mustTie)
}
