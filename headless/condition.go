package headless

import (
	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/uplink"
)

// A condition is one resolved way to play: rules, player and policy.
type condition struct {
	// entrant names it in errors.
	entrant        string
	rules          *game.Rules
	weapons, flows int
	newPlayer      func() ai.Player
	// policy is FIFO until a calibrator gives another.
	policy uplink.Policy
	// newPolicy, if set, makes each worker's in its place.
	newPolicy func(*game.Rules) uplink.Policy
	solo      game.Solo
	isSolo    bool
}

// newCondition checks the config.
func newCondition(config Config) (condition, error) {
	rules, err := game.NewRules(config.Config)
	if err != nil {
		return condition{}, err
	}
	c := condition{rules: rules, weapons: len(config.Weapons), flows: len(config.Flows), policy: uplink.FIFO()}
	if c.newPlayer, err = ai.New(config.Player, rules); err != nil {
		return condition{}, err
	}
	c.solo, c.isSolo = config.Player.Solo(rules)
	c.isSolo = c.isSolo && !needsCurves(config) // those policies may drop even a lone command
	return c, config.Calibration.check()
}
