package game_test

import (
	"testing"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/trace"
)

func TestOnlyChangedGamesHaveALaterRevision(t *testing.T) {
	pings := testkit.Must((&trace.Trace{Kind: trace.Ping, Step: time.Second, RTTs: []time.Duration{time.Millisecond}}).Recording())
	slots := testkit.Must((&trace.Trace{Kind: trace.Mahimahi, Opportunities: []time.Duration{time.Microsecond}}).Recording())
	unchanged := []game.NetworkConfig{
		{Policy: game.FIFO}, {Policy: game.Strict}, {Policy: game.Accumulator}, {Policy: game.Batch}, {Policy: game.FIFO, Config: link.Config{Trace: "t", Recording: pings}},
	}
	if got := game.RevisionOf(unchanged...); got != game.FirstRevision {
		t.Errorf("unchanged games have revision %d", got)
	}
	for _, network := range []game.NetworkConfig{
		{Policy: game.Priority}, {Policy: game.Curve}, {Policy: game.Tuned}, {Policy: game.FIFO, Config: link.Config{Trace: "t", Recording: slots}},
	} {
		if got := game.RevisionOf(network, unchanged[0]); got < 2 || got > game.LatestRevision() {
			t.Errorf("%+v has revision %d", network, got)
		}
	}
}

func TestOnTheRangeOnlyPredictionHasALaterRevision(t *testing.T) {
	for compensation, want := range map[game.Compensation]game.Revision{game.NoCompensation: 1, game.TimeWarp: 1, game.Prediction: 2, game.Both: 2} {
		if got := game.RevisionOfRange(game.NetworkConfig{Policy: game.FIFO}, compensation, game.NoCompensation); got != want {
			t.Errorf("%s has revision %d", compensation, got)
		}
	}
}
