package capture

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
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

// A chooser sorts a file's flows into games.
type chooser struct {
	named []Server
	// answered counts, for each end, the short flows that others opened with it.
	answered map[netip.AddrPort]int
	// atOnce counts each end's peers.
	atOnce map[netip.AddrPort]int
}

func (c chooser) isNamed(end netip.AddrPort) bool {
	return slices.ContainsFunc(c.named, func(s Server) bool { return s.is(end) })
}

// matchesOf groups the flows that could be a game's by their servers, the likeliest game first.
func matchesOf(flows []*flow, named []Server) []*match {
	c := chooser{named, map[netip.AddrPort]int{}, map[netip.AddrPort]int{}}
	var candidates []*flow
	for _, f := range flows {
		if named == nil && f.kind() == gameLike || f.unfit() == "" && slices.ContainsFunc(f.ends[:], c.isNamed) {
			candidates = append(candidates, f)
		} else if f.kind() == sparse {
			c.answered[f.ends[1-f.opener]]++
		}
	}
	candidates = withoutSideFlows(candidates)
	for end, flows := range byEnd(candidates) {
		c.atOnce[end] = c.peersOf(end, flows)
	}
	var matches []*match
	byServer := map[netip.AddrPort]*match{}
	for _, f := range candidates {
		m := c.serverOf(f)
		if byServer[m.server] == nil {
			byServer[m.server], matches = &m, append(matches, &m)
		}
		byServer[m.server].flows = append(byServer[m.server].flows, f)
	}
	slices.SortStableFunc(matches, func(a, b *match) int {
		switch symmetric := a.flows[0].symmetric(); {
		case symmetric == b.flows[0].symmetric():
			return cmp.Or(cmp.Compare(c.atOnce[b.server], c.atOnce[a.server]), cmp.Compare(b.packets(), a.packets()))
		case symmetric:
			return 1
		}
		return -1
	})
	return matches
}

func byEnd(flows []*flow) map[netip.AddrPort][]*flow {
	all := map[netip.AddrPort][]*flow{}
	for _, f := range flows {
		all[f.ends[0]], all[f.ends[1]] = append(all[f.ends[0]], f), append(all[f.ends[1]], f)
	}
	return all
}

// withoutSideFlows marks and removes those that are far thinner than another at one of their ends, as pings are.
func withoutSideFlows(flows []*flow) []*flow {
	const thinner = 5
	for _, shared := range byEnd(flows) {
		usual := shared[0].rate() // of the busiest
		for _, f := range shared {
			f.side = f.side || f.rate() < usual/thinner
		}
	}
	return slices.DeleteFunc(flows, func(f *flow) bool { return f.side })
}

// peersOf counts only one for an end that is plainly the client of one game, and makes calls from the same port.
func (c chooser) peersOf(end netip.AddrPort, flows []*flow) int {
	if games := slices.DeleteFunc(slices.Clone(flows), (*flow).symmetric); len(games) == 1 {
		if server, _, doubtful := games[0].weigh(c.answered); server != end && !doubtful {
			return 1
		}
	}
	return mostAtOnce(flows)
}

func (c chooser) serverOf(f *flow) (m match) {
	for i, end := range f.ends {
		if c.isNamed(end) && !c.isNamed(f.ends[1-i]) {
			return match{server: end, why: "--server names it"}
		}
	}
	for i, end := range f.ends {
		if c.atOnce[end] > c.atOnce[f.ends[1-i]] {
			return match{server: end, why: fmt.Sprintf("it talks with %d others at once", c.atOnce[end])}
		}
	}
	m.server, m.why, m.doubtful = f.weigh(c.answered)
	return m
}
