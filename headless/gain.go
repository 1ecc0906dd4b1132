package headless

import (
	"saucerhunt/results"
	"saucerhunt/weapons"
)

// gain estimates the difference of the i-th pair, whose baseline has that config.
func (t *totals) gain(i int, of pair, config Config) results.Gain {
	baseline := &t.conditions[of.baseline]
	mustTie := of.rival == of.baseline || baseline.contended == 0 || !config.Network.Limited() && !config.Saucer.DiesOnHit && !config.Arcade.Streaks()
	return t.pairs[i].Gain(float64(weapons.Point), baseline.hits(), mustTie)
}
