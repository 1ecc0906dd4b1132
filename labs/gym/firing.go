package gym

import (
	"math/bits"
	"time"

	"saucerhunt/game"
	"saucerhunt/weapons"
)

// firing is the episode of a Player. Its action has a bit for each weapon.
type firing struct {
	*setup
	world   *game.World
	id      game.ID
	presses [weapons.Limit]weapons.ID
}

func (f *firing) start(id game.ID) {
	f.id = id
	f.world.Restart(id)
}

func (f *firing) step(a action) action {
	fired := weapons.Set(a) & f.world.Ready()
	if fired != 0 {
		for _, weapon := range f.config.Player.SameTickOrder.Arrange(f.presses[:], fired, f.id, f.world.View().Sighting.Number) {
			f.world.Fire(weapon)
		}
	}
	f.world.Step()
	return action(fired)
}

func (f *firing) wait(steps int) int {
	from := f.world.Tick()
	until := from + game.Tick(min(steps, int(f.rules.Ticks()-from)))
	for f.world.Tick() < until {
		f.world.Skip(game.Alarm{At: until})
	}
	return int(f.world.Tick() - from)
}

func (*firing) stop() {}

// These are the places of a weapon's features. A time is 0 unless its command for the saucer in sight is in that state.
const (
	firingReady = iota
	firingQueued
	firingUnderWay
	firingFeatures
)

func (s *setup) firingFeatures() []feature {
	features := append(s.sight.features(), feature{"link_busy_s", 0, s.sight.longest})
	for _, w := range s.config.Weapons {
		features = append(features,
			feature{w.Name + ".ready", 0, 1}, feature{w.Name + ".queued_s", 0, s.sight.longest}, feature{w.Name + ".under_way_s", 0, s.sight.longest})
	}
	return features
}

func (f *firing) observe(into []float32) {
	progress := f.world.Progress()
	view := f.world.View()
	now := f.rules.Time(view.Now)
	f.sight.write(into, &view, progress.Streak, progress.QueueLength)
	into[sightFeatures] = clamp(seconds(max(0, progress.FreeAt-now)), f.sight.longest)
	byWeapon := into[sightFeatures+1:]
	for rest := uint64(view.Loaded); rest != 0; rest &= rest - 1 {
		byWeapon[bits.TrailingZeros64(rest)*firingFeatures+firingReady] = 1
	}
	for i := range progress.Open {
		shot, place := &progress.Open[i], firingQueued
		if shot.Outcome == game.Sent {
			place = firingUnderWay
		}
		if view.InSight && shot.Saucer == view.Sighting.Number {
			byWeapon[int(shot.Weapon)*firingFeatures+place] = seconds(max(time.Microsecond, now-shot.Since))
		}
	}
}
