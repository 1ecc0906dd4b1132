// Package gym steps many games at once for an agent in another process. It is the
// binary's half of the Python package, which makes Gymnasium environments of it.
package gym

import (
	"context"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/uplink"
)

// A Role is the part that the agent plays.
type Role string

const (
	// Player fires, a tick at a step.
	Player Role = "player"
	// Policy chooses what to send or drop, one command at a step, while the config's player fires.
	Policy Role = "policy"
)

// Choices lists the roles.
func (Role) Choices() []string { return []string{string(Player), string(Policy)} }

// agentName is that of the agent in replays.
const agentName = "agent"

// A setup is what the environments of a Batch share.
type setup struct {
	role Role
	// config names the agent as a bot.
	config hunt.Config
	rules  *game.Rules
	// These are the config's own, for whichever part the agent does not play.
	policy    uplink.Policy
	knowledge hunt.Knowledge
	newPlayer func() ai.Player

	sight sight
}

func newSetup(ctx context.Context, config hunt.Config, role Role) (s *setup, err error) {
	s = &setup{role: role}
	agent := []hunt.BotConfig{{Name: agentName}}
	if role == Player {
		config.Player.Model, config.Bots = agentName, agent
	} else {
		config.Network.Policy, config.PolicyBots = agentName, agent
	}
	if role == Player && config.PolicyIsBot() || role == Policy && config.PlayerIsBot() {
		return nil, hunt.ErrBotsPlayHeadless
	}
	if s.rules, err = game.NewRules(config.Config); err != nil {
		return nil, err
	}
	s.config, s.sight = config, sightOf(config, s.rules)
	if role == Policy {
		s.newPlayer, err = ai.New(config.Player, s.rules)
	} else {
		s.policy, s.knowledge, err = hunt.LearnForBot(ctx, config)
	}
	return s, err
}

// An action is a set of weapons to fire, or a choice of the queue. What 0 means must be valid at any step.
type action uint64

// An episode is one game that waits for the agent.
type episode interface {
	start(game.ID)
	// step must not be called once the world is over. It returns as much of the action as had an effect.
	step(action) action
	// wait is the same as so many steps of action 0, and returns how many the game had left for that.
	wait(steps int) int
	observe(into []float32)
	// stop frees the episode.
	stop()
}

// An env is an episode, and all that is needed to play it again.
type env struct {
	episode
	world *game.World
	history
}

func (s *setup) newEnv() env {
	world := game.NewWorld(s.rules, s.policy, game.ID{})
	if s.role == Player {
		return env{episode: &firing{setup: s, world: world}, world: world}
	}
	return env{episode: newSending(s, world), world: world}
}

func (e *env) reset(id game.ID) {
	e.history = history{Seed: id.Seed, Game: id.Number, Moves: e.Moves[:0]}
	e.start(id)
}

func (e *env) act(a action) {
	if a = e.step(a); a != 0 {
		e.Moves = append(e.Moves, move{e.Steps, a})
	}
	e.Steps++
}

// restore plays a history again. It ignores what comes after the game's end.
func (e *env) restore(h history) {
	e.reset(game.ID{Seed: h.Seed, Number: h.Game})
	for _, m := range h.Moves {
		if e.Steps += e.wait(m.Step - e.Steps); !e.world.Over() {
			e.act(m.Action)
		}
	}
	e.Steps += e.wait(h.Steps - e.Steps)
	e.Ended = h.Ended && e.world.Over()
}
