package scene

import (
	"reflect"
	"testing"
	"time"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/results"
	"saucerhunt/weapons"
)

func TestWatchShowsTheGameOfAHeadlessRun(t *testing.T) {
	for _, preset := range []string{"salvo", "arcade"} {
		setup := setupOf(t, preset, "network.policy=priority", "game.duration_s=30")
		var err error
		if setup.Knowledge, err = hunt.Learn(t.Context(), setup.Config, 0, nil); err != nil {
			t.Fatal(err)
		}
		var want []WeaponTally
		if _, err := headless.Run(t.Context(), setup.Config, headless.Options{Games: 1, Seed: 1, EachRow: func(row results.GameRow) error {
			want = append(want, WeaponTally{Shots: int(row.Shots), Hits: int(row.Hits), Points: weapons.Points(row.Points * 1000)})
			return nil
		}}); err != nil {
			t.Fatal(err)
		}
		h := start(t, Options{Setup: setup, Open: OpenWatch})
		h.wait(31 * time.Second)
		if got := tallyOf(h.match().World.Record(), len(want)).Weapons; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: watched %+v, but the run gave %+v", preset, got, want)
		}
	}
}

func TestPauseStepAndSpeed(t *testing.T) {
	h := start(t, Options{Setup: steady(t), Open: OpenWatch})
	h.press(keyUp)
	h.wait(time.Second)
	if h.press(keySpace); h.match().Clock != 2*time.Second {
		t.Errorf("a second at double speed played %v", h.match().Clock)
	}
	h.wait(time.Second)
	if h.press("Period", "Period"); h.match().tick() != 62 {
		t.Errorf("two steps from tick 60 gave tick %d", h.match().tick())
	}
}

func TestSeekingEqualsPlaying(t *testing.T) {
	h := playing(t, steady(t, "network.gap_ms=231", "network.policy=priority"))
	for range 9 {
		h.wait(time.Second)
		h.press(keySpace)
	}
	r := h.results()
	h.press("V")
	h.on("Replay")
	h.wait(5 * time.Second)
	want, overtakes := append([]game.Shot{}, h.shots()...), len(h.match().Overtakes)
	h.tap(h.Page.timeline().At(0.99, 0.5))
	h.press(keyLeft, keyLeft, keyLeft, keyRight)
	if !reflect.DeepEqual(h.shots(), want) || len(h.match().Overtakes) != overtakes || overtakes == 0 {
		t.Errorf("after seeking: %+v\nwant %+v", h.shots(), want)
	}
	if h.press(keyRight, keyRight); !h.match().Over() || h.match().World.Record().Points != r.Player.Points {
		t.Errorf("the replay ends on %v points, want %v", h.match().World.Record().Points, r.Player.Points)
	}
	h.press(keyEscape)
	h.on("Results")
}

func TestSideBySideNeedsCommandsThatCompete(t *testing.T) {
	salvo := setupOf(t, "salvo", "saucer.dies_on_hit=false")
	for preset, wantWeapons := range map[string]int{"arcade": 6, "paper": 2} {
		h := start(t, Options{Setup: setupOf(t, preset), ContendedSetup: func() (Setup, error) { return salvo, nil }})
		h.press("B")
		h.wait(20 * time.Second)
		left, right := h.Screen.(*HuntViewer).Matches[0], h.Screen.(*HuntViewer).Matches[1]
		if len(left.Weapons) != wantWeapons || left.ID != right.ID || left.Clock != right.Clock ||
			left.Config.Network.Policy != game.FIFO || len(left.Overtakes) != 0 || len(right.Overtakes) == 0 {
			t.Errorf("%s: %d weapons, games %v and %v, overtakes %v and %v", preset, len(left.Weapons), left.ID, right.ID, left.Overtakes, right.Overtakes)
		}
	}
}
