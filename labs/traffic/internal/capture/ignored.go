package capture

import (
	"errors"
	"fmt"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results/present"
)

// Ignored is the flows of one kind that are not the game's.
type Ignored struct {
	Kind    Kind `json:"kind"`
	Flows   int  `json:"flows"`
	Packets int  `json:"packets"`
	// Busiest names the two ends of one.
	Busiest string `json:"busiest"`
}

// ignoredOf groups by kind the flows that were not chosen. The flows must come busiest first.
func ignoredOf(flows []*flow, chosen map[ends]*client) []Ignored {
	all := []Ignored{}
	for _, f := range flows {
		if chosen[f.ends] != nil {
			continue
		}
		kind := f.kind()
		i := slices.IndexFunc(all, func(other Ignored) bool { return other.Kind == kind })
		if i < 0 {
			i = len(all)
			all = append(all, Ignored{Kind: kind, Busiest: f.String()})
		}
		all[i].Flows++
		all[i].Packets += f.packets()
	}
	return all
}

// String says how much there is of it.
func (i Ignored) String() string {
	return fmt.Sprintf("%s (%s in %s)", i.Kind, present.Counted(i.Packets, "packet"), present.Counted(i.Flows, "flow"))
}

// noGame returns the error that says why the file holds no game.
func noGame(r reading, flows []*flow, named []Server) error {
	var cause string
	switch ignored := ignoredOf(flows, nil); {
	case r.frames == 0:
		cause = "has no packets"
	case len(flows) == 0:
		cause = fmt.Sprintf("has no game flow: none of its %s can be read as UDP", present.Counted(r.frames, "packet"))
	case len(named) > 0:
		cause = fmt.Sprintf("has no flow of %d packets each way with the --server; its busiest is between %s", fewestPackets, ignored[0].Busiest)
	default:
		cause = fmt.Sprintf("has no game flow, only %s. A game sends at least %d packets each way, and one a second; if it is between %s, name its --server",
			prose.List(lists.Each(ignored, Ignored.String), "and"), fewestPackets, ignored[0].Busiest)
	}
	for _, trouble := range r.troubles() {
		cause += "; " + trouble
	}
	return errors.New(cause)
}
