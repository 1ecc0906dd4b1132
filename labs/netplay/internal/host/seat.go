package host

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/internal/referee"
)

const (
	// settlingTime is how long the first latencies may take to measure.
	settlingTime = 20 * time.Second
	countdown    = 2100 * time.Millisecond
	// startLead stands in for the countdown after a Start. It leaves time to repeat a lost ping, which gives the first tick's time.
	startLead = 2 * protocol.RetryEvery
	// longestWait is how long a seat is kept for a Start.
	longestWait = 10 * time.Minute
	// clockGrace is longer than the time between two syncs, so that one bad sync is forgiven.
	clockGrace = 8 * time.Second
	// journalEvery is how much of a game a server that is killed may lose.
	journalEvery = time.Second
)

const (
	vanished referee.Ending = "the client vanished"
	left     referee.Ending = "the player left"
)

// A seat is one client and its game. Within it, times count from the joining, so they tell nothing of the server.
type seat struct {
	host   *Host
	peer   Peer
	key    protocol.Key
	game   netplay.Game
	id     game.ID
	ended  func(referee.Log)
	joined time.Duration
	// due and place are the host's.
	due   time.Duration
	place int

	packets  *rate.Limiter
	up, down line
	gauge    gauge
	watchdog watchdog
	// stallNotice, once a game has ended with a stall, is sent in place of each update, so that the client cannot miss it.
	stallNotice string
	pingTimes   chance.Stream

	heardAt, pingAt, updateAt, peekUntil time.Duration
	start                                time.Duration // of the first tick, or 0 until that is fixed
	referee                              *referee.Game // nil until then
	heard                                int           // events
	warnedSlow, logged, freed            bool
	// awaitsStart means that the client has asked to begin the game itself, and started that it has.
	awaitsStart, started bool
	// played means that the last tick is past, and so is the wait for the last shots.
	played bool

	journal   Journal // nil if none is kept, and before the first tick
	journalAt time.Duration
	// measured counts the gauge's latencies that the referee has, or is not to get.
	measured int
}

func newSeat(h *Host, now time.Duration, peer Peer, key protocol.Key, g netplay.Game, booking *Booking) *seat {
	s := &seat{
		host: h, peer: peer, key: key, game: g, id: booking.ID, ended: booking.Ended, joined: now, due: now, updateAt: netplay.Never,
		packets: rate.NewLimiter(packetsPerSecond, packetsPerSecond), watchdog: newWatchdog(h.options.MaxStall, g.Length()),
	}
	conditions, stream := g.Network.Wire(), chance.OfGame(s.id.Seed, s.id.Number)
	s.up.start(conditions, stream, up)
	s.down.start(conditions, stream, down)
	s.pingTimes = stream.OfLink(0).Sub(4) // the lines have 0 to 3
	return s
}

func (s *seat) nextDue() time.Duration {
	return s.joined + min(s.up.due(), s.down.due(), s.pingAt, s.updateAt, s.watchdog.due)
}

// receive takes a message whose packet had so many bytes.
func (s *seat) receive(hostNow time.Duration, m protocol.Message, bytes int) {
	if !s.packets.AllowN(moment(hostNow), 1) {
		return
	}
	now := hostNow - s.joined
	if pong, isPong := m.(*protocol.Pong); isPong && pong.Number >= protocol.FirstProbe {
		s.watchdog.hear(now, pong.Number)
		return
	}
	s.heardAt = now
	switch m.(type) {
	case *protocol.Leave:
		s.free(left)
	case *protocol.Peek:
		if s.game.Netplay.Overlay {
			s.peekUntil = now + protocol.PeekTime
		}
	case *protocol.Pong, *protocol.Sync, *protocol.Input, *protocol.Start:
		s.up.add(now, s.gauge.path, m, s.game.Network.HeaderBytes+bytes)
	}
}

func (s *seat) send(now time.Duration, m protocol.Message) time.Duration {
	return s.down.add(now, s.gauge.path, m, 0) // nothing counts bytes on the way down
}

// advance plays the ticks first, so that a command always meets the world of its time of arrival.
func (s *seat) advance(hostNow time.Duration) {
	now := (hostNow - s.joined).Truncate(time.Microsecond)
	for s.updateAt <= now {
		s.tick(now)
	}
	for s.up.due() <= hostNow-s.joined {
		s.hear(now, s.up.take())
	}
	if s.pingAt <= now {
		s.ping(now)
	}
	if s.watchdog.due <= hostNow-s.joined && !s.freed {
		s.host.reply(s.peer, s.pingNumbered(s.watchdog.probe(now)))
	}
	if s.journal != nil && !s.logged && s.journalAt <= now {
		s.logLatencies()
		s.journal.Add(s.referee.Entry())
		s.journalAt = now + journalEvery
	}
	for s.down.due() <= hostNow-s.joined && !s.freed {
		s.host.reply(s.peer, s.down.take().Message)
	}
}

