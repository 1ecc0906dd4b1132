package game

import (
	"time"
)

// A slot is a place in a volley that has the link to itself. Its ticks count from the firing.
type slot struct {
	sent, launch   Tick
	wait, rounding time.Duration
}

func (r *Rules) idleSlots() []slot {
	slots := make([]slot, 0, len(r.weapons))
	for wait := time.Duration(0); len(slots) < cap(slots) && wait < r.Time(r.flying.ticks); wait += r.link.Gap() {
		launch, rounding := r.launchAt(r.Lag() + wait)
		slots = append(slots, slot{r.flying.tickOf(r.pipelineDelay + wait), launch, wait, rounding})
	}
	return slots
}

// skipQueue is a fast path: when a plain link is idle and ranks are fixed, a volley's
// send times are known in advance, so it skips the queue. It reports false, and does nothing,
// unless the commands still to be queued are of one tick and will all leave before the end.
func (w *World) skipQueue(end Tick) bool {
	r, shots := w.rules, w.record.Shots[w.queued:]
	if len(shots) == 0 || len(shots) > len(r.slots) || !w.ranked {
		return false
	}
	fired, slots := shots[0].Fired, r.slots[:len(shots)]
	joinAt := r.QueuedAt(&shots[0])
	freeAt, waiting := w.link.FreeAt()
	if waiting || freeAt > joinAt || shots[len(shots)-1].Fired != fired || fired+slots[len(slots)-1].sent >= end {
		return false
	}
	order := w.order[:len(shots)]
	for i := range order {
		place, rank := i, w.ranks[shots[i].Weapon]
		for ; place > 0 && rank < order[place-1].rank; place-- {
			order[place] = order[place-1]
		}
		order[place] = rankedShot{rank, shotIndex(i)}
	}
	for place, next := range order {
		shot, slot := &shots[next.shot], &slots[place]
		shot.Outcome, shot.Wait, shot.Launch, shot.Rounding = Sent, slot.wait, fired+slot.launch, slot.rounding
		w.bullets.push(w.queued+next.shot, r.Explodes(shot))
	}
	w.record.Sends += len(shots)
	w.record.Contended += len(shots) - 1
	w.record.MaxDepth = max(w.record.MaxDepth, len(shots))
	w.queued, w.nextSend = shotIndex(len(w.record.Shots)), never
	w.link.Bypassed(joinAt + slots[len(slots)-1].wait)
	return true
}

type rankedShot struct {
	rank int64
	shot shotIndex
}
