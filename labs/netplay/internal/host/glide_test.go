package host_test

import (
	"testing"
	"time"

	"saucerhunt/game/targetrange"
	"saucerhunt/labs/netplay"
)

// At 300 pixels a second, a frame is 5 pixels and a tick 15.
func TestPredictionMovesTheTargetOnEveryFrame(t *testing.T) {
	for compensation, step := range map[string]float64{"prediction": 5, "both": 5, "none": 15, "timewarp": 15} {
		n, p := alone(t, rangeMenu(t, "netplay.compensation="+compensation))
		var last targetrange.Point
		var moves, steps int
		p.act = func(c *netplay.Client, now time.Duration) {
			picture := c.Range().Look(now)
			if moved := picture.Target.At.Minus(last).Length().Pixels(); picture.Present && moved > 0 {
				if moves++; moved > step-0.1 && moved < step+0.1 {
					steps++
				}
			}
			last = picture.Target.At
		}
		// The rest are at the turns.
		if n.finish(); float64(steps) < 0.85*300*20/step {
			t.Errorf("%s: %d of %d moves are of %v pixels", compensation, steps, moves, step)
		}
	}
}

func TestAClickOnAGlidingTargetIsJudgedAndMarkedWhereItWasDrawn(t *testing.T) {
	n, p := alone(t, rangeMenu(t, "netplay.compensation=both"))
	var clicks []targetrange.Point
	var next time.Duration
	p.act = func(c *netplay.Client, now time.Duration) {
		if picture := c.Range().Look(now); now >= next && c.Range().Shoot(now, picture, picture.Target.At) {
			clicks, next = append(clicks, picture.Target.At), now+777*ms
		}
	}
	n.finish()
	marks := p.Range().Look(p.time()).Marks
	if len(marks) < 20 {
		t.Fatalf("%d marks", len(marks))
	}
	for i, mark := range marks {
		if mark.Points.Float() != 100 || mark.Click != clicks[i] || mark.Target != clicks[i] {
			t.Errorf("a click at %v gives %+v", clicks[i], mark)
		}
	}
}
