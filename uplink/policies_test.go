package uplink_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat/combin"
	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
)

const milli = time.Millisecond

// drain sends all that waits, and writes each packet as its time in milliseconds and its payloads.
func drain(queue *uplink.Queue[string]) string {
	var packets []string
	for at, waiting := queue.Due(); waiting; at, waiting = queue.Due() {
		departures, _ := queue.SendPacket(at)
		packet := fmt.Sprint(at.Milliseconds(), ":")
		for _, d := range departures {
			if d.Dropped {
				packet += "!"
			}
			packet += d.Payload + strings.Repeat("'", d.Repeat)
		}
		packets = append(packets, packet)
	}
	return strings.Join(packets, " ")
}

func TestPackets(t *testing.T) {
	lines := []uplink.Line{{PerSecond: -1}, {PerSecond: -3}, {PerSecond: -2}}
	for want, options := range map[string]uplink.Options{
		"0:bc 100:a":                    {Gap: 100 * milli, PerPacket: 2, Policy: uplink.Priority(lines)},
		"0:a 100:ba' 200:cb' 300:c'":    {Gap: 100 * milli, Repeats: 1},
		"0:abc 50:a'b'c' 100:a''b''c''": {Gap: 50 * milli, Repeats: 2, PerPacket: 9},
		"0:a 100:b":                     {Gap: 100 * milli, Limit: 2},
		"0:a 20:b 130:c":                {Bitrate: 8000, Overhead: 10},
		"0:a 50:b 160:c":                {Bitrate: 8000, Overhead: 10, Gap: 50 * milli},
		"0:c 20:a 40:b":                 {Bitrate: 8000, Overhead: 10, Policy: uplink.Priority(lines)}, // b is steepest, but long
		"0:b 110:c 130:a":               {Bitrate: 8000, Overhead: 10, Policy: uplink.Strict([]int64{1, 3, 2})},
		"0:b 100:a 200:c":               {Gap: 100 * milli, Policy: uplink.LongestWait(uplink.Priority(lines), 100*milli)},
		"0:!ab 100:!c":                  {Gap: 100 * milli, Policy: uplink.Expiring(uplink.FIFO(), []time.Duration{-1, 0, 99 * milli})},
		"0:!ab 100:!cb'":                {Gap: 100 * milli, Repeats: 1, Policy: uplink.LongestWait(uplink.Expiring(uplink.FIFO(), []time.Duration{-1, 0, 0}), time.Hour)},
	} {
		queue := uplink.New[string](options)
		for flow, size := range []int{10, 100, 10} {
			queue.Enqueue(0, uplink.Command[string]{Flow: uplink.Flow(flow), Payload: "abc"[flow : flow+1], Size: size})
		}
		if got := drain(queue); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// A flow of weight 1 competes with one of weight 4 that alone fills the link.
func TestWhichPoliciesStarve(t *testing.T) {
	strict := uplink.Strict([]int64{1, 4})
	for want, policy := range map[time.Duration]uplink.Policy{
		-1: strict, 40 * milli: uplink.Accumulator([]int64{1, 4}, 12*milli), 250 * milli: uplink.LongestWait(strict, 250*milli),
	} {
		queue, waited := uplink.New[bool](uplink.Options{Gap: 10 * milli, Policy: policy}), time.Duration(-1)
		queue.Enqueue(0, uplink.Command[bool]{Payload: true})
		for now := time.Duration(0); now < time.Second; now += 10 * milli {
			queue.Enqueue(now, uplink.Command[bool]{Flow: 1})
			if sent, _ := queue.Send(now); sent.Payload {
				waited = sent.Wait
			}
		}
		if waited != want {
			t.Errorf("the light flow waited %v, want %v", waited, want)
		}
	}
}

func TestPriorityFindsTheBestOrderOfUnequalSizes(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		n := rapid.IntRange(1, 6).Draw(t, "commands")
		lines, sizes := drawLines(t, n), rapid.SliceOfN(rapid.IntRange(1, 300), n, n).Draw(t, "sizes")
		options := uplink.Options{Bitrate: 8000, Policy: uplink.Priority(lines)}
		total := func(order []int) (sum int64) {
			var wait time.Duration
			for _, i := range order {
				sum, wait = sum+int64(lines[i].PerSecond)*wait.Milliseconds(), wait+options.SendTime(sizes[i])
			}
			return sum
		}
		queue := uplink.New[int](options)
		for i, size := range sizes {
			queue.Enqueue(0, uplink.Command[int]{Flow: uplink.Flow(i), Payload: i, Size: size})
		}
		got := total(slices.Collect(queue.All()))
		for _, order := range combin.Permutations(n, n) {
			if total(order) > got {
				t.Fatalf("the order %v gives %d, and priority only %d", order, total(order), got)
			}
		}
	})
}

