package ai_test

import (
	"testing"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/uplink"
)

func BenchmarkGame(b *testing.B) {
	b.Run("paper", func(b *testing.B) { benchmarkBothWays(b, gametest.Paper()) })
	b.Run("salvo", func(b *testing.B) { benchmarkBothWays(b, gametest.Salvo()) })
}

func benchmarkBothWays(b *testing.B, config game.Config) {
	rules, err := game.NewRules(config)
	if err != nil {
		b.Fatal(err)
	}
	world := game.NewBatchWorld()
	world.Switch(rules, uplink.FIFO())
	_, player := setUp(b, config, ai.DefaultConfig(), uplink.FIFO())
	b.Run("skipping", func(b *testing.B) { benchmarkGames(b, world, player) })
	b.Run("stepping", func(b *testing.B) { benchmarkGames(b, world, stepped{player}) })
}

func benchmarkGames(b *testing.B, world *game.World, player ai.Player) {
	b.ReportAllocs()
	ctx := b.Context()
	for number := 1; b.Loop(); number++ {
		if err := ai.Play(ctx, world, player, game.ID{Seed: 1, Number: number}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
}
