package game

import (
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/uplink"
	"saucerhunt/uplink/wire"
)

// A parcel is what waits in the queue: a shotIndex, or below 0 a background message, the first being −1.
type parcel int32

// sendBefore plays the uplink's part of the ticks before the end. Commands come
// out of the frame pipeline, join the queue and leave it, each at its exact time.
func (w *World) sendBefore(end Tick) {
	r, limit := w.rules, w.rules.Time(end)
	for {
		joinAt := noTime
		if int(w.queued) < len(w.record.Shots) {
			joinAt = r.QueuedAt(&w.record.Shots[w.queued])
		}
		sendAt, waiting := w.nextDeparture()
		if !waiting {
			sendAt = noTime
		} else if !r.link.plain {
			sendAt = w.wire.Accepts(sendAt)
		}
		switch next := min(joinAt, w.background.due, sendAt); {
		case next >= r.Time(r.sky.ticks):
			w.nextSend = never
			return
		case next >= limit:
			w.nextSend = r.sky.tickOf(next)
			return
		case next == joinAt:
			w.join(joinAt)
		case next == w.background.due:
			w.makeMessage()
		default:
			w.transmit(sendAt)
		}
	}
}

// join queues the commands of the earliest tick that are still in the pipeline.
func (w *World) join(at time.Duration) {
	shots := w.record.Shots
	for fired := shots[w.queued].Fired; int(w.queued) < len(shots) && shots[w.queued].Fired == fired; w.queued++ {
		command := uplink.Command[parcel]{Flow: uplink.Flow(shots[w.queued].Weapon), Payload: parcel(w.queued), Size: w.rules.link.commandSize}
		if !w.queue.Offer(at, command) {
			w.lose(w.queued, at)
		}
	}
	w.record.MaxDepth = max(w.record.MaxDepth, w.queue.Len())
}

// transmit sends one packet, all of which arrives together or not at all.
func (w *World) transmit(at time.Duration) {
	waiting := w.queue.Len()
	packet, _ := w.queue.SendPacket(at)
	delivery := wire.Delivery{Leaves: at, Arrives: at + w.rules.link.wire.Latency}
	if !w.rules.link.plain {
		delivery = w.carry(at, packet)
	}
	for i := range packet {
		departure := &packet[i]
		if !departure.Dropped {
			// The wait for a trace's opportunity is part of the wait to leave.
			w.sentAt, departure.Wait = at, departure.Wait+delivery.Leaves-at
		}
		switch {
		case departure.Payload < 0:
			w.messageLeft(departure, delivery.Arrives-delivery.Leaves, !delivery.Lost)
		case departure.Dropped:
			w.record.Shots[departure.Payload].Wait = departure.Wait
			w.lose(shotIndex(departure.Payload), at)
		default:
			if departure.Repeat == 0 {
				shot := &w.record.Shots[departure.Payload]
				shot.Outcome, shot.Wait, shot.Launch = Sent, departure.Wait, unlaunched
				w.record.Sends++
				w.record.Contended += min(1, waiting-i-1)
			}
			w.deliver(departure, delivery)
		}
	}
}

// carry hands a packet to the wire, unless all of it was dropped. Its chance
// comes from what it holds, so a command meets the same fate under any policy.
func (w *World) carry(at time.Duration, packet []uplink.Departure[parcel]) wire.Delivery {
	var key chance.Stream
	bytes, empty := w.rules.link.queue.Overhead, true
	for _, departure := range packet {
		if departure.Dropped {
			continue
		}
		empty = false
		if departure.Payload < 0 {
			m := w.messageOf(departure.Payload)
			key += m.key.Sub(uint64(departure.Repeat))
			bytes += w.rules.flows[m.flow].size
			continue
		}
		shot := &w.record.Shots[departure.Payload]
		key += w.flights.stream.OfShot(int(shot.Saucer), int(shot.Weapon), departure.Repeat)
		bytes += w.rules.link.commandSize
	}
	if empty {
		return wire.Delivery{Leaves: at, Lost: true}
	}
	return w.wire.Send(at, wire.Packet{Key: uint64(key), Bytes: bytes})
}

// unlaunched is the Launch of a shot that has been lost so far, but has repeats to come.
const unlaunched Tick = 2_000_000_000

// deliver launches a shot by whichever of its copies arrives first.
func (w *World) deliver(departure *uplink.Departure[parcel], delivery wire.Delivery) {
	r, index := w.rules, shotIndex(departure.Payload)
	shot := &w.record.Shots[index]
	switch earlier, launched := r.Arrival(shot); {
	case !delivery.Lost && (!launched || delivery.Arrives < earlier):
		if launched {
			w.bullets.remove(index)
		}
		shot.Launch, shot.Rounding = r.launchAt(delivery.Arrives)
		w.bullets.insert(index, r.Explodes(shot), delivery.Arrives)
	case !launched && departure.Repeat == r.link.queue.Repeats:
		w.lose(index, delivery.Leaves)
	}
}

func (w *World) lose(index shotIndex, at time.Duration) {
	shot := &w.record.Shots[index]
	shot.Outcome, shot.Launch = Lost, 0
	w.bullets.insert(index, w.rules.sky.tickOf(at), at)
}

// nextDeparture returns the earliest time at which the gap lets a packet leave, and whether one is to.
func (w *World) nextDeparture() (time.Duration, bool) {
	at, waiting := w.queue.Due()
	return max(at, w.freeAt), waiting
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
		return noTime, false
	}
	return r.Time(shot.Launch) - shot.Rounding, true
}

// Explodes returns the tick at whose end a shot that has been sent explodes.
func (r *Rules) Explodes(shot *Shot) Tick { return shot.Launch + r.flightTicks[shot.Weapon] - 1 }
