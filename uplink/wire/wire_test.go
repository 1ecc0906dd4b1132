package wire_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"saucerhunt/internal/chance"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink/trace"
	"saucerhunt/uplink/wire"
)

const ms = time.Millisecond

// probe sends a packet every millisecond, and returns their latencies in milliseconds, NaN for the lost.
func probe(conditions wire.Conditions, seed uint64, packets int) []float64 {
	var w wire.Wire
	w.Start(&conditions, seed)
	latencies := make([]float64, packets)
	for i := range latencies {
		now := time.Duration(i) * ms
		latencies[i] = math.NaN()
		if arrival, arrives := w.Carry(now, uint64(chance.Stream(seed).Sub(uint64(i)))); arrives {
			latencies[i] = float64(arrival-now) / float64(ms)
		}
	}
	return latencies
}

// losses returns the share lost, and the mean length of a run of losses.
func losses(latencies []float64) (share, run float64) {
	var lost, runs float64
	for i, latency := range latencies {
		if math.IsNaN(latency) {
			if lost++; i == 0 || !math.IsNaN(latencies[i-1]) {
				runs++
			}
		}
	}
	return lost / float64(len(latencies)), lost / runs
}

func expect(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func TestJitterIsNormal(t *testing.T) {
	latencies := probe(wire.Conditions{Latency: 200 * ms, Jitter: 20 * ms}, 1, 1_000_000)
	mean, deviation := stat.MeanStdDev(latencies, nil)
	expect(t, "the mean", mean, 200, 0.08)
	expect(t, "the standard deviation", deviation, 20, 0.06)
	slices.Sort(latencies)
	for _, z := range []float64{-3, -2, -1, -0.3, 0.6, 1.5, 3} {
		below, _ := slices.BinarySearch(latencies, 200+20*z)
		want := distuv.UnitNormal.CDF(z)
		expect(t, "the share below", float64(below)/1e6, want, min(0.002, 0.15*min(want, 1-want)))
	}
}

func TestJitterIsCutAtZero(t *testing.T) {
	latencies := probe(wire.Conditions{Latency: 20 * ms, Jitter: 20 * ms}, 1, 200_000)
	expect(t, "the least", slices.Min(latencies), 0, 0)
	expect(t, "the mean", stat.Mean(latencies, nil), 21.666, 0.15)
}

func TestLoss(t *testing.T) {
	share, run := losses(probe(wire.Conditions{Loss: 0.2}, 1, 500_000))
	expect(t, "independent loss", share, 0.2, 0.002)
	expect(t, "its runs", run, 1.25, 0.01)
	share, run = losses(probe(wire.Conditions{BurstLoss: 0.1, Burst: 100 * ms}, 1, 5_000_000))
	expect(t, "loss in bursts", share, 0.1, 0.007)
	expect(t, "their length", run, 100, 5)

	var atStart []float64
	for seed := range uint64(20_000) {
		atStart = append(atStart, probe(wire.Conditions{BurstLoss: 0.1, Burst: time.Second}, seed, 1)...)
	}
	share, _ = losses(atStart)
	expect(t, "loss at time 0", share, 0.1, 0.008)
}

func TestRoundTripsPlayRoundAndRoundFromASeededMoment(t *testing.T) {
	recorded := wire.Conditions{Latency: time.Hour, Trace: &trace.Trace{Kind: trace.Ping, Step: 10 * ms, RTTs: []time.Duration{5 * ms, trace.Lost, 7 * ms, 9 * ms}}}
	firsts := map[float64]bool{}
	for seed := range uint64(50) {
		latencies := probe(recorded, seed, 400)
		if share, _ := losses(latencies); share != 0.25 {
			t.Fatalf("%v were lost, want a quarter", share)
		}
		latencies = slices.DeleteFunc(latencies, math.IsNaN)
		expect(t, "the mean", stat.Mean(latencies, nil), 7, 1e-9)
		firsts[latencies[0]] = true
	}
	if len(firsts) != 3 {
		t.Errorf("games start on %v, want every probe", firsts)
	}
}

func TestEachOpportunityTakesOnePacketOfFullSize(t *testing.T) {
	conditions := wire.Conditions{Trace: &trace.Trace{Kind: trace.Mahimahi, Opportunities: []time.Duration{0, 3 * ms, 3 * ms, 10 * ms}}}
	for seed := range uint64(20) {
		var w wire.Wire
		w.Start(&conditions, seed)
		gaps := map[time.Duration]int{}
		now := w.Opens(0)
		for range 400 {
			w.Carry(now, 0)
			next := w.Opens(now)
			gaps[next-now]++
			now = next
		}
		if gaps[0] != 200 || gaps[3*ms] != 100 || gaps[7*ms] != 100 {
			t.Errorf("seed %d: the gaps are %v", seed, gaps)
		}
		if later := now + time.Second + ms/2; w.Opens(later) < later || w.Opens(later) > later+7*ms {
			t.Errorf("seed %d: an idle link asked at %v opens at %v", seed, later, w.Opens(later))
		}
	}
}

// drainByteByByte is a literal reading of Mahimahi's link: each opportunity sends the bytes that are there by then.
func drainByteByByte(opportunities []time.Duration, sentAt []time.Duration, sizes []int) (leaves []time.Duration) {
	unsent := slices.Clone(sizes)
	for _, at := range opportunities {
		for range wire.OpportunityBytes {
			if next := len(leaves); next < len(unsent) && sentAt[next] <= at {
				if unsent[next]--; unsent[next] == 0 {
					leaves = append(leaves, at)
				}
			}
		}
	}
	return leaves
}

func TestPacketsShareAndSpanOpportunities(t *testing.T) {
	testkit.CheckProperty(t, 200, func(t *rapid.T) {
		times := append(rapid.SliceOfN(rapid.Int64Range(0, 100), 0, 5).Draw(t, "opportunities"), 100)
		slices.Sort(times)
		var samples wire.Samples
		for _, at := range times {
			samples.Opportunities = append(samples.Opportunities, time.Duration(at)*ms)
		}
		conditions := wire.Conditions{Trace: samples}
		var w wire.Wire
		seed := rapid.Uint64().Draw(t, "seed")
		w.Start(&conditions, seed)
		opportunities := make([]time.Duration, 150)
		for i := range opportunities {
			opportunities[i], _ = w.Carry(0, 0)
		}

		w.Start(&conditions, seed)
		sizes := rapid.SliceOfN(rapid.SampledFrom([]int{1, 40, 752, 1504, 1505, 4000}), 1, 20).Draw(t, "sizes")
		var now time.Duration
		var sentAt, got []time.Duration
		for _, size := range sizes {
			now += rapid.SampledFrom([]time.Duration{0, ms, 33 * ms}).Draw(t, "pause")
			sentAt = append(sentAt, now)
			// To wait until the link has room costs a packet no time.
			got = append(got, w.Send(w.Accepts(now), wire.Packet{Bytes: size}).Leaves)
		}
		if want := drainByteByByte(opportunities, sentAt, sizes); !slices.Equal(got, want) {
			t.Fatalf("the packets leave at %v, want %v", got, want)
		}
	})
}

func TestAFullOpportunityHoldsTheSenderBack(t *testing.T) {
	var w wire.Wire
	w.Start(&wire.Conditions{Trace: &trace.Trace{Kind: trace.Mahimahi, Opportunities: []time.Duration{100 * ms}}}, 1)
	opportunity, accepted := w.Opens(0), 0
	for ; w.Accepts(0) == 0; accepted++ {
		w.Send(0, wire.Packet{Bytes: 47})
	}
	if accepted != 32 || w.Accepts(0) != opportunity {
		t.Errorf("it took %d packets and has room at %v, want 32 and %v", accepted, w.Accepts(0), opportunity)
	}
}

func TestTheSlowestTraceOverflowsNothing(t *testing.T) {
	var w wire.Wire
	w.Start(&wire.Conditions{Trace: &trace.Trace{Kind: trace.Mahimahi, Opportunities: []time.Duration{30 * 24 * time.Hour}}}, 1)
	if got := w.Send(0, wire.Packet{Bytes: 70_000_000}); got.Leaves != 24*time.Hour || w.Accepts(0) != 24*time.Hour {
		t.Errorf("got %+v, and room at %v", got, w.Accepts(0))
	}
}
