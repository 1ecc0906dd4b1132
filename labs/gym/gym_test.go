package gym

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
	"saucerhunt/replay"
)

func salvo() hunt.Config {
	config := hunt.DefaultConfig()
	config.Config = gametest.Salvo()
	return config
}

// randomActions returns a step's, most of which are 0 for a player.
func randomActions(b *Batch, random *rand.Rand) []byte {
	if b.role == Policy {
		return []byte{byte(random.IntN(2 * b.kinds()))}
	}
	actions := make([]byte, len(b.config.Weapons))
	for i := range actions {
		if random.IntN(15) == 0 {
			actions[i] = 1
		}
	}
	return actions
}

func TestAnyEpisodeIsInBoundsAndCanBeRestoredAndReplayed(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		config := hunt.DefaultConfig()
		config.Config = gametest.DrawConfig(t)
		config.Game.DurationS = min(config.Game.DurationS, 5)
		config.Player.Model = rapid.SampledFrom([]ai.Model{ai.Ideal, ai.Human, ai.Chooser}).Draw(t, "model")
		if rapid.Bool().Draw(t, "any link") {
			gametest.DrawLink(t, &config.Config)
		}
		role, seed := rapid.SampledFrom([]Role{Player, Policy}).Draw(t, "role"), rapid.Uint64().Draw(t, "seed")
		b, twin := testkit.Must(NewBatch(t.Context(), config, role, 1)), testkit.Must(NewBatch(t.Context(), config, role, 1))
		defer b.Close()
		defer twin.Close()
		testkit.Succeed(b.reset(fmt.Appendf(nil, `[{"seed": %d}]`, seed)))

		random, savedAt := rand.New(rand.NewPCG(seed, 0)), rapid.IntRange(0, 40).Draw(t, "saved at")
		var rewards float64
		for step := 0; !b.envs[0].Ended; step++ {
			if step == savedAt {
				testkit.Succeed(twin.restore(testkit.Must(b.state())))
				checkReplay(t, b)
			}
			actions := randomActions(b, random)
			testkit.Succeed(b.step(actions))
			frame := b.frame.bytes
			rewards += b.frame.rewards[0]
			for i, f := range b.features {
				if x := b.frame.observations[i]; !(x >= f.Low && x <= f.High) {
					t.Fatalf("at step %d, %+v is %v", step, f, x)
				}
			}
			if step >= savedAt {
				if testkit.Succeed(twin.step(actions)); !bytes.Equal(frame, twin.frame.bytes) {
					t.Fatalf("at step %d, the restored game shows %v, and the original %v", step, twin.frame.observations, b.frame.observations)
				}
			}
		}
		if points := b.envs[0].world.Record().Points.Float(); math.Abs(rewards-points) > 1e-6 {
			t.Fatalf("the rewards add up to %v, and the game has %v points", rewards, points)
		}
		checkReplay(t, b)
	})
}

func checkReplay(t *rapid.T, b *Batch) {
	if b.envs[0].world.Tick() == 0 {
		return
	}
	saved := testkit.Must(replay.Parse(string(testkit.Must(b.replay([]byte("0"))))))
	if err := saved.Verify(t.Context()); err != nil || saved.Points != b.envs[0].world.Record().Points {
		t.Fatalf("the replay has %v points: %v", saved.Points, err)
	}
}

func TestAnAgentThatSendsTheOldestScoresAsFIFO(t *testing.T) {
	config := salvo()
	b := testkit.Must(NewBatch(t.Context(), config, Policy, 1))
	defer b.Close()
	testkit.Succeed(b.reset([]byte(`[{"seed": 5, "game": 3}]`)))
	for e := &b.envs[0]; !e.Ended; {
		testkit.Succeed(b.step([]byte{byte(e.episode.(*sending).backlog.Waiting[0].Flow)}))
	}
	id := game.ID{Seed: 5, Number: 3}
	world := game.NewWorld(b.rules, nil, id)
	testkit.Succeed(ai.Play(t.Context(), world, b.newPlayer(), id))
	if got, want := b.envs[0].world.Record().Points, world.Record().Points; got != want || want == 0 {
		t.Errorf("the agent scores %v, and FIFO %v", got, want)
	}
}

func TestABadStateIsRefusedAndChangesNothing(t *testing.T) {
	b := testkit.Must(NewBatch(t.Context(), salvo(), Player, 2))
	testkit.Succeed(b.step(bytes.Repeat([]byte{1}, 12)))
	good := string(testkit.Must(b.state()))
	for _, c := range [][3]string{
		{`"format_version":1`, `"format_version":2`, "version"},
		{`"setup":"`, `"setup":"x`, "another environment or config"},
		{`"games":[`, `"games":[{},`, "has 3 games"},
		{`"step":0`, `"step":7`, "out of order"},
		{`"game":1`, `"game":0`, "out of range"},
		{`{`, `[`, "the state "},
	} {
		err := b.restore([]byte(strings.Replace(good, c[0], c[1], 1)))
		if err == nil || !strings.Contains(err.Error(), c[2]) || string(testkit.Must(b.state())) != good {
			t.Errorf("with %s, got %v", c[1], err)
		}
	}
}

// A state is a stored format, so this one must always open.
func TestAStateOfVersion1Opens(t *testing.T) {
	b := testkit.Must(NewBatch(t.Context(), salvo(), Player, 1))
	const stored = `{"format_version":1,"setup":"9e464aae2275aac4","games":[{"seed":1,"game":1,"steps":90,"ended":false,"moves":[{"step":20,"action":63}]}]}`
	if err := b.restore([]byte(stored)); err != nil || b.envs[0].world.Tick() != 90 || len(b.envs[0].world.Record().Shots) != 6 {
		t.Errorf("got %v, with %+v; this setup is %s", err, b.envs[0].world.Record(), b.digest)
	}
}

func BenchmarkStep(b *testing.B) {
	const envs = 1024
	batch, random := testkit.Must(NewBatch(b.Context(), salvo(), Player, envs)), rand.New(rand.NewPCG(1, 1))
	actions := make([]byte, 6*envs)
	for i := range actions {
		actions[i] = byte(random.IntN(2))
		batch.envs[i/6].reset(game.ID{Number: i})
	}
	for b.Loop() {
		testkit.Succeed(batch.step(actions))
	}
	b.ReportMetric(float64(b.N)*envs/b.Elapsed().Seconds(), "steps/s")
}
