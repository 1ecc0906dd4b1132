package invasion

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/game"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

const (
	dart, flak, lance weapons.ID = 0, 1, 2
	cell, point                  = weapons.Cell, weapons.Point
	middle                       = Width / 2
)

// staged returns a world of ten seconds with only those saucers, which stand still.
func staged(stage Stage, policy uplink.Policy, saucers ...Saucer) *World {
	config := DefaultConfig()
	stage.Name, stage.Scouts, stage.DurationS = "test", 1, 10
	config.Stages = []Stage{stage}
	w := NewWorld(testkit.Must(NewRules(config)), policy, game.ID{Seed: 1, Number: 1})
	w.record.Saucers = saucers
	w.moveSaucers()
	return w
}

func hovering(kind Kind, x weapons.Distance, row int) Saucer {
	return Saucer{Kind: kind, Row: row, Leaves: 1000, FullHull: kind.Build().Hull, Hull: kind.Build().Hull, start: x}
}

// bomber drops one bomb on the first city, on tick 10.
func bomber() Saucer {
	s := hovering(Bomber, CityX(0), 20)
	s.nextBomb, s.Leaves = 10, 20
	return s
}

func (w *World) waitUntil(tick game.Tick) {
	for w.view.Now < tick && !w.over {
		w.Step(Input{Aim: w.view.Ghost})
	}
}

func (w *World) fire(ids ...weapons.ID) {
	in := Input{Aim: w.view.Ghost}
	for _, id := range ids {
		in.Fire |= weapons.Only(id)
	}
	w.Step(in)
}

func TestWhatAShotScores(t *testing.T) {
	swarm := []Saucer{hovering(Drone, middle, 20), hovering(Drone, middle+3*cell, 21), hovering(Drone, middle-3*cell, 22), hovering(Drone, middle+9*cell, 20)}
	for name, c := range map[string]struct {
		weapon  weapons.ID
		saucers []Saucer
		want    weapons.Points
	}{
		"a scout":                    {dart, []Saucer{hovering(Scout, middle+2*cell, 20)}, 30},
		"a near miss":                {dart, []Saucer{hovering(Scout, middle+22*cell/10, 20)}, 0},
		"the lower of two":           {dart, []Saucer{hovering(Scout, middle, 20), hovering(Drone, middle, 17)}, 6},
		"a chain of three":           {flak, swarm, 6 + 12 + 18},
		"armour":                     {dart, []Saucer{hovering(Carrier, middle, 20)}, 0},
		"half of a carrier, in step": {lance, []Saucer{hovering(Carrier, middle, 20)}, 50},
	} {
		w := staged(Stage{}, nil, slices.Clone(c.saucers)...)
		expected, _ := w.view.Appraise(Action(c.weapon), middle, 0)
		w.fire(c.weapon)
		if w.waitUntil(60); w.view.Points != c.want*point || expected != c.want*point {
			t.Errorf("%s scores %v and is appraised at %v, want %v", name, w.view.Points.Float(), expected.Float(), int(c.want))
		}
	}
}

func TestTheShipFollowsItsGhostAfterTheLatency(t *testing.T) {
	w := staged(Stage{LatencyMS: 330}, nil)
	w.Step(Input{Aim: 0})
	if w.waitUntil(10); w.view.Ghost != middle-GhostSpeed || w.view.Ship != middle {
		t.Fatalf("the ghost is at %v and the ship at %v", w.view.Ghost, w.view.Ship)
	}
	if w.waitUntil(11); w.view.Ship != w.view.Ghost {
		t.Errorf("the ship is at %v", w.view.Ship)
	}
}

func TestMovesReplaceEachOtherAndTheLastAlwaysArrives(t *testing.T) {
	w := staged(Stage{LatencyMS: 100, GapMS: 200, JitterMS: 90, Loss: 0.5}, nil)
	for range 25 {
		if w.Step(Input{Aim: 0}); w.link.Len() > 1 {
			t.Fatalf("%d moves wait", w.link.Len())
		}
	}
	if w.waitUntil(200); w.view.Ship != w.view.Ghost {
		t.Errorf("the ship is at %v and the ghost at %v", w.view.Ship, w.view.Ghost)
	}
}

