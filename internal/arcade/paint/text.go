package paint

import (
	"bytes"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomonobold"

	"saucerhunt/internal/arcade/scene"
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
	Size  float64
	Color Color
	Align Align
	// Display picks the bold fixed-width face, for figures and headings.
	Display bool
	// Fit, if set, is the widest that the text may be. It shrinks a little, and is then cut short.
	Fit float64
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
	face := &text.GoTextFace{Source: c.fonts.body, Size: style.Size * c.scale}
	if style.Display {
		face.Source = c.fonts.display
	}
	return face
}

// Measure returns the width of a line of text, before any fitting.
func (c *Canvas) Measure(line string, style Style) float64 {
	return text.AdvanceAt(line, len(line), c.face(style)) / c.scale
}

// Text draws one line whose middle is at the point's height, and returns its width.
func (c *Canvas) Text(line string, at scene.Point, style Style) float64 {
	width := c.Measure(line, style)
	if style.Fit > 0 && width > style.Fit {
		const smallest = 0.75
		style.Size = max(math.Floor(2*style.Size*style.Fit/width)/2, smallest*style.Size)
		width = c.Measure(line, style)
		for runes := []rune(line); width > style.Fit && len(runes) > 1; width = c.Measure(line, style) {
			runes = runes[:len(runes)-1]
			line = string(runes) + "…"
		}
	}
	const capHeight = 0.72
	baseline := c.pixel(at.Plus(-width*float64(style.Align)/2, style.Size*capHeight/2))
	c.labels = append(c.labels, label{line, baseline, style})
	return width
}

// A label is a line of text that waits for the end of its layer.
type label struct {
	line     string
	baseline scene.Point // its start, in pixels
	style    Style
}

func (c *Canvas) flushText() {
	for _, l := range c.labels {
		face, color := c.face(l.style), l.style.Color
		var options text.DrawOptions
		// Whole pixels keep the glyphs sharp.
		options.GeoM.Translate(math.Round(l.baseline.X), math.Round(l.baseline.Y)-face.Metrics().HAscent)
		options.ColorScale.Scale(color.R, color.G, color.B, color.A)
		text.Draw(c.target, l.line, face, &options)
	}
	c.labels = c.labels[:0]
}

// Paragraph wraps words to the width in style.Fit. The point is that of its first line.
func (c *Canvas) Paragraph(words string, at scene.Point, style Style) {
	line := ""
	for word := range strings.FieldsSeq(words) {
		if longer := strings.TrimSpace(line + " " + word); line == "" || c.Measure(longer, style) <= style.Fit {
			line = longer
			continue
		}
		c.Text(line, at, style)
		line, at = word, at.Plus(0, 1.35*style.Size)
	}
	c.Text(line, at, style)
}
