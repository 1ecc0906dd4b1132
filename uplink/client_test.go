package uplink_test

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
)

// sendAll returns the payloads that are sent from a time on, and those that are dropped.
func sendAll(q *uplink.Queue[int], from time.Duration) (sent, dropped []int) {
	for at, waiting := q.Due(); waiting; at, waiting = q.Due() {
		packet, _ := q.SendPacket(max(at, from))
		for _, d := range packet {
			if d.Dropped {
				dropped = append(dropped, d.Payload)
			} else {
				sent = append(sent, d.Payload)
			}
		}
	}
	return sent, dropped
}

func TestTheLatestCommandTakesThePlaceOfTheOneThatWaits(t *testing.T) {
	q := uplink.New[int](uplink.Options{Gap: 100 * milli, Flows: []uplink.FlowOptions{{LatestOnly: true}}})
	q.Enqueue(0, uplink.Command[int]{Payload: 1})
	q.Enqueue(10*milli, uplink.Command[int]{Flow: 1, Payload: 2})
	displaced, err := q.Push(30*milli, uplink.Command[int]{Payload: 3})
	if err != nil || displaced != (uplink.Displaced[int]{Any: true, Payload: 1, Wait: 30 * milli}) || q.Len() != 2 {
		t.Errorf("got %+v and %v, with %d waiting", displaced, err, q.Len())
	}
	if first, _ := q.Send(50 * milli); first != (uplink.Departure[int]{Payload: 3, Wait: 20 * milli}) {
		t.Errorf("sent %+v", first)
	}
}

func TestAPacketHoldsOnlySoManyBytes(t *testing.T) {
	q := uplink.New[int](uplink.Options{Gap: 100 * milli, PerPacket: 8, PacketBytes: 1228, Overhead: 28})
	for i := range 8 {
		q.Enqueue(0, uplink.Command[int]{Payload: i, Size: 400})
	}
	if _, err := q.Push(0, uplink.Command[int]{Size: 1201}); !errors.Is(err, uplink.ErrTooLarge) {
		t.Errorf("a command that can never fit gives %v", err)
	}
	for i, want := range []int{3, 3, 2} {
		if packet, _ := q.SendPacket(time.Duration(i) * 100 * milli); len(packet) != want || packet[0].Payload != 3*i {
			t.Errorf("packet %d is %+v", i, packet)
		}
	}
}

func TestAFullQueueEvictsItsLeastValuableCommand(t *testing.T) {
	for name, c := range map[string]struct {
		policy uplink.Policy
		worths []uplink.Impact
	}{"by worth": {nil, []uplink.Impact{1, 5, 9}}, "by rank": {uplink.Strict([]int64{1, 5, 9}), []uplink.Impact{9, 5, 1}}} {
		q := uplink.New[int](uplink.Options{Gap: milli, Limit: 2, Evict: true, Policy: c.policy})
		push := func(flow int) (uplink.Displaced[int], error) {
			return q.Push(0, uplink.Command[int]{Flow: uplink.Flow(flow), Payload: flow, Worth: c.worths[flow]})
		}
		testkit.Must(push(1))
		testkit.Must(push(0))
		if displaced, err := push(2); err != nil || !displaced.Any || displaced.Payload != 0 {
			t.Errorf("%s: the best command gives %+v and %v", name, displaced, err)
		}
		if displaced, err := push(0); !errors.Is(err, uplink.ErrFull) || displaced.Any {
			t.Errorf("%s: the worst command gives %+v and %v", name, displaced, err)
		}
	}
}

func TestTheCallerIsToldWhenNeverDropCannotBeKept(t *testing.T) {
	q := uplink.New[int](uplink.Options{Gap: time.Second, Limit: 4, Flows: []uplink.FlowOptions{{NeverDrop: true}}})
	q.Enqueue(0, uplink.Command[int]{Flow: 1})
	for i := range 5 {
		if displaced, err := q.Push(0, uplink.Command[int]{}); displaced.Any != (i == 3) || errors.Is(err, uplink.ErrFull) != (i == 4) {
			t.Errorf("command %d gives %+v and %v", i, displaced, err)
		}
	}
	for i := range 4 {
		if d, _ := q.Send(time.Duration(i) * time.Second); d.Late != (i == 3) {
			t.Errorf("departure %d is %+v", i, d)
		}
	}
}

