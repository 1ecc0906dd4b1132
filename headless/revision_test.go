package headless_test

import (
	"testing"
	"time"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink/trace"
)

func TestOnlyChangedGamesHaveALaterRevision(t *testing.T) {
	pings := testkit.Must(game.NewRecording(&trace.Trace{Kind: trace.Ping, Step: time.Second, RTTs: []time.Duration{time.Millisecond}}))
	slots := testkit.Must(game.NewRecording(&trace.Trace{Kind: trace.Mahimahi, Opportunities: []time.Duration{time.Microsecond}}))
	unchanged := []game.NetworkConfig{
		{Policy: game.FIFO}, {Policy: game.Strict}, {Policy: game.Accumulator}, {Policy: game.Batch}, {Policy: game.FIFO, Trace: "t", Recording: pings},
	}
	if got := headless.RevisionOf(unchanged...); got != headless.FirstRevision {
		t.Errorf("unchanged games have revision %d", got)
	}
	for _, network := range []game.NetworkConfig{
		{Policy: game.Priority}, {Policy: game.Curve}, {Policy: game.Tuned}, {Policy: game.FIFO, Trace: "t", Recording: slots},
	} {
		if got := headless.RevisionOf(network, unchanged[0]); got < 2 || got > headless.LatestRevision() {
			t.Errorf("%+v has revision %d", network, got)
		}
	}
}

func TestOnTheRangeOnlyPredictionHasALaterRevision(t *testing.T) {
	for compensation, want := range map[game.Compensation]headless.Revision{game.NoCompensation: 1, game.TimeWarp: 1, game.Prediction: 2, game.Both: 2} {
		if got := headless.RevisionOfRange(game.NetworkConfig{Policy: game.FIFO}, compensation, game.NoCompensation); got != want {
			t.Errorf("%s has revision %d", compensation, got)
		}
	}
}