func (s *seat) hear(now time.Duration, held heldMessage) {
	switch m := held.Message.(type) {
	case *protocol.Sync:
		s.send(now, &protocol.SyncReply{Sent: m.Sent, Server: now})
	case *protocol.Pong:
		s.gauge.hear(now, held.added, numeric.FromMillis(s.game.Netplay.ClockToleranceMS), m)
	case *protocol.Start:
		if s.awaitsStart {
			s.started = true
			s.scheduleIfReady(now)
			s.measure(now)
		}
	case *protocol.Input:
		if s.referee == nil {
			return
		}
		s.heard = min(max(s.heard, m.Heard), len(s.referee.Events()))
		shot, queued := false, held.queued.Truncate(time.Microsecond)
		for _, command := range m.Commands {
			shot = s.referee.Shoot(referee.Arrival{At: now - s.start, Queued: queued, Allowed: s.allowedRewind(queued)}, command) || shot
		}
		if shot {
			s.update(now)
		}
	}
}

func (s *seat) allowedRewind(queued time.Duration) time.Duration {
	return referee.Allowance(s.game, referee.Longest(s.gauge.recent()), queued)
}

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

// flowSeedOf is a one-way hash, since the game's own seed would let a client foresee the saucers.
func flowSeedOf(id game.ID) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "flows %d %d", id.Seed, id.Number))
	return binary.BigEndian.Uint64(sum[:])
}

func (s *seat) measure(now time.Duration) {
	if s.referee == nil && s.game.HasFlows() {
		s.host.reply(s.peer, &protocol.FlowSeed{Seed: flowSeedOf(s.id)})
	}
	s.gauge.note(now, s.send(now, s.pingNumbered(s.gauge.sent)))
}

func (s *seat) pingNumbered(number int) *protocol.Ping {
	return &protocol.Ping{Number: number, RoundTrip: s.gauge.roundTrip, Path: s.gauge.path, Start: s.start}
}

// scheduleIfReady fixes the first tick, once the latency is known and the player is ready.
func (s *seat) scheduleIfReady(now time.Duration) {
	switch {
	case s.start > 0 || !s.gauge.settled() || s.awaitsStart && !s.started:
		return
	case s.awaitsStart:
		// The log has no use for the measurements of a long wait.
		s.start, s.measured = now+startLead, len(s.gauge.latencies)-len(s.gauge.recent())
	default:
		s.start = now + countdown
	}
	s.updateAt = s.start
	if !s.host.options.PerfectPaths {
		s.watchdog.begin(now, s.start, s.gauge.path)
	}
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

// tick plays the tick that is due. After the last, it goes on sending updates until the client has heard the end.
func (s *seat) tick(now time.Duration) {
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
		s.watchdog.hurry(now)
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
	s.update(now)
}

// update sends the latest tick, in as many packets as the unheard events need, up to a few.
func (s *seat) update(now time.Duration) {
	const mostPackets = 8
	if s.stallNotice != "" {
		s.bye(s.stallNotice)
		return
	}
	events := s.referee.Events()
	for i := range mostPackets {
		first := s.heard + i*protocol.MostEvents
		if i > 0 && first >= len(events) {
			return
		}
		s.send(now, &protocol.Update{State: s.referee.State(), First: first, Events: events[first:min(len(events), first+protocol.MostEvents)]})
	}
}

// end hands over the log, once. A game that has been played is finished or has stalled, whatever ends it.
func (s *seat) end(ending referee.Ending) {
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
func (s *seat) logLatencies() {
	for _, latency := range s.gauge.latencies[s.measured:] {
		latency.AtUS -= s.start.Microseconds()
		s.referee.Measured(latency)
	}
	s.measured = len(s.gauge.latencies)
}

func (s *seat) free(ending referee.Ending) {
	if s.referee == nil && ending != left {
		s.host.options.Warn(s.id, "it did not start: "+string(ending))
	}
	s.end(ending)
	s.freed = true
}

// remove frees the seat, and tells its client why.
func (s *seat) remove(reason string) {
	s.bye(reason)
	s.free(referee.Ending("removed: " + reason))
}

func (s *seat) bye(reason string) {
	for range protocol.Copies {
		s.host.reply(s.peer, &protocol.Bye{Reason: reason})
	}
}
