package replay

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
)

// recorded is a whole arcade round on a tight uplink under priority, played in
// the window by a script that pressed keys. If it stops verifying, a change to
// the rules has broken users' replays.
const recorded = "testdata/arcade-v1.json"

func recordedText(t testing.TB) string {
	data, err := os.ReadFile(recorded)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheRecordedRoundStillVerifies(t *testing.T) {
	r, err := Load(recorded)
	if err != nil {
		t.Fatal(err)
	}
	if err := r.Verify(t.Context()); err != nil || r.Points == 0 || r.Ticks != 2727 {
		t.Errorf("%v points in %d ticks: %v", r.Points.Float(), r.Ticks, err)
	}
	// The stored lines decide the game, and no calibration does.
	for i := range r.Knowledge.Lines {
		r.Knowledge.Lines[i].PerSecond *= -1
	}
	if r.Verify(t.Context()) == nil {
		t.Error("it verifies with its lines turned over")
	}
}

func TestAnyGameSurvivesSavingAndVerifies(t *testing.T) {
	path := filepath.Join(t.TempDir(), "round.json")
	testkit.CheckProperty(t, 150, func(t *rapid.T) {
		config, id := hunt.DefaultConfig(), game.ID{Seed: rapid.Uint64().Draw(t, "seed"), Number: 3}
		config.Config = gametest.DrawConfig(t)
		gametest.DrawLink(t, &config.Config)
		config.Network.Policy = game.PolicyName(rapid.SampledFrom(hunt.PolicyNames()).Draw(t, "policy"))
		rules, err := game.NewRules(config.Config)
		if err != nil {
			t.Fatal(err)
		}
		lines := make([]uplink.Line, len(config.Weapons))
		for i := range lines {
			lines[i].PerSecond = uplink.Impact(rapid.Int64().Draw(t, "slope"))
		}
		knowledge := hunt.Knowledge{Lines: lines, LinkKnowledge: hunt.LinkKnowledge{Tuning: &hunt.Tuning{Limits: []time.Duration{0}}}}
		for flow := range len(config.Weapons) + len(config.Flows) {
			knowledge.Tuning.Order = slices.Insert(knowledge.Tuning.Order, 0, uplink.Flow(flow))
		}
		for i := range lines {
			knowledge.Curves = append(knowledge.Curves, uplink.Line{Base: 1e9, PerSecond: -1e9 * uplink.Impact(1+i)}.Curve())
		}
		policy, err := knowledge.Policy(config)
		if err != nil {
			t.Fatal(err)
		}
		newPlayer, _ := ai.New(config.Player, rules)
		world, player := game.NewWorld(rules, policy, id), newPlayer()
		for range rapid.IntRange(1, int(rules.Ticks())).Draw(t, "ticks played") {
			world.Step()
			for _, weapon := range player.Act(world.View()) {
				world.Fire(weapon)
			}
		}
		want := Of(config, id, knowledge, world)
		if err := want.Save(path); err != nil {
			t.Fatal(err)
		}
		got, err := Load(path)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("loaded %+v, %v; want %+v", got, err, want)
		}
		if err := got.Verify(t.Context()); err != nil {
			t.Fatal(err)
		}
	})
}

func TestEveryTruncationIsCalledOne(t *testing.T) {
	text := strings.TrimSpace(recordedText(t))
	for length := 1; length < len(text); length += 7 {
		if _, err := Parse(text[:length]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("the first %d bytes gave %v", length, err)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for edit, want := range map[[2]string]string{
		{`"ticks": 2727`, `"ticks": 2728`}:        "it has 2728 ticks, and its game has 2727",
		{`"weapon": 1`, `"weapon": 4`}:            "a tick or weapon that the game lacks",
		{`"weapon": 1`, `"weapon": -1`}:           "inputs.weapon cannot be this number",
		{`"lines": [`, `"lines": [{},`}:           "it has 5 lines for 4 weapons",
		{`tick_ms = 33`, `tick_ms = 0`}:           "its config: game.tick_ms: 0 is not allowed",
		{`"format_version": 1`, `"other": 1`}:     "has no format_version",
		{`"points": `, `"points": 1e30, "old": `}: "its points or its game number is out of range",
		{`"seed":`, `"seed"`}:                     "is damaged, or is not JSON",
	} {
		if _, err := Parse(strings.Replace(recordedText(t), edit[0], edit[1], 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", edit[1], err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(recordedText(f))
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text)
		if err == nil {
			err = r.Verify(t.Context())
		}
		if err != nil && strings.Contains(err.Error(), "\n") {
			t.Errorf("the error is not one line: %q", err)
		}
	})
}

// This game, by the human model, crossed a recorded link with jitter, both kinds of loss, repeats and background flows.
func TestARoundOnARealLinkStillVerifiesWithoutItsTrace(t *testing.T) {
	r, err := Load("testdata/links-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := r.Verify(t.Context()); err != nil || r.Points == 0 {
		t.Errorf("%v points: %v", r.Points.Float(), err)
	}
	if r.Config.Network.JitterMS *= 3; r.Verify(t.Context()) == nil {
		t.Error("it verifies with another jitter")
	}
}

func TestARoundThatSpentAnOpportunityOnEachPacketStillVerifies(t *testing.T) {
	r, err := Load("testdata/mahimahi-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "again.json")
	if err := r.Save(path); err != nil {
		t.Fatal(err)
	}
	if r, err = Load(path); err != nil {
		t.Fatal(err)
	}
	if err := r.Verify(t.Context()); err != nil || r.Points == 0 {
		t.Errorf("%v points: %v", r.Points.Float(), err)
	}
	if r.Config.Network.Recording.Samples.OnePacketEach = false; r.Verify(t.Context()) == nil {
		t.Error("it verifies with packets that share opportunities")
	}
}

// This game of format version 1 had no rule that the heavier weapon goes first.
func TestARoundUnderCurveKeepsTheOrderThatItWasPlayedIn(t *testing.T) {
	r, err := Load("testdata/curve-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := r.Verify(t.Context()); err != nil || r.Points == 0 {
		t.Errorf("%v points: %v", r.Points.Float(), err)
	}
	if r.Knowledge.HeavierFirst = true; r.Verify(t.Context()) == nil {
		t.Error("it verifies with the heavier weapon first")
	}
}

// newestFirst is a policy that no config can name.
type newestFirst struct{}

func (newestFirst) Choose(backlog uplink.Backlog) uplink.Choice {
	return uplink.Choice{Index: len(backlog.Waiting) - 1, Drop: len(backlog.Waiting) == 3}
}

func TestAGameUnderTheCallersPolicyVerifiesWithoutIt(t *testing.T) {
	config, id, path := hunt.DefaultConfig(), game.ID{Seed: 4, Number: 2}, filepath.Join(t.TempDir(), "round.json")
	config.Config = gametest.Salvo()
	rules := testkit.Must(game.NewRules(config.Config))
	world := game.NewWorld(rules, newestFirst{}, id)
	testkit.Succeed(ai.Play(t.Context(), world, testkit.Must(ai.New(config.Player, rules))(), id))
	testkit.Succeed(Of(config, id, hunt.Knowledge{}, world).Save(path))
	r := testkit.Must(Load(path))
	if err := r.Verify(t.Context()); err != nil {
		t.Error(err)
	}
	if r.Exits = nil; r.Verify(t.Context()) == nil {
		t.Error("it verifies under the config's policy too")
	}
}