func TestABurstOfFireMakesAShieldLateUnlessItGoesFirst(t *testing.T) {
	play := func(policy uplink.Policy) *World {
		w := staged(Stage{LatencyMS: 66, GapMS: 200}, policy, bomber())
		w.waitUntil(60) // the bomb lands on tick 71
		w.fire(dart, flak, lance)
		w.Step(Input{Aim: middle, Shield: true})
		w.waitUntil(120)
		return w
	}
	late := play(nil)
	if cost := late.LagCost(); late.view.Lives[0] != CityLives-1 || cost.ByCause[Queueing] != ShieldWorth || cost.Total != ShieldWorth || cost.Worst.Tick != 71 {
		t.Errorf("under FIFO, the lives are %v and lag cost %+v", late.view.Lives, cost)
	}
	first := play(uplink.Lookahead(uplink.LookaheadOptions{}))
	if first.view.Lives[0] != CityLives || first.view.Points != ShieldPoints+LatePoints || first.LagCost().Total != 0 {
		t.Errorf("under lookahead, the lives are %v and the points %v", first.view.Lives, first.view.Points.Float())
	}
}

func TestWhenAShieldIsPressed(t *testing.T) {
	for pressed, want := range map[game.Tick]weapons.Points{51: 0, 52: ShieldPoints, 65: ShieldPoints, 66: ShieldPoints + LatePoints, 71: ShieldPoints + LatePoints, 72: 0} {
		w := staged(Stage{}, nil, bomber())
		w.waitUntil(pressed)
		w.Step(Input{Aim: middle, Shield: true})
		if w.waitUntil(100); w.view.Points != want || (w.view.Lives[0] == CityLives) != (want > 0) || (w.view.Charges == MostCharges) != (want > 0) || w.LagCost().Total != 0 {
			t.Errorf("on tick %d, it gives %v points, the lives %v and %d charges", pressed, w.view.Points.Float(), w.view.Lives, w.view.Charges)
		}
	}
}

func TestABombStillAsksForAShieldAfterOneThatWasEarlyOrLost(t *testing.T) {
	for name, c := range map[string]struct {
		stage   Stage
		pressed game.Tick
	}{"early": {Stage{}, 15}, "lost": {Stage{Loss: 1}, 55}} {
		w := staged(c.stage, nil, bomber())
		w.waitUntil(c.pressed)
		w.Step(Input{Aim: middle, Shield: true})
		if w.waitUntil(60); w.view.Bombs[0].Shielded {
			t.Errorf("after one that was %s, it does not", name)
		}
	}
}

func TestEveryBombCanBeStoppedDespiteTunnels(t *testing.T) {
	for dropped := game.Tick(1); dropped < 180; dropped += 7 {
		s := bomber()
		s.nextBomb, s.Leaves = dropped, dropped+1
		w := staged(Stage{LatencyMS: 200, TunnelMS: 2000}, nil, s)
		w.waitUntil(dropped)
		w.waitUntil(w.view.Bombs[0].Lands - w.rules.Latency - ShieldTicks/2 - 1)
		w.Step(Input{Aim: middle, Shield: true})
		if w.waitUntil(1000); w.view.Lives[0] != CityLives {
			t.Errorf("the bomb of tick %d hits", dropped)
		}
	}
}

