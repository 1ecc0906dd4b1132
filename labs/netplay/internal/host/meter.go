package host

import (
	"fmt"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/internal/referee"
)

// A gauge measures one client's latency and checks its clock, by pings.
type gauge struct {
	pings     [32]sentPing // by number, round and round
	sent      int
	latencies []referee.Latency
	// roundTrip and path are the medians of the recent latencies.
	roundTrip, path     time.Duration
	askedAt, answeredAt time.Duration
	// wrongSince is when the client's clock went wrong, or 0 if it is right.
	wrongSince, wrongBy time.Duration
	synced              bool
}

type sentPing struct {
	number    int
	at, added time.Duration
	open      bool
}

// settled reports whether enough has been measured for a game to begin.
func (g *gauge) settled() bool { return len(g.latencies) >= protocol.FirstLatencies }

func (g *gauge) recent() []referee.Latency {
	const count = 9
	return g.latencies[max(0, len(g.latencies)-count):]
}

// wantsPing reports whether a second has passed, or an answer is overdue. Asking again keeps loss from looking like silence.
func (g *gauge) wantsPing(now time.Duration) bool {
	return now-g.askedAt >= time.Second-protocol.RetryEvery/2 || now-g.answeredAt > time.Second+2*protocol.RetryEvery
}

func (g *gauge) note(at, added time.Duration) {
	g.pings[g.sent%len(g.pings)] = sentPing{g.sent, at, added, true}
	g.sent++
	g.askedAt = at
}

// hear takes a pong that the server has delayed by so much.
func (g *gauge) hear(now, added, tolerance time.Duration, pong *protocol.Pong) {
	ping := &g.pings[pong.Number%len(g.pings)]
	if !ping.open || ping.number != pong.Number {
		return
	}
	ping.open = false
	whole := now - ping.at
	g.latencies = append(g.latencies, referee.Latency{
		AtUS: now.Microseconds(), RoundTripUS: whole.Microseconds(), PathUS: max(0, whole-ping.added-added).Microseconds(),
	})
	g.roundTrip, g.path = referee.Medians(g.recent())
	g.answeredAt = now

	// The client read its clock between the ping and now. That is all that the server can know.
	g.synced, g.wrongBy = pong.Synced, max(ping.at-pong.Clock, pong.Clock-now)
	switch {
	case pong.Synced && g.wrongBy <= tolerance:
		g.wrongSince = 0
	case g.wrongSince == 0:
		g.wrongSince = now
	}
}

func (g *gauge) clockTrouble(now time.Duration) string {
	if !g.synced {
		return "your clock was never set by the server's"
	}
	return fmt.Sprintf("your clock has been out of step with the server's for %.0f seconds, lately by at least %.0f ms", (now - g.wrongSince).Seconds(), numeric.Millis(g.wrongBy))
}
