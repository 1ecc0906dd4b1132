package ai_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// stepped hides a player's Alarm method, so that it acts on every tick.
type stepped struct{ ai.Player }

func setUp(t rapid.TB, config game.Config, player ai.Config, policy uplink.Policy) (*game.World, ai.Player) {
	t.Helper()
	rules, err := game.NewRules(config)
	if err != nil {
		t.Fatal(err)
	}
	newPlayer, err := ai.New(player, rules)
	if err != nil {
		t.Fatal(err)
	}
	return game.NewWorld(rules, policy, game.ID{}), newPlayer()
}

func play(t rapid.TB, world *game.World, player ai.Player, id game.ID) game.Record {
	t.Helper()
	if err := ai.Play(context.Background(), world, player, id); err != nil {
		t.Fatal(err)
	}
	record := *world.Record()
	record.Shots = append([]game.Shot{}, record.Shots...)
	record.Saucers, record.Flows = slices.Clone(record.Saucers), append([]link.FlowRecord{}, record.Flows...)
	return record
}

func TestSkippingEqualsSteppingShotForShot(t *testing.T) {
	shots := 0
	testkit.CheckProperty(t, 3000, func(t *rapid.T) {
		config := gametest.DrawConfig(t)
		gametest.DrawLink(t, &config)
		policy := gametest.DrawPolicy(t, len(config.Weapons)+len(config.Flows))
		world, player := setUp(t, config, ai.Config{
			Model:       rapid.SampledFrom([]ai.Model{ai.Ideal, ai.Chooser, ai.Human}).Draw(t, "model"),
			LeadLatency: rapid.Bool().Draw(t, "leads"), ReactionMS: rapid.SampledFrom([]float64{231, 0, 3000}).Draw(t, "reaction"),
			SpeedError: rapid.SampledFrom([]float64{0.07, 0.5}).Draw(t, "speed error"), TimingErrorMS: rapid.SampledFrom([]float64{35, 0, 900}).Draw(t, "timing"),
			SameTickOrder:  rapid.SampledFrom([]ai.Order{ai.Random, ai.Listed, ai.Reversed}).Draw(t, "order"),
			ExtraLeadTicks: rapid.SampledFrom([]float64{0.5, 0, 2.3}).Draw(t, "lead"),
		}, policy)
		// Only a world that keeps no log lets a volley skip the queue.
		batch := game.NewBatchWorld()
		batch.Switch(testkit.Must(game.NewRules(config)), policy)
		id := game.ID{Seed: rapid.Uint64().Draw(t, "seed"), Number: rapid.IntRange(1, 1e9).Draw(t, "game")}
		stepping := play(t, world, stepped{player}, id)
		for _, skipping := range []game.Record{play(t, world, player, id), play(t, batch, player, id)} {
			if !reflect.DeepEqual(skipping, stepping) {
				t.Fatalf("skipping: %+v\nstepping: %+v", skipping, stepping)
			}
		}
		shots += len(stepping.Shots)
	})
	if shots == 0 {
		t.Error("no drawn game had a shot")
	}
}

