package headless

import (
	"context"
	"fmt"

	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/results"
)

// Run plays games under the config's policy.
//
// If the context ends after some games are done, Run returns those, marked as
// partial, along with the context's error. They are the first games, so a run
// of that many gives the same figures.
func Run(ctx context.Context, config hunt.Config, options Options) (results.Run, error) {
	e := experiment{conditions: []hunt.Condition{{Name: string(config.Network.Policy), Config: config}}, reported: 1}
	runs, _, err := e.play(ctx, options)
	if runs == nil {
		return results.Run{}, err
	}
	return runs[0], err
}

// An experiment is some conditions to play on the same games.
type experiment struct {
	conditions []hunt.Condition
	// The first so many conditions get a results.Run and rows.
	reported int
	pairs    []runner.Pair
	// byPlayer means that the conditions differ in their players, and are named for those.
	byPlayer bool
}

// play returns no runs, or those of some games with nil or the context's error.
func (e experiment) play(ctx context.Context, options Options) ([]results.Run, *runner.Runner[*hunt.Tally], error) {
	plan, err := options.Plan(1, len(e.conditions))
	if err != nil {
		return nil, nil, err
	}
	g := new(hunt.Game)
	for _, condition := range e.conditions {
		if err := g.Add(condition); err != nil {
			return nil, nil, blame(condition, err)
		}
	}
	if err := g.Learn(ctx, plan.Workers, plan.Meter); err != nil {
		return nil, nil, err
	}
	if options.EachRow != nil {
		g.Scored = e.reported
	}
	r := runner.New(g, e.pairs)
	r.EachBatch = func(first int, tallies []*hunt.Tally) error { return e.passRows(first, tallies, options.EachRow) }
	err = r.PlayEntrants(ctx, plan, entrantsOf(g, e.conditions[:e.reported]))
	if r.Games() == 0 || err != nil && ctx.Err() == nil {
		return nil, nil, err
	}
	runs := make([]results.Run, e.reported)
	for i, c := range e.conditions[:e.reported] {
		run := runOf(c.Config, r.Tallies()[i])
		run.Games, run.Partial, run.Seed = r.Games(), r.Games() < options.Games, options.Seed
		run.Policy, run.Player, run.ByPlayer = c.Name, string(c.Config.Player.Model), e.byPlayer
		switch {
		case e.byPlayer:
			run.Policy = string(c.Config.Network.Policy)
		case c.NewPlayer != nil:
			run.Player = c.Name
		}
		run.Warnings, run.PlayerIsBot, run.LearnedFromIdeal = c.Config.Network.Warnings(), c.Config.PlayerIsBot(), c.Config.LearnsFromIdeal()
		run.PolicyIsOwn = c.NewPolicy != nil || c.Config.PolicyIsBot()
		if r.FailedAudition(i) {
			run.Unrepeatable = ownNames(c)
		}
		run.Lines, run.Tuning = linesOf(c.Config, g.Lines(i)), tuningOf(c.Config, g.Tuning(i))
		runs[i] = run
	}
	if first := e.conditions[0]; err == nil && runs[0].Flows != nil && runs[0].Uplink.Overloaded() && ownNames(first) == nil {
		if runs[0].Remedies, err = tryRemedies(ctx, first, options); err != nil && ctx.Err() == nil {
			return nil, nil, err
		}
	}
	return runs, r, err
}

// blame names the entrant in the error of its config, if its policy is what is wrong with that.
func blame(c hunt.Condition, err error) error {
	if policyErr := hunt.CheckPolicy(c.Config.Network.Policy); policyErr != nil && !c.Config.PolicyIsBot() {
		return fmt.Errorf("entrant %q: %w", c.Name, policyErr)
	}
	return err
}

// passRows gives eachRow the scores that a batch has kept: by game, then condition, then weapon.
func (e experiment) passRows(first int, tallies []*hunt.Tally, eachRow func(results.GameRow) error) error {
	weapons := e.conditions[0].Config.Weapons
	if len(weapons) == 0 {
		return e.passFlowRows(first, tallies, eachRow)
	}
	for played := range len(tallies[0].Scores) / len(weapons) {
		for i, c := range e.conditions[:e.reported] {
			for w := range weapons {
				score := &tallies[i].Scores[played*len(weapons)+w]
				row := results.GameRow{Policy: c.Name, Game: first + played, Weapon: weapons[w].Name, Counts: countsOf(score), Points: score.Points.Float()}
				if err := eachRow(row); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (e experiment) passFlowRows(first int, tallies []*hunt.Tally, eachRow func(results.GameRow) error) error {
	flows := e.conditions[0].Config.Flows
	for played := range len(tallies[0].FlowScores) / len(flows) {
		for i, c := range e.conditions[:e.reported] {
			for f := range flows {
				score := tallies[i].FlowScores[played*len(flows)+f]
				row := results.GameRow{Policy: c.Name, Game: first + played, Flow: flows[f].Name, Messages: score.Made, Arrived: score.Arrived, Points: score.Worth.Float()}
				if err := eachRow(row); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
