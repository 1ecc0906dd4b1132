package arcade

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"saucerhunt/arcade/internal/browser"
	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/profile"
	"saucerhunt/arcade/internal/scene"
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
	pointer *browser.Pointer
	gesture *browser.Gesture
}

func newPlatform(app *scene.App) platform {
	app.NoF11, app.NoFullScreen = true, !browser.CanFillScreen()
	app.SetFullScreen(false) // a page cannot start in full screen
	if browser.PrefersTouch() {
		app.Device = scene.Touch
	}
	return platform{browser.NewPointer(), browser.NewGesture()}
}

func (platform) setTitle(title string) { js.Global().Get("document").Set("title", title) }

func (p platform) fillScreen(answered func()) { p.gesture.FillScreen(answered) }

func (p platform) addTaps(in *scene.Input, canvas *paint.Canvas) {
	for _, tap := range p.pointer.Take() {
		scale := ebiten.Monitor().DeviceScaleFactor()
		in.Taps = append(in.Taps, canvas.OnPage(scale*tap.X, scale*tap.Y))
		in.Touched = tap.Touch
	}
}
