package hunt

import (
	"slices"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// This file is the outlook's allowance for the weapons that are still loaded, which the player will fire later.

// expectsMore reports whether the player has yet to fire some weapons at the saucer.
func (o *outlook) expectsMore(s *game.Situation) bool {
	return o.firesAll && s.Loaded != 0 && s.InSight && s.Sighting.Speed > 0
}

// firesIn returns when a loaded weapon is likely to be fired, in ticks from now, and how far short the saucer will then be.
func (o *outlook) firesIn(s *game.Situation, w *aimedWeapon) (game.Tick, weapons.Distance) {
	speed := s.Sighting.Speed
	short := min(s.Sighting.ShortOfShip, speed.Over(w.lead-o.rules.Time(1)/2))
	return max(1, o.ticksToFly(s, s.Sighting.ShortOfShip-short)), short
}

// A remainder is what the loaded weapons come to.
type remainder struct {
	hit uplink.Futures
	// damage is summed over the futures.
	damage uplink.Impact
	// main is the weapon that does most of it, if any hits.
	main *aimedWeapon
}

// remainder counts only the given futures, with the link free from some time. Each volley goes heaviest first.
func (o *outlook) remainder(s *game.Situation, freeAt time.Duration, given uplink.Futures) (r remainder) {
	var most uplink.Impact
	for place, id := range o.heaviest {
		if !s.Loaded.Has(id) {
			continue
		}
		w := &o.weapons[id]
		wait, short := o.firesIn(s, w)
		leaves := max(freeAt, o.rules.Time(s.Now+wait)+o.pipelineDelay)
		for _, heavier := range o.heaviest[:place] {
			if s.Loaded.Has(heavier) && o.weapons[heavier].lead == w.lead {
				leaves += o.gap
			}
		}
		hits, centred := o.hits(s, w, short, s.Now+wait, leaves)
		hits &= given
		if o.diesOnHit {
			hits &^= r.hit
		}
		damage := w.damage*hits.Count() + w.bonus*(hits&centred).Count()
		r.hit |= hits
		r.damage += damage
		if damage > most {
			most, r.main = damage, w
		}
	}
	return r
}

// holdUp returns what the loaded weapons lose if the link is busy for so long from now.
func (o *outlook) holdUp(s *game.Situation, busy time.Duration) uplink.Impact {
	soonest := o.rules.Ticks()
	for id := range o.weapons {
		if s.Loaded.Has(weapons.ID(id)) {
			wait, _ := o.firesIn(s, &o.weapons[id])
			soonest = min(soonest, s.Now+wait)
		}
	}
	if s.Time+busy <= o.rules.Time(soonest)+o.pipelineDelay {
		return 0
	}
	free, held := o.remainder(s, 0, uplink.AllFutures), o.remainder(s, s.Time+busy, uplink.AllFutures)
	return max(0, free.damage-held.damage) / futureCount
}

// beforeTheRest returns a hit's worth, given that the loaded weapons may kill the saucer too.
// Where the hit comes first, it takes their kill. Where it comes later, it counts only if they have missed.
func (o *outlook) beforeTheRest(s *game.Situation, p uplink.Prospect, saved uplink.Impact) uplink.Impact {
	given := uplink.AllFutures
	rest := o.remainder(s, 0, given)
	if rest.main == nil {
		return p.Worth
	}
	wait, short := o.firesIn(s, rest.main)
	if wait <= rest.main.flight { // they are aimed on much the same knowledge as this shot, so they tend to hit when it does
		given = p.Futures
		rest.hit, rest.damage = rest.hit&given, o.remainder(s, 0, given).damage
	}
	ifFirst := p.Worth - (rest.damage+saved*rest.hit.Count())/given.Count()
	ifLater := p.Worth * (given &^ rest.hit).Count() / given.Count()

	// The hit comes later if the main weapon is fired by some time, give or take its timing.
	// That is a tick sooner than for a tie, since of two bullets that explode together the earlier takes the kill.
	fireBy := p.At - s.Latency - o.pipelineDelay - o.rules.Time(rest.main.flight+1)
	var total uplink.Impact
	for _, late := range rest.main.timings {
		var later uplink.Futures
		if t := fireBy - late; min(t, fireBy) > o.rules.Time(1) {
			const far = 1e6 * weapons.Cell
			later = p.Futures & o.futures.flying(o.bandOf(s), s.Sighting.Speed, s.Sighting.ShortOfShip-short, far, t)
		}
		total += (ifFirst*(p.Futures&^later).Count() + ifLater*later.Count()) / p.Futures.Count()
	}
	return total / uplink.Impact(len(rest.main.timings))
}

// timingsOf returns some equally likely amounts by which a player's command is late, beside the one that it races.
func timingsOf(player ai.Config, lead, jitter time.Duration) []time.Duration {
	deviation := jitter * 3 / 2 // both commands meet jitter
	if player.Model == ai.Human {
		misjudged := time.Duration(player.SpeedError * float64(lead+numeric.FromMillis(player.ReactionMS)))
		deviation = max(deviation, misjudged, numeric.FromMillis(player.TimingErrorMS))
	}
	// These are the means of the normal distribution's four quarters.
	return slices.Compact([]time.Duration{-deviation * 127 / 100, -deviation * 32 / 100, deviation * 32 / 100, deviation * 127 / 100})
}
