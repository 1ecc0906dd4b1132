package scene

import (
	"errors"
	"slices"
	"testing"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
	"saucerhunt/replay"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
)

const frame = time.Second / 60

// A harness plays an App frame by frame.
type harness struct {
	*App
	t         *testing.T
	dir       string
	saved     []replay.Replay
	invasions []*replay.Invasion
	heard     []Cue
	// elapse lets a frame's time pass for whatever else keeps time.
	elapse func(time.Duration)
}

// setupOf gives each weapon a line that falls by its damage in a second.
func setupOf(t *testing.T, preset string, overrides ...string) Setup {
	t.Helper()
	config, err := configs.Load(hunt.DefaultConfig(), preset, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	var lines []uplink.Line
	var curves []uplink.Curve
	for _, weapon := range config.Weapons {
		impact := uplink.Impact(weapon.Damage) * link.ImpactsPerPoint
		lines = append(lines, uplink.Line{Base: impact, PerSecond: -impact})
		curves = append(curves, lines[len(lines)-1].Curve())
	}
	setup, err := NewSetup(config, hunt.Knowledge{Lines: lines, Curves: curves})
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

// steady is the arcade preset with saucers of one cell a tick, over the ship 40 ticks after they appear.
func steady(t *testing.T, overrides ...string) Setup {
	return setupOf(t, "arcade", append([]string{
		"saucer.min_cells_per_tick=1", "saucer.speed_variation=0", "arcade.waves=1", "game.duration_s=10",
	}, overrides...)...)
}

func start(t *testing.T, options Options) *harness { return startIn(t, t.TempDir(), options) }

func startIn(t *testing.T, dir string, options Options) *harness {
	h, games := &harness{t: t, dir: dir, elapse: func(time.Duration) {}}, 0
	options.Store = profile.Open(dir, "", func(message string) { t.Error(message) })
	options.Now = func() time.Time { return time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC) }
	options.Saved = func(_ string, r replay.Any) {
		switch r := r.(type) {
		case replay.Replay:
			h.saved = append(h.saved, r)
		case *replay.Invasion:
			h.invasions = append(h.invasions, r)
		}
	}
	options.NextGame = func() game.ID {
		games++
		return game.ID{Seed: 1, Number: games}
	}
	if options.ContendedSetup == nil {
		options.ContendedSetup = func() (Setup, error) { return Setup{}, errors.New("no contest") }
	}
	h.App = testkit.Must(New(options))
	return h
}

// playing returns a game on the first tick of a round.
func playing(t *testing.T, setup Setup) *harness {
	h := start(t, Options{Setup: setup})
	h.press("P", Enter)
	h.until("Playing")
	return h
}

// input is a frame that takes no time.
func (h *harness) input(in Input) { h.heard = append(h.heard, h.Update(in, 0)...) }

func (h *harness) press(keys ...Key) {
	for _, key := range keys {
		h.input(Input{Keys: []Key{key}})
	}
}

func (h *harness) tap(at Point) { h.input(Input{Taps: []Point{at}}) }

func (h *harness) wait(d time.Duration) {
	for ; d > 0; d -= frame {
		h.elapse(min(d, frame))
		h.heard = append(h.heard, h.Update(Input{}, min(d, frame))...)
	}
}

// toAge waits until the present saucer is so many ticks old.
func (h *harness) toAge(age game.Tick) {
	m := h.match()
	saucers := m.World.Record().Saucers
	h.wait(m.Rules.Time(saucers[len(saucers)-1].Appeared+age) - m.Clock)
}

// atThreeSaucers presses the keys when each of the first three saucers is so old.
func (h *harness) atThreeSaucers(age game.Tick, keys ...Key) {
	for saucer := range 3 {
		for len(h.match().World.Record().Saucers) <= saucer {
			h.wait(frame)
		}
		h.toAge(age)
		h.press(keys...)
	}
}

func (h *harness) until(screen string) {
	h.t.Helper()
	for range 10_000 {
		if h.Screen.Name() == screen {
			return
		}
		h.wait(frame)
	}
	h.t.Fatalf("still on %q, want %q", h.Screen.Name(), screen)
}

func (h *harness) on(screen string) {
	h.t.Helper()
	if h.Screen.Name() != screen {
		h.t.Fatalf("on %q, want %q", h.Screen.Name(), screen)
	}
}

func (h *harness) results() *Results {
	h.until("Results")
	h.wait(time.Second)
	return h.Screen.(*Results)
}

func (h *harness) match() *Match {
	if viewer, ok := h.Screen.(*HuntViewer); ok {
		return viewer.Matches[0]
	}
	return h.Screen.(*Round).Match
}

func (h *harness) shots() []game.Shot { return h.match().World.Record().Shots }

func (h *harness) button(label string) Button {
	h.t.Helper()
	buttons := h.Screen.Buttons()
	i := slices.IndexFunc(buttons, func(b Button) bool { return b.Label == label })
	if i < 0 {
		h.t.Fatalf("%q has no button %q", h.Screen.Name(), label)
	}
	return buttons[i]
}

func (h *harness) click(label string) { h.tap(h.button(label).Area.At(0.9, 0.5)) }
