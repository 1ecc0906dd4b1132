// Package campaign is Invasion with its players, policies and upgrades. It holds no statistics, so the window and the browser can link it.
package campaign

import (
	"slices"

	"saucerhunt/ai/defender"
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/schema"
)

// Config is everything that decides a run but its seed.
type Config struct {
	invasion.Config
	Player PlayerConfig     `toml:"player"`
	Bots   []hunt.BotConfig `toml:"bot"`

	programs Programs
}

// PlayerConfig is the [player] table.
type PlayerConfig struct {
	Model string `toml:"model" choices:"players" doc:"Who plays headless games: one of three skills, or the good player with a bad habit."`
}

// Programs make the players of bots, by their names.
type Programs map[string]hunt.Program[func(*invasion.Rules) invasion.Player]

// DefaultConfig returns the standard weapons and the good player, and no stages.
func DefaultConfig() Config {
	return Config{Config: invasion.DefaultConfig(), Player: PlayerConfig{defender.Good}}
}

// WithPrograms returns the config with those bots, beside any others that it has.
func (c Config) WithPrograms(programs Programs) Config {
	c.programs, c.Bots = programs, hunt.AllBots(c.Bots, programs)
	return c
}

func (c Config) botNames() []string { return hunt.NamesOfBots(hunt.AllBots(c.Bots, c.programs)) }

// PlayerIsBot reports whether player.model names a bot.
func (c Config) PlayerIsBot() bool { return slices.Contains(c.botNames(), c.Player.Model) }

// ChoiceList gives network.policy and player.model their choices. Tuned is left out, since it learns by playing Saucer Hunt.
func (c Config) ChoiceList(list string) []string {
	if list == "players" {
		return append(defender.Names(len(c.Weapons)), c.botNames()...)
	}
	return slices.DeleteFunc(hunt.PolicyNames(), func(name string) bool { return name == string(game.Tuned) })
}

// Check reports the first thing wrong with the config, naming the key and the fix.
func (c Config) Check() error {
	if err := c.Config.Check(); err != nil {
		return err
	}
	if policies := c.ChoiceList("policies"); !slices.Contains(policies, string(c.Network.Policy)) {
		return schema.Errorf(game.PolicyKey, "%s", schema.UnknownChoice("policy", string(c.Network.Policy), policies))
	}
	return hunt.CheckAmongBots(hunt.PlayerKey, "model", c.Player.Model, c.ChoiceList("players"), c.botNames())
}

// CheckPrograms returns an error if the config is to be played by a bot whose program it lacks.
func (c Config) CheckPrograms() error {
	if c.PlayerIsBot() && c.programs[c.Player.Model].New == nil {
		return hunt.LackingProgram(hunt.PlayerKey, c.Player.Model, "--bot")
	}
	return nil
}

// AtStage returns the config that plays a stage, from 1.
func (c Config) AtStage(stage int) Config {
	c.Invasion.Stage = stage
	return c
}
