// Ownbot plugs a bot and a queue policy of its own into a headless comparison.
package main

import (
	"context"
	"log"
	"os"

	"saucerhunt/ai"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/results/report"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// narrowestFirst sends first the command whose weapon has the smallest blast.
type narrowestFirst struct{ rules *game.Rules }

func (p narrowestFirst) Choose(backlog uplink.Backlog) uplink.Choice {
	reach := func(i int) weapons.Distance { return p.rules.Reach(weapons.ID(backlog.Waiting[i].Flow)) }
	best := 0
	for i := range backlog.Waiting {
		if reach(i) < reach(best) {
			best = i
		}
	}
	return uplink.Choice{Index: best}
}

// A sniper fires only one weapon, and leads the saucer by the lag as well as the bullet's flight.
type sniper struct {
	rules  *game.Rules
	weapon weapons.ID
}

func (sniper) Start(game.ID) {}

func (s sniper) Act(view game.View) []weapons.ID {
	saucer, present := view.Saucer()
	lead := s.rules.Time(s.rules.FlightTicks(s.weapon)) + s.rules.Lag()
	if !present || saucer.Speed.Over(lead) < saucer.ShortOfShip {
		return nil
	}
	return []weapons.ID{s.weapon}
}

func main() {
	config, err := configs.Load(headless.DefaultConfig(), "salvo", "network.link=cable")
	if err != nil {
		log.Fatal(err)
	}
	const rail = 3
	comparison, err := headless.CompareEntrants(context.Background(), config, []headless.Entrant{
		{Policy: game.FIFO},
		{Policy: game.Priority},
		{Name: "narrowest", NewPolicy: func(rules *game.Rules) uplink.Policy { return narrowestFirst{rules} }},
		{Name: "sniper", NewPlayer: func(rules *game.Rules) ai.Player { return sniper{rules, rail} }},
	}, headless.Options{Games: 1000, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	if err := report.OfComparison(comparison).Write(os.Stdout, report.Table); err != nil {
		log.Fatal(err)
	}
}
