package hunt

import (
	"context"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/pipeline"
	"saucerhunt/headless/runner"
	"saucerhunt/results/exact"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// A measurement is a weapon playing alone at some delays, by all that its accuracy depends on.
type measurement struct {
	clock       game.ClockConfig
	field       game.FieldConfig
	saucer      game.SaucerConfig
	arcade      game.ArcadeConfig
	pipeline    pipeline.Config
	player      ai.Config
	calibration CalibrationConfig
	speed, aoe  float64
	// beyond takes the delays past those of the calibration's keys.
	beyond bool
}

func measurementOf(config Config, weapon weapons.Config) measurement {
	// A player who allows for the lag meets a further delay as others meet any delay.
	if config.Player.LeadLatency {
		config.Player.LeadLatency, config.Pipeline = false, pipeline.DefaultConfig()
	}
	config.Player.SameTickOrder, config.Calibration.Model, config.Calibration.TwoPointMS = ai.Listed, "", 0
	return measurement{
		config.Game, config.Field, config.Saucer, config.Arcade, config.Pipeline, config.Player, config.Calibration, weapon.Speed, weapon.AoE, false,
	}
}

// tail finds out where a curve ends.
func (m measurement) tail() measurement {
	m.beyond = true
	return m
}

func (m measurement) delaysMS() []float64 {
	const tailDelays, growth = 16, 1.3
	var delays []float64
	for i := 0; !m.beyond && i < m.calibration.Delays; i++ {
		delays = append(delays, m.calibration.MaxDelayMS*float64(i)/float64(m.calibration.Delays-1))
	}
	for delay := m.calibration.MaxDelayMS * growth; m.beyond && len(delays) < tailDelays; delay *= growth {
		delays = append(delays, delay)
	}
	return delays
}

// measure returns the accuracies at the delays that gave a shot.
func (c *calibrator) measure(ctx context.Context, m measurement) (*accuracies, error) {
	if measured, known := c.measurements[m]; known {
		return measured, nil
	}
	config := Config{Player: m.player, Calibration: m.calibration, Config: game.Config{
		Game: m.clock, Field: m.field, Saucer: m.saucer, Arcade: m.arcade, Pipeline: m.pipeline,
		Weapons: []weapons.Config{{Name: "alone", Damage: 1, Speed: m.speed, AoE: m.aoe}},
	}}
	alone, delaysMS := &Game{Brief: true}, m.delaysMS()
	for _, delayMS := range delaysMS {
		config.Network = game.NetworkConfig{Config: link.Config{LatencyMS: delayMS}, Policy: game.FIFO}
		if err := alone.Add(Condition{Config: config}); err != nil {
			return nil, err
		}
	}
	counts, err := c.countByBlock(ctx, alone, m.calibration)
	if err != nil {
		return nil, err
	}
	measured := new(accuracies)
	for i, delayMS := range delaysMS {
		measured.add(delayMS/1000, counts[i])
	}
	c.measurements[m] = measured
	return measured, nil
}

// countByBlock returns the counts of each condition's lone weapon, in each block of the games.
func (c *calibrator) countByBlock(ctx context.Context, alone *Game, config CalibrationConfig) ([][blocks]hitCount, error) {
	counts, block := make([][blocks]hitCount, len(alone.conditions)), 0
	r := runner.New(alone, nil)
	r.EachBatch = func(_ int, tallies []*Tally) error {
		for i, tally := range tallies {
			counts[i][block] = hitCount{tally.Hits(), tally.Weapons[0].Total.Shots()}
		}
		block++
		return nil
	}
	plan := runner.Plan{First: 1, Last: config.Games, Seed: uint64(config.Seed), Workers: c.workers, Batches: blocks, Meter: c.meter}
	return counts, r.Play(ctx, plan)
}

type hitCount struct{ hits, shots int64 }

// add adds a delay, unless no shot was counted at it.
func (a *accuracies) add(delay float64, byBlock [blocks]hitCount) {
	var hits, shots int64
	for _, counts := range byBlock {
		hits, shots = hits+counts.hits, shots+counts.shots
	}
	if shots == 0 {
		return
	}
	a.points = append(a.points, exact.Point{X: delay, Y: float64(hits) / float64(shots)})
	for b, counts := range byBlock {
		accuracy := float64(hits-counts.hits) / float64(max(1, shots-counts.shots))
		a.without[b] = append(a.without[b], exact.Point{X: delay, Y: accuracy})
	}
}
