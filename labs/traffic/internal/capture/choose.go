package capture

import (
	"fmt"
	"net/netip"
	"slices"

	"saucerhunt/internal/lists"
)

// A match is the flows of one game, and the endpoint that they share. That is the server, once identifyServer has agreed.
type match struct {
	hub   netip.AddrPort
	flows []*flow
}

func isNamed(end netip.AddrPort, named []Server) bool {
	return slices.ContainsFunc(named, func(s Server) bool { return s.is(end) })
}

// candidatesOf returns the flows that could be a game's, in the same order.
func candidatesOf(flows []*flow, named []Server) []*flow {
	eligible := func(f *flow) bool {
		if len(named) == 0 {
			return f.kind() == gameLike || f.kind() == natCopy
		}
		return f.unfit() == "" && (isNamed(f.ends[0], named) || isNamed(f.ends[1], named))
	}
	candidates := lists.Where(flows, eligible)
	for _, f := range candidates {
		original := f.original()
		f.translated = original != nil && eligible(original)
	}
	return withoutSideFlows(slices.DeleteFunc(candidates, func(f *flow) bool { return f.translated }))
}

// withoutSideFlows marks and removes those that are far thinner than another at one of their ends, as pings are.
func withoutSideFlows(flows []*flow) []*flow {
	const thinner = 5
	usual := map[netip.AddrPort]float64{} // the rate of the busiest
	for _, f := range flows {
		for _, end := range f.ends {
			if usual[end] == 0 {
				usual[end] = f.rate()
			}
			f.side = f.side || f.rate() < usual[end]/thinner
		}
	}
	return slices.DeleteFunc(flows, func(f *flow) bool { return f.side })
}

// matchOf refuses flows that are not all of one server.
func matchOf(flows []*flow, named []Server) (match, error) {
	first := 0 // of the flows, the first that cannot join all those before it
	for _, end := range flows[0].ends {
		if len(named) > 0 && !isNamed(end, named) {
			continue
		}
		i := slices.IndexFunc(flows, func(f *flow) bool { return !slices.Contains(f.ends[:], end) })
		if i < 0 {
			return match{end, flows}, nil
		}
		first = max(first, i)
	}
	return match{}, fmt.Errorf("has flows of more than one server that could be the game, such as between %s, and between %s; name the game's with --server ADDRESS:PORT",
		flows[0].ends, flows[first].ends)
}

// sideOf returns which of a flow's ends is the hub.
func (m match) sideOf(f *flow) int { return slices.Index(f.ends[:], m.hub) }
