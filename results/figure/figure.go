// Package figure draws charts with gonum/plot, as SVG, PNG, PDF and HTML.
//
// A figure is made of panels that are each as wide as a phone. Files set them
// in rows, and HTML lets them flow. No text is cut: it wraps, and its panel grows.
package figure

import (
	"bytes"
	"fmt"
	"html"
	"html/template"
	"image/color"
	"image/png"
	"io"
	"regexp"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Figure is one or more panels under one caption.
type Figure struct {
	// Name is the stem of its files' names, of letters, digits and hyphens. It must not come from a user.
	Name           string
	Title, Caption string
	Panels         []Panel
	// ForPrint means that it is saved as PDF too.
	ForPrint bool
}

// A Panel is a Chart, a HeatMap or Multiples.
type Panel interface {
	height() vg.Length
	draw(draw.Canvas)
	// describe returns the panel's alternative text, for screen readers.
	describe() string
}

const (
	panelWidth vg.Length = 350
	margin     vg.Length = 6
	pngDPI               = 144
)

// SVG draws the figure under its title.
func (f Figure) SVG() ([]byte, error) {
	canvas := vgsvg.New(f.size())
	f.draw(draw.New(canvas))
	text, err := svgText(canvas)
	return []byte(text), err
}

// PNG draws the figure under its title.
func (f Figure) PNG() ([]byte, error) {
	canvas := vgimg.NewWith(vgimg.UseWH(f.size()), vgimg.UseDPI(pngDPI))
	f.draw(draw.New(canvas))
	var out bytes.Buffer
	// The default compression takes longer than playing the games.
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas.Image())
	return out.Bytes(), err
}

// HTML returns a figure element with an inline SVG for each panel.
func (f Figure) HTML() (template.HTML, error) {
	var out strings.Builder
	fmt.Fprintf(&out, "<figure id=\"%s\">\n<figcaption><b>%s.</b> %s</figcaption>\n<div class=\"panels of-%d\">\n",
		html.EscapeString(f.Name), html.EscapeString(f.Title), html.EscapeString(f.Caption), len(f.Panels))
	height := f.panelHeight()
	for _, panel := range f.Panels {
		canvas := vgsvg.New(panelWidth, height)
		panel.draw(inset(draw.New(canvas)))
		text, err := svgText(canvas)
		if err != nil {
			return "", err
		}
		_, body, _ := strings.Cut(text, "<svg")
		_, body, _ = strings.Cut(body, ">")
		fmt.Fprintf(&out, `<svg role="img" aria-label="%s" viewBox="0 0 %g %g">%s`, html.EscapeString(panel.describe()), panelWidth, height, body)
	}
	return template.HTML(out.String() + "</div>\n</figure>\n"), nil
}

// NamesIn returns the names of the figures that HTML has put in a page.
func NamesIn(page []byte) []string {
	var names []string
	for _, match := range regexp.MustCompile(`<figure id="([\w-]+)">`).FindAllSubmatch(page, -1) {
		names = append(names, string(match[1]))
	}
	return names
}

// svgText names fonts of the same widths, for machines that lack ours.
func svgText(canvas io.WriterTo) (string, error) {
	const family = `style="font-family:Liberation Sans`
	var out strings.Builder
	_, err := canvas.WriteTo(&out)
	return strings.ReplaceAll(out.String(), family, family+",Arial,Helvetica,sans-serif"), err
}

func (f Figure) panelHeight() vg.Length {
	var tallest vg.Length
	for _, panel := range f.Panels {
		tallest = max(tallest, panel.height())
	}
	return tallest
}

func (f Figure) columns() int {
	if n := len(f.Panels); n <= 3 {
		return max(n, 1)
	} else if n == 4 {
		return 2
	}
	return 3
}

func (f Figure) titleLines() []string {
	return wrap(headingStyle(), f.Title, panelWidth*vg.Length(f.columns())-2*margin)
}

func (f Figure) titleHeight() vg.Length { return margin + heightOf(len(f.titleLines())) }

func (f Figure) size() (width, height vg.Length) {
	rows := (len(f.Panels) + f.columns() - 1) / f.columns()
	return panelWidth * vg.Length(f.columns()), f.titleHeight() + f.panelHeight()*vg.Length(rows)
}

func (f Figure) draw(page draw.Canvas) {
	page.SetColor(color.White)
	page.Fill(page.Path())
	writeLines(inset(page), headingStyle(), f.titleLines())
	height := f.panelHeight()
	for i, panel := range f.Panels {
		left := panelWidth * vg.Length(i%f.columns())
		top := page.Max.Y - f.titleHeight() - height*vg.Length(i/f.columns())
		panel.draw(inset(within(page, left, top-height, panelWidth, height)))
	}
}

func within(c draw.Canvas, left, bottom, width, height vg.Length) draw.Canvas {
	c.Rectangle = vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: left + width, Y: bottom + height}}
	return c
}

func inset(c draw.Canvas) draw.Canvas { return draw.Crop(c, margin, -margin, margin, -margin) }
