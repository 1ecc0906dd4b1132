package host_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/internal/referee"
	"saucerhunt/uplink/link"
)

// An outage stops the real path for a part of the game, in one direction or both.
type outage struct {
	from, length time.Duration
	up, down     bool
	// queues means that packets wait, as over TCP, and are not lost.
	queues bool
}

// play returns the log of a game of 20 seconds that meets the outage, on a path of 40 ms.
func (o outage) play(t *testing.T, overrides ...string) referee.Log {
	t.Helper()
	n, p := alone(t, rangeMenu(t, append(overrides, "netplay.timeout_s=10")...))
	start := link.Never / 2
	p.path = func(m protocol.Message, toServer bool) []time.Duration {
		if ping, isPing := m.(*protocol.Ping); isPing && ping.Start > 0 {
			start = ping.Start + 60*ms // the Join arrives after three trips
		}
		switch left := start + o.from + o.length - p.time(); {
		case left <= 0 || left > o.length || toServer && !o.up || !toServer && !o.down:
			return []time.Duration{20 * ms}
		case o.queues:
			return []time.Duration{left + 20*ms}
		default:
			return nil
		}
	}
	return n.finish()
}

func eachOutage(from, length time.Duration) (all []outage) {
	for _, queues := range []bool{false, true} {
		all = append(all, outage{from, length, true, false, queues}, outage{from, length, false, true, queues}, outage{from, length, true, true, queues})
	}
	return all
}

func stalled(log referee.Log) bool { return strings.HasPrefix(string(log.Ending), "stalled: ") }

func TestAGameThatStallsAnywhereIsNotFinished(t *testing.T) {
	for _, compensation := range []string{"netplay.compensation=none", "netplay.compensation=timewarp"} {
		for _, span := range [][2]time.Duration{{0, 1300 * ms}, {7130 * ms, 1300 * ms}, {15 * time.Second, time.Hour}, {19_900 * ms, time.Hour}} {
			for _, o := range eachOutage(span[0], span[1]) {
				if log := o.play(t, compensation); !stalled(log) || log.Ticks() != log.Game.Ticks {
					t.Errorf("%s, %+v: %q after %d ticks", compensation, o, log.Ending, log.Ticks())
				}
			}
		}
	}
	if got, want := (outage{5 * time.Second, 3 * time.Second, true, true, true}).play(t).Ending,
		"stalled: the client did not answer for at least 2.9 s, from 5.1 s into the game"; string(got) != want {
		t.Errorf("got %q", got)
	}
}

func TestAShortStallOrOneOutsideTheGameIsLetPass(t *testing.T) {
	for _, span := range [][2]time.Duration{{7 * time.Second, 850 * ms}, {19_800 * ms, 850 * ms}, {-2 * time.Second, 2500 * ms}, {20_100 * ms, 3 * time.Second}} {
		for _, o := range eachOutage(span[0], span[1]) {
			if log := o.play(t); log.Ending != referee.Finished || log.EvidentStall(false).Length > referee.MaxStall {
				t.Errorf("%+v: %q, and its latencies show %+v", o, log.Ending, log.EvidentStall(false))
			}
		}
	}
}

func TestALogsLatenciesShowALongStall(t *testing.T) {
	for _, span := range [][2]time.Duration{{6 * time.Second, 2500 * ms}, {15 * time.Second, time.Hour}} {
		for _, o := range eachOutage(span[0], span[1]) {
			got := o.play(t).EvidentStall(false)
			if got.Length <= referee.MaxStall || got.Length > min(o.length, 5*time.Second) || (got.From-o.from).Abs() > 1300*ms {
				t.Errorf("%+v shows as %+v", o, got)
			}
		}
	}
	if got := (outage{6 * time.Second, 3 * time.Second, true, true, true}).play(t, "network.loss=0.1").EvidentStall(true); got.Length <= referee.MaxStall {
		t.Errorf("a late answer on a lossy link shows as %+v", got)
	}
}

