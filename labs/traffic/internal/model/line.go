package model

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"saucerhunt/results"
	"saucerhunt/results/exact"
)

// A Line is the least-squares line of the mean packet to a client against the players, with a point for each capture.
type Line struct {
	InterceptBytes results.Number `json:"intercept_bytes"`
	BytesPerPlayer results.Number `json:"bytes_per_player"`
	// SlopeCI95 needs three captures, and R2 three sizes of game.
	SlopeCI95 results.Number `json:"bytes_per_player_ci95"`
	R2        results.Number `json:"r2"`
	// WorstError is its largest miss of a capture's mean, as a share of that.
	WorstError results.Number `json:"worst_error"`
	// Rejected means that it misses by more than the model may.
	Rejected bool `json:"rejected"`

	// These are of the captures' players.
	centre, variance float64
}

func (m *Model) fitLine() *Line {
	var points []exact.Point
	var players []float64
	sizes := map[int]bool{}
	for _, g := range m.games {
		points = append(points, exact.Point{X: float64(g.Players), Y: m.Observed(g).Mean()})
		sizes[g.Players] = true
		players = append(players, float64(g.Players))
	}
	if len(sizes) < 2 {
		return nil
	}
	fit := results.FitGroups([]results.Group{{Points: points}})[0]
	line := &Line{
		InterceptBytes: results.Number(fit.Line.Intercept), BytesPerPlayer: results.Number(fit.Line.Slope),
		SlopeCI95: fit.SlopeCI95, R2: results.Number(fit.Line.R * fit.Line.R),
	}
	line.centre, line.variance = stat.PopMeanVariance(players, nil)
	if len(sizes) < 3 {
		line.R2 = results.Undefined()
	}
	for _, p := range points {
		line.WorstError = max(line.WorstError, results.Number(math.Abs(line.At(p.X)/p.Y-1)))
	}
	line.Rejected = line.WorstError > MostMeanError
	return line
}

// Falls reports whether the larger games have the smaller packets, by more than rounding.
func (l *Line) Falls() bool { return l.BytesPerPlayer < -1e-9 }

// At returns the line's mean for a game of that size.
func (l *Line) At(players float64) float64 {
	return float64(l.InterceptBytes) + float64(l.BytesPerPlayer)*players
}

// ci95At returns the half-width of that mean's interval, if the growth is straight.
func (l *Line) ci95At(players float64) results.Number {
	return l.SlopeCI95 * results.Number(math.Sqrt(l.variance+(players-l.centre)*(players-l.centre)))
}
