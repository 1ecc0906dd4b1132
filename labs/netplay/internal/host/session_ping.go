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

// checkConnection runs the periodic checks. It ends the session of a client that is silent, too slow to start or out of sync,
// and otherwise sends a ping if one is due.
func (s *session) checkConnection(now time.Duration) {
	meter := &s.meter
	switch {
	case now-s.receivedAt > s.game.Timeout():
		// If it is only asleep, it will learn why when it wakes.
		s.sendBye("nothing was heard from you for too long")
		s.close(clientVanished)
		return
	case s.start == 0 && !s.idle() && now > measuringTimeout+s.game.Latency():
		s.disconnect("too few packets got through to measure your latency")
		return
	case s.start == 0 && now > startTimeout:
		s.disconnect("the game was not started in time")
		return
	case meter.ready() && now-meter.answeredAt > 2*s.game.Timeout():
		s.disconnect("no answer to a ping has got through for too long")
		return
	case meter.wrongSince > 0 && now-meter.wrongSince > clockGrace+s.game.Latency():
		s.disconnect(meter.clockProblem(now))
		return
	case s.logged && now > s.start+s.game.Length()+numeric.FromMillis(s.game.Netplay.MaxRewindMS)+2*s.game.Timeout():
		s.close(playerLeft)
		return
	}
	s.scheduleIfReady(now)
	if s.start > 0 && !s.warnedSlow && s.game.PathTooSlow(meter.path) {
		s.warnedSlow = true
		s.host.options.Warn(s.id, fmt.Sprintf("its real path takes %.0f ms, which is already more than the %v ms to be held",
			numeric.Millis(meter.path), numeric.Millis(s.game.Latency())))
	}
	s.checkAt = now + s.checkInterval(now)
	if s.referee == nil && !s.idle() || meter.wantsPing(now) {
		s.sendPing(now)
	}
}

// idle reports whether the game is waiting only for the client's Start.
func (s *session) idle() bool { return s.awaitsStart && s.start == 0 && s.meter.ready() }

func (s *session) sendPing(now time.Duration) {
	if s.referee == nil && s.game.HasFlows() {
		s.host.reply(s.peer, &protocol.FlowSeed{Seed: flowSeedOf(s.id)})
	}
	s.meter.recordPing(now, s.send(now, s.pingNumbered(s.meter.sent)))
}

// flowSeedOf returns the seed of the client's background flows. It is a one-way hash, since the game's own seed would reveal the saucers.
func flowSeedOf(id game.ID) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "flows %d %d", id.Seed, id.Number))
	return binary.BigEndian.Uint64(sum[:])
}

func (s *session) pingNumbered(number int) *protocol.Ping {
	return &protocol.Ping{Number: number, RoundTrip: s.meter.roundTrip, Path: s.meter.path, Start: s.start}
}

// checkInterval returns the time until the next check. On a Mahimahi trace it is random: at a fixed interval,
// every ping could meet the same wait for a send opportunity.
func (s *session) checkInterval(now time.Duration) time.Duration {
	if s.up.conditions.Trace == nil || s.game.Network.TracedLatency() {
		return protocol.RetryEvery
	}
	usual := protocol.RetryEvery.Microseconds()
	draw, _ := s.pingTimes.Pair(uint64(now))
	return time.Duration(draw.In(chance.Range(usual/2, usual*3/2))) * time.Microsecond
}
