package host

import (
	"fmt"
	"time"

	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/internal/referee"
)

// scheduleIfReady fixes the first tick, once the latency is known and the player is ready.
func (s *session) scheduleIfReady(now time.Duration) {
	switch {
	case s.start > 0 || !s.meter.ready() || s.awaitsStart && !s.started:
		return
	case s.awaitsStart:
		// The log has no use for the measurements of a long wait.
		s.start, s.loggedLatencies = now+startLead, len(s.meter.latencies)-len(s.meter.recent())
	default:
		s.start = now + countdown
	}
	s.updateAt = s.start
	if !s.host.options.PerfectPaths {
		s.watchdog.begin(now, s.start, s.meter.path)
	}
}

// tick plays the tick that is due. After the last, it goes on sending updates until the client has heard the end.
func (s *session) tick(now time.Duration) {
	overtime := s.updateAt - s.start - s.game.Length()
	switch {
	case s.referee == nil:
		s.referee = referee.New(s.game, s.id)
		if start := s.host.options.Journal; start != nil {
			s.journal = start(s.game, s.id)
		}
	case overtime <= 0:
		s.referee.Step()
	}
	if overtime <= 0 {
		s.host.options.Ticked(now - s.updateAt)
	}
	if overtime == 0 {
		s.watchdog.probeNow(now)
	}
	// Under time warp, a shot that was fired in time may still be on its way.
	if overtime >= 0 && (!s.game.Netplay.Compensation.Rewinds() || overtime >= s.allowedRewind(0)) {
		s.played = true
	}
	// Only an answer shows that the client was still there at the last tick.
	if s.played && s.watchdog.decided(s.start+s.game.Length()) {
		s.end(referee.Finished)
	}
	s.updateAt += s.game.Tick
	if now < s.peekUntil && overtime < 0 {
		s.referee.Peeked()
		s.host.reply(s.peer, &protocol.Truth{State: s.referee.State()})
	}
	s.sendUpdate(now)
}

// sendUpdate sends the latest tick, in as many packets as the unheard events need, up to a few.
func (s *session) sendUpdate(now time.Duration) {
	const mostPackets = 8
	if s.stallNotice != "" {
		s.sendBye(s.stallNotice)
		return
	}
	events := s.referee.Events()
	for i := range mostPackets {
		first := s.ackedEvents + i*protocol.MostEvents
		if i > 0 && first >= len(events) {
			return
		}
		s.send(now, &protocol.Update{State: s.referee.State(), First: first, Events: events[first:min(len(events), first+protocol.MostEvents)]})
	}
}

func (s *session) allowedRewind(queued time.Duration) time.Duration {
	return referee.Allowance(s.game, referee.Longest(s.meter.recent()), queued)
}

// end closes the game and hands over its log, once. After the last tick, the ending is Finished or a stall, whatever the caller gives.
func (s *session) end(ending referee.Ending) {
	if s.logged || s.referee == nil {
		return
	}
	if s.played {
		ending = s.watchdog.ending()
	}
	s.logged = true
	s.watchdog.stop()
	s.logLatencies()
	log := s.referee.End(ending)
	if s.played && s.watchdog.stalled() {
		s.stallNotice = fmt.Sprintf("your connection stalled during the game, so your score of %v does not count", log.Points.Float())
	}
	s.ended(log)
	if s.journal != nil {
		s.journal.Add(s.referee.Entry())
		s.journal.Close(log)
	}
}

// logLatencies gives the referee the new measurements, timed from the first tick.
func (s *session) logLatencies() {
	for _, latency := range s.meter.latencies[s.loggedLatencies:] {
		latency.AtUS -= s.start.Microseconds()
		s.referee.Measured(latency)
	}
	s.loggedLatencies = len(s.meter.latencies)
}
