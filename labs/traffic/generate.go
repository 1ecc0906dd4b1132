package traffic

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"saucerhunt/labs/traffic/internal/capture"
	"saucerhunt/labs/traffic/internal/summary"
	"saucerhunt/labs/traffic/internal/synthetic"
	"saucerhunt/results/present"
)

// A Synthetic is a game's traffic to draw captures from.
type Synthetic struct {
	// Basis says in words what it rests on.
	Basis string
	game  synthetic.Game
}

// Quake3 returns a game of so many players with the paper's figures for Quake 3.
func Quake3(players int) Synthetic {
	return Synthetic{"the paper's figures for Quake 3", synthetic.Quake3(players)}
}

// Synthetic returns a game of so many players by the model's forecast. Its gaps, and its packets to the server, are the nearest capture's.
func (m Model) Synthetic(players int) (Synthetic, error) {
	if !m.model.Forecasts(players) {
		return Synthetic{}, fmt.Errorf("the captures give no forecast for %s. %s", present.Counted(players, "player"), summary.Conclusion(m.model))
	}
	const mostPerSecond = 10_000
	nearest := m.model.Nearest(players)
	for _, gaps := range []*capture.Gaps{&nearest.ToServer.Gaps, &nearest.ToClient.Gaps} {
		if !(gaps.MeanMS() >= 1000.0/mostPerSecond && slices.Max(gaps.Sample()) > 0) {
			return Synthetic{}, fmt.Errorf("%s: has over %d packets a second for a client, which is more than can be generated", nearest.File, mostPerSecond)
		}
	}
	toClient, _ := m.model.Predict(players)
	return Synthetic{"the " + string(m.model.Basis()), synthetic.Game{
		Players:  players,
		ToServer: synthetic.Direction{Lengths: nearest.ToServer.Lengths().All(), Gaps: nearest.ToServer.Gaps.Sample()},
		ToClient: synthetic.Direction{Lengths: toClient, Gaps: nearest.ToClient.Gaps.Sample()},
	}}, nil
}

// Write writes a capture of that length as pcap, and returns the number of packets. Each length and gap is drawn independently.
func (s Synthetic) Write(ctx context.Context, w io.Writer, length time.Duration, seed uint64) (int, error) {
	return s.game.Write(ctx, w, length, seed)
}
