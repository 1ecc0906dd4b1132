package hunt

import (
	"context"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// buildLookahead learns one figure, in a few milliseconds: how fast points come, which is what an early kill saves.
func buildLookahead(config Config, k Knowledge) (uplink.Policy, error) {
	rules, err := game.NewRules(config.Config)
	if err != nil {
		return nil, err
	}
	if k.futures == nil {
		k.futures = newFutures(config.Saucer)
	}
	o := newOutlook(config, rules, k.futures)
	options := uplink.LookaheadOptions{Outlook: o, Spacing: config.Network.Spacing()}
	if len(config.Flows) > 0 {
		options.DiscountPercent = 5
	}
	policy := uplink.Lookahead(options)
	if config.Saucer.DiesOnHit {
		o.perTick, err = scoringRate(config, policy)
	}
	return policy, err
}

// scoringRate returns what the config's player scores in a tick under a policy, on games of calibration's seed.
func scoringRate(config Config, policy uplink.Policy) (uplink.Impact, error) {
	const games, longestS = 8, 90
	config.Game.DurationS = min(config.Game.DurationS, longestS)
	rules, err := game.NewRules(config.Config)
	if err != nil {
		return 0, err
	}
	newPlayer, err := ai.New(config.Player, rules)
	if err != nil {
		return 0, err
	}
	world, player := game.NewWorld(rules, policy, game.ID{}), newPlayer()
	var points weapons.Points
	for number := 1; number <= games; number++ {
		if err := ai.Play(context.Background(), world, player, game.ID{Seed: uint64(config.Calibration.Seed), Number: number}); err != nil {
			return 0, err
		}
		points += world.Record().Points
	}
	return uplink.Impact(points) * 1000 / uplink.Impact(games*rules.Ticks()) * (link.ImpactsPerPoint / uplink.Impact(weapons.Point) / 1000), nil
}
