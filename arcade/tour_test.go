package arcade

import (
	"slices"
	"testing"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
)

// rewind is short enough that the longest round trip is warned of.
const rewind = "netplay.max_rewind_ms=500"

// A tour plays through every screen, and looks at each frame.
type tour struct {
	*scene.App
	t       *testing.T
	look    func(stop string)
	stop    string
	touches bool
	lastLog chan server.Log
}

// newTour uses a setup for rounds and for the server's game. Follow it with walk.
func newTour(t *testing.T, setup, contest scene.Setup, page scene.Page, touches bool) *tour {
	config := testkit.Must(configs.Load(netplay.DefaultRangeConfig(), "range", "game.duration_s=3", rewind))
	menu := netplay.NewMenu(testkit.Must(netplay.NewRange(config)), testkit.Must(netplay.NewHunt(setup.Config, setup.Knowledge)))
	nextGame := func() game.ID { return game.ID{Seed: 123456789, Number: 1} }
	w := &tour{t: t, touches: touches, lastLog: make(chan server.Log, 2)}
	local := server.New(server.Options{Menu: menu, NextGame: nextGame, Ended: func(log server.Log) { w.lastLog <- log }})
	t.Cleanup(local.Close)
	w.App = testkit.Must(scene.New(scene.Options{
		Setup: setup, NextGame: nextGame, Store: profile.Open("", "", func(string) {}), NoQuit: true, Files: w,
		Now:            func() time.Time { return time.Date(2026, 12, 28, 0, 0, 0, 0, time.UTC) },
		ContendedSetup: func() (scene.Setup, error) { return contest, nil },
		Server: scene.Server{
			Name: "Back to the server", Place: "On the server at 192.168.100.200:7777, over WebSocket", Dial: local.Dial, Menu: menu, First: menu.Default(0),
		},
	}))
	t.Cleanup(w.Close)
	w.Page = page
	return w
}

func (*tour) Save(string, []byte) {}

// Open gives the log of the first game on the server.
func (w *tour) Open(opened func(string, scene.Recording, error)) {
	opened("log.json", scene.Recording{Log: new((<-w.lastLog).Recording())}, nil)
}

func (w *tour) walk() {
	w.wait("title", 3*time.Second)
	w.press("Settings")
	for range 14 {
		w.press("Network")
	}
	w.wait("settings", step)
	w.press("Keys")
	w.wait("keys", step)
	w.press("Back", "Back")
	w.walkInvasion()
	w.press("Laboratory")
	w.wait("laboratory", step)
	w.press("Side by side")
	w.wait("side-by-side", 2*time.Second)
	w.press("Pause")
	w.wait("side-by-side-paused", step)
	w.press("Leave", "Tight uplink", "Classic game")
	w.wait("how-to-play", 3*time.Second)
	w.press("Start")
	w.wait("countdown", time.Second)
	w.playUntil("round", "Results")
	w.wait("results", time.Second)
	if slices.ContainsFunc(w.Screen.Buttons(), func(b scene.Button) bool { return b.Label == "Show weapons" }) {
		w.press("Show weapons")
		w.wait("results-weapons", step)
		w.press("Show the best")
		w.wait("results-best", step)
	}
	w.press("Replay")
	w.wait("replay", 4*time.Second)
	w.press("Pause")
	w.wait("replay-paused", step)
	w.press("Leave", "Retry")
	w.tap(w.Page.CornerButton())
	w.wait("paused", step)
	w.press("Leave the round", "Back to the server")
	w.wait("lobby", step)
	w.press("Overlay", "Compensation", "Compensation", "Round trip", "Round trip", "Round trip", "Round trip", "Round trip", "Round trip", "Round trip")
	w.wait("lobby-warning", step)
	w.press("Play")
	w.playUntil("range", "Lobby")
	w.wait("lobby", time.Second)
	w.press("Game", "Play")
	w.playUntil("online", "Lobby")
	w.wait("lobby-played", time.Second)
	w.press("Campaign and menu", "Open a replay")
	w.wait("range-replay", time.Second)
	w.Warn("settings and scores are not being saved in this browser's storage: it is blocked")
	w.wait("notice", step)
}

// walkInvasion loses the first stage and a daily wave, and looks at every upgrade of the last.
func (w *tour) walkInvasion() {
	w.press("Invasion")
	w.wait("stages", step)
	w.press("First contact")
	w.wait("briefing", step)
	w.press("Start")
	w.tap(w.Page.CornerButton())
	w.press("Music", "Resume")
	w.playUntil("defence", "Debrief")
	w.wait("debrief", time.Second)
	w.press("Stages", "Daily run", "Priority")
	w.wait("daily", step)
	w.press("Start")
	w.playUntil("wave", "Debrief")
	w.wait("wave-debrief", time.Second)
	testkit.Succeed(scene.OpenStage(12)(w.App))
	w.press("Lookahead", "Repeats", "Larger packets", "Drop stale", "Priority")
	w.wait("last-briefing", step)
	w.press("Start")
	w.playUntil("last-stage", "Debrief")
	w.wait("last-debrief", time.Second)
	w.press("Worst moment")
	w.wait("worst-moment", 3*time.Second)
	w.press("Leave", "Stages", "Back")
}

const step = 100 * time.Millisecond

func (w *tour) wait(stop string, length time.Duration) {
	for w.stop = stop; length > 0; length -= step {
		time.Sleep(step)
		w.Update(scene.Input{}, step)
		w.look(stop)
	}
}

func (w *tour) tap(area scene.Rect) {
	w.Update(scene.Input{Taps: []scene.Point{area.At(0.9, 0.5)}, Touched: w.touches}, 0)
	w.look(w.stop + "-then")
}

func (w *tour) press(labels ...string) {
	w.t.Helper()
	for _, label := range labels {
		buttons := w.Screen.Buttons()
		i := slices.IndexFunc(buttons, func(b scene.Button) bool { return b.Label == label })
		if i < 0 {
			w.t.Fatalf("%q has no button %q", w.Screen.Name(), label)
		}
		w.tap(buttons[i].Area)
	}
}

// playUntil fires now and then.
func (w *tour) playUntil(stop, screen string) {
	for frames := 0; w.Screen.Name() != screen; frames++ {
		if frames%9 == 0 && w.Screen.Name() == "Playing" {
			w.tap(w.Page.Area().Centred(0, 0))
		}
		if _, defends := w.Screen.(*scene.Defence); defends && frames%3 == 0 {
			w.tap(w.Page.Invasion(4, 0).Cards[frames/3%4])
		}
		w.wait(stop, step)
	}
}
