package hunt

import (
	"math"
	"testing"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/schema"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

func configOf(rules game.Config) Config {
	config := DefaultConfig()
	config.Config = rules
	return config
}

func under(config Config, policy game.PolicyName) Config {
	config.Network.Policy = policy
	return config
}

// played returns a game that has learned, and its tally of so many games.
func played(t *testing.T, config Config, games int) (*Game, *Tally) {
	g := new(Game)
	testkit.Succeed(g.Add(Condition{Config: config}))
	testkit.Succeed(g.Learn(t.Context(), 0, new(runner.Meter)))
	r := runner.New(g, nil)
	testkit.Succeed(r.Play(t.Context(), runner.Plan{First: 1, Last: games}))
	return g, r.Tallies()[0]
}

func TestEveryRowHasItsHelpAndKeepsItsPromise(t *testing.T) {
	config := configOf(gametest.Salvo())
	config.Network.GapMS = 1000 // so that many commands wait until they are worthless
	for _, row := range Policies() {
		if row.Help == "" || PolicyNamed(row.Name).Help != row.Help {
			t.Errorf("%s has no help, or shares its name", row.Name)
		}
		if !row.sendsAll {
			continue
		}
		_, tally := played(t, under(config, row.Name), 5)
		for _, weapon := range tally.Weapons {
			if weapon.Total.Count[game.Lost] > 0 {
				t.Errorf("%s drops commands", row.Name)
			}
		}
	}
}

func TestTheModelsDescribeTheMeasuredCurve(t *testing.T) {
	config := configOf(gametest.Salvo())
	config.Weapons = gametest.Weapons("2:4:4")
	learn := func(model Model) Knowledge {
		config.Calibration.Model = model
		knowledge, err := Learn(t.Context(), config, 0, nil)
		if err != nil {
			t.Fatal(err)
		}
		return knowledge
	}
	inPoints := func(impact uplink.Impact) float64 { return float64(impact) / float64(link.ImpactsPerPoint) }
	curve := learn(Linear).Curves[0]
	if at165, end := inPoints(curve.At(numeric.FromMillis(165))), curve[len(curve)-1]; math.Abs(at165-2*0.667) > 0.03 || end.Impact != 0 {
		t.Errorf("the curve gives %v at 165 ms, and ends on %v", at165, end)
	}
	line := learn(TwoPoint).Lines[0]
	measured := curveOf(testkit.Must(newCalibrator(1, nil).measure(t.Context(), measurementOf(config, config.Weapons[0]))).points, 2000)
	if line.Base != measured.At(0) || math.Abs(inPoints(line.Base+line.PerSecond*495/1000-measured.At(numeric.FromMillis(495)))) > 1e-5 {
		t.Errorf("the two-point line %v misses the measurements", line)
	}
	exponential := learn(Exponential).Exponentials[0]
	ratio := func(fromMS float64) float64 {
		return inPoints(exponential.At(numeric.FromMillis(fromMS+330))) / inPoints(exponential.At(numeric.FromMillis(fromMS)))
	}
	if math.Abs(ratio(0)-ratio(660)) > 1e-3 || math.Abs(inPoints(exponential.At(numeric.FromMillis(330))-curve.At(numeric.FromMillis(330)))) > 0.1 {
		t.Errorf("the exponential keeps %v and then %v of itself in 330 ms", ratio(0), ratio(660))
	}
}

func BenchmarkLearn(b *testing.B) {
	many := configOf(gametest.Salvo())
	for i := range 10 {
		many.Weapons = append(many.Weapons, weapons.Config{Name: string(rune('a' + i)), Damage: float64(1 + i), Speed: 4, AoE: float64(9 - i)})
	}
	for name, config := range map[string]Config{"salvo": configOf(gametest.Salvo()), "16 weapons": many} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Learn(b.Context(), under(config, game.Tuned), 0, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// Checks skip the keys that have their defaults.
func TestTheDefaultsAreInRange(t *testing.T) {
	if err := schema.Check("", DefaultConfig()); err != nil {
		t.Error(err)
	}
}

func TestDamagedKnowledgeIsRefused(t *testing.T) {
	config := under(configOf(gametest.Paper()), game.Tuned)
	for _, tuning := range []*Tuning{nil, {Follows: "nonsense"}, {Follows: game.Tuned}, {Follows: game.Curve}, {Order: []uplink.Flow{99, -4}}, {Order: []uplink.Flow{0, 0}}} {
		if _, err := (Knowledge{LinkKnowledge: LinkKnowledge{Tuning: tuning}}).Policy(config); err == nil {
			t.Errorf("%+v made a policy", tuning)
		}
	}
}

func TestEveryPolicyNameMakesAPolicyAndNoOtherDoes(t *testing.T) {
	config := configOf(gametest.Paper())
	knowledge, err := Learn(t.Context(), config, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	knowledge.Tuning = &Tuning{Follows: game.Strict}
	for _, name := range append(PolicyNames(), "lifo") {
		if _, err := knowledge.Policy(under(config, game.PolicyName(name))); (err != nil) != (name == "lifo") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
