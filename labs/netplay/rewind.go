package netplay

import (
	"fmt"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/numeric"
)

// unhidden returns how much of a round trip the compensation leaves to the player.
func (g *Game) unhidden(roundTrip time.Duration) time.Duration {
	switch g.Netplay.Compensation {
	case game.Prediction:
		return 0
	case game.TimeWarp:
		return max(0, roundTrip-g.maxRewind())
	case game.Both:
		return max(0, roundTrip/2-g.maxRewind())
	default:
		return roundTrip
	}
}

func (g *Game) maxRewind() time.Duration { return numeric.FromMillis(g.Netplay.MaxRewindMS) }

// Capped reports whether netplay.max_rewind_ms keeps time warp from reaching as far back as the latency.
// That holds with prediction too: the updates that a picture was predicted from are a whole round trip old.
func (g Game) Capped() bool { return g.Netplay.Compensation.Rewinds() && g.Latency() > g.maxRewind() }

// CappedAt is like Capped, but also allows for a player's measured round trip, which is 0 if there is none yet.
func (g Game) CappedAt(measured time.Duration) bool {
	return g.Capped() || g.Netplay.Compensation.Rewinds() && measured > g.maxRewind()+measuringMargin
}

// RewindWarning explains the cap on time warp to the player. It returns "" unless CappedAt is true.
func (g Game) RewindWarning(measured time.Duration) string {
	if !g.CappedAt(measured) {
		return ""
	}
	roundTrip := g.Latency()
	if measured > roundTrip+measuringMargin {
		roundTrip = measured.Round(time.Millisecond)
	}
	advice := "A good shot may miss."
	if lead := g.unhidden(roundTrip); lead >= time.Millisecond {
		advice = fmt.Sprintf("Aim %.0f ms ahead.", numeric.Millis(lead))
	}
	return fmt.Sprintf("Your round trip is %v ms, and time warp goes back only %v ms. %s", numeric.Millis(roundTrip), g.Netplay.MaxRewindMS, advice)
}
