package scene

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/weapons"
)

// A visitor is an App with a server in its process, on virtual time.
type visitor struct {
	*harness
	server *server.Server
	logs   chan server.Log
}

func visit(t *testing.T, rangeOverrides []string, test func(visitor)) {
	setup := steady(t, "network.gap_ms=99", "network.policy=priority")
	hunt, err := netplay.NewHunt(setup.Config, setup.Knowledge)
	if err != nil {
		t.Fatal(err)
	}
	config, err := configs.Load(netplay.DefaultRangeConfig(), "range", append(rangeOverrides, "game.duration_s=5")...)
	if err != nil {
		t.Fatal(err)
	}
	targets, err := netplay.NewRange(config)
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		v, menu := visitor{logs: make(chan server.Log, 9)}, netplay.NewMenu(targets, hunt)
		v.server = server.New(server.Options{Menu: menu, NextGame: func() game.ID { return game.ID{Seed: 1} }, Ended: func(log server.Log) { v.logs <- log }})
		defer v.server.Close()
		v.harness = start(t, Options{Setup: setup, Server: Server{Name: "Target range", Dial: v.server.Dial, Menu: menu, First: menu.Default(0)}})
		defer v.Close()
		v.elapse = time.Sleep
		v.press("R")
		v.on("Lobby")
		test(v)
	})
}

func (v visitor) online() *Online {
	if hunt, ok := v.Screen.(*OnlineHunt); ok {
		return hunt.Online
	}
	return v.onRange().Online
}

func (v visitor) onRange() *OnlineRange { return v.Screen.(*OnlineRange) }

func (v visitor) play() {
	v.press("P")
	v.until("Playing")
	v.wait(200 * time.Millisecond)
}

func (v visitor) clickTheTarget() {
	v.tap(RangeField{v.online().Game.Range.Rules, v.Page.Range(0, 0).Room}.OnPage(v.onRange().Picture.Target.At))
}

func (v visitor) hasHeard(sound Sound) bool {
	return slices.ContainsFunc(v.heard, func(c Cue) bool { return c.Sound == sound })
}

func TestTheLobbyPicksTheCompensationAndTheLatency(t *testing.T) {
	visit(t, nil, func(v visitor) {
		v.click("Round trip")
		for _, want := range []float64{0, 100, 100, 100} {
			v.play()
			v.clickTheTarget()
			v.until("Lobby")
			played := v.lobby.Played[len(v.lobby.Played)-1]
			if log := <-v.logs; played.Points != want || log.Points.Float() != played.Points || played.RoundTripMS != 300 {
				t.Errorf("got %+v, and the server has %+v", played, log.Score())
			}
			v.wait(time.Second)
			v.click("Compensation")
		}
		if !v.hasHeard(CountSound) || !v.hasHeard(HitSound) || !v.hasHeard(MissSound) || !v.hasHeard(EndSound) {
			t.Errorf("heard only %v", v.heard)
		}
	})
}

func TestOnlyTheRangeHasACrosshair(t *testing.T) {
	visit(t, nil, func(v visitor) {
		if v.play(); !v.Playing() || !v.Aiming() {
			t.Errorf("on the range, playing is %v and aiming is %v", v.Playing(), v.Aiming())
		}
		v.press(keyEscape)
		v.click("Game")
		if v.play(); !v.Playing() || v.Aiming() {
			t.Errorf("in Saucer Hunt, playing is %v and aiming is %v", v.Playing(), v.Aiming())
		}
	})
}

func TestTheOverlayIsNoShot(t *testing.T) {
	visit(t, nil, func(v visitor) {
		v.play()
		v.tap(v.Page.OverlaySwitch().At(0.5, 0.5))
		if v.wait(time.Second); !v.online().Overlay() || v.onRange().Picture.Truth == nil || v.online().Rate.Down == 0 || v.onRange().Picture.Score.Shots > 0 {
			t.Errorf("got %+v", v.onRange().Picture)
		}
		if v.press(keyTab); v.online().Overlay() || v.onRange().Picture.Truth != nil {
			t.Error("Tab left it open")
		}
	})
}

func TestAServerCanKeepItsConditionToItself(t *testing.T) {
	visit(t, []string{"netplay.players_choose=false", "netplay.overlay=false"}, func(v visitor) {
		if buttons := v.Screen.Buttons(); len(buttons) != 2 {
			t.Errorf("the lobby has %d buttons, want only Play and the way back", len(buttons))
		}
		v.play()
		if v.press(keyTab); v.online().Overlay() {
			t.Error("the overlay opened")
		}
	})
}

