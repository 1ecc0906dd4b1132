//go:build js

package browser

import (
	"syscall/js"
	"time"
)

// A Press is a key that has gone down or up, or else a click or a touch. Ebiten reports those only at a frame, and without their times.
type Press struct {
	At time.Time
	// Code is the key's, as in "KeyA", or "" for a click or a touch.
	Code     string
	Released bool
	// X and Y are in CSS pixels.
	X, Y  float64
	Touch bool
}

// Presses starts listening, and returns them in order. Any beyond a backlog are dropped.
func Presses() <-chan Press {
	const backlog = 256
	presses := make(chan Press, backlog)
	add := func(event js.Value, press Press) {
		ageMS := js.Global().Get("performance").Call("now").Float() - event.Get("timeStamp").Float()
		if press.At = time.Now().Add(-time.Duration(ageMS * float64(time.Millisecond))); len(presses) < backlog {
			presses <- press
		}
	}
	tapAt := func(at js.Value, touch bool) Press {
		return Press{X: at.Get("clientX").Float(), Y: at.Get("clientY").Float(), Touch: touch}
	}
	on(js.Global(), "mousedown", func(event js.Value) {
		if event.Get("button").Int() == 0 {
			add(event, tapAt(event, false))
		}
	})
	on(js.Global(), "touchstart", func(event js.Value) {
		touches := event.Get("changedTouches")
		for i := range touches.Length() {
			add(event, tapAt(touches.Index(i), true))
		}
	})
	// The page keeps the browser's own keys from reaching its document.
	for _, kind := range []string{"keydown", "keyup"} {
		on(document(), kind, func(event js.Value) {
			if !event.Get("repeat").Truthy() && event.Get("code").Truthy() {
				add(event, Press{Code: event.Get("code").String(), Released: kind == "keyup"})
			}
		})
	}
	return presses
}
