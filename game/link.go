package game

import (
	"time"

	"saucerhunt/uplink"
)

// send plays the uplink's part of a tick. Commands come out of the frame
// pipeline, join the queue and leave it, each at its exact time.
func (w *World) send() {
	tickEnd := w.rules.Time(w.tick + 1)
	w.nextSend = never
	for int(w.queued) < len(w.record.Shots) {
		joinAt := w.rules.QueuedAt(&w.record.Shots[w.queued])
		if joinAt >= tickEnd {
			w.nextSend = w.rules.sky.tickOf(joinAt)
			break
		}
		if w.queue.Len() > 0 {
			w.transmitBefore(joinAt)
		}
		w.join(joinAt)
	}
	if at, waiting := w.transmitBefore(tickEnd); waiting {
		w.nextSend = min(w.nextSend, w.rules.sky.tickOf(at))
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

// transmitBefore makes every send that falls before the limit, and returns the time of the next, if any.
func (w *World) transmitBefore(limit time.Duration) (time.Duration, bool) {
	for {
		at, waiting := w.queue.Due()
		if !waiting || at >= limit {
			return at, waiting
		}
		departure, _ := w.queue.Send(at)
		shot := &w.record.Shots[departure.Payload]
		if departure.Dropped {
			shot.Outcome = Lost
			w.settle(shot)
			continue
		}
		w.record.Sends++
		if w.queue.Len() > 0 {
			w.record.Contended++
		}
		arrival := at + w.rules.latency
		shot.Outcome, shot.Wait, shot.Launch = Sent, departure.Wait, w.rules.NearestTick(arrival)
		shot.Rounding = w.rules.Time(shot.Launch) - arrival
		w.bullets.push(departure.Payload, w.rules.Explodes(shot))
	}
}

// QueuedAt returns when a shot's command joins the queue: the start of its
// tick, and then the frame pipeline's delay.
func (r *Rules) QueuedAt(shot *Shot) time.Duration { return r.Time(shot.Fired) + r.pipelineDelay }

// Explodes returns the tick at whose end a shot that has been sent explodes.
func (r *Rules) Explodes(shot *Shot) Tick { return shot.Launch + r.flightTicks[shot.Weapon] - 1 }
