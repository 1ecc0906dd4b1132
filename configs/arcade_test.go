package configs_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"saucerhunt/ai"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/results"
	"saucerhunt/results/exact"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

func arcadePreset(t *testing.T, overrides ...string) hunt.Config {
	t.Helper()
	config, err := configs.Load(hunt.DefaultConfig(), "arcade", overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func mustBeat(t *testing.T, winner results.Estimate, rival string, points results.Estimate) {
	t.Helper()
	t.Logf("%.0f ± %.0f against %s %.0f ± %.0f", winner.Mean, winner.CI95, rival, points.Mean, points.CI95)
	if beats := winner.Mean-winner.CI95 > points.Mean+points.CI95; !beats {
		t.Errorf("that does not beat %s", rival)
	}
}

func TestArcadeRewardsChoosingTheWeapon(t *testing.T) {
	points := func(config hunt.Config) results.Estimate {
		run, err := headless.Run(t.Context(), config, headless.Options{Games: 1000, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		return run.Points
	}
	choosing := points(arcadePreset(t))
	mustBeat(t, choosing, "everything", points(arcadePreset(t, "player.model=ideal")))
	mustBeat(t, choosing, "everything by priority", points(arcadePreset(t, "player.model=ideal", "network.policy=priority")))
	for _, weapon := range arcadePreset(t).Weapons {
		alone := arcadePreset(t)
		alone.Weapons = []weapons.Config{weapon}
		mustBeat(t, choosing, weapon.Name, points(alone))
	}
}

// shaky is a bot that allows for the lag but mistimes each press, by 45 ms as a standard deviation.
type shaky struct {
	rules  *game.Rules
	pick   func(cellsPerTick float64) []weapons.ID
	random *rand.Rand
	saucer int
	errors map[game.Tick]float64 // in ticks, by flight time: weapons of one speed are pressed together
	picked []weapons.ID
}

func (s *shaky) Start(id game.ID) {
	s.random, s.saucer = rand.New(rand.NewPCG(id.Seed, uint64(id.Number))), -1
}

func (s *shaky) Act(view game.View) (presses []weapons.ID) {
	saucer, present := view.Saucer()
	if !present {
		return nil
	}
	speed := weapons.Distance(saucer.Speed).Cells()
	if saucer.Number != s.saucer {
		s.saucer, s.picked = saucer.Number, nil
		s.errors = map[game.Tick]float64{}
		for id := range weapons.ID(4) {
			s.errors[s.rules.FlightTicks(id)] = s.random.NormFloat64() * 45 / 33
		}
	}
	ticksAway := saucer.ShortOfShip.Cells() / speed
	if s.picked == nil && ticksAway < 20 {
		s.picked = s.pick(speed)
	}
	for _, id := range s.picked {
		if ticksAway <= float64(s.rules.FlightTicks(id))+0.5+math.Round(float64(s.rules.Lag())/float64(weapons.BaseTick))+s.errors[s.rules.FlightTicks(id)] {
			presses = append(presses, id)
		}
	}
	return presses
}

const nova, bolt, needle, comet = 0, 1, 2, 3

func rulesOf(t *testing.T, config hunt.Config) *game.Rules {
	rules, err := game.NewRules(config.Config)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func pointsOf(t *testing.T, rules *game.Rules, policy uplink.Policy, bot ai.Player) results.Estimate {
	world := game.NewWorld(rules, policy, game.ID{})
	var sample exact.Sample
	for number := range 500 {
		if err := ai.Play(t.Context(), world, bot, game.ID{Number: number}); err != nil {
			t.Fatal(err)
		}
		sample.Add(int64(world.Record().Points))
	}
	return results.MeanOf(sample).Per(float64(weapons.Point))
}

// spaceBar fires every weapon, as Space does, when its player would fire one.
type spaceBar struct {
	ai.Player
	id game.ID
}

func (s *spaceBar) Start(id game.ID) {
	s.id = id
	s.Player.Start(id)
}

func (s *spaceBar) Act(view game.View) []weapons.ID {
	if len(s.Player.Act(view)) == 0 {
		return nil
	}
	saucer, _ := view.Saucer()
	return ai.Random.Arrange(nil, view.Ready(), s.id, saucer.Number)
}

func TestPriorityIsFeltOnTheTightUplink(t *testing.T) {
	config := arcadePreset(t, "network.gap_ms=231")
	knowledge, err := hunt.Learn(t.Context(), config, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	rules := rulesOf(t, config)
	bot := &spaceBar{Player: &shaky{rules: rules, pick: func(float64) []weapons.ID { return []weapons.ID{comet} }}}
	mustBeat(t, pointsOf(t, rules, uplink.Priority(knowledge.Lines), bot), "FIFO", pointsOf(t, rules, uplink.FIFO(), bot))
}

func TestArcadeRewardsChoosingWithImperfectTiming(t *testing.T) {
	config := arcadePreset(t)
	rules := rulesOf(t, config)
	points := func(pick func(speed float64) []weapons.ID) results.Estimate {
		return pointsOf(t, rules, nil, &shaky{rules: rules, pick: pick})
	}
	choosing := points(func(speed float64) []weapons.ID {
		switch {
		case speed < 0.6:
			return []weapons.ID{comet}
		case speed < 0.7:
			return []weapons.ID{needle}
		case speed < 1.5:
			return []weapons.ID{bolt}
		}
		return []weapons.ID{nova}
	})
	mustBeat(t, choosing, "everything", points(func(float64) []weapons.ID { return []weapons.ID{nova, bolt, needle, comet} }))
	for i, weapon := range config.Weapons {
		mustBeat(t, choosing, weapon.Name, points(func(float64) []weapons.ID { return []weapons.ID{weapons.ID(i)} }))
	}
}

func TestEveryArcadeWeaponCanReachTheFastestSaucer(t *testing.T) {
	config := arcadePreset(t)
	fastest := config.Saucer.MaxCruise * (1 + config.Saucer.Variation) * (1 + config.Arcade.WaveSpeedup*float64(config.Arcade.Waves-1))
	for _, weapon := range config.Weapons {
		ticks := math.Ceil(config.Field.HeightRows/weapon.Speed) + config.Network.LatencyMS/33
		if flown := fastest * ticks; flown > config.Field.ShipXCells {
			t.Errorf("the fastest saucer flies %.1f cells before %s can arrive", flown, weapon.Name)
		}
	}
}
