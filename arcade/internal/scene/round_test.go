package scene

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/game"
	"saucerhunt/weapons"
)

const nova, bolt, needle, comet weapons.ID = 0, 1, 2, 3

func TestEveryDeviceFires(t *testing.T) {
	layout := usualPage().Hunt(4, 0)
	card := layout.Cards[needle].At(0.5, 0.5)
	for name, c := range map[string]struct {
		in   Input
		want weapons.Set
	}{
		"a key":      {Input{Keys: []Key{"Digit3"}}, weapons.Only(needle)},
		"two keys":   {Input{Keys: []Key{"Digit1", "Digit4", "Digit4"}}, weapons.Only(nova) | weapons.Only(comet)},
		"space":      {Input{Keys: []Key{keySpace}}, 0b1111},
		"a card":     {Input{Taps: []Point{card}}, weapons.Only(needle)},
		"the sky":    {Input{Taps: []Point{layout.Field.At(0.5, 0.5)}}, 0b1111},
		"its corner": {Input{Taps: []Point{{1, 1}}}, 0b1111},
		"a button":   {Input{Keys: []Key{PadX}}, weapons.Only(needle)},
		"a trigger":  {Input{Keys: []Key{PadRT}}, 0b1111},
		"other keys": {Input{Keys: []Key{"Digit5", Enter, "Z"}}, 0},
	} {
		h := playing(t, steady(t))
		if h.input(c.in); 0b1111&^h.match().World.Ready() != c.want {
			t.Errorf("%s fired %+v, want the set %b", name, h.shots(), c.want)
		}
	}
}

func TestAPressShowsInItsOwnFrameAndGoesThroughEveryStatus(t *testing.T) {
	h := playing(t, steady(t))
	h.toAge(34)
	h.wait(time.Millisecond) // between two ticks
	statuses := []Status{Ready}
	for h.press("Digit3"); len(h.match().World.Record().Saucers) == 1; h.wait(frame) {
		if status, _ := h.match().Status(needle); status != statuses[len(statuses)-1] {
			statuses = append(statuses, status)
		}
	}
	if want := []Status{Ready, Queued, InFlight, Spent}; !slices.Equal(statuses, want) {
		t.Errorf("statuses %v, want %v", statuses, want)
	}
	if shot := h.shots()[0]; shot.Fired != 34 || shot.Points != 60*weapons.Point {
		t.Errorf("%+v, want a centre hit fired on tick 34", shot)
	}
	if want := []Cue{{PressSound, 2}, {LaunchSound, 2}, {HitSound, 0}, {CentreSound, 0}}; !slices.Equal(h.heard[len(h.heard)-4:], want) {
		t.Errorf("heard %v, want it to end in %v", h.heard, want)
	}
}

func TestTheSaucerMovesOnEveryFrame(t *testing.T) {
	h := playing(t, steady(t))
	for range 100 {
		h.Update(Input{}, time.Second/144)
		m := h.match()
		want := 40 - m.Clock.Seconds()/0.033
		if got := m.World.Locate(0, m.Clock).ShortOfShip.Cells(); math.Abs(got-want) > 1e-3 || m.Rules.Time(m.tick()+1) <= m.Clock {
			t.Fatalf("at %v, on tick %d, it is %v cells short, want %v", m.Clock, m.tick(), got, want)
		}
	}
}

func TestAMissSaysByHowMuch(t *testing.T) {
	h := playing(t, steady(t))
	h.toAge(29)
	h.press("Digit3")
	h.toAge(41)
	h.press("Digit2")
	h.wait(time.Second)
	// Each explodes 6 ticks on. Needle reaches from cell 38, and bolt to 44.5.
	if early, late := h.match().MissReason(&h.shots()[0]), h.match().MissReason(&h.shots()[1]); early != "99 ms early" || late != "83 ms late" {
		t.Errorf("verdicts %q and %q, want 99 ms early and 83 ms late", early, late)
	}
}

func TestPausing(t *testing.T) {
	for _, in := range []Input{
		{FocusLost: true}, {Keys: []Key{"P"}}, {Keys: []Key{keyEscape}}, {Keys: []Key{PadStart}}, {Taps: []Point{usualPage().CornerButton().At(0.5, 0.5)}},
	} {
		h := playing(t, steady(t))
		h.input(in)
		h.on("Paused")
		h.press("Digit1")
		if h.wait(time.Second); h.match().Clock != 0 || len(h.shots()) != 0 {
			t.Errorf("%+v: the game went on while paused", in)
		}
		h.press(Enter)
		h.until("Playing")
	}
}

func TestAStallDoesNotSkipTheGame(t *testing.T) {
	h := playing(t, steady(t))
	if h.Update(Input{}, time.Minute); h.match().Clock > longestFrame {
		t.Errorf("the clock jumped to %v", h.match().Clock)
	}
}

