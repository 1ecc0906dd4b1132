package figure

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// An Axis takes its range from the data, widened to round numbers.
type Axis struct {
	// Label includes the unit.
	Label string
	// Includes holds values that the range must reach, such as 0.
	Includes []float64
	// Bounds, if set, are what the quantity cannot pass. Error bars are cut there.
	Bounds *Bounds
	// Categories, if set, name the places 0, 1, 2 and so on.
	Categories []string
	// LogTicks, if set, make the scale logarithmic and are its ticks.
	LogTicks []float64
}

// Bounds are the least and the most that a quantity can be.
type Bounds struct{ Low, High float64 }

// A span is the range of some data. The zero span is empty.
type span struct {
	low, high float64
	set       bool
}

func (s *span) include(values ...float64) {
	for _, x := range values {
		switch {
		case !finite(x):
		case s.set:
			s.low, s.high = min(s.low, x), max(s.high, x)
		default:
			*s = span{x, x, true}
		}
	}
}

// finite also refuses numbers so large that a range of them would overflow.
func finite(x float64) bool { return math.Abs(x) < 1e300 }

// roomForAxes is about what an axis takes with one line of label, and of names or numbers.
const roomForAxes vg.Length = 40

// roomPerName is the width for each category's name along an X axis of that length.
func (a Axis) roomPerName(length vg.Length) vg.Length {
	const gap = 4
	return length/vg.Length(max(1, len(a.Categories))) - gap
}

// extraHeight is what an X axis of that length takes for further lines of its label and its names.
func (a Axis) extraHeight(length vg.Length) vg.Length {
	label := len(wrap(textStyle(textSize), a.Label, length))
	names := mostLines(textStyle(smallSize), a.Categories, a.roomPerName(length))
	return textSize*vg.Length(max(0, label-1)) + smallSize*vg.Length(max(0, names-1))
}

// withAxisUnder returns the height of a plot and its X axis. Gonum misplaces a plot that is lower than that axis.
func withAxisUnder(plot, axis vg.Length) vg.Length { return max(plot, axis) + axis }

// beside returns a Y axis of that length. A label that is too long for it comes back as lines to go above the plot.
func (a Axis) beside(length vg.Length) (_ Axis, above []string) {
	if len(wrap(textStyle(textSize), a.Label, length)) > 1 {
		a.Label, above = "", wrap(textStyle(textSize), "Up: "+a.Label, innerWidth)
	}
	return a, above
}

// apply styles a plot's axis, about length long, for data that fills the span.
func (a Axis) apply(target *plot.Axis, data span, length, roomPerName vg.Length) {
	target.Label.TextStyle.Font, target.Tick.Label.Font = textStyle(textSize).Font, textStyle(smallSize).Font
	target.Label.Text = wrapped(target.Label.TextStyle, a.Label, length)
	target.Label.Padding, target.Padding, target.Tick.Length = 3, 0, 3
	target.Color, target.Tick.Color = gray(0x66), gray(0x66)

	data.include(a.Includes...)
	if b := a.Bounds; b != nil {
		data.low, data.high = max(data.low, b.Low), min(data.high, b.High)
		if data.high <= b.Low {
			data.high = b.Low + 1
		}
	}
	var ticks plot.ConstantTicks
	switch {
	case a.Categories != nil:
		target.Min, target.Max = -0.5, float64(len(a.Categories))-0.5
		for i, name := range a.Categories {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: wrapped(target.Tick.Label, name, roomPerName)})
		}
	case a.LogTicks != nil:
		const slack = 1.2
		data.include(a.LogTicks...)
		target.Scale = plot.LogScale{}
		target.Min = data.low / slack
		target.Max = data.high * slack
		for _, value := range a.LogTicks {
			ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', -1, 64)})
		}
	default:
		ticks, target.Min, target.Max = roundTicks(data, length)
	}
	target.Tick.Marker = ticks
}

// roundTicks steps by 1, 2 or 5 times a power of ten, and leaves room for marks at the ends.
func roundTicks(data span, length vg.Length) (ticks plot.ConstantTicks, low, high float64) {
	size := max(math.Abs(data.low), math.Abs(data.high))
	if data.high-data.low <= max(size*1e-12, 1e-290) {
		half := max(size/10, 0.5)
		data.low -= half
		data.high += half
	}
	roomPerTick := 34.0
	if size >= 1e4 {
		roomPerTick = 70
	}
	const slack = 0.03
	width := data.high - data.low
	low, high = data.low-slack*width, data.high+slack*width
	least := width / max(1, float64(length)/roomPerTick)
	exponent := math.Floor(math.Log10(least))
	step := math.Pow(10, exponent)
	for _, multiple := range []float64{1, 2, 5, 10} {
		if step*multiple >= least {
			step *= multiple
			break
		}
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	for n := math.Ceil(low / step); n*step <= high; n++ {
		value := n*step + 0 // −0 becomes 0
		label := strconv.FormatFloat(value, 'f', decimals, 64)
		if size >= 1e7 || decimals > 6 {
			label = strconv.FormatFloat(value, 'g', 1+int(math.Ceil(math.Log10(max(size/step, 1)))), 64)
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: label})
	}
	return ticks, low, high
}
