package link_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/trace"
)

const ms = time.Millisecond

func start(config link.Config, flows ...link.FlowConfig) *link.Link {
	spec, l := link.NewSpec(config, 1, flows), link.New(nil)
	l.Configure(&spec, nil)
	l.Restart(0)
	return l
}

// arrivals steps the link at the times that it asks for, and returns when each command arrives.
func arrivals(l *link.Link, until time.Duration) (times []time.Duration) {
	for now := l.Due(); now < until; now = l.Due() {
		packet := l.Step(now)
		for range packet.Commands {
			times = append(times, packet.Arrives)
		}
	}
	return times
}

func TestCommandsLeaveAGapApartAndArriveALatencyLater(t *testing.T) {
	l := start(link.Config{LatencyMS: 50, GapMS: 100, CommandsPerPacket: 2, QueueLimit: 3})
	for command := range 4 {
		if dropped, _, full := l.Offer(10*ms, uplink.Command[int]{Payload: command}); full != (command == 3) || full && dropped != 3 {
			t.Errorf("the offer of command %d gave %v, %v", command, dropped, full)
		}
	}
	if got, want := arrivals(l, time.Second), []time.Duration{60 * ms, 60 * ms, 160 * ms}; !slices.Equal(got, want) || l.Due() != link.Never {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFlowFollowsItsSeedFromWhenItStarts(t *testing.T) {
	voice := link.FlowConfig{IntervalMS: 100, Random: true, Impact: 1, WorthlessAfterMS: 500}
	record := func(from time.Duration, seed uint64) link.FlowRecord {
		l := start(link.Config{GapMS: 80}, voice)
		if l.Due() != link.Never {
			t.Fatal("it has started by itself")
		}
		l.StartFlows(from, seed)
		arrivals(l, from+time.Minute)
		return l.Flows()[0]
	}
	if one, later, other := record(0, 1), record(time.Hour, 1), record(0, 2); !reflect.DeepEqual(one, later) || reflect.DeepEqual(one, other) || one.Made < 500 || one.Made > 700 {
		t.Errorf("one seed gives %+v and later %+v, and another %+v", one, later, other)
	}
}

func TestAFlowThatResumesMakesNoBacklog(t *testing.T) {
	l := start(link.Config{}, link.FlowConfig{IntervalMS: 100, WorthlessAfterMS: 1})
	l.StartFlows(0, 1)
	l.ResumeFlows(time.Minute, time.Second)
	if arrivals(l, time.Minute+time.Second); l.Flows()[0].Made != 10 {
		t.Errorf("got %+v, want the ten messages of one second", l.Flows()[0])
	}
}

func TestTheCutIsNamedWhenItMatters(t *testing.T) {
	recording, err := (&trace.Trace{Kind: trace.CSV, Step: time.Second, RTTs: []time.Duration{0, 0, time.Second, time.Second, time.Second}}).Recording()
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join((link.Config{JitterMS: 40, Trace: "t", Recording: recording}).Warnings(), ""); !strings.Contains(got, "20%") {
		t.Errorf("a trace whose quickest probes are cut gave %q", got)
	}
	if got := (link.Config{LatencyMS: 66, JitterMS: 20}).Warnings(); got != nil {
		t.Errorf("a cut of 0.05%% gave %q", got)
	}
	if got := strings.Join((link.Config{LatencyMS: 20, JitterMS: 20}).Warnings(), ""); !strings.Contains(got, "16%") || !strings.Contains(got, "by 1.7 ms") {
		t.Errorf("a cut at one standard deviation gave %q", got)
	}
}

func TestALinkWithNoKeysStillLosesPackets(t *testing.T) {
	l := start(link.Config{Loss: 0.5, CommandsPerPacket: 1})
	lost := 0
	for command := range 1000 {
		now := time.Duration(command) * ms
		l.Offer(now, uplink.Command[int]{Payload: command})
		if l.Step(now).Lost {
			lost++
		}
	}
	if lost < 440 || lost > 560 {
		t.Errorf("lost %d of 1000 packets at a loss of 0.5", lost)
	}
}

func TestChecksRefuseValuesOutOfRange(t *testing.T) {
	if err := link.DefaultConfig().CheckFlows([]link.FlowConfig{{Name: "voice", WorthlessAfterMS: 100}}, 1); err == nil || !strings.Contains(err.Error(), "flow.voice.interval_ms") {
		t.Errorf("a flow with no interval gave %v", err)
	}
	config := link.DefaultConfig()
	config.Loss = 2
	if err := config.Check(); err == nil || !strings.Contains(err.Error(), "network.loss") {
		t.Errorf("a loss of 2 gave %v", err)
	}
}