func TestExpiredCommandsDoNotPileUp(t *testing.T) {
	limits := []time.Duration{time.Hour, 200 * milli}
	for name, policy := range map[string]uplink.Policy{
		"strict":  uplink.Expiring(uplink.Strict([]int64{9, 1}), limits),
		"wrapped": uplink.LongestWait(uplink.Expiring(uplink.Strict([]int64{9, 1}), limits), time.Hour),
	} {
		q := uplink.New[int](uplink.Options{Gap: 100 * milli, Policy: policy})
		for now := time.Duration(0); now < 100*time.Second; now += 25 * milli {
			if q.Enqueue(now, uplink.Command[int]{Flow: 1}); now%(100*milli) == 0 {
				q.Enqueue(now, uplink.Command[int]{})
			}
			for ok := true; ok; {
				_, ok = q.Send(now)
			}
			if q.Len() > 13 {
				t.Fatalf("%s: %d wait after %v", name, q.Len(), now)
			}
		}
	}
}

func TestALoopOfFramesSendsAtTheFullRateOnlyIfItMayCatchUp(t *testing.T) {
	for _, gap := range []time.Duration{100 * milli, 20 * milli} {
		for _, fps := range []time.Duration{30, 60} {
			for _, catchUp := range []time.Duration{0, 100 * milli} {
				q := uplink.New[int](uplink.Options{Gap: gap, CatchUp: catchUp})
				sent, last, closest := 0, -time.Hour, time.Hour
				for now := time.Duration(0); now < 100*time.Second; now += time.Second / fps {
					q.Enqueue(now, uplink.Command[int]{})
					q.Enqueue(now, uplink.Command[int]{})
					for _, ok := q.SendPacket(now); ok; _, ok = q.SendPacket(now) {
						sent, last, closest = sent+1, now, min(closest, now-last)
					}
				}
				full := int(100 * time.Second / gap)
				if catchUp == 0 && closest < gap || catchUp > 0 && sent < full-2 || sent > full {
					t.Errorf("gap %v, %d frames a second, catching up %v: %d packets of %d, as close as %v", gap, fps, catchUp, sent, full, closest)
				}
			}
		}
	}
}

// drawClientOptions draws a link of three flows, with any of this package's policies.
func drawClientOptions(t *rapid.T) uplink.Options {
	curves := []uplink.Curve{{{Impact: 900}, {Delay: 300 * milli}}, {{Impact: 50}, {Delay: 100 * milli}}, {{Impact: 5}, {Delay: time.Second}}}
	forecast, limits := uplink.Forecast{Curves: curves, Latency: 20 * milli}, []time.Duration{-1, 50 * milli, time.Second}
	lines := []uplink.Line{{PerSecond: -3}, {PerSecond: -9}, {}}
	o := uplink.Options{
		Gap: 40 * milli, Overhead: 10, NeverDropWait: 200 * milli, Evict: rapid.Bool().Draw(t, "evict"),
		Bitrate: rapid.SampledFrom([]int64{0, 8000}).Draw(t, "bitrate"), Limit: rapid.SampledFrom([]int{0, 2, 6}).Draw(t, "limit"),
		PerPacket: rapid.IntRange(0, 4).Draw(t, "per packet"), Repeats: rapid.IntRange(0, 2).Draw(t, "repeats"),
		PacketBytes: rapid.SampledFrom([]int{0, 110, 200}).Draw(t, "bytes"),
		Policy: rapid.SampledFrom([]uplink.Policy{
			uplink.FIFO(), uplink.Strict([]int64{1, 3, 2}), uplink.Priority(lines), uplink.Accumulator([]int64{5, 1, 0}, milli), uplink.BestOrder(forecast),
			uplink.Steepest(forecast), uplink.Expiring(nil, limits), uplink.Expiring(uplink.Priority(lines), limits),
			uplink.LongestWait(uplink.Yielding(uplink.BestOrder(forecast), [][]uplink.Flow{{1}}), time.Second), uplink.Lookahead(uplink.LookaheadOptions{}),
			uplink.Lookahead(uplink.LookaheadOptions{Outlook: uplink.ByCurves(forecast, []uplink.Impact{0, 9, 9}), DiscountPercent: 10}),
		}).Draw(t, "policy"),
	}
	for i := range 3 {
		o.Flows = append(o.Flows, uplink.FlowOptions{
			LatestOnly: rapid.Bool().Draw(t, "latest"), NeverDrop: rapid.Bool().Draw(t, "never drop"), Worth: curves[i][0].Impact, Life: curves[i][1].Delay,
		})
	}
	return o
}

