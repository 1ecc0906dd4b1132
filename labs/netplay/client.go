package netplay

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"saucerhunt/game/targetrange"
	"saucerhunt/labs/netplay/internal/clock"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/uplink/link"
)

const (
	handshakeTime = 5 * time.Second
	syncEvery     = 5 * time.Second
	// firstSyncs is how many clock syncs are made in quick succession, so that the clock is good by the first tick.
	firstSyncs = 6
)

var (
	errNoAnswer  = errors.New("the server does not answer")
	errTimedOut  = errors.New("the server has stopped answering")
	errSuspended = errors.New("this program was suspended for too long")
	errLeft      = errors.New("you left the game")
)

func otherVersion(m *protocol.OtherVersion) error {
	return fmt.Errorf("the server speaks protocol version %d and this program speaks %d; use the same release on both", m.Version, protocol.Version)
}

// A Client plays one game on one connection. The caller passes in the time, which starts at 0
// when the Client is made and must never decrease. It is not safe for concurrent use.
type Client struct {
	game    Game
	join    protocol.Join
	send    func([]byte)
	codec   protocol.Codec
	timeout time.Duration

	key protocol.Key
	// hasKey means that the server's Challenge has come, and joined that its first Ping has.
	hasKey, joined bool
	// over means that the game ran to its end, and closed that the client has stopped, for any reason.
	over, closed bool
	err          error

	advancedAt          time.Duration // the last call of Advance
	receivedAt          time.Duration // the last packet from the server
	handshakeAt, syncAt time.Duration // when the next Hello or Join, and the next Sync, are due
	// startAt is when to send a Start, or link.Never.
	startAt time.Duration

	clock    clock.Estimator
	syncs    int
	lastSync time.Duration // when the latest exchange that counted was sent
	lastPing protocol.Ping
	peeking  bool

	events  int
	score   targetrange.Score
	outbox  outbox
	mirror  mirror
	traffic Traffic
}

// A mirror is the client's copy of one game's world, built from the server's updates.
type mirror interface {
	receiveState(now time.Duration, state protocol.State)
	receiveTruth(state protocol.State)
	receiveEvent(now time.Duration, event protocol.Event)
}

// Traffic counts the bytes of packets, without the transport's headers.
type Traffic struct{ Down, Up int }

// NewClient returns a client that will ask for the choice. It passes each packet to send, which must not keep it.
func NewClient(menu Menu, choice Choice, send func([]byte)) (*Client, error) {
	g, err := menu.Resolve(choice)
	if err != nil {
		return nil, err
	}
	c := &Client{
		game: g, send: send, lastSync: -1, startAt: link.Never, timeout: g.Timeout(),
		join: protocol.Join{
			Menu: menu.digest, Game: choice.Game, Latency: choice.Latency, Wait: choice.OnClick,
			Compensation: slices.Index(choice.Compensation.Choices(), string(choice.Compensation)),
		},
		clock: clock.Estimator{Split: g.Netplay.ClockSplit, Filter: g.Netplay.ClockFilter},
	}
	c.outbox = newOutbox(g)
	c.mirror = g.part().newMirror(c)
	return c, nil
}

// Game returns what is being played.
func (c *Client) Game() Game { return c.game }

// Score sums the verdicts that the server has given.
func (c *Client) Score() targetrange.Score { return c.score }

// Range returns the game's mirror, or nil if it is not the target range.
func (c *Client) Range() *RangeMirror {
	m, _ := c.mirror.(*RangeMirror)
	return m
}

// Hunt returns the game's mirror, or nil if it is not Saucer Hunt.
func (c *Client) Hunt() *HuntMirror {
	m, _ := c.mirror.(*HuntMirror)
	return m
}

func (c *Client) sendMessage(m protocol.Message) {
	packet := c.codec.Encode(c.key, m)
	c.traffic.Up += len(packet)
	c.send(packet)
}

// Due returns when Advance next has work.
func (c *Client) Due() time.Duration {
	switch {
	case c.closed:
		return link.Never
	case !c.joined:
		return min(c.handshakeAt, c.deadline())
	default:
		return min(c.syncAt, c.startAt, c.outbox.due(), c.deadline())
	}
}

func (c *Client) deadline() time.Duration {
	if !c.hasKey {
		return handshakeTime
	}
	return c.receivedAt + c.timeout
}

// Advance sends whatever has fallen due.
func (c *Client) Advance(now time.Duration) {
	switch {
	case c.closed:
	case now >= c.deadline() && now > c.advancedAt+c.timeout+time.Second:
		c.fail(errSuspended)
	case now >= c.deadline() && c.hasKey:
		c.fail(errTimedOut)
	case now >= c.deadline():
		c.fail(errNoAnswer)
	case c.joined:
		c.sync(now)
		c.askToStart(now)
		c.outbox.send(now, c)
	case now >= c.handshakeAt && c.hasKey:
		c.handshakeAt = now + protocol.RetryEvery
		c.sendMessage(&c.join)
	case now >= c.handshakeAt:
		c.handshakeAt = now + protocol.RetryEvery
		c.sendMessage(&protocol.Hello{Version: protocol.Version})
	}
	c.advancedAt = now
}