func TestTheLimitsOfAConfigDoNotOverflow(t *testing.T) {
	for _, tickMS := range []float64{1, 1000} {
		config := game.DefaultConfig()
		config.Game = game.ClockConfig{DurationS: 3600, TickMS: tickMS}
		config.Field = game.FieldConfig{WidthCells: 10_000, ShipXCells: 5000, HeightRows: 1000}
		config.Saucer.MaxLegTicks, config.Saucer.Variation = 100_000, 1
		config.Weapons = gametest.Weapons("1:0.001:10000", "100000:1000:10000")
		playAt := func(cruise, latencyMS float64) game.Record {
			config.Saucer.MinCruise, config.Saucer.MaxCruise, config.Network.LatencyMS = cruise, cruise, latencyMS
			world, player := setUp(t, config, ai.Config{Model: ai.Ideal, SameTickOrder: ai.Listed, ExtraLeadTicks: 1000}, nil)
			return play(t, world, player, game.ID{})
		}
		if crawling := playAt(0.001, 0); len(crawling.Shots) != 0 {
			t.Errorf("tick %v: fired at a saucer that is days away: %+v", tickMS, crawling.Shots)
		}
		if late := playAt(100, 1e9); late.Points != 0 || late.Sends == 0 {
			t.Errorf("tick %v: %v points from %d sends that cannot arrive", tickMS, late.Points, late.Sends)
		}
		// The slow bullet is fired at once and flies for nine hours. The fast one covers the whole field.
		racing, hits := playAt(100, 0), 0
		for _, shot := range racing.Shots {
			if want := []game.Outcome{game.Sent, game.Hit}[shot.Weapon]; shot.Outcome != want && shot != racing.Shots[len(racing.Shots)-1] {
				t.Fatalf("tick %v: %+v, want outcome %d", tickMS, shot, want)
			}
			if shot.Outcome == game.Hit {
				hits++
			}
		}
		if racing.Shots[0].Fired != 0 || hits == 0 || racing.Points.Float() != 100_000*float64(hits) {
			t.Errorf("tick %v: %v points from %d hits, first shot %+v", tickMS, racing.Points.Float(), hits, racing.Shots[0])
		}
	}
}

func TestIdealFiresOnTheFirstTickItsLeadAllows(t *testing.T) {
	config := game.DefaultConfig()
	config.Saucer.MinCruise, config.Saucer.MaxCruise, config.Saucer.Variation = 1, 1, 0
	config.Saucer.DiesOnHit = false
	config.Weapons = gametest.Weapons("1:0.25:0", "1:1:0", "1:4:0")
	world, player := setUp(t, config, ai.DefaultConfig(), nil)
	// With d = 40 − tick, T + 0.5 ≥ d holds at once for T = 80, from 20 for T = 20, and from 35 for T = 5.
	for i, want := range []game.Tick{0, 20, 35} {
		if shot := play(t, world, player, game.ID{}).Shots[i]; shot.Weapon != weapons.ID(i) || shot.Fired != want {
			t.Errorf("shot %d: %+v, want it fired on tick %d", i, shot, want)
		}
	}
}

func TestSameTickOrder(t *testing.T) {
	config := game.DefaultConfig()
	config.Weapons = gametest.Weapons("1:4:0", "1:4:0", "1:4:0")
	ordersUnder := func(order ai.Order) (counts map[[3]weapons.ID]float64, total float64) {
		world, player := setUp(t, config, ai.Config{Model: ai.Ideal, SameTickOrder: order}, nil)
		counts = map[[3]weapons.ID]float64{}
		for number := range 500 {
			for volley := range slices.Chunk(play(t, world, player, game.ID{Number: number}).Shots, 3) {
				counts[[3]weapons.ID{volley[0].Weapon, volley[1].Weapon, volley[2].Weapon}]++
				total++
			}
		}
		return counts, total
	}
	for order, want := range map[ai.Order][3]weapons.ID{ai.Listed: {0, 1, 2}, ai.Reversed: {2, 1, 0}} {
		if counts, total := ordersUnder(order); counts[want] != total {
			t.Errorf("%s: %v, want only %v", order, counts, want)
		}
	}
	counts, total := ordersUnder(ai.Random)
	chiSquared := 0.0
	for _, n := range counts {
		chiSquared += (n - total/6) * (n - total/6) / (total / 6)
	}
	if len(counts) != 6 || (distuv.ChiSquared{K: 5}).Survival(chiSquared) < 0.001 {
		t.Errorf("random orders are not equally likely: %v", counts)
	}
}

func TestPlayStopsWithItsContext(t *testing.T) {
	world, player := setUp(t, gametest.Paper(), ai.DefaultConfig(), nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := ai.Play(ctx, world, player, game.ID{}); !errors.Is(err, context.Canceled) || world.Over() {
		t.Errorf("error %v, over %v; want a cancelled, unfinished game", err, world.Over())
	}
}
