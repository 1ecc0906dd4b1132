package headless

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/results"
	"saucerhunt/results/exact"
)

func asJSON[Document any](t *testing.T, document Document) string {
	t.Helper()
	data, err := json.Marshal(document)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func compareBoth(ctx context.Context, config hunt.Config, options Options) (results.Comparison, error) {
	return Compare(ctx, config, []game.PolicyName{game.FIFO, game.Priority}, options)
}

func mustCompare(t *testing.T, config hunt.Config, options Options) (results.Comparison, []results.GameRow) {
	t.Helper()
	var rows []results.GameRow
	options.EachRow = func(row results.GameRow) error {
		rows = append(rows, row)
		return nil
	}
	comparison, err := compareBoth(t.Context(), config, options)
	if err != nil {
		t.Fatal(err)
	}
	return comparison, rows
}

func TestWorkersChangeNothing(t *testing.T) {
	config := configOf(gametest.Paper())
	config.Network.GapMS = 70.3
	want, wantRows := mustCompare(t, config, Options{Games: 501, Seed: 7, Workers: 1})
	for _, workers := range []int{2, 7} {
		got, rows := mustCompare(t, config, Options{Games: 501, Seed: 7, Workers: workers})
		if asJSON(t, got) != asJSON(t, want) || !slices.Equal(rows, wantRows) {
			t.Errorf("%d workers gave %s, and one gave %s", workers, asJSON(t, got), asJSON(t, want))
		}
	}
}

func TestTheGainIsThePairedDifferenceOfTheRows(t *testing.T) {
	const games = 200
	comparison, rows := mustCompare(t, configOf(gametest.Paper()), Options{Games: games, Seed: 2})
	differences := make([]float64, games)
	for _, row := range rows {
		differences[row.Game-1] += map[string]float64{"fifo": -1, "priority": 1}[row.Policy] * row.Points
	}
	mean, sd := stat.MeanStdDev(differences, nil)
	const t199 = 1.971957
	got, fifo := comparison.Differences[0], comparison.Runs[0]
	for name, figures := range map[string][2]float64{
		"mean":     {float64(got.Points.Mean), mean},
		"interval": {float64(got.Points.CI95), t199 * sd / math.Sqrt(games)},
		"percent":  {float64(got.Percent.Mean), 100 * mean / float64(fifo.Points.Mean)},
	} {
		if agree := math.Abs(figures[0]/figures[1]-1) < 1e-6; !agree {
			t.Errorf("%s: %v, want %v", name, figures[0], figures[1])
		}
	}
}

func TestCompareAgreesWithSeparateRuns(t *testing.T) {
	options := Options{Games: 100, Seed: 3}
	config := configOf(gametest.Paper())
	comparison, _ := mustCompare(t, config, options)

	noGap, survive, priority := config, config, config
	noGap.Network.GapMS, survive.Saucer.DiesOnHit, priority.Network.Policy = 0, false, game.Priority
	withNoGap, _ := mustCompare(t, noGap, options)
	withSurvivors, _ := mustCompare(t, survive, options)
	for name, documents := range map[string][2]string{
		"fifo":     {asJSON(t, comparison.Runs[0]), asJSON(t, mustRun(t, config, options))},
		"priority": {asJSON(t, comparison.Runs[1]), asJSON(t, mustRun(t, priority, options))},
		"no gap":   {asJSON(t, comparison.Differences[0].NoGap), asJSON(t, withNoGap.Differences[0].Gain)},
		"survive":  {asJSON(t, comparison.Differences[0].SaucersSurvive), asJSON(t, withSurvivors.Differences[0].Gain)},
	} {
		if documents[0] != documents[1] {
			t.Errorf("%s: %s in the comparison, %s alone", name, documents[0], documents[1])
		}
	}
}

func TestAnInterruptedRunHoldsTheFirstGames(t *testing.T) {
	config := configOf(gametest.Paper())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	partial, err := Run(ctx, config, Options{Games: MaxGames, Workers: 7, Progress: func(runner.Progress) { cancel() }})
	if !errors.Is(err, context.Canceled) || !partial.Partial || partial.Games == 0 {
		t.Fatalf("error %v, result %+v; want some games marked as partial", err, partial)
	}
	partial.Partial = false
	if got, want := asJSON(t, partial), asJSON(t, mustRun(t, config, Options{Games: partial.Games})); got != want {
		t.Errorf("interrupted: %s\nwhole: %s", got, want)
	}
}

func TestAFailingRowStopsTheRun(t *testing.T) {
	full := errors.New("disk full")
	run, err := Run(t.Context(), configOf(gametest.Paper()), Options{Games: MaxGames, Workers: 3, EachRow: func(row results.GameRow) error {
		if row.Game == 3000 {
			return full
		}
		return nil
	}})
	if !errors.Is(err, full) || run.Games != 0 {
		t.Errorf("error %v with %d games, want %v and no result", err, run.Games, full)
	}
}

func TestProgressEndsAtItsTotal(t *testing.T) {
	var done, total int64
	mustCompare(t, configOf(gametest.Paper()), Options{Games: 10, Progress: func(p runner.Progress) { done, total = p.Done, p.Total }})
	// The two weapons share one calibration in each of two worlds.
	if want := int64(2*31*300 + 6*10); done != want || total != want {
		t.Errorf("%d of %d, want %d of as many", done, total, want)
	}
}

func TestCalibrationFollowsTheConfigAndNotTheSeed(t *testing.T) {
	config := configOf(gametest.Paper())
	config.Network.Policy = game.Priority
	lines := mustRun(t, config, Options{Games: 1, Seed: 1}).Lines
	if light, heavy := lines[0], lines[1]; light.SlopePerMS >= 0 || heavy.SlopePerMS != 16*light.SlopePerMS {
		t.Errorf("lines %+v, want a falling one and 16 times it", lines)
	}
	config.Network.LatencyMS, config.Network.GapMS = 500, 500
	if again := mustRun(t, config, Options{Games: 1, Seed: 2}).Lines; !slices.Equal(again, lines) {
		t.Errorf("another seed and link gave %+v, want %+v", again, lines)
	}
	config.Saucer.MaxCruise = 0.5
	if slower := mustRun(t, config, Options{Games: 1}).Lines; slower[0].Intercept < 2*lines[0].Intercept {
		t.Errorf("slow saucers gave %+v, want them far easier than %+v", slower[0], lines[0])
	}
}

func TestFewHitsGiveNoInterval(t *testing.T) {
	config := configOf(gametest.Paper())
	config.Network = game.NetworkConfig{Policy: game.FIFO}
	config.Saucer.DiesOnHit = false
	config.Weapons = gametest.Weapons("1:4:30", "1:0.02:0", "1:1:2")
	run := mustRun(t, config, Options{Games: 50})
	always, never, sometimes := run.Weapons[0], run.Weapons[1], run.Weapons[2]
	if always.Accuracy.Mean != 1 || always.Accuracy.CI95.Defined() || !always.Points.CI95.Defined() {
		t.Errorf("a weapon that always hits: %+v", always)
	}
	if never.Accuracy.Mean != 0 || never.Accuracy.CI95.Defined() || never.Points.CI95.Defined() || never.Hopeless != never.Shots {
		t.Errorf("a weapon that never hits: %+v", never)
	}
	if !sometimes.Accuracy.CI95.Defined() || !sometimes.Points.CI95.Defined() {
		t.Errorf("an ordinary weapon: %+v", sometimes)
	}
}

func TestSparseDifferencesGetNoInterval(t *testing.T) {
	for _, c := range []struct {
		games, differing     int
		mustTie, interval, p bool
	}{
		{1000, 0, true, true, true},
		{1000, 0, false, false, true},
		{1000, 9, false, false, false},
		{1000, 10, false, true, true},
		{5, 5, false, true, true},
		{1, 1, false, false, false},
	} {
		var pair exact.Paired
		for i := range c.games {
			pair.Add(100, 100+int64(max(0, c.differing-i)))
		}
		if gain := results.GainOf(pair, 1000, 1000, c.mustTie); gain.P.Defined() != c.p || gain.Points.CI95.Defined() != c.interval {
			t.Errorf("%+v gave %+v", c, gain)
		}
	}
}
