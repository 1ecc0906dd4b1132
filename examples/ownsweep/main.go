// Ownsweep sweeps a policy of its own over gaps and latencies, and saves the plots and a replay in runs/ownsweep.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"saucerhunt/ai"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/replay"
	"saucerhunt/results/report"
	"saucerhunt/uplink"
)

// heaviestLive drops the shots at saucers that have gone, and sends the heaviest of the others.
type heaviestLive struct{}

func (heaviestLive) Choose(backlog uplink.Backlog) uplink.Choice {
	seen, _ := backlog.Observation.(*game.Situation)
	best := 0
	for i, command := range backlog.Waiting {
		if !seen.InSight || command.Target != seen.Sighting.Number {
			return uplink.Choice{Index: i, Drop: true}
		}
		if command.Worth > backlog.Waiting[best].Worth {
			best = i
		}
	}
	return uplink.Choice{Index: best}
}

func main() {
	const folder = "runs/ownsweep"
	if err := run(context.Background(), folder); err != nil {
		log.Fatal(err)
	}
	fmt.Println("Saved report.html and replay.json in", folder)
}

func run(ctx context.Context, folder string) error {
	grid, err := configs.LoadGrid(headless.DefaultConfig(), "salvo", nil, []string{"network.gap_ms=33,99,198", "network.latency_ms=0,66"})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	if err := sweep(ctx, grid, folder); err != nil {
		return err
	}
	return record(ctx, grid.Base, filepath.Join(folder, "replay.json"))
}

func sweep(ctx context.Context, grid configs.Grid[hunt.Config], folder string) error {
	conditions, err := grid.Configs()
	if err != nil {
		return err
	}
	s, err := headless.NewSweepOfEntrants(grid.Axes, conditions, []headless.Entrant{
		{Policy: game.FIFO},
		{Name: "mine", NewPolicy: func(*game.Rules) uplink.Policy { return heaviestLive{} }},
	})
	if err != nil {
		return err
	}
	options := headless.Options{Games: 200, Seed: 1}
	if err := s.Play(ctx, 1, options, nil); err != nil {
		return err
	}
	return report.OfSweep(s.Result(options.Seed)).Save(folder, "Made by ownsweep.")
}

// record plays one game. Its replay holds the policy's choices, so 'saucerhunt replay' can show it.
func record(ctx context.Context, config hunt.Config, path string) error {
	rules, err := game.NewRules(config.Config)
	if err != nil {
		return err
	}
	newPlayer, err := ai.New(config.Player, rules)
	if err != nil {
		return err
	}
	id := game.ID{Seed: 1, Number: 1}
	world := game.NewWorld(rules, heaviestLive{}, id)
	if err := ai.Play(ctx, world, newPlayer(), id); err != nil {
		return err
	}
	return replay.Of(config, id, hunt.Knowledge{}, world).Save(path)
}
