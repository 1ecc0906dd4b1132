package host

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay/internal/protocol"
)

// ping makes the checks that need no more haste, and measures the latency if it is time to.
func (s *seat) ping(now time.Duration) {
	g := &s.gauge
	switch {
	case now-s.heardAt > s.game.Timeout():
		// If it is only asleep, it will learn why when it wakes.
		s.bye("nothing was heard from you for too long")
		s.free(vanished)
		return
	case s.start == 0 && !s.idle() && now > settlingTime+s.game.Latency():
		s.remove("too few packets got through to measure your latency")
		return
	case s.start == 0 && now > longestWait:
		s.remove("the game was not started in time")
		return
	case g.settled() && now-g.answeredAt > 2*s.game.Timeout():
		s.remove("no answer to a ping has got through for too long")
		return
	case g.wrongSince > 0 && now-g.wrongSince > clockGrace+s.game.Latency():
		s.remove(g.clockTrouble(now))
		return
	case s.logged && now > s.start+s.game.Length()+numeric.FromMillis(s.game.Netplay.MaxRewindMS)+2*s.game.Timeout():
		s.free(left)
		return
	}
	s.scheduleIfReady(now)
	if s.start > 0 && !s.warnedSlow && s.game.PathTooSlow(g.path) {
		s.warnedSlow = true
		s.host.options.Warn(s.id, fmt.Sprintf("its real path takes %.0f ms, which is already more than the %v ms to be held", numeric.Millis(g.path), numeric.Millis(s.game.Latency())))
	}
	s.pingAt = now + s.pingStep(now)
	if s.referee == nil && !s.idle() || g.wantsPing(now) {
		s.measure(now)
	}
}

// idle reports whether the game lacks only its Start.
func (s *seat) idle() bool { return s.awaitsStart && s.start == 0 && s.gauge.settled() }

func (s *seat) measure(now time.Duration) {
	if s.referee == nil && s.game.HasFlows() {
		s.host.reply(s.peer, &protocol.FlowSeed{Seed: flowSeedOf(s.id)})
	}
	s.gauge.note(now, s.send(now, s.pingNumbered(s.gauge.sent)))
}

// flowSeedOf is a one-way hash, since the game's own seed would let a client foresee the saucers.
func flowSeedOf(id game.ID) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "flows %d %d", id.Seed, id.Number))
	return binary.BigEndian.Uint64(sum[:])
}

func (s *seat) pingNumbered(number int) *protocol.Ping {
	return &protocol.Ping{Number: number, RoundTrip: s.gauge.roundTrip, Path: s.gauge.path, Start: s.start}
}

// pingStep is uneven on a Mahimahi trace. In step with regular send opportunities, every ping would meet the same wait.
func (s *seat) pingStep(now time.Duration) time.Duration {
	if s.up.conditions.Trace == nil || s.game.Network.TracedLatency() {
		return protocol.RetryEvery
	}
	usual := protocol.RetryEvery.Microseconds()
	draw, _ := s.pingTimes.Pair(uint64(now))
	return time.Duration(draw.In(chance.Range(usual/2, usual*3/2))) * time.Microsecond
}