func TestBestOrderEqualsBruteForce(t *testing.T) {
	testkit.CheckProperty(t, 500, func(t *rapid.T) {
		n, perPacket := rapid.IntRange(1, 7).Draw(t, "commands"), rapid.IntRange(1, 3).Draw(t, "per packet")
		const start, gap = 300 * milli, 70 * milli
		forecast := uplink.Forecast{Latency: 40 * milli}
		for range n {
			var curve uplink.Curve
			for i, impact := range rapid.SliceOfN(rapid.Int64Range(1, 1000), 1, 8).Draw(t, "curve") {
				curve = append(curve, uplink.Point{Delay: time.Duration(i) * 110 * milli, Impact: uplink.Impact(impact)})
			}
			forecast.Curves = append(forecast.Curves, curve)
		}
		queuedAt := rapid.SliceOfN(rapid.Int64Range(0, int64(start)), n, n).Draw(t, "times")
		slices.Sort(queuedAt)
		total := func(order []int) (sum uplink.Impact) {
			for place, i := range order {
				sum += forecast.Curves[i].At(start + gap*time.Duration(place/perPacket) - time.Duration(queuedAt[i]) + forecast.Latency)
			}
			return sum
		}

		queue := uplink.New[int](uplink.Options{Gap: gap, PerPacket: perPacket, Policy: uplink.BestOrder(forecast)})
		for i, at := range queuedAt {
			queue.Enqueue(time.Duration(at), uplink.Command[int]{Flow: uplink.Flow(i), Payload: i})
		}
		var order []int
		for now := start; queue.Len() > 0; now += gap {
			packet, _ := queue.SendPacket(now)
			for _, departure := range packet {
				order = append(order, departure.Payload)
			}
		}
		if best := slices.Max(each(combin.Permutations(n, n), total)); total(order) != best {
			t.Fatalf("the order %v gives %d, and the best %d", order, total(order), best)
		}
	})
}

