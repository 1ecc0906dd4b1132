package capture

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gopacket/gopacket/layers"
	"gonum.org/v1/gonum/floats"

	"saucerhunt/internal/testkit"
)

const home, remote = "192.168.1.5:40001", "203.0.113.9:27960"

func read(file []byte, servers ...string) (*Capture, error) {
	var named []Server
	for _, text := range servers {
		named = append(named, testkit.Must(ParseServer(text)))
	}
	return Read(context.Background(), bytes.NewReader(file), Options{Servers: named})
}

func gist(c *Capture) string {
	return fmt.Sprintf("%s: %d clients, %d up of %d bytes every %v ms, %d down of %d bytes every %v ms", c.Server, len(c.Clients),
		c.ToServer.Packets, c.ToServer.Bytes, c.ToServer.Gaps.QuantileMS(0.5), c.ToClient.Packets, c.ToClient.Bytes, c.ToClient.Gaps.QuantileMS(0.5))
}

func gistOf(server string, packets []sent) string {
	var up, down int
	for _, s := range packets {
		if s.from.String() == server {
			down += len(s.payload)
		} else {
			up += len(s.payload)
		}
	}
	return fmt.Sprintf("%s: 1 clients, 500 up of %d bytes every 20 ms, 200 down of %d bytes every 50 ms", server, up, down)
}

func gzipped(file []byte) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	testkit.Must(packer.Write(file))
	testkit.Succeed(packer.Close())
	return packed.Bytes()
}

func TestEveryFormGivesTheSameFigures(t *testing.T) {
	for _, family := range []struct {
		client, server string
		header         int
	}{{home, remote, 20}, {"[2001:db8::5]:40001", "[2001:db8::9]:27960", 40}} {
		game := played(family.client, family.server)
		for name, link := range links() {
			for _, f := range []form{{link: link}, {link: link, ng: true}, {link: link, snap: family.header + 8}, {link: link, ng: true, snap: family.header + 4}} {
				for _, file := range [][]byte{f.save(game), gzipped(f.save(game))} {
					if c, err := read(file); err != nil || gist(c) != gistOf(family.server, game) || c.Overhead() != family.header+8 || c.Warnings != nil {
						t.Fatalf("%s, %+v: got %+v and %v", name, f, c, err)
					}
				}
			}
		}
	}
}

func TestAFragmentedDatagramCountsOnceAtItsWholeLength(t *testing.T) {
	v4 := talk(home, remote, 10_000, 3000, 3000)[0].ipPacket()[:1500]
	binary.BigEndian.PutUint32(v4[2:], 1500<<16)
	v6 := talk("[::1]:1", "[::2]:2", 10_000, 3000, 3000)[0].ipPacket()[:1400]
	// A header of options, and then the fragment's.
	v6 = slices.Insert(v6, 40, 44, 0, 0, 0, 0, 0, 0, 0, 17, 0, 0, 1, 0, 0, 0, 0)
	v6[6] = 0
	for offsetAt, packet := range map[int][]byte{6: v4, 50: v6} {
		var d datagram
		if fate := decode(layers.LinkTypeRaw, packet, &d); fate != isUDP || d.length != 3000 {
			t.Errorf("the first is %v, of %d bytes", fate, d.length)
		}
		if packet[offsetAt] = 1; decode(layers.LinkTypeRaw, packet, &d) != notUDP {
			t.Error("a later one counts")
		}
	}
}

func TestItFindsTheGameAmongOtherTraffic(t *testing.T) {
	game, dns := played(home, remote), "192.168.1.1:53"
	flat := append(talk("192.168.1.5:50002", "198.51.100.8:50004", 10, 160, 160), talk("198.51.100.8:50004", "192.168.1.5:50002", 10, 160, 160)...)
	c := testkit.Must(read(form{}.save(game, call("192.168.1.5:50000", "198.51.100.7:50001"), flat, played("192.168.1.5:41000", dns), played("192.168.1.5:41001", "198.51.100.1:443"),
		talk(home, "255.255.255.255:27960", 5, 20, 20), talk("192.168.1.7:9", "192.168.1.255:9", 5, 20, 20), slices.Delete(played(home, "198.51.100.2:27950"), 1, 699),
		talk("198.51.100.3:9000", "192.168.1.5:9001", 2, 1300, 1400), talk("192.168.1.5:9001", "198.51.100.3:9000", 20, 30, 30))))
	var kinds []string
	for _, ignored := range c.Ignored {
		kinds = append(kinds, fmt.Sprint(ignored.Flows, " ", ignored.Kind))
	}
	want := []string{"1 DNS", "1 QUIC", "1 broadcast or multicast", "1 bulk transfer", "1 one way only", "1 too short or sparse for a game", "2 voice or video"}
	if slices.Sort(kinds); gist(c) != gistOf(remote, game) || !slices.Equal(kinds, want) || c.Warnings != nil {
		t.Errorf("got %s, %q and %q", gist(c), kinds, c.Warnings)
	}
}

