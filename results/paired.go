package results

// Paired sums the differences in points between two conditions, game by game.
// The zero value is empty. Its JSON form is a stored format.
type Paired struct {
	Difference Sample `json:"difference"`
	// Relative is of the difference to the baseline's points.
	Relative  Ratio `json:"relative"`
	Differing int64 `json:"differing"`
}

// Add records one game's points under each.
func (p *Paired) Add(baseline, rival int64) {
	p.Difference.Add(rival - baseline)
	p.Relative.Add(rival-baseline, baseline)
	if rival != baseline {
		p.Differing++
	}
}

// Merge adds all of another's games.
func (p *Paired) Merge(other Paired) {
	p.Difference.Merge(other.Difference)
	p.Relative.Merge(other.Relative)
	p.Differing += other.Differing
}

// Gain estimates the difference, in points of which each is so many of Add's
// units. mustTie means that the conditions had no way to differ.
func (p *Paired) Gain(unitsPerPoint float64, baselineHits int64, mustTie bool) Gain {
	games := p.Difference.n
	gain := Gain{
		Points:         p.Difference.Mean().Per(unitsPerPoint),
		Percent:        p.Relative.Estimate().Per(0.01),
		P:              p.Difference.P(),
		GamesDiffering: p.Differing,
	}
	// A share of a score that may be 0 could be of any size, and one of a negative score would have the wrong sign.
	if baseline := p.Relative.bottom.Mean().RestingOn(baselineHits); !baseline.DiffersFromZero() || baseline.Mean < 0 {
		gain.Percent = Estimate{Undefined(), Undefined()}
	}
	// A few differences among many ties are too lopsided for Student's test, and
	// none at all do not show that there never is one.
	sparse := p.Differing < FewestEvents && 2*p.Differing < games && (!mustTie || p.Differing > 0)
	if sparse && p.Differing > 0 {
		gain.P = Undefined()
	}
	// A few games that happen to be in one proportion do not show that all are.
	if gain.Percent.CI95 == 0 && p.Differing > 0 && games < FewestEvents {
		gain.Percent.CI95 = Undefined()
	}
	if sparse || !gain.P.Defined() {
		gain.Points.CI95, gain.Percent.CI95 = Undefined(), Undefined()
	}
	return gain
}
