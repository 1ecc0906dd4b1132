package scene

import (
	"slices"
	"strings"
	"testing"
	"time"

	"saucerhunt/ai/defender"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/headless/campaign"
	"saucerhunt/internal/testkit"
	"saucerhunt/replay"
	"saucerhunt/weapons"
)

// defending returns the first tick of the first stage.
func defending(t *testing.T) (*harness, *invasion.View) {
	h := start(t, Options{Setup: steady(t)})
	h.press(Enter, Enter, Enter)
	h.until("Playing")
	return h, h.Screen.(*Defence).Battle.World.View()
}

func (h *harness) hold(in Input, length time.Duration) {
	for ; length > 0; length -= frame {
		h.Update(in, frame)
	}
}

// letPlay has a model play the mission whose briefing is shown.
func (h *harness) letPlay(model string) *Debrief {
	h.click("Start")
	battle, player := h.Screen.(*Defence).Battle, defender.New(model)
	player.Start(battle.ID)
	battle.input = func(game.Tick) invasion.Input { return player.Act(battle.World.View()) }
	h.until("Debrief")
	h.wait(time.Second)
	h.press(keySpace)
	h.on("Debrief")
	return h.Screen.(*Debrief)
}

func TestEveryDeviceSteersFiresAndShields(t *testing.T) {
	layout := usualPage().Invasion(4, 0)
	left, card := layout.Field.At(0.1, 0.5), func(i int) []Point { return []Point{layout.Cards[i].At(0.5, 0.5)} }
	for name, c := range map[string]struct{ steer, fire, shield Input }{
		"arrows":  {Input{Held: []Key{keyLeft}}, Input{Keys: []Key{"Digit1"}}, Input{Keys: []Key{keySpace}}},
		"letters": {Input{Held: []Key{"A"}}, Input{Keys: []Key{"J"}}, Input{Keys: []Key{"W"}}},
		"mouse":   {Input{Hover: &left}, Input{Taps: []Point{left}}, Input{RightClick: true}},
		"gamepad": {Input{Stick: -1}, Input{Keys: []Key{PadA}}, Input{Keys: []Key{PadLT}}},
		"touch":   {Input{Fingers: []Point{left, card(2)[0]}}, Input{Taps: card(0), Touched: true}, Input{Taps: card(3), Touched: true}},
	} {
		h, view := defending(t)
		h.hold(c.steer, 400*time.Millisecond)
		h.input(c.fire)
		h.input(c.shield)
		h.wait(100 * time.Millisecond)
		if view.Ghost > 30*weapons.Cell || view.LoadedAt != [4]game.Tick{view.LoadedAt[0]} || view.LoadedAt[0] == 0 || view.Charges != invasion.MostCharges-1 {
			t.Errorf("%s: the ghost is at %v, the weapons load at %v, and %d charges are left", name, view.Ghost.Cells(), view.LoadedAt, view.Charges)
		}
	}
}

func TestTheGhostStopsWhenItsKeyIsLetGoAndATapNudgesIt(t *testing.T) {
	h, view := defending(t)
	h.hold(Input{Held: []Key{keyRight}}, 200*time.Millisecond)
	stopped := view.Ghost
	h.wait(time.Second)
	h.press(keyRight)
	if h.wait(time.Second); view.Ghost != stopped+invasion.GhostSpeed*3/10 || view.Ship != view.Ghost {
		t.Errorf("from %v, the ghost is at %v and the ship at %v", stopped, view.Ghost, view.Ship)
	}
}

func TestProgressOpensStagesAndIsKept(t *testing.T) {
	h := start(t, Options{Setup: steady(t)})
	h.click("Invasion")
	h.click("Long distance")
	h.click("Endless")
	h.on("Invasion")
	h.click("First contact")
	if d := h.letPlay("unshielded"); d.Passed() || d.Battle.Verdict() != "CITIES LOST" || h.campaign.Stars(1) != 0 {
		t.Fatalf("with no shields: %s", d.Battle.Verdict())
	}
	h.click("Try again")
	best := h.letPlay(defender.Good)
	h.click("Try again")
	if worse := h.letPlay("only-2"); best.Stars != 3 || !best.NewBest || worse.Stars != 1 || worse.NewBest {
		t.Errorf("got %d stars, and then %d", best.Stars, worse.Stars)
	}
	for _, r := range h.invasions {
		testkit.Succeed(testkit.Must(replay.ParseInvasion(string(testkit.Must(r.Encode())))).Verify())
	}
	if len(h.invasions) != 3 || !slices.ContainsFunc(h.heard, func(c Cue) bool { return c.Sound == MusicSound }) {
		t.Errorf("%d replays were saved, or there was no music", len(h.invasions))
	}

	later := startIn(t, h.dir, Options{Setup: steady(t)})
	later.press(Enter, Enter)
	if later.campaign.Stars(1) != 3 || later.Screen.(*Briefing).Stage != 2 {
		t.Errorf("after a restart: %+v", later.campaign.Progress)
	}
	easier := testkit.Must(configs.Load(campaign.DefaultConfig(), "invasion", "network.latency_ms=0"))
	if other := startIn(t, h.dir, Options{Setup: steady(t), Campaign: &easier, Open: OpenStages}); other.campaign.Stars(1) != 0 {
		t.Error("another config shares the preset's stars")
	}
}

