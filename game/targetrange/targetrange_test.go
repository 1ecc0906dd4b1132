package targetrange

import (
	"math"
	"strings"
	"testing"

	"saucerhunt/game"
	"saucerhunt/weapons"
)

func rulesOf(t *testing.T, edit func(*FieldConfig)) *Rules {
	t.Helper()
	config := DefaultConfig()
	edit(&config.Range)
	rules, err := NewRules(config)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func asIs(*FieldConfig) {}

// moved returns a world whose bot has moved the first target so many times, and where that has been.
func moved(t *testing.T, rules *Rules, ticks int) (*World, []Point) {
	t.Helper()
	w, bot := NewWorld(rules, game.ID{Seed: 1}), NewBot(rules, game.ID{Seed: 1})
	path := []Point{w.Target().At}
	for range ticks {
		if !w.Move(bot.Move(w.Target())) {
			t.Fatalf("the bot's move on tick %d was refused", w.Tick())
		}
		w.Step()
		path = append(path, w.Target().At)
	}
	return w, path
}

func TestPointsFallFromTheCentreToTheEdge(t *testing.T) {
	rules := rulesOf(t, func(c *FieldConfig) { c.MissPenalty = 25 })
	for off, want := range map[Point]weapons.Points{{}: 100, {6 * Pixel, -8 * Pixel}: 55, {20 * Pixel, 0}: 10, {20*Pixel + 1, 0}: -25} {
		w := NewWorld(rules, game.ID{})
		if v := w.Shoot(w.Target().At.Plus(off), Sight{}); v.Points != want*weapons.Point || v.Hit != (want > 0) || w.Score().Points != v.Points {
			t.Errorf("a shot off by %v gave %+v, want %d points", off, v, want)
		}
	}
}

func TestEachPath(t *testing.T) {
	for _, c := range []struct {
		path Path
		// step is the mean, in pixels, and turning the share of steps that change direction.
		step, turning float64
	}{{Straight, 15, 0.05}, {NearlyStraight, 15, 1}, {Random, 7.5, 1}} {
		const ticks = 5000
		_, path := moved(t, rulesOf(t, func(f *FieldConfig) { f.Path = c.path }), ticks)
		var step, turning float64
		for i := 2; i < len(path); i++ {
			a, b := path[i-1].Minus(path[i-2]), path[i].Minus(path[i-1])
			if step += b.Length().Pixels() / ticks; b.Minus(a).Length() > Pixel/100 {
				turning += 1.0 / ticks
			}
		}
		if math.Abs(step-c.step) > 0.3 || math.Abs(turning-c.turning) > 0.02 {
			t.Errorf("%s: steps of %.2f pixels, of which %.3f turn", c.path, step, turning)
		}
	}
}

func TestTheBotKeepsTheRulesAtTheirExtremes(t *testing.T) {
	for _, path := range []Path{Straight, NearlyStraight, Random} {
		for _, size := range [][2]float64{{1, 0}, {1, 10000}, {600, 10000}, {40, 0.01}} {
			moved(t, rulesOf(t, func(f *FieldConfig) { f.Path, f.TargetPX, f.SpeedPXPerS, f.Wobble = path, size[0], size[1], 2 }), 300)
		}
	}
}

func TestAMoveThatIsTooLongIsRefused(t *testing.T) {
	w := NewWorld(rulesOf(t, asIs), game.ID{})
	if w.Move(Sighting{At: Point{400 * Pixel, 300 * Pixel}}) || w.Move(Sighting{Target: 1, At: w.Target().At}) {
		t.Error("it was allowed")
	}
}

func TestHistoryReachesFiveSecondsBack(t *testing.T) {
	for back, want := range map[int]int{0: 0, 6: 6, 100: 100, 101: 100, 300: 100, -5: 0} {
		w, path := moved(t, rulesOf(t, asIs), 300)
		if v := w.Shoot(Point{}, Sight{Tick: 300 - back}); v.Target != path[300-want] {
			t.Errorf("%d ticks back, the target is at %v, want %v", back, v.Target, path[300-want])
		}
	}
}

func TestATargetIsHitOnlyOnce(t *testing.T) {
	w, path := moved(t, rulesOf(t, asIs), 10)
	first, second := w.Shoot(path[5], Sight{Tick: 5}), w.Shoot(path[6], Sight{Tick: 6})
	if w.Step(); !first.Hit || second.Hit || w.Target().Target != 1 || w.Shoot(path[7], Sight{Tick: 7}).Hit {
		t.Errorf("got %+v and %+v, and then target %d", first, second, w.Target().Target)
	}
}

func TestATargetMustFitItsField(t *testing.T) {
	config := DefaultConfig()
	config.Range.TargetPX = 601
	if _, err := NewRules(config); err == nil || !strings.HasPrefix(err.Error(), "range.target_px: 601 does not fit") {
		t.Errorf("got %v", err)
	}
}
