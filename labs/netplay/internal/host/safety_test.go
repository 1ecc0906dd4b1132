package host_test

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/uplink/link"
)

// A stranger has only an address.
type stranger struct {
	address netip.AddrPort
	got     int
	last    []byte
}

func (s *stranger) Address() netip.AddrPort { return s.address }
func (s *stranger) Send(packet []byte) {
	s.got, s.last = s.got+len(packet), append(s.last[:0], packet...)
}

func encode(key protocol.Key, m protocol.Message) []byte { return new(protocol.Codec).Encode(key, m) }

func (s *stranger) answer(t *testing.T) protocol.Message {
	t.Helper()
	_, m, err := new(protocol.Codec).Decode(s.last)
	if err != nil {
		t.Fatal("there was no answer")
	}
	return m
}

func newStranger() *stranger { return &stranger{address: netip.MustParseAddrPort("192.0.2.9:9")} }

func FuzzAnUnverifiedAddress(f *testing.F) {
	menu := rangeMenu(f)
	for _, m := range []protocol.Message{&protocol.Hello{Version: 1}, &protocol.Hello{Version: 2}, &protocol.Ask{}, &protocol.Join{Menu: menu.Digest()}, &protocol.Sync{}} {
		f.Add(encode(1, m))
	}
	n := newNet(f, host.Options{Menu: menu})
	f.Fuzz(func(t *testing.T, packet []byte) {
		s := newStranger()
		if n.host.Receive(n.now, s, packet); s.got > len(packet) || n.host.Games() > 0 || n.host.Due() != link.Never {
			t.Fatalf("%d bytes got %d, and %d games", len(packet), s.got, n.host.Games())
		}
	})
}

// Whatever a seated client and its server say to each other, neither fails, and the log verifies.
func FuzzAGameUnderWay(f *testing.F) {
	menus := map[bool]netplay.Menu{
		false: rangeMenu(f, "game.duration_s=2", "netplay.compensation=both"), true: huntMenu(f, "salvo", "game.duration_s=2", "netplay.compensation=both"),
	}
	for hunt := range menus {
		f.Add(hunt, encode(0, &protocol.Input{Heard: 9, Commands: []protocol.Command{{Number: 5, Seen: 999, Weapon: 63, Saucer: 7, Earlier: 99, Ahead: 1 << 24}}}))
		f.Add(hunt, encode(0, &protocol.Pong{Number: 20, Synced: true, Clock: -time.Hour}))
		f.Add(hunt, encode(0, &protocol.Ping{Number: 99, RoundTrip: -time.Hour, Start: time.Hour}))
		f.Add(hunt, encode(0, &protocol.SyncReply{Sent: 3 * time.Second, Server: 200 * time.Hour}))
		f.Add(hunt, encode(0, &protocol.Update{State: protocol.State{Tick: 39, X: 1 << 40}, First: 1, Events: []protocol.Event{{Kind: protocol.Judged}}}))
	}
	f.Fuzz(func(t *testing.T, hunt bool, packet []byte) {
		_, m, err := new(protocol.Codec).Decode(packet)
		if err != nil {
			return
		}
		n, p := alone(t, menus[hunt])
		n.run(4 * time.Second)
		p.post(p.key, m)
		p.Receive(p.time(), packet)
		n.finish()
	})
}

func TestAnotherVersionIsToldOurs(t *testing.T) {
	n, p := alone(t, rangeMenu(t))
	p.path = func(m protocol.Message, _ bool) []time.Duration {
		switch m := m.(type) {
		case *protocol.Hello:
			m.Version++
		case *protocol.OtherVersion:
			m.Version = 7
		}
		return []time.Duration{0}
	}
	if n.run(time.Second); p.status().Err == nil || !strings.Contains(p.status().Err.Error(), "server speaks protocol version 7 and this program speaks 1") {
		t.Errorf("got %v", p.status().Err)
	}
}

func TestAKeyIsGoodOnlyAtItsAddressAndForAMinute(t *testing.T) {
	menu := rangeMenu(t)
	n, s, other := newNet(t, host.Options{Menu: menu}), newStranger(), &stranger{address: netip.MustParseAddrPort("192.0.2.9:10")}
	n.host.Receive(n.now, s, encode(0, &protocol.Hello{Version: protocol.Version}))
	join := encode(s.answer(t).(*protocol.Challenge).Key, &protocol.Join{Menu: menu.Digest()})
	n.host.Receive(n.now, other, join)
	if n.host.Receive(n.now+time.Minute, s, join); n.host.Games() > 0 || other.got > 0 {
		t.Fatal("the key was taken")
	}
	if n.host.Receive(n.now+29*time.Second, s, join); n.host.Games() != 1 {
		t.Error("the key was refused")
	}
}

