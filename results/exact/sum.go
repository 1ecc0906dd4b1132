// Package exact has the arithmetic of results that must come out the same on every processor
// and in any grouping: integer sums over games, and the least-squares fits that policies learn.
// It knows no distributions, so a game can link it. What is undefined is NaN.
package exact

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// A sum is a signed 128-bit integer: sums of squared scores outgrow 64 bits.
type sum struct{ high, low uint64 }

func (s *sum) add(other sum) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, other.low, 0)
	s.high += other.high + carry
}

func (s *sum) addInt(x int64) { s.add(sum{high: uint64(x >> 63), low: uint64(x)}) }

func (s *sum) addProduct(x, y int64) {
	high, low := bits.Mul64(uint64(x), uint64(y))
	high -= uint64(x>>63&y) + uint64(y>>63&x) // from the unsigned product to the signed one
	s.add(sum{high, low})
}

func (s sum) big() *big.Int {
	n := big.NewInt(int64(s.high))
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(s.low))
}

// set reads a decimal integer, and reports whether it is one that fits.
func (s *sum) set(text string) bool {
	n, ok := new(big.Int).SetString(text, 10)
	if !ok || n.BitLen() > 127 {
		return false
	}
	low := new(big.Int).And(n, new(big.Int).SetUint64(math.MaxUint64))
	*s = sum{high: uint64(n.Rsh(n, 64).Int64()), low: low.Uint64()}
	return true
}

// sumsText writes a count and some sums in decimal, with spaces between them.
func sumsText(n int64, sums ...sum) []byte {
	text := strconv.AppendInt(nil, n, 10)
	for _, s := range sums {
		text = s.big().Append(append(text, ' '), 10)
	}
	return text
}

func readSums(text []byte, n *int64, sums ...*sum) error {
	count, rest, _ := strings.Cut(string(text), " ")
	fields := strings.Fields(rest)
	var err error
	*n, err = strconv.ParseInt(count, 10, 64)
	valid := err == nil && *n >= 0 && len(fields) == len(sums)
	for i := 0; valid && i < len(sums); i++ {
		valid = sums[i].set(fields[i])
	}
	if !valid {
		return fmt.Errorf("%.60q is not a count and %d sums", text, len(sums))
	}
	return nil
}

func product(factors ...*big.Int) *big.Int {
	p := big.NewInt(1)
	for _, factor := range factors {
		p.Mul(p, factor)
	}
	return p
}

// quotient returns the float nearest to x/y, or NaN if y is 0.
func quotient(x, y *big.Int) float64 {
	if y.Sign() == 0 {
		return math.NaN()
	}
	q, _ := new(big.Rat).SetFrac(x, y).Float64()
	return q
}