func TestUpgradesShareTheSlotsAndChangeTheLink(t *testing.T) {
	h := start(t, Options{Setup: steady(t), Open: OpenStage(11)})
	for _, c := range []struct{ click, want string }{
		{"Priority", "priority"},
		{"Repeats", "priority · repeats"},
		{"Drop stale", "FIFO · drops stale · repeats"},
		{"Lookahead", "lookahead"},
		{"Lookahead", "FIFO"},
		{"Larger packets", "FIFO · 3 a packet"},
	} {
		h.click(c.click)
		if b := h.Screen.(*Briefing); DescribeNetcode(b.Config.With(b.Chosen...)) != c.want {
			t.Errorf("after %s, got %v", c.click, b.Chosen)
		}
	}
	d := h.letPlay(defender.Good)
	if d.Battle.World.View().Rules.Network.CommandsPerPacket != 3 {
		t.Error("the upgrade was not played")
	}
	h.click("Worst moment")
	viewer := h.Screen.(*InvasionViewer)
	if before := invasion.TimeOf(d.Battle.Cost.Worst.Tick) - viewer.Battle.Clock; before < time.Second || before > 5*time.Second {
		t.Errorf("it starts %v before the moment", before)
	}
	h.wait(10 * time.Second)
	if !viewer.Paused || !slices.Contains(viewer.Battle.World.Record().Events, d.Battle.Cost.Worst) {
		t.Error("the moment was not shown")
	}
}

func TestRepeatsAreNotCarriedOntoASlowLine(t *testing.T) {
	h := start(t, Options{Setup: steady(t), Open: OpenStage(6)})
	h.click("Repeats")
	for stage, want := range map[int]int{7: 0, 9: 1} {
		if h.brief(Mission{Stage: stage}); len(h.Screen.(*Briefing).Chosen) != want {
			t.Errorf("stage %d starts with %v", stage, h.Screen.(*Briefing).Chosen)
		}
	}
}

func TestTheDailyRunIsTheSameForEveryoneAndAddsUp(t *testing.T) {
	play := func(games int) (*harness, weapons.Points) {
		h := start(t, Options{Setup: steady(t), Open: OpenStages})
		for range games {
			h.options.NextGame()
		}
		h.click("Daily run")
		points := h.letPlay(defender.Good).recording.Points
		h.click("Next wave")
		return h, points + h.letPlay(defender.Good).recording.Points
	}
	h, points := play(0)
	if _, others := play(5); others != points {
		t.Errorf("two players scored %v and %v", points, others)
	}
	if best := h.campaign.Progress.Daily; best.Seed != 20260102 || best.Waves != 2 || best.Points != wholePoints(points) {
		t.Errorf("got %+v for %v points", best, points.Float())
	}
}

func TestALostStageSaysWhatToDo(t *testing.T) {
	for _, c := range []struct {
		stage           int
		model, verdict  string
		summary, advice string
	}{
		{1, "unshielded", "CITIES LOST", "Shield a city", ""},
		{4, "good", "THE BOSS ESCAPED", "% of its hull. Hit it with lance", "You can choose other upgrades."},
	} {
		h := start(t, Options{Setup: steady(t)})
		h.press(Enter)
		boss := &h.campaign.Config.Stages[3]
		boss.BossHull, boss.BitrateKbps, boss.Bombers = 10*boss.BossHull, 0, 0
		h.brief(Mission{Stage: c.stage})
		d := h.letPlay(c.model)
		if d.Battle.Verdict() != c.verdict || !strings.Contains(d.Summary(), c.summary) || d.Buttons()[0].Help != c.advice {
			t.Errorf("stage %d ended with %q, %q and %q", c.stage, d.Battle.Verdict(), d.Summary(), d.Buttons()[0].Help)
		}
	}
}

func TestTheStandingCountsDownToThePassMarkAndAllowsForTheCities(t *testing.T) {
	h, view := defending(t)
	d := h.Screen.(*Defence)
	for points, want := range map[float64]string{0: "NEED 780", 779.5: "NEED 1", 780: "MARK MET"} {
		if view.Points = weapons.PointsOf(points); d.Standing() != want {
			t.Errorf("at %v points of 1,100, it is %q", points, d.Standing())
		}
	}
}

func TestAThumbThatGoesOnTappingACardDoesNotLeaveTheDebrief(t *testing.T) {
	h, _ := defending(t)
	h.Page = PageFor(844, 390)
	h.until("Debrief")
	stages := h.button("Stages").Area.At(0.95, 0.5)
	for range 10 {
		h.wait(250 * time.Millisecond)
		h.tap(stages)
		h.on("Debrief")
	}
	h.wait(inputDelay)
	h.tap(stages)
	h.on("Invasion")
}
