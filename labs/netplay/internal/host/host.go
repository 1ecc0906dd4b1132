// Package host is a server without its sockets: the handshake, the limits, and
// many games, each with its latency emulated. Its caller passes in the time and the
// packets, so the same code runs in real time and on virtual time.
package host

import (
	"container/heap"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/serving"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/internal/referee"
	"saucerhunt/uplink/link"
)

// A Peer is the far end of a connection. Its dynamic type must be comparable, and equal for the packets of one connection.
type Peer interface {
	// Send must not wait, nor keep the packet.
	Send(packet []byte)
	Address() netip.AddrPort
}

// A Journal keeps a game's log while it is played. Its methods must not wait.
type Journal interface {
	// Add gets an entry on the first tick, then about every second, and at the end.
	Add(referee.Entry)
	// Close follows the last entry, with the whole log.
	Close(referee.Log)
}

// The limits.
const (
	DefaultMaxGames = 2000
	// GamesPerAddress does not apply to loopback, which may be a proxy for many players.
	GamesPerAddress = 32
	// A client's packets beyond this rate, or a second's worth at once, are dropped.
	packetsPerSecond = 200
	// One address's requests for the menu or for a game are dropped beyond this rate.
	requestsPerSecond = 100
)

// Options says what a Host offers, and holds its callbacks, which must not call the Host.
type Options struct {
	Menu netplay.Menu
	// MaxGames is the most at once. 0 means DefaultMaxGames.
	MaxGames int
	// Secret signs the keys. It must be random if anyone else can send packets.
	Secret [32]byte
	// NextGame picks the targets of each new game. Nil numbers them from 1, each with a seed that no player can work out.
	NextGame func() game.ID
	// Ended, if set, gets the log of each game that reached its first tick.
	Ended func(referee.Log)
	// Journal, if set, is called on each game's first tick.
	Journal func(netplay.Game, game.ID) Journal
	// Warn, if set, is told of trouble with a game.
	Warn func(game.ID, string)
	// Ticked, if set, is told how late each tick was played.
	Ticked func(late time.Duration)
	// MaxStall replaces referee.MaxStall, if it is longer.
	MaxStall time.Duration
	// PerfectPaths means that no packet is ever late or lost but by the host's own doing, so it need not probe for stalls.
	PerfectPaths bool
}

// A Host runs many games. The caller passes in the time, which must never decrease. It is not safe for concurrent use.
type Host struct {
	options  Options
	keys     keySigner
	requests *serving.Throttle[netip.AddrPort]
	bookings map[Peer]*Booking
	sessions map[Peer]*session
	byDue    sessionHeap
	// sessionsByNetwork counts the sessions of each IPv4 address or IPv6 network.
	sessionsByNetwork map[netip.Prefix]int
	codec             protocol.Codec
}

// New returns a host with no games.
func New(options Options) *Host {
	if options.MaxGames == 0 {
		options.MaxGames = DefaultMaxGames
	}
	if options.NextGame == nil {
		number := 0
		options.NextGame = func() game.ID {
			number++
			return game.ID{Seed: rand.Uint64N(chance.Seeds), Number: number}
		}
	}
	if options.Ended == nil {
		options.Ended = func(referee.Log) {}
	}
	if options.Warn == nil {
		options.Warn = func(game.ID, string) {}
	}
	if options.Ticked == nil {
		options.Ticked = func(time.Duration) {}
	}
	return &Host{
		options: options, keys: newKeySigner(options.Secret), requests: serving.NewThrottle[netip.AddrPort](requestsPerSecond, requestsPerSecond),
		bookings: map[Peer]*Booking{}, sessions: map[Peer]*session{}, sessionsByNetwork: map[netip.Prefix]int{},
	}
}

// Games returns how many are under way.
func (h *Host) Games() int { return len(h.sessions) }

// HasGame reports whether the peer has a game.
func (h *Host) HasGame(peer Peer) bool { return h.sessions[peer] != nil }

// limiterTime turns the caller's time into one that a rate.Limiter takes.
func limiterTime(now time.Duration) time.Time { return time.Unix(0, int64(now)) }

func (h *Host) reply(to Peer, m protocol.Message) {
	to.Send(h.codec.Encode(0, m))
}

