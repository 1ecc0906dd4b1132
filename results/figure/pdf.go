package figure

import (
	"bytes"
	"fmt"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	xfont "golang.org/x/image/font"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
)

// fixPDFs makes a figure always give the same bytes. vgpdf keeps its document private, so only fpdf's defaults can do that.
var fixPDFs = sync.OnceFunc(func() {
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultCatalogSort(true)
})

// PDF draws the figure under its title, with its fonts embedded. A character outside Windows-1252 becomes a question mark.
func (f Figure) PDF() (_ []byte, err error) {
	defer func() { // vgpdf panics if it cannot convert a font, for which it needs a temporary folder
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	fixPDFs()
	canvas := pdfCanvas{vgpdf.New(f.size())}
	f.draw(draw.New(canvas))
	var out bytes.Buffer
	_, err = canvas.WriteTo(&out)
	return out.Bytes(), err
}

// A pdfCanvas passes text to vgpdf in the form that its embedded fonts need.
type pdfCanvas struct{ *vgpdf.Canvas }

func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	// vgpdf embeds each face with no style, and would then ask for a bold one by its style.
	if face.Font.Weight != xfont.WeightNormal {
		face.Font.Variant, face.Font.Weight = face.Font.Variant+"Bold", xfont.WeightNormal
	}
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