// Start begins a game whose Status is AwaitsClick, and otherwise does nothing. Follow it with Advance.
func (c *Client) Start(now time.Duration) {
	if c.awaitsClick() {
		c.startAt = now
	}
}

func (c *Client) awaitsClick() bool {
	measured := c.syncs >= firstSyncs && c.lastPing.Number >= protocol.FirstLatencies-1
	return c.join.Wait && measured && c.startAt == link.Never && c.lastPing.Start == 0 && !c.closed
}

func (c *Client) askToStart(now time.Duration) {
	switch {
	case c.lastPing.Start > 0:
		c.startAt = link.Never
	case now >= c.startAt:
		c.startAt = now + protocol.RetryEvery
		c.sendMessage(&protocol.Start{})
	}
}

// sync asks for the server's clock. An exchange that has had time to fail is tried again.
func (c *Client) sync(now time.Duration) {
	if now < c.syncAt {
		return
	}
	c.syncAt = now + protocol.RetryEvery/2
	if c.syncs >= firstSyncs {
		c.syncAt += time.Second + c.lastPing.RoundTrip
	}
	c.sendMessage(&protocol.Sync{Sent: now})
}

// Receive takes a packet from the server. It ignores one that makes no sense.
func (c *Client) Receive(now time.Duration, packet []byte) {
	_, m, err := c.codec.Decode(packet)
	if err != nil || c.closed {
		return
	}
	c.traffic.Down += len(packet)
	// A probe comes by the real path alone, so the game must learn nothing from it.
	if ping, isPing := m.(*protocol.Ping); isPing && ping.Number >= protocol.FirstProbe {
		c.sendMessage(&protocol.Pong{Number: ping.Number})
		return
	}
	c.receivedAt = now
	switch m := m.(type) {
	case *protocol.OtherVersion:
		c.fail(otherVersion(m))
	case *protocol.Challenge:
		if !c.hasKey {
			c.key, c.hasKey, c.handshakeAt = m.Key, true, now
		}
	case *protocol.Bye:
		c.fail(errors.New(strings.Map(printable, m.Reason)))
	case *protocol.Ping:
		c.receivePing(now, m)
	case *protocol.SyncReply:
		// A copy, or an answer that a later one has overtaken, would count as a slow exchange.
		if m.Sent > c.lastSync && m.Sent <= now {
			c.clock.Add(clock.Sample{Sent: m.Sent, Received: now, Server: m.Server})
			c.syncs++
			c.lastSync = m.Sent
			if c.syncs >= firstSyncs {
				c.syncAt = m.Sent + syncEvery
			}
		}
	case *protocol.FlowSeed:
		c.outbox.flowSeed = m.Seed
	case *protocol.Truth:
		c.mirror.receiveTruth(m.State)
	case *protocol.Update:
		c.receiveUpdate(now, m)
	}
	c.Advance(now)
}

// printable replaces control characters, so that a server's text cannot drive the terminal.
func printable(r rune) rune {
	if unicode.IsPrint(r) {
		return r
	}
	return ' '
}

func (c *Client) receivePing(now time.Duration, m *protocol.Ping) {
	c.joined = true
	if m.Number >= c.lastPing.Number {
		c.lastPing = *m
		c.lastPing.RoundTrip = min(max(m.RoundTrip, 0), time.Minute)
	}
	pong := protocol.Pong{Number: m.Number, Synced: c.clock.Synced(), Clock: min(max(now+c.clock.Offset(), 0), 24*time.Hour)}
	c.sendMessage(&pong)
	if c.peeking {
		c.sendMessage(&protocol.Peek{})
	}
}

func (c *Client) receiveUpdate(now time.Duration, m *protocol.Update) {
	if m.Tick > c.game.Ticks {
		return
	}
	before := c.events
	for i, event := range m.Events {
		if m.First+i != c.events || event.Tick > c.game.Ticks {
			continue
		}
		c.events++
		if event.Kind == protocol.Launched || event.Kind == protocol.Judged {
			c.outbox.confirm(event.Number)
		}
		if verdict, counts := event.Verdict(); counts {
			c.score.Add(verdict)
		}
		c.mirror.receiveEvent(now, event)
		c.over = c.over || event.Kind == protocol.Over
	}
	c.mirror.receiveState(now, m.State)
	if c.over {
		c.Leave()
	} else if c.events > before {
		c.sendMessage(&protocol.Input{Heard: c.events})
	}
}

// Peek says whether the server is to send the true position too, for the overlay.
func (c *Client) Peek(on bool) {
	on = on && c.game.Netplay.Overlay
	if on && !c.peeking && c.joined && !c.closed {
		c.sendMessage(&protocol.Peek{})
	}
	c.peeking = on
}

// Leave ends the game, and tells the server.
func (c *Client) Leave() {
	if c.hasKey && !c.closed {
		for range protocol.Copies {
			c.sendMessage(&protocol.Leave{})
		}
	}
	c.fail(errLeft)
}

// fail ends the game for that reason, unless it has ended already.
func (c *Client) fail(reason error) {
	if !c.closed && !c.over {
		c.err = reason
	}
	c.closed = true
}
