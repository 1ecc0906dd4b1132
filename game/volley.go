package game

import (
	"time"

	"saucerhunt/weapons"
)

// A slot is a place in a volley that has the link to itself. Its ticks count from the firing.
type slot struct {
	sent, launch   Tick
	wait, rounding time.Duration
}

func (r *Rules) volleySlots() []slot {
	slots := make([]slot, 0, len(r.weapons))
	for wait := time.Duration(0); len(slots) < cap(slots) && wait < r.Time(r.sky.ticks); wait += r.link.queue.Gap {
		launch, rounding := r.launchAt(r.Lag() + wait)
		slots = append(slots, slot{r.sky.tickOf(r.pipelineDelay + wait), launch, wait, rounding})
	}
	return slots
}

// skipQueue sends the commands that have yet to join the queue, and reports
// whether it could: they must be of one tick, find the link idle and all leave
// before the end. On a plain link and under a policy of fixed ranks they then leave a gap apart, in
// order of rank, and the queue has nothing to decide.
func (w *World) skipQueue(end Tick) bool {
	r, shots := w.rules, w.record.Shots[w.queued:]
	if len(shots) == 0 || len(shots) > len(r.slots) || !w.ranked {
		return false
	}
	fired, slots := shots[0].Fired, r.slots[:len(shots)]
	joinAt := r.QueuedAt(&shots[0])
	freeAt, waiting := w.nextDeparture()
	if waiting || freeAt > joinAt || shots[len(shots)-1].Fired != fired || fired+slots[len(slots)-1].sent >= end {
		return false
	}
	order := w.order[:len(shots)]
	for i := range order {
		place, rank := i, w.ranks[shots[i].Weapon%weapons.Limit]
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
	lastAt := joinAt + slots[len(slots)-1].wait
	w.record.Sends += len(shots)
	w.record.Contended += len(shots) - 1
	w.record.MaxDepth = max(w.record.MaxDepth, len(shots))
	w.queued, w.nextSend, w.freeAt = shotIndex(len(w.record.Shots)), never, lastAt+r.link.queue.Gap
	w.sentAt = lastAt
	return true
}

type rankedShot struct {
	rank int64
	shot shotIndex
}
