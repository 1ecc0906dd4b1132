package headless

import (
	"cmp"
	"context"
	"time"

	"saucerhunt/game"
	"saucerhunt/headless/netinfo"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
	"saucerhunt/results"
	"saucerhunt/uplink"
)

func settingOf(config Config) results.Setting {
	network := config.Network.Effective()
	return results.Setting{
		Wire: netinfo.Wire(network), GapMS: network.GapMS,
		BitrateKbps: network.BitrateKbps, CommandsPerPacket: max(1, config.Network.CommandsPerPacket), Repeats: network.Repeats,
		QueueLimit: network.QueueLimit, LongestWaitMS: network.LongestWaitMS, Limited: network.Limited(),
		PipelineMS: numeric.Millis(config.Pipeline.Delay()),
		TickMS:     config.Game.TickMS,
		Streaks:    config.Arcade.Streaks(),
		DiesOnHit:  config.Saucer.DiesOnHit,
		Player:     string(config.Player.Model), LeadLatency: config.Player.LeadLatency, Model: string(cmp.Or(config.Calibration.Model, Linear)),
	}
}

// shownLines returns priority's lines as they were fitted, and the order that it takes from
// them. An exponential is shown by its height with no delay and its slope at the latency.
func (c *calibrator) shownLines(ctx context.Context, config Config, k Knowledge) ([]results.Line, error) {
	if config.Network.Policy != game.Priority {
		return nil, nil
	}
	fits, err := c.fitAll(ctx, config)
	if err != nil {
		return nil, err
	}
	const impactsPerPoint = results.Number(game.ImpactsPerPoint)
	var shown []results.Line
	for i, weapon := range config.Weapons {
		fit := fits[i].line
		line := results.Line{Weapon: weapon.Name, Intercept: fit.Intercept, SlopePerMS: fit.Slope, R: fit.R}
		switch {
		case !fit.Slope.Defined():
		case k.Exponentials != nil:
			forecast := forecastOf(config, k.Exponentials)
			curve := forecast.Curves[i]
			line.Intercept, line.R = results.Number(curve.At(0))/impactsPerPoint, results.Undefined()
			line.SlopePerMS = results.Number(curve.At(forecast.Latency+time.Millisecond)-curve.At(forecast.Latency)) / impactsPerPoint
		default:
			line.Intercept = results.Number(k.Lines[i].Base) / impactsPerPoint
			line.SlopePerMS = results.Number(impactOf(float64(fit.Slope), damageOf(weapon))) / (impactsPerPoint * 1000)
		}
		if k.Exponentials == nil {
			steeper := lists.Where(k.Lines, func(other uplink.Line) bool { return other.PerSecond < k.Lines[i].PerSecond })
			line.Place = len(steeper) + 1
		}
		shown = append(shown, line)
	}
	return shown, nil
}

func (t *Tuning) shown(config Config) *results.Tuning {
	if t == nil {
		return nil
	}
	shown := &results.Tuning{Follows: string(t.Follows), Order: []results.TunedFlow{}}
	for _, flow := range t.Order {
		entry := results.TunedFlow{Never: t.Limits[flow] == neverSend, DropAfterMS: results.Undefined()}
		if weapons := len(config.Weapons); int(flow) < weapons {
			entry.Name = config.Weapons[flow].Name
		} else {
			entry.Name = config.Flows[int(flow)-weapons].Name
		}
		if t.Limits[flow] != noLimit && !entry.Never {
			entry.DropAfterMS = results.Number(t.Limits[flow].Milliseconds())
		}
		shown.Order = append(shown.Order, entry)
	}
	return shown
}
