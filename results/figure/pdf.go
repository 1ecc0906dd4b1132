package figure

import (
	"bytes"
	"fmt"
	"regexp"

	xfont "golang.org/x/image/font"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
)

// PDF draws the figure under its title, with its fonts embedded. A character outside Windows-1252 becomes a question mark.
func (f Figure) PDF() (_ []byte, err error) {
	defer func() { // vgpdf panics if it cannot convert a font, for which it needs a temporary folder
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	canvas := pdfCanvas{vgpdf.New(f.size())}
	f.draw(draw.New(canvas))
	var out bytes.Buffer
	_, err = canvas.WriteTo(&out)
	// Fixed dates, of the same length, make a figure always give the same bytes.
	return regexp.MustCompile(`Date \(D:\d{14}`).ReplaceAllLiteral(out.Bytes(), []byte("Date (D:19700101000000")), err
}

// A pdfCanvas passes text to vgpdf in the form that its embedded fonts need.
type pdfCanvas struct{ *vgpdf.Canvas }

func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	// vgpdf can embed only one face, so bold text is set in the regular one.
	face.Font.Weight = xfont.WeightNormal
	face = font.DefaultCache.Lookup(face.Font, face.Font.Size)
	var encoded []byte
	for _, r := range text {
		b, known := charmap.Windows1252.EncodeRune(r)
		if !known {
			b = '?'
		}
		encoded = append(encoded, b)
	}
	c.Canvas.FillString(face, at, string(encoded))
}
