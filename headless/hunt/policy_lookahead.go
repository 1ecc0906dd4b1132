package hunt

import (
	"math"

	"saucerhunt/game"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

func buildLookahead(config Config, k Knowledge) (uplink.Policy, error) {
	if len(config.Weapons) == 0 {
		forecast := forecastOf(config, nil)
		return uplink.Lookahead(uplink.LookaheadOptions{Outlook: uplink.ByCurves(forecast, holdUpCosts(config, forecast)), Spacing: forecast.Spacing, DiscountPercent: 10, Quick: true}), nil
	}
	rules, err := game.NewRules(config.Config)
	if err != nil {
		return nil, err
	}
	o := newOutlook(config, rules, k)
	options := uplink.LookaheadOptions{Outlook: o, Spacing: config.Network.Spacing(), Jitter: o.jitter, Quick: true}
	if len(config.Flows) > 0 {
		options.DiscountPercent = 5
	}
	return uplink.Lookahead(options), nil
}

// holdUpCosts returns, for each flow, what the more valuable flows' coming messages lose while one of its own keeps the link busy.
// A message that is worth less than that is better dropped. There is none if later messages can share a packet, or replace each other.
func holdUpCosts(config Config, forecast uplink.Forecast) []uplink.Impact {
	network := config.Network.Effective()
	if network.CommandsPerPacket > 1 {
		return nil
	}
	costs := make([]uplink.Impact, len(config.Flows))
	for i, flow := range config.Flows {
		network.CommandBytes = (flow.SizeBytes + flow.LargestBytes()) / 2
		busy := network.CommandTime()
		for j, other := range config.Flows {
			if fresh := forecast.Curves[j].At(forecast.Latency); !other.LatestOnly && fresh > forecast.Curves[i].At(forecast.Latency) {
				coming, loss := min(1, other.PerSecond()*busy.Seconds()), fresh-forecast.Curves[j].At(forecast.Latency+busy/2)
				costs[i] += uplink.Impact(math.Round(coming * float64(loss)))
			}
		}
	}
	return costs
}

// An Appraiser gives lookahead's estimate of what a shot would score if it left at once, in points.
type Appraiser func(s *game.Situation, weapon weapons.ID) float64

// NewAppraiser returns nil unless the config's policy is lookahead.
func (k Knowledge) NewAppraiser(config Config, rules *game.Rules) Appraiser {
	if config.Network.Policy != game.Lookahead {
		return nil
	}
	o := newOutlook(config, rules, k)
	return func(s *game.Situation, weapon weapons.ID) float64 {
		hits, centred := o.hits(s, &o.weapons[weapon], s.Sighting.ShortOfShip, s.Now, s.Time)
		return config.Weapons[weapon].Damage * (float64(hits.Count()) + config.Arcade.CentreBonus*float64(centred.Count())) / futureCount
	}
}
