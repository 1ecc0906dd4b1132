package referee

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
)

// MaxStall is the longest Stall that a game may have and still be Finished, unless its server allows more.
const MaxStall = time.Second

// A Stall is a time in which the real path, the client or the server passed no packet.
// Delay or loss that the server adds on purpose is not a stall.
type Stall struct {
	// From counts from the first tick.
	From, Length time.Duration
}

const stalledPrefix = "stalled: "

// Ending returns the Ending of a game that was played to its last tick, but had the stall.
func (s Stall) Ending() Ending {
	return Ending(fmt.Sprintf(stalledPrefix+"the client did not answer for at least %.1f s, from %.1f s into the game", s.Length.Seconds(), s.From.Seconds()))
}

// StalledInAll returns the Ending of a game whose stalls were each short, but came to too much.
func StalledInAll(total time.Duration) Ending {
	return Ending(fmt.Sprintf(stalledPrefix+"the client did not answer for at least %.1f s in all, over several stalls", total.Seconds()))
}

// ranToTheEnd reports whether the game had its last tick and its last verdict.
func (e Ending) ranToTheEnd() bool {
	return e == Finished || strings.HasPrefix(string(e), stalledPrefix)
}

// EvidentStall returns the longest stall that the log's latencies prove, which has no Length if they prove none.
// It is for logs of servers that sent no probes. A log does not say whether its game had a trace, so the caller must.
func (l Log) EvidentStall(traced bool) Stall {
	var longest Stall
	consider := func(from, to time.Duration) {
		from, to = max(from, 0), min(to, l.Game.Length())
		if to-from > longest.Length {
			longest = Stall{from, to - from}
		}
	}
	if len(l.Latencies) == 0 {
		return longest
	}
	// Over TCP, a ping that meets a stall is answered late.
	before := slices.DeleteFunc(slices.Clone(l.Latencies), func(m Latency) bool { return m.AtUS >= 0 })
	_, usualPath := Medians(before)
	for _, m := range l.Latencies {
		sent := micros(m.AtUS - m.RoundTripUS)
		consider(sent, sent+micros(m.PathUS)-usualPath)
	}
	if traced {
		return longest // a trace can hold or lose pings for any time
	}
	// Over UDP, or at the end of the game, it is never answered.
	usualGap, answered := longestGap(l.Game), time.Duration(0)
	for _, m := range l.Latencies {
		consider(answered+usualGap, micros(m.AtUS))
		answered = micros(m.AtUS)
	}
	consider(answered+usualGap, l.Game.Length())
	return longest
}

// longestGap returns a time between two answered pings that the game's own jitter, loss and bursts exceed about once in a million.
func longestGap(g netplay.Game) time.Duration {
	const chance, deviations, never = 1e-6, 8, 24 * time.Hour
	network := g.Network.Effective()
	gapMS := numeric.Millis(time.Second+protocol.RetryEvery) + deviations*network.JitterMS
	// A ping and its answer must both get through, and an overdue one is repeated.
	passes := (1 - network.Loss) * (1 - network.BurstLoss)
	if lost := 1 - passes*passes; lost >= 1 {
		return never
	} else if lost > 0 {
		gapMS += (2 + math.Log(chance)/math.Log(lost)) * numeric.Millis(protocol.RetryEvery)
	}
	if network.BurstLoss > 0 {
		gapMS += network.LatencyMS - math.Log(chance)*network.BurstMS/passes
	}
	return numeric.FromMillis(min(gapMS, numeric.Millis(never)))
}
