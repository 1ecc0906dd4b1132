// Package results holds the statistics of many games, and the documents that
// report them. Its totals are exact integer sums, so they come out the same in
// any order and any grouping.
package results

import (
	"encoding/json"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Number is a figure that may be undefined, in which case it is NaN in Go and null in JSON.
type Number float64

// Undefined returns the Number that stands for no figure.
func Undefined() Number { return Number(math.NaN()) }

// Defined reports whether n is finite.
func (n Number) Defined() bool { return !math.IsNaN(float64(n)) && !math.IsInf(float64(n), 0) }

// MarshalJSON writes an undefined number as null.
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.Defined() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// UnmarshalJSON reads null as an undefined number.
func (n *Number) UnmarshalJSON(data []byte) error {
	*n = Undefined()
	return json.Unmarshal(data, (*float64)(n))
}

// An Estimate is a mean and the half-width of its 95% confidence interval.
type Estimate struct {
	Mean Number `json:"mean"`
	CI95 Number `json:"ci95"`
}

// Per returns the estimate in a larger unit.
func (e Estimate) Per(unit float64) Estimate {
	return Estimate{Mean: e.Mean / Number(unit), CI95: e.CI95 / Number(unit)}
}

// DiffersFromZero reports whether the estimate has an interval, and that leaves 0 out.
func (e Estimate) DiffersFromZero() bool { return math.Abs(float64(e.Mean)) > float64(e.CI95) }

// Over returns the ratio of the mean to a baseline's. It is undefined if the baseline
// cannot be told from zero, since the true ratio may then be of any size.
func (e Estimate) Over(baseline Estimate) Number {
	if !baseline.DiffersFromZero() {
		return Undefined()
	}
	return e.Mean / baseline.Mean
}

// FewestEvents is the fewest events, such as hits, on which an interval may
// rest. Below it the normal approximation promises more than it keeps.
const FewestEvents = 10

// RestingOn returns the estimate, without its interval if it is based on fewer than FewestEvents events.
func (e Estimate) RestingOn(events int64) Estimate {
	if events < FewestEvents {
		e.CI95 = Undefined()
	}
	return e
}

// halfWidth is Student's 95% interval for n observations.
func halfWidth(standardError float64, n int64) Number {
	if n < 2 {
		return Undefined()
	}
	return Number(criticalT(n) * standardError)
}

// criticalT is the 97.5th percentile of Student's t for n observations. The
// library's search for it would be most of the time of a short sweep, so for
// many observations this is the series 26.7.5 of Abramowitz and Stegun.
func criticalT(n int64) float64 {
	const (
		many = 500
		z    = 1.95996398454005423552
		z2   = z * z
		g1   = z * (z2 + 1) / 4
		g2   = z * ((5*z2+16)*z2 + 3) / 96
		g3   = z * (((3*z2+19)*z2+17)*z2 - 15) / 384
		g4   = z * ((((79*z2+776)*z2+1482)*z2-1920)*z2 - 945) / 92160
	)
	if n < many {
		return studentsT(n).Quantile(0.975)
	}
	degrees := float64(n - 1)
	return z + (g1+(g2+(g3+g4/degrees)/degrees)/degrees)/degrees
}

func studentsT(n int64) distuv.StudentsT {
	// The library loses digits at degrees of freedom far beyond this, where t is normal anyway.
	const mostDegrees = 1e7
	return distuv.StudentsT{Sigma: 1, Nu: min(float64(n-1), mostDegrees)}
}
