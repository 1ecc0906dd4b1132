package hunt

import (
	"saucerhunt/game"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

func buildLookahead(config Config, k Knowledge) (uplink.Policy, error) {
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
