package headless

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/results"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

func under(config hunt.Config, policy game.PolicyName) hunt.Config {
	config.Network.Policy = policy
	return config
}

func TestTunedBeatsPriorityOnSalvoByATenth(t *testing.T) {
	if testing.Short() {
		t.Skip("learns")
	}
	config, options := configOf(gametest.Salvo()), Options{Games: 10_000, Seed: 12345}
	tuned, priority := mustRun(t, under(config, game.Tuned), options), mustRun(t, under(config, game.Priority), options)
	if least := tuned.Points.Mean - tuned.Points.CI95; least < 1.1*(priority.Points.Mean+priority.Points.CI95) {
		t.Errorf("tuned scores %v and priority %v", tuned.Points, priority.Points)
	}
}

func TestTunedLearnsTheSameOnAnyCores(t *testing.T) {
	config := under(configOf(gametest.Salvo()), game.Tuned)
	config.Game.DurationS = 6
	one, three := mustRun(t, config, Options{Games: 100, Workers: 1}), mustRun(t, config, Options{Games: 100, Workers: 3})
	if len(one.Tuning.Order) == 0 || asJSON(t, one) != asJSON(t, three) {
		t.Errorf("three workers learn %+v, and one %+v", three.Tuning, one.Tuning)
	}
}

func TestOnePacketForAllIsAsGoodAsNoGap(t *testing.T) {
	config, options := configOf(gametest.Salvo()), Options{Games: 2000}
	config.Saucer.DiesOnHit = false
	batch := mustRun(t, under(config, game.Batch), options).Points
	config.Network.CommandsPerPacket = 6
	packed := mustRun(t, config, options).Points
	if batch != packed || math.Abs(float64(batch.Mean)-306.8) > 2*float64(batch.CI95) {
		t.Errorf("batch scores %v and six a packet %v, want 306.8", batch, packed)
	}
	// Within the packet, the heaviest goes first and takes the kill.
	if got := mustRun(t, under(configOf(gametest.Salvo()), game.Batch), options).Points; math.Abs(float64(got.Mean)-223.7) > 2*float64(got.CI95) {
		t.Errorf("when hits destroy, batch scores %v, want 223.7", got)
	}
}

func TestStrictFollowsRanksAndElseDamage(t *testing.T) {
	config := under(configOf(gametest.Paper()), game.Strict)
	for _, c := range []struct {
		rank  float64
		first int
	}{{0, 1}, {17, 0}} {
		config.Weapons[0].Rank = c.rank
		if run := mustRun(t, config, Options{Games: 20}); run.Weapons[c.first].WaitMS.Max != 0 || run.Weapons[1-c.first].WaitMS.Mean != 99 {
			t.Errorf("with rank %v the waits are %v and %v", c.rank, run.Weapons[0].WaitMS, run.Weapons[1].WaitMS)
		}
	}
}

func TestCurveDropsWhatCanDoNoGood(t *testing.T) {
	config := configOf(gametest.Salvo())
	config.Network.GapMS = 30_000
	for policy, drops := range map[game.PolicyName]bool{game.Curve: true, game.Priority: false} {
		if lost := mustRun(t, under(config, policy), Options{Games: 20}).Weapons[0].Lost; lost > 0 != drops {
			t.Errorf("%s drops %d commands", policy, lost)
		}
	}
}

func TestAStarvedFlowShows(t *testing.T) {
	config := under(configOf(gametest.Paper()), game.Strict)
	config.Flows = []link.FlowConfig{{Name: "hog", IntervalMS: 99, Rank: 0.5, WorthlessAfterMS: 1}, {Name: "voice", IntervalMS: 1000, Impact: 1, WorthlessAfterMS: 1000}}
	voice := func() results.Flow { return mustRun(t, config, Options{Games: 10}).Flows[1] }
	if got := voice(); got.Unsent < got.Messages-10 || got.Messages < 890 {
		t.Errorf("under strict: %+v", got)
	}
	config.Network.LongestWaitMS = 200
	if got := voice(); got.Unsent > got.Messages/4 || got.Arrived+got.Dropped+got.Lost+got.Unsent != got.Messages {
		t.Errorf("with a longest wait: %+v", got)
	}
}

