package uplink_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
)

const ms = time.Millisecond

// arbitrary is a policy that picks and drops at random.
type arbitrary struct{ t *rapid.T }

func (a arbitrary) Choose(backlog uplink.Backlog) uplink.Choice {
	return uplink.Choice{
		Index: rapid.IntRange(0, len(backlog.Waiting)-1).Draw(a.t, "index"),
		Drop:  rapid.IntRange(0, 4).Draw(a.t, "drop") == 4,
	}
}

type departure struct {
	uplink.Departure[int]
	at time.Duration
}

// drive enqueues and polls at random times, then drains the queue. Payloads count from 0.
func drive(t *rapid.T, options uplink.Options) (queuedAt []time.Duration, departures []departure) {
	queue := uplink.New[int](options)
	var now time.Duration
	poll := func() {
		for {
			due, waiting := queue.Due()
			sent, ok := queue.Send(now)
			if want := waiting && due <= now; ok != want {
				t.Fatalf("at %v Send gave %v, but Due gave %v, %v", now, ok, due, waiting)
			}
			if !ok {
				return
			}
			departures = append(departures, departure{sent, now})
		}
	}
	for range rapid.IntRange(1, 100).Draw(t, "steps") {
		now += time.Duration(rapid.IntRange(0, 40).Draw(t, "pause")) * ms
		for range rapid.IntRange(0, 3).Draw(t, "commands") {
			queue.Enqueue(now, uplink.Command[int]{Flow: uplink.Flow(rapid.IntRange(0, 4).Draw(t, "flow")), Payload: len(queuedAt)})
			queuedAt = append(queuedAt, now)
		}
		poll()
	}
	for due, waiting := queue.Due(); waiting; due, waiting = queue.Due() {
		now = due
		poll()
	}
	return queuedAt, departures
}

func drawOptions(t *rapid.T) uplink.Options {
	return uplink.Options{
		Gap:    time.Duration(rapid.IntRange(0, 100_000).Draw(t, "gap")) * time.Microsecond,
		Policy: []uplink.Policy{uplink.FIFO(), uplink.Priority(drawLines(t, 4)), arbitrary{t}}[rapid.IntRange(0, 2).Draw(t, "policy")],
	}
}

func TestNothingIsSentInsideTheGap(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		options := drawOptions(t)
		_, departures := drive(t, options)
		sends := slices.DeleteFunc(departures, func(d departure) bool { return d.Dropped })
		for i := 1; i < len(sends); i++ {
			if apart := sends[i].at - sends[i-1].at; apart < options.Gap {
				t.Fatalf("sends %d and %d are %v apart", i-1, i, apart)
			}
		}
	})
}

func TestEveryCommandLeavesExactlyOnce(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		queuedAt, departures := drive(t, drawOptions(t))
		left := make([]int, len(queuedAt))
		for _, d := range departures {
			left[d.Payload]++
			if want := d.at - queuedAt[d.Payload]; d.Wait != want {
				t.Fatalf("command %d waited %v, want %v", d.Payload, d.Wait, want)
			}
		}
		if i := slices.IndexFunc(left, func(times int) bool { return times != 1 }); i >= 0 {
			t.Fatalf("command %d left %d times", i, left[i])
		}
	})
}

func TestTheDefaultPolicyKeepsArrivalOrder(t *testing.T) {
	testkit.CheckProperty(t, 100, func(t *rapid.T) {
		_, departures := drive(t, uplink.Options{Gap: 30 * ms})
		for i, d := range departures {
			if d.Payload != i {
				t.Fatalf("command %d left in place %d", d.Payload, i)
			}
		}
	})
}

type dropFlowZero struct{}

func (dropFlowZero) Choose(backlog uplink.Backlog) uplink.Choice {
	return uplink.Choice{Drop: backlog.Waiting[0].Flow == 0}
}

func TestADropUsesNoGap(t *testing.T) {
	queue := uplink.New[string](uplink.Options{Gap: time.Second, Policy: dropFlowZero{}})
	queue.Enqueue(0, uplink.Command[string]{Flow: 0, Payload: "stale"})
	queue.Enqueue(0, uplink.Command[string]{Flow: 1, Payload: "fresh"})
	first, _ := queue.Send(0)
	second, ok := queue.Send(0)
	if !first.Dropped || !ok || second.Dropped || second.Payload != "fresh" {
		t.Errorf("got %+v and then %+v, want stale dropped and fresh sent at once", first, second)
	}
}

func TestTimeDoesNotRunBackwards(t *testing.T) {
	queue := uplink.New[int](uplink.Options{})
	queue.Enqueue(50*ms, uplink.Command[int]{})
	if sent, ok := queue.Send(10 * ms); !ok || sent.Wait != 0 {
		t.Errorf("got %+v, %v; want a send with no wait", sent, ok)
	}
}

func TestAWarmQueueAllocatesNothing(t *testing.T) {
	queue := uplink.New[int](uplink.Options{Policy: uplink.Priority([]uplink.Line{{PerSecond: -1}, {PerSecond: -2}})})
	for range 8 { // a standing backlog, so that the queue never empties
		queue.Enqueue(0, uplink.Command[int]{})
	}
	churn := func() {
		for i := range 10_000 {
			queue.Enqueue(0, uplink.Command[int]{Flow: uplink.Flow(i % 2)})
			queue.Send(0)
		}
	}
	if allocations := testing.AllocsPerRun(1, churn); allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}
