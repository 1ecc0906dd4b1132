package game

import (
	"time"

	"saucerhunt/weapons"
)

// These methods are for drawing and explaining a game. A player has only the View.

// Waiting returns the commands not yet sent, as indexes of Record.Shots. Under
// a policy of fixed ranks they are in the order in which they would leave, but for
// those at the end that have yet to join the queue.
func (w *World) Waiting() []int {
	waiting := w.link.Waiting()
	for index := int(w.queued); index < len(w.record.Shots); index++ {
		waiting = append(waiting, index)
	}
	return waiting
}

// Gap returns when the last packet left, negative if none has, and when the next one may.
func (w *World) Gap() (from, to time.Duration) {
	to, _ = w.link.FreeAt()
	return w.link.SentAt(), to
}

// Locate returns a saucer of Record.Saucers as it is at a time since the game
// began, which may lie between ticks. After its end it flies on.
func (w *World) Locate(saucer int, at time.Duration) Sighting {
	f, age := w.flightOf(saucer), max(0, at-w.rules.Time(w.record.Saucers[saucer].Appeared))
	i := f.legAt(age, 0)
	return Sighting{saucer, f.tell(w.rules, i, age), f.toShip - f.legs[i].flownAt(age), f.legs[i].speed}
}

// MissedBy returns how much too late a sent shot explodes to touch its saucer:
// negative if too early, and 0 if neither.
func (w *World) MissedBy(shot *Shot) time.Duration {
	f, reach := w.flightOf(int(shot.Saucer)), w.rules.Reach(shot.Weapon)
	age := w.rules.Time(w.rules.Explodes(shot) + 1 - w.record.Saucers[shot.Saucer].Appeared)
	enters, leaves := f.timeTo(max(0, f.toShip-reach)), f.timeTo(min(f.toShip+reach, w.rules.flying.width)+1)
	if age >= leaves {
		return age - leaves + time.Microsecond
	}
	return min(0, age-enters)
}

func (w *World) flightOf(saucer int) *flight {
	if saucer == int(w.saucer.number) {
		return w.saucer.flight
	}
	var f flight
	f.draw(&w.rules.flying, w.flights.stream, saucer, nil)
	return &f
}

// timeTo returns the age at which the saucer has flown that far.
func (f *flight) timeTo(flown weapons.Distance) time.Duration {
	i := len(f.legs) - 1
	for f.legs[i].from > flown {
		i--
	}
	return f.legs[i].start + f.legs[i].speed.TimeFor(flown-f.legs[i].from)
}
