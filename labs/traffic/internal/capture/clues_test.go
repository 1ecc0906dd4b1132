package capture

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestWhichEndIsTheServer(t *testing.T) {
	const a, b, fixed, refused = "10.0.0.1:40000", "10.0.0.2:40000", "10.0.0.2:7777", ""
	// As our own game: the client's packets are the larger, and come when the player acts.
	ours := func(client, server string) []sent {
		fitful := slices.DeleteFunc(talk(client, server, 10, 18, 24), func(s sent) bool { return s.at%time.Second > 50*time.Millisecond })
		return append(fitful, talk(server, client, 50, 10, 14)...)
	}
	hello := talk(a, b, 10_000, 0, 0)
	hello[0].payload = []byte("\x01\x02saucerhunt netplay")
	alike := func(x, y string) []sent { return append(talk(x, y, 20, 30, 40), talk(y, x, 20, 30, 50)...) }
	noise := talk("10.0.0.9:1", "10.0.0.8:1", 900, 1, 1)
	for name, c := range map[string]struct {
		packets      []sent
		named        []string
		server, says string
	}{
		"by port and size":      {played(a, fixed), nil, fixed, "larger"},
		"by size alone":         {played(a, b), nil, refused, "--server " + a + " or --server " + b},
		"by port alone":         {alike(a, fixed), nil, refused, "nothing points to " + a},
		"port against size":     {played(fixed, a), nil, refused, "temporary one"},
		"as Quake on one host":  {played("10.0.0.1:27961", "10.0.0.1:27960"), nil, "10.0.0.1:27960", "less often"},
		"by port and clock":     {ours(a, fixed), nil, fixed, "steadier"},
		"by clock alone":        {ours(a, b), nil, refused, "steadier"},
		"by our own hello":      {append(hello, ours(a, b)...), nil, b, "greets"},
		"by port and opening":   {append(later(append(talk(a, fixed, 50, 40, 120), talk(fixed, a, 20, 28, 32)...), 5*time.Second), noise...), nil, fixed, "spoke first"},
		"by opening alone":      {append(later(alike(a, b), 5*time.Second), noise...), nil, refused, "spoke first"},
		"by clients":            {append(played(a, b), played("10.0.0.3:1", b)...), nil, b, "2 others at once"},
		"a client of two":       {append(played(a, fixed), played(a, "10.0.0.3:7778")...), nil, refused, "which end is the server"},
		"beside a ping":         {slices.Concat(played(a, fixed), talk(a, "10.0.0.3:1", 500, 20, 20), talk("10.0.0.3:1", a, 500, 32, 32)), nil, fixed, "larger"},
		"beside a call":         {slices.Concat(played(a, b), talk(a, "10.0.0.3:1", 20, 60, 90), talk("10.0.0.3:1", a, 20, 60, 90)), nil, refused, "--server"},
		"a client that rejoins": {append(played(a, fixed), later(played("10.0.0.1:40001", fixed), 11*time.Second)...), nil, fixed, "larger"},
		"by name":               {played(b, a), []string{"10.9.9.9", b}, b, "--server"},
		"by its port":           {played(home, remote), []string{":40001"}, home, "--server"},
		"named twice":           {played(b, a), []string{"40000"}, refused, "which end is the server"},
		"on DNS's":              {played(a, "10.0.0.2:53"), []string{"53"}, "10.0.0.2:53", "--server"},
		"two games":             {append(played(a, fixed), played(home, remote)...), nil, refused, "more than one server"},
		"one of two games":      {append(played(a, fixed), played(home, remote)...), []string{"7777"}, fixed, "--server"},
		"peer to peer":          {slices.Concat(played(a, b), played(b, home), played(home, a)), nil, refused, "more than one server"},
	} {
		server, says := refused, ""
		if got, err := read(form{}.save(c.packets), c.named...); err != nil {
			says = err.Error()
		} else {
			server, says = got.Server.String(), got.Why
		}
		if server != c.server || !strings.Contains(says, c.says) {
			t.Errorf("%s: got %q, with %s", name, server, says)
		}
	}
}

// A shape is the range of a sender's lengths, and whether a few are far longer.
type shape struct {
	least, most int
	spiky       bool
}

func (s shape) talk(from, to string, gapMS int) []sent {
	return changed(talk(from, to, gapMS, s.least, s.most), func(i int, packet *sent) {
		if s.spiky && i%20 == 0 {
			packet.payload = make([]byte, 900)
		}
	})
}

// Each pair has the server's figure first.
func TestOneClientIsNeverTakenForTheServer(t *testing.T) {
	small, large, spiky := shape{20, 30, false}, shape{60, 200, false}, shape{20, 30, true}
	for _, ports := range [][2]int{{7777, 50000}, {50000, 7777}, {7777, 7778}, {7778, 7777}, {7777, 7777}, {40000, 50000}, {50000, 40000}} {
		server, client := fmt.Sprint("10.0.0.1:", ports[0]), fmt.Sprint("10.0.0.2:", ports[1])
		for _, shapes := range [][2]shape{{small, small}, {large, small}, {small, large}, {small, spiky}, {spiky, small}} {
			for _, gaps := range [][2]int{{50, 20}, {20, 50}, {40, 50}} {
				// The mirror image of a usual game, in its ports and its packets at once, is beyond any reader.
				if shapes[1] == large && gaps[1] > gaps[0] && ports[1] < min(ports[0], firstEphemeral) {
					continue
				}
				usual := ports == [2]int{7777, 50000} && shapes[0] == large && gaps[0] > 20
				c, err := read(form{}.save(shapes[0].talk(server, client, gaps[0]), shapes[1].talk(client, server, gaps[1])))
				if err == nil && c.Server.String() != server || err != nil && (usual || !strings.Contains(err.Error(), "--server")) {
					t.Errorf("ports %v, lengths %v and gaps %v: got the wrong end, or %v", ports, shapes, gaps, err)
				}
			}
		}
	}
}
