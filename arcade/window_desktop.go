//go:build !js

package arcade

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
)

// A platform is what differs between a desktop and a browser.
type platform struct{}

func addPlatformOptions(*scene.Options, Options) {}

func newPlatform(*window) *platform { return new(platform) }

func (platform) setTitle(title string) { ebiten.SetWindowTitle(title) }

func (platform) fillScreen(func()) { ebiten.SetFullscreen(true) }

func (platform) completeInput(in *scene.Input, canvas *paint.Canvas) {
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		in.Taps = append(in.Taps, canvas.OnPage(ebiten.CursorPositionF()))
	}
	for _, touch := range inpututil.AppendJustPressedTouchIDs(nil) {
		in.Taps = append(in.Taps, canvas.OnPage(ebiten.TouchPositionF(touch)))
		in.Touched = true
	}
}
