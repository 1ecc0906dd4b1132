package report

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/exact"
)

type fitsDocument struct {
	FormatVersion int            `json:"format_version"`
	X             string         `json:"x"`
	Y             string         `json:"y"`
	By            []string       `json:"by"`
	RowsUsed      int            `json:"rows_used"`
	RowsSkipped   int            `json:"rows_skipped"`
	Fits          []fitDocument  `json:"fits"`
	Skipped       []skipDocument `json:"skipped"`
	Notes         []string       `json:"notes"`
}

type skipDocument struct {
	Reason string `json:"reason"`
	Rows   int    `json:"rows"`
	Lines  []int  `json:"lines"`
}

func skipDocumentOf(skip results.SkippedRows) skipDocument {
	const mostLines = 100
	return skipDocument{Reason: skip.Reason, Rows: len(skip.Lines), Lines: skip.Lines[:min(len(skip.Lines), mostLines)]}
}

type fitDocument struct {
	Rank        results.Number       `json:"rank"`
	Group       string               `json:"group"`
	Key         []string             `json:"key"`
	N           int                  `json:"n"`
	Linear      linearDocument       `json:"linear"`
	Exponential *exponentialDocument `json:"exponential"`
	RuledOut    noFitReason          `json:"exponential_ruled_out"`
	Better      model                `json:"better"`

	distinctX int
}

type linearDocument struct {
	Slope     results.Number `json:"slope"`
	SlopeCI95 results.Number `json:"slope_ci95"`
	Intercept results.Number `json:"intercept"`
	R         results.Number `json:"r"`
	R2        results.Number `json:"r2"`
}

type exponentialDocument struct {
	Scale results.Number `json:"scale"`
	Rate  results.Number `json:"rate"`
	R2    results.Number `json:"r2"`
	// X0 and Y0 are the curve at the least x, which places it when Scale cannot.
	X0 results.Number `json:"x0"`
	Y0 results.Number `json:"y0"`
}

func (e *exponentialDocument) orUndefined() exponentialDocument {
	if e == nil {
		u := results.Undefined()
		return exponentialDocument{u, u, u, u, u}
	}
	return *e
}

// A noFitReason is the reason why no exponential was fitted, or "".
type noFitReason string

const (
	oneX        noFitReason = "fewer than two different x"
	notPositive noFitReason = "zero or negative y"
	outOfRange  noFitReason = "figures too large to compute"
)

// A model names the fit that is better, if the two can be compared.
type model string

const (
	linear      model = "linear"
	exponential model = "exponential"
	neither     model = "neither"
)

func (o noFitReason) MarshalJSON() ([]byte, error) { return textOrNull(string(o)) }
func (m model) MarshalJSON() ([]byte, error)       { return textOrNull(string(m)) }

func textOrNull(text string) ([]byte, error) {
	if text == "" {
		return []byte("null"), nil
	}
	return json.Marshal(text)
}

func fitDocumentOf(fit results.GroupFit) fitDocument {
	line, curve := fit.Line, fit.Exponential
	d := fitDocument{
		Rank: results.Undefined(), Group: cmp.Or(strings.Join(fit.Key, ", "), "all"), Key: append([]string{}, fit.Key...), N: len(fit.Points),
		Linear: linearDocument{results.Number(line.Slope), fit.SlopeCI95, results.Number(line.Intercept), results.Number(line.R), results.Number(line.R * line.R)},
	}
	if fit.Rank > 0 {
		d.Rank = results.Number(fit.Rank)
	}
	xs := lists.Each(fit.Points, func(p exact.Point) float64 { return p.X })
	slices.Sort(xs)
	d.distinctX = len(slices.Compact(xs))

	switch {
	case results.Number(curve.Rate).Defined():
		d.Exponential = &exponentialDocument{
			results.Number(curve.Scale), results.Number(curve.Rate), results.Number(curve.R2), results.Number(xs[0]), results.Number(curve.At(xs[0])),
		}
	case d.distinctX < 2:
		d.RuledOut = oneX
	case slices.ContainsFunc(fit.Points, func(p exact.Point) bool { return p.Y <= 0 }):
		d.RuledOut = notPositive
	default:
		d.RuledOut = outOfRange
	}

	const rounding = 1e-12
	switch lead := results.Number(curve.R2) - d.Linear.R2; {
	case d.distinctX < 3 || !lead.Defined():
	case math.Abs(float64(lead)) < rounding:
		d.Better = neither
	case lead > 0:
		d.Better = exponential
	default:
		d.Better = linear
	}
	return d
}
