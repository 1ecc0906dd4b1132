package hunt

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/testkit"
	"saucerhunt/results/exact"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// learners returns the config under priority with each model, and under curve.
func learners(config Config) []Config {
	configs := []Config{under(config, game.Curve)}
	for _, model := range Linear.Choices() {
		config.Calibration.Model = Model(model)
		configs = append(configs, under(config, game.Priority))
	}
	return configs
}

// watched passes on a policy's choices, and shows each to a function.
type watched struct {
	uplink.Policy
	see func(uplink.Backlog, uplink.Choice)
}

func (w watched) Choose(backlog uplink.Backlog) uplink.Choice {
	choice := w.Policy.Choose(backlog)
	w.see(backlog, choice)
	return choice
}

func TestTheHeavierTwinGoesFirstOnAnyLink(t *testing.T) {
	met := 0
	testkit.CheckProperty(t, 80, func(t *rapid.T) {
		config := DefaultConfig()
		config.Game.DurationS = rapid.SampledFrom([]float64{2, 15}).Draw(t, "duration")
		config.Saucer.MaxCruise = rapid.SampledFrom([]float64{0.1, 0.3, 0.4, 2}).Draw(t, "cruise")
		config.Calibration.Delays, config.Calibration.Seed = 7, rapid.IntRange(0, 1000).Draw(t, "calibration seed")
		config.Player.Model = rapid.SampledFrom([]ai.Model{ai.Ideal, ai.Human}).Draw(t, "player")
		config.Player.LeadLatency = rapid.Bool().Draw(t, "leads")
		config.Network.LatencyMS, config.Network.GapMS = float64(rapid.IntRange(0, 400).Draw(t, "latency")), rapid.SampledFrom([]float64{0, 1, 33, 99, 2000}).Draw(t, "gap")
		for _, name := range []string{"a", "b", "c", "d"} {
			config.Weapons = append(config.Weapons, weapons.Config{
				Name: name, Damage: rapid.SampledFrom([]float64{0, 1, 1.001, 16}).Draw(t, "damage"),
				Speed: rapid.SampledFrom([]float64{0.25, 4}).Draw(t, "speed"), AoE: rapid.SampledFrom([]float64{4, 40}).Draw(t, "aoe"),
			})
		}
		gametest.DrawLink(t, &config.Config)
		config = rapid.SampledFrom(learners(config)).Draw(t, "policy")

		policy := watched{testkit.Must(testkit.Must(Learn(t.Context(), config, 0, nil)).Policy(config)), func(backlog uplink.Backlog, choice uplink.Choice) {
			chosen := int(backlog.Waiting[choice.Index].Flow)
			for _, ticket := range backlog.Waiting {
				if choice.Drop || max(chosen, int(ticket.Flow)) >= len(config.Weapons) {
					continue
				}
				sent, left := config.Weapons[chosen], config.Weapons[ticket.Flow]
				if sent.Speed != left.Speed || sent.AoE != left.AoE || sent.Damage == left.Damage {
					continue
				}
				if met++; sent.Damage < left.Damage {
					t.Fatalf("%+v goes before %+v", sent, left)
				}
			}
		}}
		rules := testkit.Must(game.NewRules(config.Config))
		for number := range 5 {
			id := game.ID{Number: number}
			if err := ai.Play(t.Context(), game.NewWorld(rules, policy, id), testkit.Must(ai.New(config.Player, rules))(), id); err != nil {
				t.Fatal(err)
			}
		}
	})
	if met == 0 {
		t.Error("no twins ever waited together")
	}
}

// With slow saucers a delay makes next to no difference, so all that calibration finds is noise.
func TestTheCalibrationSeedDoesNotDecideTheOrder(t *testing.T) {
	for name, arsenal := range map[string][]weapons.Config{
		"twins": gametest.Weapons("1:0.25:4", "16:0.25:4"), "near twins": gametest.Weapons("1:0.25:4", "16:0.25:4.2"), "a sure hit": gametest.Weapons("1:0.25:4", "16:0.25:40"),
	} {
		config := configOf(gametest.Paper())
		config.Saucer.MaxCruise, config.Weapons = 0.4, arsenal
		for _, config := range learners(config) {
			for config.Calibration.Seed = range 3 {
				if _, tally := played(t, config, 20); tally.Weapons[1].MeanWait.Value() > 0 {
					t.Errorf("%s, %s, %s, seed %d: the heavy weapon waits", name, config.Network.Policy, config.Calibration.Model, config.Calibration.Seed)
				}
			}
		}
	}
}

func TestOnlyALineThatClearlyRisesHoldsAShotBack(t *testing.T) {
	config := configOf(gametest.Paper())
	config.Saucer.DiesOnHit = false
	places := func(cruise float64, games int) []int {
		config.Saucer.MaxCruise, config.Calibration.Games = cruise, games
		g, _ := played(t, under(config, game.Priority), 1)
		lines := g.Lines(0)
		return []int{lines[0].Place, lines[1].Place}
	}
	if flat, rising, falling := places(0.4, 300), places(0.3, 3000), places(2, 300); !slices.Equal(slices.Concat(flat, rising, falling), []int{1, 1, 1, 2, 2, 1}) {
		t.Errorf("the places are %v for flat lines, %v for rising ones and %v for falling ones", flat, rising, falling)
	}
}

func TestTheNoiseOfASlopeIsItsSpreadOverSeeds(t *testing.T) {
	config := under(configOf(gametest.Paper()), game.Priority)
	config.Saucer.MaxCruise, config.Calibration.Delays = 0.4, 5
	var slopes, noises []float64
	for config.Calibration.Seed = range 100 {
		slope := testkit.Must(newCalibrator(1, nil).fitAll(t.Context(), config))[0].slope
		slopes, noises = append(slopes, slope.value), append(noises, slope.noise()/noiseErrors)
	}
	if ratio := stat.Mean(noises, nil) / stat.StdDev(slopes, nil); math.Abs(ratio-1) > 0.2 {
		t.Errorf("the standard error is %.2f times the spread", ratio)
	}
}

func TestACurveKeepsItsCliffAndLosesItsRipples(t *testing.T) {
	var measured accuracies
	for delay, hits := range []int64{800, 803, 798, 801, 800, 400, 0, 0} {
		var byBlock [blocks]hitCount
		for b := range byBlock {
			// The blocks disagree by about 20 hits, and differently at each delay.
			byBlock[b] = hitCount{shots: 1000, hits: hits + min(hits, 1)*int64((b+1)*(delay+2)%11-5)*6}
		}
		measured.add(float64(delay), byBlock)
	}
	curve := trustedCurve(&measured, false)
	if len(curve) != 3 || curve[1].X != 4 || curve[0].Y != curve[1].Y || curve[2] != (exact.Point{X: 6}) {
		t.Errorf("when saucers survive the curve is %v", curve)
	}
	if curve = trustedCurve(&measured, true); curve[0].Y <= curve[1].Y {
		t.Errorf("when saucers die the curve is %v", curve)
	}
}

func TestCurveSendsAWeaponThatIsBetterInEveryWayFirst(t *testing.T) {
	config := under(configOf(gametest.Paper()), game.Curve)
	config.Network.GapMS, config.Weapons = 0, gametest.Weapons("1:0.25:4", "16:0.25:4.1")
	_, tally := played(t, config, 50)
	if hits := tally.Weapons[0].Total.Count[game.Hit]; hits > 0 {
		t.Errorf("the light weapon takes %d kills", hits)
	}
}
