package headless_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"saucerhunt/ai"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
	"saucerhunt/results"
)

func newSweep(tb testing.TB, preset string, variations ...string) (*headless.Sweep, []hunt.Config) {
	tb.Helper()
	grid, err := configs.LoadGrid(hunt.DefaultConfig(), preset, nil, variations)
	if err != nil {
		tb.Fatal(err)
	}
	conditions, err := grid.Configs()
	if err != nil {
		tb.Fatal(err)
	}
	sweep, err := headless.NewSweep(grid.Axes, conditions)
	if err != nil {
		tb.Fatal(err)
	}
	return sweep, conditions
}

func play(tb testing.TB, sweep *headless.Sweep, first, last, workers int) {
	tb.Helper()
	if err := sweep.Play(tb.Context(), first, headless.Options{Games: last, Seed: 7, Workers: workers}, nil); err != nil {
		tb.Fatal(err)
	}
}

// same compares to the last bit, and takes NaN to equal NaN.
func same[T any](a, b T) bool { return fmt.Sprintf("%#v", a) == fmt.Sprintf("%#v", b) }

func TestAConditionsFiguresAreThoseOfARunOfItAlone(t *testing.T) {
	for preset, variations := range map[string][]string{
		"impact": {"weapon.shot.speed=0.25,4", "weapon.shot.aoe=0,7", "network.latency_ms=0,50,990", "network.gap_ms=0,495,3000", "game.tick_ms=33,10", "game.duration_s=1,90"},
		"paper":  {"network.latency_ms=0,66", "network.policy=fifo,priority", "network.gap_ms=0,150", "saucer.dies_on_hit=true,false"},
		"arcade": {"player.model=chooser,ideal", "network.policy=priority", "weapon.nova.aoe=1,9", "player.extra_lead_ticks=0.5,3"},
	} {
		sweep, conditions := newSweep(t, preset, variations...)
		play(t, sweep, 1, 60, 3)
		for i, got := range sweep.Result(7).Conditions {
			run, err := headless.Run(t.Context(), conditions[i], headless.Options{Games: 60, Seed: 7})
			if err != nil {
				t.Fatal(err)
			}
			if !same(got.Points, run.Points) {
				t.Errorf("%s, condition %d: %v points in the sweep and %v alone", preset, i, got.Points, run.Points)
			}
			for w, alone := range run.Weapons {
				damage := results.Number(conditions[i].Weapons[w].Damage)
				want := results.SweptWeapon{
					Name: alone.Name, Counts: alone.Counts, Accuracy: alone.Accuracy, Points: alone.Points, MeanWaitMS: alone.WaitMS.Mean,
					ExpectedImpact: results.Estimate{Mean: damage * alone.Accuracy.Mean, CI95: damage * alone.Accuracy.CI95},
				}
				if !same(got.Weapons[w], want) {
					t.Errorf("%s, condition %d:\nin the sweep %+v\nalone        %+v", preset, i, got.Weapons[w], want)
				}
			}
		}
	}
}

func TestASweepsGainIsThatOfAComparison(t *testing.T) {
	sweep, conditions := newSweep(t, "salvo", "network.policy=priority,fifo", "network.gap_ms=33,99")
	play(t, sweep, 1, 80, 2)
	swept := sweep.Result(7).Conditions
	for gap := range 2 {
		comparison, err := headless.Compare(t.Context(), conditions[gap], []game.PolicyName{game.Priority, game.FIFO}, headless.Options{Games: 80, Seed: 7})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := *swept[2+gap].Gain, comparison.Differences[0].Gain; !same(got, want) || want.Points.Mean >= 0 {
			t.Errorf("gap %d: the gain is %+v, want %+v", gap, got, want)
		}
		if baseline := swept[gap].Gain.Points; baseline != (results.Estimate{}) {
			t.Errorf("the baseline gains %v over itself", baseline)
		}
	}
}

