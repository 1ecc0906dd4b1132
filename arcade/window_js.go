package arcade

import (
	"slices"
	"strings"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/profile"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/internal/browser"
	"saucerhunt/replay"
)

// BrowserProfile returns the profile in the browser's localStorage. It keeps no replays.
func BrowserProfile() Profile { return Profile{profile.OpenIn(browser.Storage{}, func(string) {})} }

// addPlatformOptions removes the Quit button, and lets the player download and upload replays.
func addPlatformOptions(to *scene.Options, from Options) {
	to.NoQuit = true
	to.Files = browserFiles{browser.NewGesture(), from.ParseRecording}
}

// browserFiles implements scene.Files for a web page.
type browserFiles struct {
	gesture *browser.Gesture
	parse   func([]byte) (Recording, error)
}

func (f browserFiles) Save(name string, contents []byte) { f.gesture.Download(name, contents) }

func (f browserFiles) Open(opened func(string, scene.Recording, error)) {
	f.gesture.Choose(func(file browser.File) {
		var recording Recording
		// The extra byte lets the parser see that a file is too large.
		contents, err := file.Head(replay.SizeLimit + 1)
		if err == nil {
			recording, err = f.parse(contents)
		}
		opened(file.Name(), scene.Recording(recording), err)
	})
}

// A platform is what differs between a desktop and a browser.
type platform struct {
	gesture *browser.Gesture
	// These are the presses since the last frame: taps that it must handle, and keys that it must not handle again.
	taps    scene.Input
	handled []scene.Key
	held    []scene.Key
}

func newPlatform(w *window) *platform {
	app := w.app
	app.NoF11, app.NoFullScreen = true, !browser.CanFillScreen()
	app.SetFullScreen(false) // a page cannot start in full screen
	if browser.PrefersTouch() {
		app.Device = scene.Touch
	}
	p, presses := &platform{gesture: browser.NewGesture()}, browser.Presses()
	go func() {
		for press := range presses {
			p.take(w, press)
		}
	}()
	return p
}

// take gives a press to the game at once, with its own time, so that no result depends on the frame rate.
func (p *platform) take(w *window, press browser.Press) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	var in scene.Input
	var key ebiten.Key
	switch {
	case press.Code == "":
		scale := ebiten.Monitor().DeviceScaleFactor()
		in.Taps, in.Touched = []scene.Point{w.canvas.OnPage(scale*press.X, scale*press.Y)}, press.Touch
	case key.UnmarshalText([]byte(strings.TrimPrefix(press.Code, "Key"))) != nil:
		return
	case press.Released:
		p.held = slices.DeleteFunc(p.held, func(held scene.Key) bool { return held == nameOf(key) })
	default:
		in.Keys, p.held = []scene.Key{nameOf(key)}, append(p.held, nameOf(key))
	}
	in.Held = p.held
	if w.pressBetweenFrames(in, press.At) {
		p.handled = append(p.handled, in.Keys...)
	} else if in.Taps != nil {
		p.taps.Taps, p.taps.Touched = append(p.taps.Taps, in.Taps...), in.Touched
	}
}

func (*platform) setTitle(title string) { js.Global().Get("document").Set("title", title) }

func (p *platform) fillScreen(answered func()) { p.gesture.FillScreen(answered) }

func (p *platform) completeInput(in *scene.Input, _ *paint.Canvas) {
	in.Taps, in.Touched = p.taps.Taps, p.taps.Touched
	in.Keys = slices.DeleteFunc(in.Keys, func(key scene.Key) bool { return slices.Contains(p.handled, key) })
	p.taps, p.handled, p.held = scene.Input{}, nil, slices.Clone(in.Held)
}

// pressBetweenFrames reports whether the game has taken the press.
func (w *window) pressBetweenFrames(in scene.Input, at time.Time) bool {
	elapsed := max(0, at.Sub(w.playedUntil))
	cues, taken := w.app.Press(in, elapsed)
	if taken {
		w.playedUntil = w.playedUntil.Add(elapsed)
		w.play(cues)
	}
	return taken
}
