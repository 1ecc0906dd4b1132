package hunt

import (
	"context"
	"fmt"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/lists"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// A Condition is one way to play: a config, and perhaps a policy or a player in place of its own.
type Condition struct {
	// Name is for errors, and so is Where, which says how the config differs from the user's, as in "with no gap".
	Name, Where string
	Config      Config
	NewPolicy   func(*game.Rules) uplink.Policy
	NewPlayer   func(*game.Rules) ai.Player
	// Bound has it score the most that any order and drops could, knowing the future. Its tally then holds only points.
	Bound bool
	// CountsWorth adds the worth of the flows to its points, as a config with no weapons does in any case.
	CountsWorth bool
}

// A condition is a Condition that has been checked. Its config names no bots: they are its own player and policy.
type condition struct {
	Condition
	rules     *game.Rules
	newPlayer func() ai.Player
	// policy is FIFO until Learn gives another.
	policy    uplink.Policy
	knowledge Knowledge
	lines     []Line
	// otherPlayer means that the player is a bot, or the caller's.
	otherPlayer bool
	// unplayable is the error of a bot that has no program. The condition can still hold stored sums.
	unplayable error
	// solo is set if game.Solos can play it.
	solo *game.Solo
	// volley is set if the game is brief, and game.Volleys can play it.
	volley *game.Volley
}

func newCondition(given Condition) (condition, error) {
	rules, err := game.NewRules(given.Config.Config)
	if err != nil {
		return condition{}, err
	}
	if err := given.Config.checkBots(); err != nil {
		return condition{}, err
	}
	c := condition{rules: rules, policy: uplink.FIFO(), unplayable: given.Config.CheckPrograms()}
	c.otherPlayer = given.NewPlayer != nil || given.Config.PlayerIsBot()
	given = given.withBots()
	c.Condition = given
	config := given.Config
	if c.newPlayer, err = ai.New(config.Player, rules); err != nil {
		return condition{}, err
	}
	if given.NewPlayer != nil {
		c.newPlayer = func() ai.Player { return given.NewPlayer(rules) }
	}
	if solo, can := config.Player.Solo(rules); can && config.policy().sendsAll && !c.isCallers() && !c.Bound {
		c.solo = &solo
	}
	return c, config.Calibration.check()
}

// isCallers reports whether the policy or the player is the caller's own.
func (c *condition) isCallers() bool { return c.NewPolicy != nil || c.NewPlayer != nil }

// findVolley is for a brief game, once the policy is known.
func (c *condition) findVolley() {
	if !c.isCallers() && !c.Bound {
		c.volley, _ = c.Config.Player.Volley(c.rules, c.policy)
	}
}

// A Game is Saucer Hunt under some conditions, for a runner.
type Game struct {
	// Brief leaves out of the tallies what only a run reports, which allows some shortcuts.
	Brief bool
	// Scored is how many conditions, from the first, keep each game's Scores.
	Scored int

	conditions []condition
}

// Add checks a condition, and adds it. The error names the key and the fix.
func (g *Game) Add(given Condition) error {
	c, err := newCondition(given)
	if err == nil {
		g.conditions = append(g.conditions, c)
	}
	return err
}

// Rules returns a condition's.
func (g *Game) Rules(condition int) *game.Rules { return g.conditions[condition].rules }

// Uplink returns a condition's queue as a real client would make it, once its policy has learned. Its flows are the weapons, and then the config's flows.
func (g *Game) Uplink(condition int) uplink.Options {
	c := &g.conditions[condition]
	options := c.rules.Queue(c.policy)
	flows := lists.Each(c.Config.Weapons, func(w weapons.Config) uplink.FlowOptions {
		return uplink.FlowOptions{Name: w.Name, Worth: impactOf(1, damageOf(w))}
	})
	options.CatchUp = 100 * time.Millisecond // a real client sends once a frame, and this allows for ten frames a second
	options.Flows = append(flows, options.Flows[len(options.Flows)-len(c.Config.Flows):]...)
	return options
}

// Lines returns those by which a condition's policy orders the weapons, if it has any. A Brief game has none.
func (g *Game) Lines(condition int) []Line { return g.conditions[condition].lines }

// Tuning returns what a condition's policy has settled on, or nil if it is not tuned.
func (g *Game) Tuning(condition int) *Tuning { return g.conditions[condition].knowledge.Tuning }

// Learn prepares each condition's policy, and must come before the runner plays. It adds its games to the meter's total.
func (g *Game) Learn(ctx context.Context, workers int, meter *runner.Meter) error {
	var learners []*condition
	var configs []Config
	for i := range g.conditions {
		c := &g.conditions[i]
		if c.unplayable != nil {
			return c.unplayable
		}
		// A lone weapon has nothing to be ranked against, and only a full report shows its line.
		lone := g.Brief && len(c.Config.Weapons)+len(c.Config.Flows) == 1 && c.Config.policy().sendsAll
		if c.NewPolicy == nil && !lone {
			learners, configs = append(learners, c), append(configs, c.Config)
		}
	}
	meter.Total += calibrationGames(configs)
	meter.Calibrating = true
	defer func() { meter.Calibrating = false }()
	calibrator := newCalibrator(workers, meter)
	for _, c := range learners {
		err := calibrator.prepare(ctx, c, !g.Brief)
		if err != nil && ctx.Err() == nil && c.Name != "" {
			err = fmt.Errorf("entrant %q: %w", c.Name, err)
		}
		if err != nil {
			return err
		}
		if g.Brief {
			c.findVolley()
		}
	}
	return nil
}

// NewTallies returns an empty tally for each condition.
func (g *Game) NewTallies() []*Tally {
	all := make([]Tally, len(g.conditions))
	tallies := make([]*Tally, len(all))
	for i := range all {
		config := &g.conditions[i].Config
		all[i] = Tally{
			Weapons: make([]WeaponTally, len(config.Weapons)), Flows: make([]FlowTally, len(config.Flows)),
			brief: g.Brief, scored: i < g.Scored, countsWorth: g.conditions[i].CountsWorth || len(config.Weapons) == 0,
		}
		tallies[i] = &all[i]
	}
	return tallies
}

// BatchSize goes by the shots that a game may hold.
func (g *Game) BatchSize() int {
	const shotsPerBatch, soloShotsPerShot, volleyShotsPerShot, searchesPerShot = 400_000, 40, 4, 20
	total := 1
	for _, group := range g.groups() {
		shots := 0
		for _, member := range group.members {
			work := g.Rules(member).MostShots() + g.Rules(member).Messages()
			switch c := &g.conditions[member]; {
			case c.Bound || uplink.Observes(c.policy):
				work *= searchesPerShot
			case c.volley != nil:
				work /= volleyShotsPerShot
			}
			shots += work
		}
		if group.solos { // which share their flights, and cost little beyond those
			shots = shots/len(group.members) + shots/soloShotsPerShot
		}
		total += shots
	}
	return shotsPerBatch / total
}
