package numeric

import (
	"math"
	"time"
)

// FromMillis rounds a time in milliseconds to the microsecond.
func FromMillis(ms float64) time.Duration {
	return time.Duration(math.Round(ms*1000)) * time.Microsecond
}

// Millis returns a time in milliseconds, to the microsecond.
func Millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
