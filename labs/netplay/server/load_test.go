package server

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
)

// BenchmarkLoad keeps over 300 games going for a minute. Each client is in this
// process, has a socket of its own, looks 60 times a second and shoots.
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

func load(b *testing.B, menu netplay.Menu, transport string) {
	const (
		// A sixth of the clients are in a countdown at any time, so this keeps 300 games ticking.
		clients = 360
		// Clients join over one game's length, and are measured after that.
		rampUp, measured = 25 * time.Second, time.Minute
	)
	var ticks, late, games atomic.Int64
	var latest atomic.Int64 // written only under the server's mutex
	s := New(Options{
		Menu: menu, NextGame: func() game.ID { return game.ID{Seed: 1, Number: int(games.Add(1))} },
		Ended: func(log Log) {
			if _, err := log.Encode(); err != nil {
				b.Error(err)
			}
		},
		Ticked: func(by time.Duration) {
			if ticks.Add(1); by >= 10*ms {
				late.Add(1)
			}
			latest.Store(max(latest.Load(), int64(by)))
		},
	})
	defer s.Close()
	address, err := s.Listen("127.0.0.1:0", Web{Site: http.NotFoundHandler()})
	if err != nil {
		b.Fatal(err)
	}
	dial := (&fixture{address: address.String()}).dialers()[transport]

	ctx, stop := context.WithCancel(b.Context())
	var group sync.WaitGroup
	var down, up, played atomic.Int64
	for i := range clients {
		group.Go(func() {
			for time.Sleep(rampUp * time.Duration(i) / clients); ctx.Err() == nil; {
				began := time.Now()
				if v, err := sim.Visit(ctx, dial, menu, menu.Default(0), game.ID{Number: i}); err == nil {
					down.Add(int64(v.Traffic.Down))
					up.Add(int64(v.Traffic.Up))
					played.Add(int64(time.Since(began)))
				} else if ctx.Err() == nil {
					b.Error(err)
				}
			}
		})
	}
	time.Sleep(rampUp)
	before, fewest := liveMB(), clients
	ticks.Store(0)
	late.Store(0)
	latest.Store(0)
	for range measured / time.Second {
		time.Sleep(time.Second)
		fewest = min(fewest, s.games())
	}
	b.ReportMetric(100-100*float64(late.Load())/float64(ticks.Load()), "%-under-10ms")
	b.ReportMetric(time.Duration(latest.Load()).Seconds()*1000, "ms-latest")
	b.ReportMetric(float64(ticks.Load())*menu.Games[0].Tick.Seconds()/measured.Seconds(), "games-ticking")
	b.ReportMetric(float64(fewest), "fewest-seated")
	b.ReportMetric(before, "MB-before")
	b.ReportMetric(liveMB(), "MB-after")
	stop()
	group.Wait()
	seconds := time.Duration(played.Load()).Seconds()
	b.ReportMetric(float64(down.Load())/seconds, "B/s-down")
	b.ReportMetric(float64(up.Load())/seconds, "B/s-up")
	b.ReportMetric(0, "ns/op")
}

func liveMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc+stats.StackInuse) / (1 << 20)
}
