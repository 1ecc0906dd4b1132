package scene

import (
	"saucerhunt/game"
	"saucerhunt/weapons"
)

// sameTiming is a player that presses each weapon as long after its saucer appears as the
// original player did. It cannot reuse the ticks, because a saucer that dies sooner brings all later ones forward.
type sameTiming struct {
	original *game.Record
	saucer   int
	appeared game.Tick
	next     int
}

func (s *sameTiming) Start(game.ID) { s.saucer, s.appeared, s.next = 0, 0, 0 }

func (s *sameTiming) Act(view game.View) []weapons.ID {
	saucer, present := view.Saucer()
	if !present {
		return nil
	}
	if saucer.Number != s.saucer {
		s.saucer, s.appeared = saucer.Number, view.Tick()
	}
	var presses []weapons.ID
	for ; s.next < len(s.original.Shots); s.next++ {
		shot := s.original.Shots[s.next]
		if int(shot.Saucer) < s.saucer {
			continue
		}
		if int(shot.Saucer) > s.saucer || shot.Fired-s.original.Saucers[s.saucer].Appeared > view.Tick()-s.appeared {
			break
		}
		presses = append(presses, shot.Weapon)
	}
	return presses
}
