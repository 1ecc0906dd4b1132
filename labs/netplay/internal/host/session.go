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

	heardAt          time.Duration // when the client's last packet came
	pingAt, updateAt time.Duration // when the next check of the connection, and the next tick, are due
	peekUntil        time.Duration // the client gets Truth packets until then
	start            time.Duration // the time of the first tick, or 0 until that is fixed
	referee          *referee.Game // nil before the first tick
	heard            int           // how many events the client has acknowledged

	warnedSlow, logged, freed bool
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
		host: h, peer: peer, key: key, game: g, id: booking.ID, ended: booking.Ended, joined: now, due: now, updateAt: link.Never,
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
		queued := held.queued.Truncate(time.Microsecond)
		arrival := referee.Arrival{At: now - s.start, Queued: queued, Allowed: s.allowedRewind(queued)}
		anyNew := false
		for _, command := range m.Commands {
			if s.referee.Shoot(arrival, command) {
				anyNew = true
			}
		}
		if anyNew {
			s.update(now)
		}
	}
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
