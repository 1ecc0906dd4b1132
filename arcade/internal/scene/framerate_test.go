package scene

import (
	"reflect"
	"testing"
	"time"

	"saucerhunt/replay"
)

// playTimed makes the same presses at the same times, between frames of some length, until the game ends.
func playTimed(h *harness, frame time.Duration, presses []Input) {
	const apart = 173 * time.Millisecond
	var now, lastFrame time.Duration
	var held []Key
	for next := 1; len(h.saved)+len(h.invasions) == 0; {
		if at := time.Duration(next) * apart; at < lastFrame+frame {
			in := presses[next%len(presses)]
			h.Press(in, at-now)
			now, held, next = at, in.Held, next+1
			continue
		}
		lastFrame += frame
		h.Update(Input{Held: held}, lastFrame-now)
		now = lastFrame
	}
}

func TestTimedPressesGiveTheSameGameAtAnyFrameRate(t *testing.T) {
	play := func(frame time.Duration) (replay.Replay, *replay.Invasion) {
		classic := playing(t, steady(t))
		playTimed(classic, frame, []Input{{}, {}, {}, {Keys: []Key{"Digit1"}}, {}, {}, {Keys: []Key{"Digit2"}}})
		invasion, _ := defending(t)
		left, right := []Key{keyLeft}, []Key{keyRight}
		playTimed(invasion, frame, []Input{
			{Keys: left, Held: left}, {Keys: []Key{"Digit2"}, Held: left}, {}, {Keys: []Key{keySpace}}, {Keys: right, Held: right}, {Keys: []Key{"Digit3"}, Held: right}, {},
		})
		return classic.saved[0], invasion.invasions[0]
	}
	classic, invasion := play(time.Second / 144)
	if len(classic.Inputs) < 4 || invasion.Points == 0 {
		t.Fatalf("%d presses, and %v points", len(classic.Inputs), invasion.Points)
	}
	for _, fps := range []time.Duration{60, 23, 5} {
		if c, i := play(time.Second / fps); !reflect.DeepEqual(c.Inputs, classic.Inputs) || !reflect.DeepEqual(i.Inputs, invasion.Inputs) || i.Points != invasion.Points {
			t.Errorf("at %d frames a second, the scores are %v and %v, and not %v and %v", int(fps), c.Points, i.Points, classic.Points, invasion.Points)
		}
	}
}