func TestAPlayerPastTheRewindLimitIsTold(t *testing.T) {
	const want = "Your round trip is 200 ms, and time warp goes back only 150 ms. Aim 50 ms ahead."
	capped := []string{"netplay.compensation=timewarp", "netplay.max_rewind_ms=150"}
	visit(t, capped, func(v visitor) {
		before := v.lobby.RewindWarning()
		if v.play(); before != want || v.online().RewindWarning() != want {
			t.Errorf("the lobby says %q, and the game %q", before, v.online().RewindWarning())
		}
		app, err := NewTrial(Trial{Practice: true, Dial: v.server.Dial, Menu: v.options.Server.Menu})
		if err != nil {
			t.Fatal(err)
		}
		defer app.Close()
		if got := app.Screen.(*OnlineRange).RewindWarning(); got != "" {
			t.Errorf("a trial says %q", got)
		}
	})
	visit(t, append(capped, "netplay.players_choose=false", "netplay.overlay=false"), func(v visitor) {
		if got := v.lobby.RewindWarning(); got == "" || strings.ContainsAny(got, "0123456789") {
			t.Errorf("a server that keeps its condition to itself says %q", got)
		}
	})
}

// A slowConn delays what it sends.
type slowConn struct {
	netplay.Conn
	delay time.Duration
}

func (c slowConn) Send(packet []byte) {
	packet = slices.Clone(packet)
	time.AfterFunc(c.delay, func() { c.Conn.Send(packet) })
}

func TestASlowPathPastTheRewindLimitIsTold(t *testing.T) {
	const want = "Your round trip is 1200 ms, and time warp goes back only 1000 ms. Aim 200 ms ahead."
	for _, hunt := range []bool{false, true} {
		visit(t, nil, func(v visitor) {
			v.lobby.Server.Dial = func(ctx context.Context) (netplay.Conn, error) {
				conn, err := v.server.Dial(ctx)
				return slowConn{conn, 1200 * time.Millisecond}, err
			}
			if hunt {
				v.click("Game")
			}
			v.click("Compensation")
			v.click("Compensation")
			before := v.lobby.RewindWarning()
			v.play()
			during := v.online().RewindWarning()
			v.until("Lobby")
			after := v.lobby.RewindWarning()
			v.wait(2 * time.Second)
			if v.click("Round trip"); before != "" || during != want || after != want || v.lobby.RewindWarning() != want {
				t.Errorf("%s: before %q, during %q, after %q, and at another round trip %q", v.lobby.Game().Name(), before, during, after, v.lobby.RewindWarning())
			}
		})
	}
}

func TestLeavingAndLosingTheServer(t *testing.T) {
	visit(t, nil, func(v visitor) {
		v.play()
		v.press(keyEscape)
		if log := <-v.logs; log.Ending != "the player left" || v.lobby.Failure != "" || v.lobby.Played != nil {
			t.Errorf("the log says %q, and the lobby %q", log.Ending, v.lobby.Failure)
		}
		v.play()
		v.server.Close()
		if v.until("Lobby"); !strings.Contains(v.lobby.Failure, "shut down") {
			t.Errorf("the lobby says %q", v.lobby.Failure)
		}
	})
}

func TestSaucerHuntOnAServerAndItsReplay(t *testing.T) {
	visit(t, nil, func(v visitor) {
		v.click("Game")
		v.click("Compensation")
		v.click("Compensation")
		v.play()
		m := v.Screen.(*OnlineHunt).Match
		// Needle loses most by waiting, so it overtakes bolt, and meets the saucer five ticks on.
		v.wait(m.Rules.Time(35) - m.Clock + frame)
		v.input(Input{Keys: []Key{"Digit2", "Digit3"}})
		if v.wait(2 * frame); len(m.State.Waiting()) != 1 || m.Lag() != 0 {
			t.Errorf("%v are waiting, with a lag of %v", m.State.Waiting(), m.Lag())
		}
		v.until("Lobby")
		log, shots := <-v.logs, m.State.Record().Shots
		if shots[0].Outcome != game.Beaten || shots[1].Outcome != game.Hit || len(m.Overtakes) != 1 || log.Points != m.State.Record().Points || !v.hasHeard(HitSound) {
			t.Fatalf("got %+v, %+v, and the server has %v points", shots, m.Overtakes, log.Points)
		}

		watching := start(t, Options{Setup: v.setup, Open: Recording{Log: new(log.Recording())}.Open})
		watching.wait(time.Minute)
		watching.press(keyLeft, keyLeft, keyRight, keyRight)
		if got := watching.match().State.Record(); got.Points != log.Points || !watching.match().Over() {
			t.Errorf("the replay scores %v, want %v", got.Points, log.Points)
		}
	})
}

