package netplay

import (
	"slices"
	"time"

	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
)

// An outbox takes commands through the frame pipeline and the uplink, and then
// repeats each until the server confirms it. Only the uplink's packets keep its gap.
// A background flow's messages take their turns on the link, but are not really sent.
type outbox struct {
	link          *link.Link
	pipelineDelay time.Duration
	// flowSeed is the server's, or 0 from one that sends none.
	flowSeed uint64
	// onDequeue is called for each command as it leaves the queue, before it is sent.
	onDequeue func(s *outgoing, wait time.Duration, dropped bool)
	// observe, if set, brings what the policy sees up to date.
	observe func(now time.Duration)

	// shots are in order of firing. shots[queued:] are still in the frame pipeline.
	shots  []*outgoing
	queued int
	// sent is indexed by command number. unconfirmed holds the sent commands that the server has not acknowledged.
	sent, unconfirmed []*outgoing
	resendAt          time.Duration
}

// resendEvery is short, so that time warp can still reach back for a shot that was lost once.
const resendEvery = 40 * time.Millisecond

// An outgoing is a shot on its way to the server.
type outgoing struct {
	command protocol.Command
	shot    int // its place in the order of firing
	joinAt  time.Duration
	// queued is the shot as the policy sees it.
	queued uplink.Command[int]
}

// An uplinkSettings holds a game's settings for the client's uplink.
type uplinkSettings struct {
	policy        uplink.Policy
	weapons       int
	flows         []link.FlowConfig
	pipelineDelay time.Duration
}

func newOutbox(g Game) outbox {
	s := g.part().uplinkSettings()
	o := outbox{link: link.New(nil), pipelineDelay: s.pipelineDelay, onDequeue: func(*outgoing, time.Duration, bool) {}}
	// The link model adds no delay or loss here: those come from the real path and from the server.
	spec := link.NewSpec(g.Network.Effective().WithWire(link.DefaultConfig()), s.weapons, s.flows)
	o.link.Configure(&spec, s.policy)
	o.link.Restart(0)
	return o
}

// add takes a shot. Shots of one moment all join the queue before any leaves, at the next send.
func (o *outbox) add(now time.Duration, command protocol.Command, queued uplink.Command[int]) {
	o.shots = append(o.shots, &outgoing{command: command, shot: len(o.shots), joinAt: now + o.pipelineDelay, queued: queued})
}

// waiting lists the shots that have not left.
func (o *outbox) waiting() []int {
	waiting := o.link.Waiting()
	for shot := o.queued; shot < len(o.shots); shot++ {
		waiting = append(waiting, shot)
	}
	return waiting
}

func (o *outbox) due() time.Duration {
	due := o.link.Due()
	if o.queued < len(o.shots) {
		due = min(due, o.shots[o.queued].joinAt)
	}
	if len(o.unconfirmed) > 0 {
		due = min(due, o.resendAt)
	}
	return due
}

func (o *outbox) send(now time.Duration, c *Client) {
	for ; o.queued < len(o.shots) && o.shots[o.queued].joinAt <= now; o.queued++ {
		if dropped, wait, full := o.link.Offer(now, o.shots[o.queued].queued); full {
			o.onDequeue(o.shots[dropped], wait, true)
		}
	}
	o.link.ResumeFlows(now, time.Second)
	for o.link.Due() <= now {
		if o.observe != nil {
			o.observe(now)
		}
		sendShots(c, o.depart(now, o.link.Step(now)))
	}
	if len(o.unconfirmed) > 0 && now >= o.resendAt {
		o.resendAt = now + resendEvery
		sendShots(c, o.unconfirmed[:min(len(o.unconfirmed), protocol.MostCommands)])
	}
}

// depart returns the shots of a packet, and numbers those that are new.
func (o *outbox) depart(now time.Duration, packet *link.Packet) (shots []*outgoing) {
	for _, d := range packet.Commands {
		s := o.shots[d.Payload]
		if d.Dropped {
			o.onDequeue(s, d.Wait, true)
			continue
		}
		shots = append(shots, s)
		if d.Repeat > 0 {
			continue
		}
		if len(o.unconfirmed) == 0 {
			o.resendAt = now + resendEvery
		}
		s.command.Number = len(o.sent)
		o.onDequeue(s, d.Wait, false)
		o.sent = append(o.sent, s)
		o.unconfirmed = append(o.unconfirmed, s)
	}
	return shots
}

func sendShots(c *Client, shots []*outgoing) {
	for some := range slices.Chunk(shots, protocol.MostCommands) {
		input := protocol.Input{Heard: c.events}
		for _, s := range some {
			input.Commands = append(input.Commands, s.command)
		}
		c.sendMessage(&input)
	}
}

func (o *outbox) confirm(number int) {
	o.unconfirmed = slices.DeleteFunc(o.unconfirmed, func(s *outgoing) bool { return s.command.Number == number })
}

// sentCommand returns the command of that number, or nil if none has been sent.
func (o *outbox) sentCommand(number int) *outgoing {
	if number >= len(o.sent) {
		return nil
	}
	return o.sent[number]
}
