package capture

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
)

// firstEphemeral is where the ports begin that systems give to clients.
const firstEphemeral = 32768

// clues are the signs that one side of a game is the server. Each is a reason in words, or "" if it does not hold.
type clues struct {
	// greeted is proof by itself.
	greeted string
	// Each of these is false of some game, so none is enough by itself.
	fixedPort, spokeSecond, answersOthers, larger, varied, steadier string
	// These two only add to others.
	slower, lowerPort string
}

// A side is the hub of a match, or all of its peers.
type side struct {
	ends []netip.AddrPort
	sent *Pooled
	// opened means that it spoke first in every flow, and that each began well after the capture did.
	// A flow that was already under way may show either end first.
	opened bool
	// greets means that it sent the hello of a Saucer Hunt client.
	greets bool
}

// ports reports whether all of its ports are in the range.
func (s side) ports(from, below int) bool {
	return !slices.ContainsFunc(s.ends, func(end netip.AddrPort) bool { return int(end.Port()) < from || int(end.Port()) >= below })
}

// cluesFor goes by quantiles of the lengths, which a few large packets do not move. All is every flow in the file.
func cluesFor(own, other side, all []*flow) clues {
	const clearly, fewBytes = 1.5, 16
	reason := func(holds bool, format string, args ...any) string {
		return prose.Either(holds, fmt.Sprintf(format, args...), "")
	}
	ours, theirs := own.sent.Lengths().All(), other.sent.Lengths().All()
	ourRange := ours.Quantile(0.75) - ours.Quantile(0.25)
	theirRange := theirs.Quantile(0.75) - theirs.Quantile(0.25)
	answers := slices.ContainsFunc(all, func(f *flow) bool {
		return f.kind() == sparse && f.ends[1-f.opener] == own.ends[0] && f.first > time.Second && f.ends[f.opener].Port() >= firstEphemeral
	})
	return clues{
		greeted:       reason(other.greets, "the other end greets it as a Saucer Hunt client does"),
		fixedPort:     reason(own.ports(0, firstEphemeral) && other.ports(firstEphemeral, 1<<16), "the other end's port is a temporary one"),
		spokeSecond:   reason(other.opened, "the other end spoke first"),
		answersOthers: reason(answers, "it answers others too"),
		larger: reason(float64(ours.Quantile(0.5)) > max(clearly*float64(theirs.Quantile(0.5)), float64(theirs.Quantile(0.5)+fewBytes)),
			"its packets are larger (a median of %d bytes against %d)", ours.Quantile(0.5), theirs.Quantile(0.5)),
		varied:    reason(ourRange > max(fewBytes, 2*theirRange), "its packets vary more in size"),
		steadier:  reason(isSteadier(&own.sent.Gaps, &other.sent.Gaps), "it sends by a steadier clock"),
		slower:    reason(other.sent.PerSecond() > clearly*own.sent.PerSecond(), "it sends less often"),
		lowerPort: reason(other.ports(int(own.ends[0].Port())+1, firstEphemeral), "it has the lower port"),
	}
}

// isSteadier reports whether one sender mostly keeps a pace, and the other sends when something happens.
func isSteadier(own, other *Gaps) bool {
	keepsPace := func(g *Gaps) bool { return g.QuantileMS(0.75)-g.QuantileMS(0.25) < g.QuantileMS(0.5)/2 }
	return other.Variation() > max(0.5, 2*own.Variation()) || other.Variation() > 0.5 && keepsPace(own) && !keepsPace(other)
}

func holding(reasons ...string) []string {
	return lists.Where(reasons, func(reason string) bool { return reason != "" })
}

func (c clues) main() []string {
	return holding(c.fixedPort, c.spokeSecond, c.answersOthers, c.larger, c.varied, c.steadier)
}

// proof returns why a side is the server, or nothing if the clues are too few, or some point to the other side.
func (c clues) proof(other clues) []string {
	ofRole := len(holding(c.fixedPort, c.spokeSecond, c.answersOthers))
	switch {
	case c.greeted != "":
		return []string{c.greeted}
	case other.greeted != "":
		return nil
	case c.fixedPort != "" && c.spokeSecond != "" && other.answersOthers == "":
		return holding(c.fixedPort, c.spokeSecond) // whatever the packets look like
	case len(other.main()) > 0:
		return nil
	case ofRole > 1, ofRole == 1 && c.steadier != "", ofRole == 1 && c.larger != "" && other.slower == "":
		return c.main()
	case len(holding(c.larger, c.varied, c.slower, c.lowerPort)) == 4: // snapshots one way and inputs the other
		return append(c.main(), c.slower, c.lowerPort)
	}
	return nil
}

