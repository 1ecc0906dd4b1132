package ai

import (
	"saucerhunt/game"
	"saucerhunt/weapons"
)

// A model is one of our own players, which needs no world: only what a screen shows of one.
type model interface {
	Player
	see(now game.Tick, saucer game.Sighting, ready weapons.Set) []weapons.ID
}

// A Remote is a config's player where there is a picture and no world, as on a network client.
type Remote struct{ model model }

// NewRemote returns the player of one game. The config must have been checked.
// It never leads by the latency, which only its caller knows.
func NewRemote(config Config, rules *game.Rules, id game.ID) Remote {
	config.LeadLatency = false
	player := config.models(rules)()
	player.Start(id)
	return Remote{player}
}

// Act is Player.Act for a tick on which the saucer is in sight.
func (r Remote) Act(now game.Tick, saucer game.Sighting, ready weapons.Set) []weapons.ID {
	return r.model.see(now, saucer, ready)
}
