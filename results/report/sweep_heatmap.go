package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

// These keep the number in each cell of a heat map readable.
const mostColumns, mostRows = 8, 31

// gainMaps returns a heat map of each policy's gain in percent, over the two longest of the
// other axes, if there are two. The longer runs upwards, where there is more room.
func (g grid) gainMaps() []webpage.Block {
	if g.comparedAxis < 0 || len(g.axes) < 3 {
		return nil
	}
	up := longestAxis(g.axes, g.comparedAxis)
	across := longestAxis(g.axes, g.comparedAxis, up)
	starts := lists.Where(conditionsAtFirst(g.axes, up, across), func(c int) bool { return g.axes.Place(c, g.comparedAxis) > 0 })
	if len(starts) == 0 || len(g.axes[up].Values) < 2 || len(g.axes[across].Values) < 2 {
		return nil
	}
	columns, rows := spread(len(g.axes[across].Values), mostColumns), spread(len(g.axes[up].Values), mostRows)
	f := figure.Figure{
		Name: "gain-map", Title: "Gain over " + table.Label(string(g.axes[g.comparedAxis].Values[0])) + ", in percent", ForPrint: true,
		Caption: "A gain in brackets cannot be told from zero by its 95% interval. A dash means that the baseline's score cannot.",
	}
	shown := spread(len(starts), mostPanels)
	if len(columns)*len(rows)*len(shown) < len(g.axes[across].Values)*len(g.axes[up].Values)*len(starts) {
		f.Caption += " These are some of the conditions, evenly spread; the data files hold them all."
	}
	axisOf := func(axis int, places []int) figure.Axis {
		return figure.Axis{Label: keyInWords(g.axes[axis].Key), Categories: table.Labels(lists.Each(places, func(i int) string { return string(g.axes[axis].Values[i]) }))}
	}
	var maps []figure.HeatMap
	for _, i := range shown {
		gainAt := func(column, row int) results.Estimate {
			return g.gainOf(starts[i] + columns[column]*g.axes.Stride(across) + rows[row]*g.axes.Stride(up)).Percent
		}
		maps = append(maps, figure.HeatMap{
			Title: g.describeBut(starts[i], up, across), X: axisOf(across, columns), Y: axisOf(up, rows),
			At:    func(column, row int) float64 { return float64(gainAt(column, row).Mean) },
			Label: func(column, row int) string { return gainLabel(gainAt(column, row)) },
		})
	}
	f.Panels = figure.SharingScale(maps...)
	return []webpage.Block{f}
}

// keyInWords gives "Gap (ms)" for network.gap_ms, and "Damage of rail" for weapon.rail.damage.
func keyInWords(key string) string {
	parts := strings.Split(key, ".")
	words := strings.ReplaceAll(parts[len(parts)-1], "_", " ")
	for suffix, unit := range map[string]string{" ms": "ms", " s": "s", " kbps": "kbit/s", " bytes": "bytes"} {
		if name, has := strings.CutSuffix(words, suffix); has {
			words = name + " (" + unit + ")"
		}
	}
	switch {
	case len(parts) > 2:
		words += " of " + strings.Join(parts[1:len(parts)-1], ".")
	case len(parts) == 2 && parts[0] != "network":
		words = parts[0] + " " + words
	}
	return strings.ToUpper(words[:1]) + words[1:]
}

func gainLabel(percent results.Estimate) string {
	decimals := 0
	if math.Abs(float64(percent.Mean)) < 9.95 {
		decimals = 1
	}
	label := present.Fixed(percent.Mean, decimals)
	if percent.Mean != 0 && !percent.DiffersFromZero() {
		return "(" + label + ")"
	}
	return label
}

// describeBut names a condition by its value along the compared axis, and then along each of the others but some.
func (g grid) describeBut(condition int, leftOut ...int) string {
	parts := []string{string(g.axes.Value(condition, g.comparedAxis))}
	for i, axis := range g.axes {
		if i != g.comparedAxis && !slices.Contains(leftOut, i) {
			parts = append(parts, fmt.Sprintf("%s = %s", axis.Key, g.axes.Value(condition, i)))
		}
	}
	return strings.Join(parts, ", ")
}

// spread returns at most so many of n places, evenly spaced from the first.
func spread(n, most int) []int {
	var places []int
	for place := 0; place < n; place += (n + most - 1) / most {
		places = append(places, place)
	}
	return places
}
