package host

import (
	"time"

	"saucerhunt/netplay/internal/protocol"
	"saucerhunt/netplay/referee"
)

// A gauge measures one client's latency and checks its clock, by pings.
type gauge struct {
	pings     [32]sentPing // by number, round and round
	sent      int
	latencies []referee.Latency
	// roundTrip and path are the medians of the recent latencies, and worst their longest round trip.
	roundTrip, path, worst time.Duration
	// wrongSince is when the client's clock went wrong, or 0 if it is right.
	wrongSince, wrongBy time.Duration
}

type sentPing struct {
	number    int
	at, added time.Duration
	open      bool
}

const recentLatencies = 9

func (g *gauge) note(at, added time.Duration) {
	g.pings[g.sent%len(g.pings)] = sentPing{g.sent, at, added, true}
	g.sent++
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
	recent := g.latencies[max(0, len(g.latencies)-recentLatencies):]
	g.roundTrip, g.path = referee.Medians(recent)
	g.worst = 0
	for _, latency := range recent {
		g.worst = max(g.worst, time.Duration(latency.RoundTripUS)*time.Microsecond)
	}

	// The client read its clock between the ping and now. That is all that the server can know.
	switch g.wrongBy = max(ping.at-pong.Clock, pong.Clock-now); {
	case pong.Synced && g.wrongBy <= tolerance:
		g.wrongSince = 0
	case g.wrongSince == 0:
		g.wrongSince = now
	}
}
