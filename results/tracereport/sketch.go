package tracereport

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/uplink/trace"
)

// The size of a plot in a terminal, in characters.
const sketchColumns, sketchRows = 80, 4

func probesSketch(probes *trace.Trace) table.Page {
	each := (len(probes.RTTs) + sketchColumns - 1) / sketchColumns
	var heights []results.Number
	var losses strings.Builder
	for group := range slices.Chunk(probes.RTTs, each) {
		heights = append(heights, inMS(slices.Max(group)))
		if slices.Min(group) < 0 {
			losses.WriteString("x")
		} else {
			losses.WriteString(" ")
		}
	}
	if slices.Max(heights) < 0 {
		return nil
	}
	caption := "Round trip in ms, a column for each probe:"
	if each > 1 {
		caption = fmt.Sprintf("Round trip in ms, a column for the longest of every %s probes:", present.Count(each))
	}
	drawing := bars(heights)
	if marks := strings.TrimRight(losses.String(), " "); marks != "" {
		drawing = append(drawing, labelled("lost", marks))
	}
	return table.Page{table.Paragraph(caption), drawing}
}

func ratesSketch(times opportunities) table.Page {
	parts := partsOf(times, sketchColumns)
	each := inMS(times.Length()) / results.Number(parts)
	return table.Page{table.Paragraph(fmt.Sprintf("Mbit/s, a column for every %s ms:", rounded(each))), bars(times.Rates(parts))}
}

// partsOf returns up to most parts, but so few that a steady link looks steady.
func partsOf(times opportunities, most int) int {
	const fewestEach = 10
	return max(1, min(most, len(times)/fewestEach, int(times.Length().Milliseconds())/fewestEach))
}

// bars draws a column for each height, from 0 up to the greatest. Any height above 0 shows.
func bars(heights []results.Number) table.Drawing {
	const eighths = 8
	blocks, top := []rune(" ▁▂▃▄▅▆▇█"), slices.Max(heights)
	labels := [sketchRows]string{0: rounded(top), sketchRows - 1: "0"}
	drawing := make(table.Drawing, sketchRows)
	for row := range drawing {
		line := lists.Each(heights, func(height results.Number) rune {
			if height <= 0 {
				return ' '
			}
			filled := max(1, int(math.Round(float64(height/top)*eighths*sketchRows)))
			return blocks[min(max(filled-eighths*(sketchRows-1-row), 0), eighths)]
		})
		drawing[row] = labelled(labels[row], string(line))
	}
	return drawing
}

func labelled(label, line string) string {
	return strings.TrimRight(fmt.Sprintf("%9s │%s", label, line), " ")
}