// Receive takes a packet. Until a peer has returned the key that was sent to
// its address, it costs no memory, and gets fewer bytes than it sent.
func (h *Host) Receive(now time.Duration, from Peer, packet []byte) {
	key, m, err := h.codec.Decode(packet)
	if err != nil {
		return
	}
	if s := h.sessions[from]; s != nil && s.key == key {
		s.receive(now, m, len(packet))
		h.reschedule(s)
		return
	}
	admitted := func() bool { return h.keys.valid(now, from.Address(), key) && h.mayRequest(now, from.Address()) }
	switch m := m.(type) {
	case *protocol.Hello:
		if m.Version == protocol.Version {
			h.reply(from, &protocol.Challenge{Key: h.keys.of(now, from.Address())})
		} else {
			h.reply(from, &protocol.OtherVersion{Version: protocol.Version})
		}
	case *protocol.Ask:
		if text := h.menuFor(from).Text(); m.Offset < len(text) && admitted() {
			h.reply(from, &protocol.Part{Offset: m.Offset, Total: len(text), Text: text[m.Offset:min(m.Offset+protocol.PartSize, len(text))]})
		}
	case *protocol.Join:
		if h.HasGame(from) || !admitted() {
			return
		}
		if err := h.join(now, from, key, m); err != nil {
			h.reply(from, &protocol.Bye{Reason: err.Error()})
		}
	}
}

func (h *Host) mayRequest(now time.Duration, address netip.AddrPort) bool {
	if !address.Addr().IsLoopback() {
		address = netip.AddrPortFrom(serving.Network(address.Addr()).Addr(), 0)
	}
	return h.requests.Allow(limiterTime(now), address)
}

func (h *Host) join(now time.Duration, from Peer, key protocol.Key, m *protocol.Join) error {
	choice, names := netplay.Choice{Game: m.Game, Latency: m.Latency}, game.NoCompensation.Choices()
	if m.Compensation < len(names) {
		choice.Compensation = game.Compensation(names[m.Compensation])
	}
	menu, booking := h.menuFor(from), h.bookings[from]
	g, err := menu.Resolve(choice)
	switch address := from.Address().Addr(); {
	case booking != nil && booking.taken:
		return errors.New("the game that was kept for you has been played")
	case m.Menu != menu.Digest():
		return errors.New("the server has been restarted with other games; join it again")
	case err != nil:
		return err
	case len(h.sessions) >= h.options.MaxGames:
		return fmt.Errorf("the server is full, at its limit of %d games; try again soon", h.options.MaxGames)
	case h.sessionsByNetwork[serving.Network(address)] >= GamesPerAddress && !address.IsLoopback():
		return fmt.Errorf("your address has the limit of %d games on this server; end one", GamesPerAddress)
	}
	if booking == nil {
		booking = &Booking{ID: h.options.NextGame(), Ended: h.options.Ended}
	}
	booking.taken = true
	s := newSession(h, now, from, key, g, booking)
	s.awaitsStart = m.Wait
	h.sessions[from] = s
	h.sessionsByNetwork[serving.Network(from.Address().Addr())]++
	heap.Push(&h.byDue, s)
	return nil
}

// Due returns when Step next has work.
func (h *Host) Due() time.Duration {
	if len(h.byDue) == 0 {
		return link.Never
	}
	return h.byDue[0].due
}

// Step does the work of the game that has waited longest. Call it until Due is in the future.
func (h *Host) Step(now time.Duration) {
	if h.Due() <= now {
		s := h.byDue[0]
		s.advance(now)
		h.reschedule(s)
	}
}

// Drop frees the game of a peer whose connection has closed.
func (h *Host) Drop(peer Peer) {
	delete(h.bookings, peer)
	if s := h.sessions[peer]; s != nil {
		s.close(clientVanished)
		h.reschedule(s)
	}
}

// Close ends every game, and tells its client.
func (h *Host) Close() {
	for len(h.byDue) > 0 {
		s := h.byDue[0]
		s.disconnect("the server has shut down")
		h.reschedule(s)
	}
}

// reschedule updates a session's place in the heap, or removes it if it has closed.
func (h *Host) reschedule(s *session) {
	if !s.closed {
		s.due = s.nextDue()
		heap.Fix(&h.byDue, s.heapIndex)
		return
	}
	heap.Remove(&h.byDue, s.heapIndex)
	delete(h.sessions, s.peer)
	network := serving.Network(s.peer.Address().Addr())
	h.sessionsByNetwork[network]--
	if h.sessionsByNetwork[network] == 0 {
		delete(h.sessionsByNetwork, network)
	}
}

type sessionHeap []*session

func (h sessionHeap) Len() int           { return len(h) }
func (h sessionHeap) Less(i, j int) bool { return h[i].due < h[j].due }

func (h sessionHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].heapIndex, h[j].heapIndex = i, j
}

func (h *sessionHeap) Push(x any) {
	s, _ := x.(*session)
	s.heapIndex = len(*h)
	*h = append(*h, s)
}

func (h *sessionHeap) Pop() any {
	last := len(*h) - 1
	s := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return s
}
