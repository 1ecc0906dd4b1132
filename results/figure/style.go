package figure

import (
	"image/color"
	"math"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	textSize   vg.Length = 11
	smallSize  vg.Length = 10
	lineHeight vg.Length = 15
	innerWidth           = panelWidth - 2*margin
)

func gray(level uint8) color.Color { return color.Gray{Y: level} }

func gridColor() color.Color { return gray(0xe4) }

func textStyle(size vg.Length) text.Style {
	return text.Style{
		Color:   gray(0x22),
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: plot.DefaultTextHandler,
	}
}

func headingStyle() text.Style {
	style := textStyle(textSize + 1)
	style.Font.Weight = xfont.WeightBold
	return style
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// distinctColor follows Okabe and Ito's palette for colour-blind readers, with Paul Tol's wine in place of its faint yellow.
func distinctColor(i int) color.NRGBA {
	palette := [...]uint32{0x0072b2, 0xd55e00, 0x009e73, 0x000000, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x882255}
	return rgb(palette[i%len(palette)])
}

// rampColor runs from dark to light as share goes from 0 to 1, along the viridis scale.
func rampColor(share float64) color.NRGBA {
	stops := [...]uint32{0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725}
	whole, part := math.Modf(min(max(share, 0), 0.9999) * float64(len(stops)-1))
	from, to := rgb(stops[int(whole)]), rgb(stops[int(whole)+1])
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + part*(float64(b)-float64(a)))) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 0xff}
}

// shape tells series apart without their colours.
func shape(i int) draw.GlyphDrawer {
	shapes := [...]draw.GlyphDrawer{draw.CircleGlyph{}, draw.SquareGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}, draw.RingGlyph{}, draw.BoxGlyph{}}
	return shapes[i%len(shapes)]
}
