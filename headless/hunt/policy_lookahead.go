package hunt

import (
	"context"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// buildLookahead plays a few short games to learn what an early kill saves, and what a broken streak costs.
func buildLookahead(config Config, k Knowledge) (uplink.Policy, error) {
	rules, err := game.NewRules(config.Config)
	if err != nil {
		return nil, err
	}
	if k.futures == nil {
		k.futures = newFutures(config.Saucer)
	}
	o := newOutlook(config, rules, k.futures)
	options := uplink.LookaheadOptions{Outlook: o, Spacing: config.Network.Spacing(), Jitter: o.jitter, Quick: true}
	if len(config.Flows) > 0 {
		options.DiscountPercent = 5
	}
	policy := uplink.Lookahead(options)
	if config.Saucer.DiesOnHit {
		rate, err := scoringRate(config, policy, 8)
		if err != nil {
			return nil, err
		}
		o.perTick = rate
	}
	if config.Arcade.Streaks() {
		return policy, o.learnStake(config, policy)
	}
	return policy, nil
}

// learnStake tries stakes from none up to many times the heaviest weapon's damage, and keeps the highest of those that score most.
func (o *outlook) learnStake(config Config, policy uplink.Policy) error {
	var best, bestRate uplink.Impact
	for _, eighths := range []uplink.Impact{0, 1, 2, 4, 8, 16, 32} {
		o.stake = o.weapons[o.heaviest[0]].damage * eighths / 8
		rate, err := scoringRate(config, policy, 32)
		if err != nil {
			return err
		}
		if rate >= bestRate {
			best, bestRate = o.stake, rate
		}
	}
	o.stake = best
	return nil
}

// scoringRate returns what the config's player scores in a tick under a policy, on games of calibration's seed.
func scoringRate(config Config, policy uplink.Policy, games int) (uplink.Impact, error) {
	const longestS = 90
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
	return uplink.Impact(points) * 1000 / uplink.Impact(games*int(rules.Ticks())) * (link.ImpactsPerPoint / uplink.Impact(weapons.Point) / 1000), nil
}

// An Appraiser gives lookahead's estimate of what a shot would score if it left at once, in points.
type Appraiser func(s *game.Situation, weapon weapons.ID) float64

// NewAppraiser returns nil unless the config's policy is lookahead.
func NewAppraiser(config Config, rules *game.Rules) Appraiser {
	if config.Network.Policy != game.Lookahead {
		return nil
	}
	o := newOutlook(config, rules, newFutures(config.Saucer))
	return func(s *game.Situation, weapon weapons.ID) float64 {
		hits, centred := o.hits(s, &o.weapons[weapon], s.Sighting.ShortOfShip, s.Now, s.Time)
		return config.Weapons[weapon].Damage * (float64(count(hits)) + config.Arcade.CentreBonus*float64(count(centred))) / futureCount
	}
}