func TestWhatTheServerAddsIsNoStall(t *testing.T) {
	for _, link := range [][]string{
		{"network.latency_ms=4000"}, {"network.latency_ms=2000", "network.jitter_ms=1000"}, {"network.loss=0.4"}, {"network.loss=0.01"},
		{"network.burst_loss=0.3", "network.burst_ms=1500"}, {"network.burst_loss=0.05"}, {"network.link=satellite"},
	} {
		menu := rangeMenu(t, append(link, "netplay.timeout_s=20", "netplay.clock_tolerance_ms=60000")...)
		n := newNet(t, host.Options{Menu: menu})
		for range 20 {
			n.join(menu.Default(0)).act = func(*netplay.Client, time.Duration) {}
		}
		n.run(time.Minute)
		n.finish()
		for _, log := range n.logs {
			if stalled(log) || log.EvidentStall(false).Length > referee.MaxStall {
				t.Errorf("%v: %q, and its latencies show %+v", link, log.Ending, log.EvidentStall(false))
			}
		}
	}
}

func TestASlowOrLossyRealPathIsNoStall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for name, path := range map[string]func(protocol.Message, bool) []time.Duration{
		"slow":  steady(750 * ms),
		"lossy": func(protocol.Message, bool) []time.Duration { return []time.Duration{20 * ms}[:min(1, random.IntN(5))] },
	} {
		menu := rangeMenu(t, "network.latency_ms=2000")
		n := newNet(t, host.Options{Menu: menu})
		for range 20 {
			p := n.join(menu.Default(0))
			p.path, p.act = path, func(*netplay.Client, time.Duration) {}
		}
		n.finish()
		for _, log := range n.logs {
			if log.Ending != referee.Finished {
				t.Errorf("%s: %q", name, log.Ending)
			}
		}
	}
}

func TestAServerThatIsFrozenHasStalled(t *testing.T) {
	n, _ := alone(t, rangeMenu(t))
	n.run(8 * time.Second)
	n.now += 2 * time.Second
	if log := n.finish(); !stalled(log) {
		t.Errorf("got %q", log.Ending)
	}
}

func TestProbesChangeNothingInAGame(t *testing.T) {
	menu := rangeMenu(t, "network.jitter_ms=50", "network.loss=0.2", "netplay.compensation=both", "player.model=human")
	played := func(perfect bool) string {
		n := newNet(t, host.Options{Menu: menu, PerfectPaths: perfect})
		n.join(menu.Default(0))
		log := n.finish()
		return fmt.Sprint(log.Ending, log.Shots())
	}
	if with, without := played(false), played(true); with != without {
		t.Errorf("with them: %s\nwithout: %s", with, without)
	}
}

func TestShortStallsAddUpAndTheClientIsTold(t *testing.T) {
	const hold, every = 850 * ms, 2500 * ms
	for stalls, want := range map[int]bool{1: false, 3: true, 7: true} {
		n, p := alone(t, rangeMenu(t))
		p.path = func(protocol.Message, bool) []time.Duration {
			if since := p.time() - 6*time.Second; since >= 0 && int(since/every) < stalls && since%every < hold {
				return []time.Duration{hold - since%every}
			}
			return []time.Duration{ms}
		}
		log := n.finish()
		if told := p.status().Err != nil; stalled(log) != want || told != want || log.Verify() != nil {
			t.Errorf("%d stalls: %q, and the client is told: %v", stalls, log.Ending, told)
		}
	}
}

func TestAClientHearsOfAStallThatLastsPastTheEnd(t *testing.T) {
	n, p := alone(t, rangeMenu(t, "netplay.timeout_s=10"))
	p.path = func(protocol.Message, bool) []time.Duration {
		if p.time() > 21*time.Second && p.time() < 27*time.Second {
			return nil
		}
		return []time.Duration{ms}
	}
	if log := n.finish(); !stalled(log) || !strings.Contains(fmt.Sprint(p.status().Err), "stalled") {
		t.Errorf("the log says %q, and the client %v", log.Ending, p.status().Err)
	}
}
