package defender

import (
	"slices"

	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// A plan is the next shot: where to steer, and when to press.
type plan struct {
	active            bool
	weapon            invasion.Action
	x                 weapons.Distance
	steersAt, firesAt game.Tick
}

// A hope is the damage that a shot under way should do to a saucer. The player believes in it until it has had time to see otherwise.
type hope struct {
	saucer int
	damage weapons.Points
	until  game.Tick
	// If the weapon is loaded before this, the shot has been dropped.
	weapon   invasion.Action
	loadedAt game.Tick
}

// follow steers by the plan, and reports whether it is time to fire.
func (p *player) follow(v *invasion.View) bool {
	const tooLate, rest = 3, 3
	for i := range p.hopes {
		if h := &p.hopes[i]; v.LoadedAt[h.weapon] < h.loadedAt {
			h.until = min(h.until, v.Now+p.reaction)
		}
	}
	if p.plan.active && v.Now > p.plan.firesAt+tooLate {
		p.plan.active = false
	}
	if !p.plan.active && v.Now >= p.thinksAt {
		p.thinksAt = v.Now + rest
		p.choose(v)
	}
	if p.plan.active && v.Now >= p.plan.steersAt {
		p.aim = p.plan.x
	}
	return p.plan.active && v.Now >= max(p.plan.firesAt, p.freeAt, v.LoadedAt[p.plan.weapon])
}

// fire ends the plan, and remembers what the shot should hit.
func (p *player) fire(v *invasion.View) weapons.Set {
	p.plan.active, p.thinksAt = false, v.Now+1
	weapon, lead := &v.Rules.Weapons[p.plan.weapon], p.lead(v, p.plan.weapon)
	if _, first := v.Appraise(p.plan.weapon, v.Ghost, lead); first != nil {
		lands := v.Now + lead + weapon.Climb(first.Row)
		for i := range v.Saucers {
			if s := &v.Saucers[i]; v.Touches(weapon, s, v.Ghost, first.Row, lands) {
				damage, _ := s.Struck(weapon, new(int))
				p.hopes = append(p.hopes, hope{s.Number, damage, lands + p.reaction, p.plan.weapon, v.Now + weapon.Reload})
			}
		}
	}
	return weapons.Only(weapons.ID(p.plan.weapon))
}

// doomed reports whether the shots under way should destroy a saucer.
func (p *player) doomed(s *invasion.Sighting) bool {
	var damage weapons.Points
	for _, h := range p.hopes {
		if h.saucer == s.Number {
			damage += h.damage
		}
	}
	return damage >= s.Hull
}

// choose plans the shot that brings most for the time that it takes.
func (p *player) choose(v *invasion.View) {
	p.hopes = slices.DeleteFunc(p.hopes, func(h hope) bool { return v.Now >= h.until })
	var best weapons.Points
	var target int
	for i := range v.Saucers {
		s := &v.Saucers[i]
		if v.Now < s.Enters-invasion.DiveTicks+p.reaction || p.doomed(s) {
			continue
		}
		for weapon := range invasion.Action(len(v.Rules.Weapons)) {
			if p.avoids.Has(weapons.ID(weapon)) {
				continue
			}
			if candidate := p.intercept(v, s, weapon); candidate.active {
				if value := p.value(v, s, candidate); value > best {
					best, target, p.plan = value, s.Number, candidate
				}
			}
		}
	}
	if best == 0 {
		return
	}
	p.plan.firesAt += p.mistiming(chance.TimingError, target, v.Now)
	if !p.still {
		p.plan.x += weapons.Distance(p.stream.OfSaucer(target, chance.AimError).Normal(uint64(v.Now), int64(p.skill.aim)))
	}
}

// intercept returns the earliest shot of a weapon at a saucer, which is not active if there is none soon.
func (p *player) intercept(v *invasion.View, s *invasion.Sighting, weapon invasion.Action) plan {
	const horizon, settling = 50, 2
	flight := p.lead(v, weapon) + v.Rules.Weapons[weapon].Climb(s.Row)
	steersAt := v.Now + p.dither
	for at := max(steersAt, p.freeAt, v.LoadedAt[weapon], s.Enters-flight+1); at < min(v.Now+horizon, s.Leaves-flight-1); at++ {
		x := v.XAt(s, at+flight)
		distance := max(x-v.Ghost, v.Ghost-x)
		switch {
		case 2*distance <= max(s.Speed, -s.Speed):
			return plan{true, weapon, v.Ghost, steersAt, at}
		case !p.still && distance <= invasion.GhostSpeed*weapons.Distance(at-steersAt-settling) && x >= 0 && x <= invasion.Width:
			return plan{true, weapon, x, steersAt, at}
		}
	}
	return plan{}
}

// value is a plan's points for its time. It counts a share of the weapon's reload, and that a boss must be destroyed.
func (p *player) value(v *invasion.View, s *invasion.Sighting, candidate plan) weapons.Points {
	const overhead = 4
	wait := candidate.firesAt - v.Now
	points, first := v.Appraise(candidate.weapon, candidate.x, wait+p.lead(v, candidate.weapon))
	if first == nil || p.doomed(first) {
		return 0
	}
	if s.Kind == invasion.Boss {
		points *= 2
	}
	return points / weapons.Points(wait+overhead+v.Rules.Weapons[candidate.weapon].Reload/5)
}
