package headless

import (
	"context"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/pipeline"
	"saucerhunt/results"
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

// measure returns the accuracy against the delay in seconds, at the delays that gave a shot.
func (c *calibrator) measure(ctx context.Context, m measurement) ([]results.Point, error) {
	if points, known := c.measurements[m]; known {
		return points, nil
	}
	config := Config{Player: m.player, Calibration: m.calibration, Config: game.Config{
		Game: m.clock, Field: m.field, Saucer: m.saucer, Arcade: m.arcade, Pipeline: m.pipeline,
		Weapons: []weapons.Config{{Name: "alone", Damage: 1, Speed: m.speed, AoE: m.aoe}},
	}}
	alone := trial{games: m.calibration.Games, seed: uint64(m.calibration.Seed), workers: c.workers, meter: c.meter, brief: true}
	delaysMS := m.delaysMS()
	for _, delayMS := range delaysMS {
		config.Network = game.NetworkConfig{LatencyMS: delayMS, Policy: game.FIFO}
		condition, err := newCondition(config)
		if err != nil {
			return nil, err
		}
		alone.conditions = append(alone.conditions, condition)
	}
	totals, err := alone.play(ctx)
	if err != nil {
		return nil, err
	}
	var points []results.Point
	for i, delayMS := range delaysMS {
		if counts := totals.conditions[i].weapons[0].total.counts(); counts.Shots > 0 {
			points = append(points, results.Point{X: delayMS / 1000, Y: float64(counts.Hits) / float64(counts.Shots)})
		}
	}
	c.measurements[m] = points
	return points, nil
}