func TestNoClientCanActInAnothersGame(t *testing.T) {
	menu := rangeMenu(t, "range.target_px=600", "range.width_px=600")
	n := newNet(t, host.Options{Menu: menu})
	victim, thief := n.join(menu.Default(0)), n.join(menu.Default(0))
	victim.act = func(*netplay.Client, time.Duration) {}
	n.run(5 * time.Second)
	shot := &protocol.Input{Commands: []protocol.Command{{Number: 300, X: 300_000, Y: 300_000}}}
	for _, m := range []protocol.Message{shot, &protocol.Leave{}} {
		thief.post(victim.key, m) // the right key from the wrong address
		victim.post(thief.key, m) // and the other way round
	}
	n.run(time.Second)
	if victim.Score().Shots > 0 || n.host.Games() != 2 {
		t.Fatalf("the victim has %+v, and there are %d games", victim.Score(), n.host.Games())
	}
	victim.post(victim.key, shot)
	if n.run(time.Second); victim.Score().Hits != 1 {
		t.Errorf("the same shot, from the player, gave %+v", victim.Score())
	}
}

func TestAClientCanNeitherScoreNorMoveTheTarget(t *testing.T) {
	n, p := alone(t, rangeMenu(t))
	p.act = func(*netplay.Client, time.Duration) {
		p.post(p.key, &protocol.Update{Events: []protocol.Event{{Kind: protocol.Judged, Outcome: game.Hit, Points: 1e6}, {Kind: protocol.Over, Points: 1e6}}})
		picture := p.Range().Look(p.time())
		p.post(p.key, &protocol.Move{State: protocol.State{X: int64(picture.Target.At.X), Y: int64(picture.Target.At.Y)}})
	}
	// Verifying holds the target to the bot's path.
	if log := n.finish(); log.Points != 0 || log.Ending != "finished" {
		t.Errorf("got %v points, and %q", log.Points, log.Ending)
	}
}

func TestTheLimitsOnGames(t *testing.T) {
	menu := rangeMenu(t)
	for limit, want := range map[int]string{3: "the server is full, at its limit of 3 games", 0: "your address has the limit of 32 games"} {
		n := newNet(t, host.Options{Menu: menu, MaxGames: limit})
		for n.host.Games() == len(n.players) {
			n.join(menu.Default(0))
			n.run(ms)
		}
		if err := n.players[len(n.players)-1].status().Err; err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		n.players[0].Leave()
		n.run(ms)
		p := n.join(menu.Default(0))
		if n.run(ms); !n.host.HasGame(p) {
			t.Error("a freed game's place was not given out again")
		}
	}
}

func TestAFloodIsCutToTheRate(t *testing.T) {
	n, p := alone(t, rangeMenu(t))
	n.run(5 * time.Second)
	p.heard = nil
	for range 10_000 {
		p.post(p.key, &protocol.Sync{})
	}
	if n.run(300 * ms); len(p.heard) < 150 || len(p.heard) > 220 {
		t.Errorf("it got %d packets back", len(p.heard))
	}
}

func TestAServerThatFixesTheConditionRefusesAnother(t *testing.T) {
	n, p := alone(t, rangeMenu(t, "netplay.players_choose=false"))
	p.path = func(m protocol.Message, _ bool) []time.Duration {
		if join, ok := m.(*protocol.Join); ok {
			join.Latency = 0
		}
		return []time.Duration{0}
	}
	if n.run(time.Second); n.host.Games() > 0 || !strings.Contains(p.status().Err.Error(), "does not let players choose") {
		t.Errorf("got %v", p.status().Err)
	}
}

func TestAFloodOfRequestsIsCutToTheRateOfItsOwnAddress(t *testing.T) {
	n, s := newNet(t, host.Options{Menu: rangeMenu(t)}), newStranger()
	answered := func(s *stranger, asks int) (answers int) {
		n.host.Receive(n.now, s, encode(0, &protocol.Hello{Version: protocol.Version}))
		ask := encode(s.answer(t).(*protocol.Challenge).Key, &protocol.Ask{})
		for range asks {
			before := s.got
			if n.host.Receive(n.now, s, ask); s.got > before {
				answers++
			}
		}
		return answers
	}
	flood, others := answered(s, 5000), 0
	for i := range byte(100) {
		others += answered(&stranger{address: netip.AddrPortFrom(netip.AddrFrom4([4]byte{198, 51, 100, i}), 9)}, 1)
	}
	// One address in 256 shares the flooder's limit.
	if flood != 100 || others < 90 {
		t.Errorf("the flood got %d answers, and 100 others %d", flood, others)
	}
}
