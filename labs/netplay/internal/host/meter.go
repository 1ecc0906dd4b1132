package host

import (
	"fmt"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/internal/referee"
)

// A latencyMeter measures one client's round trip and checks its clock, from its answers to pings.
type latencyMeter struct {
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
	number     int
	at, added  time.Duration
	unanswered bool
}

// ready reports whether there are enough measurements for a game to begin.
func (m *latencyMeter) ready() bool { return len(m.latencies) >= protocol.FirstLatencies }

func (m *latencyMeter) recent() []referee.Latency {
	const count = 9
	return m.latencies[max(0, len(m.latencies)-count):]
}

// wantsPing reports whether a second has passed, or an answer is overdue. Asking again keeps loss from looking like silence.
func (m *latencyMeter) wantsPing(now time.Duration) bool {
	return now-m.askedAt >= time.Second-protocol.RetryEvery/2 || now-m.answeredAt > time.Second+2*protocol.RetryEvery
}

func (m *latencyMeter) recordPing(at, added time.Duration) {
	m.pings[m.sent%len(m.pings)] = sentPing{m.sent, at, added, true}
	m.sent++
	m.askedAt = at
}

// recordPong records a pong, to which the server added so much delay.
func (m *latencyMeter) recordPong(now, added, tolerance time.Duration, pong *protocol.Pong) {
	ping := &m.pings[pong.Number%len(m.pings)]
	if !ping.unanswered || ping.number != pong.Number {
		return
	}
	ping.unanswered = false
	whole := now - ping.at
	m.latencies = append(m.latencies, referee.Latency{
		AtUS: now.Microseconds(), RoundTripUS: whole.Microseconds(), PathUS: max(0, whole-ping.added-added).Microseconds(),
	})
	m.roundTrip, m.path = referee.Medians(m.recent())
	m.answeredAt = now

	// The client read its clock between the ping and now. That is all that the server can know.
	m.synced, m.wrongBy = pong.Synced, max(ping.at-pong.Clock, pong.Clock-now)
	switch {
	case pong.Synced && m.wrongBy <= tolerance:
		m.wrongSince = 0
	case m.wrongSince == 0:
		m.wrongSince = now
	}
}

func (m *latencyMeter) clockProblem(now time.Duration) string {
	if !m.synced {
		return "your clock was never set by the server's"
	}
	return fmt.Sprintf("your clock has been out of step with the server's for %.0f seconds, lately by at least %.0f ms",
		(now - m.wrongSince).Seconds(), numeric.Millis(m.wrongBy))
}
