package main

import (
	"bytes"
	"fmt"
	"math"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"saucerhunt/configs"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/messages"
	"saucerhunt/headless/runner"
	"saucerhunt/uplink"
)

// policies has the baseline, the best ordering and the winner.
func policies() []string { return []string{"fifo", "lookahead", "batch"} }

// exported returns shooter under a policy, its uplink as a file gives it back, and the worth of the simulator's first game.
func exported(t testing.TB, policy string) (config messages.Config, options uplink.Options, simulated float64) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	config, err := configs.Load(messages.DefaultConfig(), "shooter", "network.policy="+policy)
	check(err)
	var g hunt.Game
	var file bytes.Buffer
	check(g.Add(hunt.Condition{Config: config.Hunt()}))
	check(g.Learn(t.Context(), 0, new(runner.Meter)))
	check(uplink.Save(&file, g.Uplink(0)))
	options, err = uplink.Load(&file)
	check(err)
	run, err := headless.Run(t.Context(), config.Hunt(), headless.Options{Games: 1, Seed: 1})
	check(err)
	return config, options, float64(run.Worth.Mean)
}

func checkWorth(t testing.TB, worth []float64, err error, simulated float64) float64 {
	ratio := sum(worth) / simulated
	if err != nil || !(math.Abs(ratio-1) < 0.05) {
		t.Errorf("the server measures %.1f (%v), and the simulator %.1f", sum(worth), err, simulated)
	}
	return ratio
}

func TestTheServerMeasuresWhatTheSimulatorDoesOnVirtualTime(t *testing.T) {
	for _, policy := range policies() {
		config, options, simulated := exported(t, policy)
		for _, fps := range []time.Duration{30, 60} {
			t.Run(fmt.Sprint(policy, " at ", int(fps)), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					client, server := net.Pipe()
					worth, err := play(client, server, options, config, time.Second/fps)
					t.Logf("%.3f of the simulator's worth", checkWorth(t, worth, err, simulated))
				})
			})
		}
	}
}

// BenchmarkLoopback plays a game of 90 seconds under each policy, in real time.
func BenchmarkLoopback(b *testing.B) {
	for _, policy := range policies() {
		config, options, simulated := exported(b, policy)
		b.Run(policy, func(b *testing.B) {
			for b.Loop() {
				worth, err := playOnLoopback(options, config)
				b.ReportMetric(checkWorth(b, worth, err, simulated), "measured/simulated")
			}
		})
	}
}
