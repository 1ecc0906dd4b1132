package arcade

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"testing/synctest"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/internal/testkit"
)

// A proof is a surface that keeps only a frame's text, by layer.
type proof struct {
	size   image.Point
	layers map[int][]paint.Label
}

func (p proof) Bounds() image.Rectangle { return image.Rectangle{Max: p.size} }

func (p proof) Draw(batch paint.Batch) {
	p.layers[batch.Layer] = append(p.layers[batch.Layer], batch.Labels...)
}

// faults lists what a person could not read or press. The page has scale CSS pixels to a unit.
func (p proof) faults(app *scene.App, scale float64) (faults []string) {
	const slack = 0.01
	page := app.Page.Area().Inset(-slack, -slack)
	inside := func(area rect) bool { return page.Contains(area.At(0, 0)) && page.Contains(area.At(1, 1)) }
	for _, labels := range p.layers {
		for i, label := range labels {
			if label.Cut || !inside(label.Area) || scale*label.Style.Size < 12 {
				faults = append(faults, fmt.Sprintf("%q is cut, off the page or small", label.Line))
			}
			if j := slices.IndexFunc(labels[:i], func(other paint.Label) bool { return other.Area.Overlaps(label.Area.Inset(slack, slack)) }); j >= 0 {
				faults = append(faults, fmt.Sprintf("%q overprints %q", label.Line, labels[j].Line))
			}
		}
	}
	buttons := app.Screen.Buttons()
	for i, button := range buttons {
		overlaps := func(other scene.Button) bool { return other.Area.Overlaps(button.Area) }
		if !inside(button.Area) || scale*min(button.Area.W, button.Area.H) < 44-slack || slices.ContainsFunc(buttons[:i], overlaps) {
			faults = append(faults, fmt.Sprintf("the button %q is at %+v", button.Label, button.Area))
		}
	}
	return faults
}

func TestEveryScreenCanBeReadAndPressedInEveryWindow(t *testing.T) {
	contest := testkit.Must(scene.ContendedSetup(t.Context())())
	arcade := testkit.Must(scene.Calibrated(t.Context(), "arcade", "game.duration_s=12", "arcade.saucers_per_wave=2", rewind))
	for _, c := range []struct {
		size    image.Point
		touches bool
	}{
		{image.Pt(390, 720), true}, {image.Pt(720, 390), true}, {image.Pt(340, 560), true}, {image.Pt(640, 320), true},
		{image.Pt(820, 1100), true}, {image.Pt(360, 640), false}, {image.Pt(640, 360), false}, {image.Pt(864, 486), false}, {image.Pt(1920, 1080), false},
	} {
		t.Run(c.size.String(), func(t *testing.T) {
			t.Parallel()
			canvas, page := testkit.Must(paint.NewCanvas()), scene.PageFor(float64(c.size.X), float64(c.size.Y))
			synctest.Test(t, func(t *testing.T) {
				w, told := newTour(t, arcade, contest, page, c.touches), map[string]bool{}
				w.look = func(stop string) {
					frame := proof{c.size, map[int][]paint.Label{}}
					painter{canvas, w.App}.frame(frame)
					for _, fault := range frame.faults(w.App, float64(c.size.X)/page.W) {
						if !told[fault] {
							told[fault] = true
							t.Errorf("%s: %s", stop, fault)
						}
					}
				}
				w.walk()
			})
		})
	}
}