func TestClientsAreKeptApart(t *testing.T) {
	second := played("192.168.1.5:27961", remote)
	for i := range second {
		second[i].at += time.Millisecond
	}
	c := testkit.Must(read(form{}.save(played(home, remote), second)))
	if c.AtOnce != 2 || c.Clients[0].Address.Port() != 27961 || c.Clients[1].ToClient.Packets != 200 || c.ToClient.Gaps.QuantileMS(0.05) != 50 || math.Abs(c.ToServer.PerSecond()-50) > 1e-9 {
		t.Errorf("got %s", gist(c))
	}
}

func TestWhatWouldThinTheRates(t *testing.T) {
	const other = "192.168.1.5:1"
	for name, more := range map[string][]sent{
		"a pause":     later(played(home, remote), time.Minute),
		"idling":      later(append(talk(home, remote, 500, 8, 8), talk(remote, home, 500, 8, 8)...), 10*time.Second),
		"a side flow": append(talk(other, remote, 500, 8, 8), talk(remote, other, 500, 16, 16)...),
	} {
		if c := testkit.Must(read(form{}.save(played(home, remote), more))); c.AtOnce != 1 || math.Abs(c.ToServer.ActivePerSecond()-50) > 1e-6 || math.Abs(c.ToClient.ActivePerSecond()-20) > 1e-6 {
			t.Errorf("%s gives %d clients, and %v and %v a second", name, c.AtOnce, c.ToServer.ActivePerSecond(), c.ToClient.ActivePerSecond())
		}
	}
}

func TestAFloodOfFlowsDoesNotHideTheGame(t *testing.T) {
	game, flood := played(home, remote), make([]sent, 2*mostFlows)
	for i := range flood {
		flood[i] = sent{at: time.Duration(i) * 150 * time.Microsecond, from: netip.AddrPortFrom(netip.IPv4Unspecified(), uint16(i)), to: game[0].to}
	}
	if c := testkit.Must(read(form{}.save(game, flood))); gist(c) != gistOf(remote, game) || c.Ignored[0].Flows > mostFlows {
		t.Errorf("got %s and %v", gist(c), c.Ignored)
	}
}

func TestATruncatedFileGivesWhatWasRead(t *testing.T) {
	for _, f := range []form{{snap: 28}, {ng: true, snap: 28}} {
		whole, record := f.save(played(home, remote)), map[bool]int{false: 16 + 42, true: 32 + 44}[f.ng]
		for cut := 1; cut < record; cut++ {
			if c := testkit.Must(read(whole[:len(whole)-cut])); c.ToServer.Packets != 499 || !slices.Equal(c.Warnings, []string{"the file is truncated after 699 packets"}) {
				t.Fatalf("less %d bytes, got %s and %q", cut, gist(c), c.Warnings)
			}
		}
		packed := gzipped(whole)
		if c := testkit.Must(read(packed[:len(packed)/2])); c.ToServer.Packets < 100 || !strings.Contains(c.Warnings[0], "truncated") {
			t.Errorf("gzipped, got %s and %q", gist(c), c.Warnings)
		}
	}
}

func TestRefusals(t *testing.T) {
	game := played(home, remote)
	for want, file := range map[string][]byte{
		"is empty":                     nil,
		"is no packet capture":         gzipped([]byte("No.,Time,Source\n")),
		"packed with zip":              []byte("PK\x03\x04...."),
		"pcap header is truncated":     form{}.save()[:20],
		"has no packets":               form{ng: true}.save(),
		"snap length of 96":            form{snap: 22}.save(game),
		"Wi-Fi in monitor mode":        form{link: link{layers.LinkTypeIEEE80211Radio, func(string) string { return "" }}}.save(game),
		"only one way only (500":       form{}.save(game[:500]),
		"only DNS (700 packets in 1":   form{}.save(played(home, "192.168.1.1:53")),
		"only voice or video (2,000":   form{}.save(call(home, remote)),
		"only too short or sparse for": form{}.save(game[495:505]),
	} {
		if _, err := read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := read(form{}.save(game), "1234"); err == nil || !strings.Contains(err.Error(), home+" and "+remote) {
		t.Errorf("a wrong server gives %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, link := range links() {
		f.Add(uint16(link.LinkType), append([]byte(link.header("\x08\x00")), played(home, remote)[0].ipPacket()...))
		f.Add(uint16(link.LinkType), append([]byte(link.header("\x86\xdd")), played("[::1]:1", "[::2]:2")[0].ipPacket()...))
	}
	f.Fuzz(func(t *testing.T, link uint16, frame []byte) {
		var d datagram
		if decode(layers.LinkType(link), slices.Clip(frame), &d) == isUDP && (!d.from.IsValid() || len(d.head) > d.length || d.length > math.MaxUint16+40) {
			t.Errorf("got %+v", d)
		}
	})
}

func FuzzRead(f *testing.F) {
	short := append(talk(home, remote, 900, 1, 3), talk(remote, home, 900, 4, 9)...)
	f.Add(form{}.save(short))
	f.Add(form{ng: true, link: links()["Linux cooked v2"]}.save(short))
	f.Add(newNG().packets(short).statistics(0, 1, 2).data)
	f.Fuzz(func(t *testing.T, file []byte) {
		if c, err := read(file); err == nil && (int(floats.Sum(c.ToClient.Lengths())) != c.ToClient.Packets || !(c.ToClient.PerSecond() > 0)) {
			t.Errorf("got %s", gist(c))
		}
	})
}
