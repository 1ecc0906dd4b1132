// Package millis converts the milliseconds of configs and reports.
package millis

import (
	"math"
	"time"
)

// Duration rounds a time in milliseconds to the microsecond.
func Duration(ms float64) time.Duration { return time.Duration(math.Round(ms*1000)) * time.Microsecond }

// Of returns a time in milliseconds, to the microsecond.
func Of(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