func TestWatchingALogOfTheRange(t *testing.T) {
	visit(t, []string{"netplay.compensation=timewarp"}, func(v visitor) {
		v.play()
		v.clickTheTarget()
		watching := start(t, Options{Setup: v.setup, Open: Recording{Log: new((<-v.logs).Recording())}.Open})
		reel := watching.Screen.(*RangeViewer).Log
		if watching.wait(time.Minute); reel.Picture().Score.Points != 100*weapons.Point || reel.Picture().Present || !reel.Over() {
			t.Errorf("it ends on %+v", reel.Picture())
		}
		if watching.press(keyLeft, "Period"); reel.Tick() != 1 || reel.Picture().Score.Shots > 0 || !reel.Picture().Present {
			t.Errorf("tick %d is %+v", reel.Tick(), reel.Picture())
		}
	})
}

func TestATrialCountsItsFramesByTheGamesClock(t *testing.T) {
	visit(t, nil, func(v visitor) {
		var reports []Frames
		app, err := NewTrial(Trial{Dial: v.server.Dial, Menu: v.options.Server.Menu, ReportFrames: func(f Frames) { reports = append(reports, f) }})
		if err != nil {
			t.Fatal(err)
		}
		defer app.Close()
		online, _ := app.Screen.(*OnlineRange)
		for hidden := false; !app.Done; time.Sleep(frame) {
			if app.Update(Input{Keys: []Key{Enter}}, frame); !hidden && online.Status.Clock > time.Second {
				hidden = true
				time.Sleep(2 * time.Second)
			}
			if (online.Status.Phase > netplay.Playing) != (len(reports) == 1) {
				t.Fatalf("in phase %d there are %d reports", online.Status.Phase, len(reports))
			}
		}
		if got := reports[0]; got.PerSecond < 35 || got.PerSecond > 37 || (got.Longest-2*time.Second).Abs() > 2*frame {
			t.Errorf("two hidden seconds of five give %+v", got)
		}
	})
}

func TestATrialsFrameRateDoesNotDependOnItsCompensation(t *testing.T) {
	const length, eachFrame = 5 * time.Second, 20 * time.Millisecond
	// Under prediction, the clock has run for a round trip when the countdown ends.
	for _, ahead := range []time.Duration{0, 600 * time.Millisecond} {
		var got Frames
		trial := Trial{ReportFrames: func(f Frames) { got = f }}
		for before := (netplay.Status{Phase: netplay.Countdown}); before.Phase <= netplay.Playing; {
			now := netplay.Status{Phase: netplay.Countdown, Clock: before.Clock + eachFrame}
			if now.Clock >= length {
				now.Phase = netplay.Judging
			} else if now.Clock > ahead {
				now.Phase = netplay.Playing
			}
			trial.countFrame(before, now, length)
			before = now
		}
		if got.PerSecond < 49.5 || got.PerSecond > 50 {
			t.Errorf("%v ahead, 50 frames a second count as %v", ahead, got.PerSecond)
		}
	}
}

func TestAGameThatHasBeenPlayedCannotBeLeftBeforeItsResult(t *testing.T) {
	visit(t, nil, func(v visitor) {
		for _, phase := range []netplay.Phase{netplay.Judging, netplay.Ended} {
			played := len(v.lobby.Played)
			for v.play(); v.online().Status.Phase < phase; {
				v.wait(frame)
			}
			v.press(keyEscape)
			v.until("Lobby")
			if log := <-v.logs; log.Ending != server.Finished || len(v.lobby.Played) != played+1 {
				t.Errorf("in phase %v: the log says %q, and the lobby has %+v", phase, log.Ending, v.lobby.Played)
			}
			v.wait(time.Second)
		}
		next := startIn(t, v.dir, v.options)
		if next.press("R"); !slices.Equal(next.lobby.Played, v.lobby.Played) {
			t.Errorf("at the next start the lobby has %+v", next.lobby.Played)
		}
	})
}
