package server

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
)

// BenchmarkLoad keeps 1,500 games going over UDP, and 900 over WebSocket, for a minute, with their logs. The clients are in another
// process. Each has a socket of its own, looks 10 times a second and shoots.
func BenchmarkLoad(b *testing.B) {
	config, err := configs.Load(hunt.DefaultConfig(), "arcade", "game.duration_s=20", "network.latency_ms=200", "netplay.compensation=timewarp")
	if err != nil {
		b.Fatal(err)
	}
	knowledge, err := hunt.Learn(b.Context(), config, 0, nil)
	if err != nil {
		b.Fatal(err)
	}
	hunt, err := netplay.NewHunt(config, knowledge)
	if err != nil {
		b.Fatal(err)
	}
	for _, g := range []netplay.Game{rangeMenu(b, "netplay.compensation=timewarp").Games[0], hunt} {
		for _, transport := range []string{"UDP", "WebSocket"} {
			b.Run(fmt.Sprint(g.Name(), "/", transport), func(b *testing.B) {
				for b.Loop() {
					load(b, netplay.NewMenu(g), transport)
				}
			})
		}
	}
}

const (
	// Clients join over one game's length, and are measured after that.
	rampUp, measured = 25 * time.Second, time.Minute
	// loadServerVariable makes this test program the clients of a server. It holds the transport and the address.
	loadServerVariable = "SAUCERHUNT_LOAD_SERVER"
)

func load(b *testing.B, menu netplay.Menu, transport string) {
	var ticks, late atomic.Int64
	var latest atomic.Int64 // written only under the server's mutex
	s := New(Options{Menu: menu, Logs: b.TempDir(), Ticked: func(by time.Duration) {
		if ticks.Add(1); by >= 10*ms {
			late.Add(1)
		}
		latest.Store(max(latest.Load(), int64(by)))
	}})
	defer s.Close()
	address := testkit.Must(s.Listen("127.0.0.1:0", Web{Site: http.NotFoundHandler()}))

	// Real clients have machines of their own, so these give way to the server.
	clients := exec.CommandContext(b.Context(), "nice", "-n", "19", os.Args[0])
	clients.Env, clients.Stderr = append(os.Environ(), loadServerVariable+"="+transport+" "+address.String()), os.Stderr
	testkit.Succeed(clients.Start())
	time.Sleep(rampUp)
	ticks.Store(0)
	late.Store(0)
	latest.Store(0)
	time.Sleep(measured)
	b.ReportMetric(100-100*float64(late.Load())/float64(ticks.Load()), "%-under-10ms")
	b.ReportMetric(time.Duration(latest.Load()).Seconds()*1000, "ms-latest")
	b.ReportMetric(float64(ticks.Load())*menu.Games[0].Tick.Seconds()/measured.Seconds(), "games-ticking")
	b.ReportMetric(liveMB(), "MB")
	b.ReportMetric(0, "ns/op")
	if err := clients.Wait(); err != nil {
		b.Error(err)
	}
}

// runLoadClients plays until a little after the measuring has ended, and prints the clients' traffic and failures.
func runLoadClients(server string) {
	ctx, stop := context.WithTimeout(context.Background(), rampUp+measured+2*time.Second)
	defer stop()
	transport, address, _ := strings.Cut(server, " ")
	dial := (&fixture{address: address}).dialers()[transport]
	menu := testkit.Must(netplay.FetchMenu(ctx, dial))
	// A sixth of the clients are in a countdown or between games at any time. On two cores, WebSocket's clients leave no room for more.
	loadClients := map[string]int{"UDP": 1800, "WebSocket": 1100}[transport]
	var group sync.WaitGroup
	var down, up, played, failed atomic.Int64
	for i := range loadClients {
		group.Go(func() {
			for time.Sleep(rampUp * time.Duration(i) / time.Duration(loadClients)); ctx.Err() == nil; {
				began := time.Now()
				if v, err := sim.VisitAt(ctx, 100*ms, dial, menu, menu.Default(0), game.ID{Number: i}); err == nil {
					down.Add(int64(v.Traffic.Down))
					up.Add(int64(v.Traffic.Up))
					played.Add(int64(time.Since(began)))
				} else if ctx.Err() == nil {
					failed.Add(1)
				}
			}
		})
	}
	group.Wait()
	seconds := time.Duration(played.Load()).Seconds()
	fmt.Fprintf(os.Stderr, "A client took %.0f bytes a second down and %.0f up. %d games failed.\n", float64(down.Load())/seconds, float64(up.Load())/seconds, failed.Load())
}

func liveMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc+stats.StackInuse) / (1 << 20)
}
