package figure

import (
	"strings"
	"unicode"

	"saucerhunt/internal/prose"

	"golang.org/x/text/width"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// widthOf leaves room for a browser that lacks our font, and for East Asian letters, which our font lacks.
func widthOf(style text.Style, line string) vg.Length {
	const widerFont = 1.15 // DejaVu Sans, the usual stand-in
	total := widerFont * style.Width(line)
	for _, r := range line {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			total += style.Font.Size / 2
		}
	}
	return total
}

// wordsOf splits a user's text into words, and drops the characters that XML forbids.
func wordsOf(words string) []string {
	return strings.FieldsFunc(words, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
}

// wrap breaks text into lines of at most that width, and leaves nothing out. It breaks a word only if that is wider than a line.
func wrap(style text.Style, words string, room vg.Length) []string {
	fits := func(line string) bool { return widthOf(style, line) <= room }
	var pieces []string
	for _, word := range wordsOf(words) {
		if fits(word) {
			pieces = append(pieces, word)
			continue
		}
		piece := ""
		for _, r := range word {
			if piece != "" && !fits(piece+string(r)) {
				pieces = append(pieces, piece)
				piece = ""
			}
			piece += string(r)
		}
		pieces = append(pieces, piece)
	}
	return prose.Lines(pieces, fits)
}

// wrapped joins wrap's lines into one text, which gonum draws in lines of the font's size.
func wrapped(style text.Style, words string, room vg.Length) string {
	return strings.Join(wrap(style, words, room), "\n")
}

// mostLines returns how many lines the longest of the texts takes.
func mostLines(style text.Style, texts []string, room vg.Length) int {
	most := 0
	for _, words := range texts {
		most = max(most, len(wrap(style, words, room)))
	}
	return most
}

func heightOf(lines int) vg.Length { return lineHeight * vg.Length(lines) }

// writeLines writes from the top left corner, and returns the room below.
func writeLines(c draw.Canvas, style text.Style, lines []string) draw.Canvas {
	style.YAlign = draw.YTop
	for _, line := range lines {
		c.FillText(style, vg.Point{X: c.Min.X, Y: c.Max.Y}, line)
		c.Max.Y -= lineHeight
	}
	return c
}

func titleLines(title string) []string { return wrap(textStyle(textSize+1), title, innerWidth) }

func titleHeight(title string) vg.Length { return heightOf(len(titleLines(title))) }

func writeTitle(c draw.Canvas, title string) draw.Canvas {
	return writeLines(c, textStyle(textSize+1), titleLines(title))
}