func TestSumsOfPartsAddUpToTheWhole(t *testing.T) {
	grid := func() *headless.Sweep {
		sweep, _ := newSweep(t, "paper", "network.policy=priority,fifo", "weapon.heavy.damage=0.5,100000")
		return sweep
	}
	whole, joined := grid(), grid()
	play(t, whole, 1, 90, 1)
	for _, span := range [][2]int{{32, 90}, {1, 30}, {31, 31}} {
		part := grid()
		play(t, part, span[0], span[1], 2)
		sums, err := part.Sums()
		if err := errors.Join(err, joined.AddSums(sums)); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := joined.Result(7), whole.Result(7); !reflect.DeepEqual(got.Conditions[3].Gain, want.Conditions[3].Gain) || got.Games != 90 {
		t.Errorf("%d games joined gain %+v, want %+v", got.Games, got.Conditions[3].Gain, want.Conditions[3].Gain)
	}
	got, _ := joined.Sums()
	if want, err := whole.Sums(); err != nil || string(got) != string(want) {
		t.Errorf("joined: %s\nwhole:  %s (%v)", got, want, err)
	}
	if other, _ := newSweep(t, "paper", "network.gap_ms=1,2,3,4"); other.AddSums(got) == nil {
		t.Error("the sums of another grid were taken")
	}
}

func TestStoredSumsGiveEveryFigureOfTheResult(t *testing.T) {
	for preset, variations := range map[string][]string{
		"crowded": {"network.policy=fifo,curve", "network.loss=0.1", "network.repeats=0,2", "flow.voice.never_drop=true", "network.queue_limit=4"},
		"salvo":   {"network.policy=fifo,priority,curve", "network.gap_ms=0,400", "saucer.dies_on_hit=false"},
		"impact":  {"weapon.shot.speed=0.25", "weapon.shot.aoe=4", "network.latency_ms=0,990", "network.policy=fifo,curve"},
	} {
		whole, _ := newSweep(t, preset, variations...)
		read, _ := newSweep(t, preset, variations...)
		play(t, whole, 1, 8, 1)
		testkit.Succeed(read.AddSums(testkit.Must(whole.Sums())))
		for i, want := range whole.Result(7).Conditions {
			got := read.Result(7).Conditions[i]
			gains := same(*got.Gain, *want.Gain)
			if got.Gain, want.Gain = nil, nil; !gains || !same(got, want) {
				t.Errorf("%s, condition %d (same gains: %v):\nread:  %+v\nwhole: %+v", preset, i, gains, got, want)
			}
		}
	}
}

func TestSumsWithNoTotalWorthGiveItsMeanAndNoInterval(t *testing.T) {
	whole, _ := newSweep(t, "crowded", "network.gap_ms=0")
	resumed, _ := newSweep(t, "crowded", "network.gap_ms=0")
	play(t, whole, 1, 4, 1)
	totals := regexp.MustCompile(`,"worth":"[^"]*","points_and_worth":"[^"]*"`)
	testkit.Succeed(resumed.AddSums(totals.ReplaceAll(testkit.Must(whole.Sums()), nil)))
	play(t, whole, 5, 9, 1)
	play(t, resumed, 5, 9, 1)
	got, want := resumed.Result(7).Conditions[0], whole.Result(7).Conditions[0]
	for _, pair := range [][2]results.Estimate{{got.Worth, want.Worth}, {got.Both, want.Both}} {
		if !(math.Abs(float64(pair[0].Mean-pair[1].Mean)) < 1e-9) || pair[0].CI95.Defined() {
			t.Errorf("got %+v, want the mean of %+v", pair[0], pair[1])
		}
	}
}

func TestASweepOfEntrantsPlaysTheirOwnPlayers(t *testing.T) {
	config, human := testkit.Must(configs.Load(hunt.DefaultConfig(), "salvo")), ai.DefaultConfig()
	human.Model = ai.Human
	own := headless.Entrant{Name: "own", Policy: game.FIFO, NewPlayer: func(rules *game.Rules) ai.Player { return testkit.Must(ai.New(human, rules))() }}
	sweep := testkit.Must(headless.NewSweepOfEntrants(nil, []hunt.Config{config}, []headless.Entrant{own}))
	play(t, sweep, 1, 20, 1)
	config.Player = human
	want := testkit.Must(headless.Run(t.Context(), config, headless.Options{Games: 20, Seed: 7})).Points
	if got := sweep.Result(7).Conditions[0].Points; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAStoppedSweepHoldsTheFirstGames(t *testing.T) {
	stopped, _ := newSweep(t, "paper", "network.gap_ms=0,99")
	ctx, cancel := context.WithCancel(t.Context())
	err := stopped.Play(ctx, 1, headless.Options{Games: math.MaxInt32 / 4, Seed: 7, Workers: 3}, func() error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) || stopped.Games() == 0 {
		t.Fatalf("%d games and %v, want some games and the cancellation", stopped.Games(), err)
	}
	whole, _ := newSweep(t, "paper", "network.gap_ms=0,99")
	play(t, whole, 1, stopped.Games(), 1)
	if !same(stopped.Result(7), whole.Result(7)) {
		t.Error("the games kept are not the first ones")
	}
}

func TestValuesThatRoundToOneTickAreNamed(t *testing.T) {
	for variations, want := range map[string]string{
		"network.latency_ms=0,10,17,40,66":                      "0 and 10 give a delay of 0 × 33 ms; 17 and 40 give a delay of 1 × 33 ms.",
		"network.latency_ms=0,10 game.tick_ms=5,33":             ": 0 and 10 give a delay of 0 × 33 ms.",
		"network.gap_ms=90,100":                                 "90 and 100 give a volley's commands delays of 2 and 5 × 33 ms",
		"network.gap_ms=0,16 network.latency_ms=10":             "",
		"pipeline.fps=240 pipeline.triple_buffering=false,true": "false and true give a delay",
		"weapon.heavy.speed=4,4.5,5":                            "4 and 4.5 give a flight of 5 × 33 ms",
		"network.latency_ms=0,10 game.tick_ms=5":                "",
		"network.latency_ms=0:990:33 weapon.heavy.aoe=1,1.001":  "",
	} {
		sweep, _ := newSweep(t, "paper", strings.Fields(variations)...)
		if got := strings.Join(sweep.Warnings(), "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: warned %q, want %q", variations, got, want)
		}
	}
}

// BenchmarkSweep includes setting up the grid and working out its figures.
func BenchmarkSweep(b *testing.B) {
	for _, c := range []struct {
		name, preset string
		variations   []string
	}{
		{"impact", "impact", nil},
		{"one weapon's 31 delays", "impact", []string{"weapon.shot.speed=1", "weapon.shot.aoe=4"}},
		{"paper", "paper", []string{"network.latency_ms=0:198:33", "network.gap_ms=33:198:33", "network.policy=fifo,priority"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			const games = 1000
			conditions := 0
			for b.Loop() {
				sweep, _ := newSweep(b, c.preset, c.variations...)
				play(b, sweep, 1, games, 0)
				conditions += len(sweep.Result(7).Conditions)
			}
			b.ReportMetric(float64(conditions)*games/b.Elapsed().Seconds(), "games/s")
		})
	}
}

// BenchmarkRun includes what a policy learns.
func BenchmarkRun(b *testing.B) {
	human := []string{"player.model=human", "network.jitter_ms=20", "network.loss=0.02"}
	for _, c := range []struct {
		name, preset string
		overrides    []string
	}{
		{"paper", "paper", nil},
		{"salvo", "salvo", nil},
		{"paper, human on jitter", "paper", human},
		{"salvo, human on jitter", "salvo", human},
		{"salvo, curve", "salvo", []string{"network.policy=curve"}},
		{"crowded", "crowded", nil},
		{"crowded, priority", "crowded", []string{"network.policy=priority"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			const games = 10_000
			config := testkit.Must(configs.Load(hunt.DefaultConfig(), c.preset, c.overrides...))
			for b.Loop() {
				testkit.Must(headless.Run(b.Context(), config, headless.Options{Games: games}))
			}
			b.ReportMetric(float64(b.N)*games/b.Elapsed().Seconds(), "games/s")
		})
	}
}
