package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/sim"
)

func TestMain(m *testing.M) {
	if address := os.Getenv(loadServerVariable); address != "" {
		runLoadClients(address)
		return
	}
	testkit.RunAtOnce(16)
	goleak.VerifyTestMain(m)
}

const ms = time.Millisecond

func rangeMenu(t testing.TB, overrides ...string) netplay.Menu {
	t.Helper()
	config, err := configs.Load(netplay.DefaultRangeConfig(), "range", overrides...)
	if err != nil {
		t.Fatal(err)
	}
	g, err := netplay.NewRange(config)
	if err != nil {
		t.Fatal(err)
	}
	return netplay.NewMenu(g)
}

// A fixture is a server of the range with a perfect player, on loopback.
type fixture struct {
	*Server
	t       *testing.T
	address string
	logs    chan Log
}

func unlistening(t *testing.T, overrides ...string) *fixture {
	f := &fixture{t: t, logs: make(chan Log, 10)}
	// A long timeout, and a clock that may be wrong, keep a busy machine from ending a game.
	menu := rangeMenu(t, append([]string{"player.model=ideal", "game.duration_s=4", "netplay.timeout_s=30", "netplay.clock_tolerance_ms=60000"}, overrides...)...)
	f.Server = New(Options{Menu: menu, NextGame: func() game.ID { return game.ID{Seed: 1} }, Ended: func(log Log) { f.logs <- log }})
	t.Cleanup(f.Close)
	return f
}

func listening(t *testing.T, overrides ...string) *fixture {
	t.Parallel()
	f := unlistening(t, overrides...)
	address, err := f.Listen("127.0.0.1:0", Web{Site: http.NotFoundHandler(), Origins: []string{"*.example.org"}})
	if err != nil {
		t.Fatal(err)
	}
	f.address = address.String()
	return f
}

func (f *fixture) dialers() map[string]netplay.Dialer {
	return map[string]netplay.Dialer{"UDP": netplay.UDP(f.address), "WebSocket": netplay.WebSocket("ws://" + f.address + "/" + netplay.SocketPath)}
}

// visit may be called from any goroutine.
func (f *fixture) visit(dial netplay.Dialer, compensation game.Compensation, latency time.Duration) (sim.Visited, error) {
	menu, err := netplay.FetchMenu(f.t.Context(), dial)
	if err != nil {
		return sim.Visited{}, err
	}
	return sim.Visit(f.t.Context(), dial, menu, netplay.Choice{Compensation: compensation, Latency: latency}, game.ID{})
}

func (f *fixture) onEachTransport(test func(name string, dial netplay.Dialer)) {
	var group sync.WaitGroup
	for name, dial := range f.dialers() {
		group.Go(func() { test(name, dial) })
	}
	group.Wait()
}

// retried gives a measurement three goes, since a busy machine can spoil one but cannot fake one.
func retried(t *testing.T, measure func() error) {
	var err error
	for range 3 {
		if err = measure(); err == nil {
			return
		}
	}
	t.Error(err)
}

func TestAHeldLatencyIsWithin5msOfItsTarget(t *testing.T) {
	f := listening(t)
	f.onEachTransport(func(name string, dial netplay.Dialer) {
		retried(t, func() error {
			// The client's own stopwatch is on its exchanges for the clock.
			var watch stopwatch
			v, err := f.visit(watch.around(dial), game.NoCompensation, 150*ms)
			if err != nil || (v.RoundTrip-150*ms).Abs() > 5*ms || (watch.median()-150*ms).Abs() > 5*ms {
				return fmt.Errorf("%s: the server measured %v and the client %v, with the error %w", name, v.RoundTrip, watch.trips, err)
			}
			return nil
		})
	})
}

type stopwatch struct {
	netplay.Conn
	mutex sync.Mutex
	sent  map[time.Duration]time.Time
	trips []time.Duration
}

