package gym

import (
	"context"
	"iter"
	"slices"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// sending is the episode of a Policy. It is the world's policy, and the game runs in a coroutine that pauses at each choice.
//
// With n kinds of command, the weapons and then the flows, action k sends the oldest waiting command of
// kind k, and action n + k drops it. If none of that kind waits, the oldest command of all is sent.
type sending struct {
	*setup
	world  *game.World
	player ai.Player

	backlog uplink.Backlog
	action  action
	pause   func(struct{}) bool
	resume  func() (struct{}, bool)
	abandon func()
}

func newSending(s *setup, world *game.World) *sending {
	e := &sending{setup: s, world: world, player: s.newPlayer(), abandon: func() {}}
	world.Switch(s.rules, e)
	return e
}

func (s *setup) kinds() int { return len(s.config.Weapons) + len(s.config.Flows) }

func (e *sending) start(id game.ID) {
	e.stop()
	e.resume, e.abandon = iter.Pull(func(pause func(struct{}) bool) {
		e.pause = pause
		_ = ai.Play(context.Background(), e.world, e.player, id) // neither our player nor this policy can fail
	})
	e.resume()
}

func (e *sending) Choose(backlog uplink.Backlog) uplink.Choice {
	e.backlog = backlog
	if !e.pause(struct{}{}) {
		return uplink.Choice{Drop: true} // the game has been abandoned, and runs out
	}
	kinds := action(e.kinds())
	index := slices.IndexFunc(backlog.Waiting, func(t uplink.Ticket) bool { return t.Flow == uplink.Flow(e.action%kinds) })
	if index < 0 {
		return uplink.Choice{}
	}
	return uplink.Choice{Index: index, Drop: e.action >= kinds}
}

func (e *sending) step(a action) action {
	e.action = a
	e.resume()
	return a
}

func (e *sending) wait(steps int) (taken int) {
	for ; taken < steps && !e.world.Over(); taken++ {
		e.step(0)
	}
	return taken
}

func (e *sending) stop() { e.abandon() }

// These are the places of a kind's features. A flow has only the first two.
const (
	sendingWaiting = iota
	sendingWaited
	sendingLive
	sendingReady
	sendingUnderWay
	sendingUnderWayFor
	weaponFeatures
	flowFeatures = sendingLive
)

func (s *setup) sendingFeatures() []feature {
	features, longest := append(s.sight.features(), feature{"room", 0, link.MostPerPacket}), s.sight.longest
	for _, w := range s.config.Weapons {
		features = append(features,
			feature{w.Name + ".waiting", 0, mostCounted}, feature{w.Name + ".waited_s", 0, longest}, feature{w.Name + ".live", 0, 1},
			feature{w.Name + ".ready", 0, 1}, feature{w.Name + ".under_way", 0, 1}, feature{w.Name + ".under_way_s", 0, longest})
	}
	for _, f := range s.config.Flows {
		features = append(features, feature{f.Name + ".waiting", 0, mostCounted}, feature{f.Name + ".waited_s", 0, longest})
	}
	return features
}

// featuresOf returns the observation from a kind's first feature on.
func (s *setup) featuresOf(observation []float32, kind int) []float32 {
	weapons := min(kind, len(s.config.Weapons))
	return observation[sightFeatures+1+weapons*weaponFeatures+(kind-weapons)*flowFeatures:]
}

func (e *sending) observe(into []float32) {
	view, progress := e.world.View(), e.world.Progress()
	if e.world.Over() {
		e.sight.write(into, &view, progress.Streak, 0)
		return
	}
	e.sight.write(into, &view, progress.Streak, len(e.backlog.Waiting))
	into[sightFeatures] = float32(e.backlog.Room)
	inSight := func(saucer int) bool { return view.InSight && saucer == view.Sighting.Number }
	for _, ticket := range e.backlog.Waiting {
		kind := e.featuresOf(into, int(ticket.Flow))
		if kind[sendingWaiting]++; kind[sendingWaiting] > 1 {
			continue
		}
		kind[sendingWaited] = seconds(ticket.Age(e.backlog.Now))
		if int(ticket.Flow) < view.WeaponCount && inSight(ticket.Target) {
			kind[sendingLive] = 1
		}
	}
	for id := range view.WeaponCount {
		if view.Loaded.Has(weapons.ID(id)) {
			e.featuresOf(into, id)[sendingReady] = 1
		}
	}
	for _, shot := range progress.Open {
		if kind := e.featuresOf(into, int(shot.Weapon)); shot.Outcome == game.Sent && inSight(shot.Saucer) {
			kind[sendingUnderWay], kind[sendingUnderWayFor] = 1, seconds(max(0, e.backlog.Now-shot.Since))
		}
	}
	for _, ticket := range e.backlog.Packed {
		if int(ticket.Flow) < view.WeaponCount && inSight(ticket.Target) {
			e.featuresOf(into, int(ticket.Flow))[sendingUnderWay] = 1
		}
	}
}
