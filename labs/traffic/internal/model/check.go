package model

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"saucerhunt/labs/traffic/internal/lengths"
	"saucerhunt/results"
)

// Beyond either of these, the model is rejected.
const (
	MostD         = 0.1
	MostMeanError = 0.1
)

// Resamples is the size of the bootstrap.
const Resamples = 400

// A Check compares the model's packets to a client with a capture's. For two players the model is V + V + Z, whose mean is right by construction.
type Check struct {
	File          string         `json:"file"`
	Players       int            `json:"players"`
	ObservedMean  results.Number `json:"observed_mean_bytes"`
	PredictedMean results.Number `json:"predicted_mean_bytes"`
	// MeanError is a share of the observed mean.
	MeanError   results.Number `json:"mean_error"`
	ObservedSD  results.Number `json:"observed_sd_bytes"`
	PredictedSD results.Number `json:"predicted_sd_bytes"`
	// D is the Kolmogorov–Smirnov distance, with the ends of its 95% interval.
	D        results.Number `json:"d"`
	DLow     results.Number `json:"d_low"`
	DHigh    results.Number `json:"d_high"`
	Rejected bool           `json:"rejected"`

	Observed  lengths.Distribution `json:"-"`
	Predicted lengths.Distribution `json:"-"`
}

// A sample is the lengths of some blocks of time.
type sample struct{ toServer, toClient lengths.Counts }

// A picker says which of so many blocks takes the i-th place.
type picker func(i, blocks int) int

func everyBlock(i, _ int) int { return i }

// pool merges the picked blocks. It keeps both directions and all clients of a block together, since they are correlated too.
func pool(games []Game, pick picker) (s sample) {
	for _, g := range games {
		for i := range g.ToClient.Blocks {
			block := pick(i, len(g.ToClient.Blocks))
			s.toServer.Merge(g.ToServer.Blocks[block])
			s.toClient.Merge(g.ToClient.Blocks[block])
		}
	}
	return s
}

// compare returns the predicted and the observed lengths for one resample. It refits the header only if that was fitted at first,
// and never the keep-alives.
func (m *Model) compare(g Game, pick picker) (predicted, observed lengths.Distribution) {
	own, header := pool([]Game{g}, pick), m.ToClient.HeaderBytes
	observed = m.ToClient.active(own.toClient)
	if g.Players == 2 {
		return fittedTo(observed, m.ToServer.variable(own.toServer), header), observed
	}
	base := pool(m.base, pick)
	if m.headerFitted {
		header = m.headerFor(base)
	}
	return Convolved(m.ToClient.active(base.toClient).Shifted(-header), header, g.Players), observed
}

func (m *Model) check(ctx context.Context, seed uint64) error {
	for i, g := range m.games {
		c := Check{File: g.File, Players: g.Players}
		c.Predicted, c.Observed = m.compare(g, everyBlock)
		if c.Predicted.Empty() {
			continue
		}
		random := rand.New(rand.NewPCG(seed, uint64(i)))
		margin, err := m.margin(ctx, g, c, func(_, blocks int) int { return random.IntN(blocks) })
		if err != nil {
			return err
		}
		c.D = results.Number(distance(c.Predicted, c.Observed))
		c.DLow, c.DHigh = max(0, c.D-margin), min(1, c.D+margin)
		c.ObservedMean, c.PredictedMean = results.Number(c.Observed.Mean()), results.Number(c.Predicted.Mean())
		c.ObservedSD, c.PredictedSD = results.Number(c.Observed.SD()), results.Number(c.Predicted.SD())
		c.MeanError = c.PredictedMean/c.ObservedMean - 1
		c.Rejected = c.D > MostD || math.Abs(float64(c.MeanError)) > MostMeanError
		m.Checks = append(m.Checks, c)
	}
	return nil
}

// margin is how far the gap between the two distribution functions moves, at any length, in 95% of resamples. D can move no
// further. The resamples' own D would not do: noise only ever adds to it, so its percentiles miss a true D near 0.
func (m *Model) margin(ctx context.Context, g Game, c Check, pick picker) (results.Number, error) {
	moves := make([]float64, Resamples)
	for i := range moves {
		if ctx.Err() != nil {
			return 0, ctx.Err()
		}
		predicted, observed := m.compare(g, pick)
		moves[i] = lengths.LargestGap(
			lengths.Term{Distribution: predicted, Weight: 1}, lengths.Term{Distribution: observed, Weight: -1},
			lengths.Term{Distribution: c.Predicted, Weight: -1}, lengths.Term{Distribution: c.Observed, Weight: 1})
	}
	slices.Sort(moves)
	return results.Number(stat.Quantile(0.95, stat.Empirical, moves, nil)), nil
}
