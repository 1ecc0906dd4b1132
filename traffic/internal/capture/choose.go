package capture

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"saucerhunt/internal/present"
	"saucerhunt/internal/prose"
)

// A match is a server and the flows of its clients.
type match struct {
	server   netip.AddrPort
	flows    []*flow
	why      string
	doubtful bool
}

func (m *match) packets() (total int) {
	for _, f := range m.flows {
		total += f.packets()
	}
	return total
}

// matchesOf groups the flows that could be a game's by their servers, the likeliest game first.
func matchesOf(flows []*flow, named []Server) []*match {
	isNamed := func(end netip.AddrPort) bool {
		return slices.ContainsFunc(named, func(s Server) bool { return s.is(end) })
	}
	byEnd, answered := map[netip.AddrPort][]*flow{}, map[netip.AddrPort]int{}
	var candidates []*flow
	for _, f := range flows {
		if named == nil && f.kind() == gameLike || f.unfit() == "" && slices.ContainsFunc(f.ends[:], isNamed) {
			candidates = append(candidates, f)
			byEnd[f.ends[0]], byEnd[f.ends[1]] = append(byEnd[f.ends[0]], f), append(byEnd[f.ends[1]], f)
		} else if f.kind() == sparse {
			answered[f.ends[1-f.opener]]++
		}
	}
	atOnce := map[netip.AddrPort]int{}
	for end, flows := range byEnd {
		atOnce[end] = mostAtOnce(flows)
	}
	var matches []*match
	byServer := map[netip.AddrPort]*match{}
	for _, f := range candidates {
		var m match
		switch a, b := f.ends[0], f.ends[1]; {
		case isNamed(a) != isNamed(b):
			m.server, m.why = map[bool]netip.AddrPort{true: a, false: b}[isNamed(a)], "--server names it"
		case atOnce[a] != atOnce[b]:
			m.server = map[bool]netip.AddrPort{true: a, false: b}[atOnce[a] > atOnce[b]]
			m.why = fmt.Sprintf("it talks with %d others at once", atOnce[m.server])
		default:
			m.server, m.why, m.doubtful = f.weigh(answered)
		}
		if byServer[m.server] == nil {
			byServer[m.server], matches = &m, append(matches, &m)
		}
		byServer[m.server].flows = append(byServer[m.server].flows, f)
	}
	lopsided := func(m *match) int { return map[bool]int{false: 1}[m.flows[0].symmetric()] }
	slices.SortStableFunc(matches, func(a, b *match) int {
		return cmp.Or(cmp.Compare(lopsided(b), lopsided(a)), cmp.Compare(atOnce[b.server], atOnce[a.server]), cmp.Compare(b.packets(), a.packets()))
	})
	return matches
}

// Ignored is the flows of one kind that are not the game's.
type Ignored struct {
	Kind    Kind `json:"kind"`
	Flows   int  `json:"flows"`
	Packets int  `json:"packets"`
	// Busiest names the two ends of one.
	Busiest string `json:"busiest"`
}

// ignoredOf takes flows with the busiest first.
func ignoredOf(flows []*flow, chosen map[ends]*client) []Ignored {
	all := []Ignored{}
	for _, f := range flows {
		if chosen[f.ends] != nil {
			continue
		}
		kind := f.kind()
		i := slices.IndexFunc(all, func(other Ignored) bool { return other.Kind == kind })
		if i < 0 {
			i, all = len(all), append(all, Ignored{Kind: kind, Busiest: fmt.Sprintf("%s and %s", f.ends[0], f.ends[1])})
		}
		all[i].Flows, all[i].Packets = all[i].Flows+1, all[i].Packets+f.packets()
	}
	return all
}

// String says how much there is of it.
func (i Ignored) String() string {
	return fmt.Sprintf("%s (%s in %s)", i.Kind, present.Counted(i.Packets, "packet"), present.Counted(i.Flows, "flow"))
}

// noGame says why there is none.
func noGame(r reading, flows []*flow, named []Server) error {
	var cause string
	switch ignored := ignoredOf(flows, nil); {
	case r.frames == 0:
		cause = "has no packets"
	case len(flows) == 0:
		cause = fmt.Sprintf("has no game flow: none of its %s can be read as UDP", present.Counted(r.frames, "packet"))
	case named != nil:
		cause = fmt.Sprintf("has no flow of %d packets each way with the --server; its busiest is between %s", fewestPackets, ignored[0].Busiest)
	default:
		cause = fmt.Sprintf("has no game flow, only %s. A game sends at least %d packets each way, and one a second; if it is between %s, name its --server",
			prose.List(present.Each(ignored, Ignored.String), "and"), fewestPackets, ignored[0].Busiest)
	}
	for _, trouble := range r.troubles() {
		cause += "; " + trouble
	}
	return errors.New(cause)
}
