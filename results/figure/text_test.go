package figure

import (
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
)

// A writing is a line of text that a panel drew.
type writing struct {
	text string
	box  vg.Rectangle
	// turned means that it runs up the page, where the box is not its place.
	turned bool
}

func writingsOf(panel Panel) (all []writing) {
	var canvas recorder.Canvas
	panel.draw(inset(draw.NewCanvas(&canvas, panelWidth, panel.height())))
	turned := false
	for _, action := range canvas.Actions {
		switch a := action.(type) {
		case *recorder.Rotate:
			turned = true
		case *recorder.Pop:
			turned = false
		case *recorder.FillString:
			size := vg.Point{X: textStyle(a.Font.Size).Width(a.String), Y: 0.7 * a.Font.Size}
			all = append(all, writing{a.String, vg.Rectangle{Min: a.Point, Max: a.Point.Add(size)}, turned})
		}
	}
	return all
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

// legibleText returns all that a panel writes, unspaced, and fails if any is outside it or over other text.
func legibleText(t *rapid.T, kind string, panel Panel) string {
	var drawn strings.Builder
	writings, height := writingsOf(panel), panel.height()
	for i, w := range writings {
		if drawn.WriteString(unspaced(w.text)); w.turned {
			continue
		}
		if w.box.Min.X < 0 || w.box.Min.Y < 0 || w.box.Max.X > panelWidth || w.box.Max.Y > height {
			t.Fatalf("%s: %q is outside the panel, at %v", kind, w.text, w.box)
		}
		for _, other := range writings[:i] {
			if !other.turned && overlap(w.box, other.box) {
				t.Fatalf("%s: %q is written over %q", kind, w.text, other.text)
			}
		}
	}
	return drawn.String()
}

// awkwardName is made of few parts, so that names often differ in only one of them.
func awkwardName() *rapid.Generator[string] {
	parts := rapid.SampledFrom([]string{"a", "prediction, ", "200 ms ", "nearly-straight ", "WWWWWWWWWWWW", "traces/2024/", "光線", "ж"})
	return rapid.Map(rapid.SliceOfN(parts, 1, 12), func(parts []string) string { return strings.Join(parts, "") })
}

func TestEveryNameIsDrawnWholeAndCanBeRead(t *testing.T) {
	testkit.CheckProperty(t, 40, func(t *rapid.T) {
		names, label := rapid.SliceOfN(awkwardName(), 1, 8).Draw(t, "names"), awkwardName().Draw(t, "label")
		var bars Series
		var lines []Series
		for i, name := range names {
			bars.Points = append(bars.Points, Point{X: float64(i), Y: float64(i), Error: 1})
			lines = append(lines, Series{Name: name, Joined: true, Points: []Point{{X: 0, Y: 1}, {X: 1, Y: 2}}})
		}
		categories, flat := Axis{Label: label, Categories: names}, func(_, _ int) float64 { return 1 }
		for kind, panel := range map[string]Panel{
			"bars":        Chart{Title: label, X: categories, Y: Axis{Label: label}, Series: []Series{bars, bars}},
			"a legend":    Chart{LegendTitle: label, X: Axis{Label: label}, Y: Axis{Label: label}, Series: lines},
			"multiples":   Multiples{X: Axis{Label: label}, Y: Axis{Label: label}, Series: lines},
			"heat across": HeatMap{X: categories, Y: Axis{Label: label, Categories: []string{"a"}}, At: flat},
			"heat down":   HeatMap{X: Axis{Categories: []string{"a"}}, Y: categories, At: flat},
		} {
			drawn := legibleText(t, kind, panel)
			if want := unspaced(strings.Join(names, "")); kind != "multiples" && !strings.Contains(drawn, want) {
				t.Fatalf("%s: the names are not all in %q", kind, drawn)
			}
			for _, name := range append(names, label) {
				if !strings.Contains(drawn, unspaced(name)) {
					t.Fatalf("%s: %q is not in %q", kind, name, drawn)
				}
			}
		}
	})
}

func TestEachNameStandsOverItsOwnSidewaysBar(t *testing.T) {
	chart := Chart{X: Axis{Categories: []string{"first", "second", strings.Repeat("0 ", 60) + "third-of-the-names"}}, Series: []Series{{Points: []Point{{X: 0, Y: 1}, {X: 1, Y: 2}, {X: 2, Y: 3}}}}}
	var canvas recorder.Canvas
	chart.draw(inset(draw.NewCanvas(&canvas, panelWidth, chart.height())))
	var names, bars []vg.Length
	for _, action := range canvas.Actions {
		if a, ok := action.(*recorder.FillString); ok && strings.ContainsAny(a.String, "ie") {
			names = append(names, a.Point.Y)
		} else if a, ok := action.(*recorder.Fill); ok && len(a.Path) == 5 {
			bars = append(bars, max(a.Path[0].Pos.Y, a.Path[2].Pos.Y))
		}
	}
	if len(names) != 3 || len(bars) != 3 {
		t.Fatalf("there are names at %v and bars at %v", names, bars)
	}
	for i := range names {
		if gap := names[i] - bars[i]; gap < 0 || gap > barThickness {
			t.Errorf("the names are at %v and the bars at %v", names, bars)
		}
	}
}
