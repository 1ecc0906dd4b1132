package reproduce

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// A policyPair is the result of the same games under FIFO and under priority.
type policyPair struct {
	name           string
	fifo, priority results.Estimate
	gain           results.Gain
}

// A trait is what one panel of Figure 7 varies in the second weapon.
type trait int

const (
	area trait = iota
	speed
	damage
	traits
)

func (t trait) key() string { return [...]string{"aoe", "speed", "damage"}[t] }

func (t trait) label() string {
	return [...]string{"area of effect (cells)", "speed (rows a tick)", "damage (points a hit)"}[t]
}

func (t trait) values() []float64 {
	return [...][]float64{{4, 6, 8, 10, 12}, {0.25, 0.75, 1.25, 2, 4}, {1, 2, 4, 8, 16}}[t]
}

// A queueVariant is Figure 7 under some settings.
type queueVariant struct {
	id, name string
	settings []string
	// why says what the variant shows. One without it has no figure.
	why    string
	panels [traits][]policyPair
}

// The places of the variants that claims and sentences refer to.
const asInPaper, surviving, noGap, listed, reversed, slow = 0, 1, 2, 3, 4, 5

const (
	bothPolicies = "network.policy=fifo,priority"
	survive      = "saucer.dies_on_hit=false"
	// equalWeapons makes the paper preset's second weapon the same as its first.
	equalWeapons = "weapon.heavy.damage=1"
	// At this cruise, even the fastest leg leaves the slowest bullet time: 0.3 × 1.55 × 80.5 ticks is under 40 cells.
	slowSaucers = "saucer.max_cells_per_tick=0.3"
)

func queueVariants() []queueVariant {
	return []queueVariant{
		{id: "paper", name: "as in the paper"},
		{
			id: "survive", name: "saucers survive hits", settings: []string{survive},
			why: "Every bullet can score, so there is no kill to take. Whatever priority gains here is delay saved.",
		},
		{
			id: "no-gap", name: "no gap", settings: []string{"network.gap_ms=0"},
			why: "No command waits, so there is no delay to save. Whatever priority gains here is a matter of which bullet takes the kill.",
		},
		{
			id: "listed", name: "first weapon queued first", settings: []string{"player.same_tick_order=listed"},
			why: "The paper does not say in which order the commands of one tick join the queue. Figure 7 above takes a random order. Here the first weapon always leads.",
		},
		{
			id: "reversed", name: "second weapon queued first", settings: []string{"player.same_tick_order=reversed"},
			why: "Here the second weapon always leads.",
		},
		{
			id: "slow", name: "slow saucers", settings: []string{slowSaucers},
			why: "Most of our saucers are past the ship before a bullet of speed 0.25 can arrive. Here they are slow enough for every weapon to reach.",
		},
		{id: "slow-survive", name: "slow saucers that survive hits", settings: []string{slowSaucers, survive}},
	}
}

// The places in Study.salvos.
const salvoSurviving = 2

func (s *Study) queueStages() []stage {
	s.queues = queueVariants()
	var stages []stage
	for i, variant := range s.queues {
		for t := range traits {
			values := fmt.Sprintf("weapon.heavy.%s=%s", t.key(), strings.Join(lists.Each(t.values(), present.Plain), ","))
			stages = append(stages, stage{
				preset: "paper", settings: append([]string{equalWeapons}, variant.settings...), varied: []string{values, bothPolicies},
				keep: func(sweep results.Sweep, _ []hunt.Config) { s.queues[i].panels[t] = policyPairsOf(sweep) },
			})
		}
	}
	return append(stages, stage{
		preset: "salvo", varied: []string{"saucer.dies_on_hit=true,false", "network.gap_ms=99,0", bothPolicies},
		keep: func(sweep results.Sweep, _ []hunt.Config) {
			s.salvos = policyPairsOf(sweep)
			for i, name := range []string{"salvo", "salvo, no gap", "salvo, saucers survive hits", "salvo, saucers survive, no gap"} {
				s.salvos[i].name = name
			}
		},
	})
}

// policyPairsOf pairs up the conditions of a sweep whose last axis is bothPolicies.
func policyPairsOf(sweep results.Sweep) []policyPair {
	var pairs []policyPair
	for pair := range slices.Chunk(sweep.Conditions, 2) {
		pairs = append(pairs, policyPair{fifo: pair[0].Points, priority: pair[1].Points, gain: *pair[1].Gain})
	}
	return pairs
}

// heaviest returns the pair in which the second weapon has the most damage.
func (v queueVariant) heaviest() policyPair {
	c := v.panels[damage][len(v.panels[damage])-1]
	c.name = "Figure 7, " + v.name
	return c
}

func paperConfig(settings ...string) (hunt.Config, error) {
	return configs.Load(hunt.DefaultConfig(), "paper", settings...)
}

// playDetailedRuns plays the few runs whose details a sweep does not keep.
func (s *Study) playDetailedRuns(ctx context.Context, options headless.Options) error {
	run := func(settings ...string) (results.Run, error) {
		config, err := paperConfig(settings...)
		if err != nil {
			return results.Run{}, err
		}
		return headless.Run(ctx, config, options)
	}
	for _, faster := range speed.values()[1:] {
		result, err := run(equalWeapons, fmt.Sprint("weapon.heavy.speed=", faster))
		if err != nil {
			return err
		}
		s.contended = append(s.contended, result.Uplink.ContendedShare)
	}
	result, err := run(slowSaucers, "network.policy=priority")
	if err == nil && result.Lines[0].SlopePerMS > 0 {
		s.queues[slow].why += fmt.Sprintf(" The AI fires at the first moment that looks right, "+
			"which tends to fall in a fast leg, so its bullets are then early and delay helps: "+
			"the fitted accuracy rises by %.3f a second. By that line the heavy bullet would go last, and the light one would take the kill. "+
			"The paper assumes that every line falls; where one does not, we send the heavier first.", 1000*result.Lines[0].SlopePerMS)
	}
	return err
}
