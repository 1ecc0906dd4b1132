package game

import (
	"time"

	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/wire"
	"saucerhunt/weapons"
)

// sendBefore plays the uplink's part of the ticks before the end. Commands come
// out of the frame pipeline, join the queue and leave it, each at its exact time.
func (w *World) sendBefore(end Tick) {
	r := w.rules
	over, joinAt := r.Time(r.flying.ticks), w.nextJoin()
	limit := min(over, r.Time(end))
	for {
		switch next := min(joinAt, w.link.Due()); {
		case next >= limit:
			w.nextSend = never
			if next < over {
				w.nextSend = r.flying.tickOf(next)
			}
			return
		case next == joinAt:
			w.join(joinAt)
			joinAt = w.nextJoin()
		default:
			if w.observes {
				w.observe(next)
			}
			if packet := w.link.Step(next); len(packet.Commands) > 0 {
				w.receive(next, packet)
			}
		}
	}
}

// nextJoin returns when the next command comes out of the frame pipeline, or never.
func (w *World) nextJoin() time.Duration {
	if int(w.queued) == len(w.record.Shots) {
		return link.Never
	}
	return w.rules.QueuedAt(&w.record.Shots[w.queued])
}

// join queues the commands of the earliest tick that are still in the pipeline.
func (w *World) join(at time.Duration) {
	shots := w.record.Shots
	for fired := shots[w.queued].Fired; int(w.queued) < len(shots) && shots[w.queued].Fired == fired; w.queued++ {
		if dropped, wait, full := w.link.Offer(at, w.rules.Command(int(w.queued), &shots[w.queued])); full {
			shots[dropped].Wait = wait
			w.lose(shotIndex(dropped), at)
		}
	}
	w.record.MaxDepth = max(w.record.MaxDepth, w.link.Len())
}

// Command returns a shot, which has that number, as its link's policy is to see it.
func (r *Rules) Command(number int, shot *Shot) uplink.Command[int] {
	const impactsPerUnit = link.ImpactsPerPoint / uplink.Impact(weapons.Point)
	worth := uplink.Impact(r.weapons[shot.Weapon].Damage) * impactsPerUnit
	return uplink.Command[int]{Flow: uplink.Flow(shot.Weapon), Payload: number, Worth: worth, Target: int(shot.Saucer)}
}

// receive records what became of the commands that left the queue at that time.
func (w *World) receive(at time.Duration, packet *link.Packet) {
	for i := range packet.Commands {
		command := &packet.Commands[i]
		index := shotIndex(command.Payload)
		shot := &w.record.Shots[index]
		if command.Dropped {
			shot.Wait = command.Wait
			w.lose(index, at)
			continue
		}
		if command.Repeat == 0 {
			shot.Outcome, shot.Wait, shot.Launch = Sent, command.Wait, unlaunched
			w.record.Sends++
			if w.observes && shot.Saucer == w.saucer.number {
				w.situation.Sent = append(w.situation.Sent, SentCommand{shot.Weapon, at})
			}
			if command.Contended {
				w.record.Contended++
			}
		}
		w.deliver(index, command.Repeat, packet.Delivery)
	}
}

// keyOf gives a command its chance on the wire. It depends on the saucer and the weapon, and not on when it is sent.
func (w *World) keyOf(index, repeat int) uint64 {
	shot := &w.record.Shots[index]
	return uint64(w.flights.stream.OfShot(int(shot.Saucer), int(shot.Weapon), repeat))
}

// unlaunched is the Launch of a shot that has been sent, and whose every copy so far has been lost.
const unlaunched Tick = 2_000_000_000

// deliver launches a shot by whichever of its copies arrives first.
func (w *World) deliver(index shotIndex, repeat int, delivery wire.Delivery) {
	r, shot := w.rules, &w.record.Shots[index]
	switch earlier, launched := r.Arrival(shot); {
	case !delivery.Lost && (!launched || delivery.Arrives < earlier):
		if launched {
			w.bullets.remove(index)
		}
		shot.Launch, shot.Rounding = r.launchAt(delivery.Arrives)
		w.bullets.insert(index, r.Explodes(shot), delivery.Arrives)
	case !launched && repeat == r.link.Repeats():
		w.lose(index, delivery.Leaves)
	}
}

func (w *World) lose(index shotIndex, at time.Duration) {
	shot := &w.record.Shots[index]
	shot.Outcome = Lost
	w.bullets.insert(index, w.rules.flying.tickOf(at), at)
}

// launchAt returns the tick on which a command that arrives at that time launches, and what rounding to it adds.
func (r *Rules) launchAt(arrival time.Duration) (Tick, time.Duration) {
	launch := r.NearestTick(arrival)
	return launch, r.Time(launch) - arrival
}

// QueuedAt returns when a shot's command joins the queue: the start of its
// tick, and then the frame pipeline's delay.
func (r *Rules) QueuedAt(shot *Shot) time.Duration { return r.Time(shot.Fired) + r.pipelineDelay }

// Arrival returns when a shot's command has crossed the network, or false if no copy of it is on its way.
func (r *Rules) Arrival(shot *Shot) (time.Duration, bool) {
	if shot.Outcome == Queued || shot.Outcome == Lost || shot.Launch == unlaunched {
		return link.Never, false
	}
	return r.Time(shot.Launch) - shot.Rounding, true
}

// Explodes returns the tick at whose end a shot that has been sent explodes.
func (r *Rules) Explodes(shot *Shot) Tick { return shot.Launch + r.flightTicks[shot.Weapon] - 1 }
