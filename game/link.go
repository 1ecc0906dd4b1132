package game

import (
	"math"
	"time"

	"saucerhunt/uplink"
)

// sendBefore plays the uplink's part of the ticks before the end. Commands come
// out of the frame pipeline, join the queue and leave it, each at its exact time.
func (w *World) sendBefore(end Tick) {
	r, limit := w.rules, w.rules.Time(end)
	for {
		joinAt := time.Duration(math.MaxInt64)
		if int(w.queued) < len(w.record.Shots) {
			joinAt = r.QueuedAt(&w.record.Shots[w.queued])
		}
		sendAt, waiting := w.nextDeparture()
		switch {
		case waiting && sendAt < min(joinAt, limit):
			w.transmit(sendAt)
		case joinAt < limit:
			w.join(joinAt)
		case waiting:
			w.nextSend = r.sky.tickOf(min(sendAt, joinAt))
			return
		case joinAt < math.MaxInt64:
			w.nextSend = r.sky.tickOf(joinAt)
			return
		default:
			w.nextSend = never
			return
		}
	}
}

// join queues the commands of the earliest tick that are still in the pipeline.
func (w *World) join(at time.Duration) {
	shots := w.record.Shots
	for fired := shots[w.queued].Fired; int(w.queued) < len(shots) && shots[w.queued].Fired == fired; w.queued++ {
		w.queue.Enqueue(at, uplink.Command[shotIndex]{Flow: uplink.Flow(shots[w.queued].Weapon), Payload: w.queued})
	}
	w.record.MaxDepth = max(w.record.MaxDepth, w.queue.Len())
}

func (w *World) transmit(at time.Duration) {
	r := w.rules
	departure, _ := w.queue.Send(at)
	shot := &w.record.Shots[departure.Payload]
	if departure.Dropped {
		shot.Outcome = Lost
		w.bullets.push(departure.Payload, r.sky.tickOf(at))
		return
	}
	w.record.Sends++
	w.record.Contended += min(1, w.queue.Len())
	shot.Outcome, shot.Wait = Sent, departure.Wait
	shot.Launch, shot.Rounding = r.launchOf(at)
	w.bullets.push(departure.Payload, r.Explodes(shot))
}

// nextDeparture returns the earliest time at which a command can leave, and whether one waits.
func (w *World) nextDeparture() (time.Duration, bool) {
	at, waiting := w.queue.Due()
	return max(at, w.freeAt), waiting
}

// launchOf returns the tick on which a command sent at that time launches, and what rounding to it adds.
func (r *Rules) launchOf(sent time.Duration) (Tick, time.Duration) {
	launch := r.NearestTick(sent + r.latency)
	return launch, r.Time(launch) - (sent + r.latency)
}

// QueuedAt returns when a shot's command joins the queue: the start of its
// tick, and then the frame pipeline's delay.
func (r *Rules) QueuedAt(shot *Shot) time.Duration { return r.Time(shot.Fired) + r.pipelineDelay }

// Explodes returns the tick at whose end a shot that has been sent explodes.
func (r *Rules) Explodes(shot *Shot) Tick { return shot.Launch + r.flightTicks[shot.Weapon] - 1 }
