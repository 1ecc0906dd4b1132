package campaign

import (
	"saucerhunt/ai/defender"
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/internal/lists"
	"saucerhunt/uplink"
)

// A Game is a config that is ready to play. It never changes, so goroutines can share it.
type Game struct {
	Config Config
	Rules  *invasion.Rules
	// Lines is what priority goes by, in the order of the rules' ActionNames. It is nil under any other policy.
	Lines  []uplink.Line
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
	g := &Game{Config: config, Rules: rules}
	if config.Network.Policy == game.Priority {
		g.Lines = lists.Each(calibrate(config, rules), lineOf)
	}
	g.policy, err = newPolicy(config, rules, g.Lines)
	return g, err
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