type input struct {
	After      time.Duration
	Flow, Size int
}

func checkPacket(t *rapid.T, o uplink.Options, inputs []input, packet []uplink.Departure[int]) {
	bytes := o.Overhead
	for _, d := range packet {
		if d.Dropped && o.Flows[inputs[d.Payload].Flow].NeverDrop {
			t.Fatalf("dropped %+v", d)
		}
		if !d.Dropped {
			bytes += inputs[d.Payload].Size
		}
	}
	if o.PacketBytes > 0 && bytes > o.PacketBytes {
		t.Fatalf("a packet has %d bytes", bytes)
	}
}

// playInputs returns all that leaves the queue, and checks what must hold of any link.
func playInputs(t *rapid.T, q *uplink.Queue[int], o uplink.Options, inputs []input) (left []uplink.Departure[int]) {
	ends := make([]int, len(inputs))
	var now time.Duration
	sendUntil := func(end time.Duration) {
		for at, waiting := q.Due(); waiting && at <= end; at, waiting = q.Due() {
			packet, _ := q.SendPacket(at)
			checkPacket(t, o, inputs, packet)
			for _, d := range packet {
				if d.Repeat == 0 {
					ends[d.Payload]++
				}
			}
			left = append(left, packet...)
		}
	}
	for i, in := range inputs {
		now += in.After
		sendUntil(now - 1)
		switch displaced, err := q.Push(now, uplink.Command[int]{Flow: uplink.Flow(in.Flow), Payload: i, Size: in.Size}); {
		case err != nil:
			ends[i]++
		case displaced.Any:
			ends[displaced.Payload]++
			if flow := inputs[displaced.Payload].Flow; o.Flows[flow].NeverDrop && (flow != in.Flow || !o.Flows[flow].LatestOnly) {
				t.Fatalf("evicted %+v", displaced)
			}
		}
		if o.Limit > 0 && q.Len() > o.Limit {
			t.Fatalf("%d wait", q.Len())
		}
	}
	if sendUntil(time.Hour); slices.ContainsFunc(ends, func(n int) bool { return n != 1 }) {
		t.Fatalf("the commands ended so many times each: %v", ends)
	}
	return left
}

func TestAnyLinkKeepsItsPromisesAndPlaysAlikeFromItsFileAndItsLog(t *testing.T) {
	testkit.CheckProperty(t, 2000, func(t *rapid.T) {
		o := drawClientOptions(t)
		inputs := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) input {
			return input{rapid.SampledFrom([]time.Duration{0, 5 * milli, 30 * milli}).Draw(t, "after"), rapid.IntRange(0, 2).Draw(t, "flow"), 25 * rapid.IntRange(0, 4).Draw(t, "size")}
		}), 10, 60).Draw(t, "inputs")
		q := uplink.New[int](o)
		q.KeepLog()
		want := playInputs(t, q, o, inputs)

		var file bytes.Buffer
		testkit.Succeed(uplink.Save(&file, o))
		scheduled := o
		scheduled.Policy = uplink.Scheduled(q.Log())
		for name, other := range map[string]uplink.Options{"file": testkit.Must(uplink.Load(&file)), "log": scheduled} {
			if got := playInputs(t, uplink.New[int](other), o, inputs); !reflect.DeepEqual(got, want) {
				t.Fatalf("from its %s:\n%v\nwant\n%v", name, got, want)
			}
		}
	})
}

func TestANeverDropFlowIsNotStarved(t *testing.T) {
	forecast := uplink.Forecast{Curves: []uplink.Curve{{{Impact: 900}, {Delay: time.Second}}, {{Impact: 1}, {Delay: 10 * time.Second}}}}
	for _, policy := range []uplink.Policy{uplink.BestOrder(forecast), uplink.Strict([]int64{9, 1}), nil} {
		q := uplink.New[int](uplink.Options{Gap: 100 * milli, Policy: policy, Flows: []uplink.FlowOptions{1: {NeverDrop: true}}})
		chats := 0
		for now := time.Duration(0); now < 24*time.Second; now += 25 * milli {
			if q.Enqueue(now, uplink.Command[int]{}); now%(2*time.Second) == 0 && now <= 20*time.Second {
				q.Enqueue(now, uplink.Command[int]{Flow: 1, Payload: 1})
			}
			for d, ok := q.Send(now); ok; d, ok = q.Send(now) {
				if d.Payload == 1 && !d.Dropped && d.Wait <= 1100*milli {
					chats++
				}
			}
		}
		if chats != 11 {
			t.Errorf("%T sends %d of 11 in time", policy, chats)
		}
	}
}

