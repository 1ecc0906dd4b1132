package scene

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"saucerhunt/ai"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// A Setup is a config, resolved and calibrated for play.
type Setup struct {
	Config  hunt.Config
	Rules   *game.Rules
	Weapons []weapons.Weapon
	// Network is the config's network, with the figures that are in effect.
	Network game.NetworkConfig
	hunt.Knowledge
	// PipelineDelay is worked out once, since that takes a run of the pipeline.
	PipelineDelay time.Duration
	// appraise is nil unless the policy looks at the saucer.
	appraise hunt.Appraiser
	newAI    func() ai.Player
	policy   uplink.Policy
}

// NewSetup resolves a config. The knowledge is what its policy has learned.
func NewSetup(config hunt.Config, knowledge hunt.Knowledge) (Setup, error) {
	rules, err := game.NewRules(config.Config)
	if err != nil {
		return Setup{}, err
	}
	policy, err := knowledge.Policy(config.WithoutBots()) // only a replay can name a bot
	if err != nil {
		return Setup{}, err
	}
	newAI, err := ai.New(config.WithoutBots().Player, rules)
	return Setup{
		Config:        config,
		Rules:         rules,
		appraise:      knowledge.NewAppraiser(config, rules),
		Weapons:       rules.Weapons(),
		Network:       game.NetworkConfig{Config: config.Network.Effective(), Policy: config.Network.Policy},
		Knowledge:     knowledge,
		PipelineDelay: config.Pipeline.Delay(),
		newAI:         newAI,
		policy:        policy,
	}, err
}

// Calibrated returns the setup of a preset.
func Calibrated(ctx context.Context, preset string, overrides ...string) (Setup, error) {
	config, err := configs.Load(hunt.DefaultConfig(), preset, overrides...)
	if err != nil {
		return Setup{}, err
	}
	knowledge, err := hunt.Learn(ctx, config, 0, Yielding())
	if err != nil {
		return Setup{}, err
	}
	return NewSetup(config, knowledge)
}

// ContendedSetup returns the usual Options.ContendedSetup. Its saucers survive hits, so any gain
// from the order of sending comes from less delay.
func ContendedSetup(ctx context.Context) func() (Setup, error) {
	return sync.OnceValues(func() (Setup, error) { return Calibrated(ctx, "salvo", "saucer.dies_on_hit=false") })
}

// withNetwork returns the setup with another network. It keeps its LinkKnowledge until App.withLinkLearned replaces that.
func (s Setup) withNetwork(network game.NetworkConfig) Setup {
	s.Config.Network = network
	if s.Tuning == nil {
		s.Tuning = &hunt.Tuning{Follows: game.Priority}
	}
	return s.resolved()
}

// resolved rebuilds the setup after a change to its Config or Knowledge.
func (s Setup) resolved() Setup {
	resolved, err := NewSetup(s.Config, s.Knowledge)
	if err != nil {
		panic(fmt.Sprintf("scene: a checked config became invalid: %v", err))
	}
	return resolved
}

func (s Setup) newWorld(id game.ID) *game.World { return game.NewWorld(s.Rules, s.policy, id) }

// playWholeGame runs a game to its end, with no clock.
func (s Setup) playWholeGame(id game.ID, player ai.Player) *game.Record {
	world := s.newWorld(id)
	_ = ai.Play(context.Background(), world, player, id) // only its context can stop it
	return world.Record()
}

// FormatNumber formats a number with thousands separators and at most two decimals.
func FormatNumber(x float64) string {
	return message.NewPrinter(language.English).Sprint(number.Decimal(x, number.MaxFractionDigits(2)))
}
