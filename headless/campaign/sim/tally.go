package sim

import (
	"context"

	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/headless/campaign"
	"saucerhunt/headless/runner"
	"saucerhunt/results/exact"
	"saucerhunt/weapons"
)

// conditions are Invasion for a runner.
type conditions []*campaign.Game

func (c conditions) BatchSize() int { return max(1, 8/len(c)) }

func (c conditions) NewTallies() []*tally {
	tallies := make([]*tally, len(c))
	for i := range tallies {
		tallies[i] = new(tally)
	}
	return tallies
}

func (c conditions) NewWorker() runner.Worker[*tally] { return &worker{conditions: c} }

// A worker keeps the world of the last condition, which is all that a run needs.
type worker struct {
	conditions conditions
	game       *campaign.Game
	world      *invasion.World
	player     invasion.Player
}

func (w *worker) Close() error { return nil }

func (w *worker) Play(ctx context.Context, id game.ID, tallies []*tally) error {
	for i, g := range w.conditions {
		if g != w.game {
			w.game, w.world, w.player = g, g.NewWorld(id), g.NewPlayer()
		}
		err := w.world.Play(id, w.player)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
		tallies[i].add(w.world)
	}
	return nil
}

// A Score is one game's result.
type Score struct {
	// Actions is in the order of the rules' ActionNames.
	Actions       []invasion.ActionScore
	Points, Bonus weapons.Points
	Passed        bool
}

// A tally is a stored format: fields may be added, and none may change.
type tally struct {
	Points    exact.Sample                          `json:"points"`
	Bonus     exact.Sample                          `json:"bonus"`
	Passed    exact.Sample                          `json:"passed"`
	Passes    int64                                 `json:"passes"`
	Ticks     int64                                 `json:"ticks"`
	Sends     int64                                 `json:"sends"`
	Contended int64                                 `json:"contended"`
	MaxDepth  int                                   `json:"max_depth"`
	Actions   [invasion.MostWeapons + 3]actionTally `json:"actions"`

	// scores has each game of a batch. They are not merged.
	scores []Score
}

type actionTally struct {
	Commands int64        `json:"commands"`
	Hits     int64        `json:"hits"`
	Lost     int64        `json:"lost"`
	Dropped  int64        `json:"dropped"`
	Points   exact.Sample `json:"points"`
	Accuracy exact.Ratio  `json:"accuracy"`
	Wait     exact.Ratio  `json:"wait_us"`
}

func (t *tally) Reset()                 { *t = tally{scores: t.scores[:0]} }
func (t *tally) Latest() weapons.Points { return t.scores[len(t.scores)-1].Points }

func (t *tally) add(world *invasion.World) {
	record := world.Record()
	score := Score{world.Scores(), world.View().Points, record.CityBonus + record.ThriftBonus, record.Passed}
	t.scores = append(t.scores, score)
	var passes int64
	if score.Passed {
		passes = 1
	}
	t.Points.Add(int64(score.Points))
	t.Bonus.Add(int64(score.Bonus))
	t.Passed.Add(passes)
	t.Passes += passes
	t.Ticks += int64(world.View().Now)
	t.Sends += int64(record.Sends)
	t.Contended += int64(record.Contended)
	t.MaxDepth = max(t.MaxDepth, record.MaxDepth)
	for i, s := range score.Actions {
		a := &t.Actions[i]
		a.Commands += int64(s.Commands)
		a.Hits += int64(s.Hits)
		a.Lost += int64(s.Lost)
		a.Dropped += int64(s.Dropped)
		a.Points.Add(int64(s.Points))
		a.Accuracy.Add(int64(s.Hits), int64(s.Commands))
		a.Wait.Add(s.Waited.Microseconds(), int64(s.Sent))
	}
}

func (t *tally) Merge(other *tally) {
	t.Points.Merge(other.Points)
	t.Bonus.Merge(other.Bonus)
	t.Passed.Merge(other.Passed)
	t.Passes += other.Passes
	t.Ticks += other.Ticks
	t.Sends += other.Sends
	t.Contended += other.Contended
	t.MaxDepth = max(t.MaxDepth, other.MaxDepth)
	for i, o := range other.Actions {
		a := &t.Actions[i]
		a.Commands += o.Commands
		a.Hits += o.Hits
		a.Lost += o.Lost
		a.Dropped += o.Dropped
		a.Points.Merge(o.Points)
		a.Accuracy.Merge(o.Accuracy)
		a.Wait.Merge(o.Wait)
	}
}

func (t *tally) hits() (hits int64) {
	for i := range t.Actions {
		hits += t.Actions[i].Hits
	}
	return hits
}
