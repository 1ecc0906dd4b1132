package hunt

import (
	"cmp"
	"math"

	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
)

// These policies learn nothing.

func buildFIFO(Config, Knowledge) (uplink.Policy, error) { return uplink.FIFO(), nil }

func buildStrict(config Config, _ Knowledge) (uplink.Policy, error) {
	return uplink.Strict(ranksOf(config)), nil
}

func buildAccumulator(config Config, _ Knowledge) (uplink.Policy, error) {
	return uplink.Accumulator(ranksOf(config), numeric.FromMillis(config.Game.TickMS)), nil
}

// ranksOf is in thousandths.
func ranksOf(config Config) []int64 {
	var ranks []int64
	for _, weapon := range config.Weapons {
		ranks = append(ranks, int64(math.Round(1000*cmp.Or(weapon.Rank, weapon.Damage))))
	}
	for _, flow := range config.Flows {
		ranks = append(ranks, int64(math.Round(1000*flow.Rank)))
	}
	return ranks
}
