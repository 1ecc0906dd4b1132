//go:build js

package browser

import "syscall/js"

// PrefersTouch reports whether the main pointer is a finger.
func PrefersTouch() bool {
	return js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
}

// A Gesture runs actions that a browser allows only after a user gesture. The game acts when a
// finger comes down, and a browser counts the touch only when it lifts.
type Gesture struct {
	fingers int
	waiting []func()
}

// NewGesture starts listening for touches.
func NewGesture() *Gesture {
	g := &Gesture{}
	for _, kind := range []string{"touchstart", "touchend", "touchcancel"} {
		on(js.Global(), kind, func(event js.Value) {
			g.fingers = event.Get("touches").Length()
			if kind == "touchstart" {
				return
			}
			for len(g.waiting) > 0 {
				g.waiting[0]()
				g.waiting = g.waiting[1:]
			}
		})
	}
	return g
}

// Do calls act at once, or when the finger that is down lifts. It must not block.
func (g *Gesture) Do(act func()) {
	if g.fingers > 0 {
		g.waiting = append(g.waiting, act)
	} else {
		act()
	}
}

// CanFillScreen reports whether the page may go to full screen.
func CanFillScreen() bool { return document().Get("fullscreenEnabled").Truthy() }

// FillScreen asks for full screen, and calls answered, on another goroutine, once it is given or refused.
func (g *Gesture) FillScreen(answered func()) {
	g.Do(func() {
		asked := document().Get("documentElement").Call("requestFullscreen")
		go func() {
			_, _ = await(asked) // the caller looks at the screen to see which
			answered()
		}()
	})
}
