package campaign

import (
	"saucerhunt/ai/defender"
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/uplink"
)

// A Game is a config that is ready to play. It never changes, so goroutines can share it.
type Game struct {
	Config Config
	Rules  *invasion.Rules
	policy uplink.Policy
}

// New checks a config, and has its policy learn what it needs, which takes a few milliseconds.
func New(config Config) (*Game, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	rules, err := invasion.NewRules(config.Config)
	if err != nil {
		return nil, err
	}
	policy, err := newPolicy(config, rules)
	return &Game{config, rules, policy}, err
}

// NewWorld returns a game on its first tick.
func (g *Game) NewWorld(id game.ID) *invasion.World { return invasion.NewWorld(g.Rules, g.policy, id) }

// NewPlayer returns the config's model or bot. For a bot, the config must have passed CheckPrograms.
func (g *Game) NewPlayer() invasion.Player {
	if g.Config.PlayerIsBot() {
		return g.Config.programs[g.Config.Player.Model].New(g.Rules)
	}
	return defender.New(g.Config.Player.Model)
}