func TestPriorityIsSeenToOvertake(t *testing.T) {
	for policy, want := range map[string][]Overtake{"fifo": nil, "priority": {{Shot: 2, Passed: 1, At: 66 * time.Millisecond}}} {
		h := playing(t, steady(t, "network.gap_ms=231", "network.policy="+policy))
		for _, key := range []Key{"Digit1", "Digit2", "Digit3"} {
			h.press(key)
			h.wait(33 * time.Millisecond)
		}
		if got := h.match().Overtakes; !slices.Equal(got, want) {
			t.Errorf("%s: overtakes %+v, want %+v", policy, got, want)
		}
		// Bolt has waited 66 ms, and has 33 ms of latency to come.
		if got := h.match().ExpectedImpact(&h.shots()[1]); math.Abs(got-20*(1-0.099)) > 1e-9 {
			t.Errorf("%s: expected impact %v", policy, got)
		}
	}
}

func TestResultsEstimateTheSameTimingOnOtherLinks(t *testing.T) {
	h := playing(t, steady(t, "network.latency_ms=0", "network.gap_ms=330", "arcade.max_multiplier=1", "arcade.centre_bonus=0"))
	h.atThreeSaucers(35, "Digit2", "Digit3")
	r := h.results()
	// FIFO sends bolt first. Priority sends needle first, and with no gap both arrive but bolt still kills.
	if got := []weapons.Points{r.Player.Points, r.UnderOther, r.NoLag}; !slices.Equal(got, []weapons.Points{60_000, 120_000, 60_000}) || r.Other != game.Priority {
		t.Errorf("played, under %s, and with no lag: %v", r.Other, got)
	}
	if want := (WeaponTally{Shots: 3, Hits: 3, Points: 60_000}); r.Player.Weapons[bolt] != want || r.Beaten != 3 || r.AI.Points == 0 {
		t.Errorf("%+v, %d beaten and %v for the AI; want bolt %+v and 3 beaten", r.Player, r.Beaten, r.AI.Points, want)
	}
}

func TestTheNoLagEstimateShowsWhatLagCost(t *testing.T) {
	h := playing(t, steady(t, "network.latency_ms=99", "pipeline.fps=20"))
	h.toAge(35)
	h.press("Digit3")
	if r := h.results(); r.Player.Points != 0 || r.Late != 1 || r.NoLag != 60*weapons.Point || r.Place != -1 {
		t.Errorf("%v points with %d late, %v with no lag, place %d", r.Player.Points, r.Late, r.NoLag, r.Place)
	}
}

func TestEveryRoundIsRecordedOnce(t *testing.T) {
	h := playing(t, steady(t))
	h.toAge(34)
	h.press("Digit3")
	if r := h.results(); r.Place != 0 || r.Best[0].Points != 60 {
		t.Errorf("place %d among %+v", r.Place, r.Best)
	}
	for _, leave := range []func(){func() { h.press(keyEscape, "Q", "P") }, h.Close} {
		if h.Screen.Name() == "Results" {
			h.press(Enter)
		}
		h.until("Playing")
		h.wait(time.Second)
		leave()
	}
	var ticks []game.Tick
	for _, recording := range h.saved {
		ticks = append(ticks, recording.Ticks)
		if err := recording.Verify(t.Context()); err != nil {
			t.Error(err)
		}
	}
	if want := []game.Tick{303, 30, 30}; !slices.Equal(ticks, want) {
		t.Errorf("recorded rounds of %v ticks, want %v", ticks, want)
	}
}

func TestOneKeyFromTheResults(t *testing.T) {
	for key, want := range map[Key]struct {
		game    int
		network profile.Network
	}{
		Enter: {2, profile.Network{LatencyMS: 33, GapMS: 33, Policy: game.FIFO}},
		"R":   {1, profile.Network{LatencyMS: 33, GapMS: 33, Policy: game.FIFO}},
		"T":   {1, profile.Network{LatencyMS: 33, GapMS: 231, Policy: game.FIFO}},
		"F":   {1, profile.Network{LatencyMS: 33, GapMS: 33, Policy: game.Priority}},
	} {
		h := playing(t, steady(t))
		h.until("Results")
		h.press(keySpace) // a late shot
		h.results()
		if h.press(key); h.match().ID.Number != want.game || profile.NetworkOf(h.match().Config.Network) != want.network {
			t.Errorf("%s started game %d on %+v, want %+v", key, h.match().ID.Number, h.match().Config.Network, want)
		}
	}
}

func TestAdviceFitsTheRound(t *testing.T) {
	for _, c := range []struct {
		gap  string
		age  game.Tick
		keys []Key
		want string
	}{
		{"33", 0, nil, "No shot was fired"},
		{"33", 20, []Key{"Digit3"}, "Most misses were early"},
		{"33", 40, []Key{"Digit3"}, "Most misses were late. Lag holds every shot back by 33 ms"},
		{"33", 34, []Key{"Digit3", "Digit2"}, "a wasted one ends your streak"},
		{"33", 34, []Key{"Digit3"}, "try the tight uplink"},
		{"231", 34, []Key{"Digit3"}, "time for comet but fire all with Space"},
		{"231", 34, []Key{"Digit2", "Digit3"}, "Try these saucers under priority"},
	} {
		h := playing(t, steady(t, "network.gap_ms="+c.gap))
		h.atThreeSaucers(c.age, c.keys...)
		if got := h.results().Advice(); !strings.Contains(got, c.want) {
			t.Errorf("%+v: %q", c, got)
		}
	}
}
