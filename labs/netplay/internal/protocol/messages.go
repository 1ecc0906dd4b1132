package protocol

import (
	"strings"
	"time"
)

type kind byte

// The first three, and their layouts, are the same in every version.
const (
	hello kind = 1 + iota
	otherVersion
	challenge
	part
	ping
	syncReply
	update
	truth
	bye
	flowSeed
)

const (
	ask kind = 16 + iota
	join
	pong
	sync
	input
	peek
	leave
	move
	joinAndWait
	start
)

func (k kind) keyed() bool { return k >= ask }

func (codec *Codec) empty(k kind) Message {
	switch k {
	case hello:
		return new(Hello)
	case otherVersion:
		return new(OtherVersion)
	case challenge:
		return new(Challenge)
	case part:
		return new(Part)
	case ping:
		return new(Ping)
	case syncReply:
		return new(SyncReply)
	case update:
		return &codec.update
	case truth:
		return new(Truth)
	case bye:
		return new(Bye)
	case flowSeed:
		return new(FlowSeed)
	case ask:
		return new(Ask)
	case join:
		return new(Join)
	case pong:
		return new(Pong)
	case sync:
		return new(Sync)
	case input:
		return new(Input)
	case peek:
		return new(Peek)
	case leave:
		return new(Leave)
	case move:
		return &codec.move
	case joinAndWait:
		return &Join{Wait: true}
	case start:
		return new(Start)
	default:
		return nil
	}
}

// Hello opens a connection. It is longer than either answer.
type Hello struct{ Version int }

// greetingText follows the version in a Hello.
const greetingText = "saucerhunt netplay"

func (*Hello) kind() kind { return hello }
func (m *Hello) fields(c *coder) {
	c.count(&m.Version)
	greeting := greetingText
	c.rest(&greeting)
	c.failed = c.failed || !strings.HasPrefix(greeting, greetingText)
}

// OtherVersion answers a Hello with the version that the server speaks instead.
type OtherVersion struct{ Version int }

func (*OtherVersion) kind() kind        { return otherVersion }
func (m *OtherVersion) fields(c *coder) { c.count(&m.Version) }

// Challenge answers a Hello with the client's key.
type Challenge struct{ Key Key }

func (*Challenge) kind() kind        { return challenge }
func (m *Challenge) fields(c *coder) { c.word((*uint64)(&m.Key)) }

// Ask requests the menu's text, from an offset on.
type Ask struct{ Offset int }

func (*Ask) kind() kind        { return ask }
func (m *Ask) fields(c *coder) { c.count(&m.Offset) }

// PartSize is the most bytes of the menu in one Part.
const PartSize = 1100

// Part answers an Ask with a piece of the menu, whose whole size is Total.
type Part struct {
	Offset, Total int
	Text          string
}

func (*Part) kind() kind { return part }
func (m *Part) fields(c *coder) {
	c.count(&m.Offset)
	c.count(&m.Total)
	c.rest(&m.Text)
}

// Join asks for a game of the menu that has that digest.
type Join struct {
	Menu uint64
	// Game is an index of the menu, and Compensation one of the compensations' names.
	Game, Compensation int
	// Latency is the round trip to hold.
	Latency time.Duration
	// Wait means that the game is to begin at a Start, and not after a countdown.
	Wait bool
}

func (m *Join) kind() kind {
	if m.Wait {
		return joinAndWait
	}
	return join
}

func (m *Join) fields(c *coder) {
	c.word(&m.Menu)
	c.count(&m.Game)
	c.count(&m.Compensation)
	c.micros(&m.Latency)
}

// Start begins a game whose Join said to wait. It is sent until a Ping gives the first tick's time.
type Start struct{}

func (*Start) kind() kind    { return start }
func (*Start) fields(*coder) {}

// FlowSeed decides when the client's background flows make their messages. It comes before each Ping until the first tick.
type FlowSeed struct{ Seed uint64 }

func (*FlowSeed) kind() kind        { return flowSeed }
func (m *FlowSeed) fields(c *coder) { c.word(&m.Seed) }

// MaxLatency is the longest round trip that a Join may ask a server to hold.
const MaxLatency = 4 * time.Second

// FirstLatencies is how many round trips are measured before a game can begin.
const FirstLatencies = 5

// FirstProbe is the lowest Number of a probe: a Ping to which the server adds no delay, in either direction.
const FirstProbe = 1 << 23

// Ping asks for a Pong, and gives what the earlier ones measured.
type Ping struct {
	Number int
	// RoundTrip includes what the server adds, and Path does not. Both are 0 until there is a measurement.
	RoundTrip, Path time.Duration
	// Start is when the first tick is, on the server's clock, or 0 if that is not yet fixed.
	Start time.Duration
}

func (*Ping) kind() kind { return ping }
func (m *Ping) fields(c *coder) {
	c.count(&m.Number)
	c.micros(&m.RoundTrip)
	c.micros(&m.Path)
	c.micros(&m.Start)
}

// Pong answers a Ping at once.
type Pong struct {
	Number int
	// Clock is the client's estimate of the server's clock, if it is Synced.
	Synced bool
	Clock  time.Duration
}

func (*Pong) kind() kind { return pong }
func (m *Pong) fields(c *coder) {
	c.count(&m.Number)
	c.flag(&m.Synced)
	c.micros(&m.Clock)
}

// Sync asks for the server's clock.
type Sync struct{ Sent time.Duration }

func (*Sync) kind() kind        { return sync }
func (m *Sync) fields(c *coder) { c.micros(&m.Sent) }

// SyncReply returns a Sync's time, with the server's.
type SyncReply struct{ Sent, Server time.Duration }

func (*SyncReply) kind() kind { return syncReply }
func (m *SyncReply) fields(c *coder) {
	c.micros(&m.Sent)
	c.micros(&m.Server)
}

// Peek asks for Truth packets for the next PeekTime.
type Peek struct{}

// PeekTime is how long a Peek lasts.
const PeekTime = 2500 * time.Millisecond

func (*Peek) kind() kind    { return peek }
func (*Peek) fields(*coder) {}

// Leave ends the client's game.
type Leave struct{}

func (*Leave) kind() kind    { return leave }
func (*Leave) fields(*coder) {}

// Bye refuses a Join or ends a game, for a reason that the player is to read.
type Bye struct{ Reason string }

func (*Bye) kind() kind        { return bye }
func (m *Bye) fields(c *coder) { c.rest(&m.Reason) }

const (
	// RetryEvery is how often either side repeats a question that has had no answer.
	RetryEvery = 200 * time.Millisecond
	// Copies is how many times a Leave or a Bye is sent, since neither is answered.
	Copies = 3
)