// version1 is a stored format, which must always open.
const version1 = `{"format_version": 1, "kind": "saucerhunt uplink", "gap_ns": 100000000, "per_packet": 1,
	"flows": [{"name": "move", "latest_only": true}, {"name": "shoot"}],
	"policy": {"kind": "expiring", "limits_ns": [150000000, 900000000], "follows": {"kind": "strict", "values": [1, 2]}}}`

func TestAFileOfVersion1Loads(t *testing.T) {
	options := testkit.Must(uplink.Load(strings.NewReader("\uFEFF" + version1)))
	q := uplink.New[int](options)
	for i, name := range []string{"move", "move", "shoot", "shoot"} {
		flow, _ := options.Flow(name)
		q.Enqueue(0, uplink.Command[int]{Flow: flow, Payload: i})
	}
	if sent, dropped := sendAll(q, 0); !slices.Equal(sent, []int{2, 3}) || !slices.Equal(dropped, []int{1}) {
		t.Errorf("sent %v and dropped %v", sent, dropped)
	}
}

func TestABadFileSaysWhy(t *testing.T) {
	for _, c := range [][3]string{
		{`"format_version": 1`, `"format_version": 2`, "format version 2"},
		{`saucerhunt uplink`, `saucerhunt replay`, "not an uplink's file"},
		{`"strict"`, `"clever"`, `no kind of policy named "clever"`},
		{`{"kind": "strict", "values": [1, 2]}`, `null`, "a policy is missing"},
		{`"gap_ns"`, `"gap_ms"`, `unknown field "gap_ms"`},
		{`100000000`, `-5`, "is negative"},
		{`"per_packet"`, `"overhead": 28, "packet_bytes": 20, "per_packet"`, "leaves no room"},
		{`[1, 2]`, `[1, 2, 3]`, "has a list of 3 for 2 flows"},
		{`"values"`, `"curves": [[{"delay_ns": 5}, {"delay_ns": 1}]], "values"`, "a curve is out of order"},
		{`}}}`, ``, "not UTF-8 JSON"},
	} {
		if _, err := uplink.Load(strings.NewReader(strings.Replace(version1, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s, got %v", c[1], err)
		}
	}
}

func TestAQueuesMemoChangesNoChoice(t *testing.T) {
	curves := []uplink.Curve{{{Impact: 900}, {Delay: 300 * milli}}, {{Impact: 500}, {Delay: 90 * milli, Impact: 450}, {Delay: 200 * milli}}, {{Impact: 700}, {Delay: time.Second}}}
	policies := []uplink.Policy{uplink.BestOrder(uplink.Forecast{Curves: curves}), uplink.BestOrder(uplink.Forecast{Curves: curves, Latency: 60 * milli})}
	q := uplink.New[int](uplink.Options{}) // which keeps its memo from one link to the next
	testkit.CheckProperty(t, 500, func(t *rapid.T) {
		o := uplink.Options{Gap: 30 * milli, PerPacket: rapid.IntRange(1, 3).Draw(t, "per packet"), Policy: rapid.SampledFrom(policies).Draw(t, "policy"), Flows: make([]uplink.FlowOptions, 3)}
		inputs := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) input {
			return input{After: rapid.SampledFrom([]time.Duration{0, 0, 30 * milli}).Draw(t, "after"), Flow: rapid.IntRange(0, 2).Draw(t, "flow")}
		}), 4, 20).Draw(t, "inputs")
		q.Configure(o)
		got := playInputs(t, q, o, inputs)
		o.Policy = withoutMemo{o.Policy}
		if want := playInputs(t, uplink.New[int](o), o, inputs); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// withoutMemo passes on only what an outside caller could.
type withoutMemo struct{ policy uplink.Policy }

func (p withoutMemo) Choose(b uplink.Backlog) uplink.Choice {
	return p.policy.Choose(uplink.Backlog{Now: b.Now, Waiting: b.Waiting, Room: b.Room, PerPacket: b.PerPacket})
}
