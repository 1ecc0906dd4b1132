package capture

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"saucerhunt/internal/testkit"
)

const home6, remote6 = "[2001:db8::5]:40001", "[2001:db8::9]:27960"

// counted gives each payload a sequence number.
func counted(packets []sent) []sent {
	return changed(packets, func(i int, s *sent) {
		s.payload = slices.Clone(s.payload)
		binary.BigEndian.PutUint32(s.payload, uint32(i+1))
	})
}

// A variant is a game of 500 packets up and 200 down.
type variant struct {
	name, server string
	packets      []sent
	// numbered says that they have IP IDs, and distinct that their payloads differ.
	numbered, distinct bool
}

func variants() (all []variant) {
	for _, ids := range []string{"counting", "zero", "constant", "IPv6"} {
		client, server := home, remote
		if ids == "IPv6" {
			client, server = home6, remote6
		}
		for payloads, packets := range map[string][]sent{
			"distinct": counted(played(client, server)), "zeros": played(client, server), "keep-alive": append(talk(client, server, 20, 8, 8), talk(server, client, 50, 40, 40)...),
		} {
			packets = changed(packets, func(i int, s *sent) { s.id = map[string]uint16{"counting": uint16(i - 100), "constant": 1}[ids] })
			all = append(all, variant{ids + " IDs and " + payloads + " payloads", server, packets, ids == "counting", payloads == "distinct"})
		}
	}
	return all
}

func (v variant) read(file []byte, word Duplicates) (string, error) {
	c, err := Read(context.Background(), bytes.NewReader(file), Options{Servers: []Server{testkit.Must(ParseServer(v.server))}, Duplicates: word})
	if err != nil {
		return "", err
	}
	return gist(c), nil
}

// check wants the right figures, or if they need not be certain, a refusal that the word settles.
func (v variant) check(t *testing.T, what string, file []byte, certain bool, word Duplicates) {
	t.Helper()
	got, err := v.read(file, RefuseDuplicates)
	if err != nil && !certain && strings.Contains(err.Error(), "--duplicates "+string(word)) {
		got, err = v.read(file, word)
	}
	if err != nil || got != gistOf(v.server, v.packets) {
		t.Errorf("%s, %s: got %s and %v", v.name, what, got, err)
	}
}

func TestCopiesCountOnce(t *testing.T) {
	for _, v := range variants() {
		for where, change := range map[string]func(*sent){
			"on one interface": func(*sent) {},
			"on another":       func(s *sent) { s.device = 1 },
			"on a VLAN":        func(s *sent) { s.vlan = true },
			"beyond a router":  func(s *sent) { s.hops = 1 },
		} {
			for _, delay := range []time.Duration{0, 8 * time.Microsecond, time.Millisecond, 130 * time.Millisecond} {
				copies := changed(later(v.packets, delay), func(_ int, s *sent) { change(s) })
				slow := delay > time.Millisecond && !v.numbered
				if slow && where == "on one interface" && !v.distinct {
					continue // that is how a game of twice the rate would look
				}
				certain := !slow || where == "beyond a router" || v.distinct && where != "on one interface"
				for _, snap := range []int{0, 56} {
					v.check(t, fmt.Sprintf("%s after %v, cut at %d", where, delay, snap), form{ng: true, snap: snap}.save(v.packets, copies), certain, DropDuplicates)
				}
			}
		}
	}
}

func TestDifferentPacketsAllCount(t *testing.T) {
	for _, v := range variants() {
		for _, snap := range []int{0, 48} {
			f := form{ng: true, snap: snap}
			v.check(t, "alone", f.save(v.packets), true, "")
			v.check(t, "moving to another interface", f.save(changed(v.packets, func(_ int, s *sent) { s.device = int(s.at / (5 * time.Second)) })), true, "")
			v.check(t, "on two interfaces in turn", f.save(changed(v.packets, func(i int, s *sent) { s.device = i % 2 })), v.numbered || v.distinct && snap == 0, KeepDuplicates)
		}
	}
}

func TestAGameThatSendsAPacketTwice(t *testing.T) {
	game := counted(played(home6, remote6))
	goodbyes := slices.Repeat(later(game[499:500], time.Millisecond), 3)
	if c := testkit.Must(read(form{}.save(game, goodbyes))); c.ToServer.Packets != 503 {
		t.Errorf("three goodbyes give %s", gist(c))
	}
	twice := form{}.save(game, later(game[:500], 10*time.Microsecond))
	if _, err := read(twice); err == nil || !strings.Contains(err.Error(), "500 packets were identical") {
		t.Errorf("got %v", err)
	}
	for word, want := range map[Duplicates]int{DropDuplicates: 500, KeepDuplicates: 1000} {
		if c := testkit.Must(Read(t.Context(), bytes.NewReader(twice), Options{Duplicates: word})); c.ToServer.Packets != want || c.Copies != 1000-want {
			t.Errorf("%s gives %s", word, gist(c))
		}
	}
}

func TestBothSidesOfANATAreOneFlow(t *testing.T) {
	for _, v := range variants() {
		if v.server != remote {
			continue
		}
		for _, inner := range []string{home, remote} {
			hidden, outer := netip.MustParseAddrPort(inner), netip.MustParseAddrPort("198.51.100.1:27960")
			if inner == home {
				outer = netip.MustParseAddrPort("198.51.100.1:50000")
			}
			inside := changed(v.packets, func(_ int, s *sent) {
				if s.to == hidden {
					s.at, s.hops = s.at+20*time.Microsecond, 1
				}
			})
			outside := changed(v.packets, func(_ int, s *sent) {
				if s.to == hidden {
					s.to = outer
				} else {
					s.from, s.at, s.hops = outer, s.at+20*time.Microsecond, 1
				}
			})
			c, err := read(form{}.save(inside, outside), "27960")
			if err != nil || len(c.Clients) != 1 || c.ToServer.Packets != 500 || c.ToClient.Packets != 200 || c.Ignored[0].Kind != natCopy {
				t.Errorf("%s, with %s hidden: got %+v and %v", v.name, inner, c, err)
			}
		}
	}
}

func TestPacketsOutOfOrder(t *testing.T) {
	game := changed(played(home, remote), func(i int, s *sent) { s.id, s.device = uint16(i), i%2 })
	batch := func(s sent) int { return 2*int(s.at/(250*time.Millisecond)) + s.device }
	slices.SortStableFunc(game, func(a, b sent) int { return batch(a) - batch(b) })
	f := form{ng: true, unsorted: true}
	if c := testkit.Must(read(f.save(game))); gist(c) != gistOf(remote, game) || c.ToServer.PerSecond() != 50 {
		t.Errorf("in batches, got %s", gist(c))
	}
	if c := testkit.Must(read(f.save(later(game, time.Minute), game))); c.ToServer.Packets != 1000 || c.ToServer.PerSecond() != 50 {
		t.Errorf("the later half first gives %s", gist(c))
	}
	if _, err := read(f.save(game, game)); err == nil || !strings.Contains(err.Error(), "reordercap") {
		t.Errorf("the same time twice gives %v", err)
	}
}
