package arcade

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"saucerhunt/arcade/browser"
	"saucerhunt/arcade/paint"
	"saucerhunt/arcade/scene"
)

// A platform is what differs between a desktop and a browser.
type platform struct {
	pointer *browser.Pointer
	gesture *browser.Gesture
}

func newPlatform(app *scene.App) platform {
	app.NoF11, app.NoFullScreen = true, !browser.CanFillScreen()
	app.SetFullScreen(false) // a page cannot start so
	if browser.PrefersTouch() {
		app.Device = scene.Touch
	}
	return platform{browser.NewPointer(), browser.NewGesture()}
}

func (platform) setTitle(title string) { js.Global().Get("document").Set("title", title) }

func (p platform) fillScreen(refused func()) { p.gesture.FillScreen(refused) }

func (p platform) addTaps(in *scene.Input, canvas *paint.Canvas) {
	for _, tap := range p.pointer.Take() {
		scale := ebiten.Monitor().DeviceScaleFactor()
		in.Taps, in.Touched = append(in.Taps, canvas.OnPage(scale*tap.X, scale*tap.Y)), tap.Touch
	}
}