func each[From, To any](items []From, convert func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// For straight lines the best order is known, however long the queue.
func TestBestOrderAgreesWithPriorityOnLongQueuesOfLines(t *testing.T) {
	for _, n := range []int{12, uplink.MostPlanned, 40} {
		lines := make([]uplink.Line, n)
		for i, slope := range rand.New(rand.NewPCG(1, 2)).Perm(n) {
			lines[i] = uplink.Line{Base: 1e15, PerSecond: -1e12 * uplink.Impact(1+slope/2)}
		}
		orders := each([]uplink.Policy{uplink.Priority(lines), uplink.BestOrder(uplink.Forecast{Curves: each(lines, uplink.Line.Curve)})}, func(policy uplink.Policy) []uplink.Impact {
			queue := uplink.New[uplink.Impact](uplink.Options{Gap: 100 * milli, Policy: policy})
			for i := range lines {
				queue.Enqueue(0, uplink.Command[uplink.Impact]{Flow: uplink.Flow(i), Payload: lines[i].PerSecond})
			}
			var slopes []uplink.Impact
			for at, waiting := queue.Due(); waiting; at, waiting = queue.Due() {
				sent, _ := queue.Send(at)
				slopes = append(slopes, sent.Payload)
			}
			return slopes
		})
		if !slices.Equal(orders[0], orders[1]) {
			t.Errorf("%d commands leave as %v, want %v", n, orders[1], orders[0])
		}
	}
}

func TestCurvesCountTheTimeWaited(t *testing.T) {
	// a is worth 10 until 100 ms and nothing from 200. b falls evenly, and c never.
	curves := []uplink.Curve{{{0, 10e6}, {100 * milli, 10e6}, {200 * milli, 0}}, {{0, 10e6}, {time.Second, 0}}, {{0, 1}}}
	for _, c := range []struct {
		policy  func(uplink.Forecast) uplink.Policy
		latency time.Duration
		want    string
	}{
		{uplink.BestOrder, 0, "0:b 100:a 200:c"}, {uplink.BestOrder, 100 * milli, "0:a 100:b 200:c"}, {uplink.BestOrder, 200 * milli, "0:!ab 100:c"},
		{uplink.Steepest, 0, "0:b 100:a 200:c"}, {uplink.Steepest, 150 * milli, "0:a 100:b 200:c"},
	} {
		queue := uplink.New[string](uplink.Options{Gap: 100 * milli, Policy: c.policy(uplink.Forecast{Curves: curves, Latency: c.latency})})
		for flow := range 3 {
			queue.Enqueue(0, uplink.Command[string]{Flow: uplink.Flow(flow), Payload: "abc"[flow : flow+1]})
		}
		if got := drain(queue); got != c.want {
			t.Errorf("at a latency of %v: got %s, want %s", c.latency, got, c.want)
		}
	}
}

func TestReadFits(t *testing.T) {
	fits, err := uplink.ReadFits(strings.NewReader(`{"format_version": 1, "fits": [
		{"group": "a", "linear": {"slope": -0.002, "intercept": 0.8}, "exponential": {"scale": 1, "rate": -0.01}, "better": "exponential"},
		{"group": "b", "linear": {"slope": -0.002, "intercept": 0.8}, "exponential": null, "better": null}]}`), milli)
	if err != nil || fits["a"].Line != (uplink.Line{Base: 8e8, PerSecond: -2e9}) {
		t.Fatalf("got %v, %v", fits["a"].Line, err)
	}
	if a, b := fits["a"].Curve.At(100*milli), fits["b"].Curve.At(100*milli); a/1e5 != 3678 || b != 6e8 {
		t.Errorf("at 100 ms the curves give %d and %d, want 1/e and 0.6", a, b)
	}
	for _, bad := range []string{"", "a,b", `{"format_version": 2, "fits": [{}]}`, `{"format_version": 1, "fits": [{"linear": {"slope": null}}]}`} {
		if _, err := uplink.ReadFits(strings.NewReader(bad), milli); err == nil {
			t.Errorf("%q was read", bad)
		}
	}
}

type namedPolicy struct {
	name string
	uplink.Policy
}

func allPolicies(flows int) []namedPolicy {
	lines, ranks := make([]uplink.Line, flows), make([]int64, flows)
	var forecast uplink.Forecast
	for i, rank := range rand.New(rand.NewPCG(1, 1)).Perm(flows) {
		lines[i], ranks[i] = uplink.Line{Base: 1e9, PerSecond: -1e6 * uplink.Impact(1+rank)}, int64(1+rank)
		var curve uplink.Curve
		for point := range 47 {
			curve = append(curve, uplink.Point{Delay: time.Duration(point*point) * 10 * milli, Impact: 1e9 * uplink.Impact(1+rank) / uplink.Impact(1+point+i)})
		}
		curve[len(curve)-1].Impact = 0
		forecast.Curves = append(forecast.Curves, curve)
	}
	return []namedPolicy{
		{"fifo", uplink.FIFO()}, {"priority", uplink.Priority(lines)}, {"exponential", uplink.Steepest(forecast)}, {"strict", uplink.Strict(ranks)},
		{"accumulator", uplink.Accumulator(ranks, milli)}, {"curve", uplink.BestOrder(forecast)},
		{"tuned", uplink.Expiring(uplink.Strict(ranks), slices.Repeat([]time.Duration{time.Hour}, flows))},
		{"lookahead", uplink.Lookahead(uplink.LookaheadOptions{DiscountPercent: 10})},
	}
}

func TestNoPolicyAllocatesOnceWarm(t *testing.T) {
	for _, policy := range allPolicies(20) {
		queue := uplink.New[int](uplink.Options{Gap: milli, Bitrate: 1e6, PerPacket: 2, Repeats: 2, Policy: policy.Policy})
		if allocations := testing.AllocsPerRun(20, func() {
			for flow := range 20 {
				queue.Enqueue(0, uplink.Command[int]{Flow: uplink.Flow(flow), Size: 10})
			}
			for at, waiting := queue.Due(); waiting; at, waiting = queue.Due() {
				queue.SendPacket(at)
			}
		}); allocations > 0 {
			t.Errorf("%s makes %v allocations", policy.name, allocations)
		}
	}
}

// BenchmarkChoose is one decision from scratch, which a Queue spares the policies of fixed ranks.
func BenchmarkChoose(b *testing.B) {
	for _, n := range []int{2, 8, 64} {
		backlog := uplink.Backlog{Now: 100 * milli, Room: 1, PerPacket: 1}
		for i := range n {
			backlog.Waiting = append(backlog.Waiting, uplink.Ticket{Flow: uplink.Flow(i), QueuedAt: time.Duration(i) * milli, SendTime: 50 * milli})
		}
		for _, policy := range allPolicies(n) {
			b.Run(fmt.Sprint(policy.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					policy.Choose(backlog)
				}
			})
		}
	}
}

