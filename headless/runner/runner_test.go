package runner_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"saucerhunt/game"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/testkit"
	"saucerhunt/weapons"
)

// In a counting game, condition c scores c times the game's number.
type counting struct {
	failIn int
	open   atomic.Int64
}

type total struct{ Sum, last weapons.Points }

func (t *total) Reset()                 { *t = total{} }
func (t *total) Merge(other *total)     { t.Sum += other.Sum }
func (t *total) Latest() weapons.Points { return t.last }

func (*counting) NewTallies() []*total { return []*total{{}, {}, {}} }
func (*counting) BatchSize() int       { return 7 }

func (g *counting) NewWorker() runner.Worker[*total] {
	g.open.Add(1)
	return g
}

func (g *counting) Close() error {
	g.open.Add(-1)
	return nil
}

var errFailed = errors.New("failed")

func (g *counting) Play(_ context.Context, id game.ID, tallies []*total) error {
	if id.Number == g.failIn {
		return errFailed
	}
	for c, t := range tallies {
		t.last = weapons.Points(c * id.Number)
		t.Sum += t.last
	}
	return nil
}

func TestPartsOnAnyWorkersAddUpToTheWhole(t *testing.T) {
	play := func(first, last, workers int) *runner.Runner[*total] {
		r := runner.New(new(counting), runner.Among(0, 3))
		testkit.Succeed(r.Play(t.Context(), runner.Plan{First: first, Last: last, Workers: workers}))
		return r
	}
	whole, parts := play(1, 1000, 1), play(1, 333, 4)
	testkit.Succeed(parts.AddSums(testkit.Must(play(334, 1000, 3).Sums())))
	if got, want := testkit.Must(parts.Sums()), testkit.Must(whole.Sums()); string(got) != string(want) {
		t.Errorf("the parts give %s, and the whole %s", got, want)
	}
	if sum, gain := whole.Tallies()[2].Sum, whole.Differences()[2].Difference.Mean(); sum != 1000*1001 || gain != 500.5 {
		t.Errorf("the last condition sums to %d, and gains %v on the one before", sum, gain)
	}
	if err := runner.New(new(counting), nil).AddSums(testkit.Must(whole.Sums())); !errors.Is(err, runner.ErrOtherGrid) {
		t.Errorf("sums with other pairs gave %v", err)
	}
}

func TestAfterAFailureTheGamesAreAnUnbrokenRunAndTheWorkersClosed(t *testing.T) {
	g := &counting{failIn: 500}
	r := runner.New(g, nil)
	err := r.Play(t.Context(), runner.Plan{First: 1, Last: 1000, Workers: 4})
	if n := r.Games(); !errors.Is(err, errFailed) || n >= 500 || int(r.Tallies()[1].Sum) != n*(n+1)/2 || g.open.Load() != 0 {
		t.Errorf("got %v, with %d games that sum to %d, and %d workers open", err, n, r.Tallies()[1].Sum, g.open.Load())
	}
}
