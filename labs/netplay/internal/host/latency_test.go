package host_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
)

func TestOnlyWhatIsMissingIsAdded(t *testing.T) {
	for _, c := range []struct {
		path, want time.Duration
		warns      bool
	}{{0, 200 * ms, false}, {120 * ms, 200 * ms, false}, {200 * ms, 200 * ms, false}, {260 * ms, 260 * ms, true}} {
		n, p := alone(t, rangeMenu(t))
		p.path = steady(c.path / 2)
		log := n.finish()
		inPlay := 0
		for _, latency := range log.Latencies {
			if latency.AtUS >= 0 {
				if inPlay++; latency.RoundTripUS != c.want.Microseconds() || latency.PathUS != c.path.Microseconds() {
					t.Errorf("on a path of %v: %+v", c.path, latency)
				}
			}
		}
		warned := len(n.warnings) == 1 && strings.Contains(n.warnings[0], "260 ms, which is already more than the 200 ms")
		if status := p.status(); inPlay < 19 || inPlay > 22 || warned != c.warns || p.Game().PathTooSlow(status.Path) != c.warns || status.RoundTrip != c.want {
			t.Errorf("on a path of %v: %d measurements in 20 seconds, the warnings %q and %+v", c.path, inPlay, n.warnings, status)
		}
	}
}

func TestTheHoldFollowsAPathThatChanges(t *testing.T) {
	n, p := alone(t, rangeMenu(t))
	n.run(5 * time.Second)
	p.path = steady(75 * ms)
	log := n.finish()
	if last := log.Latencies[len(log.Latencies)-1]; last.RoundTripUS != 200_000 || last.PathUS != 150_000 {
		t.Errorf("got %+v", last)
	}
}

func TestJitterAndLossAreAsConfigured(t *testing.T) {
	n, p := alone(t, rangeMenu(t, "network.latency_ms=300", "network.jitter_ms=30", "network.loss=0.2", "game.duration_s=600"))
	p.act = func(*netplay.Client, time.Duration) {}
	n.run(10 * time.Minute)
	ticks := map[int]bool{}
	for _, m := range p.heard {
		if update, ok := m.(*protocol.Update); ok {
			ticks[update.Tick] = true
		}
	}
	var trips []float64
	for _, latency := range n.finish().Latencies {
		trips = append(trips, float64(latency.RoundTripUS)/1000)
	}
	if mean, deviation := stat.MeanStdDev(trips, nil); math.Abs(mean-300) > 5 || math.Abs(deviation-30) > 4 || math.Abs(float64(len(ticks))/12000-0.8) > 0.02 {
		t.Errorf("%d of 12,000 updates came, and round trips took %.1f ± %.1f ms", len(ticks), mean, deviation)
	}
}

func TestAClientCannotClaimMoreRewindThanItsLatency(t *testing.T) {
	for stale, wantHits := range map[time.Duration]bool{0: true, time.Second: false} {
		n, p := alone(t, rangeMenu(t, "network.latency_ms=100", "netplay.compensation=timewarp", "netplay.max_rewind_ms=5000"))
		var picture netplay.RangePicture
		p.act = func(c *netplay.Client, now time.Duration) {
			if !picture.Present {
				picture = c.Range().Look(now)
			}
			if picture.Present && now >= picture.Now+stale {
				c.Range().Shoot(now, picture, picture.Target.At)
				picture.Present = false
			}
		}
		if score := n.finish().Score(); score.Shots < 10 || (score.Hits > 0) != wantHits {
			t.Errorf("shots at a picture %v old: %+v", stale, score)
		}
	}
}

func TestAClaimOfPredictionCountsOnlyUnderBoth(t *testing.T) {
	scores := map[int]string{}
	for _, ahead := range []int{0, 4} {
		n, p := alone(t, rangeMenu(t, "netplay.compensation=timewarp"))
		p.path = func(m protocol.Message, _ bool) []time.Duration {
			if input, ok := m.(*protocol.Input); ok && len(input.Commands) > 0 {
				input.Commands[0].Earlier, input.Commands[0].Ahead = 1, ahead
			}
			return []time.Duration{0}
		}
		scores[ahead] = fmt.Sprint(n.finish().Score())
	}
	if scores[0] != scores[4] {
		t.Errorf("got %v", scores)
	}
}

func TestClockSync(t *testing.T) {
	for filter, want := range map[string]time.Duration{"true": 0, "false": -500 * ms} {
		n, p := alone(t, rangeMenu(t, "netplay.clock_filter="+filter))
		n.run(4 * time.Second)
		before, syncs := p.status().ClockOffset, 0
		p.path = func(m protocol.Message, _ bool) []time.Duration {
			if _, isReply := m.(*protocol.SyncReply); isReply {
				if syncs++; syncs == 1 {
					return []time.Duration{time.Second}
				}
			}
			return []time.Duration{0}
		}
		n.run(4 * time.Second)
		if moved := p.status().ClockOffset - before; before != 0 || moved != want {
			t.Errorf("with the filter %s, a spike moved the clock from %v by %v, want %v", filter, before, moved, want)
		}
		// One bad sync is forgiven.
		if log := n.finish(); log.Ending != "finished" || syncs != 4 {
			t.Errorf("with the filter %s: %q, after %d syncs in 19 seconds", filter, log.Ending, syncs)
		}
	}
}

func TestAClientWhoseClockStaysWrongIsRemoved(t *testing.T) {
	n, p := alone(t, rangeMenu(t, "netplay.clock_filter=false"))
	n.run(4 * time.Second)
	p.path = func(m protocol.Message, _ bool) []time.Duration {
		if _, isReply := m.(*protocol.SyncReply); isReply {
			return []time.Duration{time.Second}
		}
		return []time.Duration{0}
	}
	const reason = "your clock has been out of step with the server's for 8 seconds, lately by at least 400 ms"
	if log, err := n.finish(), p.status().Err; log.Ending != "removed: "+reason || err == nil || err.Error() != reason {
		t.Errorf("the log says %q, and the client %v", log.Ending, err)
	}
}

func TestTheOverlayShowsTheTruePositionOnlyIfAllowed(t *testing.T) {
	for _, allowed := range []bool{true, false} {
		n, p := alone(t, rangeMenu(t, "network.latency_ms=400", fmt.Sprint("netplay.overlay=", allowed)))
		p.act = func(*netplay.Client, time.Duration) {}
		p.Peek(true)
		n.run(5 * time.Second)
		p.post(p.key, &protocol.Peek{})
		n.run(100 * ms)
		now := p.Range().Look(p.time())
		n.run(200 * ms)
		if later := p.Range().Look(p.time()); (now.Truth != nil) != allowed || allowed && (*now.Truth != later.Target.At || *now.Truth == now.Target.At) {
			t.Errorf("the truth was %v, beside %v, and 200 ms later the target was at %v", now.Truth, now.Target.At, later.Target.At)
		}
		if n.finish().Peeked != allowed {
			t.Errorf("the log does not say %v", allowed)
		}
	}
}

func TestAClientThatStopsAnsweringPingsIsRemoved(t *testing.T) {
	n, p := alone(t, rangeMenu(t))
	n.run(4 * time.Second)
	p.path = func(m protocol.Message, _ bool) []time.Duration {
		if _, isPong := m.(*protocol.Pong); isPong {
			return nil
		}
		return []time.Duration{0}
	}
	if log := n.finish(); !strings.HasPrefix(string(log.Ending), "removed: no answer to a ping") {
		t.Errorf("got %q", log.Ending)
	}
}
