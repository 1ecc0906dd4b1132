package uplink

import (
	"math/bits"
	"time"
)

// of returns a flow's entry, or the zero value for a flow that has none.
func of[Entry any](entries []Entry, flow Flow) (entry Entry) {
	if uint(flow) < uint(len(entries)) {
		return entries[flow]
	}
	return entry
}

// lessPerTime reports whether a / aTime < b / bTime. No time counts as the least that there is.
func lessPerTime(a int64, aTime time.Duration, b int64, bTime time.Duration) bool {
	if aTime == bTime {
		return a < b
	}
	return productIsLess(a, max(1, int64(bTime)), b, max(1, int64(aTime)))
}

// productIsLess reports whether a × x < b × y, in 128 bits. Neither x nor y may be negative.
func productIsLess(a, x, b, y int64) bool {
	product := func(signed, factor int64) (int64, uint64) {
		high, low := bits.Mul64(uint64(signed), uint64(factor))
		return int64(high) - signed>>63&factor, low
	}
	aHigh, aLow := product(a, x)
	bHigh, bLow := product(b, y)
	return aHigh < bHigh || aHigh == bHigh && aLow < bLow
}

// share returns amount × part / whole, rounded towards 0, for a part from 0 to the whole.
func share(amount, part, whole int64) int64 {
	high, low := bits.Mul64(uint64(max(amount, -amount)), uint64(part))
	quotient, _ := bits.Div64(high, low, uint64(whole))
	if amount < 0 {
		return -int64(quotient)
	}
	return int64(quotient)
}