func TestSteepestTakesTheOldestWhenAllCurvesHaveEnded(t *testing.T) {
	curves := []uplink.Curve{{{0, 10e6}, {100 * milli, 0}}, {{0, 0}, {100 * milli, 10e6}}}
	queue := uplink.New[string](uplink.Options{Gap: 10 * milli, Policy: uplink.Steepest(uplink.Forecast{Curves: curves})})
	for i, flow := range []uplink.Flow{0, 1, 0, 1, 0} {
		queue.Enqueue(time.Duration(i/3)*time.Second, uplink.Command[string]{Flow: flow, Payload: "abcde"[i : i+1]})
	}
	if got, want := drain(queue), "1000:e 1010:a 1020:b 1030:c 1040:d"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestYieldingGivesWayInOrder(t *testing.T) {
	queue := uplink.New[string](uplink.Options{PerPacket: 9, Policy: uplink.Yielding(nil, [][]uplink.Flow{{2, 1}, {2}})})
	for i, flow := range []uplink.Flow{3, 0, 1, 3, 2, 2} {
		queue.Enqueue(0, uplink.Command[string]{Flow: flow, Payload: "abcdef"[i : i+1]})
	}
	if got, want := drain(queue), "0:aefcbd"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// BenchmarkOverload is a send on a link that is offered twice what it carries. Ten times the messages should cost the same for each.
func BenchmarkOverload(b *testing.B) {
	for _, policy := range allPolicies(4) {
		for _, messages := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(policy.name, "/", messages), func(b *testing.B) {
				queue := uplink.New[int](uplink.Options{Gap: 200 * milli, Policy: policy.Policy})
				for b.Loop() {
					queue.Reset()
					for i := range messages {
						now := time.Duration(i) * 100 * milli
						queue.Enqueue(now, uplink.Command[int]{Flow: uplink.Flow(i % 4)})
						queue.Send(now)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*messages), "ns/message")
			})
		}
	}
}
