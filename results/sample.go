package results

import (
	"math"
	"math/big"
)

// A Sample sums independent observations, one for each game. The zero value is empty.
type Sample struct {
	n              int64
	total, squares sum
}

// Add records one observation.
func (s *Sample) Add(x int64) {
	s.n++
	s.total.addInt(x)
	s.squares.addProduct(x, x)
}

// Merge adds all of another sample's observations.
func (s *Sample) Merge(other Sample) {
	s.n += other.n
	s.total.add(other.total)
	s.squares.add(other.squares)
}

// Mean estimates the long-run mean, with Student's interval.
func (s *Sample) Mean() Estimate {
	return Estimate{Mean: Number(s.mean()), CI95: halfWidth(s.standardError(), s.n)}
}

// P is the two-tailed p-value of Student's test that the long-run mean is 0. It
// is 1 if every observation is 0. If they are all equal otherwise, it is 0 for
// FewestEvents or more, and undefined for fewer.
func (s *Sample) P() Number { return studentsP(s.mean(), s.standardError(), s.n) }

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

func (s *Sample) mean() float64 { return quotient(s.total.big(), big.NewInt(s.n)) }

func (s *Sample) standardError() float64 {
	n, total := big.NewInt(s.n), s.total.big()
	spread := new(big.Int).Sub(product(n, s.squares.big()), product(total, total))
	return math.Sqrt(quotient(spread, product(n, n, big.NewInt(s.n-1))))
}

// A Ratio sums pairs of observations, one pair for each game, such as its hits
// and its shots. The zero value is empty.
type Ratio struct {
	top, bottom Sample
	products    sum
}

// Add records one pair.
func (r *Ratio) Add(top, bottom int64) {
	r.top.Add(top)
	r.bottom.Add(bottom)
	r.products.addProduct(top, bottom)
}

// Merge adds all of another ratio's pairs.
func (r *Ratio) Merge(other Ratio) {
	r.top.Merge(other.top)
	r.bottom.Merge(other.bottom)
	r.products.add(other.products)
}

// Estimate returns the sum of the tops over the sum of the bottoms. Its
// interval is the delta method's, which allows for any dependence within a game.
func (r *Ratio) Estimate() Estimate {
	n, top, bottom := r.top.n, r.top.total.big(), r.bottom.total.big()
	// Σ(y − ratio × x)², times bottom² to keep it whole.
	residuals := product(r.top.squares.big(), bottom, bottom)
	residuals.Add(residuals, product(r.bottom.squares.big(), top, top))
	residuals.Sub(residuals, product(big.NewInt(2), r.products.big(), top, bottom))
	variance := quotient(product(residuals, big.NewInt(n)), product(bottom, bottom, bottom, bottom, big.NewInt(n-1)))
	return Estimate{Mean: Number(quotient(top, bottom)), CI95: halfWidth(math.Sqrt(variance), n)}
}

// MarshalText writes the sample's exact sums, so that one read back merges as this would.
func (s Sample) MarshalText() ([]byte, error) { return sumsText(s.n, s.total, s.squares), nil }

// UnmarshalText reads what MarshalText wrote.
func (s *Sample) UnmarshalText(text []byte) error { return readSums(text, &s.n, &s.total, &s.squares) }

// MarshalText writes the ratio's exact sums, so that one read back merges as this would.
func (r Ratio) MarshalText() ([]byte, error) {
	return sumsText(r.top.n, r.top.total, r.top.squares, r.bottom.total, r.bottom.squares, r.products), nil
}

// UnmarshalText reads what MarshalText wrote.
func (r *Ratio) UnmarshalText(text []byte) error {
	err := readSums(text, &r.top.n, &r.top.total, &r.top.squares, &r.bottom.total, &r.bottom.squares, &r.products)
	r.bottom.n = r.top.n
	return err
}
