package host_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/sim"
)

// mahimahi returns the override for a trace that carries 1,504 bytes at each interval.
func mahimahi(t *testing.T, interval time.Duration) string {
	var text strings.Builder
	for i := int64(1); i <= 100; i++ {
		fmt.Fprintln(&text, i*interval.Milliseconds())
	}
	path := filepath.Join(t.TempDir(), "link.up")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return "network.trace=" + path
}

// The client sends a small part of 120 kbit/s, so a packet waits only for the next opportunity: 50 ms on average.
func TestTheRoundTripOnA120kbitTrace(t *testing.T) {
	link := []string{mahimahi(t, 100*ms), "network.latency_ms=200", "netplay.compensation=timewarp", "game.duration_s=120"}
	for _, menu := range []netplay.Menu{rangeMenu(t, link...), oneGun(t, link...)} {
		for number := range 10 {
			log, err := sim.Play(menu, menu.Default(0), game.ID{Seed: 1, Number: number})
			if err == nil {
				err = log.Verify()
			}
			// Time warp makes up for the wait too, so the ideal player never misses.
			if score := log.Score(); err != nil || (log.RoundTrip()-250*ms).Abs() > 20*ms || score.Shots < 30 || score.Hits != score.Shots {
				t.Errorf("%s, game %d: a round trip of %v, %+v and %v", log.Game.Name(), number, log.RoundTrip(), score, err)
			}
			for _, latency := range log.Latencies {
				if latency.RoundTripUS < 200_000 || latency.RoundTripUS > 300_000 || latency.PathUS != 0 {
					t.Fatalf("%s, game %d: %+v", log.Game.Name(), number, latency)
				}
			}
		}
	}
}

func TestATraceChargesEachPacketItsBytes(t *testing.T) {
	for _, header := range []int{28, 200} {
		n, p := alone(t, rangeMenu(t, mahimahi(t, 500*ms), "network.latency_ms=0", fmt.Sprint("network.header_bytes=", header)))
		p.act = func(*netplay.Client, time.Duration) {}
		n.run(8 * time.Second)
		// Each Sync is answered as it gets through. An answer with this time is of no use to the client.
		sync := &protocol.Sync{Sent: time.Hour}
		answered := map[time.Duration]int{}
		p.path = func(m protocol.Message, _ bool) []time.Duration {
			if reply, ok := m.(*protocol.SyncReply); ok && reply.Sent == sync.Sent {
				answered[n.now]++
			}
			if _, isPong := m.(*protocol.Pong); isPong {
				return nil
			}
			return []time.Duration{0}
		}
		bytes := header + len(new(protocol.Codec).Encode(p.key, sync))
		count := 5 * 1504 / bytes
		for range count {
			p.post(p.key, sync)
		}
		n.run(4 * time.Second)
		total := 0
		for _, each := range answered {
			total += each
		}
		// The client's own Sync may take a share.
		if total != count || len(answered) < 5 || len(answered) > 6 {
			t.Errorf("%d packets of %d bytes fill five opportunities, and got through as %v", count, bytes, answered)
		}
	}
}

func TestALinkWithTooLittleCapacity(t *testing.T) {
	// 6 kbit/s is less than a player needs while its shots are being repeated.
	n, _ := alone(t, rangeMenu(t, mahimahi(t, 2*time.Second), "game.duration_s=40"))
	log := n.finish()
	for _, latency := range log.Latencies {
		// The queue is full for four seconds, and its last packet may span the two opportunities after that.
		if latency.RoundTripUS > (protocol.MaxLatency + 4*time.Second + 200*ms).Microseconds() {
			t.Errorf("got %+v", latency)
		}
	}
	if log.RoundTrip() < 2*time.Second || log.Score().Shots == 0 {
		t.Errorf("a round trip of %v, %+v and %q", log.RoundTrip(), log.Score(), log.Ending)
	}

	// At 0.4 kbit/s the game cannot start, and both sides say why.
	n, p := alone(t, rangeMenu(t, mahimahi(t, 30*time.Second)))
	n.run(2 * time.Minute)
	if err := p.status().Err; err == nil || n.host.Games() > 0 || len(n.warnings) != 1 || !strings.Contains(n.warnings[0], err.Error()) {
		t.Errorf("the client says %v, and the server %q", err, n.warnings)
	}
}
