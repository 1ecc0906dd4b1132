package game_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/trace"
	"saucerhunt/weapons"
)

// fireAtOnce plays a game in which every weapon fires as soon as a saucer is so many ticks old.
func fireAtOnce(rules *game.Rules, policy uplink.Policy, id game.ID, age game.Tick) *game.World {
	world := game.NewWorld(rules, policy, id)
	for ; !world.Over(); world.Step() {
		saucers := world.Record().Saucers
		for weapon := range rules.Weapons() {
			if world.Tick() == saucers[len(saucers)-1].Appeared+age {
				world.Fire(weapons.ID(weapon))
			}
		}
	}
	return world
}

func TestShotsMeetTheConfiguredJitterAndLoss(t *testing.T) {
	for repeats, wantLost := range []float64{0.3, 0.09, 0.027} {
		config := gametest.Salvo()
		config.Network.GapMS, config.Network.LatencyMS, config.Network.JitterMS, config.Network.Loss, config.Network.Repeats = 0, 200, 30, 0.3, repeats
		rules := mustRules(t, config)
		var crossings []float64
		lost := 0.0
		for number := range 200 {
			for _, shot := range fireAtOnce(rules, nil, game.ID{Number: number}, 0).Record().Shots {
				if arrival, arrives := rules.Arrival(&shot); arrives {
					crossings = append(crossings, float64(arrival-rules.QueuedAt(&shot))/float64(time.Millisecond))
				} else {
					lost++
				}
			}
		}
		mean, deviation := stat.MeanStdDev(crossings, nil)
		if lost /= lost + float64(len(crossings)); math.Abs(lost-wantLost) > 0.1*wantLost {
			t.Errorf("with %d repeats, %v of the shots are lost, want %v", repeats, lost, wantLost)
		}
		// The first of several copies to arrive is early.
		if repeats == 0 && (math.Abs(mean-200) > 0.8 || math.Abs(deviation-30) > 0.6) || repeats > 0 && mean > 195 {
			t.Errorf("with %d repeats, a crossing takes %v ± %v ms", repeats, mean, deviation)
		}
	}
}

func TestACommandMeetsTheSameFateUnderAnyPolicy(t *testing.T) {
	config := gametest.Salvo()
	config.Saucer.DiesOnHit, config.Network.JitterMS, config.Network.Loss = false, 20, 0.3
	rules := mustRules(t, config)
	crossings := func(policy uplink.Policy) (all []time.Duration) {
		for _, shot := range fireAtOnce(rules, policy, game.ID{Seed: 3}, 0).Record().Shots[:60] {
			arrival, arrives := rules.Arrival(&shot)
			if all = append(all, 0); arrives {
				all[len(all)-1] = arrival - rules.QueuedAt(&shot) - shot.Wait
			}
		}
		return all
	}
	fifo, reversed := crossings(nil), crossings(uplink.Strict([]int64{1, 2, 3, 4, 5, 6}))
	if !slices.Equal(fifo, reversed) || !slices.Contains(fifo, 0) {
		t.Errorf("crossings under FIFO: %v\nin reverse: %v", fifo, reversed)
	}
}

func TestTheFirstToArriveTakesTheKill(t *testing.T) {
	config := gametest.Salvo()
	config.Saucer.RadiusCells, config.Network.GapMS, config.Network.JitterMS, config.Network.Repeats = 100, 0, 10, 1
	rules := mustRules(t, config)
	shots, overtakers := fireAtOnce(rules, nil, game.ID{}, 0).Record().Shots, 0
	for volley := range slices.Chunk(shots[:len(shots)-6], 6) {
		hitter := slices.IndexFunc(volley, func(shot game.Shot) bool { return shot.Outcome == game.Hit })
		first, _ := rules.Arrival(&volley[hitter])
		for _, shot := range volley {
			if arrival, _ := rules.Arrival(&shot); arrival < first {
				t.Fatalf("the first to arrive did not hit: %+v", volley)
			}
		}
		overtakers += min(1, hitter)
	}
	if overtakers == 0 {
		t.Error("no command overtook another")
	}
}

func TestEveryShotAndMessageIsAccountedFor(t *testing.T) {
	dropped := 0
	testkit.CheckProperty(t, 500, func(t *rapid.T) {
		config := gametest.DrawConfig(t)
		gametest.DrawLink(t, &config)
		rules := mustRules(t, config)
		world := fireAtOnce(rules, gametest.DrawPolicy(t, len(config.Weapons)+len(config.Flows)), game.ID{Number: 1}, 2)
		queued := 0
		for _, shot := range world.Record().Shots {
			_, arrives := rules.Arrival(&shot)
			if due := arrives && rules.Explodes(&shot) < rules.Ticks(); due != (shot.Outcome.Counts() && shot.Outcome != game.Lost) {
				t.Fatalf("%+v should have exploded: %v", shot, due)
			}
			if shot.Outcome == game.Queued {
				queued++
			}
		}
		if limit := config.Network.QueueLimit; queued != len(world.Waiting()) || limit > 0 && world.Record().MaxDepth > limit {
			t.Fatalf("%d shots are queued, %d wait, and the queue held %d", queued, len(world.Waiting()), world.Record().MaxDepth)
		}
		for i, flow := range world.Record().Flows {
			expected := rules.Time(rules.Ticks()).Seconds() * 1000 / config.Flows[i].IntervalMS
			if flow.Sent+flow.Dropped > flow.Made || len(flow.Ages) > flow.Sent || flow.Worth > uplink.Impact(len(flow.Ages))*link.ImpactsPerPoint ||
				!config.Flows[i].Random && math.Abs(float64(flow.Made)-expected) > 1 {
				t.Fatalf("flow %d: %+v, of about %v", i, flow, expected)
			}
			dropped += flow.Dropped
		}
	})
	if dropped == 0 {
		t.Error("no drawn game dropped a message")
	}
}

func TestAMessageIsWorthWhatItsDelayLeaves(t *testing.T) {
	config := gametest.Paper()
	config.Network.GapMS, config.Network.LatencyMS = 0, 100
	config.Flows = []link.FlowConfig{{Name: "chat", IntervalMS: 50, Random: true, Impact: 2, WorthlessAfterMS: 400}}
	flow := fireAtOnce(mustRules(t, config), nil, game.ID{}, 0).Record().Flows[0]
	if flow.Made < 1650 || flow.Made > 1950 || flow.Worth != uplink.Impact(flow.Made)*link.ImpactsPerPoint*3/2 {
		t.Errorf("got %+v, want about 1,800 messages worth 1.5 each", flow)
	}
}

func TestAVolleySharesOneOpportunity(t *testing.T) {
	recording, err := (&trace.Trace{Kind: trace.Mahimahi, Opportunities: []time.Duration{100 * time.Millisecond}}).Recording()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		gapMS               float64
		commandBytes, lines int
	}{{0, 12, 1}, {0.001, 12, 1}, {0, 724, 3}, {0, 2980, 6}} {
		config := gametest.Salvo()
		config.Network.Trace, config.Network.Recording, config.Network.GapMS, config.Network.CommandBytes = "t", recording, c.gapMS, c.commandBytes
		var waits []time.Duration
		for _, shot := range fireAtOnce(mustRules(t, config), nil, game.ID{}, 0).Record().Shots[:6] {
			waits = append(waits, shot.Wait)
		}
		if len(slices.Compact(slices.Clone(waits))) != c.lines || waits[0] == 0 {
			t.Errorf("%+v: the waits are %v", c, waits)
		}
	}
}
