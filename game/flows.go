package game

import (
	"math"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink"
)

// FlowConfig is one [[flow]] table: traffic, such as voice, that competes with the commands for the uplink.
type FlowConfig struct {
	Name             string  `toml:"name" doc:"Its name in results and in keys such as flow.NAME.rank."`
	SizeBytes        int     `toml:"size_bytes" range:"0,65535" doc:"The size of each of its messages."`
	IntervalMS       float64 `toml:"interval_ms" range:"1,3600000" doc:"Time from one message to the next."`
	Random           bool    `toml:"random" optional:"true" doc:"Whether messages come at random, with that mean interval, and not like clockwork."`
	Rank             float64 `toml:"rank" range:"0,100000" doc:"Its rank under strict and its weight under accumulator, beside the weapons'."`
	Impact           float64 `toml:"impact" range:"0,1000" doc:"What a message is worth with no delay, in points. It is never added to the score."`
	WorthlessAfterMS float64 `toml:"worthless_after_ms" range:"1,3600000" doc:"The delay at which that worth has fallen, along a line, to nothing."`
}

// ImpactsPerPoint is the unit of the game's impacts: a billionth of a point.
const ImpactsPerPoint uplink.Impact = 1e9

// Line returns the flow's expected impact against delay.
func (c FlowConfig) Line() uplink.Line {
	base := math.Round(c.Impact * float64(ImpactsPerPoint))
	return uplink.Line{Base: uplink.Impact(base), PerSecond: -uplink.Impact(math.Round(base * 1000 / c.WorthlessAfterMS))}
}

const flowLimit, messageLimit = 16, 200_000

func (c Config) checkFlows() error {
	if len(c.Flows) > flowLimit {
		return schema.Errorf("flow", "there are %d; keep at most %d", len(c.Flows), flowLimit)
	}
	if messages := c.messages(); messages > messageLimit {
		return schema.Errorf("flow", "a game would hold %d messages and the limit is %d; raise an interval_ms or shorten the game", messages, messageLimit)
	}
	return nil
}

// messages returns how many the flows make in a game, on average.
func (c Config) messages() int {
	messages := 0
	for _, flow := range c.Flows {
		messages += int(c.Game.DurationS * 1000 / flow.IntervalMS)
	}
	return messages
}

// A flow is a FlowConfig in integer units.
type flow struct {
	size     int
	interval time.Duration
	random   bool
	worth    uplink.Curve
}

func (c FlowConfig) flow() flow {
	return flow{c.SizeBytes, numeric.FromMillis(c.IntervalMS), c.Random, c.Line().Curve()}
}

// A FlowRecord is what has become of a background flow's messages.
type FlowRecord struct {
	// Made counts them all. Those neither Sent nor Dropped from the queue are still waiting.
	Made, Sent, Dropped int
	// Arrived counts those of the sent that the network did not lose.
	Arrived int
	// Waited is the sum of the sent ones' times in the queue.
	Waited, LongestWait time.Duration
	// Worth is the sum of the arrived ones' impacts, by the flow's line.
	Worth uplink.Impact
}

// A message is one that a flow has made.
type message struct {
	flow    int
	key     chance.Stream
	arrived bool
	worth   uplink.Impact
}

// background makes the flows' messages, at times that depend only on the game.
type background struct {
	sources  []source
	messages []message
	next     int // the source that is due first
	due      time.Duration
}

type source struct {
	stream chance.Stream
	due    time.Duration
}

// noTime is later than any game's end.
const noTime time.Duration = math.MaxInt64

func (b *background) start(flows []flow, game chance.Stream) {
	b.sources, b.messages = b.sources[:0], b.messages[:0]
	for i, flow := range flows {
		s := source{stream: game.OfLink(1 + i)}
		if s.due = time.Duration(uint64(s.stream)%uint64(flow.interval.Microseconds())) * time.Microsecond; flow.random {
			s.due = s.stream.Wait(0, float64(flow.interval.Microseconds()))
		}
		b.sources = append(b.sources, s)
	}
	b.findNext()
}

func (b *background) findNext() {
	b.due = noTime
	for i, s := range b.sources {
		if s.due < b.due {
			b.next, b.due = i, s.due
		}
	}
}

// makeMessage queues the background's next message.
func (w *World) makeMessage() {
	b := &w.background
	s, flow, record := &b.sources[b.next], &w.rules.flows[b.next], &w.record.Flows[b.next]
	record.Made++
	b.messages = append(b.messages, message{flow: b.next, key: s.stream.Sub(math.MaxUint32 + uint64(record.Made))})
	if !w.queue.Offer(b.due, uplink.Command[parcel]{Flow: uplink.Flow(len(w.rules.weapons) + b.next), Payload: -parcel(len(b.messages)), Size: flow.size}) {
		record.Dropped++
	}
	if flow.random {
		s.due += s.stream.Wait(uint64(record.Made), float64(flow.interval.Microseconds()))
	} else {
		s.due += flow.interval
	}
	b.findNext()
}

func (w *World) messageOf(p parcel) *message { return &w.background.messages[-p-1] }

// messageLeft notes a message's departure, which took so long to cross the network if it arrives.
func (w *World) messageLeft(departure *uplink.Departure[parcel], crossing time.Duration, arrives bool) {
	m := w.messageOf(departure.Payload)
	record := &w.record.Flows[m.flow]
	switch {
	case departure.Dropped:
		record.Dropped++
		return
	case departure.Repeat == 0:
		record.Sent, record.Waited, record.LongestWait = record.Sent+1, record.Waited+departure.Wait, max(record.LongestWait, departure.Wait)
	}
	if !arrives {
		return
	}
	if !m.arrived {
		m.arrived, record.Arrived = true, record.Arrived+1
	}
	if worth := w.rules.flows[m.flow].worth.At(departure.Wait + crossing); worth > m.worth {
		record.Worth, m.worth = record.Worth+worth-m.worth, worth
	}
}
