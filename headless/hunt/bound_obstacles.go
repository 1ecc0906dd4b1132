package hunt

import (
	"cmp"

	"saucerhunt/ai"
	"saucerhunt/game"
)

// mostExactWeapons is the most whose orders the bound searches.
const mostExactWeapons = 8

// Inexact names what keeps the bound of a config from being exact, or returns "".
// It is then an upper bound: the score if every command could arrive at any time from its earliest, or never.
func (c Config) Inexact() string {
	rules, err := game.NewRules(c.Config)
	if err != nil {
		return "an invalid config"
	}
	return cmp.Or(c.beyondSearch(rules), c.tooSlowToSearch(rules))
}

// beyondSearch names what the search does not model, or returns "".
func (c Config) beyondSearch(rules *game.Rules) string {
	network := c.Network.Effective()
	switch {
	case len(c.Weapons) > mostExactWeapons:
		return "more than 8 weapons"
	case network.CommandsPerPacket > 1:
		return "several commands a packet"
	case network.Repeats > 0:
		return "repeats"
	case len(c.Flows) > 0:
		return "background flows"
	case c.Arcade.Streaks() && c.missesMayPay(rules):
		return "streaks"
	}
	return ""
}

// missesMayPay reports whether sending a shot that misses can make a difference, other than to end the streak.
// It can if it keeps another command waiting, or puts off a quick exit.
func (c Config) missesMayPay(rules *game.Rules) bool {
	network := c.Network.Effective()
	switch {
	case network.Spacing() > 0, network.CommandTime() > rules.Time(rules.Respawn()):
		return true
	case len(c.Weapons) == 1:
		return c.Arcade.QuickExit
	}
	return c.Player.Model != ai.Chooser // who fires one weapon at each saucer
}

// tooSlowToSearch names what gives the search too many states, or returns "".
func (c Config) tooSlowToSearch(rules *game.Rules) string {
	return ""
}

// steady reports whether a packet's fate is the same whenever it is sent.
func (c Config) steady() bool { return !c.Network.Traced() && c.Network.BurstLoss == 0 }
