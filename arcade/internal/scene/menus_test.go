package scene

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/game"
	"saucerhunt/weapons"
)

func TestHowToPlayComesBeforeTheFirstRoundOnly(t *testing.T) {
	h := start(t, Options{Setup: steady(t)})
	h.press(keyDown, Enter)
	h.on("How to play")
	h.press(Enter)
	h.on("Get ready")
	again := startIn(t, h.dir, Options{Setup: steady(t)})
	again.press("P")
	again.on("Get ready")
}

func TestMenusAnswerToKeysPadAndPointer(t *testing.T) {
	h := start(t, Options{Setup: steady(t)})
	h.press(keyUp, keyUp, Enter)
	h.on("Settings")
	h.press(PadB, PadUp, PadUp, PadA)
	h.on("Settings")
	h.click("Back")
	h.click("Laboratory")
	h.input(Input{Hover: new(h.button("Watch the AI").Area.At(0.5, 0.5))})
	h.press(Enter)
	h.on("Watching the AI")
	if h.press(keyEscape, keyEscape, keyEscape); h.Done {
		t.Error("Escape quit at once")
	}
	if h.press(Enter); !h.Done {
		t.Error("Escape and Enter did not quit")
	}
}

func TestSettingsLastAndYieldToAConfig(t *testing.T) {
	h := start(t, Options{Setup: steady(t)})
	h.press("S", keyRight, keyDown, keyRight, keyDown, keyLeft, keyDown, Enter, keyDown, keyLeft, keyFullScreen)
	h.tap(h.button("Volume").ValueArea().At(0.1, 0.5))
	h.click("Reduced flashing")
	want := profile.Network{LatencyMS: 99, GapMS: 66, Policy: game.Priority}
	again := startIn(t, h.dir, Options{Setup: steady(t)})
	if s := again.Settings; profile.NetworkOf(again.network()) != want || s.Volume != 4 || !s.FullScreen || !s.ReducedFlashing {
		t.Errorf("network %+v and settings %+v", again.network(), s)
	}
	if own := startIn(t, h.dir, Options{Setup: steady(t), OwnNetwork: true}); own.network().LatencyMS != 33 {
		t.Errorf("a config's network became %+v", own.network())
	}
}

func TestTheTightUplinkTogglesBack(t *testing.T) {
	h := start(t, Options{Setup: steady(t, "network.latency_ms=50")})
	before := h.network()
	if h.press("T"); networkName(h.network()) != "Tight uplink" {
		t.Errorf("T gave %+v", h.network())
	}
	if h.press("T"); h.network() != before {
		t.Errorf("T again gave %+v, want %+v", h.network(), before)
	}
}

func TestRebindingSwapsAKeyInUse(t *testing.T) {
	h := start(t, Options{Setup: steady(t)})
	h.press("S", "K", Enter, "J", keyDown, Enter, keySpace, keyDown, Enter, keyEscape)
	h.on("Keys")
	again := startIn(t, h.dir, Options{Setup: steady(t)})
	keys := []Key{again.keyFor(FireAction(nova)), again.keyFor(FireAction(bolt)), again.keyFor(FireAction(needle)), again.keyFor(fireAllAction)}
	if want := []Key{"J", keySpace, "Digit3", "Digit2"}; !slices.Equal(keys, want) {
		t.Errorf("keys %v, want %v", keys, want)
	}
	again.press("P", Enter)
	again.until("Playing")
	if again.press("Digit1", keySpace); len(again.shots()) != 1 || again.shots()[0].Weapon != bolt {
		t.Errorf("fired %+v, want bolt alone", again.shots())
	}
	if h.click("Reset all keys"); h.keyFor(fireAllAction) != keySpace {
		t.Errorf("after a reset %s fires all", h.keyFor(fireAllAction))
	}
}

func TestCardsFitThePageAndNeverOverlap(t *testing.T) {
	for _, page := range []Page{{960, 540}, {390, 720}, {720, 390}, {640, 320}, {340, 560}} {
		for count := 1; count <= weapons.Limit; count++ {
			layout := page.Hunt(count, 0)
			for i, card := range layout.Cards {
				fingerSized := min(card.W, card.H) >= smallestButton-1e-9
				if !page.Area().Contains(card.At(1, 1)) || card.Overlaps(layout.Sky()) || card.Overlaps(layout.Uplink) || count <= 24 && !fingerSized ||
					slices.ContainsFunc(layout.Cards[:i], card.Overlaps) {
					t.Fatalf("on %v, card %d of %d is %+v", page, i, count, card)
				}
			}
		}
	}
}

func TestRandomInputReachesEveryScreenAndSpoilsNoReplay(t *testing.T) {
	keys := []Key{Enter, keySpace, keyEscape, keyUp, keyDown, keyLeft, keyRight, PadA, PadB, PadStart, "Digit1", "Digit3", "P", "T", "F", "W", "B", "K", "R", "V", "Period"}
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	setup := steady(t, "game.duration_s=0.3")
	h := start(t, Options{Setup: setup, ContendedSetup: func() (Setup, error) { return setupOf(t, "salvo"), nil }})
	for range 12_000 {
		var in Input
		switch random.IntN(12) {
		case 0, 1:
			in.Keys = []Key{keys[random.IntN(len(keys))]}
		case 2:
			in.Taps = []Point{{random.Float64() * h.Page.W, random.Float64() * h.Page.H}}
		}
		h.Update(in, 100*time.Millisecond)
		seen[h.Screen.Name()] = true
		if buttons := h.Screen.Buttons(); len(buttons) > 0 && h.Screen.Focus() >= len(buttons) {
			t.Fatalf("%q has its focus on button %d of %d", h.Screen.Name(), h.Screen.Focus(), len(buttons))
		}
	}
	if len(seen) != 14 || len(h.saved) == 0 || len(h.invasions) == 0 {
		t.Errorf("saw %v and saved %d replays, want 14 screens", seen, len(h.saved))
	}
	for _, recording := range h.saved {
		if err := recording.Verify(t.Context()); err != nil {
			t.Error(err)
		}
	}
	for _, recording := range h.invasions {
		if err := recording.Verify(); err != nil {
			t.Error(err)
		}
	}
}

func TestAConfigsNetworkIsNeverSaved(t *testing.T) {
	h := start(t, Options{Setup: steady(t, "network.latency_ms=2000"), OwnNetwork: true})
	h.press("S", keyDown, keyRight, keyDown, keyRight, keyFullScreen)
	if again := startIn(t, h.dir, Options{Setup: steady(t)}); h.network().LatencyMS != 2000 || h.network().GapMS != 66 || again.Settings.Network != nil {
		t.Errorf("the network became %+v, and %+v was saved", h.network(), again.Settings.Network)
	}
}

func TestNoticesTakeTurnsAndWaitOutARound(t *testing.T) {
	h := playing(t, steady(t))
	h.Warn("first")
	h.Warn("second")
	seen := []string{h.Notice()}
	h.until("Results")
	for range 3 {
		seen = append(seen, h.Notice())
		h.wait(7 * time.Second)
	}
	if want := []string{"", "first", "second", ""}; !slices.Equal(seen, want) {
		t.Errorf("notices %q, want %q", seen, want)
	}
}
