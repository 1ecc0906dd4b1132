package results

import (
	"math"

	"saucerhunt/results/exact"
)

// MeanOf estimates the long-run mean, with Student's interval.
func MeanOf(s exact.Sample) Estimate {
	return Estimate{Mean: Number(s.Mean()), CI95: halfWidth(s.StandardError(), s.Count())}
}

// RatioOf estimates the long-run ratio of two totals.
func RatioOf(r exact.Ratio) Estimate {
	bottoms := r.Bottoms()
	return Estimate{Mean: Number(r.Value()), CI95: halfWidth(r.StandardError(), bottoms.Count())}
}

// A Spread is the mean, 95th percentile and maximum of some durations, in milliseconds.
type Spread struct {
	Mean Number `json:"mean"`
	P95  Number `json:"p95"`
	Max  Number `json:"max"`
}

// SpreadOf summarizes the durations. The result is undefined if there are none.
func SpreadOf(d *exact.Durations) Spread {
	mean, p95, longest := d.Milliseconds()
	return Spread{Number(mean), Number(p95), Number(longest)}
}

// studentsP is the two-tailed p-value of Student's test that the long-run mean is 0. It
// is 1 if every observation is 0. If they are all equal otherwise, it is 0 for
// FewestEvents or more, and undefined for fewer.
func studentsP(mean, standardError float64, n int64) Number {
	switch {
	case n >= 2 && mean == 0 && standardError == 0:
		return 1
	case n < 2 || standardError == 0 && n < FewestEvents:
		return Undefined()
	case standardError == 0:
		return 0
	}
	return Number(2 * studentsT(n).Survival(math.Abs(mean)/standardError))
}

// GainOf estimates a paired difference in points. The sums count unitsPerPoint units to a point.
// mustTie means that the two conditions could not differ.
func GainOf(p exact.Paired, unitsPerPoint float64, baselineHits int64, mustTie bool) Gain {
	games := p.Difference.Count()
	gain := Gain{
		Points:         MeanOf(p.Difference).Per(unitsPerPoint),
		Percent:        RatioOf(p.Relative).Per(0.01),
		P:              studentsP(p.Difference.Mean(), p.Difference.StandardError(), games),
		GamesDiffering: p.Differing,
	}
	// A share of a score that may be 0 could be of any size, and one of a negative score would have the wrong sign.
	if baseline := MeanOf(p.Relative.Bottoms()).RestingOn(baselineHits); !baseline.DiffersFromZero() || baseline.Mean < 0 {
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
