package paint

import (
	"bytes"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomonobold"

	"saucerhunt/arcade/internal/scene"
	"saucerhunt/internal/prose"
)

// An Align says which part of a text lies at its point.
type Align int

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// A Style says how text looks.
type Style struct {
	// Size is never less than scene.SmallestText when it is drawn.
	Size  float64
	Color Color
	Align Align
	// Display picks the bold fixed-width face, for figures and headings.
	Display bool
	// Fit, if set, is the greatest width. Wider text shrinks, and is then truncated.
	Fit float64
}

func (s Style) size() float64 { return max(s.Size, scene.SmallestText) }

// LineHeight returns the distance between the lines of a paragraph.
func (s Style) LineHeight() float64 { return 1.3 * s.size() }

// A Label is a line of text, as it was fitted and placed.
type Label struct {
	Line  string
	Area  scene.Rect
	Style Style
	// Cut means that the end of the text did not fit.
	Cut bool
}

type fonts struct{ body, display *text.GoTextFaceSource }

func loadFonts() (f fonts, err error) {
	if f.body, err = text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF)); err != nil {
		return f, err
	}
	f.display, err = text.NewGoTextFaceSource(bytes.NewReader(gomonobold.TTF))
	return f, err
}

func (c *Canvas) face(style Style) *text.GoTextFace {
	face := &text.GoTextFace{Source: c.fonts.body, Size: style.size() * c.scale}
	if style.Display {
		face.Source = c.fonts.display
	}
	return face
}

// Measure returns the width of a line of text, before any fitting.
func (c *Canvas) Measure(line string, style Style) float64 {
	return text.AdvanceAt(line, len(line), c.face(style)) / c.scale
}

// Fits reports whether a line can be drawn whole.
func (c *Canvas) Fits(line string, style Style) bool {
	style.Size = scene.SmallestText
	return style.Fit == 0 || c.Measure(line, style) <= style.Fit
}

// Place fits a line whose middle is at the point's height.
func (c *Canvas) Place(line string, at scene.Point, style Style) Label {
	style.Size = style.size()
	width, cut := c.Measure(line, style), false
	runes := []rune(line)
	for style.Fit > 0 && width > style.Fit && len(runes) > 1 {
		if style.Size > scene.SmallestText {
			// Each size needs its own glyph cache, so sizes are rounded down to halves.
			style.Size = max(math.Floor(2*style.Size*style.Fit/width)/2, scene.SmallestText)
		} else {
			runes = runes[:len(runes)-1]
			line, cut = string(runes)+"…", true
		}
		width = c.Measure(line, style)
	}
	return Label{line, scene.Rect{X: at.X - width*float64(style.Align)/2, Y: at.Y - style.Size/2, W: width, H: style.Size}, style, cut}
}

// Write draws a label at the end of the layer.
func (c *Canvas) Write(label Label) {
	if label.Line != "" {
		c.labels, c.written = append(c.labels, label), append(c.written, label.Area)
		c.Reserve(label.Area)
	}
}

// Text draws one line whose middle is at the point's height, and returns its width.
func (c *Canvas) Text(line string, at scene.Point, style Style) float64 {
	label := c.Place(line, at, style)
	c.Write(label)
	return label.Area.W
}

// Wrap breaks words into lines of the width in style.Fit.
func (c *Canvas) Wrap(words string, style Style) []string {
	return prose.Lines(strings.Fields(words), func(line string) bool { return c.Measure(line, style) <= style.Fit })
}

// Paragraph wraps words into an area, in the largest size up to the style's that it holds.
// The fraction above of the spare height goes above the text. Paragraph returns the height used.
func (c *Canvas) Paragraph(words string, area scene.Rect, above float64, style Style) float64 {
	style.Fit = area.W
	lines := c.Wrap(words, style)
	most := func() int { return max(1, int(area.H/style.LineHeight())) }
	for len(lines) > most() && style.Size > scene.SmallestText {
		style.Size--
		lines = c.Wrap(words, style)
	}
	if last := most() - 1; len(lines) > most() {
		lines = append(lines[:last], strings.Join(lines[last:], " "))
	}
	height := float64(len(lines)) * style.LineHeight()
	top := area.At(float64(style.Align)/2, 0).Plus(0, above*(area.H-height))
	for i, line := range lines {
		c.Text(line, top.Plus(0, (float64(i)+0.5)*style.LineHeight()), style)
	}
	return height
}