// identifyServer says why the hub is the server, or turns a lone flow round, or refuses.
func (m match) identifyServer(c *Capture, named []Server, all []*flow) error {
	opens := func(ownSide func(*flow) int) bool {
		return !slices.ContainsFunc(m.flows, func(f *flow) bool { return f.opener != ownSide(f) || f.first <= longestGap })
	}
	farSide := func(f *flow) int { return 1 - m.sideOf(f) }
	hub := side{[]netip.AddrPort{m.hub}, &c.ToClient, opens(m.sideOf), m.flows[0].sent[m.sideOf(m.flows[0])].greets}
	peers := side{
		lists.Each(c.Clients, func(c Client) netip.AddrPort { return c.Address }), &c.ToServer, opens(farSide), m.flows[0].sent[farSide(m.flows[0])].greets,
	}
	if len(named) > 0 && slices.ContainsFunc(peers.ends, func(end netip.AddrPort) bool { return !isNamed(end, named) }) {
		c.Why = "--server names it"
		return nil
	}
	forHub, forPeers := cluesFor(hub, peers, all), cluesFor(peers, hub, all)
	if c.AtOnce > 2 || c.AtOnce == 2 && !couldBeAClient(hub, peers, c.Clients) && forPeers.proof(forHub) == nil {
		c.Why = fmt.Sprintf("it talks with %d others at once", c.AtOnce)
		return nil
	}
	if proof := forHub.proof(forPeers); proof != nil {
		c.Why = prose.List(proof, "and")
		return nil
	}
	if proof := forPeers.proof(forHub); proof != nil && len(c.Clients) == 1 {
		only := &c.Clients[0]
		c.Why = prose.List(proof, "and")
		c.Server, only.Address = only.Address, c.Server
		c.ToServer, c.ToClient = c.ToClient, c.ToServer
		only.ToServer, only.ToClient = only.ToClient, only.ToServer
		return nil
	}
	return inDoubt(m.hub, peers.ends[0], forHub, forPeers)
}

// couldBeAClient reports whether an end that talks with two others at once may be playing with one, and calling or polling the other.
func couldBeAClient(hub, peers side, clients []Client) bool {
	unlike := func(of func(Client) float64) bool {
		figures := lists.Each(clients, of)
		return slices.Max(figures) > 1.5*slices.Min(figures)
	}
	switch {
	case hub.opened:
		return true
	case peers.opened, hub.ports(0, firstEphemeral) && peers.ports(firstEphemeral, 1<<16):
		return false
	case hub.ports(firstEphemeral, 1<<16) && peers.ends[0].Port() == peers.ends[1].Port():
		return true
	}
	return unlike(func(c Client) float64 { return c.ToServer.MeanBytes() }) || unlike(func(c Client) float64 { return c.ToClient.MeanBytes() })
}

func inDoubt(a, b netip.AddrPort, forA, forB clues) error {
	describe := func(end netip.AddrPort, c clues) string {
		if len(c.main()) == 0 {
			return fmt.Sprintf("nothing points to %s", end)
		}
		return fmt.Sprintf("for %s, %s", end, prose.List(c.main(), "and"))
	}
	return fmt.Errorf("does not show for certain which end is the server (%s; %s); name it with --server %s or --server %s",
		describe(a, forA), describe(b, forB), a, b)
}

// mostAtOnce returns how many of the flows overlap in time.
func mostAtOnce(flows []*flow) int {
	var starts, stops []time.Duration
	for _, f := range flows {
		starts = append(starts, f.first)
		stops = append(stops, f.last)
	}
	slices.Sort(starts)
	slices.Sort(stops)
	most := 0
	for i, start := range starts {
		ended, _ := slices.BinarySearch(stops, start)
		most = max(most, i+1-ended)
	}
	return most
}
