package capture

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"saucerhunt/internal/prose"
)

// firstEphemeral is where the ports begin that systems give to clients.
const firstEphemeral = 32768

// A clue is a sign that one end of a flow is the server. Neither the number of packets nor a well-known port is one.
type clue struct {
	weight int
	says   string
}

// cluesFor returns those for the end of a flow. Answered counts the other peers that opened a flow with each end.
func (f *flow) cluesFor(end int, answered map[netip.AddrPort]int) []clue {
	own, other := f.sent[end], f.sent[1-end]
	var clues []clue
	note := func(holds bool, weight int, format string, args ...any) {
		if holds {
			clues = append(clues, clue{weight, fmt.Sprintf(format, args...)})
		}
	}
	ours, theirs, larger := own.sizes, other.sizes, 1
	if ours.mean() > 1.5*theirs.mean() {
		larger = 3
	}
	note(ours.mean() > 1.1*theirs.mean(), larger, "its packets are larger (%.0f bytes against %.0f)", ours.mean(), theirs.mean())
	note(ours.spread() > 1+2*theirs.spread(), 3, "its packets vary more in size (by %.0f bytes against %.0f)", ours.spread(), theirs.spread())
	note(other.unsteadiness() > max(0.5, 2*own.unsteadiness()), 3, "it sends by a steadier clock")
	// A flow that was under way when the capture began may show either end first.
	note(f.opener != end && f.first > time.Second, 4, "the other end spoke first")
	note(answered[f.ends[end]] > 0, 3, "it answers others too")
	note(f.ends[end].Port() < firstEphemeral && f.ends[1-end].Port() >= firstEphemeral, 2, "the other end's port is a temporary one")
	return clues
}

func weightOf(clues []clue) (weight int) {
	for _, c := range clues {
		weight += c.weight
	}
	return weight
}

// weigh returns the likelier server of a flow, why, and whether the other end is nearly as likely.
func (f *flow) weigh(answered map[netip.AddrPort]int) (server netip.AddrPort, why string, doubtful bool) {
	const clearMargin = 3
	clues := [2][]clue{f.cluesFor(0, answered), f.cluesFor(1, answered)}
	margin, end := weightOf(clues[0])-weightOf(clues[1]), 0
	if margin < 0 || margin == 0 && f.opener == 0 {
		end = 1
	}
	var reasons []string
	for _, c := range clues[end] {
		reasons = append(reasons, c.says)
	}
	if reasons == nil {
		reasons = []string{"its first packet came second"}
	}
	return f.ends[end], prose.List(reasons, "and"), max(margin, -margin) < clearMargin
}

// mostAtOnce returns how many of the flows overlap in time.
func mostAtOnce(flows []*flow) int {
	var starts, stops []time.Duration
	for _, f := range flows {
		starts, stops = append(starts, f.first), append(stops, f.last)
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
