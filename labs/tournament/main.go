// Tournament sets the tuned policy against every other ordering on generated
// configs, and prints the results that docs/policies.md sums up.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/vary"
)

const (
	// margin is the share of a rival's points by which tuned may fall short.
	margin = 0.02
	// contendedFrom is the share of sends with a choice, under FIFO, from which a queue counts as contended.
	contendedFrom = 0.2
)

// A round is one config's result.
type round struct {
	number    int
	config    hunt.Config
	contended results.Number
	points    results.Number
	leads     []*lead // over each rival
}

// A lead is tuned's points minus a rival's, as a share of the rival's.
type lead struct{ mean, standardError, lowerBound float64 }

func main() {
	configs := flag.Int("configs", 50, "configs to generate")
	games := flag.Int("games", 10_000, "games for each config and policy")
	flag.Parse()
	var rounds []round
	for number := 1; number <= *configs; number++ {
		r, err := play(context.Background(), number, *games)
		if err != nil {
			log.Fatal(err)
		}
		rounds = append(rounds, r)
	}
	text, err := pageOf(rounds).Markdown()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
}

func play(ctx context.Context, number, games int) (round, error) {
	r := round{number: number, config: generate(number)}
	options := headless.Options{Games: games, Seed: uint64(number)}
	fifo, err := headless.Run(ctx, r.config, options)
	if err != nil {
		return r, err
	}
	axis, conditions := vary.Axis{Key: "network.policy"}, []hunt.Config{}
	for _, policy := range append([]game.PolicyName{game.Tuned}, hunt.Rivals()...) {
		config := r.config
		config.Network.Policy = policy
		axis.Values = append(axis.Values, vary.Value(policy))
		conditions = append(conditions, config)
	}
	sweep, err := headless.NewSweep(vary.Axes{axis}, conditions)
	if err != nil {
		return r, err
	}
	if err := sweep.Play(ctx, 1, options, nil); err != nil {
		return r, err
	}
	played := sweep.Result(options.Seed).Conditions
	r.contended, r.points = fifo.Uplink.ContendedShare, played[0].Points.Mean
	for _, rival := range played[1:] {
		l := &lead{mean: float64(-rival.Gain.Points.Mean/rival.Points.Mean) + 0}
		// There is no interval when next to no game differs.
		if ci := rival.Gain.Points.CI95; ci.Defined() {
			l.standardError = float64(ci/rival.Points.Mean) / distuv.UnitNormal.Quantile(0.975)
		}
		r.leads = append(r.leads, l)
	}
	return r, nil
}

// bound gives each lead its lower bound at the level that Holm's method allows
// its test against the margin, for a two-sided 5% over all of them.
func bound(leads []*lead) {
	clearance := func(l *lead) float64 { return (l.mean + margin) / max(l.standardError, math.SmallestNonzeroFloat64) }
	slices.SortStableFunc(leads, func(a, b *lead) int { return cmp.Compare(clearance(b), clearance(a)) })
	for i, l := range leads {
		l.lowerBound = l.mean + l.standardError*distuv.UnitNormal.Quantile(0.025/float64(len(leads)-i))
	}
}

func pageOf(rounds []round) table.Page {
	var leads []*lead
	var contended, short, behind int
	for _, r := range rounds {
		leads = append(leads, r.leads...)
		if r.contended >= contendedFrom {
			contended++
		}
	}
	bound(leads)
	lowest := math.Inf(1)
	for _, l := range leads {
		lowest = min(lowest, l.lowerBound)
		if l.lowerBound <= -margin {
			short++
		}
		if l.mean < 0 {
			behind++
		}
	}
	columns := table.Table{
		present.WordsOf("Config", rounds, func(r round) string { return fmt.Sprint(r.number, ": ", describe(r.config)) }),
		present.ColumnOf("Contended", rounds, func(r round) string { return present.Fixed(100*r.contended, 0) + "%" }),
		present.ColumnOf("Points", rounds, func(r round) string { return present.Fixed(r.points, 1) }),
	}
	for i, rival := range hunt.Rivals() {
		columns = append(columns, present.ColumnOf(string(rival), rounds, func(r round) string {
			return fmt.Sprintf("%+.1f (%+.1f)", 100*r.leads[i].mean, 100*r.leads[i].lowerBound)
		}))
	}
	return table.Page{
		table.Paragraph(fmt.Sprintf("%d of the %d configs have a contended queue. Tuned scores less than a rival in %d of the %d comparisons. "+
			"The lowest bound is %+.2f%%, and %d are at or below −%v%%.", contended, len(rounds), behind, len(leads), 100*lowest, short, 100*margin)),
		columns,
	}
}
