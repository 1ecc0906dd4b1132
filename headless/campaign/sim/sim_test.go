package sim

import (
	"encoding/json"
	"testing"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/campaign"
	"saucerhunt/internal/testkit"
	"saucerhunt/results"
)

func play(t testing.TB, options headless.Options, variation string, overrides ...string) results.InvasionSweep {
	grid := testkit.Must(configs.LoadGrid(campaign.DefaultConfig(), "invasion", overrides, []string{variation}))
	sweep := testkit.Must(NewSweep(grid.Axes, testkit.Must(grid.Configs())))
	testkit.Succeed(sweep.Play(t.Context(), 1, options, nil))
	return sweep.Result(options.Seed)
}

func TestWorkersChangeNothing(t *testing.T) {
	text := func(workers int) string {
		result := play(t, headless.Options{Games: 12, Seed: 3, Workers: workers}, "network.policy=fifo,curve,lookahead", "invasion.stage=12")
		return string(testkit.Must(json.Marshal(result)))
	}
	if one, three := text(1), text(3); one != three {
		t.Errorf("one worker gives\n%s\nand three\n%s", one, three)
	}
}

func TestTheOrderMattersOnlyWhereCommandsWait(t *testing.T) {
	options := headless.Options{Games: 40, Seed: 3}
	slow := play(t, options, "network.policy=fifo,lookahead", "invasion.stage=4").Conditions
	if gain := slow[1].Gain.Percent; !(gain.Mean-gain.CI95 > 10) || !(slow[0].Uplink.ContendedShare > 0.3) {
		t.Errorf("on the slow line, lookahead gains %+v", gain)
	}
	// A key of [network] replaces the stage's, even with 0.
	open := play(t, options, "network.policy=fifo,strict", "invasion.stage=4", "network.bitrate_kbps=0").Conditions
	if open[1].Gain.GamesDiffering > 10 || open[0].Setting.LatencyMS != 66 || open[0].Setting.Limited {
		t.Errorf("on an open line, got %+v and %+v", open[1].Gain, open[0].Setting)
	}
}

func TestSkillPaysAndNoHabitDoes(t *testing.T) {
	players := play(t, headless.Options{Games: 30, Seed: 3}, "player.model=good,fair,weak,still,unshielded,masher,only-1,only-2,only-3", "invasion.stage=5").Conditions
	good := players[0].Points.Mean
	if !(good > players[1].Points.Mean && players[1].Points.Mean > players[2].Points.Mean) {
		t.Errorf("the skills score %v, %v and %v", good, players[1].Points.Mean, players[2].Points.Mean)
	}
	for _, habit := range players[3:] {
		if !(habit.Points.Mean < 0.7*good) {
			t.Errorf("%s scores %v of %v", habit.Player, habit.Points.Mean, good)
		}
	}
}

func TestEveryWaveCanBePlayedAndTheSeedPicksIt(t *testing.T) {
	config := testkit.Must(configs.Load(campaign.DefaultConfig(), "invasion"))
	differing := 0
	for wave := 1; wave < 200; wave += 3 {
		testkit.Must(campaign.New(config.Wave(20261230, wave, 4)))
		if config.Wave(20261230, wave, 4).Stage() != config.Wave(20261231, wave, 4).Stage() {
			differing++
		}
	}
	if differing < 40 {
		t.Errorf("two days differ in %d waves", differing)
	}
}

func BenchmarkStage(b *testing.B) {
	for _, policy := range []game.PolicyName{game.FIFO, game.Priority, game.Lookahead} {
		b.Run(string(policy), func(b *testing.B) {
			for b.Loop() {
				play(b, headless.Options{Games: 1000, Seed: 1, Workers: 1}, "invasion.stage=11", "network.policy="+string(policy))
			}
		})
	}
}
