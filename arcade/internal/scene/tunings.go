package scene

import (
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
)

// tuned returns the setup, with the tuning for its own network if its policy is tuned.
// Learning one takes about a second, so it waits until a game is to be played.
func (a *App) tuned(setup Setup) Setup { return a.tunedFrom(a.tunings, setup) }

// tunings caches the tuning for each network, for one set of weapons.
type tunings map[game.NetworkConfig]*hunt.Tuning

func (a *App) tunedFrom(known tunings, setup Setup) Setup {
	network := setup.Config.Network
	if hunt.PolicyNamed(network.Policy).Learns != hunt.LearnsTuning {
		return setup
	}
	if known[network] == nil {
		knowledge, err := a.options.Learn(setup.Config)
		if err != nil {
			a.Warn("The tuned policy could not learn this network: " + err.Error())
			return setup
		}
		known[network] = knowledge.Tuning
	}
	setup.Tuning = known[network]
	return setup.resolved()
}
