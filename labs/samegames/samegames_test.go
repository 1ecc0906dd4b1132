package samegames

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/campaign"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
)

// A change of the rules changes games.txt, and with it every stored replay.
func TestTheGamesAreThePinnedOnes(t *testing.T) {
	rough := []string{"network.jitter_ms=30", "network.loss=0.05", "network.burst_loss=0.03", "player.model=human"}
	var got strings.Builder
	play := func(preset string, overrides ...string) {
		config := testkit.Must(configs.Load(hunt.DefaultConfig(), preset, append(overrides, rough...)...))
		run := testkit.Must(headless.Run(t.Context(), config, headless.Options{Games: 100, Seed: 7}))
		fmt.Fprintln(&got, preset, overrides, run.Points.Mean)
		for _, weapon := range run.Weapons {
			fmt.Fprintf(&got, "  %s %+v\n", weapon.Name, weapon.Counts)
		}
	}
	for _, policy := range []string{"fifo", "priority", "strict", "accumulator", "curve", "batch"} {
		play("salvo", "network.policy="+policy)
	}
	play("salvo", "network.policy=tuned", "game.duration_s=6") // short games, for it to learn quickly
	play("crowded", "network.policy=priority", "calibration.model=exponential")
	play("arcade")
	for _, preset := range []string{"salvo", "crowded", "arcade"} {
		play(preset, "network.policy=lookahead", "game.duration_s=30")
	}
	for _, compensation := range game.NoCompensation.Choices() {
		menu := netplay.NewMenu(testkit.Must(netplay.NewRange(testkit.Must(configs.Load(netplay.DefaultRangeConfig(), "range", append(rough, "netplay.compensation="+compensation)...)))))
		for number := range 3 {
			log := testkit.Must(sim.Play(menu, menu.Default(0), game.ID{Seed: 7, Number: number}))
			fmt.Fprintf(&got, "range %s %+v %v\n", compensation, log.Score(), log.RoundTrip())
		}
	}
	for stage := 1; stage <= 12; stage++ {
		config := testkit.Must(configs.Load(campaign.DefaultConfig(), "invasion")).AtStage(stage)
		g := testkit.Must(campaign.New(config.With(campaign.Upgrades()[stage%5].Name)))
		world := g.NewWorld(game.ID{})
		testkit.Succeed(world.Play(game.ID{Seed: 7, Number: stage}, g.NewPlayer()))
		fmt.Fprintln(&got, "invasion", stage, world.View().Points, world.Record().Sends, world.LagCost().ByCause)
	}
	if want := string(testkit.Must(os.ReadFile("testdata/games.txt"))); got.String() != want {
		t.Errorf("got:\n%s", &got)
	}
}
