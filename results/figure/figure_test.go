package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
)

// textsIn returns what a reader of the markup would see, and fails unless it is well formed.
func textsIn(t *testing.T, markup string) string {
	t.Helper()
	var texts strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(markup)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts.String()
		} else if err != nil {
			t.Fatal(err)
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "script" {
			t.Fatal("a name became an element")
		}
		if text, ok := token.(xml.CharData); ok {
			texts.Write(text)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `<script>"&'`
	f := Figure{Name: "f", Title: name, Caption: name, Panels: []Panel{Chart{
		Title: name + "\x00\uFFFE", LegendTitle: name, X: Axis{Label: name, Categories: []string{name}}, Y: Axis{Label: name},
		Series: []Series{{Name: name, Points: []Point{{Y: 1, Label: name}}}},
	}}}
	svg, err := f.SVG()
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(textsIn(t, string(svg)), name); got != 8 {
		t.Errorf("the SVG shows the name %d times, want 8", got)
	}
	f.Panels[0] = Chart{Title: name}
	if page, err := f.HTML(); err != nil || strings.Count(textsIn(t, string(page)), name) != 3 {
		t.Errorf("the HTML does not show the name three times (%v): %s", err, page)
	}
}

func TestAnyDataCanBeDrawn(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, points := range [][]Point{
		nil, {{X: nan, Y: nan}}, {{X: 1, Y: 1, Error: nan}}, {{X: 1e15, Y: inf}, {X: 1e15 + 1, Y: 0}, {X: 1e15 + 2, Y: 1e-310}},
		{{X: -1e308, Y: 1e299, Error: inf}, {X: 1e299, Y: -1e299}},
	} {
		series := []Series{{Points: points, Joined: true, Curves: []Curve{{At: math.Exp}}}}
		f := Figure{Panels: []Panel{Chart{Series: series}, Multiples{Series: series}}}
		svg, _ := f.SVG()
		if text := string(svg); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Errorf("%v gives coordinates that are no numbers", points)
		}
		picture, _ := f.PNG()
		if _, err := png.Decode(bytes.NewReader(picture)); err != nil {
			t.Errorf("%v: %v", points, err)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	for data, want := range map[span]string{
		{0, 990, true}: "0 200 400 600 800 1000", {-0.0025, 0, true}: "-0.0025 -0.0020 -0.0015 -0.0010 -0.0005 0.0000", {5, 5, true}: "4.6 4.8 5.0 5.2 5.4",
	} {
		ticks, _, _ := roundTicks(data, 300)
		if !slices.EqualFunc(ticks, strings.Fields(want), func(tick plot.Tick, label string) bool { return tick.Label == label }) {
			t.Errorf("%v has the ticks %v, want %s", data, ticks, want)
		}
	}
}
