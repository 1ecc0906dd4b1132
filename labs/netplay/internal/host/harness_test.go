package host_test

import (
	"net/netip"
	"slices"
	"testing"
	"time"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/labs/netplay/internal/pilot"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/internal/referee"
	"saucerhunt/labs/netplay/sim"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
)

const ms = time.Millisecond

func rangeMenu(t testing.TB, overrides ...string) netplay.Menu {
	t.Helper()
	config, err := configs.Load(netplay.DefaultRangeConfig(), "range", append([]string{"player.model=ideal"}, overrides...)...)
	if err != nil {
		t.Fatal(err)
	}
	g, err := netplay.NewRange(config)
	if err != nil {
		t.Fatal(err)
	}
	return netplay.NewMenu(g)
}

func huntMenu(t testing.TB, preset string, overrides ...string) netplay.Menu {
	t.Helper()
	config, err := configs.Load(hunt.DefaultConfig(), preset, append([]string{"game.duration_s=30"}, overrides...)...)
	if err != nil {
		t.Fatal(err)
	}
	g, err := netplay.NewHunt(config, hunt.Knowledge{Lines: make([]uplink.Line, len(config.Weapons))})
	if err != nil {
		t.Fatal(err)
	}
	return netplay.NewMenu(g)
}

// A net is a host and its clients on virtual time.
type net struct {
	t        testing.TB
	host     *host.Host
	menu     netplay.Menu
	now      time.Duration
	players  []*player
	transit  []transit // in order of arrival
	logs     []referee.Log
	warnings []string
}

type transit struct {
	at      time.Duration
	deliver func()
}

func newNet(t testing.TB, options host.Options) *net {
	n, games := &net{t: t, menu: options.Menu, now: time.Hour}, 0
	options.NextGame = func() game.ID {
		games++
		return game.ID{Seed: 1, Number: games}
	}
	options.Ended = func(log referee.Log) { n.logs = append(n.logs, log) }
	options.Warn = func(_ game.ID, trouble string) { n.warnings = append(n.warnings, trouble) }
	n.host = host.New(options)
	return n
}

// A player is a client, and the real path to it.
type player struct {
	*netplay.Client
	net     *net
	address netip.AddrPort
	born    time.Duration
	// act is called each frame.
	act func(*netplay.Client, time.Duration)
	// path gives the delay of each copy of a packet that arrives, and may change the message on the way.
	path  func(m protocol.Message, toServer bool) []time.Duration
	key   protocol.Key
	heard []protocol.Message
}

func steady(oneWay time.Duration) func(protocol.Message, bool) []time.Duration {
	return func(protocol.Message, bool) []time.Duration { return []time.Duration{oneWay} }
}

func (n *net) join(choice netplay.Choice) *player {
	n.t.Helper()
	address := netip.AddrPortFrom(netip.MustParseAddr("192.0.2.1"), uint16(1000+len(n.players)))
	p := &player{net: n, address: address, born: n.now, path: steady(0)}
	var err error
	if p.Client, err = netplay.NewClient(n.menu, choice, func(packet []byte) { p.carry(packet, true) }); err != nil {
		n.t.Fatal(err)
	}
	p.act = pilot.New(p.Game(), game.ID{}).Frame
	n.players = append(n.players, p)
	return p
}

// alone returns the only player of a new host's first game.
func alone(t testing.TB, menu netplay.Menu) (*net, *player) {
	n := newNet(t, host.Options{Menu: menu})
	return n, n.join(menu.Default(0))
}

func (p *player) Address() netip.AddrPort { return p.address }
func (p *player) Send(packet []byte)      { p.carry(packet, false) }
func (p *player) time() time.Duration     { return p.net.now - p.born }
func (p *player) status() netplay.Status  { return p.Status(p.time()) }

func (p *player) carry(packet []byte, toServer bool) {
	n := p.net
	key, m, err := new(protocol.Codec).Decode(packet)
	if err != nil {
		n.t.Fatalf("%x was sent: %v", packet, err)
	}
	delays := p.path(m, toServer)
	packet = new(protocol.Codec).Encode(key, m)
	deliver := func() {
		p.heard = append(p.heard, m)
		p.Receive(p.time(), packet)
	}
	if toServer {
		p.key, deliver = key, func() { n.host.Receive(n.now, p, packet) }
	}
	for _, delay := range delays {
		i := len(n.transit)
		for i > 0 && n.transit[i-1].at > n.now+delay {
			i--
		}
		n.transit = slices.Insert(n.transit, i, transit{n.now + delay, deliver})
	}
}

// post sends a message of the test's own making.
func (p *player) post(key protocol.Key, m protocol.Message) {
	p.net.host.Receive(p.net.now, p, new(protocol.Codec).Encode(key, m))
}

// run lets so much time pass.
func (n *net) run(d time.Duration) {
	for end := n.now + d; n.now < end; {
		n.until(min(end, n.now+sim.FrameTime))
		for _, p := range n.players {
			p.act(p.Client, p.time())
		}
	}
}

func (n *net) until(end time.Duration) {
	for {
		next, do := n.host.Due(), func() { n.host.Step(n.now) }
		if len(n.transit) > 0 && n.transit[0].at <= next {
			first := n.transit[0]
			next, do = first.at, func() {
				n.transit = n.transit[1:]
				first.deliver()
			}
		}
		for _, p := range n.players {
			if due := p.Due(); due != link.Never && p.born+due < next {
				next, do = p.born+due, func() { p.Advance(p.time()) }
			}
		}
		if next > end {
			n.now = end
			return
		}
		n.now = max(n.now, next)
		do()
	}
}

// finish plays to the end, and returns the first log, which it checks.
func (n *net) finish() referee.Log {
	n.t.Helper()
	if n.run(time.Minute); len(n.logs) == 0 || n.host.Games() > 0 {
		n.t.Fatalf("%d logs, %d games still on, and the client says %v", len(n.logs), n.host.Games(), n.players[0].status().Err)
	}
	text, err := n.logs[0].Encode()
	if err != nil {
		n.t.Fatal(err)
	}
	log, err := referee.Parse(string(text))
	if err == nil {
		err = log.Verify()
	}
	if err != nil {
		n.t.Fatalf("the log: %v", err)
	}
	return log
}
