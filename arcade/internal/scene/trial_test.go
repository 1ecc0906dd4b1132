package scene

import (
	"testing"
	"time"
)

func TestALongLatencyIsNoSlowFrame(t *testing.T) {
	visit(t, []string{"netplay.compensation=prediction", "network.latency_ms=2000"}, func(v visitor) {
		var got Frames
		app, err := NewTrial(Trial{Dial: v.server.Dial, Menu: v.options.Server.Menu, ReportFrames: func(f Frames) { got = f }})
		if err != nil {
			t.Fatal(err)
		}
		defer app.Close()
		for ; !app.Done; time.Sleep(frame) {
			app.Update(Input{Keys: []Key{keySpace}}, frame)
		}
		if got.Longest > 2*frame || got.PerSecond < 59 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestATrialStartsOnAClick(t *testing.T) {
	visit(t, nil, func(v visitor) {
		app, err := NewTrial(Trial{Dial: v.server.Dial, Menu: v.options.Server.Menu, ReportFrames: func(Frames) {}})
		if err != nil {
			t.Fatal(err)
		}
		defer app.Close()
		after := func(in Input, wait time.Duration, want string) {
			t.Helper()
			for app.Update(in, frame); wait > 0; wait -= frame {
				time.Sleep(frame)
				app.Update(Input{}, frame)
			}
			if got := app.Screen.Name(); got != want {
				t.Fatalf("the screen is %q, want %q", got, want)
			}
		}
		click := Input{Taps: []Point{app.Page.Area().At(0.5, 0.5)}}
		after(click, time.Minute, "Click to start") // that one came before the prompt
		after(click, 300*time.Millisecond, "Get ready")
		after(Input{}, 400*time.Millisecond, "Playing")
		after(Input{}, 6*time.Second, "Playing")
		if log := <-v.logs; log.Ending != "finished" || log.Score().Shots != 0 || len(log.Latencies) > 20 || log.Verify() != nil {
			t.Errorf("got %q, %+v, %d latencies and %v", log.Ending, log.Score(), len(log.Latencies), log.Verify())
		}
	})
}
