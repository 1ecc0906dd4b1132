package headless

import (
	"cmp"

	"saucerhunt/headless/hunt"
	"saucerhunt/headless/netinfo"
	"saucerhunt/internal/numeric"
	"saucerhunt/results"
)

func settingOf(config hunt.Config) results.Setting {
	return results.Setting{
		LinkSetting: netinfo.Link(config.Network.Config),
		PipelineMS:  numeric.Millis(config.Pipeline.Delay()),
		TickMS:      config.Game.TickMS,
		Streaks:     config.Arcade.Streaks(),
		DiesOnHit:   config.Saucer.DiesOnHit,
		Player:      string(config.Player.Model), LeadLatency: config.Player.LeadLatency, Model: string(cmp.Or(config.Calibration.Model, hunt.Linear)),
	}
}

func linesOf(config hunt.Config, lines []hunt.Line) []results.Line {
	var shown []results.Line
	for i, line := range lines {
		shown = append(shown, results.Line{
			Weapon: config.Weapons[i].Name, Place: line.Place,
			Intercept: results.Number(line.Intercept), SlopePerMS: results.Number(line.SlopePerMS), R: results.Number(line.R),
		})
	}
	return shown
}

func tuningOf(config hunt.Config, t *hunt.Tuning) *results.Tuning {
	if t == nil {
		return nil
	}
	shown := &results.Tuning{Follows: string(t.Follows), Order: []results.TunedFlow{}}
	for _, flow := range t.Order {
		entry := results.TunedFlow{Never: t.Limits[flow] == hunt.NeverSend, DropAfterMS: results.Undefined()}
		if weapons := len(config.Weapons); int(flow) < weapons {
			entry.Name = config.Weapons[flow].Name
		} else {
			entry.Name = config.Flows[int(flow)-weapons].Name
		}
		if t.Limits[flow] != hunt.NoLimit && !entry.Never {
			entry.DropAfterMS = results.Number(t.Limits[flow].Milliseconds())
		}
		shown.Order = append(shown.Order, entry)
	}
	return shown
}
