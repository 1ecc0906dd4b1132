package headless

import (
	"math"
	"testing"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/results"
	"saucerhunt/uplink/link"
)

func configOf(rules game.Config) hunt.Config {
	config := DefaultConfig()
	config.Config = rules
	return config
}

func mustRun(t *testing.T, config hunt.Config, options Options) results.Run {
	t.Helper()
	run, err := Run(t.Context(), config, options)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// A reference is what an independent tick-by-tick program, in floating point
// and with another random generator, gave over 40,000 games.
type reference struct {
	points, sd float64 // of one game
	accuracy   []float64
}

func TestReferenceResults(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 400,000 games")
	}
	alone := func(spec string) game.Config {
		config := game.DefaultConfig()
		config.Weapons = gametest.Weapons(spec)
		return config
	}
	paper, salvo := gametest.Paper(), gametest.Salvo()
	for _, row := range []struct {
		name           string
		rules          game.Config
		latency, gap   float64
		dies           bool
		order          ai.Order
		fifo, priority reference
	}{
		{"fast", alone("1:4:4"), 0, 0, true, ai.Random, reference{35.2, 4.9, []float64{0.999}}, reference{}},
		{"fast and late", alone("1:4:4"), 165, 0, true, ai.Random, reference{20.4, 3.2, []float64{0.667}}, reference{}},
		{"slow and late", alone("1:0.5:7"), 495, 0, true, ai.Random, reference{9.0, 2.1, []float64{0.338}}, reference{}},
		{"paper", paper, 66, 99, true, ai.Random, reference{43.3, 23, []float64{0.101, 0.102}}, reference{77.9, 29, []float64{0.009, 0.194}}},
		{"paper, no gap", paper, 66, 0, true, ai.Random, reference{40.9, 23, nil}, reference{76.8, 29, nil}},
		{"paper, survive", paper, 66, 99, false, ai.Random, reference{63.7, 22, []float64{0.192, 0.192}}, reference{64.2, 23, []float64{0.190, 0.193}}},
		{"paper, listed", paper, 66, 99, true, ai.Listed, reference{8.5, 7.7, nil}, reference{77.9, 29, nil}},
		{"paper, reversed", paper, 66, 99, true, ai.Reversed, reference{77.9, 29, nil}, reference{77.9, 29, nil}},
		{"salvo", salvo, 66, 99, true, ai.Random, reference{88.2, 17, nil}, reference{172.6, 27, nil}},
		{"salvo, no gap", salvo, 66, 0, true, ai.Random, reference{95.7, 17, nil}, reference{223.7, 29, nil}},
		{"salvo, survive", salvo, 66, 99, false, ai.Random, reference{129.3, 19, nil}, reference{194.5, 33, nil}},
		{"salvo, survive, no gap", salvo, 66, 0, false, ai.Random, reference{306.8, 57, nil}, reference{306.8, 57, nil}},
	} {
		for policy, want := range map[game.PolicyName]reference{game.FIFO: row.fifo, game.Priority: row.priority} {
			if want.points == 0 {
				continue
			}
			t.Run(row.name+", "+string(policy), func(t *testing.T) {
				config := configOf(row.rules)
				config.Network = game.NetworkConfig{Config: link.Config{LatencyMS: row.latency, GapMS: row.gap}, Policy: policy}
				config.Saucer.DiesOnHit, config.Player.SameTickOrder = row.dies, row.order
				checkAgainst(t, mustRun(t, config, Options{Games: 20_000, Seed: 1}), want)
			})
		}
	}
}

// checkAgainst allows 3.5 standard errors of the two samples, and the reference's rounding.
func checkAgainst(t *testing.T, run results.Run, want reference) {
	games := float64(run.Games)
	near := func(what string, got results.Estimate, want, rounding float64) {
		standardError := float64(got.CI95) / 1.96 * math.Sqrt(1+games/40_000)
		if within := math.Abs(float64(got.Mean)-want) <= 3.5*standardError+rounding; !within {
			t.Errorf("%s: %v, want %v", what, got, want)
		}
	}
	near("points", run.Points, want.points, 0.05)
	for i, accuracy := range want.accuracy {
		near("accuracy", run.Weapons[i].Accuracy, accuracy, 0.0005)
	}
	if sd := float64(run.Points.CI95) / 1.96 * math.Sqrt(games); math.Abs(sd/want.sd-1) > 0.05 {
		t.Errorf("standard deviation %.2f, want %v", sd, want.sd)
	}
}
