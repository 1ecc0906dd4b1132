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

func (p *pairTally) gain(games int, baselineHits int64) results.Gain {
	gain := results.Gain{
		Points:         inPoints(&p.difference),
		Percent:        p.relative.Estimate().Per(0.01).RestingOn(baselineHits),
		P:              p.difference.P(),
		GamesDiffering: p.differing,
	}
	// A few differences among many ties are too lopsided for Student's test.
	sparse := p.differing > 0 && p.differing < results.FewestEvents && 2*p.differing < int64(games)
	if sparse || !gain.P.Defined() {
		gain.Points.CI95, gain.Percent.CI95, gain.P = results.Undefined(), results.Undefined(), results.Undefined()
	}
	return gain
}
