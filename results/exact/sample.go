package exact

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

// Count returns the number of observations.
func (s *Sample) Count() int64 { return s.n }

// Mean returns that of the observations.
func (s *Sample) Mean() float64 { return quotient(s.total.big(), big.NewInt(s.n)) }

// StandardError returns that of the mean.
func (s *Sample) StandardError() float64 {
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

// Bottoms returns the sample of the second of each pair.
func (r *Ratio) Bottoms() Sample { return r.bottom }

// Value returns the sum of the tops over the sum of the bottoms.
func (r *Ratio) Value() float64 { return quotient(r.top.total.big(), r.bottom.total.big()) }

// StandardError is the delta method's, which allows for any dependence within a game.
func (r *Ratio) StandardError() float64 {
	n, top, bottom := r.top.n, r.top.total.big(), r.bottom.total.big()
	// Σ(y − ratio × x)², times bottom² to keep it whole.
	residuals := product(r.top.squares.big(), bottom, bottom)
	residuals.Add(residuals, product(r.bottom.squares.big(), top, top))
	residuals.Sub(residuals, product(big.NewInt(2), r.products.big(), top, bottom))
	variance := quotient(product(residuals, big.NewInt(n)), product(bottom, bottom, bottom, bottom, big.NewInt(n-1)))
	return math.Sqrt(variance)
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
