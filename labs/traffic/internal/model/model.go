// Package model is Branch and Armitage's model of a game's packet lengths, its test against captures, and the forecast.
//
// Less its header, a server's packet in a two-player game is X = V + V + Z, where V is a client's packet less its
// header, and Z is exponential. In a game of 2k players it is the sum of k draws of X.
package model

import (
	"context"
	"fmt"
	"math"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/traffic/internal/capture"
	"saucerhunt/labs/traffic/internal/lengths"
	"saucerhunt/results"
)

// A Game is a capture, with its number of players, or 0 if that is not known.
type Game struct {
	File    string
	Players int
	*capture.Capture
}

// Options override what Fit would estimate.
type Options struct {
	ToServer, ToClient Given
	// Seed picks the bootstrap's resamples.
	Seed uint64
}

// A Verdict is what the captures say of the model.
type Verdict string

// The verdicts.
const (
	// Supported means that it fits every capture, of which one has more than two players.
	Supported Verdict = "supported"
	// Untested means that the two-player game that it was fitted to does not reject it, and that there is no larger.
	Untested Verdict = "untested"
	Rejected Verdict = "rejected"
	// Unfitted means that there is no two-player game.
	Unfitted Verdict = "unfitted"
)

// A Model is what some captures say of one game. Its fields are JSON that scripts rely on.
type Model struct {
	Verdict Verdict `json:"verdict"`
	// ToServer has V, and ToClient has X. They are of the smallest game.
	ToServer Parts `json:"to_server"`
	ToClient Parts `json:"to_client"`
	// MeanZ is negative if the game breaks the model's assumption.
	MeanZ  results.Number `json:"mean_z_bytes"`
	Checks []Check        `json:"checks"`
	// Line is nil unless games of two sizes were captured.
	Line *Line `json:"line"`

	// games have known sizes, and are in order of those. base is the smallest.
	games, base  []Game
	headerFitted bool
}

// Fit returns nil if no game's size is known. Its errors are the context's, or are about the options.
func Fit(ctx context.Context, games []Game, options Options) (_ *Model, err error) {
	m := &Model{Verdict: Unfitted, MeanZ: results.Undefined(), Checks: []Check{}}
	m.games = lists.Where(games, func(g Game) bool { return g.Players != 0 })
	if len(m.games) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(m.games, func(a, b Game) int { return a.Players - b.Players })
	m.base = m.ofSize(2)
	if m.base == nil {
		m.base = m.ofSize(m.games[0].Players)
	}
	base := pool(m.base, everyBlock)
	if m.ToServer, err = partsOf(base.toServer, options.ToServer, "to the server"); err != nil {
		return nil, err
	}
	if m.ToClient, err = partsOf(base.toClient, options.ToClient, "to a client"); err != nil {
		return nil, err
	}
	if err := m.checkActive(); err != nil {
		return nil, err
	}
	m.Line = m.fitLine()
	if m.base[0].Players != 2 {
		return m, nil
	}
	m.fitHeader(base)
	m.MeanZ = results.Number(MeanZ(float64(m.ToClient.MeanVariable), float64(m.ToServer.MeanVariable)))
	if err := m.check(ctx, options.Seed); err != nil {
		return nil, err
	}
	switch {
	case m.MeanZ < 0 || slices.ContainsFunc(m.Checks, func(c Check) bool { return c.Rejected }):
		m.Verdict = Rejected
	case m.games[len(m.games)-1].Players > 2:
		m.Verdict = Supported
	default:
		m.Verdict = Untested
	}
	return m, nil
}

// fittedTo returns the two-player model that has the observed mean.
func fittedTo(observed, v lengths.Distribution, header int) lengths.Distribution {
	return TwoPlayers(v, MeanZ(observed.Mean()-float64(header), v.Mean())).Shifted(header)
}

func distance(a, b lengths.Distribution) float64 {
	return min(1, lengths.LargestGap(lengths.Term{Distribution: a, Weight: 1}, lengths.Term{Distribution: b, Weight: -1}))
}

func (m *Model) checkActive() error {
	for _, g := range m.games {
		if m.Observed(g).Empty() {
			return fmt.Errorf("%s: has nothing but keep-alives of up to %d bytes to its clients; give a lower figure, or leave it out",
				g.File, m.ToClient.KeepAliveBytes)
		}
	}
	return nil
}

func (m *Model) ofSize(players int) []Game {
	return lists.Where(m.games, func(g Game) bool { return g.Players == players })
}

// Games returns the games whose size is known, the smallest first.
func (m *Model) Games() []Game { return m.games }

// Observed returns the lengths of a game's packets to its clients, without keep-alives.
func (m *Model) Observed(g Game) lengths.Distribution { return m.ToClient.active(g.ToClient.Lengths()) }

// MeanZ is the paper's equation 4. Rounding alone never makes it negative.
func MeanZ(meanX, meanV float64) float64 { return math.Round((meanX-2*meanV)*1e9)/1e9 + 0 }

// TwoPlayers returns V + V + Z.
func TwoPlayers(v lengths.Distribution, meanZ float64) lengths.Distribution {
	return v.Times(2).PlusExponential(meanZ)
}

// Convolved returns the packets to a client in a game of that size. An odd player adds half of a draw of X, which keeps the mean on its line.
func Convolved(x lengths.Distribution, header, players int) lengths.Distribution {
	sum := x.Times(players / 2)
	if players%2 == 1 && !x.Empty() {
		sum = sum.Plus(x.Scaled(0.5))
	}
	return sum.Shifted(header).Within(0, lengths.Ceiling)
}

// ConvolvedMean returns the mean of the model's packets to a client. It means nothing if the model is Unfitted.
func (m *Model) ConvolvedMean(players float64) float64 {
	return float64(m.ToClient.HeaderBytes) + float64(m.ToClient.MeanVariable)*players/2
}
