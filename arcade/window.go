package arcade

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/profile"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/arcade/internal/sound"
	"saucerhunt/results/exact"
)

type window struct {
	// mutex keeps a press that comes between frames, as in a browser, out of the middle of one.
	mutex    sync.Mutex
	app      *scene.App
	canvas   *paint.Canvas
	screen   *paint.Screen
	platform *platform
	devices  devices
	speaker  *sound.Speaker
	stop     <-chan struct{}

	// playedUntil is the time of the last frame, or of a press since then.
	lastFrame, playedUntil time.Time
	title                  string
	cursor                 ebiten.CursorShapeType
	fullScreen             struct {
		asked, was bool
		// answered is set when a browser has granted or refused a request. It may have left full screen again by the next frame.
		answered atomic.Bool
	}
	frames *exact.Durations
}

// Run opens the window, and returns when the player quits or the context ends. It adds each
// frame's time to frames. Call it once, from the main goroutine.
func (a *App) Run(ctx context.Context, frames *exact.Durations) error {
	app := a.scene
	canvas, err := paint.NewCanvas()
	if err != nil {
		return err
	}
	screen, err := paint.NewScreen()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer app.Close()

	// This size is small enough for software GL on two cores to hold 60 frames a second.
	ebiten.SetWindowSize(864, 486)
	ebiten.SetWindowSizeLimits(640, 360, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowTitle(titleOf(app))
	// Ebiten updates once for every frame, so that a press is drawn in the frame that reads it.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false) // the sky covers it
	w := &window{app: app, canvas: canvas, screen: screen, speaker: sound.NewSpeaker(), stop: ctx.Done(), frames: frames}
	w.platform = newPlatform(w)
	err = ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Saucer Hunt", X11InstanceName: "saucerhunt"})
	switch {
	case err == nil:
		return nil
	case strings.Contains(err.Error(), "no window system"), strings.Contains(err.Error(), "failed to open display"): // Ebiten has no error value for these
		return errors.New("there is no display")
	default:
		return fmt.Errorf("the window failed (%s)", strings.Join(strings.Fields(err.Error()), " "))
	}
}

func titleOf(app *scene.App) string {
	return strings.TrimSuffix("Saucer Hunt - "+app.Screen.Name(), " - ")
}

func (w *window) Update() error {
	select {
	case <-w.stop:
		return ebiten.Termination
	default:
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	now := time.Now()
	if w.lastFrame.IsZero() {
		w.lastFrame, w.playedUntil = now, now
		w.speaker.Start(w.stop)
	}
	w.frames.Add(now.Sub(w.lastFrame))
	elapsed := max(0, now.Sub(w.playedUntil))
	w.lastFrame, w.playedUntil = now, now

	// A key held down in a round must not fire again.
	in := w.devices.read(w.canvas, now, !w.app.Playing())
	w.platform.completeInput(&in, w.canvas)
	w.play(w.app.Update(in, elapsed))

	if title := titleOf(w.app); title != w.title {
		w.title = title
		w.platform.setTitle(title)
	}
	w.updateCursor()
	w.followFullScreen()
	if w.app.Done {
		return ebiten.Termination
	}
	return nil
}

func (w *window) play(cues []scene.Cue) {
	w.speaker.Play(cues, float64(w.app.Settings.Volume)/profile.MaxVolume)
}

func (w *window) updateCursor() {
	shape := ebiten.CursorShapeDefault
	if w.app.Aiming() {
		shape = ebiten.CursorShapeCrosshair
	}
	if shape != w.cursor {
		w.cursor = shape
		ebiten.SetCursorShape(shape)
	}
}

// followFullScreen keeps the window and the setting in step, whichever of them has changed.
func (w *window) followFullScreen() {
	state := &w.fullScreen
	actual := ebiten.IsFullscreen()
	if actual != state.was || state.answered.Swap(false) {
		state.was = actual
		state.asked = actual
		w.app.SetFullScreen(actual)
	}
	wanted := w.app.Settings.FullScreen
	if wanted == state.asked {
		return
	}
	state.asked = wanted
	if wanted {
		w.platform.fillScreen(func() { state.answered.Store(true) })
	} else {
		ebiten.SetFullscreen(false)
	}
}

// Draw only touches Ebiten's own image, since a frame that leaves it alone is not shown.
func (w *window) Draw(image *ebiten.Image) { image.Set(0, 0, color.Black) }

// DrawFinalScreen draws the frame straight on the screen. On software GL, copying it from another image would add a quarter to its time.
func (w *window) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.screen.FinalScreen = screen
	painter{w.canvas, w.app}.frame(w.screen)
}

// Layout gives the screen one pixel for each of the display's, which keeps text sharp.
func (w *window) Layout(width, height int) (int, int) {
	w.app.Page = scene.PageFor(float64(max(1, width)), float64(max(1, height)))
	scale := ebiten.Monitor().DeviceScaleFactor()
	return max(1, int(float64(width)*scale)), max(1, int(float64(height)*scale))
}
