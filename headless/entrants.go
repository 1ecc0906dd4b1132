package headless

import (
	"context"

	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
)

// ownNames names a condition's player and policy, as far as they are not ours.
func ownNames(c hunt.Condition) []string {
	var names []string
	if c.NewPlayer != nil || c.NewPolicy != nil {
		names = append(names, c.Name)
	}
	if c.Config.PlayerIsBot() && c.NewPlayer == nil {
		names = append(names, string(c.Config.Player.Model))
	}
	if c.Config.PolicyIsBot() && c.NewPolicy == nil {
		names = append(names, string(c.Config.Network.Policy))
	}
	return names
}

// entrantsOf returns those of a game's first conditions.
func entrantsOf(g *hunt.Game, conditions []hunt.Condition) []runner.Entrant {
	var entrants []runner.Entrant
	for i, c := range conditions {
		digests := func(ctx context.Context, seed uint64, numbers ...int) ([]string, error) {
			return g.Digests(ctx, i, seed, numbers...)
		}
		entrants = append(entrants, runner.Entrant{Names: ownNames(c), HasBot: c.Config.PlayerIsBot() || c.Config.PolicyIsBot(), Digests: digests})
	}
	return entrants
}
