// Tournament sets lookahead against every other ordering on generated configs, and prints the results that docs/policies.md sums up.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"slices"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/vary"
)

// These are the percentages of FIFO's points, and of the best rival's, by which lookahead may fall short.
const belowFIFO, belowBest = 1, 2

// A round is one config's result.
type round struct {
	number int
	config hunt.Config
	points results.Number
	// leads are lookahead's points minus each rival's, as a percentage of the rival's. FIFO is the first.
	leads []results.Estimate
}

func rivals() []game.PolicyName { return append(hunt.Rivals(), game.Tuned) }

func main() {
	configs, games := flag.Int("configs", 100, "configs to generate"), flag.Int("games", 1000, "games for each config and policy")
	seed := flag.Uint64("seed", 2028, "picks the configs and their games")
	flag.Parse()
	var rounds []round
	for number := 1; number <= *configs; number++ {
		r, err := play(context.Background(), *seed, number, *games)
		if err != nil {
			log.Fatal(err)
		}
		rounds = append(rounds, r)
		log.Printf("config %d of %d: %+.1f%% over fifo, %+.1f%% over the best other", number, *configs, r.leads[0].Mean, r.leads[r.closest()].Mean)
	}
	text, err := pageOf(rounds).Markdown()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
}

func play(ctx context.Context, seed uint64, number, games int) (round, error) {
	r := round{number: number, config: generate(seed, number)}
	axis, conditions := vary.Axis{Key: game.PolicyKey}, []hunt.Config{}
	for _, policy := range append([]game.PolicyName{game.Lookahead}, rivals()...) {
		config := r.config
		config.Network.Policy = policy
		axis.Values, conditions = append(axis.Values, vary.Value(policy)), append(conditions, config)
	}
	sweep, err := headless.NewSweep(vary.Axes{axis}, conditions)
	if err != nil {
		return r, err
	}
	options := headless.Options{Games: games, Seed: seed<<32 + uint64(number)}
	if err := sweep.Play(ctx, 1, options, nil); err != nil {
		return r, err
	}
	played := sweep.Result(options.Seed).Conditions
	r.points = played[0].Points.Mean
	for _, rival := range played[1:] {
		gain := rival.Gain.Points
		r.leads = append(r.leads, results.Estimate{Mean: 0 - gain.Mean, CI95: gain.CI95}.Per(float64(rival.Points.Mean)/100))
	}
	return r, nil
}

// closest returns the place of the rival that scores most.
func (r round) closest() int {
	means := lists.Each(r.leads, func(lead results.Estimate) results.Number { return lead.Mean })
	return max(0, slices.Index(means, slices.Min(means)))
}

func summaryOf(rounds []round) string {
	overFIFO := lists.Each(rounds, func(r round) results.Number { return r.leads[0].Mean })
	overBest := lists.Each(rounds, func(r round) results.Number { return r.leads[r.closest()].Mean })
	describe := func(leads []results.Number, rival string, margin results.Number) string {
		slices.Sort(leads)
		short := lists.Where(leads, func(lead results.Number) bool { return lead < -margin })
		return fmt.Sprintf("Against %s, lookahead gains from %+.1f%% to %+.1f%%, with a median of %+.1f%%, and is more than %v%% below on %d of %d configs.",
			rival, leads[0], leads[len(leads)-1], (leads[(len(leads)-1)/2]+leads[len(leads)/2])/2, margin, len(short), len(leads))
	}
	return describe(overFIFO, "fifo", belowFIFO) + " " + describe(overBest, "the best other ordering", belowBest)
}

func pageOf(rounds []round) table.Page {
	lead := func(e results.Estimate) string { return fmt.Sprintf("%+.1f ± %s", e.Mean, present.Fixed(e.CI95, 1)) }
	return table.Page{
		table.Paragraph(summaryOf(rounds)),
		table.Table{
			present.WordsOf("Config", rounds, func(r round) string { return fmt.Sprint(r.number, ": ", describe(r.config)) }),
			present.ColumnOf("Points", rounds, func(r round) string { return present.Fixed(r.points, 1) }),
			present.ColumnOf("Over fifo, %", rounds, func(r round) string { return lead(r.leads[0]) }),
			present.WordsOf("Best other", rounds, func(r round) string { return string(rivals()[r.closest()]) }),
			present.ColumnOf("Over that, %", rounds, func(r round) string { return lead(r.leads[r.closest()]) }),
		},
	}
}
