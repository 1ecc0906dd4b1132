package sim

import (
	"context"
	"errors"

	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/headless/runner"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/referee"
	"saucerhunt/results/exact"
	"saucerhunt/weapons"
)

// A rangeGame is the target range for a runner, with a menu for each condition. It keeps no state, so it is its own worker.
type rangeGame []netplay.Menu

func (g rangeGame) NewWorker() runner.Worker[*tally] { return g }
func (rangeGame) BatchSize() int                     { return 1 }
func (rangeGame) Close() error                       { return nil }

func (g rangeGame) NewTallies() []*tally {
	tallies := make([]*tally, len(g))
	for i := range tallies {
		tallies[i] = new(tally)
	}
	return tallies
}

func (g rangeGame) Play(ctx context.Context, id game.ID, tallies []*tally) error {
	for i, menu := range g {
		log, err := Play(menu, menu.Default(0), id)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		tallies[i].add(log)
	}
	return nil
}

// A tally is a stored format: fields may be added, and none may change.
type tally struct {
	Shots      int64        `json:"shots"`
	Hits       int64        `json:"hits"`
	EndedEarly int64        `json:"ended_early"`
	Points     exact.Sample `json:"points"`
	Targets    exact.Sample `json:"targets"`
	RoundTrip  exact.Sample `json:"round_trip_us"`
	Accuracy   exact.Ratio  `json:"accuracy"`
	PerTarget  exact.Ratio  `json:"points_per_target"`

	latest targetrange.Score
}

func (t *tally) Reset()                 { *t = tally{} }
func (t *tally) Latest() weapons.Points { return t.latest.Points }

func (t *tally) add(log referee.Log) {
	t.latest = log.Score()
	shots := int64(t.latest.Shots)
	hits := int64(t.latest.Hits)
	points := int64(t.latest.Points)
	t.Shots += shots
	t.Hits += hits
	t.Points.Add(points)
	t.Targets.Add(hits)
	t.Accuracy.Add(hits, shots)
	t.PerTarget.Add(points, hits)
	if began := log.Ending != ""; began {
		t.RoundTrip.Add(log.RoundTrip().Microseconds())
	}
	if log.Ending != referee.Finished {
		t.EndedEarly++
	}
}

func (t *tally) Merge(other *tally) {
	t.Shots += other.Shots
	t.Hits += other.Hits
	t.EndedEarly += other.EndedEarly
	t.Points.Merge(other.Points)
	t.Targets.Merge(other.Targets)
	t.RoundTrip.Merge(other.RoundTrip)
	t.Accuracy.Merge(other.Accuracy)
	t.PerTarget.Merge(other.PerTarget)
}
