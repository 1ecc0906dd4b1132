package summary

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/traffic/internal/capture"
	"saucerhunt/labs/traffic/internal/model"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

func (d document) fileLabels() []string {
	return table.Labels(lists.Each(d.Captures, func(c captureDocument) string { return c.File }))
}

func (c captureDocument) introduce(number int, file string) table.Paragraph {
	players := "an unknown number of players"
	if c.Players != nil {
		players = present.Counted(*c.Players, "player")
	}
	text := fmt.Sprintf("Capture %d, %s (%s, %s): %.0f s of %s, with %s in view. The server is %s, because %s.",
		number, file, c.Format, prose.List(c.Links, "and"), c.Seconds, players, present.Counted(len(c.Clients), "client"), c.Server, c.Why)
	if len(c.Ignored) > 0 {
		text += " Left out: " + prose.List(lists.Each(c.Ignored, capture.Ignored.String), "and") + "."
	}
	return table.Paragraph(text)
}

const trafficLegend = "Rates are for one client, gaps are within each client's flow, and bytes are UDP payload."

func (d document) equation() table.Paragraph {
	m := d.Model
	sum := fmt.Sprintf("%.1f − 2 × %.1f = %.1f bytes", m.ToClient.MeanVariable, m.ToServer.MeanVariable, m.MeanZ)
	if m.MeanZ < 0 {
		return table.Paragraph("With two players, X = V + V + Z would need Z to have a mean of " + sum + ". No length is negative, so the model is shown with no Z at all.")
	}
	text := "With two players, X = V + V + Z, where Z is exponential with a mean of " + sum + ". " +
		"A larger game sums a draw of the observed X for each pair of players, and half a draw for an odd one"
	if m.Verdict != model.Rejected {
		text += fmt.Sprintf(", so its mean is %d + %.2f × players", m.ToClient.HeaderBytes, m.ToClient.MeanVariable/2)
	}
	return table.Paragraph(text + ".")
}

func checksLegend() table.Paragraph {
	return table.Paragraph(fmt.Sprintf("D is the Kolmogorov–Smirnov distance. "+
		"Its interval is from %d resamples of blocks of time, and there is no p-value, since packets are many "+
		"and correlated. The model is rejected where D is above %v or the mean is off by more than %v%%.", model.Resamples, model.MostD, 100*model.MostMeanError))
}

func (d document) lineText() table.Paragraph {
	line := d.Model.Line
	text := fmt.Sprintf("The line through the observed means is %.1f %s %.2f × players",
		line.InterceptBytes, prose.Either(line.BytesPerPlayer < 0, "−", "+"), math.Abs(float64(line.BytesPerPlayer)))
	if !line.R2.Defined() {
		return table.Paragraph(text + ". It takes three sizes of game to show whether the growth is straight.")
	}
	return table.Paragraph(fmt.Sprintf("%s, with R² %.3f. Its slope is good to ± %.2f (95%%), and it misses no capture by more than %.1f%%.",
		text, line.R2, line.SlopeCI95, 100*line.WorstError))
}

func (d document) capacityLegend() table.Paragraph {
	text := fmt.Sprintf("Bytes are of a packet to a client, and the MTU is %s. Bit rates include IP and UDP headers, and hold when every player is active.",
		present.Count(d.MTU))
	onLine := d.Model.Basis() == model.OnLine
	if !onLine || d.Model.Line.BytesPerPlayer > 0 {
		text += " The server sends each player a packet that grows with the players, so its total grows with their square."
	}
	if onLine {
		text += " The spread about the line is the nearest capture's, stretched to fit."
	}
	if d.Capacity[0].MeanCI95.Defined() {
		text += " ± is the line's 95% interval, if the growth stays straight."
	}
	return table.Paragraph(text)
}

// Conclusion says what the captures make of the model, which may be nil, and what the forecast rests on or why there is none.
func Conclusion(m *model.Model) string {
	if m == nil {
		return "There is no forecast, because no capture's number of players is known; give it with --captured."
	}
	var text string
	switch m.Verdict {
	case model.Supported:
		return "The model fits every capture, so the forecast is the model's."
	case model.Untested:
		return "The model is untested: it was made from the two-player game, which cannot show how packets grow with the players, and real games often grow otherwise. " +
			"Add a capture of a larger game before you rely on the forecast."
	case model.Rejected:
		text = "The data rejects the model: " + strings.Join(objectionsTo(m), "; ") + "."
	case model.Unfitted:
		text = "The model needs a capture of a two-player game."
	}
	switch {
	case m.Line == nil:
		return text + " With one size of game, there is no forecast. " +
			"Add a capture of another size, and give each file's players with --captured, for a line through the observed means."
	case m.Line.Rejected:
		return text + fmt.Sprintf(" The line through the observed means misses a capture by %.0f%%, so there is no forecast. "+
			"Check --captured, or name only the captures nearest to the size that you need.", 100*m.Line.WorstError)
	case m.Line.Falls():
		return text + " The line through the observed means falls, so it gives a forecast only between the sizes that were captured. Check --captured."
	}
	return text + " The forecast is the line through the observed means instead."
}

func objectionsTo(m *model.Model) []string {
	var objections, far, low, high []string
	if m.MeanZ < 0 {
		objections = append(objections, "the server's packets hold less than two clients' packets do, so the mean of Z is negative")
	}
	for _, c := range m.Checks {
		add := func(list *[]string, applies bool) {
			if applies {
				*list = slices.Compact(append(*list, strconv.Itoa(c.Players)))
			}
		}
		add(&far, c.D > model.MostD)
		// With two players, the mean is off only if that of Z is negative.
		add(&high, c.MeanError > model.MostMeanError && c.Players != 2)
		add(&low, c.MeanError < -model.MostMeanError && c.Players != 2)
	}
	for _, objection := range []struct {
		players []string
		format  string
	}{
		{far, fmt.Sprintf("D is above %v at %%s players", model.MostD)},
		{high, "at %s players the mean is below the prediction, as under delta compression"},
		{low, "at %s players the mean is above the prediction"},
	} {
		if objection.players != nil {
			objections = append(objections, fmt.Sprintf(objection.format, prose.List(objection.players, "and")))
		}
	}
	return objections
}

func (d document) cautions() []string {
	const notable = 0.1
	var cautions []string
	for i, c := range d.Captures {
		for _, warning := range c.Warnings {
			cautions = append(cautions, fmt.Sprintf("%s: %s.", d.fileLabels()[i], warning))
		}
	}
	if len(d.Capacity) == 0 || d.Model.Line == nil {
		return cautions
	}
	checkRates := func(to string, of func(model.Game) float64) {
		rates := lists.Each(d.Model.Games(), of)
		if slices.Max(rates) > (1+notable)*slices.Min(rates) {
			cautions = append(cautions, fmt.Sprintf("The model takes packet rates to be constant, but that to %s runs from %.1f to %.1f a second. "+
				"The forecast uses the nearest capture's.", to, slices.Min(rates), slices.Max(rates)))
		}
	}
	checkRates("the server", func(g model.Game) float64 { return g.ToServer.ActivePerSecond() })
	checkRates("a client", func(g model.Game) float64 { return g.ToClient.ActivePerSecond() })
	return cautions
}
