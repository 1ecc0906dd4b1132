package host

import (
	"time"

	"golang.org/x/time/rate"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/internal/referee"
	"saucerhunt/uplink/link"
)

const (
	// measuringTimeout is how long the first latency measurements may take.
	measuringTimeout = 20 * time.Second
	countdown        = 2100 * time.Millisecond
	// startLead replaces the countdown after a Start. It leaves time to resend a lost ping, which gives the first tick's time.
	startLead = 2 * protocol.RetryEvery
	// startTimeout is how long a session waits for the client's Start.
	startTimeout = 10 * time.Minute
	// clockGrace is longer than the time between two syncs, so that one bad sync is forgiven.
	clockGrace = 8 * time.Second
	// journalEvery is how much of a game a server that is killed may lose.
	journalEvery = time.Second
)

const (
	clientVanished referee.Ending = "the client vanished"
	playerLeft     referee.Ending = "the player left"
)

// A session is one client's connection and its game. Its times count from the Join, so they reveal nothing of the server's clock.
type session struct {
	host     *Host
	peer     Peer
	key      protocol.Key
	game     netplay.Game
	id       game.ID
	ended    func(referee.Log)
	joinedAt time.Duration
	// The Host keeps due and heapIndex, for its heap.
	due       time.Duration
	heapIndex int

	rateLimit *rate.Limiter
	up, down  delayLine
	meter     latencyMeter
	watchdog  watchdog
	// stallNotice, once a game has ended with a stall, is sent in place of each update, so that the client cannot miss it.
	stallNotice string
	pingTimes   chance.Stream

	receivedAt        time.Duration // when the client's last packet came
	checkAt, updateAt time.Duration // when the next check of the connection, and the next tick, are due
	peekUntil         time.Duration // the client gets Truth packets until then
	start             time.Duration // the time of the first tick, or 0 until that is fixed
	referee           *referee.Game // nil before the first tick
	ackedEvents       int           // how many events the client has acknowledged

	warnedSlow, logged, closed bool
	// awaitsStart means that the client has asked to begin the game itself, and started that it has.
	awaitsStart, started bool
	// played means that the last tick is past, and so is the wait for the last shots.
	played bool

	journal   Journal // nil if none is kept, and before the first tick
	journalAt time.Duration
	// loggedLatencies counts the latency measurements that have been logged, or skipped.
	loggedLatencies int
}

func newSession(h *Host, now time.Duration, peer Peer, key protocol.Key, g netplay.Game, booking *Booking) *session {
	s := &session{
		host: h, peer: peer, key: key, game: g, id: booking.ID, ended: booking.Ended, joinedAt: now, due: now, updateAt: link.Never,
		rateLimit: rate.NewLimiter(packetsPerSecond, packetsPerSecond), watchdog: newWatchdog(h.options.MaxStall, g.Length()),
	}
	conditions, stream := g.Network.Wire(), chance.OfGame(s.id.Seed, s.id.Number)
	s.up.start(conditions, stream, up)
	s.down.start(conditions, stream, down)
	s.pingTimes = stream.OfLink(0).Sub(4) // the lines have 0 to 3
	return s
}

func (s *session) nextDue() time.Duration {
	return s.joinedAt + min(s.up.due(), s.down.due(), s.checkAt, s.updateAt, s.watchdog.due)
}

// receive takes a message whose packet had so many bytes.
func (s *session) receive(hostNow time.Duration, m protocol.Message, bytes int) {
	if !s.rateLimit.AllowN(limiterTime(hostNow), 1) {
		return
	}
	now := hostNow - s.joinedAt
	if pong, isPong := m.(*protocol.Pong); isPong && pong.Number >= protocol.FirstProbe {
		s.watchdog.recordPong(now, pong.Number)
		return
	}
	s.receivedAt = now
	switch m.(type) {
	case *protocol.Leave:
		s.close(playerLeft)
	case *protocol.Peek:
		if s.game.Netplay.Overlay {
			s.peekUntil = now + protocol.PeekTime
		}
	case *protocol.Pong, *protocol.Sync, *protocol.Input, *protocol.Start:
		s.up.add(now, s.meter.path, m, s.game.Network.HeaderBytes+bytes)
	}
}

func (s *session) send(now time.Duration, m protocol.Message) time.Duration {
	return s.down.add(now, s.meter.path, m, 0) // nothing counts bytes on the way down
}

// advance plays the ticks first, so that a command always meets the world of its time of arrival.
func (s *session) advance(hostNow time.Duration) {
	now := (hostNow - s.joinedAt).Truncate(time.Microsecond)
	for s.updateAt <= now {
		s.tick(now)
	}
	for s.up.due() <= hostNow-s.joinedAt {
		s.handle(now, s.up.take())
	}
	if s.checkAt <= now {
		s.checkConnection(now)
	}
	if s.watchdog.due <= hostNow-s.joinedAt && !s.closed {
		s.host.reply(s.peer, s.pingNumbered(s.watchdog.probe(now)))
	}
	if s.journal != nil && !s.logged && s.journalAt <= now {
		s.logLatencies()
		s.journal.Add(s.referee.Entry())
		s.journalAt = now + journalEvery
	}
	for s.down.due() <= hostNow-s.joinedAt && !s.closed {
		s.host.reply(s.peer, s.down.take().Message)
	}
}

func (s *session) handle(now time.Duration, held delayedMessage) {
	switch m := held.Message.(type) {
	case *protocol.Sync:
		s.send(now, &protocol.SyncReply{Sent: m.Sent, Server: now})
	case *protocol.Pong:
		s.meter.recordPong(now, held.added, numeric.FromMillis(s.game.Netplay.ClockToleranceMS), m)
	case *protocol.Start:
		if s.awaitsStart {
			s.started = true
			s.scheduleIfReady(now)
			s.sendPing(now)
		}
	case *protocol.Input:
		if s.referee == nil {
			return
		}
		s.ackedEvents = min(max(s.ackedEvents, m.Heard), len(s.referee.Events()))
		queued := held.queued.Truncate(time.Microsecond)
		arrival := referee.Arrival{At: now - s.start, Queued: queued, Allowed: s.allowedRewind(queued)}
		anyNew := false
		for _, command := range m.Commands {
			if s.referee.Shoot(arrival, command) {
				anyNew = true
			}
		}
		if anyNew {
			s.sendUpdate(now)
		}
	}
}

func (s *session) close(ending referee.Ending) {
	if s.referee == nil && ending != playerLeft {
		s.host.options.Warn(s.id, "it did not start: "+string(ending))
	}
	s.end(ending)
	s.closed = true
}

// disconnect closes the session, and tells its client why.
func (s *session) disconnect(reason string) {
	s.sendBye(reason)
	s.close(referee.Ending("removed: " + reason))
}

func (s *session) sendBye(reason string) {
	for range protocol.Copies {
		s.host.reply(s.peer, &protocol.Bye{Reason: reason})
	}
}
