package hunt

import (
	"context"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// Prices are what lookahead weighs against a hit's own points.
type Prices struct {
	// PerTick is what the player scores in a tick, and so what an early kill saves.
	PerTick uplink.Impact `json:"per_tick,omitempty"`
	// Stake is what a shot that does not score costs, by ending a streak.
	Stake uplink.Impact `json:"stake,omitempty"`
}

// price learns the Prices from a few short games of calibration's seed.
func (c *calibrator) price(ctx context.Context, config Config, k Knowledge) (Prices, error) {
	const longestS, gamesForTime, gamesForStake = 90, 8, 32
	if k.Prices = (Prices{}); len(config.Weapons) == 0 {
		return k.Prices, nil
	}
	short := config
	short.Game.DurationS = min(short.Game.DurationS, longestS)
	trial, err := newCondition(Condition{Config: short})
	if err != nil {
		return Prices{}, err
	}
	// scoringRate returns what the player scores in a tick, at the prices so far.
	scoringRate := func(games int) (uplink.Impact, error) {
		if trial.policy, err = k.Policy(config); err != nil {
			return 0, err
		}
		return c.scoringRate(ctx, &trial, games)
	}
	if config.Saucer.DiesOnHit {
		if k.Prices.PerTick, err = scoringRate(gamesForTime); err != nil {
			return Prices{}, err
		}
	}
	if !config.Arcade.Streaks() {
		return k.Prices, nil
	}

	// It tries stakes up to many times the heaviest weapon's damage, and keeps the highest of those that score most.
	var heaviest, bestRate uplink.Impact
	for _, weapon := range config.Weapons {
		heaviest = max(heaviest, impactOf(1, damageOf(weapon)))
	}
	best := k.Prices
	for _, eighths := range []uplink.Impact{0, 1, 2, 4, 8, 16, 32} {
		k.Prices.Stake = heaviest * eighths / 8
		rate, err := scoringRate(gamesForStake)
		if err != nil {
			return Prices{}, err
		}
		if rate >= bestRate {
			best, bestRate = k.Prices, rate
		}
	}
	return best, nil
}

func (c *calibrator) scoringRate(ctx context.Context, trial *condition, games int) (uplink.Impact, error) {
	world, player := game.NewBatchWorld(), trial.newPlayer()
	world.Switch(trial.rules, trial.policy)
	var points weapons.Points
	for number := 1; number <= games; number++ {
		if err := ai.Play(ctx, world, player, game.ID{Seed: uint64(trial.Config.Calibration.Seed), Number: number}); err != nil {
			return 0, err
		}
		points += world.Record().Points
		c.meter.Advance(0) // these games do not count, but whoever waits hears that work goes on
	}
	// The thousandths keep the product within range.
	const impactsPerUnit = link.ImpactsPerPoint / uplink.Impact(weapons.Point)
	return uplink.Impact(points) * 1000 / uplink.Impact(games*int(trial.rules.Ticks())) * (impactsPerUnit / 1000), nil
}