func (s *stopwatch) around(dial netplay.Dialer) netplay.Dialer {
	return func(ctx context.Context) (_ netplay.Conn, err error) {
		s.sent = map[time.Duration]time.Time{}
		s.Conn, err = dial(ctx)
		return s, err
	}
}

func (s *stopwatch) note(packet []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch _, m, _ := new(protocol.Codec).Decode(packet); m := m.(type) {
	case *protocol.Sync:
		s.sent[m.Sent] = time.Now()
	case *protocol.SyncReply:
		for sent, at := range s.sent {
			if sent.Truncate(time.Microsecond) == m.Sent {
				s.trips = append(s.trips, time.Since(at))
			}
		}
	}
}

func (s *stopwatch) Send(packet []byte) {
	s.note(packet)
	s.Conn.Send(packet)
}

func (s *stopwatch) Receive() ([]byte, error) {
	packet, err := s.Conn.Receive()
	s.note(packet)
	return packet, err
}

func (s *stopwatch) median() time.Duration {
	return slices.Sorted(slices.Values(s.trips))[len(s.trips)/2]
}

func TestAPerfectShotAt300ms(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		compensation game.Compensation
		latency      time.Duration
		perfect      bool
	}{{game.TimeWarp, 0, true}, {game.TimeWarp, 300 * ms, true}, {game.NoCompensation, 300 * ms, false}} {
		t.Run(fmt.Sprint(c.compensation, c.latency), func(t *testing.T) {
			f := listening(t, "game.duration_s=3", "player.ms_per_bit=0")
			retried(t, func() error {
				v, err := f.visit(f.dialers()["UDP"], c.compensation, c.latency)
				if err != nil {
					return err
				}
				// Only a turn can bring the target back under a late shot.
				log, points := <-f.logs, int(v.Points.Float())
				if log.Verify() != nil || log.Score() != v.Score || v.Shots < 3 || c.perfect && points != 100*v.Shots || !c.perfect && log.Recording().Marks[0].Hit {
					return fmt.Errorf("the client has %+v, and the log %+v", v.Score, log.Score())
				}
				return nil
			})
		})
	}
}

func TestAFifthOfThePacketsLost(t *testing.T) {
	t.Parallel()
	for _, transport := range []string{"UDP", "WebSocket"} {
		t.Run(transport, func(t *testing.T) {
			f := listening(t, "network.loss=0.2", "network.jitter_ms=20", "player.ms_per_bit=0")
			v, err := f.visit(f.dialers()[transport], game.TimeWarp, 100*ms)
			if err != nil {
				t.Fatal(err)
			}
			if log := <-f.logs; v.Hits == 0 || log.Score() != v.Score || log.Ending != Finished || log.Verify() != nil {
				t.Errorf("the client has %+v; the log has %+v and %q, and verifying it gives %v", v.Score, log.Score(), log.Ending, log.Verify())
			}
		})
	}
}

func (f *fixture) start(dial netplay.Dialer) *netplay.Session {
	f.t.Helper()
	menu, err := netplay.FetchMenu(f.t.Context(), dial)
	if err != nil {
		f.t.Fatal(err)
	}
	session, err := netplay.Start(f.t.Context(), dial, menu, menu.Default(0))
	if err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(session.Close)
	return session
}

func statusOf(session *netplay.Session) (status netplay.Status) {
	session.Do(func(c *netplay.Client, now time.Duration) { status = c.Status(now) })
	return status
}

func awaitPlay(session *netplay.Session) {
	for s := statusOf(session); s.Phase < netplay.Ended && s.Clock < 200*ms; s = statusOf(session) {
		time.Sleep(10 * ms)
	}
}

