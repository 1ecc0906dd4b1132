// Balance plays each stage of Invasion with every model player and every choice of upgrades, and prints the table in docs/invasion.md.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"slices"
	"strings"

	"saucerhunt/ai/defender"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/campaign"
	"saucerhunt/headless/campaign/sim"
	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/vary"
)

// A balance is one stage's figures. Scores are the good player's unless they say otherwise.
type balance struct {
	name string
	// contended is under FIFO, and gain is the best ordering's over FIFO, in percent.
	contended, gain results.Number
	// best is the choice of upgrades that scores most. needed are those without which every choice scores clearly less.
	best, needed []string
	points       results.Number
	// habit is the most that any bad habit scores, as a share of the good player's points, with no upgrades or the best.
	habit results.Number
	// These are the shares of games passed with the best upgrades.
	goodPasses, weakPasses results.Number
}

func main() {
	games, seed := flag.Int("games", 1000, "games for each stage and variant"), flag.Uint64("seed", 2029, "picks the games")
	flag.Parse()
	config, err := configs.Load(campaign.DefaultConfig(), cmp.Or(flag.Arg(0), "invasion"))
	if err != nil {
		log.Fatal(err)
	}
	var all []balance
	for i := range config.Stages {
		b, err := measure(config.AtStage(i+1), headless.Options{Games: *games, Seed: *seed})
		if err != nil {
			log.Fatal(err)
		}
		all = append(all, b)
	}
	percent := func(header string, of func(balance) results.Number) table.Column {
		return present.ColumnOf(header, all, func(b balance) string { return present.Fixed(100*of(b), 0) + "%" })
	}
	text, err := table.Page{table.Table{
		present.WordsOf("Stage", all, func(b balance) string { return b.name }),
		percent("Sends with a choice", func(b balance) results.Number { return b.contended }),
		percent("Best order's gain", func(b balance) results.Number { return b.gain / 100 }),
		present.WordsOf("Best upgrades", all, func(b balance) string { return strings.Join(b.best, ", ") }),
		present.WordsOf("Clearly needed", all, func(b balance) string { return strings.Join(b.needed, ", ") }),
		present.ColumnOf("Points", all, func(b balance) string { return present.Fixed(b.points, 0) }),
		percent("Best bad habit", func(b balance) results.Number { return b.habit }),
		percent("Good passes", func(b balance) results.Number { return b.goodPasses }),
		percent("Weak passes", func(b balance) results.Number { return b.weakPasses }),
	}}.Markdown()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
}

func measure(config campaign.Config, options headless.Options) (balance, error) {
	b := balance{name: fmt.Sprint(config.Invasion.Stage, " ", config.Stage().Name)}
	orderings, err := compare([]string{"fifo", "priority", "strict", "accumulator", "curve", "lookahead"}, options, func(name string) campaign.Config {
		other := config
		other.Network.Policy = game.PolicyName(name)
		return other
	})
	if err != nil {
		return b, err
	}
	b.contended = orderings.Conditions[0].Uplink.ContendedShare
	b.gain = orderings.Conditions[highest(orderings.Conditions)].Gain.Percent.Mean

	choices := choicesFor(config.Stage().Slots)
	upgraded, err := compare(choices, options, func(choice string) campaign.Config { return config.With(strings.Fields(choice)...) })
	if err != nil {
		return b, err
	}
	best := highest(upgraded.Conditions)
	b.best, b.points, b.goodPasses = strings.Fields(choices[best]), upgraded.Conditions[best].Points.Mean, upgraded.Conditions[best].Passed.Mean
	b.needed = lists.Where(b.best, func(upgrade string) bool {
		return !slices.ContainsFunc(upgraded.Pairs, func(p results.Pair) bool {
			withBest := p.Baseline == choices[best] || p.Policy == choices[best]
			return withBest && !p.PHolm.Significant() && (!strings.Contains(p.Baseline, upgrade) || !strings.Contains(p.Policy, upgrade))
		})
	})

	const skills = 3 // the good player is first, and the weak last
	for _, base := range []campaign.Config{config, config.With(b.best...)} {
		players, err := compare(defender.Names(len(config.Weapons)), options, func(name string) campaign.Config {
			base.Player.Model = name
			return base
		})
		if err != nil {
			return b, err
		}
		habits := players.Conditions[skills:]
		b.habit = max(b.habit, habits[highest(habits)].Points.Mean/players.Conditions[0].Points.Mean)
		b.weakPasses = players.Conditions[skills-1].Passed.Mean
	}
	return b, nil
}

// compare plays the same games under the config of each name.
func compare(names []string, options headless.Options, configOf func(string) campaign.Config) (results.InvasionSweep, error) {
	sweep, err := sim.NewSweepAlong("variant", vary.Only("variant", names), lists.Each(names, configOf))
	if err != nil {
		return results.InvasionSweep{}, err
	}
	err = sweep.Play(context.Background(), 1, options, nil)
	return sweep.Result(options.Seed), err
}

func highest(conditions []results.InvasionCondition) (best int) {
	for i, c := range conditions {
		if c.Points.Mean > conditions[best].Points.Mean {
			best = i
		}
	}
	return best
}

// choicesFor returns every set of upgrades that fits, as names with spaces between. The first is empty.
func choicesFor(slots int) []string {
	choices := []string{""}
	for _, upgrade := range campaign.Upgrades() {
		for _, choice := range choices {
			if more := append(strings.Fields(choice), upgrade.Name); campaign.Fits(more, slots) {
				choices = append(choices, strings.Join(more, " "))
			}
		}
	}
	return choices
}
