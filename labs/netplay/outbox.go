package netplay

import (
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/uplink"
)

// An outbox takes commands through the frame pipeline and the uplink, and then
// repeats each until the server confirms it. Only the uplink's packets keep its gap.
type outbox struct {
	queue         *uplink.Queue[*parcel]
	pipeline      []*parcel
	pipelineDelay time.Duration
	commandSize   int
	flows         []flow
	// left hears of each command as it leaves the queue, before it is sent.
	left func(p *parcel, wait time.Duration, dropped bool)

	// sent is by command number, and unconfirmed is some of those.
	sent, unconfirmed []*parcel
	sentAt, resendAt  time.Duration
}

// resendEvery is short, so that time warp can still reach back for a shot that was lost once.
const resendEvery = 40 * time.Millisecond

// A parcel is a shot, or a background flow's message, which takes its turn but is not really sent.
type parcel struct {
	command protocol.Command
	shot    int // an index of the mirror's
	flow    *flow
	joinAt  time.Duration
}

type flow struct {
	config game.FlowConfig
	id     uplink.Flow
	due    time.Duration
	record game.FlowRecord
}

func newOutbox(g Game) outbox {
	o := outbox{commandSize: g.Network.CommandBytes, sentAt: -1, left: func(*parcel, time.Duration, bool) {}}
	if g.Hunt == nil {
		o.queue = uplink.New[*parcel](g.Network.Uplink(nil))
		return o
	}
	config := g.Hunt.Config
	o.queue, o.pipelineDelay = uplink.New[*parcel](g.Network.Uplink(g.Hunt.policy)), config.Pipeline.Delay()
	for i, c := range config.Flows {
		o.flows = append(o.flows, flow{config: c, id: uplink.Flow(len(config.Weapons) + i), due: Never})
	}
	return o
}

// startFlows has the background traffic begin, unless it has.
func (o *outbox) startFlows(now time.Duration) {
	for i := range o.flows {
		if o.flows[i].due == Never {
			o.flows[i].due = now
		}
	}
}

// add takes a shot. Shots of one moment all join the queue before any leaves, at the next send.
func (o *outbox) add(now time.Duration, shot int, command protocol.Command) {
	o.pipeline = append(o.pipeline, &parcel{command: command, shot: shot, joinAt: now + o.pipelineDelay})
}

func (o *outbox) due() time.Duration {
	due := Never
	if len(o.pipeline) > 0 {
		due = o.pipeline[0].joinAt
	}
	if at, waiting := o.queue.Due(); waiting {
		due = min(due, at)
	}
	if len(o.unconfirmed) > 0 {
		due = min(due, o.resendAt)
	}
	for i := range o.flows {
		due = min(due, o.flows[i].due)
	}
	return due
}

func (o *outbox) send(now time.Duration, c *Client) {
	for ; len(o.pipeline) > 0 && o.pipeline[0].joinAt <= now; o.pipeline = o.pipeline[1:] {
		p := o.pipeline[0]
		if !o.queue.Offer(now, uplink.Command[*parcel]{Flow: uplink.Flow(p.command.Weapon), Payload: p, Size: o.commandSize}) {
			o.left(p, 0, true)
		}
	}
	for i := range o.flows {
		o.flows[i].offer(now, o.queue)
	}
	for packet, ok := o.queue.SendPacket(now); ok; packet, ok = o.queue.SendPacket(now) {
		post(c, o.depart(now, packet))
	}
	if len(o.unconfirmed) > 0 && now >= o.resendAt {
		o.resendAt = now + resendEvery
		post(c, o.unconfirmed[:min(len(o.unconfirmed), protocol.MostCommands)])
	}
}

func (f *flow) offer(now time.Duration, queue *uplink.Queue[*parcel]) {
	// After a stall, such as a browser's hidden tab, the flow takes up again from now.
	if f.due < now-time.Second {
		f.due = now
	}
	for f.due <= now {
		if f.record.Made++; !queue.Offer(now, uplink.Command[*parcel]{Flow: f.id, Payload: &parcel{flow: f}, Size: f.config.SizeBytes}) {
			f.record.Dropped++
		}
		if f.config.Random {
			f.due += chance.Stream(f.id).Sub(0).Wait(uint64(f.record.Made), 1000*f.config.IntervalMS)
		} else {
			f.due += numeric.FromMillis(f.config.IntervalMS)
		}
	}
}

// depart returns the shots of a packet, and numbers those that are new.
func (o *outbox) depart(now time.Duration, packet []uplink.Departure[*parcel]) (shots []*parcel) {
	for _, d := range packet {
		p := d.Payload
		if !d.Dropped {
			o.sentAt = now
		}
		switch {
		case p.flow != nil && d.Dropped:
			p.flow.record.Dropped++
		case p.flow != nil && d.Repeat == 0:
			p.flow.record.Sent, p.flow.record.Waited = p.flow.record.Sent+1, p.flow.record.Waited+d.Wait
		case p.flow != nil:
		case d.Dropped:
			o.left(p, d.Wait, true)
		case d.Repeat > 0:
			shots = append(shots, p)
		default:
			if p.command.Number = len(o.sent); len(o.unconfirmed) == 0 {
				o.resendAt = now + resendEvery
			}
			o.left(p, d.Wait, false)
			o.sent, o.unconfirmed, shots = append(o.sent, p), append(o.unconfirmed, p), append(shots, p)
		}
	}
	return shots
}

func post(c *Client, shots []*parcel) {
	for some := range slices.Chunk(shots, protocol.MostCommands) {
		input := protocol.Input{Heard: c.events}
		for _, p := range some {
			input.Commands = append(input.Commands, p.command)
		}
		c.post(&input)
	}
}

func (o *outbox) confirm(number int) {
	o.unconfirmed = slices.DeleteFunc(o.unconfirmed, func(p *parcel) bool { return p.command.Number == number })
}

// numbered returns the command of that number, or nil if none has been sent.
func (o *outbox) numbered(number int) *parcel {
	if number >= len(o.sent) {
		return nil
	}
	return o.sent[number]
}
