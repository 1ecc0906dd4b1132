package design

import (
	"context"
	"math"

	"saucerhunt/configs"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/schema"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// A GameKind holds everything that a study does differently for each game.
type GameKind struct {
	// Name is the game's name within a sentence.
	Name string
	// HitsLabel and PerHitLabel head the number of hits, and the score per hit.
	HitsLabel, PerHitLabel string
	// ShotCells returns the game's own columns of shots.csv. For the header, it is given a zero game and shot.
	ShotCells func(netplay.Game, server.Shot) present.Record
	// ScalePlayer returns a copy of the game whose model player has its reaction time and errors multiplied by the factor.
	ScalePlayer func(g netplay.Game, factor float64) netplay.Game

	// expand returns a setting for each combination of the varied keys' values. Its errors start with the key.
	expand func(source configs.Source, overrides []string, varied []schema.Pair) ([]Factor, []setting, error)
}

// GameKind returns the kind of game that the study's trials play.
func (p Plan) GameKind() GameKind {
	if p.Range {
		return GameKind{
			Name: "the target range", HitsLabel: "Targets", PerHitLabel: "Score per target",
			ShotCells: rangeShotCells, ScalePlayer: scaleRangePlayer, expand: expandRange,
		}
	}
	return GameKind{
		Name: "Saucer Hunt", HitsLabel: "Hits", PerHitLabel: "Score per hit",
		ShotCells: huntShotCells, ScalePlayer: scaleHuntPlayer, expand: expandHunt,
	}
}

func huntShotCells(g netplay.Game, shot server.Shot) present.Record {
	var weapon string
	if g.Hunt != nil && int(shot.Weapon) < len(g.Hunt.Config.Weapons) {
		weapon = g.Hunt.Config.Weapons[shot.Weapon].Name
	}
	return present.Record{present.TextCell("weapon", weapon), present.CountCell("saucer", shot.Saucer+1)}
}

func scaleHuntPlayer(g netplay.Game, factor float64) netplay.Game {
	g.Hunt = new(*g.Hunt)
	player := &g.Hunt.Config.Player
	scale(factor, &player.ReactionMS, &player.TimingErrorMS)
	return g
}

func expandHunt(source configs.Source, overrides []string, varied []schema.Pair) ([]Factor, []setting, error) {
	return expandAs(hunt.DefaultConfig(), source, overrides, varied, func(c hunt.Config) setting {
		return setting{network: c.Network, game: func(ctx context.Context) (netplay.Game, error) {
			knowledge, err := hunt.Learn(ctx, c, 0, nil)
			if err != nil {
				return netplay.Game{}, err
			}
			return netplay.NewHunt(c, knowledge)
		}}
	})
}

func rangeShotCells(_ netplay.Game, shot server.Shot) present.Record {
	return present.Record{
		present.NumberCell("x_px", results.Number(shot.Click.X.Pixels())),
		present.NumberCell("y_px", results.Number(shot.Click.Y.Pixels())),
	}
}

func scaleRangePlayer(g netplay.Game, factor float64) netplay.Game {
	g.Range = new(*g.Range)
	player := &g.Range.Config.Player
	scale(factor, &player.ReactionMS, &player.TimingErrorMS, &player.AimErrorPX)
	return g
}

func expandRange(source configs.Source, overrides []string, varied []schema.Pair) ([]Factor, []setting, error) {
	return expandAs(netplay.DefaultRangeConfig(), source, overrides, varied, func(c netplay.RangeConfig) setting {
		return setting{network: c.Network, game: func(context.Context) (netplay.Game, error) { return netplay.NewRange(c) }}
	})
}

// scale multiplies each value, and rounds it to hundredths. It raises none above 1000, the lowest of the keys' limits.
func scale(factor float64, values ...*float64) {
	const most = 1000
	for _, value := range values {
		*value = min(math.Round(*value*factor*100)/100, max(*value, most))
	}
}
