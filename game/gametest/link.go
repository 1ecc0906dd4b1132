package gametest

import (
	"fmt"
	"slices"
	"time"

	"pgregory.net/rapid"

	"saucerhunt/game"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/trace"
)

// DrawLink gives a config any mixture of link effects and background flows, or none.
func DrawLink(t *rapid.T, c *game.Config) {
	if rapid.IntRange(0, 3).Draw(t, "plain") == 0 {
		return
	}
	sometimes := func(label string, values ...float64) float64 {
		return rapid.SampledFrom(append(make([]float64, len(values)), values...)).Draw(t, label)
	}
	n := &c.Network
	n.JitterMS, n.Loss, n.BurstLoss = sometimes("jitter", 5, 200), sometimes("loss", 0.3, 1), sometimes("bursts", 0.4)
	n.BitrateKbps, n.QueueLimit, n.LongestWaitMS = sometimes("bitrate", 0.001, 3, 50), int(sometimes("limit", 1, 3)), sometimes("longest wait", 100)
	n.CommandsPerPacket, n.Repeats = 1+int(sometimes("per packet", 1, 4)), int(sometimes("repeats", 1, 3))
	for i := range int(sometimes("flows", 1, 3)) {
		c.Flows = append(c.Flows, link.FlowConfig{
			Name: fmt.Sprint("f", i), SizeBytes: int(sometimes("size", 20, 500)), IntervalMS: 66 + sometimes("interval", 33, 1000.5),
			Random: rapid.Bool().Draw(t, "random"), Rank: sometimes("rank", 3, 20), Impact: 1, WorthlessAfterMS: 500,
			LatestOnly: sometimes("latest only", 1) > 0, NeverDrop: sometimes("never drop", 1) > 0, MaxSizeBytes: int(sometimes("largest", 600)),
		})
	}
	n.PacketBytes, n.Evict = int(sometimes("packet bytes", 640)), rapid.Bool().Draw(t, "evict")
	millis := func(values []int) (times []time.Duration) {
		for _, ms := range values {
			times = append(times, max(trace.Lost, time.Duration(ms)*time.Millisecond))
		}
		return times
	}
	values := append(rapid.SliceOfN(rapid.IntRange(-50, 400), 0, 6).Draw(t, "trace"), 400)
	var recorded *trace.Trace
	switch sometimes("trace kind", 1, 2) {
	case 1:
		recorded = &trace.Trace{Kind: trace.Ping, RTTs: millis(values), Step: 250 * time.Millisecond}
	case 2:
		slices.Sort(values)
		recorded = &trace.Trace{Kind: trace.Mahimahi, Opportunities: millis(slices.DeleteFunc(values, func(ms int) bool { return ms < 0 }))}
	default:
		return
	}
	var err error
	n.Trace = "recorded"
	if n.Recording, err = recorded.Recording(); err != nil {
		t.Fatal(err)
	}
}

// DrawPolicy draws any of the policies, with arbitrary figures for so many flows.
func DrawPolicy(t *rapid.T, flows int) uplink.Policy {
	lines, ranks, limits := make([]uplink.Line, flows), make([]int64, flows), make([]time.Duration, flows)
	var forecast uplink.Forecast
	for i := range lines {
		lines[i] = uplink.Line{Base: 1000, PerSecond: uplink.Impact(1000 * rapid.IntRange(-4, 1).Draw(t, "slope"))}
		ranks[i] = rapid.Int64Range(0, 3).Draw(t, "rank")
		limits[i], forecast.Curves = time.Duration(ranks[i]-1)*100*time.Millisecond, append(forecast.Curves, lines[i].Curve())
	}
	policies := []uplink.Policy{
		uplink.FIFO(), uplink.Priority(lines), uplink.Strict(ranks), uplink.Accumulator(ranks, time.Millisecond),
		uplink.Steepest(forecast), uplink.BestOrder(forecast), uplink.Expiring(uplink.Priority(lines), limits), uplink.Expiring(uplink.Strict(ranks), limits),
	}
	return policies[rapid.IntRange(0, len(policies)-1).Draw(t, "policy")]
}