func TestLagIsBlamedForWhatItSpoils(t *testing.T) {
	scout := hovering(Scout, middle-2*cell, 20)
	scout.speed = cell / 2
	for name, c := range map[string]struct {
		stage Stage
		want  [Causes]weapons.Points
	}{
		"no lag":  {Stage{}, [Causes]weapons.Points{}},
		"latency": {Stage{LatencyMS: 300}, [Causes]weapons.Points{Latency: 30 * point}},
		"loss":    {Stage{Loss: 1}, [Causes]weapons.Points{Loss: 30 * point}},
	} {
		w := staged(c.stage, nil, scout)
		w.fire(dart)
		if w.waitUntil(60); w.LagCost().ByCause != c.want {
			t.Errorf("%s costs %v", name, w.LagCost().ByCause)
		}
	}
	w := staged(Stage{LatencyMS: 300}, nil, hovering(Scout, 5*cell, 20))
	w.fire(dart)
	if w.waitUntil(60); w.LagCost().Total != 0 {
		t.Error("lag is blamed for a shot at nothing")
	}
}

func TestAStageIsPassedWithACityAndWithoutItsBoss(t *testing.T) {
	w := staged(Stage{}, nil, hovering(Scout, middle, 20))
	w.fire(dart)
	if w.waitUntil(1000); !w.record.Passed || w.view.Points != 30*point+Cities*CityLives*LifePoints+ThriftPoints {
		t.Errorf("got %v points", w.view.Points.Float())
	}
	w = staged(Stage{}, nil, Saucer{Kind: Boss, Row: 35, Leaves: 1000, FullHull: point, Hull: point, start: middle})
	if w.waitUntil(1000); w.record.Passed || w.view.Points != 0 {
		t.Errorf("with the boss alive, got %v points", w.view.Points.Float())
	}
}

func TestAnyGameAddsUpAndRepeatsFromItsLog(t *testing.T) {
	testkit.CheckProperty(t, 150, func(t *rapid.T) {
		pick := func(name string, values ...float64) float64 { return rapid.SampledFrom(values).Draw(t, name) }
		config := DefaultConfig()
		config.Stages = []Stage{{
			Name: "any", DurationS: 15, Scouts: 9, Swarms: 4, Carriers: 3, Bombers: 3, BossHull: int(pick("boss", 0, 9)), Pace: pick("pace", 0.25, 1, 4),
			LatencyMS: pick("latency", 0, 90, 2000), GapMS: pick("gap", 0, 150), JitterMS: pick("jitter", 0, 80), Loss: pick("loss", 0, 0.3),
			VoicePerS: pick("voice", 0, 5), TunnelMS: pick("tunnel", 0, 900), BombMS: pick("bomb", 300, 2000),
		}}
		n := &config.Network
		n.Repeats, n.CommandsPerPacket, n.QueueLimit, n.Evict = int(pick("repeats", 0, 2)), int(pick("packet", 1, 3)), int(pick("limit", 0, 2)), pick("evict", 0, 1) > 0
		rules, id := testkit.Must(NewRules(config)), game.ID{Seed: rapid.Uint64().Draw(t, "seed"), Number: 1}
		policy := rapid.SampledFrom([]uplink.Policy{nil, uplink.Strict([]int64{1, 2, 3, 4}), uplink.Lookahead(uplink.LookaheadOptions{})}).Draw(t, "policy")
		input := func(tick game.Tick) Input {
			return Input{Aim: weapons.Distance(tick/20*37%80) * cell, Fire: weapons.Set(tick * 7 % 23 / 16 * tick), Shield: tick%31 == 0}
		}
		w := NewWorld(rules, policy, id)
		for !w.over {
			w.Step(input(w.view.Now))
			for _, s := range w.view.Saucers {
				if w.view.Now >= s.Enters && (s.X < 0 || s.X > Width || s.Row > Rows) {
					t.Fatalf("%+v is off the field", s)
				}
			}
		}
		sum := w.record.CityBonus + w.record.ThriftBonus
		for _, score := range w.Scores() {
			sum += score.Points
		}
		again := NewWorld(rules, uplink.Scheduled(w.link.Log()), id)
		for !again.over {
			again.Step(input(again.view.Now))
		}
		if sum != w.view.Points || !slices.Equal(again.record.Events, w.record.Events) {
			t.Fatalf("the points are %v, their parts %v, and again %v", w.view.Points, sum, again.view.Points)
		}
	})
}
