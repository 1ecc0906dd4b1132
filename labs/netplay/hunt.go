package netplay

import (
	"errors"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/uplink"
)

// A Hunt is Saucer Hunt's part of a Game. It never changes.
type Hunt struct {
	Config    hunt.Config
	Knowledge hunt.Knowledge
	// Rules have no background flows, which only the client's uplink meets.
	Rules  *game.Rules
	policy uplink.Policy
}

// NewHunt returns a game of Saucer Hunt, whose policy has that knowledge.
func NewHunt(config hunt.Config, knowledge hunt.Knowledge) (Game, error) {
	if err := config.Check(); err != nil {
		return Game{}, err
	}
	bare := config.Config
	bare.Flows = nil
	rules, err := game.NewRules(bare)
	if err != nil {
		return Game{}, err
	}
	policy, err := knowledge.Policy(config)
	if err != nil {
		return Game{}, err
	}
	if len(knowledge.Lines) != len(config.Weapons) {
		return Game{}, errors.New("its weapons' lines are missing")
	}
	g := Game{
		Network: config.Network, Netplay: config.Netplay.Effective(), Tick: rules.Time(1), Ticks: int(rules.Ticks()),
		Hunt: &Hunt{Config: config, Knowledge: knowledge.Needed(config), Rules: rules, policy: policy},
	}
	return g, g.check()
}

// HuntConfig returns the config of a game of Saucer Hunt, as the player has chosen it.
func (g Game) HuntConfig() hunt.Config {
	config := g.Hunt.Config
	config.Network, config.Netplay = g.Network, g.Netplay
	return config
}

func (*Hunt) name() string                  { return "Saucer Hunt" }
func (*Hunt) revision(g Game) game.Revision { return game.RevisionOf(g.Network) }
func (h *Hunt) mostShots(Game) int          { return h.Rules.MostShots() }
func (*Hunt) newMirror(c *Client) mirror    { return newHuntMirror(c) }

func (h *Hunt) uplinkSettings() uplinkSettings {
	return uplinkSettings{policy: h.policy, weapons: len(h.Config.Weapons), flows: h.Config.Flows, pipelineDelay: h.Config.Pipeline.Delay()}
}

func (h *Hunt) stored(g Game) storedGame {
	learned := h.Knowledge
	learned.Lines = nil
	return storedGame{Config: configs.Lines(g.HuntConfig()), Lines: h.Knowledge.Lines, Learned: learned}
}
