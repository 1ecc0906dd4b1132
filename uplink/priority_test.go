package uplink_test

import (
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat/combin"
	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
)

func drawLines(t *rapid.T, flows int) []uplink.Line {
	lines := make([]uplink.Line, flows)
	for i := range lines {
		lines[i].Base = uplink.Impact(rapid.IntRange(0, 1000).Draw(t, "base"))
		lines[i].PerSecond = uplink.Impact(rapid.IntRange(-50, 5).Draw(t, "slope"))
	}
	return lines
}

// sendingOrder returns the indexes of the tickets in the order in which priority sends them.
func sendingOrder(lines []uplink.Line, gap time.Duration, tickets []uplink.Ticket) []int {
	queue := uplink.New[int](uplink.Options{Gap: gap, Policy: uplink.Priority(lines)})
	for i, ticket := range tickets {
		queue.Enqueue(ticket.QueuedAt, uplink.Command[int]{Flow: ticket.Flow, Payload: i})
	}
	var order []int
	for due, waiting := queue.Due(); waiting; due, waiting = queue.Due() {
		sent, _ := queue.Send(due)
		order = append(order, sent.Payload)
	}
	return order
}

func TestPriorityFindsTheBestOfAllOrders(t *testing.T) {
	testkit.CheckProperty(t, 500, func(t *rapid.T) {
		lines := drawLines(t, 5)
		gap := time.Duration(rapid.IntRange(1, 200).Draw(t, "gap")) * ms
		tickets := make([]uplink.Ticket, rapid.IntRange(1, 6).Draw(t, "commands"))
		var now time.Duration
		for i := range tickets {
			now += time.Duration(rapid.IntRange(0, 50).Draw(t, "pause")) * ms
			tickets[i] = uplink.Ticket{Flow: uplink.Flow(rapid.IntRange(0, 4).Draw(t, "flow")), QueuedAt: now}
		}
		thousandthsOfImpact := func(order []int) (total uplink.Impact) {
			for place, i := range order {
				line, wait := lines[tickets[i].Flow], now+time.Duration(place)*gap-tickets[i].QueuedAt
				total += 1000*line.Base + line.PerSecond*uplink.Impact(wait.Milliseconds())
			}
			return total
		}
		order := sendingOrder(lines, gap, tickets)
		for _, other := range combin.Permutations(len(tickets), len(tickets)) {
			if thousandthsOfImpact(other) > thousandthsOfImpact(order) {
				t.Fatalf("priority sent %v, but %v is better", order, other)
			}
		}
	})
}

// wrapped hides a policy's type, so that the queue must ask it at every send.
type wrapped struct{ uplink.Policy }

func TestAQueueSendsAsIfThePolicySawEveryCommand(t *testing.T) {
	testkit.CheckProperty(t, 500, func(t *rapid.T) {
		weights := rapid.SliceOfN(rapid.Int64Range(0, 5), 4, 4).Draw(t, "weights")
		policies := []uplink.Policy{uplink.Priority(drawLines(t, 4)), uplink.Strict(weights), uplink.Accumulator(weights, ms)}
		policy := policies[rapid.IntRange(0, 2).Draw(t, "policy")]
		switch rapid.IntRange(0, 2).Draw(t, "wrapper") {
		case 1:
			policy = uplink.LongestWait(policy, 30*ms)
		case 2:
			policy = uplink.Expiring(policy, []time.Duration{-1, 20 * ms})
		}
		quick, plain := uplink.New[int](uplink.Options{Bitrate: 1e9, Policy: policy}), uplink.New[int](uplink.Options{Bitrate: 1e9, Policy: wrapped{policy}})
		for i := range 200 {
			now := time.Duration(i) * ms
			if flow := uplink.Flow(rapid.IntRange(-3, 4).Draw(t, "flow, or a send if negative")); flow >= 0 {
				command := uplink.Command[int]{Flow: flow, Payload: i, Size: 1000 * rapid.IntRange(1, 2).Draw(t, "size")}
				quick.Enqueue(now, command)
				plain.Enqueue(now, command)
				continue
			}
			got, _ := quick.Send(now)
			if want, _ := plain.Send(now); got != want {
				t.Fatalf("sent %+v, want %+v", got, want)
			}
		}
		if got, want := slices.Sorted(quick.All()), slices.Collect(plain.All()); !slices.Equal(got, want) || quick.Len() != len(want) {
			t.Fatalf("%d wait: %v, want %v", quick.Len(), got, want)
		}
	})
}

func TestPriorityKeepsEqualSlopesInOrderEvenWithNoGap(t *testing.T) {
	lines := []uplink.Line{{Base: 1, PerSecond: -1}, {PerSecond: -5}, {Base: 9, PerSecond: -1}}
	tickets := []uplink.Ticket{{Flow: 7}, {Flow: 2}, {Flow: 0}, {Flow: 1}, {Flow: 2}, {Flow: 1}}
	if got, want := sendingOrder(lines, 0, tickets), []int{3, 5, 1, 2, 4, 0}; !slices.Equal(got, want) {
		t.Errorf("order %v, want %v", got, want)
	}
}