func TestShutdownTellsTheClientsAndKeepsTheLogs(t *testing.T) {
	f := listening(t, "game.duration_s=600")
	sessions := []*netplay.Session{f.start(f.dialers()["WebSocket"]), f.start(f.Dial), f.start(f.dialers()["UDP"])}
	for _, session := range sessions {
		awaitPlay(session)
	}
	if f.Close(); len(f.logs) != 3 {
		t.Errorf("%d logs were kept", len(f.logs))
	}
	for i, session := range sessions {
		<-session.Done()
		// A UDP client may hear first from the system that the port has closed.
		if err := statusOf(session).Err.Error(); err != "the server has shut down" && (i < 2 || err != "the server has stopped answering") {
			t.Errorf("client %d says %s", i, err)
		}
	}
}

func TestLeavingFreesTheGame(t *testing.T) {
	f := listening(t, "game.duration_s=600")
	for name, dial := range f.dialers() {
		session := f.start(dial)
		awaitPlay(session)
		session.Close()
		if log := <-f.logs; log.Ending != "the player left" || f.games() != 0 {
			t.Errorf("%s: %q, and %d games are on", name, log.Ending, f.games())
		}
	}
}

func TestWebSocketsCheckTheOrigin(t *testing.T) {
	f := listening(t)
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{f.address, "http://" + f.address, http.StatusSwitchingProtocols},
		{"localhost:80", "http://localhost:80", http.StatusSwitchingProtocols},
		{"lab.example.org", "https://lab.example.org", http.StatusSwitchingProtocols},
		{f.address, "https://lab.example.org", http.StatusSwitchingProtocols},
		{f.address, "https://elsewhere.test", http.StatusForbidden},
		{f.address, "null", http.StatusForbidden},
		{"elsewhere.test", "http://elsewhere.test", http.StatusForbidden},
	} {
		client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
		options := &websocket.DialOptions{HTTPClient: client, Host: c.host, HTTPHeader: http.Header{"Origin": {c.origin}}}
		conn, response, err := websocket.Dial(t.Context(), "ws://"+f.address+"/socket", options)
		if err == nil {
			_ = conn.CloseNow()
		}
		if response == nil || response.StatusCode != c.want {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestAPacketOverTheLimitIsNotRead(t *testing.T) {
	f := listening(t)
	hello := slices.Clone(new(protocol.Codec).Encode(0, &protocol.Hello{Version: protocol.Version}))
	tooLong := append(new(protocol.Codec).Encode(0, &protocol.Hello{Version: 99}), make([]byte, protocol.MaxPacket)...)
	for name, dial := range f.dialers() {
		conn, err := dial(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		conn.Send(tooLong)
		conn.Send(hello)
		packet, err := conn.Receive()
		_, m, _ := new(protocol.Codec).Decode(packet)
		if _, challenged := m.(*protocol.Challenge); challenged != (name == "UDP") || (err != nil) != (name == "WebSocket") {
			t.Errorf("%s: got %+v and %v", name, m, err)
		}
		conn.Close()
	}
}

func TestNoServerIsThere(t *testing.T) {
	f := listening(t)
	if _, err := f.Listen(f.address, Web{Site: http.NotFoundHandler()}); err == nil {
		t.Error("it listened twice on one port")
	}
	silent, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer silent.(io.Closer).Close() //nolint:errcheck // nothing was written
	if _, err := netplay.FetchMenu(t.Context(), netplay.UDP(silent.LocalAddr().String())); err == nil || !strings.Contains(err.Error(), "does not answer") {
		t.Errorf("got %v", err)
	}
}

// On virtual time, the timers and goroutines hold a latency exactly.
func TestAGameInsideTheProcess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := unlistening(t, "game.duration_s=20")
		v, err := f.visit(f.Dial, game.TimeWarp, 300*ms)
		if log := <-f.logs; err != nil || v.RoundTrip != 300*ms || v.Shots < 15 || int(v.Points.Float()) != 100*v.Shots || log.Score() != v.Score {
			t.Errorf("got %+v and %v", v, err)
		}
	})
}

func (s *Server) games() (underWay int) {
	s.withHost(func(h *host.Host, _ time.Duration) { underWay = h.Games() })
	return underWay
}