type lastFirst struct{}

func (lastFirst) Choose(backlog uplink.Backlog) uplink.Choice {
	return uplink.Choice{Index: len(backlog.Waiting) - 1}
}

type pacifist struct{}

func (pacifist) Start(game.ID)              {}
func (pacifist) Act(game.View) []weapons.ID { return nil }

func TestEntrantsBringTheirOwnPolicyOrPlayer(t *testing.T) {
	config := configOf(gametest.Paper())
	config.Player.SameTickOrder = ai.Listed
	comparison, err := CompareEntrants(t.Context(), config, []Entrant{
		{Policy: game.Strict},
		{Name: "last first", NewPolicy: func(*game.Rules) uplink.Policy { return lastFirst{} }},
		{Name: "pacifist", NewPlayer: func(*game.Rules) ai.Player { return pacifist{} }},
	}, Options{Games: 30})
	if err != nil {
		t.Fatal(err)
	}
	runs := comparison.Runs
	if runs[1].Policy != "last first" || runs[1].Points != runs[0].Points || runs[2].Points.Mean != 0 || len(comparison.Pairs) != 3 {
		t.Errorf("%s scores %v, strict %v and the pacifist %v", runs[1].Policy, runs[1].Points, runs[0].Points, runs[2].Points)
	}
	if d := comparison.Differences[1]; !d.OtherPlayer || d.PHolm != 3*d.P {
		t.Errorf("the pacifist's difference is %+v", d)
	}
}

func TestHolm(t *testing.T) {
	pairs := make([]results.Pair, 5)
	for i, p := range []results.Number{0.04, 0.01, results.Undefined(), 0.011, 0.9} {
		pairs[i].P = p
	}
	results.Holm(pairs)
	near := func(pair results.Pair, want float64) bool {
		return math.Abs(float64(pair.PHolm)-want) < 1e-12 || math.IsNaN(want) && !pair.PHolm.Defined()
	}
	if !slices.EqualFunc(pairs, []float64{0.12, 0.05, math.NaN(), 0.05, 1}, near) {
		t.Errorf("got %+v", pairs)
	}
}

type choosing int

func (c choosing) Choose(uplink.Backlog) uplink.Choice { return uplink.Choice{Index: int(c)} }

type firing weapons.ID

func (firing) Start(game.ID)                {}
func (f firing) Act(game.View) []weapons.ID { return []weapons.ID{weapons.ID(f)} }

func TestAnEntrantsFaultIsAnErrorThatNamesIt(t *testing.T) {
	policy := func(p uplink.Policy) Entrant { return Entrant{NewPolicy: func(*game.Rules) uplink.Policy { return p }} }
	player := func(p ai.Player) Entrant { return Entrant{NewPlayer: func(*game.Rules) ai.Player { return p }} }
	for want, entrant := range map[string]Entrant{
		"chose index 2":          policy(choosing(2)),
		"chose index -1":         policy(uplink.Expiring(choosing(-1), nil)),
		"chose index 9":          policy(uplink.LongestWait(uplink.Expiring(choosing(9), nil), time.Hour)),
		"NewPolicy returned nil": policy(nil),
		"fired weapon 200":       player(firing(200)),
		"fired weapon 2 ":        player(firing(2)),
		"NewPlayer returned nil": player(nil),
		"network.policy":         {Policy: "lifo"},
	} {
		entrant.Name = "mine"
		_, err := CompareEntrants(t.Context(), configOf(gametest.Paper()), []Entrant{{Policy: game.FIFO}, entrant}, Options{Games: 50})
		if err == nil || !strings.Contains(err.Error(), `entrant "mine"`) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
